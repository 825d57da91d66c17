/* Several units that move or wheel as one body. Each is judged by the usual rules of movement, except that
 * the others of the body are not in its way. */
#include "battlefield/grid.h"
#include "battlefield/move.h"

#include <stdlib.h>

/* How often a move draws back before it gives up, and the most steps that one on a grid takes. */
enum { MOST_RETRIES = 64, MOST_CELLS = 64 };

/* The next of the units after `unit` that stands on the table by itself, or RR_NONE. */
static RrUnit next_in_body(const RrGame *game, const RrWord *units, RrUnit unit)
{
    const int32_t count = game->module->families[RR_FAMILY_UNIT].count;
    count_steps(game, 1);
    for (unit = unit == RR_NONE ? 0 : unit + 1; unit < count; unit++) {
        if (rr_words_have(units, unit) && rr_words_have(game->in_play, unit) && has_position(game, unit) &&
            !is_carried(game, unit))
            return unit;
    }
    return RR_NONE;
}

#define EACH_IN_BODY(unit, game, units) \
    for (RrUnit unit = RR_NONE; (unit = next_in_body(game, units, unit)) != RR_NONE;)

/* ---- Measuring ---- */

static int64_t mean_of(int64_t sum, int64_t count)
{
    return rr_divide_rounding(sum, count, false);
}

/* It is worked out in whole numbers, so that it moves exactly as the units do. */
RrPoint rr_centre_of_units(const RrGame *game, const RrWord *units)
{
    int64_t count = 0, x = 0, y = 0;
    EACH_IN_BODY (unit, game, units) {
        count++;
        x += has_grid(game) ? cell_of(game, game->at[unit]).column : game->at[unit].x;
        y += has_grid(game) ? cell_of(game, game->at[unit]).row : game->at[unit].y;
    }
    if (count == 0)
        return (RrPoint){RR_NONE, 0};
    if (has_grid(game))
        return rr_cell_centre(&game->module->grid,
                              (Cell){mean_of(x + count / 2, count), mean_of(y + count / 2, count)});
    return (RrPoint){(RrLength)mean_of(x, count), (RrLength)mean_of(y, count)};
}

static RrLength shorter(RrLength a, RrLength b)
{
    return a == RR_NONE || (b != RR_NONE && b < a) ? b : a;
}

RrLength rr_distance_from_units(const RrGame *game, const RrWord *units, RrSpot to)
{
    RrLength least = RR_NONE;
    EACH_IN_BODY (unit, game, units)
        least = shorter(least, rr_distance(game, spot_of(game, unit), to));
    return least;
}

RrLength rr_distance_from_units_to_area(const RrGame *game, const RrWord *units, RrMember area)
{
    RrLength least = RR_NONE;
    EACH_IN_BODY (unit, game, units)
        least = shorter(least, rr_distance_to_area(game, spot_of(game, unit), area));
    return least;
}

RrLength rr_distance_between_units(const RrGame *game, const RrWord *units, const RrWord *others)
{
    RrLength least = RR_NONE;
    EACH_IN_BODY (other, game, others)
        least = shorter(least, rr_distance_from_units(game, units, spot_of(game, other)));
    return least;
}

/* ---- Moving ---- */

RrPoint rr_shifted(const RrGame *game, RrPoint at, RrPoint from, RrPoint to)
{
    if (!has_grid(game))
        return nearest_point(plus(vector_of(at), minus(vector_of(to), vector_of(from))));
    const Cell own = cell_of(game, at), start = cell_of(game, from), end = cell_of(game, to);
    return rr_cell_centre(&game->module->grid,
                          (Cell){own.column + end.column - start.column, own.row + end.row - start.row});
}

bool rr_can_move_together(RrGame *game, const RrWord *units, RrPoint to, RrLength allowance)
{
    const RrPoint from = rr_centre_of_units(game, units);
    bool is_legal = true;
    game->moving_together = units;
    EACH_IN_BODY (unit, game, units)
        is_legal = is_legal &&
                   rr_move_refusal(game, unit, rr_shifted(game, game->at[unit], from, to), allowance) == NULL;
    game->moving_together = NULL;
    return is_legal;
}

/* How far the unit that is stopped soonest gets. */
static double shortest_slide(RrGame *game, const RrWord *units, Vector direction, double length,
                             RrLength allowance)
{
    game->moving_together = units;
    EACH_IN_BODY (unit, game, units) {
        Going going;
        start_going(&going, game, unit);
        const RrPoint end = rr_slide(&going, direction, length, allowance);
        /* An end is cut to whole micrometres, which is no reason for the next unit to go less far. */
        const double reached = distance_between(vector_of(game->at[unit]), vector_of(end));
        length = reached < length - 2 ? reached : length;
    }
    game->moving_together = NULL;
    return length;
}

static RrPoint slide_together(RrGame *game, const RrWord *units, RrPoint from, Vector direction,
                              double length, RrLength allowance)
{
    for (int32_t retry = 0; retry < MOST_RETRIES && length >= 1; retry++) {
        length = shortest_slide(game, units, direction, length, allowance);
        const RrPoint end = point_after(from, times(direction, length));
        if (rr_can_move_together(game, units, end, allowance))
            return end;
        length -= retry * retry * retry;
    }
    return from;
}

static RrPoint step_together(RrGame *game, const RrWord *units, RrPoint from, Vector direction,
                             RrLength length, RrLength allowance)
{
    const RrGrid *const grid = &game->module->grid;
    const double longest = lesser(length, (double)allowance * OPEN_GROUND_COST / CHEAPEST_COST);
    RrPoint tried = from;
    for (int64_t halves = (int64_t)lesser(2 * longest / grid->cell, 2 * MOST_CELLS); halves > 0; halves--) {
        const RrPoint end = rr_grid_walk(grid, from, direction, length_of_cells(grid, halves));
        if (!same_point(end, tried) && rr_can_move_together(game, units, end, allowance))
            return end;
        tried = end;
    }
    return from;
}

RrPoint rr_advance_together(RrGame *game, const RrWord *units, RrSpot goal, RrLength allowance)
{
    const RrPoint from = rr_centre_of_units(game, units);
    if (from.x == RR_NONE)
        return goal.at;
    const Ray ray = ray_between(vector_of(from), standing_point(game, goal));
    if (!has_grid(game))
        return slide_together(game, units, from, ray.direction, ray.length, allowance);
    return step_together(game, units, from, ray.direction, rr_distance(game, bare_spot(from), goal),
                         allowance);
}

RrPoint rr_retreat_together(RrGame *game, const RrWord *units, RrSpot threat, RrLength allowance)
{
    const RrPoint from = rr_centre_of_units(game, units);
    if (from.x == RR_NONE)
        return threat.at;
    const Vector way = direction_away(game, (RrSpot){from, next_in_body(game, units, RR_NONE)}, threat);
    return has_grid(game) ? step_together(game, units, from, way, RR_LARGEST, allowance)
                          : slide_together(game, units, from, way, RR_LARGEST, allowance);
}

void rr_place_together(RrGame *game, const RrWord *units, RrPoint to, int32_t site)
{
    const RrPoint from = rr_centre_of_units(game, units);
    game->moving_together = units;
    EACH_IN_BODY (unit, game, units)
        rr_require_room(game, unit, rr_shifted(game, game->at[unit], from, to), site);
    game->moving_together = NULL;
    EACH_IN_BODY (unit, game, units)
        rr_stand(game, unit, rr_shifted(game, game->at[unit], from, to), game->facing[unit], site);
}

/* ---- Wheeling ---- */

/* The front corner on the inside of the turn, taking the front to be where the first unit faces. On a grid it
 * is the cell of the unit that stands nearest to that corner. */
static Vector inner_corner(const RrGame *game, const RrWord *units, RrAngle turn)
{
    const Vector ahead = direction_of(game->facing[next_in_body(game, units, RR_NONE)]);
    const Vector inward = times(right_of(ahead), turn < 0 ? -1 : 1);
    double front = -HUGE_VAL, flank = -HUGE_VAL, furthest = -HUGE_VAL;
    Vector corner_unit = {0, 0};
    EACH_IN_BODY (unit, game, units) {
        const Body body = unit_body(game, unit);
        front = greater(front, dot(body.centre, ahead) + extent_along(&body, ahead));
        flank = greater(flank, dot(body.centre, inward) + extent_along(&body, inward));
        if (dot(body.centre, plus(ahead, inward)) > furthest + CONTACT) {
            furthest = dot(body.centre, plus(ahead, inward));
            corner_unit = body.centre;
        }
    }
    return has_grid(game) ? corner_unit : plus(times(ahead, front), times(inward, flank));
}

static RrPoint swung(const RrGame *game, RrPoint at, Vector pivot, RrAngle turn)
{
    const Vector arm = minus(vector_of(at), pivot), way = direction_of(turn);
    return rr_snap(&game->module->grid,
                   nearest_point(plus(pivot, plus(times(arm, way.y), times(right_of(arm), way.x)))));
}

/* How many of the steps a unit can make, each as a short move from where the last one ended. */
static int32_t steps_of_wheel(RrGame *game, RrUnit unit, Vector pivot, RrAngle step, int32_t most,
                              RrLength allowance)
{
    const RrPoint start = game->at[unit];
    const RrAngle facing = game->facing[unit];
    int32_t steps = 0;
    for (; steps < most; steps++) {
        const RrPoint next = swung(game, start, pivot, (steps + 1) * step);
        game->facing[unit] = compass_angle(facing + (steps + 1) * step);
        rr_unit_moved(game, unit);
        if (rr_turned_move_refusal(game, unit, next, allowance, game->facing[unit]) != NULL)
            break;
        allowance -= rr_path_cost(game, unit, next);
        game->at[unit] = next;
        rr_unit_moved(game, unit);
    }
    game->at[unit] = start;
    game->facing[unit] = facing;
    rr_unit_moved(game, unit);
    return steps;
}

RrAngle rr_wheel(RrGame *game, const RrWord *units, RrAngle turn, RrLength allowance, RrPoint about,
                 int32_t site)
{
    if (next_in_body(game, units, RR_NONE) == RR_NONE)
        return 0;
    const RrGridKind grid = game->module->grid.kind;
    const RrAngle pitch = grid == RR_GRID_NONE ? 1 : grid == RR_GRID_HEXES ? 60 : 90;
    turn = turn == -180 ? turn : turn_between(0, turn);
    const RrAngle step = turn < 0 ? -pitch : pitch;
    const Vector pivot =
        about.x == RR_DEFAULT ? inner_corner(game, units, turn) : standing_point(game, bare_spot(about));
    int32_t steps = (abs(turn) + pitch / 2) / pitch;
    game->moving_together = units;
    EACH_IN_BODY (unit, game, units)
        steps =
            steps_of_wheel(game, unit, pivot, step, steps, allowance == RR_DEFAULT ? RR_LARGEST : allowance);
    game->moving_together = NULL;
    EACH_IN_BODY (unit, game, units)
        rr_stand(game, unit, swung(game, game->at[unit], pivot, steps * step),
                 compass_angle(game->facing[unit] + steps * step), site);
    return steps * step;
}
