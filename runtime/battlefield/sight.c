/* What lies on the line between two spots. Every answer is the same from either end. */
#include "battlefield/cell_sides.h"
#include "battlefield/grid.h"
#include "battlefield/heights.h"
#include "battlefield/sift.h"
#include "battlefield/stacks.h"
#include "battlefield/terrain.h"
#include "battlefield/tiles.h"

#include <string.h>

typedef struct {
    Vector from, to;
} Line;

/* Always from west to east, so that rounding cannot tell which end asked. */
static inline Line line_between(const RrGame *game, RrSpot from, RrSpot to)
{
    Vector a = standing_point(game, from);
    Vector b = standing_point(game, to);
    return a.x < b.x || (a.x == b.x && a.y <= b.y) ? (Line){a, b} : (Line){b, a};
}

static bool passes_through(const RrBattlefield *field, const Area *area, const Ray *ray)
{
    if (area->shape == RR_SHAPE_SIDES)
        return rr_crosses_sides_of(area, ray->origin, ray_point(ray, ray->length));
    int32_t count = rr_area_passages(field, area, ray, field->line_passages);
    for (int32_t i = 0; i < count; i++) {
        if (field->line_passages[i].span.to - field->line_passages[i].span.from > SLIVER)
            return true;
    }
    return false;
}

/* Trees are many, so circles have a test of their own, with no root or division. */
static bool circle_blocks(const Body *circle, Line line)
{
    Vector delta = minus(line.to, line.from);
    Vector from_start = minus(circle->centre, line.from);
    Vector from_end = minus(circle->centre, line.to);
    double miss = cross(delta, from_start);
    double square = circle->radius * circle->radius;
    return (miss * miss < square * dot(delta, delta)) & (dot(delta, from_start) > 0) &
           (dot(delta, from_end) < 0) & (dot(from_start, from_start) > square) &
           (dot(from_end, from_end) > square);
}

/* Each cell blocks by itself: from inside a wood of cells, a unit sees no further into it than the next. */
static bool cell_blocks(const Area *area, Line line, const Ray *ray)
{
    Body origin = point_body(ray->origin);
    for (const Body *part = area->parts; part < area->parts + area->part_count; part++) {
        Span span = rr_body_sweep(&origin, ray->direction, part, 0);
        if (lesser(span.to, ray->length) - greater(span.from, 0) > SLIVER && !body_covers(part, line.from) &&
            !body_covers(part, line.to))
            return true;
    }
    return false;
}

/* Unless the area is one of cells, neither end of the line is in it. */
static bool area_blocks(const RrBattlefield *field, const Area *area, Line line)
{
    if (area->shape == RR_SHAPE_CIRCLE)
        return circle_blocks(area->parts, line);
    if (area->shape == RR_SHAPE_SIDES)
        return false;
    if (line_misses_box(line.from, minus(line.to, line.from), &area->bounds))
        return false;
    Ray ray = ray_between(line.from, line.to);
    if (area->shape == RR_SHAPE_CELLS)
        return cell_blocks(area, line, &ray);
    return passes_through(field, area, &ray);
}

/* Whether other terrain, such as a ride through a wood, cancels the area all the way across it. */
static bool is_cancelled_along(const RrGame *game, const Area *area, Line line)
{
    Ray ray = ray_between(line.from, line.to);
    Trace trace = rr_trace(game, &ray, game->battlefield->line_passages);
    while (rr_trace_next(game, &trace)) {
        Vector middle = ray_point(&ray, (trace.stretch.from + trace.stretch.to) / 2);
        if ((trace.terrains & area->terrain) != 0 && rr_area_covers(area, middle))
            return false;
    }
    return true;
}

__attribute__((noinline)) static bool has_sight(const RrGame *game, RrSpot from, RrSpot to)
{
    const RrBattlefield *field = game->battlefield;
    Line line = line_between(game, from, to);
    Window window = sift_areas(game, box_between(line.from, line.to));
    for (int32_t word = 0; word < field->area_words; word++) {
        RrWord near = areas_near(game, &window, word, field->blocking_sight[word]);
        RrWord stood_in =
            near == 0 ? 0 : areas_at_spot(game, from, word, near) | areas_at_spot(game, to, word, near);
        while (near != 0) {
            RrMember index = take_first(&near, word);
            if ((stood_in & bit_of(index)) != 0 && field->areas[index].shape != RR_SHAPE_CELLS)
                continue;
            const Area *area = counted_area(game, index);
            if (area_blocks(field, area, line) &&
                !(field->cancels_sight_blocks && is_cancelled_along(game, area, line)) &&
                (game->module->heights == NULL || rr_area_rises_between(game, index, from, to)))
                return false;
        }
    }
    bool meets_sides = field->side_terrains != 0 && rr_sides_block_sight(game, line.from, line.to);
    if (game->module->heights == NULL)
        return !meets_sides;
    return !(meets_sides && rr_sides_rise_between(game, from, to)) &&
           !rr_ground_rises_between(game, from, to);
}

/* Units that stand and fire look along the same lines turn after turn, and from both ends. */
bool rr_sees(const RrGame *game, RrSpot from, RrSpot to)
{
    KnownSight *sights = game->battlefield->sights;
    if (sights == NULL)
        return has_sight(game, from, to);
    const uint64_t one = bits_of_point(from.at), other = bits_of_point(to.at);
    const uint64_t low = one < other ? one : other, high = one < other ? other : one;
    KnownSight *known = &sights[slot_for(low * 31 + high, KNOWN_SIGHT_BITS)];
    count_steps(game, 1);
    if (((known->ends[0] ^ low) | (known->ends[1] ^ high) | (known->areas ^ game->areas[0])) != 0)
        *known = (KnownSight){{low, high}, game->areas[0], !has_sight(game, from, to)};
    return !known->is_blocked;
}

void rr_areas_between(const RrGame *game, RrSpot from, RrSpot to, RrWord *found)
{
    const RrBattlefield *field = game->battlefield;
    Line line = line_between(game, from, to);
    Ray ray = ray_between(line.from, line.to);
    Window window = sift_areas(game, box_between(line.from, line.to));
    if (ray.length == 0) {
        rr_areas_at(game, from, found);
        return;
    }
    memset(found, 0, (size_t)game->module->set_words * sizeof *found);
    for (int32_t word = 0; word < field->area_words; word++) {
        for (RrWord near = areas_near(game, &window, word, ~(RrWord)0); near != 0;) {
            RrMember area = take_first(&near, word);
            found[word] |= passes_through(field, counted_area(game, area), &ray) ? bit_of(area) : 0;
        }
    }
}

/* On a grid a unit fills its square, or the circle inside its hex. */
static Body body_of_cell(const RrGame *game, RrUnit unit)
{
    const RrGrid *grid = &game->module->grid;
    return base_body(rr_snap(grid, game->at[unit]), 0,
                     (RrSize){grid->cell, grid->kind == RR_GRID_SQUARES ? grid->cell : 0});
}

static inline bool lies_on_line(const Body *body, const Ray *ray)
{
    return fabs(cross(ray->direction, minus(body->centre, ray->origin))) <
           extent_along(body, right_of(ray->direction));
}

static inline bool screens(const Body *body, const Ray *ray)
{
    Body origin = point_body(ray->origin);
    Span span = rr_body_sweep(&origin, ray->direction, body, CONTACT);
    return !is_empty(span) && span.to > 0 && span.from < ray->length;
}

/* Off a grid, it is known to lie on the line. */
static inline bool unit_screens(const RrGame *game, RrUnit unit, const Ray *ray)
{
    if (!has_grid(game))
        return screens(&footprint_of(game, unit)->body, ray);
    count_steps(game, 1);
    Body body = body_of_cell(game, unit);
    return lies_on_line(&body, ray) && screens(&body, ray);
}

/* A unit that the line meets on the map may yet be riding, or carrying one end, or too low. */
static bool stands_between(const RrGame *game, RrUnit unit, RrSpot from, RrSpot to)
{
    if (game->carrier != NULL &&
        (is_carried(game, unit) || (from.unit != RR_NONE && rr_rides_in(game, from.unit, unit)) ||
         (to.unit != RR_NONE && rr_rides_in(game, to.unit, unit))))
        return false;
    return game->module->heights == NULL || rr_unit_rises_between(game, unit, from, to);
}

/* Those of `units` whose bases the endless line passes over. It has no branch on any one of them. */
static inline RrWord bases_on_line(const RrGame *game, const Ray *ray, int32_t word, RrWord units)
{
    const Footprint *prints = footprints_of(game, word, units);
    RrWord on_line = 0;
    int64_t steps = 0;
    for (; units != 0; units &= units - 1, steps++)
        on_line |= first_if(lies_on_line(&prints[__builtin_ctzll(units)].body, ray), units);
    count_steps(game, steps);
    return on_line;
}

void rr_units_between(const RrGame *game, RrSpot from, RrSpot to, RrWord *found)
{
    Line line = line_between(game, from, to);
    Ray ray = ray_between(line.from, line.to);
    const bool may_stack = may_hold_several(game);
    UnitSift sift;
    sift_units(&sift, game,
               box_widened(box_between(line.from, line.to), has_grid(game) ? game->module->grid.cell : 1));
    for (int32_t word = 0; word < game->module->set_words; word++) {
        found[word] = 0;
        RrWord near = units_near(&sift, word, game->in_play[word]);
        if (near == 0)
            continue;
        near = word_but(word_but(near, word, from.unit), word, to.unit);
        for (near = has_grid(game) ? near : bases_on_line(game, &ray, word, near); near != 0;) {
            RrUnit unit = take_first(&near, word);
            bool is_at_an_end = may_stack && (rr_stand_together(game, from.unit, unit) ||
                                              rr_stand_together(game, to.unit, unit));
            if (!is_at_an_end && unit_screens(game, unit, &ray) && stands_between(game, unit, from, to))
                found[word] |= bit_of(unit);
        }
    }
}

/* Whether any of the line is in the terrain or, with `inside` false, out of it. */
static bool has_stretch(const RrGame *game, RrSpot from, RrSpot to, RrMember terrain, bool inside)
{
    Line line = line_between(game, from, to);
    Ray ray = ray_between(line.from, line.to);
    if (ray.length == 0)
        return rr_in_terrain(game, from, terrain) == inside;
    Trace trace = rr_trace(game, &ray, game->battlefield->line_passages);
    while (rr_trace_next(game, &trace)) {
        if (((trace.terrains & bit_of(terrain)) != 0) == inside)
            return true;
    }
    return false;
}

bool rr_crosses(const RrGame *game, RrSpot from, RrSpot to, RrMember terrain)
{
    if ((game->battlefield->side_terrains & bit_of(terrain)) != 0) {
        Line line = line_between(game, from, to);
        Crossings crossings = rr_sides_crossed(game, line.from, line.to);
        if ((crossings.left & crossings.right & bit_of(terrain)) != 0)
            return true;
    }
    return has_stretch(game, from, to, terrain, true);
}

bool rr_stays_in(const RrGame *game, RrSpot from, RrSpot to, RrMember terrain)
{
    return !has_stretch(game, from, to, terrain, false);
}
