/* Deals dice out to their faces, from the highest down. Lines of play merge whenever what is left of their
 * diagrams is the same. */
#ifndef RAMROD_ODDS_DEALING_H
#define RAMROD_ODDS_DEALING_H

#include "odds/diagram.h"
#include "odds/gathering.h"

enum { MOST_POOLS = 16, MOST_LEVELS = 400 };

/* How many of one pool's dice show a class of faces. */
typedef struct {
    int32_t level;
    size_t pool, answer; /* Of the pool's die. */
    double p, lower_p;   /* That one die shows these faces, and that it shows any lower. */
    bool is_lowest;
} Level;

typedef struct {
    Level levels[MOST_LEVELS];
    int32_t counts[MOST_POOLS];
    const Distribution *dice[MOST_POOLS];
    size_t level_count, pool_count;
} Pools;

/* These give false if there is no room. A pool's levels follow it, from its lowest faces up; `height` rises
 * with them, and puts them in order among those of other pools. */
bool add_pool(Pools *pools, const Distribution *die, int32_t count);
bool add_pool_level(Pools *pools, size_t answer, int32_t height);
/* The chances of the diagrams' values. */
Distribution *deal_pools(const Diagrams *d, Pools *pools, const Diagram *diagrams, size_t count);

#endif
