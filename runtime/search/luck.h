/* The search player's own random numbers. */
#ifndef RAMROD_SEARCH_LUCK_H
#define RAMROD_SEARCH_LUCK_H

#include "ramrod_inline.h"

/* A hash of two numbers. */
static inline uint64_t rr_mix(uint64_t first, uint64_t second)
{
    RrRandom random = {first ^ (second * 0xd6e8feb86659fd93U)};
    return rr_random_bits(&random);
}

/* From 0 to one less than `count`. */
static inline int32_t rr_one_of(RrRandom *random, int32_t count)
{
    return (int32_t)rr_random_below(random, (uint32_t)count);
}

static inline bool rr_has_chance(RrRandom *random, int32_t percent)
{
    return rr_one_of(random, 100) < percent;
}

#endif
