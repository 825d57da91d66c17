/* A pool in which only so many failures or successes are re-rolled, so that its dice are not independent. */
#ifndef RAMROD_ODDS_SOME_REROLLS_H
#define RAMROD_ODDS_SOME_REROLLS_H

#include "odds/pool.h"

/* All of the dice are kept. */
Distribution pool_with_some_rerolls(Work *work, const Pool *pool, int32_t count);

#endif
