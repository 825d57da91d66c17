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

/* The same for one word of a set, so that a loop over it need call nothing. They are numbered by their bits.
 */
static inline const Footprint *footprints_of(const RrGame *game, int32_t word, RrWord units)
{
    const UnitIndex *index = &game->battlefield->units;
    while (RR_RARELY(!index->is_current) && units != 0)
        rr_check_footprint(game, take_first(&units, word));
    return index->footprints + (size_t)word * WORD_BITS;
}

/* Whether the index holds the spot's footprint, ready to use. */
static inline bool has_footprint(const RrGame *game, RrSpot spot)
{
    return game->battlefield->units.is_current && spot.unit != RR_NONE &&
           bits_of_point(spot.at) == bits_of_point(game->at[spot.unit]);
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
    const Footprint *prints = footprints_of(game, word, units);
    const TwinVector axes = twin_vector(right_of(lane->direction), lane->direction);
    const Twin half = {lane->half_width, lane->half_length};
    const Vector middle = lane->middle;
    RrWord in_lane = 0;
    int64_t steps = 0;
    for (; units != 0; units &= units - 1, steps++) {
        const Footprint *print = &prints[__builtin_ctzll(units)];
        const Body *body = &print->body;
        Vector offset = minus(body->centre, middle);
        Twin slant = twin_size(axes.x * body->forward.x + axes.y * body->forward.y);
        Twin extent = body->half_width * swapped(slant) + body->half_depth * slant + body->radius;
        Twin spare = half + extent - twin_size(axes.x * offset.x + axes.y * offset.y);
        in_lane |= first_if(lesser(lesser(spare[0], spare[1]), print->outer) > 0, units);
    }
    count_steps(game, steps);
    return in_lane;
}

RrLength rr_footprint_gap_to_area(const RrGame *game, const Footprint *print, RrMember area);
/* Between the nearest edges, rounded up; 0 if they touch. */
RrLength rr_footprint_gap(const RrGame *game, const Footprint *a, const Footprint *b);

#endif
