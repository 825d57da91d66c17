/* Draws terrain, zones and the grid. Each terrain has a pattern of its own, so that none needs its colour. */
#include "model/looks.h"
#include "print/drawing/colours.h"
#include "print/map/map.h"
#include "ramrod_battlefield.h"

#include <math.h>

enum { VARIATIONS = 4, SMALLEST_CELL = 6 };

bool has_area_of(const Map *map, RrMember terrain)
{
    EACH (const Member, area, family_of(map->rules, RR_FAMILY_AREA)->members) {
        if (!area->is_spare && area->shape.terrain == terrain)
            return true;
    }
    return false;
}

const char *terrain_look(const Map *map, const Member *terrain)
{
    /* Terrains of one look are told apart by a variation. */
    const Look look = look_of(terrain);
    int32_t earlier = 0;
    for (int32_t i = 0; i < terrain->index; i++)
        earlier += has_area_of(map, i) && look_of(terrain->family->members.items[i]) == look;
    if (look == LOOK_OTHER)
        return arena_format(map->arena, "other-%d", earlier % VARIATIONS);
    return earlier == 0 ? look_name(look)
                        : arena_format(map->arena, "%s variation-%d", look_name(look),
                                       1 + (earlier - 1) % (VARIATIONS - 1));
}

Box area_box(const Map *map, const Member *area)
{
    const RrAreaInfo *const shape = &area->shape;
    const double spread = shape->shape == RR_SHAPE_POLYGON ? 0 : 2.0 * shape->radius * map->scale;
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int32_t i = 0; i < shape->point_count; i++) {
        const Dot dot = map_dot(map, shape->points[i]);
        box = box_union(box, box_around(dot.x, dot.y, spread, spread));
    }
    return (Box){fmax(box.left, 0), fmax(box.top, 0), fmin(box.right, map->width),
                 fmin(box.bottom, map->height)};
}

static double gap_to_segment(Dot dot, Dot a, Dot b)
{
    const Dot way = {b.x - a.x, b.y - a.y};
    const double squared = way.x * way.x + way.y * way.y;
    const double along =
        squared == 0 ? 0 : fmin(1, fmax(0, ((dot.x - a.x) * way.x + (dot.y - a.y) * way.y) / squared));
    return hypot(a.x + along * way.x - dot.x, a.y + along * way.y - dot.y);
}

/* The point that one is joined to: itself, for a circle, a cell, or the cell on one bank of a side. */
static int32_t point_before(const RrAreaInfo *shape, int32_t point)
{
    return point > 0 && shape->shape != RR_SHAPE_CELLS && shape->shape != RR_SHAPE_SIDES ? point - 1 : point;
}

bool is_in_area(const Map *map, const Member *area, Dot dot)
{
    const RrAreaInfo *const shape = &area->shape;
    const bool is_polygon = shape->shape == RR_SHAPE_POLYGON;
    const double reach = (is_polygon ? 0 : shape->radius * map->scale) + 1e-6;
    bool is_inside = false;
    for (int32_t i = 0; i < shape->point_count; i++) {
        const int32_t before = is_polygon && i == 0 ? shape->point_count - 1 : point_before(shape, i);
        const Dot a = map_dot(map, shape->points[before]), b = map_dot(map, shape->points[i]);
        if (gap_to_segment(dot, a, b) <= reach)
            return true;
        is_inside ^=
            (a.y > dot.y) != (b.y > dot.y) && dot.x < a.x + (dot.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_polygon && is_inside;
}

const UnitLine *first_arrival(const Map *map, const Member *area)
{
    const UnitLine *first = NULL;
    EACH (const UnitLine, line, map->lines) {
        if (line->zone == area && !has_position(line->first) &&
            (first == NULL || (uint32_t)line->turn < (uint32_t)first->turn))
            first = line;
    }
    return first;
}

RrPoint cell_holding(const RrGrid *grid, RrPoint point)
{
    RrPoint cell = {point.x / grid->cell - 1, point.y / grid->cell - 1};
    while (rr_cell(grid, cell.x + 1, 1).x <= point.x)
        cell.x++;
    while (rr_cell(grid, cell.x, cell.y + 1).y <= point.y)
        cell.y++;
    return cell;
}

static bool shows_cells(const Map *map)
{
    const RrGrid grid = map->rules->grid;
    return grid.kind != RR_GRID_NONE && map->rules->board.width != RR_NONE &&
           grid.cell * map->scale >= SMALLEST_CELL;
}

/* The outlines of the cells whose centres lie in the area, or of all if there is none. */
static void add_cells(Text *out, const Map *map, const Member *area)
{
    const RrGrid *const grid = &map->rules->grid;
    const double pitch = grid->cell * map->scale, side = pitch / sqrt(3);
    const Box box = area == NULL ? (Box){0, 0, map->width, map->height} : area_box(map, area);
    for (int32_t column = 1; (column - 1) * pitch * 0.8 < map->width; column++) {
        const double x = map_dot(map, rr_cell(grid, column, 1)).x;
        for (int32_t row = 1; x > box.left - 1 && x < box.right + 1 && (row - 1) * pitch < map->height;
             row++) {
            const Dot at = map_dot(map, rr_cell(grid, column, row));
            if (at.x > map->width || at.y < 0 || (area != NULL && !is_in_area(map, area, at)))
                continue;
            if (grid->kind == RR_GRID_SQUARES)
                markup(out, "M%.1f %.1fh%.1fv%.1fh%.1fz", at.x - pitch / 2, at.y - pitch / 2, pitch, pitch,
                       -pitch);
            else
                markup(out, "M%.1f %.1fl%.1f %.1fh%.1fl%.1f %.1fl%.1f %.1fh%.1fz", at.x - side, at.y,
                       side / 2, -pitch / 2, side, side / 2, pitch / 2, -side / 2, pitch / 2, -side);
        }
    }
}

/* As a hex map has them, column first: 0604. One that a name or a unit would cover is left out. */
void add_hex_numbers(Text *out, const Map *map)
{
    enum { SMALLEST_NUMBERED = 44 };
    const RrGrid *const grid = &map->rules->grid;
    const double pitch = grid->kind == RR_GRID_HEXES && shows_cells(map) ? grid->cell * map->scale : 0;
    for (int32_t column = 1; pitch >= SMALLEST_NUMBERED && (column - 1) * pitch * 0.8 < map->width;
         column++) {
        for (int32_t row = 1; (row - 1) * pitch < map->height; row++) {
            const Dot at = map_dot(map, rr_cell(grid, column, row));
            const Box box = box_around(at.x, at.y - pitch / 2 + 6, 22, 9);
            if (has_room_for(&map->room, box))
                markup(out, "<text class=\"number\" x=\"%.1f\" y=\"%.1f\">%s</text>", at.x, box.bottom - 1,
                       arena_format(map->arena, "%02d%02d", column, row));
        }
    }
}

static void add_points(Text *out, const Map *map, const RrAreaInfo *shape)
{
    for (int32_t i = 0; i < shape->point_count; i++) {
        const Dot dot = map_dot(map, shape->points[i]);
        markup(out, "%s%.1f %.1f", i == 0 ? "M" : "L", dot.x, dot.y);
    }
}

/* The outline of all that lies within the radius of a segment, which may be a single point. */
static void add_capsule(Text *out, Dot a, Dot b, double radius)
{
    const double angle = atan2(b.y - a.y, b.x - a.x);
    const Dot across = {radius * sin(angle), -radius * cos(angle)};
    markup(out, "M%.1f %.1fL%.1f %.1fA1 1 0 0 1 %.1f %.1fL%.1f %.1fA1 1 0 0 1 %.1f %.1fz", a.x + across.x,
           a.y + across.y, b.x + across.x, b.y + across.y, b.x - across.x, b.y - across.y, a.x - across.x,
           a.y - across.y, a.x + across.x, a.y + across.y);
}

/* A band along each side. A bridge or a road goes across it instead, and a ford takes its middle. */
static void add_sides(Text *out, const Map *map, const Member *area)
{
    const RrAreaInfo *const shape = &area->shape;
    const Look look = shape->terrain == RR_NONE
                          ? LOOK_OTHER
                          : look_of(family_of(map->rules, RR_FAMILY_TERRAIN)->members.items[shape->terrain]);
    const bool is_across = look == LOOK_BRIDGE || look == LOOK_ROAD;
    const double whole = map->rules->grid.kind == RR_GRID_HEXES ? 0.5 / sqrt(3) : 0.5;
    const double half = is_across || look == LOOK_FORD ? 0.13 : whole;
    const double width = look == LOOK_WALL ? 0.035 : look >= LOOK_ROAD ? 0.085 : 0.06;
    for (int32_t i = 1; i < shape->point_count; i += 2) {
        const Dot a = map_dot(map, shape->points[i - 1]), b = map_dot(map, shape->points[i]);
        const Dot middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
        const Dot way = is_across ? (Dot){b.x - a.x, b.y - a.y} : (Dot){a.y - b.y, b.x - a.x};
        add_capsule(out, (Dot){middle.x - half * way.x, middle.y - half * way.y},
                    (Dot){middle.x + half * way.x, middle.y + half * way.y},
                    fmax(1.5, width * hypot(way.x, way.y)));
    }
}

static void add_outline(Text *out, const Map *map, const Member *area)
{
    const RrAreaInfo *const shape = &area->shape;
    /* A line shows plainly which squares it runs through, but not which hexes. */
    const bool is_line = shape->shape == RR_SHAPE_PATH && map->rules->grid.kind == RR_GRID_SQUARES;
    if (shape->shape == RR_SHAPE_SIDES) {
        add_sides(out, map, area);
    } else if (shows_cells(map) && (shape->terrain != RR_NONE || shape->shape == RR_SHAPE_CELLS) &&
               !is_line) {
        add_cells(out, map, area);
    } else if (shape->shape == RR_SHAPE_POLYGON) {
        add_points(out, map, shape);
        text_add(out, "z");
    } else {
        for (int32_t i = shape->shape == RR_SHAPE_PATH && shape->point_count > 1; i < shape->point_count; i++)
            add_capsule(out, map_dot(map, shape->points[point_before(shape, i)]),
                        map_dot(map, shape->points[i]), fmax(1.5, shape->radius * map->scale));
    }
}

static Html outlines_of(const Map *map, RrMember terrain, bool of_sides, const char *classes)
{
    Text out = {.arena = map->arena};
    EACH (const Member, area, family_of(map->rules, RR_FAMILY_AREA)->members) {
        if (area->is_spare || area->shape.terrain != terrain ||
            (area->shape.shape == RR_SHAPE_SIDES) != of_sides)
            continue;
        const UnitLine *const arrival = terrain == RR_NONE ? first_arrival(map, area) : NULL;
        text_format(&out, "<path class=\"%s\"", classes);
        if (arrival != NULL)
            markup(&out, " color=\"%s\"", side_colour(map->arena, map->rules, arrival->side->index));
        text_add(&out, " d=\"");
        add_outline(&out, map, area);
        markup(&out, "\"><title>%s</title></path>\n", area->name.text);
    }
    return text_string(&out);
}

static bool covers_table(const Map *map, const Member *terrain)
{
    EACH (const Member, area, family_of(map->rules, RR_FAMILY_AREA)->members) {
        bool covers = !area->is_spare && area->shape.terrain == terrain->index;
        for (int corner = 0; covers && corner < 4; corner++)
            covers = is_in_area(
                map, area, (Dot){corner % 2 == 0 ? 1 : map->width - 1, corner < 2 ? 1 : map->height - 1});
        if (covers)
            return true;
    }
    return false;
}

/* Pieces of one terrain run together, which would hide a hill that stands on another. */
static void add_contours(Text *out, const Map *map)
{
    EACH (const Member, area, family_of(map->rules, RR_FAMILY_AREA)->members) {
        if (area->is_spare || area->heights.elevation == 0)
            continue;
        text_add(out, "<path class=\"contour\" d=\"");
        add_outline(out, map, area);
        text_add(out, "\"/>\n");
    }
}

/* A terrain that covers the whole table, as the sea may, goes underneath all others. */
static void add_terrains(Text *out, const Map *map, bool of_sides)
{
    const MemberList terrains = family_of(map->rules, RR_FAMILY_TERRAIN)->members;
    Text layers[LOOK_COUNT + 1];
    for (size_t layer = 0; layer <= LOOK_COUNT; layer++)
        layers[layer] = (Text){.arena = map->arena};
    EACH (const Member, terrain, terrains) {
        if (!has_area_of(map, terrain->index))
            continue;
        const Look look = look_of(terrain);
        Text *const layer = &layers[covers_table(map, terrain) ? 0 : look + 1];
        /* The edges go first, so that pieces of one terrain run together. */
        text_add(layer, outlines_of(map, terrain->index, of_sides,
                                    arena_format(map->arena, "edge %s", terrain_look(map, terrain))));
        text_add(layer, outlines_of(map, terrain->index, of_sides,
                                    arena_format(map->arena, "inside %s", terrain_look(map, terrain))));
    }
    add_contours(&layers[LOOK_HILL + 1], map);
    for (size_t layer = 0; layer <= LOOK_COUNT; layer++)
        text_add(out, text_string(&layers[layer]));
}

void add_ground(Text *out, const Map *map)
{
    add_terrains(out, map, false);
    if (shows_cells(map)) {
        text_add(out, "<path class=\"cells\" d=\"");
        add_cells(out, map, NULL);
        text_add(out, "\"/>\n");
    }
    add_terrains(out, map, true);
    text_add(out, outlines_of(map, RR_NONE, false, "area zone"));
    text_add(out, outlines_of(map, RR_NONE, true, "area zone"));
}
