/* Distances and directions between units and points. */
#include "battlefield/grid.h"
#include "battlefield/sift.h"

#include <string.h>

/* In cells: two points may be this much further apart than the centres of their cells. */
#define CELL_SLACK 1.16

/* Keeps a long case out of its caller, whose usual answer is then given with no registers saved. */
#define OUT_OF_LINE __attribute__((noinline))

static bool is_bare(const RrGame *game, RrSpot spot)
{
    return spot.unit == RR_NONE || game->base[spot.unit].width <= 0;
}

OUT_OF_LINE static RrLength grid_distance(const RrGame *game, RrPoint from, RrPoint to)
{
    const RrGrid *grid = &game->module->grid;
    return length_of_cells(grid, cells_apart(grid, cell_of(game, from), cell_of(game, to)));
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

OUT_OF_LINE static RrLength any_distance(const RrGame *game, RrSpot from, RrSpot to)
{
    if (has_grid(game))
        return grid_distance(game, from.at, to.at);
    if (is_bare(game, from) && is_bare(game, to))
        return point_distance(from.at, to.at);
    Footprint spare[2];
    return rr_footprint_gap(game, spot_footprint(game, from, spare), spot_footprint(game, to, spare + 1));
}

RrLength rr_distance(const RrGame *game, RrSpot from, RrSpot to)
{
    const Footprint *prints = game->battlefield->units.footprints;
    if (has_grid(game) || !has_footprint(game, from) || !has_footprint(game, to) || is_bare(game, from))
        return any_distance(game, from, to);
    return rr_footprint_gap(game, &prints[from.unit], &prints[to.unit]);
}

/* Whether the bodies' shadows on the line between their centres are further apart than that. */
static inline bool surely_beyond(const Body *a, const Body *b, double square, double gap)
{
    Vector delta = minus(b->centre, a->centre);
    double radii = a->radius + b->radius;
    double shadows = extent_along(a, delta) + extent_along(b, delta) - radii;
    return square - shadows > (gap + radii + CONTACT + 1) * sqrt(square);
}

static inline bool inner_circles_within(const Footprint *a, const Footprint *b, double square, RrLength reach)
{
    double most = reach + a->inner + b->inner;
    return square <= most * most;
}

static inline bool outer_circles_within(const Footprint *a, const Footprint *b, double square, RrLength reach)
{
    double most = reach + a->outer + b->outer + CONTACT + 1;
    return square <= most * most;
}

/* For a pair that their circles don't settle. */
RR_INLINE bool edges_within(const RrGame *game, const Footprint *a, const Footprint *b, RrLength reach)
{
    return a->outer + b->outer > 0 &&
           !surely_beyond(&a->body, &b->body, squared_distance(a->body.centre, b->body.centre), reach) &&
           rr_footprint_gap(game, a, b) <= reach;
}

RR_INLINE bool footprints_within(const RrGame *game, const Footprint *a, const Footprint *b, RrLength reach)
{
    double square = squared_distance(a->body.centre, b->body.centre);
    return inner_circles_within(a, b, square, reach) ||
           (outer_circles_within(a, b, square, reach) && edges_within(game, a, b, reach));
}

OUT_OF_LINE static bool bases_within(const RrGame *game, RrSpot from, RrSpot to, RrLength reach)
{
    Footprint spare[2];
    return footprints_within(game, spot_footprint(game, from, spare), spot_footprint(game, to, spare + 1),
                             reach);
}

/* A way through squares is no shorter than their offset east or north, and one through hexes is no shorter
 * than the straight line. */
static inline bool may_be_within_cells(const RrGrid *grid, RrPoint from, RrPoint to, RrLength reach)
{
    Vector delta = minus(vector_of(to), vector_of(from));
    double most = reach + CELL_SLACK * grid->cell;
    if (reach >= RR_LARGEST)
        return true;
    return grid->kind == RR_GRID_HEXES ? dot(delta, delta) <= most * most
                                       : greater(fabs(delta.x), fabs(delta.y)) <= most;
}

bool rr_is_within(const RrGame *game, RrSpot from, RrSpot to, RrLength reach)
{
    if (reach < 0)
        return false;
    if (has_grid(game))
        return may_be_within_cells(&game->module->grid, from.at, to.at, reach) &&
               grid_distance(game, from.at, to.at) <= reach;
    if (points_within(from.at, to.at, reach))
        return true;
    return game->module->has_bases && bases_within(game, from, to, reach);
}

/* The longest reach is no limit at all. */
static inline double stretched(RrLength reach)
{
    return reach >= RR_LARGEST ? 4.0 * RR_LARGEST : reach;
}

static inline Box box_of_cells(const RrGame *game, Vector from, RrLength reach)
{
    return box_around(from, stretched(reach) + CELL_SLACK * game->module->grid.cell);
}

/* Whatever is within reach of the footprint has part of its base in this box. */
static inline Box box_of_reach(const RrGame *game, const Footprint *from, RrLength reach)
{
    return has_grid(game) ? box_of_cells(game, from->body.centre, reach)
                          : box_widened(from->bounds, stretched(reach) + CONTACT + 1);
}

static inline RrWord points_among(const RrGame *game, RrPoint from, RrLength reach, int32_t word,
                                  RrWord units)
{
    Vector centre = vector_of(from);
    double most = reach >= RR_LARGEST ? HUGE_VAL : (double)reach * reach;
    RrWord within = 0;
    while (units != 0) {
        RrUnit unit = take_first(&units, word);
        within |= bit_if(squared_distance(centre, vector_of(game->at[unit])) <= most, unit);
    }
    return within;
}

OUT_OF_LINE static void cells_within(const RrGame *game, RrPoint from, RrLength reach, const RrWord *units,
                                     RrWord *found)
{
    const RrGrid *grid = &game->module->grid;
    const Cell cell = cell_of(game, from);
    UnitSift sift;
    sift_units(&sift, game, box_of_cells(game, vector_of(from), reach));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord within = 0;
        for (RrWord near = units_near(&sift, word, units[word]); near != 0;) {
            RrUnit unit = take_first(&near, word);
            count_steps(game, 1);
            within |= bit_if(
                length_of_cells(grid, cells_apart(grid, cell, cell_of(game, game->at[unit]))) <= reach, unit);
        }
        found[word] = within;
    }
}

/* Of some units, those that their circles show to be within reach, and those that may be. */
typedef struct {
    RrWord surely, perhaps;
} Sorting;

/* It has no branch on any one of them. */
static inline Sorting sort_by_circles(const RrGame *game, const Footprint *from, RrLength reach, int32_t word,
                                      RrWord units)
{
    const Footprint *prints = footprints_of(game, word, units);
    Sorting sorting = {0, 0};
    int64_t steps = 0;
    for (; units != 0; units &= units - 1, steps++) {
        const Footprint *other = &prints[__builtin_ctzll(units)];
        double square = squared_distance(from->body.centre, other->body.centre);
        sorting.surely |= first_if(inner_circles_within(from, other, square, reach), units);
        sorting.perhaps |= first_if(outer_circles_within(from, other, square, reach), units);
    }
    count_steps(game, steps);
    return sorting;
}

static inline RrWord bases_among(const RrGame *game, const Footprint *from, RrLength reach, int32_t word,
                                 RrWord units)
{
    if (reach >= RR_LARGEST)
        return units;
    Sorting sorting = sort_by_circles(game, from, reach, word, units);
    for (RrWord unsure = sorting.perhaps & ~sorting.surely; unsure != 0;) {
        RrUnit unit = take_first(&unsure, word);
        sorting.surely |= bit_if(edges_within(game, from, footprint_of(game, unit), reach), unit);
    }
    return sorting.surely;
}

void rr_within(const RrGame *game, RrSpot from, RrLength reach, const RrWord *units, RrWord *found)
{
    if (has_grid(game)) {
        cells_within(game, from.at, reach, units, found);
        return;
    }
    Footprint spare;
    const Footprint *own = spot_footprint(game, from, &spare);
    UnitSift sift;
    sift_units(&sift, game, box_of_reach(game, own, reach));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord near = reach < 0 ? 0 : units_near(&sift, word, units[word]);
        if (near != 0)
            near = has_only_points(game) ? points_among(game, from.at, reach, word, near)
                                         : bases_among(game, own, reach, word, near);
        found[word] = near;
    }
}

/* The best so far in a search for the nearest. Distances are squared, so that those of points are exact. */
typedef struct {
    RrUnit unit;
    double square;
} Nearest;

static inline void consider(Nearest *best, RrUnit unit, double square)
{
    best->unit = square < best->square ? unit : best->unit;
    best->square = lesser(square, best->square);
}

static Nearest nearest_centre_of_all(const RrGame *game, RrSpot from, const RrWord *units)
{
    Nearest best = {RR_NONE, HUGE_VAL};
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord left = word_without(units, word, from.unit); left != 0;) {
            RrUnit unit = take_first(&left, word);
            if (has_position(game, unit))
                consider(&best, unit, squared_distance(vector_of(from.at), vector_of(game->at[unit])));
        }
    }
    return best;
}

/* The search widens until it has found a unit and looked as far as that one on all sides. It need look no
 * further than `known`, which is any of the units or RR_NONE. */
static Nearest nearest_centre_by_index(const RrGame *game, RrSpot from, const RrWord *units, RrUnit known)
{
    const UnitIndex *index = &game->battlefield->units;
    Vector centre = vector_of(from.at);
    double strip = 1 / index->strips.scale;
    for (double reach = known != RR_NONE ? distance_between(centre, vector_of(game->at[known])) + 1
                                         : 4 * strip;
         ;) {
        Nearest best = {RR_NONE, HUGE_VAL};
        Window window = window_on(&index->strips, box_around(centre, reach));
        for (int32_t word = 0; word < game->module->set_words; word++) {
            for (RrWord near = units[word] & in_window(&window, word); near != 0;) {
                RrUnit unit = take_first(&near, word);
                if (unit != from.unit)
                    consider(&best, unit, squared_distance(centre, vector_of(game->at[unit])));
            }
        }
        if (best.square <= reach * reach)
            return best;
        reach = best.unit == RR_NONE && reach < STRIP_COUNT * strip ? 2 * reach : sqrt(best.square) + 1;
    }
}

/* The first guess sets a bound, and few others can beat it. */
static RrUnit nearest_edge(const RrGame *game, RrSpot from, const RrWord *units, RrUnit first_guess)
{
    count_steps(game, 3);
    RrUnit nearest = first_guess;
    RrLength least = rr_distance(game, from, spot_of(game, nearest));
    Footprint spare;
    const Footprint *own = spot_footprint(game, from, &spare);
    UnitSift sift;
    sift_units(&sift, game, box_of_reach(game, own, least));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord near = units_near(&sift, word, units[word]);
        if (near == 0)
            continue;
        near = word_but(word_but(near, word, from.unit), word, first_guess);
        if (!has_grid(game))
            near = sort_by_circles(game, own, least, word, near).perhaps;
        while (near != 0) {
            RrUnit unit = take_first(&near, word);
            count_steps(game, 1);
            if (!has_grid(game) && !footprints_within(game, own, footprint_of(game, unit), least))
                continue;
            RrLength distance = rr_distance(game, from, spot_of(game, unit));
            if (distance < least || (distance == least && unit < nearest)) {
                nearest = unit;
                least = distance;
            }
        }
    }
    return nearest;
}

/* Among many, the last that was found for this unit is a good enough guess. */
static RrUnit nearest_of_many(const RrGame *game, RrSpot from, const RrWord *units)
{
    RrUnit *last = &rr_bands(game)->last_nearest[rr_max(from.unit, 0)];
    RrUnit unit =
        *last != from.unit && rr_words_have(units, *last) && has_position(game, *last) ? *last : RR_NONE;
    if (unit == RR_NONE || from.unit == RR_NONE || has_only_points(game))
        unit = nearest_centre_by_index(game, from, units, unit).unit;
    if (unit != RR_NONE && !has_only_points(game))
        unit = nearest_edge(game, from, units, unit);
    *last = rr_max(unit, 0);
    return unit;
}

static RrUnit search_for_nearest(const RrGame *game, RrSpot from, const RrWord *units)
{
    if (game->module->set_words > 1 && units_are_indexed(game))
        return nearest_of_many(game, from, units);
    const RrUnit unit = nearest_centre_of_all(game, from, units).unit;
    return unit == RR_NONE || has_only_points(game) ? unit : nearest_edge(game, from, units, unit);
}

/* Tactics ask for a unit's nearest enemy to choose its facing, again to score that, and again to move. */
RrUnit rr_nearest(const RrGame *game, RrSpot from, const RrWord *units)
{
    count_pass_over_units(game);
    UnitIndex *index = &game->battlefield->units;
    if (!index->is_current)
        return search_for_nearest(game, from, units);
    KnownNearest *known = from.unit == RR_NONE ? &index->nearest_to_point : &index->nearest_to_unit;
    const size_t size = (size_t)game->module->set_words * sizeof *units;
    if (known->changes != index->changes || known->from.unit != from.unit ||
        !same_point(known->from.at, from.at) || memcmp(known->units, units, size) != 0) {
        memcpy(known->units, units, size);
        *known = (KnownNearest){index->changes, known->units, from, search_for_nearest(game, from, units)};
    }
    return known->nearest;
}

RrAngle rr_bearing(const RrGame *game, RrSpot from, RrSpot to)
{
    return rr_bearing_of(minus(standing_point(game, to), standing_point(game, from)));
}

bool rr_touching(const RrGame *game, RrUnit unit, RrUnit other)
{
    RrLength longest_step = has_grid(game) ? length_of_cells(&game->module->grid, 3) : 0;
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

RrPoint rr_straight_on(const RrGame *game, RrSpot from, RrAngle bearing, RrLength length)
{
    if (!has_grid(game))
        return rr_along(game, from, bearing, length);
    const RrGrid even = with_even_steps(game->module->grid);
    return rr_grid_walk(&even, from.at, times(direction_of(bearing), length < 0 ? -1 : 1),
                        saturated(fabs((double)length)));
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
    UnitSift sift;
    sift_units(&sift, game, box_around(vector_of(point), 1));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord near = units_near(&sift, word, game->in_play[word]); near != 0;) {
            RrUnit unit = take_first(&near, word);
            Body body = unit_body(game, unit);
            if (body_covers(&body, vector_of(point)) && !is_carried(game, unit))
                return unit;
        }
    }
    return RR_NONE;
}
