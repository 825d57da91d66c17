/* Prepares a module's areas, and the room to work in, once for each game. */
#include "battlefield/battlefield.h"

#include "battlefield/cell_ground.h"
#include "battlefield/cell_paths.h"
#include "battlefield/route.h"
#include "platform/processor.h"

#include <stdlib.h>

/* A ray that runs along an edge of a polygon is in it, so each edge may be crossed once from either side. */
enum { MOST_PASSAGES_PER_PART = 2 };

#define HEX_MARGIN 2.0

static int32_t parts_of_a_cell(const RrGrid *grid)
{
    return grid->kind == RR_GRID_HEXES ? 3 : 1;
}

/* A hex is three rectangles. Its centre has been rounded, so a margin settles that a line along one of its
 * sides is in it. */
static Body part_of_cell(const RrGrid *grid, const RrAreaInfo *info, int32_t index)
{
    Body part = point_body(vector_of(info->points[index / parts_of_a_cell(grid)]));
    part.half_width = part.half_depth = grid->cell / 2.0;
    if (grid->kind == RR_GRID_HEXES) {
        part.forward = direction_of(60 * (index % parts_of_a_cell(grid)));
        part.half_width /= 2 * direction_of(60).x;
        part.radius = HEX_MARGIN;
    }
    return part;
}

static int32_t count_parts(const RrGrid *grid, const RrAreaInfo *info)
{
    if (info->shape == RR_SHAPE_CELLS)
        return info->point_count * parts_of_a_cell(grid);
    if (info->shape == RR_SHAPE_SIDES)
        return info->point_count / 2;
    return info->shape == RR_SHAPE_PATH && info->point_count > 1 ? info->point_count - 1 : info->point_count;
}

static Body part_of(const RrGrid *grid, const RrAreaInfo *info, int32_t index)
{
    if (info->shape == RR_SHAPE_CELLS)
        return part_of_cell(grid, info, index);
    if (info->shape == RR_SHAPE_SIDES)
        return rr_side_between(grid, info->points[2 * (size_t)index], info->points[2 * (size_t)index + 1]);
    Vector from = vector_of(info->points[index]);
    Vector to = vector_of(info->points[(index + 1) % info->point_count]);
    Ray reach = ray_between(from, to);
    return (Body){.centre = times(plus(from, to), 0.5),
                  .forward = reach.direction,
                  .half_depth = reach.length / 2,
                  .radius = info->shape == RR_SHAPE_POLYGON ? 0 : greater(info->radius, 0)};
}

static Box bounds_of(const RrAreaInfo *info)
{
    Box box = NO_BOX;
    for (int32_t i = 0; i < info->point_count; i++)
        box = box_joined(box, box_around(vector_of(info->points[i]), 0));
    /* A hex's corners are further from its centre than its sides. */
    double margin = greater(info->radius, 0) * (info->shape == RR_SHAPE_CELLS ? 1.25 : 1);
    return box_widened(box, info->shape == RR_SHAPE_POLYGON ? 0 : margin);
}

static Vector halfway_along(const Area *area)
{
    double left = 0;
    for (int32_t i = 0; i < area->part_count; i++)
        left += area->parts[i].half_depth;
    const Body *part = area->parts;
    for (; part + 1 < area->parts + area->part_count && left > 2 * part->half_depth; part++)
        left -= 2 * part->half_depth;
    return plus(part->centre, times(part->forward, left - part->half_depth));
}

/* The middle of a polygon's bounds may be outside it, as in a horseshoe. Then the middle of its widest
 * part on that east-west line serves. */
static Vector middle_of_polygon(const RrBattlefield *field, const Area *area)
{
    Vector middle = times(plus(area->bounds.low, area->bounds.high), 0.5);
    if (rr_area_covers(area, middle))
        return middle;
    Ray across = ray_between((Vector){area->bounds.low.x, middle.y}, (Vector){area->bounds.high.x, middle.y});
    int32_t count = rr_area_passages(field, area, &across, field->line_passages);
    Span widest = {0, 0};
    for (int32_t i = 0; i < count; i++) {
        Span span = field->line_passages[i].span;
        if (span.to - span.from > widest.to - widest.from)
            widest = span;
    }
    return ray_point(&across, (widest.from + widest.to) / 2);
}

static Vector middle_cell(const Area *area)
{
    Vector middle = times(plus(area->bounds.low, area->bounds.high), 0.5);
    const Body *best = area->parts;
    for (const Body *part = area->parts; part < area->parts + area->part_count; part++) {
        if (squared_distance(part->centre, middle) < squared_distance(best->centre, middle))
            best = part;
    }
    return best->centre;
}

static Vector middle_of(const RrBattlefield *field, const Area *area)
{
    if (area->shape == RR_SHAPE_POLYGON)
        return middle_of_polygon(field, area);
    if (area->shape == RR_SHAPE_SIDES)
        return vector_of(area->points[area->part_count - area->part_count % 2]);
    return area->shape == RR_SHAPE_CELLS ? middle_cell(area) : halfway_along(area);
}

static void prepare_area(RrBattlefield *field, const RrModule *module, int32_t index, Body *parts)
{
    const RrAreaInfo *info = &module->areas[index];
    Area *area = &field->areas[index];
    Box *part_bounds = field->part_bounds + (parts - field->parts);
    *area = (Area){.shape = info->shape,
                   .bounds = bounds_of(info),
                   .part_count = count_parts(&module->grid, info),
                   .parts = parts,
                   .part_bounds = part_bounds,
                   .points = info->points};
    for (int32_t i = 0; i < area->part_count; i++) {
        parts[i] = part_of(&module->grid, info, i);
        part_bounds[i] = box_widened(body_bounds(&parts[i]), 1);
    }
    if (area->part_count > 0)
        area->centre = nearest_point(middle_of(field, area));
    if (info->terrain == RR_NONE)
        return;
    area->terrain = bit_of(info->terrain);
    field->terrains |= area->terrain;
    field->side_terrains |= info->shape == RR_SHAPE_SIDES ? area->terrain : 0;
    rr_words_add(field->with_terrain, index);
    if (module->terrains[info->terrain].blocks_sight)
        rr_words_add(field->blocking_sight, index);
}

static void note_cancelling(RrBattlefield *field, const RrModule *module)
{
    RrWord cancelled = 0;
    RrWord blocking = 0;
    for (int32_t i = 0; i < field->area_count; i++) {
        if (field->areas[i].terrain == 0)
            continue;
        const RrTerrainInfo *terrain = &module->terrains[module->areas[i].terrain];
        cancelled |= terrain->cancels;
        field->cancelling |= terrain->cancels != 0 ? field->areas[i].terrain : 0;
        blocking |= terrain->blocks_sight ? field->areas[i].terrain : 0;
    }
    field->cancels_sight_blocks = (cancelled & blocking) != 0;
}

static void index_areas(RrBattlefield *field)
{
    Box extent = NO_BOX;
    for (int32_t i = 0; i < field->area_count; i++)
        extent = box_joined(extent, field->areas[i].bounds);
    /* This leaves the outermost strips empty. */
    Vector size = minus(extent.high, extent.low);
    extent = box_widened(extent, greater(greater(size.x, size.y), RR_FOOT) * 1.25 / USUAL_STRIPS);
    rr_strips_cover(&field->area_strips, extent, USUAL_STRIPS);
    for (int32_t i = 0; i < field->area_count; i++)
        rr_strips_put(&field->area_strips, i, &field->areas[i].bounds);
}

static bool allocate_for_moves(RrBattlefield *field, const RrModule *module)
{
    if (module->grid.kind == RR_GRID_NONE) {
        field->atlas = rr_atlas_new(field->area_words);
        return field->atlas != NULL;
    }
    field->cell_paths = rr_cell_paths_new();
    field->known_cells = rr_known_cells_new(&module->grid);
    field->known_ground = rr_known_ground_new(field->area_words);
    return field->cell_paths != NULL && field->known_cells != NULL && field->known_ground != NULL;
}

/* Each array has a spare element, so that none is empty. */
static bool allocate(RrBattlefield *field, const RrModule *module)
{
    size_t parts = 1;
    for (int32_t i = 0; i < field->area_count; i++)
        parts += (size_t)count_parts(&module->grid, &module->areas[i]);
    size_t words = (size_t)field->area_words + 1;
    field->areas = calloc((size_t)field->area_count + 1, sizeof *field->areas);
    field->parts = calloc(parts, sizeof *field->parts);
    field->part_bounds = calloc(parts, sizeof *field->part_bounds);
    field->tiles = calloc((size_t)field->area_words * STRIP_COUNT * STRIP_COUNT + 1, sizeof *field->tiles);
    field->units.footprints = calloc((size_t)module->set_words * WORD_BITS, sizeof *field->units.footprints);
    field->bands.columns = calloc(2 * (size_t)module->set_words, WORD_BITS);
    field->bands.last_nearest = calloc((size_t)module->set_words * WORD_BITS, sizeof(RrUnit));
    field->with_terrain = calloc(2 * words, sizeof *field->with_terrain);
    field->move_passages = calloc(2 * parts * MOST_PASSAGES_PER_PART, sizeof *field->move_passages);
    field->crossings = calloc(parts, sizeof *field->crossings);
    field->units.nearest_to_unit.units = calloc(2 * (size_t)module->set_words, sizeof(RrWord));
    /* The game is only slower if there is no room for this. */
    if (field->area_words == 1 && module->heights == NULL)
        field->sights = calloc(1 << KNOWN_SIGHT_BITS, sizeof *field->sights);
    if (!field->areas || !field->parts || !field->part_bounds || !field->tiles || !field->bands.columns ||
        !field->bands.last_nearest || !field->units.nearest_to_unit.units || !field->units.footprints ||
        !field->with_terrain || !field->move_passages || !field->crossings ||
        !allocate_for_moves(field, module) || !rr_strips_make(&field->area_strips, field->area_count) ||
        !rr_strips_make(&field->units.strips, module->set_words * WORD_BITS - 1))
        return false;
    field->bands.rows = field->bands.columns + (size_t)module->set_words * WORD_BITS;
    field->units.nearest_to_point.units = field->units.nearest_to_unit.units + module->set_words;
    field->blocking_sight = field->with_terrain + words;
    field->line_passages = field->move_passages + parts * MOST_PASSAGES_PER_PART;
    return true;
}

RrBattlefield *rr_battlefield_new(const RrModule *module)
{
    RrBattlefield *field = calloc(1, sizeof *field);
    if (field == NULL)
        return NULL;
    field->uses_avx2 = rr_wants_avx2();
    field->area_count = module->families[RR_FAMILY_AREA].count;
    field->area_words = (field->area_count + WORD_BITS - 1) / WORD_BITS;
    if (!allocate(field, module)) {
        rr_battlefield_free(field);
        return NULL;
    }
    Body *parts = field->parts;
    for (int32_t i = 0; i < field->area_count; i++) {
        prepare_area(field, module, i, parts);
        parts += field->areas[i].part_count;
    }
    note_cancelling(field, module);
    index_areas(field);
    return field;
}

void rr_battlefield_free(RrBattlefield *battlefield)
{
    if (battlefield == NULL)
        return;
    free(battlefield->areas);
    free(battlefield->parts);
    free(battlefield->part_bounds);
    free(battlefield->tiles);
    free(battlefield->bands.columns);
    free(battlefield->bands.last_nearest);
    free(battlefield->units.footprints);
    free(battlefield->units.nearest_to_unit.units);
    free(battlefield->sights);
    rr_strips_free(&battlefield->area_strips);
    rr_strips_free(&battlefield->units.strips);
    free(battlefield->with_terrain);
    free(battlefield->move_passages);
    free(battlefield->crossings);
    free(battlefield->cell_paths);
    free(battlefield->known_cells);
    free(battlefield->known_ground);
    rr_atlas_free(battlefield->atlas);
    free(battlefield->known_moves);
    free(battlefield);
}
