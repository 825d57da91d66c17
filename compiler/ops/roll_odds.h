/* The odds of one roll, for an editor to show beside it. */
#ifndef RAMROD_OPS_ROLL_ODDS_H
#define RAMROD_OPS_ROLL_ODDS_H

#include "ops/analysis.h"

typedef struct {
    const char *result;
    double p;
} RollChance;

typedef struct {
    const char *situation; /* The words that `ramrod odds` would take; NULL for the bare dice. */
    LIST(RollChance)
    chances; /* Whenever it is rolled. None if they could not be found with a small effort. */
} RollOdds;

/* Runs the compiled rules in a few plain situations, until one reaches the roll. The analysis is sound. */
RollOdds odds_of_roll(const Compilation *files, const Analysis *analysis, const Address *roll);

#endif
