/* Odds and studies as pages of charts. */
#ifndef RAMROD_PRINT_CHARTS_CHARTS_H
#define RAMROD_PRINT_CHARTS_CHARTS_H

#include "study/study.h"

typedef struct {
    const char *result;
    const char *exact; /* A fraction, or NULL. */
    double p;
} OddsBar;

typedef struct {
    const char *title;    /* Of the rules. */
    const char *question; /* "volley firer=Regulars range=3in" */
    LIST(OddsBar) bars;
    bool is_ordered;  /* The results are numbers or lengths, from the least. */
    const char *mean; /* With its unit, or NULL. */
    double unresolved;
    uint64_t samples;        /* 0 if the odds were calculated. */
    const char *explanation; /* Lines of plain text, or NULL. */
} OddsChart;

typedef struct {
    const char *text;
    double value; /* NAN where there is none. */
} GridCell;

typedef struct {
    const char *title;       /* "Mean", "Chance of routs" */
    StringList row_names;    /* Of the columns that label a row. */
    StringList row_labels;   /* As many for each row. */
    const char *column_name; /* Or NULL. */
    StringList columns;
    LIST(GridCell) cells; /* Row by row. */
} FigureGrid;

typedef struct {
    const char *title, *question;
    LIST(FigureGrid *) grids;
    StringList notes;
} GridChart;

const char *heat_map_page(Arena *arena, const GridChart *chart);
const char *odds_page(Arena *arena, const OddsChart *chart);
const char *sim_page(Arena *arena, const Study *study);

#endif
