/* Routes go by waypoints just outside closed terrain and on the crossings of it. The shortest ways between
 * them depend only on the table and on what is closed, so they are worked out once and kept as a chart. */
#include "battlefield/route.h"

#include "battlefield/cell_paths.h"
#include "battlefield/move.h"
#include "battlefield/ways.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAYPOINTS = 96, MOST_CHARTS = 8, MOST_GOALS = 8, RING_POINTS = 6, KNOWN_LEG_BITS = 11 };

/* Waypoints stand this far clear of terrain, and a unit this near to one has reached it. */
#define CLEARANCE (RR_INCH / 2.0)
#define ARRIVED (CLEARANCE / 8)

/* The length of the shortest way from each waypoint to one point. Most waypoints are too far out of anybody's
 * way to matter, so only those that might are tried as the last on it. */
typedef struct {
    RrPoint at;
    double from[MOST_WAYPOINTS];
    double untried[MOST_WAYPOINTS]; /* Straight to the point, or infinite once it has been tried. */
} Goal;

typedef struct {
    RrWord closed;
    RrSize board;
    int32_t waypoint_count, goals_made;
    Vector waypoints[MOST_WAYPOINTS];
    double between[MOST_WAYPOINTS][MOST_WAYPOINTS];
    Goal goals[MOST_GOALS];
} Chart;

/* The first straight part of a way to a goal, and the length of the whole way. */
typedef struct {
    Vector aim;
    double whole;
    bool is_direct;
} Leg;

/* None has been found if nothing is `closed`. */
typedef struct {
    RrWord closed;
    Vector from;
    RrPoint to;
    RrSize board;
    Leg leg;
} KnownLeg;

struct Atlas {
    RrWord *areas; /* The areas that were in the game when the charts were made. */
    RrWord terrains;
    int32_t charts_made;
    KnownLeg legs[1 << KNOWN_LEG_BITS];
    Chart charts[MOST_CHARTS];
};

Atlas *rr_atlas_new(int32_t area_words)
{
    /* The charts and legs are left uncleared until there are areas to go round. */
    Atlas *atlas = malloc(sizeof *atlas);
    RrWord *areas = calloc((size_t)area_words + 1, sizeof *areas);
    if (atlas == NULL || areas == NULL) {
        free(atlas);
        free(areas);
        return NULL;
    }
    atlas->areas = areas;
    atlas->terrains = 0;
    atlas->charts_made = 0;
    return atlas;
}

void rr_atlas_free(Atlas *atlas)
{
    if (atlas != NULL)
        free(atlas->areas);
    free(atlas);
}

/* Closed terrain at either end doesn't count: a unit can walk out of it, and can only get near a goal in it.
 */
static bool is_clear(const RrGame *game, RrWord closed, Vector from, Vector to)
{
    if (!rr_may_meet_terrains(game, from, to, closed))
        return true;
    Ray ray = ray_between(from, to);
    Trace trace = rr_trace(game, &ray, game->battlefield->line_passages);
    bool has_been_out = false;
    bool has_gone_in = false;
    while (trace.passage_count > 0 && rr_trace_next(game, &trace)) {
        bool is_closed = (trace.terrains & closed) != 0;
        if (!is_closed && has_gone_in)
            return false;
        has_gone_in |= is_closed && has_been_out;
        has_been_out |= !is_closed;
    }
    return true;
}

static void add_waypoint(const RrGame *game, Chart *chart, Vector point)
{
    RrPoint whole = nearest_point(point);
    if (chart->waypoint_count < MOST_WAYPOINTS && rr_on_board(game, whole) &&
        (rr_terrains_at(game, vector_of(whole)) & chart->closed) == 0)
        chart->waypoints[chart->waypoint_count++] = vector_of(whole);
}

/* The corners of a hexagon that holds the circle. */
static void add_ring(const RrGame *game, Chart *chart, Vector centre, double radius)
{
    double reach = radius / direction_of(180 / RING_POINTS).y + CLEARANCE;
    for (int32_t i = 0; i < RING_POINTS; i++)
        add_waypoint(game, chart, plus(centre, times(direction_of(i * 360 / RING_POINTS), reach)));
}

static void add_waypoints_round(const RrGame *game, Chart *chart, const Area *area)
{
    if (area->shape == RR_SHAPE_CIRCLE) {
        add_ring(game, chart, area->parts->centre, area->parts->radius);
        return;
    }
    int32_t parts = area->part_count;
    for (int32_t i = 0; i < parts + (area->shape == RR_SHAPE_PATH); i++) {
        if (area->parts[i % parts].half_depth == 0)
            continue;
        Vector corner = vector_of(area->points[i]);
        if (area->shape == RR_SHAPE_PATH && (i == 0 || i == parts)) {
            add_ring(game, chart, corner, area->parts->radius);
            continue;
        }
        /* A point on the outside of the bend. */
        Vector outward =
            ray_between(area->parts[i].forward, area->parts[(i + parts - 1) % parts].forward).direction;
        add_waypoint(game, chart, plus(corner, times(outward, 1.5 * area->parts->radius + CLEARANCE)));
    }
}

static bool opens_a_way(const RrGame *game, RrMember area, RrWord closed)
{
    RrMember terrain = game->module->areas[area].terrain;
    return terrain != RR_NONE && (game->module->terrains[terrain].cancels & closed) != 0;
}

/* Crossings come first, in case there are more waypoints than there is room for. */
static void add_waypoints(const RrGame *game, Chart *chart)
{
    const RrBattlefield *field = game->battlefield;
    for (RrMember i = 0; i < field->area_count; i++) {
        const Area *area = &field->areas[i];
        if (!rr_words_have(game->areas, i) || !opens_a_way(game, i, chart->closed))
            continue;
        add_waypoint(game, chart, vector_of(area->centre));
        if (area->shape != RR_SHAPE_PATH) {
            add_ring(game, chart, vector_of(area->centre),
                     distance_between(area->bounds.low, area->bounds.high) / 3);
            continue;
        }
        for (int32_t part = 0; part < area->part_count; part++) {
            const Body *reach = &area->parts[part];
            add_waypoint(game, chart, plus(reach->centre, times(reach->forward, reach->half_depth)));
            add_waypoint(game, chart, minus(reach->centre, times(reach->forward, reach->half_depth)));
        }
    }
    for (RrMember i = 0; i < field->area_count; i++) {
        if (rr_words_have(game->areas, i) && (field->areas[i].terrain & chart->closed) != 0)
            add_waypoints_round(game, chart, &field->areas[i]);
    }
}

static void draw_chart(const RrGame *game, Chart *chart, RrWord closed)
{
    chart->closed = closed;
    chart->board = game->core->board;
    chart->waypoint_count = chart->goals_made = 0;
    add_waypoints(game, chart);
    int32_t count = chart->waypoint_count;
    count_steps(game, count * count * count / 128);
    for (int32_t a = 0; a < count; a++) {
        for (int32_t b = 0; b <= a; b++) {
            bool clear = is_clear(game, closed, chart->waypoints[a], chart->waypoints[b]);
            chart->between[a][b] =
                clear ? distance_between(chart->waypoints[a], chart->waypoints[b]) : HUGE_VAL;
            chart->between[b][a] = chart->between[a][b];
        }
    }
    for (int32_t via = 0; via < count; via++) {
        for (int32_t a = 0; a < count; a++) {
            for (int32_t b = 0; b < count; b++)
                chart->between[a][b] =
                    lesser(chart->between[a][b], chart->between[a][via] + chart->between[via][b]);
        }
    }
}

/* The atlas, emptied if the game's areas are not those that it was made for. */
static Atlas *current_atlas(const RrGame *game)
{
    const RrBattlefield *field = game->battlefield;
    Atlas *atlas = field->atlas;
    size_t size = (size_t)field->area_words * sizeof *atlas->areas;
    if (size == 0 || memcmp(atlas->areas, game->areas, size) == 0)
        return atlas;
    memcpy(atlas->areas, game->areas, size);
    atlas->charts_made = 0;
    memset(atlas->legs, 0, sizeof atlas->legs);
    atlas->terrains = 0;
    for (RrMember i = 0; i < field->area_count; i++)
        atlas->terrains |= rr_words_have(game->areas, i) ? field->areas[i].terrain : 0;
    return atlas;
}

/* When all the slots are full, the last one is used again and again. */
static Chart *chart_for(const RrGame *game, Atlas *atlas, RrWord closed)
{
    RrSize board = game->core->board;
    for (Chart *chart = atlas->charts; chart < atlas->charts + atlas->charts_made; chart++) {
        if (chart->closed == closed && same_size(chart->board, board))
            return chart;
    }
    atlas->charts_made += atlas->charts_made < MOST_CHARTS;
    Chart *chart = &atlas->charts[atlas->charts_made - 1];
    draw_chart(game, chart, closed);
    return chart;
}

static Goal *goal_at(Chart *chart, RrPoint at)
{
    for (int32_t i = 0; i < chart->goals_made && i < MOST_GOALS; i++) {
        if (same_point(chart->goals[i].at, at))
            return &chart->goals[i];
    }
    Goal *goal = &chart->goals[chart->goals_made % MOST_GOALS];
    chart->goals_made = chart->goals_made + 1 == 2 * MOST_GOALS ? MOST_GOALS : chart->goals_made + 1;
    goal->at = at;
    for (int32_t i = 0; i < chart->waypoint_count; i++) {
        goal->from[i] = HUGE_VAL;
        goal->untried[i] = distance_between(chart->waypoints[i], vector_of(at));
    }
    return goal;
}

static void try_as_last(const RrGame *game, const Chart *chart, Goal *goal, int32_t last)
{
    double leg = goal->untried[last];
    goal->untried[last] = HUGE_VAL;
    if (!is_clear(game, chart->closed, chart->waypoints[last], vector_of(goal->at)))
        return;
    for (int32_t i = 0; i < chart->waypoint_count; i++)
        goal->from[i] = lesser(goal->from[i], chart->between[last][i] + leg);
}

/* The first of the least of some sums, or -1 if all are infinite. */
typedef struct {
    int32_t place;
    double sum;
} Least;

static Least least_sum(const double *a, const double *b, int32_t count)
{
    Twin sums = {count % 2 == 0 ? HUGE_VAL : a[count - 1] + b[count - 1], HUGE_VAL};
    for (int32_t i = 0; i < count - 1; i += 2)
        sums = twin_lesser(sums, (Twin){a[i], a[i + 1]} + (Twin){b[i], b[i + 1]});
    Least least = {0, lesser(sums[0], sums[1])};
    if (least.sum == HUGE_VAL)
        return (Least){-1, HUGE_VAL};
    while (least.place < count - 1 && a[least.place] + b[least.place] > least.sum)
        least.place++;
    return least;
}

/* If there is no way, it aims straight for the goal, and the length is infinite. */
static Leg search_for_leg(const RrGame *game, RrWord closed, Vector from, RrPoint to)
{
    if (is_clear(game, closed, from, vector_of(to)))
        return (Leg){vector_of(to), distance_between(from, vector_of(to)), true};
    Chart *chart = chart_for(game, game->battlefield->atlas, closed);
    Goal *goal = goal_at(chart, to);
    const int32_t count = chart->waypoint_count;
    double straight[MOST_WAYPOINTS];
    double first[MOST_WAYPOINTS]; /* The same, or infinite for one that cannot be the first on the way. */
    for (int32_t i = 0; i < count; i++) {
        straight[i] = distance_between(from, chart->waypoints[i]);
        first[i] = straight[i] < ARRIVED ? HUGE_VAL : straight[i];
    }
    for (Least untried = least_sum(straight, goal->untried, count);;) {
        count_steps(game, 1 + count / 64);
        const Least best = least_sum(first, goal->from, count);
        /* No way that ends by a waypoint is shorter than the two straight lines through it. */
        if (untried.place >= 0 && untried.sum <= best.sum + 1) {
            try_as_last(game, chart, goal, untried.place);
            untried = least_sum(straight, goal->untried, count);
        } else if (best.place < 0) {
            return (Leg){vector_of(to), HUGE_VAL, true};
        } else if (is_clear(game, closed, from, chart->waypoints[best.place])) {
            return (Leg){chart->waypoints[best.place], best.sum, false};
        } else {
            first[best.place] = HUGE_VAL;
        }
    }
}

/* A unit tends to ask its way twice before it moves, and to start from the same places in every game. */
static Leg first_leg(const RrGame *game, RrWord closed, Vector from, RrPoint to)
{
    if (closed == 0)
        return (Leg){vector_of(to), distance_between(from, vector_of(to)), true};
    const RrSize board = game->core->board;
    KnownLeg *known = &game->battlefield->atlas
                           ->legs[slot_for(bits_of_point(to) + (uint64_t)(int64_t)from.x, KNOWN_LEG_BITS)];
    if (known->closed != closed || known->from.x != from.x || known->from.y != from.y ||
        !same_point(known->to, to) || !same_size(known->board, board))
        *known = (KnownLeg){closed, from, to, board, search_for_leg(game, closed, from, to)};
    return known->leg;
}

/* Moves are straight, so a unit that could go past its waypoint does, unless that leaves it worse off. */
static RrPoint follow_leg(Going *going, RrWord closed, Leg leg, RrPoint goal, RrLength allowance)
{
    Ray ray = ray_between(vector_of(going->game->at[going->unit]), leg.aim);
    if (leg.is_direct)
        return rr_slide(going, ray.direction, ray.length, allowance);
    RrPoint end = rr_slide(going, ray.direction, HUGE_VAL, allowance);
    if (distance_between(ray.origin, vector_of(end)) <= ray.length ||
        first_leg(going->game, closed, vector_of(end), goal).whole <= leg.whole - ray.length)
        return end;
    return rr_slide(going, ray.direction, ray.length, allowance);
}

/* Other units are not on the chart, so a unit that they hold up tries veering to either side. */
static RrPoint veer(Going *going, Vector aim, RrPoint end, RrLength allowance)
{
    static const RrAngle veers[] = {30, -30, 60, -60, 90, -90};
    Vector start = vector_of(going->game->at[going->unit]);
    RrAngle bearing = rr_bearing_of(minus(aim, start));
    double length = lesser(distance_between(start, aim), allowance);
    for (size_t i = 0; i < sizeof veers / sizeof *veers; i++) {
        RrPoint veered = rr_slide(going, direction_of(bearing + veers[i]), length, allowance);
        if (distance_between(start, vector_of(veered)) >= length / 2)
            return veered;
    }
    return end;
}

double rr_way_length(Going *going, RrPoint from, RrPoint to)
{
    const RrGame *game = going->game;
    RrWord closed = has_grid(game) ? 0 : rr_closed_terrains(going, current_atlas(game)->terrains);
    Leg leg = first_leg(game, closed, vector_of(from), to);
    return leg.is_direct ? distance_between(vector_of(from), vector_of(to)) : leg.whole;
}

bool rr_is_closed_at(const RrGame *game, RrWord closed, RrPoint point)
{
    return (rr_terrains_at(game, vector_of(point)) & closed) != 0;
}

bool rr_has_way(const RrGame *game, RrWord closed, RrPoint from, RrPoint to)
{
    return first_leg(game, closed & current_atlas(game)->terrains, vector_of(from), to).whole < HUGE_VAL;
}

RrPoint rr_follow_way(Going *going, RrPoint goal, RrLength allowance, double *length, Vector *aim)
{
    RrWord closed = rr_closed_terrains(going, current_atlas(going->game)->terrains);
    Vector start = vector_of(going->game->at[going->unit]);
    Leg leg = first_leg(going->game, closed, start, goal);
    *length = leg.is_direct ? distance_between(start, leg.aim) : leg.whole;
    *aim = leg.aim;
    return follow_leg(going, closed, leg, goal, allowance);
}

RrPoint rr_route(RrGame *game, RrUnit unit, RrSpot goal, RrLength allowance)
{
    Going going;
    start_going(&going, game, unit);
    if (has_grid(game))
        return rr_cell_route(&going, goal.at, allowance);
    RrWord closed = rr_closed_terrains(&going, current_atlas(game)->terrains);
    Vector start = vector_of(game->at[unit]);
    Leg leg = first_leg(game, closed, start, goal.at);
    RrPoint end = follow_leg(&going, closed, leg, goal.at, allowance);
    /* It isn't held up if it has gone a fair way, or is all but there. */
    if (distance_between(start, vector_of(end)) >= allowance / 4.0 ||
        same_point(end, nearest_point(leg.aim)) ||
        rr_is_within(game, (RrSpot){end, unit}, goal, allowance / 4))
        return end;
    return veer(&going, leg.aim, end, allowance);
}
