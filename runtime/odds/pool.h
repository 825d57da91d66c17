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

/* Neighbouring faces that score alike. */
typedef struct {
    int32_t row[MAX_WIDTH];
    int32_t face; /* The lowest. */
    unsigned long ways;
} FaceClass;

typedef struct {
    FaceClass *items; /* From the lowest face up. */
    size_t count, capacity;
    unsigned long ways;
} FaceClasses;

/* The caller frees the items. */
FaceClasses classify_faces(Work *work, const Pool *pool);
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
