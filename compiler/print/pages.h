/* Pages to print or to look at. Each is the text of one HTML file that needs nothing else. */
#ifndef RAMROD_PRINT_PAGES_H
#define RAMROD_PRINT_PAGES_H

#include "check/model.h"
#include "sim/sim.h"

/* ---- Sheets and maps ---- */

typedef enum { MEASURE_AS_WRITTEN, MEASURE_INCHES, MEASURE_CENTIMETRES } Measure;

/* The reference sheet and, for a scenario, its briefing, map and rosters. */
const char *sheet_page(Arena *arena, const Ruleset *rules, Measure measure);
/* A scenario's map alone, as an SVG file; NULL if there is nothing to draw. */
const char *map_picture(Arena *arena, const Ruleset *rules, Measure measure);

/* ---- Replays ---- */

/* A game as it is played: its positions, and the report that goes with them. */
typedef struct Film Film;

/* The game stands at its start. */
Film *film_new(Arena *arena, const Ruleset *rules, const RrGame *game);
/* Takes each event, before any of the report that tells of it. */
void film_event(Film *film, const RrGame *game, const RrEvent *event);
/* Takes the battle report as plain text, in pieces of any size. */
void film_report(Film *film, const char *text);
/* `subtitle` says which game it was, such as "Seed 7". */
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

typedef struct {
    const char *label; /* The swept value, or NULL. */
    const RrModule *module;
    const RrTally *tally;
} SimRun;

typedef struct {
    const char *players; /* "Blue: tactics, Red: search" */
    const char *swept;   /* The name of what the runs differ in, or NULL if there is one run. */
    uint64_t seed;
    LIST(SimRun) runs;
} SimChart;

const char *sim_page(Arena *arena, const SimChart *chart);

#endif
