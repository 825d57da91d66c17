/* What lies in a unit's arc, and which of its sides another spot is on. */
#include "battlefield/footprints.h"
#include "battlefield/grid.h"

/* On a grid, a unit is the centre of its cell. */
static inline const Body *measured_body(const RrGame *game, RrSpot spot, Footprint *spare)
{
    if (!has_grid(game))
        return &spot_footprint(game, spot, spare)->body;
    spare->body = base_body(rr_snap(&game->module->grid, spot.at),
                            spot.unit == RR_NONE ? 0 : game->facing[spot.unit], (RrSize){0, 0});
    return &spare->body;
}

/* `edge` is the direction of the arc's right-hand edge, as the unit sees it. */
static inline bool arc_covers(const Body *unit, Vector edge, Vector point)
{
    Vector local = as_seen_by(unit, minus(point, unit->centre));
    Vector from_corner = {fabs(local.x) - unit->half_width, local.y - unit->half_depth};
    bool ahead = from_corner.y >= -CONTACT;
    if (from_corner.x <= 0 || (edge.y >= 0 && !ahead))
        return ahead;
    return cross(edge, from_corner) >= -CONTACT;
}

static bool line_meets(Vector origin, Vector direction, double length, const Body *target)
{
    Body point = point_body(origin);
    Span span = rr_body_sweep(&point, direction, target, -NOISE);
    return !is_empty(span) && span.to >= 0 && span.from <= length;
}

/* A base whose centre is outside an arc can reach into it only across its boundary. */
static bool crosses_arc_boundary(const Body *unit, Vector edge, const Body *target)
{
    Vector right = right_of(unit->forward);
    Vector front = plus(unit->centre, times(unit->forward, unit->half_depth));
    for (int side = -1; side <= 1; side += 2) {
        Vector corner = plus(front, times(right, side * unit->half_width));
        Vector direction = plus(times(unit->forward, edge.y), times(right, side * edge.x));
        if (fabs(cross(direction, minus(target->centre, corner))) <= outer_radius(target) + 1 &&
            line_meets(corner, direction, HUGE_VAL, target))
            return true;
    }
    double reach = unit->half_width + outer_radius(target) + CONTACT;
    return squared_distance(front, target->centre) <= reach * reach &&
           line_meets(plus(minus(front, times(right, unit->half_width)), times(unit->forward, CONTACT)),
                      right, 2 * unit->half_width, target);
}

bool rr_in_arc(const RrGame *game, RrUnit unit, RrSpot target, RrAngle half_angle)
{
    if (half_angle < 0 || half_angle >= 180)
        return half_angle >= 180;
    Footprint spare[2];
    const Body *own = measured_body(game, spot_of(game, unit), spare);
    const Body *other = measured_body(game, target, spare + 1);
    Vector edge = direction_of(half_angle);
    return arc_covers(own, edge, other->centre) ||
           (!is_point(other) && crosses_arc_boundary(own, edge, other));
}

RrAspect rr_aspect(const RrGame *game, RrUnit target, RrSpot from)
{
    Footprint spare;
    Body body = *measured_body(game, spot_of(game, target), &spare);
    Vector point = standing_point(game, from);
    bool on_hexes = game->module->grid.kind == RR_GRID_HEXES;
    if (arc_covers(&body, direction_of(on_hexes ? 60 : 45), point))
        return RR_FRONT;
    body.forward = times(body.forward, -1);
    return arc_covers(&body, direction_of(on_hexes ? 30 : 45), point) ? RR_REAR : RR_FLANK;
}
