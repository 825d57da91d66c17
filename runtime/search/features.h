/* Describes a position as a list of numbers, knowing nothing of what the rules mean by them. */
#ifndef RAMROD_SEARCH_FEATURES_H
#define RAMROD_SEARCH_FEATURES_H

#include "ramrod_module.h"

/* Larger descriptions are folded into this many numbers. */
enum { RR_MOST_FEATURES = 160 };

typedef struct {
    int32_t count;
    float values[RR_MOST_FEATURES];
} RrFeatures;

/* Every position of a module gives the same count. It works out the points so far, so it needs a guard. */
void rr_describe_position(RrGame *game, RrFeatures *features);

#endif
