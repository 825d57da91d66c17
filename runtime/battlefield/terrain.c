/* Which areas and terrains lie at a spot or between two, and what they cost a unit. */
#include "battlefield/terrain.h"

#include "battlefield/grid.h"
#include "battlefield/sift.h"
#include "battlefield/stacks.h"
#include "battlefield/tiles.h"

#include <string.h>

/* On a grid, the distance to an area looks at no more cells than this in each direction. */
enum { MOST_CELLS_ACROSS = 256 };

static RrWord without_cancelled(const RrGame *game, RrWord terrains)
{
    RrWord cancelled = 0;
    for (RrWord left = terrains & game->battlefield->cancelling; left != 0;)
        cancelled |= game->module->terrains[take_first(&left, 0)].cancels;
    return terrains & ~cancelled;
}

static inline RrWord terrains_of(const RrBattlefield *field, int32_t word, RrWord areas)
{
    RrWord terrains = 0;
    while (areas != 0)
        terrains |= field->areas[take_first(&areas, word)].terrain;
    return terrains;
}

RrWord rr_terrains_at(const RrGame *game, Vector point)
{
    const RrBattlefield *field = game->battlefield;
    RrWord terrains = 0;
    for (int32_t word = 0; word < field->area_words; word++)
        terrains |= terrains_of(
            field, word, areas_covering(game, point, word, field->with_terrain[word] & game->areas[word]));
    return without_cancelled(game, terrains);
}

static inline bool may_meet(const Area *area, const Box *box, Vector along, Vector point)
{
    return boxes_meet(&area->bounds, box) && !line_misses_box(point, along, &area->bounds);
}

bool rr_may_meet_terrains(const RrGame *game, Vector from, Vector to, RrWord terrains)
{
    const RrBattlefield *field = game->battlefield;
    Box box = box_widened(box_between(from, to), 1);
    Window window = sift_areas(game, box);
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, field->with_terrain[word]); near != 0;) {
            const Area *area = counted_area(game, take_first(&near, word));
            if ((area->terrain & terrains) != 0 && may_meet(area, &box, minus(to, from), from))
                return true;
        }
    }
    return false;
}

Trace rr_trace(const RrGame *game, const Ray *ray, Passage *passages)
{
    const RrBattlefield *field = game->battlefield;
    Box box = box_between(ray->origin, ray_point(ray, ray->length));
    Window window = sift_areas(game, box);
    Trace trace = {.passages = passages, .length = ray->length};
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, field->with_terrain[word]); near != 0;) {
            const Area *area = counted_area(game, take_first(&near, word));
            if (may_meet(area, &box, ray->direction, ray->origin))
                trace.passage_count += rr_area_passages(field, area, ray, passages + trace.passage_count);
        }
    }
    return trace;
}

bool rr_trace_next(const RrGame *game, Trace *trace)
{
    double inside = trace->stretch.to + SLIVER;
    if (inside >= trace->length)
        return false;
    count_steps(game, trace->passage_count / 32);
    double end = trace->length;
    RrWord terrains = 0;
    for (int32_t i = 0; i < trace->passage_count; i++) {
        Span span = trace->passages[i].span;
        if (span.from > inside) {
            end = lesser(end, span.from);
        } else if (span.to > inside) {
            end = lesser(end, span.to);
            terrains |= trace->passages[i].terrain;
        }
    }
    trace->stretch = (Span){trace->stretch.to, end + SLIVER >= trace->length ? trace->length : end};
    trace->terrains = without_cancelled(game, terrains);
    return true;
}

static RrHalves cost_of(Going *going, RrMember terrain)
{
    if ((going->asked & bit_of(terrain)) == 0) {
        const RrModule *module = going->game->module;
        RrHalves cost =
            module->entering ? module->entering(going->game, going->unit, terrain) : OPEN_GROUND_COST;
        going->costs[terrain] = cost != RR_NONE && cost < CHEAPEST_COST ? CHEAPEST_COST : cost;
        going->asked |= bit_of(terrain);
    }
    return going->costs[terrain];
}

RrWord rr_closed_terrains(Going *going, RrWord terrains)
{
    RrWord closed = 0;
    while (terrains != 0) {
        RrMember terrain = take_first(&terrains, 0);
        closed |= cost_of(going, terrain) == RR_NONE ? bit_of(terrain) : 0;
    }
    return closed;
}

RrHalves rr_terrain_cost(Going *going, RrWord terrains)
{
    RrHalves dearest = RR_NONE;
    while (terrains != 0) {
        RrHalves cost = cost_of(going, take_first(&terrains, 0));
        dearest = cost > dearest ? cost : dearest;
    }
    return dearest == RR_NONE ? OPEN_GROUND_COST : dearest;
}

RrHalves rr_cheapest_cost(Going *going)
{
    RrHalves cheapest = OPEN_GROUND_COST;
    for (RrWord terrains = going->game->battlefield->terrains; terrains != 0;) {
        RrHalves cost = cost_of(going, take_first(&terrains, 0));
        cheapest = cost != RR_NONE && cost < cheapest ? cost : cheapest;
    }
    return cheapest;
}

static bool ask_rules(const Going *going, MoveQuestion question, RrMember subject)
{
    switch (question) {
    case MAY_HALT:
        return going->game->module->halting(going->game, going->unit, subject);
    case MAY_PASS:
        return may_pass(going->game, going->unit, subject);
    case MAY_SHARE:
        break;
    }
    return may_share(going->game, going->unit, subject);
}

bool rr_ruling_on(const Going *going, MoveQuestion question, RrMember subject)
{
    Rulings *const rulings = going->rulings;
    for (int32_t i = 0; rulings != NULL && i < rulings->count; i++) {
        if (rulings->items[i].question == question && rulings->items[i].subject == subject)
            return rulings->items[i].allows;
    }
    const bool allows = ask_rules(going, question, subject);
    if (rulings != NULL && rulings->count < MOST_RULINGS)
        rulings->items[rulings->count++] = (Ruling){question, subject, allows};
    return allows;
}

bool rr_may_halt(const Going *going, RrWord terrains)
{
    while (terrains != 0 && going->game->module->halting != NULL) {
        if (!rr_ruling_on(going, MAY_HALT, take_first(&terrains, 0)))
            return false;
    }
    return true;
}

RrPoint rr_area_centre(const RrGame *game, RrMember area)
{
    return rr_snap(&game->module->grid, game->battlefield->areas[area].centre);
}

/* The way to the nearest cell whose centre the area covers or, if there is none, to the area's centre. */
static RrLength cells_to_area(const RrGame *game, RrPoint from, const Area *area)
{
    const RrGrid *const grid = &game->module->grid;
    Cell start = rr_cell_at(grid, vector_of(from));
    int64_t least = cells_apart(grid, start, rr_cell_at(grid, vector_of(area->centre)));
    if (area->shape == RR_SHAPE_SIDES) {
        for (int32_t i = 0; i < 2 * area->part_count; i++) {
            int64_t apart = cells_apart(grid, start, cell_of(game, area->points[i]));
            least = apart < least ? apart : least;
        }
        return length_of_cells(grid, least);
    }
    /* Half a cell at a time visits every hex as well as every square. */
    Vector size = minus(area->bounds.high, area->bounds.low);
    double pitch = greater(grid->cell / 2.0, greater(size.x, size.y) / (2 * MOST_CELLS_ACROSS));
    for (int32_t across = 0; across * pitch < size.x + pitch; across++) {
        count_steps(game, (int64_t)(size.y / pitch) / 4 + 1);
        for (int32_t up = 0; up * pitch < size.y + pitch; up++) {
            Cell cell = rr_cell_at(grid, plus(area->bounds.low, (Vector){across * pitch, up * pitch}));
            int64_t apart = cells_apart(grid, start, cell);
            if (apart < least && rr_area_covers(area, vector_of(rr_cell_centre(grid, cell))))
                least = apart;
        }
    }
    return length_of_cells(grid, least);
}

RrLength rr_distance_to_area(const RrGame *game, RrSpot from, RrMember area)
{
    const Area *shape = counted_area(game, area);
    if (has_grid(game))
        return rr_area_covers(shape, standing_point(game, from)) ? 0 : cells_to_area(game, from.at, shape);
    count_steps(game, shape->part_count);
    Footprint spare;
    return rr_footprint_gap_to_area(game, spot_footprint(game, from, &spare), area);
}

bool rr_in_area(const RrGame *game, RrSpot spot, RrMember area)
{
    return areas_at_spot(game, spot, area / WORD_BITS, bit_of(area)) != 0;
}

bool rr_in_terrain(const RrGame *game, RrSpot spot, RrMember terrain)
{
    const RrBattlefield *field = game->battlefield;
    RrWord terrains = 0;
    for (int32_t word = 0; word < field->area_words; word++)
        terrains |= terrains_of(field, word, areas_at_spot(game, spot, word, field->with_terrain[word]));
    return (terrains & bit_of(terrain)) != 0 && (without_cancelled(game, terrains) & bit_of(terrain)) != 0;
}

void rr_areas_at(const RrGame *game, RrSpot spot, RrWord *found)
{
    const RrBattlefield *field = game->battlefield;
    memset(found, 0, (size_t)game->module->set_words * sizeof *found);
    for (int32_t word = 0; word < field->area_words; word++)
        found[word] = areas_at_spot(game, spot, word, ~(RrWord)0);
}
