/* Lines of sight on a table with heights. These are only for a module that has them. */
#ifndef RAMROD_BATTLEFIELD_HEIGHTS_H
#define RAMROD_BATTLEFIELD_HEIGHTS_H

#include "battlefield/battlefield.h"

/* Whether an area that blocks sight, and lies between two spots, is too tall for them to see over. */
bool rr_area_rises_between(const RrGame *game, RrMember area, RrSpot from, RrSpot to);
/* Likewise for any of the sides of cells that block sight. */
bool rr_sides_rise_between(const RrGame *game, RrSpot from, RrSpot to);
/* Whether the line between two spots goes into high ground on which neither stands. */
bool rr_ground_rises_between(const RrGame *game, RrSpot from, RrSpot to);
/* Whether a unit that stands between two spots reaches up to the line. */
bool rr_unit_rises_between(const RrGame *game, RrUnit unit, RrSpot from, RrSpot to);

#endif
