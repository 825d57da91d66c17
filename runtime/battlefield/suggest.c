/* The few points and facings, out of all that are legal, that a computer player chooses among. */
#include "battlefield/cell_paths.h"
#include "battlefield/grid.h"
#include "battlefield/move.h"

enum {
    COMPASS_POINTS = 8,
    NEAREST_AREAS = 4,
    MOST_PLACES = 12,
    /* Enough tries to find the last gaps in a crowded zone. */
    MOST_TRIES = 400,
    MOST_UNITS_AROUND = 64
};

typedef struct {
    RrPoint *points;
    int32_t count;
} Suggestions;

static void suggest(Suggestions *list, RrPoint point)
{
    for (int32_t i = 0; i < list->count; i++) {
        if (same_point(list->points[i], point))
            return;
    }
    if (list->count < RR_MAX_SUGGESTIONS)
        list->points[list->count++] = point;
}

/* By centres, which is near enough for a suggestion. RR_NONE if there is none. */
static RrUnit nearest_enemy(const RrGame *game, RrUnit unit)
{
    RrUnit nearest = RR_NONE;
    double least = HUGE_VAL;
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord units = game->in_play[word]; units != 0;) {
            RrUnit other = take_first(&units, word);
            if (game->side[other] == game->side[unit] || !has_position(game, other))
                continue;
            double square = squared_distance(vector_of(game->at[unit]), vector_of(game->at[other]));
            nearest = square < least ? other : nearest;
            least = lesser(square, least);
        }
    }
    return nearest;
}

/* Areas are cover, or objectives. Each round takes the nearest that is further off than the last. */
static void suggest_areas(RrGame *game, RrUnit unit, RrLength allowance, Suggestions *list)
{
    const RrBattlefield *field = game->battlefield;
    double last = 0;
    for (int32_t round = 0; round < NEAREST_AREAS; round++) {
        const Area *nearest = NULL;
        double least = HUGE_VAL;
        for (RrMember i = 0; i < field->area_count; i++) {
            double square = squared_distance(vector_of(game->at[unit]), vector_of(field->areas[i].centre));
            if (square > last && square < least && rr_words_have(game->areas, i)) {
                nearest = &field->areas[i];
                least = square;
            }
        }
        if (nearest == NULL)
            return;
        suggest(list, rr_advance(game, unit, bare_spot(nearest->centre), allowance));
        last = least;
    }
}

int32_t rr_suggest_moves(RrGame *game, RrUnit unit, RrLength allowance, RrPoint *points)
{
    Going going;
    start_going(&going, game, unit);
    if (has_grid(game))
        return rr_cell_suggest_moves(&going, allowance, points);
    Suggestions list = {points, 0};
    suggest(&list, game->at[unit]);
    RrUnit enemy = nearest_enemy(game, unit);
    if (enemy != RR_NONE) {
        suggest(&list, rr_route(game, unit, spot_of(game, enemy), allowance));
        suggest(&list, rr_advance(game, unit, spot_of(game, enemy), allowance));
        suggest(&list, rr_advance(game, unit, spot_of(game, enemy), allowance / 2));
        suggest(&list, rr_retreat(game, unit, spot_of(game, enemy), allowance));
    }
    suggest_areas(game, unit, allowance, &list);
    for (int32_t i = 0; i < COMPASS_POINTS; i++)
        suggest(&list, rr_slide(&going, direction_of(i * 360 / COMPASS_POINTS), HUGE_VAL, allowance));
    return list.count;
}

static double fraction_of(double value)
{
    return value - rounded_down(value);
}

/* The points of Roberts's sequence cover a square evenly, however many of them are taken. They start from
 * the middle. */
static Vector spread_point(const Area *area, int32_t index)
{
    Vector share = {fraction_of(0.5 + index * 0.7548776662466927),
                    fraction_of(0.5 + index * 0.5698402909980532)};
    if (area->shape == RR_SHAPE_CELLS)
        return area->parts[(int32_t)(share.x * area->part_count)].centre;
    if (area->shape == RR_SHAPE_PATH) {
        const Body *reach = &area->parts[index % area->part_count];
        Vector along = times(reach->forward, (2 * share.x - 1) * reach->half_depth);
        return plus(plus(reach->centre, along),
                    times(right_of(reach->forward), (2 * share.y - 1) * reach->radius));
    }
    Vector size = minus(area->bounds.high, area->bounds.low);
    return plus(area->bounds.low, (Vector){size.x * share.x, size.y * share.y});
}

int32_t rr_suggest_places(RrGame *game, RrUnit unit, RrMember area, RrPoint *points)
{
    const Area *shape = &game->battlefield->areas[area];
    Suggestions list = {points, 0};
    for (int32_t i = 0; i < MOST_TRIES && list.count < MOST_PLACES && shape->part_count > 0; i++) {
        RrPoint point = rr_drawn_onto_board(game, unit, spread_point(shape, i));
        if (rr_area_covers(shape, vector_of(point)) && fits_at(game, unit, point))
            suggest(&list, point);
    }
    return list.count;
}

int32_t rr_suggest_around(const RrGame *game, RrSpot centre, RrLength radius, RrPoint *points)
{
    Suggestions list = {points, 0};
    suggest(&list, rr_snap(&game->module->grid, centre.at));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord units = game->in_play[word]; units != 0 && list.count < MOST_UNITS_AROUND;) {
            RrUnit unit = take_first(&units, word);
            if (has_position(game, unit) && rr_is_within(game, centre, bare_spot(game->at[unit]), radius))
                suggest(&list, game->at[unit]);
        }
    }
    for (int32_t i = 0; i < COMPASS_POINTS; i++) {
        suggest(&list, rr_along(game, centre, i * 360 / COMPASS_POINTS, radius));
        suggest(&list, rr_along(game, centre, i * 360 / COMPASS_POINTS, radius / 2));
    }
    return list.count;
}

static int32_t suggest_facing(const RrGame *game, RrAngle facing, RrAngle *facings, int32_t count)
{
    facings[count] = has_grid(game) ? rr_grid_facing(&game->module->grid, facing) : compass_angle(facing);
    for (int32_t i = 0; i < count; i++) {
        if (facings[i] == facings[count])
            return count;
    }
    return count + 1;
}

static RrAngle limited(RrAngle turn, RrAngle most)
{
    if (turn > most)
        return most;
    return turn < -most ? -most : turn;
}

int32_t rr_suggest_facings(const RrGame *game, RrUnit unit, RrAngle most_turn, RrAngle *facings)
{
    RrAngle most = most_turn < 0 ? 0 : limited(most_turn, 180);
    RrAngle own = compass_angle(game->facing[unit]);
    int32_t count = 0;
    facings[count++] = own;
    RrUnit enemy = has_position(game, unit) ? nearest_enemy(game, unit) : RR_NONE;
    if (enemy != RR_NONE) {
        RrAngle turn = turn_between(own, rr_bearing(game, spot_of(game, unit), spot_of(game, enemy)));
        count = suggest_facing(game, own + limited(turn, most), facings, count);
    }
    for (RrAngle turn = -135; turn <= 180; turn += 45)
        count = suggest_facing(game, own + limited(turn, most), facings, count);
    return count;
}
