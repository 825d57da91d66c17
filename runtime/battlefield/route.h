/* Finding a way round closed terrain, off a grid. */
#ifndef RAMROD_BATTLEFIELD_ROUTE_H
#define RAMROD_BATTLEFIELD_ROUTE_H

#include "battlefield/battlefield.h"

/* Remembers the ways round the terrain for a few kinds of unit. NULL if memory is short. */
Atlas *rr_atlas_new(int32_t area_words);
void rr_atlas_free(Atlas *atlas);

#endif
