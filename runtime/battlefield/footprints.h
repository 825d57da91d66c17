/* Each unit's base as it stands, and the gaps lately measured between bases. They are kept beside the game
 * and not in it, and each is checked against the game before it is used, so no result depends on them. */
#ifndef RAMROD_BATTLEFIELD_FOOTPRINTS_H
#define RAMROD_BATTLEFIELD_FOOTPRINTS_H

#include "battlefield/battlefield.h"

/* Makes the unit's footprint again if it has moved, turned or changed its base. */
void rr_check_footprint(const RrGame *game, RrUnit unit);

const Footprint *rr_make_footprint(const RrGame *game, RrSpot spot, Footprint *print);

/* While the index is current it hears of every change, so there is nothing to check. */
static inline const Footprint *footprint_of(const RrGame *game, RrUnit unit)
{
    const UnitIndex *index = &game->battlefield->units;
    if (RR_RARELY(!index->is_current))
        rr_check_footprint(game, unit);
    return &index->footprints[unit];
}

/* A spot is seldom anywhere but where its unit stands. If it is, its footprint is made in `spare`. */
static inline const Footprint *spot_footprint(const RrGame *game, RrSpot spot, Footprint *spare)
{
    if (spot.unit != RR_NONE && same_point(spot.at, game->at[spot.unit]))
        return footprint_of(game, spot.unit);
    return rr_make_footprint(game, spot, spare);
}

/* A rectangle that holds all the ground that a body passes over, less the depth of mere contact. */
typedef struct {
    Vector middle, direction;
    double half_width, half_length;
} Lane;

static inline Lane lane_along(const Body *mover, const Ray *ray)
{
    return (Lane){ray_point(ray, ray->length / 2), ray->direction,
                  extent_along(mover, right_of(ray->direction)) - CONTACT,
                  extent_along(mover, ray->direction) + ray->length / 2 + 1};
}

/* Those of `units` whose bases may reach into the lane. It has no branch on any one of them. */
static inline RrWord units_in_lane(const RrGame *game, const Lane *lane, int32_t word, RrWord units)
{
    RrWord in_lane = 0;
    Vector aside = right_of(lane->direction);
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        count_steps(game, 1);
        const Footprint *print = footprint_of(game, unit);
        Vector offset = minus(print->body.centre, lane->middle);
        in_lane |= bit_if((fabs(dot(aside, offset)) < lane->half_width + extent_along(&print->body, aside)) &
                              (fabs(dot(lane->direction, offset)) <
                               lane->half_length + extent_along(&print->body, lane->direction)) &
                              (print->outer > 0),
                          unit);
    }
    return in_lane;
}

RrLength rr_footprint_gap_to_area(const RrGame *game, const Footprint *print, RrMember area);
/* Between the nearest edges, rounded up; 0 if they touch. */
RrLength rr_footprint_gap(const RrGame *game, const Footprint *a, const Footprint *b);

#endif
