/* Pages to print or to look at. Each is the text of one HTML file that needs nothing else. */
#ifndef RAMROD_PRINT_PAGES_H
#define RAMROD_PRINT_PAGES_H

#include "model/model.h"
#include "print/measures.h"
#include "study/study.h"

/* ---- Sheets and maps ---- */

/* The reference sheet and, for a scenario, its briefing, map and rosters. `in_full` spells out even the
 * steps that the author's prose describes. */
const char *sheet_page(Arena *arena, const Ruleset *rules, Measure measure, bool in_full);
/* A scenario's map alone, as an SVG file; NULL if there is nothing to draw. */
const char *map_picture(Arena *arena, const Ruleset *rules, Measure measure);
/* Every unit of a scenario as CSV, in a form that reads back the same. */
const char *roster_csv(Arena *arena, const Ruleset *rules);

/* ---- Replays ---- */

/* A game as it is played: its positions, and the report that goes with them. */
typedef struct Film Film;

/* The game stands at its start. */
Film *film_new(Arena *arena, const Ruleset *rules, const RrGame *game);
/* An RrListener, whose context is the film. */
void film_listen(void *context, const RrGame *game, const RrEvent *event);
/* Ends the film, which the game need not have done. `subtitle` says which game it was, such as "Seed 7". */
const char *replay_page(Film *film, const RrGame *game, const char *subtitle);

/* ---- Charts ---- */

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

const char *odds_page(Arena *arena, const OddsChart *chart);
const char *sim_page(Arena *arena, const Study *study);

#endif
