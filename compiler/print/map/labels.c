/* Names the units and areas on a map, each where it covers nothing else. One that has no room goes unnamed.
 */
#include "print/drawing/colours.h"
#include "print/map/map.h"

#include <math.h>
#include <string.h>

enum {
    FONT = 12,
    LEADING = 13,
    MOST_LINES = 4,
    WRAP_WIDTH = 104,
    MOST_LABELS = 200,
    FURTHEST = 110,
    CLEARANCE = 8,
    MOST_SCATTERED = 6
};

typedef struct {
    const char *lines[MOST_LINES];
    size_t count;
    double width;
    const char *kind, *colour;
} Label;

static void add_label_line(Arena *arena, Label *label, const char *line)
{
    /* Bold type is wider. */
    label->lines[label->count] = shortened(arena, line, FONT, 1.6 * WRAP_WIDTH);
    label->width = fmax(label->width, lettering_width(label->lines[label->count++], FONT) * 1.08 + 4);
}

/* It leaves one line free. */
static Label wrapped(Arena *arena, const char *text)
{
    Label label = {0};
    for (const char *space = text; label.count + 2 < MOST_LINES && (space = strchr(space, ' ')) != NULL;
         space++) {
        const char *const next_end = space + 1 + strcspn(space + 1, " ");
        const bool is_count =
            starts_with(space + 1, "×") || (space > text + 1 && strncmp(space - 2, "×", 2) == 0);
        if (!is_count && space > text &&
            lettering_width(arena_copy(arena, text, (size_t)(next_end - text)), FONT) > WRAP_WIDTH) {
            add_label_line(arena, &label, arena_copy(arena, text, (size_t)(space - text)));
            text = space + 1;
        }
    }
    add_label_line(arena, &label, text);
    return label;
}

static Box label_box(const Label *label, Dot middle)
{
    return box_around(middle.x, middle.y, label->width, (double)label->count * LEADING + 2);
}

static Dot middle_of(Box box)
{
    return (Dot){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static void write_label(Text *out, Map *map, const Label *label, Dot middle)
{
    const Box box = label_box(label, middle);
    take_room(&map->room, box);
    markup(out, "<g class=\"%s\" fill=\"%s\">", label->kind, label->colour);
    for (size_t i = 0; i < label->count; i++)
        markup(out, "<text x=\"%.1f\" y=\"%.1f\">%s</text>", middle.x,
               box.top + (double)(i + 1) * LEADING - 2, label->lines[i]);
    text_add(out, "</g>\n");
}

static Dot nearest_in(Box box, Dot dot)
{
    return (Dot){fmin(box.right, fmax(box.left, dot.x)), fmin(box.bottom, fmax(box.top, dot.y))};
}

/* Puts the label that way from the box and that far off, if there is room and it could name nothing else. */
static bool try_label(Text *out, Map *map, const Label *label, Box box, int degrees, int gap, bool may_cross)
{
    const Dot centre = middle_of(box), way = {sin(degrees * M_PI / 180), -cos(degrees * M_PI / 180)};
    const Box shape = label_box(label, (Dot){0, 0}), bounds = map->room.bounds;
    const double reach = fmin((box.right - centre.x + shape.right + gap) / fmax(fabs(way.x), 1e-9),
                              (box.bottom - centre.y + shape.bottom + gap) / fmax(fabs(way.y), 1e-9));
    const Dot middle = {
        fmin(bounds.right - shape.right, fmax(bounds.left + shape.right, centre.x + way.x * reach)),
        centre.y + way.y * reach};
    const Box place = label_box(label, middle);
    const Dot from = nearest_in(box, middle), to = nearest_in(place, from);
    if (!has_room_for(&map->room, place) ||
        (!may_cross && !is_line_free(&map->room, from.x, from.y, to.x, to.y)))
        return false;
    if (gap > 1) {
        markup(out, "<path class=\"leader\" stroke=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", label->colour,
               from.x + (centre.x - from.x) * 0.3, from.y + (centre.y - from.y) * 0.3, to.x, to.y);
        take_line(&map->room, from.x, from.y, to.x, to.y);
    } else {
        const Room counters = {.bounds = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                               .taken = {map->room.taken.items, map->counter_count, 0}};
        if (degrees % 90 != 0 ||
            !has_room_for(&counters, label_box(label, (Dot){middle.x + way.x * CLEARANCE,
                                                            middle.y + way.y * CLEARANCE})))
            return false;
    }
    write_label(out, map, label, middle);
    return true;
}

/* Tries round the box, behind it first, and then further and further off with a line back to it. */
static void label_beside(Text *out, Map *map, const Label *label, Box box, RrAngle facing)
{
    static const int turns[] = {180, 0, 90, 270, 150, 210, 30, 330, 120, 240, 60, 300};
    for (int pass = 0; pass < 2; pass++) {
        for (int gap = 1; gap < FURTHEST; gap += CLEARANCE + gap / 4) {
            for (size_t i = 0; i < COUNT_OF(turns); i++) {
                if (try_label(out, map, label, box, (facing + 45) / 90 * 90 + turns[i], gap, pass == 1))
                    return;
            }
        }
    }
}

static Box unit_box(const Map *map, const Member *unit)
{
    const Dot at = starting_dot(map, unit);
    const Dot size = counter_size(map, unit->values[RR_FIELD_BASE]->constant.size);
    if (size.y == 0)
        return box_around(at.x, at.y, size.x + 1, size.x + 1);
    const double angle = unit->values[RR_FIELD_FACING]->constant.whole * M_PI / 180;
    const double across = fabs(cos(angle)), along = fabs(sin(angle));
    const Box base =
        box_around(at.x, at.y, size.x * across + size.y * along, size.x * along + size.y * across);
    return box_union(base, box_around(at.x + sin(angle) * size.y / 2, at.y - cos(angle) * size.y / 2, 8, 8));
}

static void add_passengers(const Map *map, Label *label, Member *const *carriers, size_t count)
{
    Text names = {.arena = map->arena};
    EACH (const UnitLine, line, map->lines) {
        const Member *const carrier = carrier_of(map->rules, line->first);
        if (carrier != NULL && starts_hidden(line->first) == starts_hidden(carrier) &&
            (size_t)(carrier->index - carriers[0]->index) < count)
            add_joined(&names, ", ", line_name(map->arena, line));
    }
    if (names.length > 0)
        add_label_line(map->arena, label, arena_format(map->arena, "with %s", text_string(&names)));
}

static void label_line(Text *out, Map *map, const UnitLine *line)
{
    const Box first = unit_box(map, line->first), next = unit_box(map, line->units[line->count > 1]);
    Box all = first;
    for (size_t i = 1; i < line->count; i++)
        all = box_union(all, unit_box(map, line->units[i]));
    /* A few units that stand far apart, or in cells, are named one by one. */
    const bool is_scattered =
        line->count <= MOST_SCATTERED && fmax(fabs(next.left - first.left), fabs(next.top - first.top)) >
                                             (map->rules->grid.kind == RR_GRID_NONE ? WRAP_WIDTH * 0.8 : 0);
    for (size_t i = 0; i < (is_scattered ? line->count : 1); i++) {
        Label label =
            wrapped(map->arena, is_scattered ? line->units[i]->name.text : line_name(map->arena, line));
        add_passengers(map, &label, line->units + i, is_scattered ? 1 : line->count);
        label.kind = "name";
        label.colour = side_colour(map->arena, map->rules, line->side->index);
        label_beside(out, map, &label, is_scattered ? unit_box(map, line->units[i]) : all,
                     line->first->values[RR_FIELD_FACING]->constant.whole);
    }
}

void add_unit_labels(Text *out, Map *map)
{
    EACH (const UnitLine, line, map->lines) {
        for (size_t i = 0; i < line->count && stands_on_table(map->rules, line->first); i++)
            take_room(&map->room, unit_box(map, line->units[i]));
    }
    map->counter_count = map->room.taken.count;
    size_t count = 0;
    EACH (const UnitLine, line, map->lines) {
        if (stands_on_table(map->rules, line->first) && count++ < MOST_LABELS)
            label_line(out, map, line);
    }
}

/* How many other areas would be taken for the one that a label there names. A crowded map gets a rough
 * answer. */
static int other_areas_at(const Map *map, const Member *area, Dot dot)
{
    enum { MOST_CORNERS = 200 };
    int count = 0, corners = 0;
    EACH (const Member, other, area->family->members) {
        corners += other->shape.point_count;
        if (corners > MOST_CORNERS)
            break;
        count += other != area && !other->is_spare && is_in_area(map, other, dot);
    }
    return count;
}

/* What it costs, as if in distance from the middle, for a label's corners to stray or to lie on other areas.
 */
static double ambiguity_cost(const Map *map, const Member *area, Box label)
{
    enum { OVERLAP_COST = 40, STRAY_COST = 10 };
    double cost = 0;
    for (int corner = 0; corner < 4; corner++) {
        const Dot dot = {corner % 2 == 0 ? label.left : label.right, corner < 2 ? label.top : label.bottom};
        cost += OVERLAP_COST * other_areas_at(map, area, dot) + (is_in_area(map, area, dot) ? 0 : STRAY_COST);
    }
    return cost + 2 * OVERLAP_COST * other_areas_at(map, area, middle_of(label));
}

static bool label_inside(Text *out, Map *map, const Label *label, const Member *area)
{
    enum { TRIES = 12 };
    const Box box = area_box(map, area);
    const Dot centre = middle_of(box);
    Dot best = {0};
    double least = INFINITY;
    for (int across = -TRIES; across <= TRIES; across++) {
        for (int down = -TRIES; down <= TRIES; down++) {
            const Dot dot = {centre.x + (box.right - centre.x) * across / (TRIES + 2),
                             centre.y + (box.bottom - centre.y) * down / (TRIES + 2)};
            double cost = hypot(dot.x - centre.x, dot.y - centre.y);
            if (cost >= least || !is_in_area(map, area, dot) ||
                !has_room_for(&map->room, label_box(label, dot)))
                continue;
            cost += ambiguity_cost(map, area, label_box(label, dot));
            best = cost < least ? dot : best;
            least = fmin(least, cost);
        }
    }
    if (!isinf(least))
        write_label(out, map, label, best);
    return !isinf(least);
}

const char *heights_words(const Map *map, RrAreaHeights heights)
{
    const struct {
        const char *name;
        int32_t value;
    } parts[] = {{"elevation", heights.elevation}, {"height", heights.height}};
    Text words = {.arena = map->arena};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Expr value = height_constant(map->rules, parts[i].value);
        if (parts[i].value > 0)
            add_joined(&words, ", ",
                       arena_format(map->arena, "%s %s", parts[i].name,
                                    value.type.kind == RR_TYPE_LENGTH
                                        ? measured_length(map->arena, map->printout->measure, parts[i].value,
                                                          map->rules->is_metric)
                                        : constant_text(map->arena, map->rules, &value)));
    }
    return text_string(&words);
}

/* The legend gives the height of each terrain, so an area says only its elevation and a height of its own. */
static const char *area_heights_words(const Map *map, const Member *area)
{
    RrAreaHeights shown = area->heights;
    const MemberList terrains = family_of(map->rules, RR_FAMILY_TERRAIN)->members;
    if (area->shape.terrain != RR_NONE && terrains.items[area->shape.terrain]->heights.height == shown.height)
        shown.height = 0;
    return heights_words(map, shown);
}

static void add_area_label(Text *out, Map *map, const Member *area)
{
    const UnitLine *const arrival = first_arrival(map, area);
    Label label = wrapped(map->arena, spoken_name(map->arena, area->name.text));
    label.kind = "place";
    label.colour = "#33302a";
    if (arrival != NULL) {
        const char *const side = arrival->side->name.text;
        add_label_line(map->arena, &label,
                       arrival->turn > 1 ? arena_format(map->arena, "%s, turn %d", side, arrival->turn)
                                         : arena_format(map->arena, "(%s)", side));
        label.colour = side_colour(map->arena, map->rules, arrival->side->index);
    } else if (*area_heights_words(map, area) != '\0') {
        add_label_line(map->arena, &label, area_heights_words(map, area));
    }
    const Box box = area_box(map, area);
    if (box.left <= box.right && box.top <= box.bottom && !label_inside(out, map, &label, area))
        label_beside(out, map, &label, box, 0);
}

void add_area_labels(Text *out, Map *map)
{
    /* A road has room anywhere along it, so it goes last. */
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Member, area, family_of(map->rules, RR_FAMILY_AREA)->members) {
            const bool is_long = area->shape.shape == RR_SHAPE_PATH && area->shape.terrain != RR_NONE;
            if (!area->is_spare && area->index < MOST_LABELS && is_long == (pass == 1))
                add_area_label(out, map, area);
        }
    }
}
