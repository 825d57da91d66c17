/* Lays a map out: the table with its rulers, the units, and the legend beneath. */
#include "print/map/map.h"

#include "ramrod_battlefield.h"

#include <math.h>
#include <string.h>

enum {
    WIDEST = 860,
    TALLEST = 900,
    GREATEST_AREA = 830 * 640,
    NARROWEST = 520,
    LEFT_MARGIN = 46,
    MARGIN = 20,
    LEGEND_ROW = 26,
    FONT = 13
};

static Box world_bounds(const Ruleset *rules, PointList points)
{
    if (rules->board.width != RR_NONE)
        return (Box){0, 0, rules->board.width,
                     rules->board.depth == 0 ? rules->board.width : rules->board.depth};
    Box box = box_around(points.items[0].x, points.items[0].y, RR_FOOT, RR_FOOT / 2.0);
    for (size_t i = 1; i < points.count; i++)
        box = box_union(box, box_around(points.items[i].x, points.items[i].y, RR_FOOT, RR_FOOT / 2.0));
    return box;
}

static bool speaks_of_facing(void *context, const Node *node)
{
    (void)context;
    return node->name.key != NULL &&
           (node->kind == NODE_FIELD || node->kind == NODE_DOT || node->kind == NODE_CALL) &&
           is_among(node->name.key, strlen(node->name.key), "facing facings face in_arc aspect");
}

static UnitLineList lines_shown(const Printout *printout)
{
    const UnitLineList all = unit_lines(printout->arena, printout->rules);
    UnitLineList shown = {0};
    EACH (const UnitLine, line, all) {
        if (!hides_place(printout, line->first))
            PUSH(printout->arena, shown, line);
    }
    return shown;
}

Map *map_new(Printout *printout, PointList further)
{
    const Ruleset *const rules = printout->rules;
    Arena *const arena = printout->arena;
    EACH (const Member, unit, family_of(rules, RR_FAMILY_UNIT)->members) {
        if (has_position(unit) && !hides_place(printout, unit))
            PUSH(arena, further, unit->values[RR_FIELD_AT]->constant.point);
    }
    EACH (const Member, area, family_of(rules, RR_FAMILY_AREA)->members) {
        for (int32_t i = 0; !area->is_spare && i < area->shape.point_count; i++)
            PUSH(arena, further, area->shape.points[i]);
    }
    if (rules->board.width == RR_NONE && further.count == 0)
        return NULL;
    const Box world = world_bounds(rules, further);
    const double width = world.right - world.left, depth = world.bottom - world.top;
    const double scale = fmin(fmin(WIDEST / width, TALLEST / depth), sqrt(GREATEST_AREA / (width * depth)));
    Map *const map = NEW(arena, Map);
    *map = (Map){.printout = printout,
                 .arena = arena,
                 .rules = rules,
                 .id = "table",
                 .lines = lines_shown(printout),
                 .west = world.left,
                 .north = world.bottom,
                 .scale = scale,
                 .width = width * scale,
                 .height = depth * scale};
    map->room = (Room){.arena = arena, .bounds = {2, 2, map->width - 2, map->height - 2}};
    EACH (const Node, node, rules->resolved->declarations)
        map->shows_facing = map->shows_facing || find_node(node, speaks_of_facing, NULL) != NULL;
    return map;
}

Dot map_dot(const Map *map, RrPoint point)
{
    return (Dot){(point.x - map->west) * map->scale, (map->north - point.y) * map->scale};
}

/* ---- Rulers ---- */

static void add_ruler_marks(Text *out, const Map *map, Dot at, const char *column, const char *row)
{
    if (at.x >= 0 && at.x <= map->width)
        markup(out, "<text class=\"ruler\" x=\"%.1f\" y=\"%.1f\">%s</text>", at.x, map->height + 17, column);
    if (at.y >= 0 && at.y <= map->height + 0.01)
        markup(out, "<text class=\"ruler row\" x=\"-6\" y=\"%.1f\">%s</text>\n", at.y + 4, row);
}

static void add_cell_numbers(Text *out, const Map *map)
{
    const RrGrid *const grid = &map->rules->grid;
    const double pitch = grid->cell * map->scale, stride = round_step(fmax(1, 26 / pitch));
    const double last =
        fmin(fmax(map->width, map->height) / pitch * 1.2 + 1, (double)RR_LARGEST / grid->cell / 2);
    for (int32_t number = (int32_t)stride; number <= last; number += (int32_t)stride) {
        const Dot at = {map_dot(map, rr_cell(grid, number, 1)).x, map_dot(map, rr_cell(grid, 1, number)).y};
        const char *const label = arena_format(map->arena, "%d", number);
        add_ruler_marks(out, map, at, label, label);
    }
}

static bool is_metric(const Map *map)
{
    return rr_shows_metric(map->printout->measure, map->rules->is_metric);
}

/* In micrometres. Those who measure in inches think in feet. */
static double ruler_step(const Map *map)
{
    const double unit = is_metric(map) ? RR_CENTIMETRE : RR_INCH, rough = 64 / map->scale / unit;
    if (is_metric(map) || rough <= 2)
        return unit * round_step(rough);
    return unit * (rough <= 3 ? 3 : rough <= 6 ? 6 : 12 * round_step(rough / 12));
}

static const char *ruler_label(const Map *map, double length)
{
    return measured_length(map->arena, RR_MEASURE_AS_WRITTEN, llround(length), is_metric(map));
}

static void add_rulers(Text *out, const Map *map)
{
    if (map->rules->grid.kind != RR_GRID_NONE && map->rules->board.width != RR_NONE) {
        add_cell_numbers(out, map);
        return;
    }
    const double step = ruler_step(map), south = map->north - map->height / map->scale;
    for (int mark = 0; mark * step * map->scale <= fmax(map->width, map->height) + 0.01; mark++) {
        const double x = (ceil(map->west / step) + mark) * step, y = (ceil(south / step) + mark) * step;
        const Dot at = {(x - map->west) * map->scale, (map->north - y) * map->scale};
        if (at.x < map->width)
            markup(out, "<path class=\"graticule\" d=\"M%.1f 0V%.1f\"/>", at.x, map->height + 4);
        if (at.y > 0)
            markup(out, "<path class=\"graticule\" d=\"M-4 %.1fH%.1f\"/>", at.y, map->width);
        add_ruler_marks(out, map, at, ruler_label(map, x), ruler_label(map, y));
    }
}

/* ---- The legend ---- */

typedef struct {
    Text *out;
    const Map *map;
    double width;
    Dot next;
} Legend;

/* Starts an entry, whose sample is to be drawn about the origin before the group is closed. */
static void open_entry(Legend *legend, double sample_width, const char *name)
{
    name = shortened(legend->map->arena, name, FONT, legend->width - sample_width - 20);
    const double width = sample_width + 7 + lettering_width(name, FONT);
    if (legend->next.x > 0 && legend->next.x + width > legend->width)
        legend->next = (Dot){0, legend->next.y + LEGEND_ROW};
    markup(legend->out,
           "<g transform=\"translate(%.1f %.1f)\"><text class=\"key\" x=\"%.1f\" y=\"4.5\">%s</text>",
           legend->next.x + sample_width / 2, legend->next.y, sample_width / 2 + 7, name);
    legend->next.x += width + 20;
}

static void add_swatch(Legend *legend, const char *name, const char *look)
{
    open_entry(legend, 30, name);
    markup(legend->out, "<rect class=\"area %s\" x=\"-15\" y=\"-9\" width=\"30\" height=\"18\"/></g>\n",
           look);
}

static void add_sample_counter(Legend *legend, const char *name, RrSide side, Marking marking)
{
    const Map *const map = legend->map;
    const bool is_round = map->lines.count > 0 && has_round_counter(map, map->lines.items[0]->first);
    const Dot size = is_round ? (Dot){16, 0} : (Dot){30, 15};
    open_entry(legend, size.x, name);
    add_counter(legend->out, map, side, size, marking);
    text_add(legend->out, "</g>\n");
}

static void add_force_keys(Legend *legend)
{
    const Map *const map = legend->map;
    EACH (const Member, side, family_of(map->rules, RR_FAMILY_SIDE)->members) {
        if (!side->is_spare)
            add_sample_counter(legend, spoken_name(map->arena, side->name.text), side->index, MARKING_NONE);
    }
    for (Marking marking = MARKING_NONE + 1; marking < MARKINGS; marking++) {
        Text names = {.arena = map->arena};
        EACH (const Member, bearer, map->bearers[marking])
            add_joined(&names, ", ", spoken_name(map->arena, bearer->name.text));
        if (names.length > 0)
            add_sample_counter(legend, text_string(&names), RR_NONE, marking);
    }
}

static const char *terrain_key(const Map *map, const Member *terrain)
{
    const char *const name = spoken_name(map->arena, terrain->name.text);
    const char *const heights = heights_words(map, terrain->heights);
    return *heights == '\0' ? name : arena_format(map->arena, "%s (%s)", name, heights);
}

/* Gives the foot of the legend. */
static double add_legend(Text *out, const Map *map, double width)
{
    Legend legend = {out, map, width, {0, map->height + 44}};
    if (map->keys.count == 0)
        add_force_keys(&legend);
    for (size_t i = 0; i < map->keys.count; i++) {
        open_entry(&legend, 18, map->keys.items[i].name);
        text_format(out, "%s</g>\n", map->keys.items[i].sample);
    }
    EACH (const Member, terrain, family_of(map->rules, RR_FAMILY_TERRAIN)->members) {
        if (has_area_of(map, terrain->index))
            add_swatch(&legend, terrain_key(map, terrain), terrain_look(map, terrain));
    }
    if (has_area_of(map, RR_NONE))
        add_swatch(&legend, "zone or objective", "zone");
    const bool has_grid = map->rules->grid.kind != RR_GRID_NONE;
    const double length = has_grid ? map->rules->grid.cell : ruler_step(map),
                 bar = fmin(length * map->scale, width / 2);
    if (bar == length * map->scale) {
        open_entry(&legend, bar,
                   has_grid ? measured_length(map->arena, map->printout->measure, (int64_t)length,
                                              map->rules->is_metric)
                            : ruler_label(map, length));
        markup(out, "<path class=\"ink\" d=\"M%.1f -4v8v-4h%.1fv-4v8\"/></g>\n", -bar / 2, bar);
    }
    open_entry(&legend, 10, "north");
    text_add(out, "<path d=\"M0 -10l5 18l-5 -4l-5 4z\"/></g>\n");
    return legend.next.y + LEGEND_ROW / 2.0 + 4;
}

/* ---- The whole ---- */

/* `heading` is NULL where the page gives the title. */
static Html picture(Map *map, Html overlay, const char *heading)
{
    Text contents = {.arena = map->arena}, frame = contents, style = contents, out = contents;
    const double inner_width = fmax(map->width, NARROWEST), top = heading == NULL ? MARGIN / 2 : 50;
    if (heading != NULL)
        markup(&contents, "<text class=\"heading\" y=\"-16\">%s</text>\n",
               shortened(map->arena, heading, 27, inner_width));
    markup(&contents, "<clipPath id=\"%s\"><rect width=\"%.1f\" height=\"%.1f\"/></clipPath>\n", map->id,
           map->width, map->height);
    markup(&contents, "<g clip-path=\"url(#%s)\"><rect class=\"ground\" width=\"%.1f\" height=\"%.1f\"/>\n",
           map->id, map->width, map->height);
    add_ground(&contents, map);
    text_add(&contents, "</g>\n");
    add_rulers(&contents, map);
    if (map->rules->board.width != RR_NONE)
        markup(&contents, "<rect class=\"ink\" width=\"%.1f\" height=\"%.1f\"/>\n", map->width, map->height);
    add_area_labels(&contents, map);
    add_hex_numbers(&contents, map);
    text_add(&contents, overlay);
    const double width = inner_width + LEFT_MARGIN + MARGIN,
                 height = add_legend(&contents, map, inner_width) + top;
    markup(&frame,
           "viewBox=\"%d %.0f %.0f %.0f\" width=\"%.0f\" height=\"%.0f\" style=\"--width:%.0f\" "
           "aria-label=\"Map of %s\"",
           -LEFT_MARGIN, -top, width, height, width, height, width, map->rules->title);
    add_asset(&style, "compiler/print/map/assets/map.css");
    fill_template(&out, "compiler/print/map/assets/map.svg",
                  (Slot[]){{"frame", &frame}, {"style", &style}, {"contents", &contents}, {0}});
    return text_string(&out);
}

Html bare_map(Map *map, Html overlay)
{
    return picture(map, overlay, NULL);
}

static void add_line_of_counters(Text *out, Map *map, const UnitLine *line)
{
    for (size_t i = 0; i < line->count; i++) {
        Expr *const *const values = line->units[i]->values;
        const Dot at = starting_dot(map, line->units[i]);
        markup(out, "<g transform=\"translate(%.1f %.1f) rotate(%d)\"><title>%s</title>", at.x, at.y,
               values[RR_FIELD_FACING]->constant.whole, line->units[i]->name.text);
        add_counter(out, map, line->side->index, counter_size(map, values[RR_FIELD_BASE]->constant.size),
                    marking_of(map, line->first));
        text_add(out, "</g>\n");
    }
}

Html deployed_units(Map *map)
{
    Text out = {.arena = map->arena};
    add_unit_labels(&out, map);
    /* A round base goes on top, as it is most likely to be a general's among his men. */
    for (int round = 0; round < 2; round++) {
        EACH (const UnitLine, line, map->lines) {
            if (stands_on_table(map->rules, line->first) && has_round_counter(map, line->first) == round)
                add_line_of_counters(&out, map, line);
        }
    }
    return text_string(&out);
}

Html deployment_map(Map *map)
{
    return picture(map, deployed_units(map), NULL);
}

const char *map_picture(Arena *arena, const Ruleset *rules, RrMeasure measure)
{
    Map *const map = map_new(printout_new(arena, rules, measure, false), (PointList){0});
    return map == NULL ? NULL : picture(map, deployed_units(map), rules->title);
}
