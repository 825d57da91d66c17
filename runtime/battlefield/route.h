/* Finding a way round closed terrain, off a grid. */
#ifndef RAMROD_BATTLEFIELD_ROUTE_H
#define RAMROD_BATTLEFIELD_ROUTE_H

#include "battlefield/terrain.h"

/* Remembers the ways round the terrain for a few kinds of unit. NULL if memory is short. */
Atlas *rr_atlas_new(int32_t area_words);
void rr_atlas_free(Atlas *atlas);

/* The length of the unit's shortest way between two points, round closed terrain; where there is none, of the
 * straight line. */
double rr_way_length(Going *going, RrPoint from, RrPoint to);
/* Off a grid: as rr_route, but it does not veer round units. Gives the way's length too, and the end of its
 * first straight part. */
RrPoint rr_follow_way(Going *going, RrPoint goal, RrLength allowance, double *length, Vector *aim);

#endif
