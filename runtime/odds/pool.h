/* A handful of dice as one step of chance. Its answers are rows: the total, the natural total if the rules
 * want it, and each tally. Faces that the rules cannot tell apart are never told apart. */
#ifndef RAMROD_ODDS_POOL_H
#define RAMROD_ODDS_POOL_H

#include "odds/distribution.h"

/* Throws that differ only in their number of dice. Start with the module and the dice. */
typedef struct {
    const RrModule *module;
    RrThrow dice;
    Distribution **by_count; /* Those worked out so far. */
    size_t capacity;
} Pool;

enum { MAX_WIDTH = 2 + RR_MAX_TALLIES };

static inline size_t pool_width(const Pool *pool)
{
    return 1 + (size_t)pool->dice.wants_natural + (size_t)pool->dice.tally_count;
}

const Distribution *pool_distribution(Work *work, Pool *pool, int32_t count);

static inline void pool_read_row(const Pool *pool, const int32_t *row, RrThrown *thrown)
{
    thrown->total = *row++;
    if (pool->dice.wants_natural)
        thrown->natural = *row++;
    for (int32_t i = 0; i < pool->dice.tally_count; i++)
        thrown->tallies[i] = row[i];
}

#endif
