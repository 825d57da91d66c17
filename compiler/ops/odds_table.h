/* Odds for each combination of swept values, in one version of the rules or two. */
#ifndef RAMROD_OPS_ODDS_TABLE_H
#define RAMROD_OPS_ODDS_TABLE_H

#include "ops/odds_report.h"
#include "ops/operation.h"
#include "print/charts/charts.h"
#include "study/sweep.h"

typedef struct {
    const char *unmet; /* Why there are no odds, or NULL. */
    OddsReport odds;
} OddsCell;

/* A figure that every cell has: its mean, or the chance of one result. */
typedef struct {
    const char *name;
    const OddsRow *result; /* NULL for the mean. */
} Measure;

typedef struct {
    const char *title, *question;
    Sweep sweep;
    StringList versions;
    OddsCell *cells; /* For each combination, one for each version. */
    uint64_t samples;
    const char *unit;
    LIST(Measure) measures;
    size_t shown; /* So many of the measures sum a cell up. */
} OddsTable;

RamrodStatus give_odds_table(Operation *op, const RamrodOddsRequest *request);

/* odds_table_output.c */
void list_measures(Arena *arena, OddsTable *table);
GridChart odds_grids(Arena *arena, const OddsTable *table);
const char *grids_text(Arena *arena, const GridChart *chart);
const char *odds_table_csv(Arena *arena, const OddsTable *table);
const Json *odds_table_json(Arena *arena, const OddsTable *table, const GridChart *chart);

#endif
