/* What straight moves, moves through cells and placing have in common. */
#ifndef RAMROD_BATTLEFIELD_MOVE_H
#define RAMROD_BATTLEFIELD_MOVE_H

#include "battlefield/terrain.h"

#define REFUSED_OFF_BOARD "that is off the table"
#define REFUSED_OCCUPIED "another unit is standing there"
#define REFUSED_UNIT_IN_WAY "another unit is in the way"
#define REFUSED_CLOSED "the unit cannot enter the terrain there"
#define REFUSED_TERRAIN_IN_WAY "the unit cannot cross the terrain on the way"
#define REFUSED_NO_HALTING "the unit cannot stop in the terrain there"
#define REFUSED_NO_PATH "there is no way there within the unit's move"
#define REFUSED_TOO_FAR "that is further than the unit can move"

/* The first unit in play, that the base of `except` would overlap and may not, or RR_NONE. */
RrUnit rr_overlapped_unit(const RrGame *game, const Body *base, RrUnit except);
/* The furthest legal end of a move off a grid, in that direction and no longer than `length`. */
RrPoint rr_slide(Going *going, Vector direction, double length, RrLength allowance);
/* The nearest point at which the unit's base would be wholly on the board. */
RrPoint rr_drawn_onto_board(const RrGame *game, RrUnit unit, Vector point);

/* Where a point goes when the centre of a body of units goes from one place to another. */
RrPoint rr_shifted(const RrGame *game, RrPoint at, RrPoint from, RrPoint to);
/* Fails as rr_place would. */
void rr_require_room(RrGame *game, RrUnit unit, RrPoint at, int32_t site);
/* Gives the unit that place and facing without asking if there is room, and logs it. */
void rr_stand(RrGame *game, RrUnit unit, RrPoint at, RrAngle facing, int32_t site);
/* Changes the field and logs it, but moves nothing. */
void rr_note_carrier(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site);

static inline bool fits_at(RrGame *game, RrUnit unit, RrPoint at)
{
    return rr_place_refusal(game, unit, at, RR_DEFAULT, (RrSize){RR_DEFAULT, 0}) == NULL;
}

#endif
