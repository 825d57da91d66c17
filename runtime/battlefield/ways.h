/* What the compiler asks about a table with no grid and no units. `closed` is a set of terrains. */
#ifndef RAMROD_BATTLEFIELD_WAYS_H
#define RAMROD_BATTLEFIELD_WAYS_H

#include "ramrod_battlefield.h"

bool rr_is_closed_at(const RrGame *game, RrWord closed, RrPoint point);
/* Whether a route can be found between two points. */
bool rr_has_way(const RrGame *game, RrWord closed, RrPoint from, RrPoint to);

#endif
