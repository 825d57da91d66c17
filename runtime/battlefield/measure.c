/* Distances, directions and arcs between units and points. */
#include "battlefield/grid.h"

/* A set with no more members than this is quicker to measure than to sift. */
enum { FEW_UNITS = 12 };

static bool is_bare(const RrGame *game, RrSpot spot)
{
    return spot.unit == RR_NONE || game->base[spot.unit].width <= 0;
}

static bool has_only_points(const RrGame *game)
{
    return !game->module->has_bases && !has_grid(game);
}

static RrLength grid_distance(const RrGame *game, RrPoint from, RrPoint to)
{
    const RrGrid *grid = &game->module->grid;
    return rr_length_of_cells(
        grid, rr_cells_apart(grid, rr_cell_at(grid, vector_of(from)), rr_cell_at(grid, vector_of(to))));
}

/* Exact on any table under 60 metres across. */
static RrLength point_distance(RrPoint from, RrPoint to)
{
    double square = squared_distance(vector_of(from), vector_of(to));
    double root = saturated(sqrt(square));
    return saturated(root * root < square ? root + 1 : root);
}

static bool points_within(RrPoint from, RrPoint to, RrLength reach)
{
    return reach >= RR_LARGEST || squared_distance(vector_of(from), vector_of(to)) <= (double)reach * reach;
}

static RrLength body_distance(const Body *a, const Body *b)
{
    double gap = rr_body_gap(a, b);
    return gap <= CONTACT ? 0 : length_rounded_up(gap);
}

RrLength rr_distance(const RrGame *game, RrSpot from, RrSpot to)
{
    if (has_grid(game))
        return grid_distance(game, from.at, to.at);
    if (is_bare(game, from) && is_bare(game, to))
        return point_distance(from.at, to.at);
    Body a = spot_body(game, from);
    Body b = spot_body(game, to);
    return body_distance(&a, &b);
}

/* Most pairs are settled by the circles inside and outside their bases. */
static bool bodies_within(const Body *a, const Body *b, RrLength reach)
{
    double square = squared_distance(a->centre, b->centre);
    double surely = reach + inner_radius(a) + inner_radius(b);
    double perhaps = reach + outer_radius(a) + outer_radius(b) + CONTACT + 1;
    if (square <= surely * surely || reach >= RR_LARGEST)
        return true;
    return square <= perhaps * perhaps && body_distance(a, b) <= reach;
}

bool rr_is_within(const RrGame *game, RrSpot from, RrSpot to, RrLength reach)
{
    if (reach < 0)
        return false;
    if (has_grid(game))
        return grid_distance(game, from.at, to.at) <= reach;
    if (is_bare(game, from) && is_bare(game, to))
        return points_within(from.at, to.at, reach);
    Body a = spot_body(game, from);
    Body b = spot_body(game, to);
    return bodies_within(&a, &b, reach);
}

/* Whatever is within reach of the spot has part of its base in this box. */
static Box box_of_reach(const RrGame *game, RrSpot from, double reach)
{
    Body body = spot_body(game, from);
    double margin = has_grid(game) ? 2.0 * game->module->grid.cell : outer_radius(&body) + CONTACT + 1;
    return box_around(body.centre, reach >= RR_LARGEST ? 4.0 * RR_LARGEST : reach + margin);
}

void rr_within(const RrGame *game, RrSpot from, RrLength reach, const RrWord *units, RrWord *found)
{
    Box box = box_of_reach(game, from, reach);
    bool only_points = has_only_points(game);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord near = reach < 0 || units[word] == 0 ? 0 : rr_units_near(game, word, units[word], &box);
        RrWord within = 0;
        while (near != 0) {
            RrUnit unit = take_first(&near, word);
            bool is_within = only_points ? points_within(from.at, game->at[unit], reach)
                                         : rr_is_within(game, from, spot_of(game, unit), reach);
            within |= is_within ? bit_of(unit) : 0;
        }
        found[word] = within;
    }
}

/* The best so far in a search for the nearest. Distances are squared, so that those of points are exact. */
typedef struct {
    RrUnit unit;
    double square;
} Nearest;

static inline void consider_points(const RrGame *game, RrSpot from, int32_t word, RrWord units, Nearest *best)
{
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        double square = squared_distance(vector_of(from.at), vector_of(game->at[unit]));
        if (square < best->square && has_position(game, unit))
            *best = (Nearest){unit, square};
    }
}

static void consider_cells(const RrGame *game, RrSpot from, int32_t word, RrWord units, Nearest *best)
{
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        double distance = grid_distance(game, from.at, game->at[unit]);
        if (distance * distance < best->square)
            *best = (Nearest){unit, distance * distance};
    }
}

/* No base can be nearest if its centre is further off than `bound` and both bases' radii. */
static void consider_bases(const RrGame *game, RrSpot from, double bound, int32_t word, RrWord units,
                           Nearest *best)
{
    Body own = spot_body(game, from);
    double reach = greater(bound - inner_radius(&own), 0) + outer_radius(&own) + CONTACT + 1;
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        Body other = unit_body(game, unit);
        double square = squared_distance(own.centre, other.centre);
        double limit = reach + outer_radius(&other);
        if (square > limit * limit)
            continue;
        if (!is_point(&own) || !is_point(&other)) {
            double distance = body_distance(&own, &other);
            square = distance * distance;
        }
        if (square < best->square)
            *best = (Nearest){unit, square};
    }
}

static bool has_more_than(RrWord bits, int32_t count)
{
    for (; bits != 0 && count > 0; count--)
        bits &= bits - 1;
    return bits != 0;
}

RrUnit rr_nearest(const RrGame *game, RrSpot from, const RrWord *units)
{
    Nearest best = {RR_NONE, HUGE_VAL};
    if (has_only_points(game) && game->module->set_words == 1 && !has_more_than(units[0], FEW_UNITS)) {
        consider_points(game, from, 0, word_without(units, 0, from.unit), &best);
        return best.unit;
    }
    double bound = rr_nearest_centre_bound(game, from, units);
    /* A way through cells is never half as long again as the straight line. */
    Box box =
        box_of_reach(game, from, has_grid(game) ? 1.5 * (bound + 2.0 * game->module->grid.cell) : bound);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord near =
            units[word] == 0 ? 0 : rr_units_near(game, word, word_without(units, word, from.unit), &box);
        if (near == 0)
            continue;
        if (has_grid(game))
            consider_cells(game, from, word, near, &best);
        else if (game->module->has_bases)
            consider_bases(game, from, bound, word, near, &best);
        else
            consider_points(game, from, word, near, &best);
    }
    return best.unit;
}

RrAngle rr_bearing(const RrGame *game, RrSpot from, RrSpot to)
{
    return rr_bearing_of(minus(standing_point(game, to), standing_point(game, from)));
}

/* On a grid, a unit is the centre of its cell. */
static Body measured_body(const RrGame *game, RrSpot spot)
{
    Body body = spot_body(game, spot);
    return has_grid(game) ? (Body){.centre = standing_point(game, spot), .forward = body.forward} : body;
}

/* `edge` is the direction of the arc's right-hand edge, as the unit sees it. */
static bool arc_covers(const Body *unit, Vector edge, Vector point)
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
    Body own = measured_body(game, spot_of(game, unit));
    Body other = measured_body(game, target);
    Vector edge = direction_of(half_angle);
    return arc_covers(&own, edge, other.centre) ||
           (!is_point(&other) && crosses_arc_boundary(&own, edge, &other));
}

RrAspect rr_aspect(const RrGame *game, RrUnit target, RrSpot from)
{
    Body body = measured_body(game, spot_of(game, target));
    Vector point = standing_point(game, from);
    bool on_hexes = game->module->grid.kind == RR_GRID_HEXES;
    if (arc_covers(&body, direction_of(on_hexes ? 60 : 45), point))
        return RR_FRONT;
    body.forward = times(body.forward, -1);
    return arc_covers(&body, direction_of(on_hexes ? 30 : 45), point) ? RR_REAR : RR_FLANK;
}

bool rr_touching(const RrGame *game, RrUnit unit, RrUnit other)
{
    RrLength longest_step = has_grid(game) ? rr_length_of_cells(&game->module->grid, 3) : 0;
    return unit != other && rr_is_within(game, spot_of(game, unit), spot_of(game, other), longest_step);
}

static RrPoint travel(const RrGame *game, RrPoint from, Vector direction, RrLength length)
{
    if (!has_grid(game))
        return point_after(from, times(direction, length));
    if (length < 0)
        return rr_grid_walk(&game->module->grid, from, times(direction, -1), saturated(-(double)length));
    return rr_grid_walk(&game->module->grid, from, direction, length);
}

RrPoint rr_toward(const RrGame *game, RrSpot from, RrSpot goal, RrLength length)
{
    if (has_grid(game)) {
        if (grid_distance(game, from.at, goal.at) <= length)
            return rr_snap(&game->module->grid, goal.at);
        return travel(game, from.at,
                      ray_between(standing_point(game, from), standing_point(game, goal)).direction, length);
    }
    Vector delta = minus(vector_of(goal.at), vector_of(from.at));
    double distance = sqrt(dot(delta, delta));
    if (distance <= length || distance == 0)
        return goal.at;
    Vector step = {saturated(delta.x * length / distance), saturated(delta.y * length / distance)};
    return (RrPoint){saturated(from.at.x + step.x), saturated(from.at.y + step.y)};
}

RrPoint rr_away(const RrGame *game, RrSpot from, RrSpot threat, RrLength length)
{
    from.at = rr_snap(&game->module->grid, from.at);
    threat.at = rr_snap(&game->module->grid, threat.at);
    return travel(game, from.at, direction_away(game, from, threat), length);
}

RrPoint rr_along(const RrGame *game, RrSpot from, RrAngle bearing, RrLength length)
{
    return travel(game, from.at, direction_of(bearing), length);
}

bool rr_on_board(const RrGame *game, RrPoint point)
{
    if (has_grid(game))
        return rr_cell_on_board(game, rr_cell_at(&game->module->grid, vector_of(point)));
    Body body = point_body(vector_of(point));
    return rr_body_on_board(game->core->board, &body);
}

RrUnit rr_unit_at(const RrGame *game, RrPoint point)
{
    if (has_grid(game))
        return rr_cell_occupant(game, rr_cell_at(&game->module->grid, vector_of(point)), RR_NONE);
    Box box = box_around(vector_of(point), 1);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord near = rr_units_near(game, word, game->in_play[word], &box); near != 0;) {
            RrUnit unit = take_first(&near, word);
            Body body = unit_body(game, unit);
            if (body_covers(&body, vector_of(point)))
                return unit;
        }
    }
    return RR_NONE;
}
