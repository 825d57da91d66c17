/* Straight moves: whether one is legal, what it costs, and how far one gets. */
#include "battlefield/move.h"

#include "battlefield/cell_paths.h"
#include "battlefield/sift.h"
#include "battlefield/stacks.h"

/* A slide ends this far short of terrain that it must not be in, because an area includes its edge. */
#define KERB 2.0

/* How often a slide draws back before it gives up. */
enum { MOST_RETRIES = 64 };

RrUnit rr_overlapped_unit(const RrGame *game, const Body *base, RrUnit except)
{
    if (is_point(base))
        return RR_NONE;
    UnitSift sift;
    Box bounds = body_bounds(base);
    sift_units(&sift, game, bounds);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord near = units_near(&sift, word, game->in_play[word]); near != 0;) {
            RrUnit unit = take_first(&near, word);
            if (unit == except)
                continue;
            count_steps(game, 1);
            const Footprint *other = footprint_of(game, unit);
            if (boxes_meet(&bounds, &other->bounds) && rr_body_overlaps(base, &other->body) &&
                takes_up_room(game, unit) && !may_share(game, except, unit))
                return unit;
        }
    }
    return RR_NONE;
}

/* What stops a move short, if anything does, and a length at which it might end instead. */
typedef struct {
    const char *refusal;
    double instead;
    bool any_will_do; /* The first that is found settles it, and `instead` is not wanted. */
} Hindrance;

/* Nothing can be worse than what stops a move from starting. */
static bool is_settled(const Hindrance *hindrance)
{
    return hindrance->refusal != NULL && (hindrance->any_will_do || hindrance->instead < 1);
}

static void hinder(Hindrance *hindrance, const char *refusal, double instead)
{
    if (hindrance->refusal == NULL || instead < hindrance->instead)
        *hindrance = (Hindrance){refusal, instead, hindrance->any_will_do};
}

static bool overlaps_at_end(const Body *mover, const Ray *ray, const Body *other)
{
    Body ended = *mover;
    ended.centre = vector_of(nearest_point(ray_point(ray, ray->length)));
    return rr_body_overlaps(&ended, other);
}

static void hinder_by_unit(const Going *going, const Body *mover, const Ray *ray, RrUnit unit,
                           Hindrance *hindrance)
{
    const Body *other = &footprint_of(going->game, unit)->body;
    Span overlap = rr_body_sweep(mover, ray->direction, other, CONTACT);
    if (is_empty(overlap) || overlap.to <= NOISE || overlap.from >= ray->length + 1 ||
        !takes_up_room(going->game, unit) ||
        (going->game->module->sharing != NULL && rr_ruling_on(going, MAY_SHARE, unit)))
        return;
    /* The end is judged just as placing judges it, so that a legal move can always be made. */
    bool ends_on_it = overlap.to > ray->length - 1 && overlaps_at_end(mover, ray, other);
    /* A base that has turned may clip a neighbour as it sets off, so long as it is not heading for it. */
    bool is_leaving = overlap.from < 0 && overlap.to <= -overlap.from;
    if (!ends_on_it && (is_leaving || overlap.from >= ray->length || rr_ruling_on(going, MAY_PASS, unit)))
        return;
    double touch = hindrance->any_will_do ? 0 : rr_body_sweep(mover, ray->direction, other, 0).from;
    hinder(hindrance, ends_on_it ? REFUSED_OCCUPIED : REFUSED_UNIT_IN_WAY, lesser(touch, ray->length - 1));
}

static void hinder_by_units(const Going *going, const Body *mover, const Ray *ray, Hindrance *hindrance)
{
    const RrGame *game = going->game;
    if (is_point(mover))
        return;
    Box box = body_bounds(mover);
    Vector step = times(ray->direction, ray->length);
    box.low = plus(box.low, (Vector){lesser(step.x, 0), lesser(step.y, 0)});
    box.high = plus(box.high, (Vector){greater(step.x, 0), greater(step.y, 0)});
    UnitSift sift;
    sift_units(&sift, game, box);
    Lane lane = lane_along(mover, ray);
    for (int32_t word = 0; word < game->module->set_words; word++) {
        RrWord near = units_near(&sift, word, game->in_play[word]);
        if (near == 0 || is_settled(hindrance))
            continue;
        for (near = units_in_lane(game, &lane, word, word_but(near, word, going->unit));
             near != 0 && !is_settled(hindrance);)
            hinder_by_unit(going, mover, ray, take_first(&near, word), hindrance);
    }
}

static double length_to_edge(RrSize board, const Body *mover, Vector direction)
{
    Box bounds = body_bounds(mover);
    double across = direction.x > 0 ? board.width - bounds.high.x : bounds.low.x;
    double along = direction.y > 0 ? board.depth - bounds.high.y : bounds.low.y;
    return lesser(direction.x == 0 ? HUGE_VAL : across / fabs(direction.x),
                  direction.y == 0 ? HUGE_VAL : along / fabs(direction.y));
}

static void hinder_by_edge(RrSize board, const Body *mover, const Ray *ray, RrPoint to, Hindrance *hindrance)
{
    Body ended = *mover;
    ended.centre = vector_of(to);
    if (!rr_body_on_board(board, &ended))
        hinder(hindrance, REFUSED_OFF_BOARD, length_to_edge(board, mover, ray->direction));
}

/* How a ray fares in the terrain. */
typedef struct {
    double cost;     /* Of as much of it as is open. */
    double furthest; /* Where the allowance runs out, or closed terrain begins. */
    bool is_closed;
    bool meets_terrain;
    double last_change; /* Where the last stretch began. */
    RrWord leaving;     /* Closed terrains that the unit has been in from the start. */
} Walk;

static Walk walk_terrain(Going *going, const Ray *ray, double allowance)
{
    const RrGame *game = going->game;
    Trace trace = rr_trace(game, ray, game->battlefield->move_passages);
    Walk walk = {.furthest = ray->length, .meets_terrain = trace.passage_count > 0};
    if (!walk.meets_terrain)
        return (Walk){.cost = ray->length, .furthest = lesser(ray->length, allowance)};
    while (rr_trace_next(game, &trace)) {
        RrWord closed = rr_closed_terrains(going, trace.terrains);
        if (trace.stretch.from == 0 && closed != 0)
            walk.leaving = rr_terrains_at(game, ray->origin);
        if ((closed & ~walk.leaving) != 0) {
            walk.is_closed = true;
            walk.furthest = lesser(walk.furthest, trace.stretch.from - KERB);
            break;
        }
        double rate = rr_terrain_cost(going, trace.terrains) / (double)OPEN_GROUND_COST;
        double cost = (trace.stretch.to - trace.stretch.from) * rate;
        if (walk.cost <= allowance && walk.cost + cost > allowance)
            walk.furthest = trace.stretch.from + (allowance - walk.cost) / rate;
        walk.cost += cost;
        walk.leaving &= closed;
        walk.last_change = trace.stretch.from;
    }
    return walk;
}

/* Gives the cost. */
static RrLength hinder_by_terrain(Going *going, const Ray *ray, RrPoint to, RrLength allowance,
                                  Hindrance *hindrance)
{
    Walk walk = walk_terrain(going, ray, allowance);
    RrLength cost = length_rounded_up(walk.cost);
    if (walk.is_closed) {
        hinder(hindrance, REFUSED_TERRAIN_IN_WAY, walk.furthest);
    } else if (cost > allowance) {
        hinder(hindrance, REFUSED_TOO_FAR, walk.furthest);
    } else if (going->game->battlefield->area_count > 0) {
        RrWord terrains = rr_terrains_at(going->game, vector_of(to));
        double change = walk.meets_terrain ? walk.last_change : ray->length;
        if ((rr_closed_terrains(going, terrains) & ~walk.leaving) != 0)
            hinder(hindrance, REFUSED_CLOSED, ray->length - KERB);
        else if (!rr_may_halt(going, terrains))
            hinder(hindrance, REFUSED_NO_HALTING, change - KERB);
    }
    return cost;
}

/* This is the one judge of a straight move: a slide, too, ends only where it agrees. Gives the cost. */
static RrLength judge(Going *going, const Body *mover, RrPoint to, RrLength allowance, Hindrance *hindrance)
{
    count_steps(going->game, 1);
    Ray ray = ray_between(mover->centre, vector_of(to));
    hinder_by_edge(going->game->core->board, mover, &ray, to, hindrance);
    hinder_by_units(going, mover, &ray, hindrance);
    return is_settled(hindrance) ? RR_NONE : hinder_by_terrain(going, &ray, to, allowance, hindrance);
}

static const char *refusal_and_cost(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance, RrAngle facing,
                                    RrLength *cost)
{
    Going going;
    start_going(&going, game, unit);
    *cost = 0;
    if (has_grid(game))
        return rr_cell_move_refusal(&going, to, allowance, cost);
    Body mover =
        base_body(game->at[unit], facing == RR_DEFAULT ? game->facing[unit] : facing, game->base[unit]);
    if (!same_point(to, game->at[unit])) {
        Hindrance hindrance = {.any_will_do = true};
        *cost = judge(&going, &mover, to, allowance < 0 ? 0 : allowance, &hindrance);
        return hindrance.refusal;
    }
    if (facing == RR_DEFAULT)
        return NULL;
    if (!rr_body_on_board(game->core->board, &mover))
        return REFUSED_OFF_BOARD;
    return rr_overlapped_unit(game, &mover, unit) == RR_NONE ? NULL : REFUSED_OCCUPIED;
}

const char *rr_turned_move_refusal(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance, RrAngle facing)
{
    RrLength cost;
    return refusal_and_cost(game, unit, to, allowance, facing, &cost);
}

const char *rr_move_refusal(RrGame *game, RrUnit unit, RrPoint to, RrLength allowance)
{
    return rr_turned_move_refusal(game, unit, to, allowance, RR_DEFAULT);
}

RrLength rr_path_cost(RrGame *game, RrUnit unit, RrPoint to)
{
    RrLength cost;
    return refusal_and_cost(game, unit, to, RR_LARGEST, RR_DEFAULT, &cost) == NULL ? cost : RR_NONE;
}

RrPoint rr_slide(Going *going, Vector direction, double length, RrLength allowance)
{
    Body mover = unit_body(going->game, going->unit);
    RrPoint start = going->game->at[going->unit];
    Ray longest = {mover.centre, direction,
                   lesser(length, (double)allowance * OPEN_GROUND_COST / CHEAPEST_COST)};
    length = longest.length > 0 ? walk_terrain(going, &longest, allowance).furthest : 0;
    /* Rounding to whole micrometres bends the line a little, so each retry draws back a little more. */
    for (int32_t retry = 0; retry < MOST_RETRIES && length >= 1; retry++) {
        RrPoint end = point_after(start, times(direction, length));
        if (same_point(end, start))
            break;
        Hindrance hindrance = {0};
        judge(going, &mover, end, allowance, &hindrance);
        if (hindrance.refusal == NULL)
            return end;
        length = lesser(hindrance.instead, length - 1 - retry * retry * retry);
    }
    return start;
}

RrPoint rr_advance(RrGame *game, RrUnit unit, RrSpot goal, RrLength allowance)
{
    Going going;
    start_going(&going, game, unit);
    if (has_grid(game))
        return rr_cell_advance(&going, goal.at, allowance);
    Ray ray = ray_between(vector_of(game->at[unit]), vector_of(goal.at));
    return rr_slide(&going, ray.direction, ray.length, allowance);
}

RrPoint rr_retreat(RrGame *game, RrUnit unit, RrSpot threat, RrLength allowance)
{
    Going going;
    start_going(&going, game, unit);
    if (has_grid(game))
        return rr_cell_retreat(&going, threat, allowance);
    return rr_slide(&going, direction_away(game, spot_of(game, unit), threat), HUGE_VAL, allowance);
}

RrPoint rr_straight_back(RrGame *game, RrUnit unit, RrSpot threat, RrLength length)
{
    Going going;
    start_going(&going, game, unit);
    if (has_grid(game))
        return rr_cell_straight_back(&going, threat, length);
    const RrWord open =
        game->battlefield->terrains & ~rr_closed_terrains(&going, game->battlefield->terrains);
    for (RrWord left = open; left != 0;)
        going.costs[take_first(&left, 0)] = OPEN_GROUND_COST;
    return rr_slide(&going, direction_away(game, spot_of(game, unit), threat), HUGE_VAL, length);
}

RrPoint rr_contact_point(const RrGame *game, RrUnit unit, RrUnit target)
{
    RrSpot from = spot_of(game, unit);
    if (has_grid(game))
        return rr_cell_contact(game, unit, target);
    Body mover = base_body(from.at, rr_bearing(game, from, spot_of(game, target)), game->base[unit]);
    Body other = unit_body(game, target);
    Ray ray = ray_between(mover.centre, other.centre);
    if (is_point(&mover) && is_point(&other))
        return game->at[target];
    double touch = rr_body_sweep(&mover, ray.direction, &other, 0).from;
    return fabs(touch) <= CONTACT / 2 ? from.at : point_after(from.at, times(ray.direction, touch));
}
