/* Holds the odds that an example states against the true ones. */
#ifndef RAMROD_ODDS_EXPECTED_ODDS_H
#define RAMROD_ODDS_EXPECTED_ODDS_H

#include "odds/odds.h"

/* For a game that has paused at an example's `odds`. The error's kind is RR_ERROR_NONE if they agree. */
RrError check_expected_odds(Arena *arena, const RrGame *game, RrProgress *progress);

#endif
