/* Names the units and areas on a map, each where it covers nothing else. One that has no room goes unnamed.
 */
#include "print/colours.h"
#include "print/map.h"

#include <math.h>
#include <string.h>

enum {
    FONT = 12,
    LEADING = 13,
    MOST_LINES = 4,
    WRAP_WIDTH = 104,
    MOST_LABELS = 200,
    FURTHEST = 110,
    STRIDE = 6
};

typedef struct {
    const char *lines[MOST_LINES];
    size_t count;
    double width;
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
        const bool is_count = strncmp(space + 1, "×", strlen("×")) == 0 ||
                              (space > text + 1 && strncmp(space - 2, "×", 2) == 0);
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

static void write_label(Text *out, Map *map, const Label *label, Dot middle, const char *kind,
                        const char *colour)
{
    const Box box = label_box(label, middle);
    take(&map->room, box);
    for (size_t i = 0; i < label->count; i++)
        markup(out, "<text class=\"%s\" fill=\"%s\" x=\"%.1f\" y=\"%.1f\">%s</text>", kind, colour, middle.x,
               box.top + (double)(i + 1) * LEADING - 1.5, label->lines[i]);
    text_add(out, "\n");
}

static Dot nearest_in(Box box, Dot dot)
{
    return (Dot){fmin(box.right, fmax(box.left, dot.x)), fmin(box.bottom, fmax(box.top, dot.y))};
}

/* Tries round the box, behind it first and then further and further off, with a line back to it. */
static void label_beside(Text *out, Map *map, const Label *label, Box box, RrAngle facing, const char *kind,
                         const char *colour)
{
    static const int turns[] = {180, 0, 90, 270, 150, 210, 30, 330, 120, 240, 60, 300};
    const Dot centre = middle_of(box);
    const Box shape = label_box(label, (Dot){0, 0});
    for (int gap = 1; gap < FURTHEST; gap += STRIDE + gap / 4) {
        for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
            const double angle = ((facing + 45) / 90 * 90 + turns[i]) * M_PI / 180;
            const Dot way = {sin(angle), -cos(angle)};
            const double reach = fmin((box.right - centre.x + shape.right + gap) / fmax(fabs(way.x), 1e-9),
                                      (box.bottom - centre.y + shape.bottom + gap) / fmax(fabs(way.y), 1e-9));
            Dot middle = {centre.x + way.x * reach, centre.y + way.y * reach};
            middle.x = fmin(map->room.bounds.right - shape.right,
                            fmax(map->room.bounds.left + shape.right, middle.x));
            const Box place = label_box(label, middle);
            const Dot from = nearest_in(box, middle), to = nearest_in(place, from);
            if (!is_free(&map->room, place) || !is_line_free(&map->room, from.x, from.y, to.x, to.y))
                continue;
            if (gap > 1 || i >= 4) {
                markup(out, "<path class=\"leader\" stroke=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", colour,
                       from.x + (centre.x - from.x) * 0.3, from.y + (centre.y - from.y) * 0.3, to.x, to.y);
                take_line(&map->room, from.x, from.y, to.x, to.y);
            }
            write_label(out, map, label, middle, kind, colour);
            return;
        }
    }
}

static Box unit_box(const Map *map, const Member *unit)
{
    const Dot at = map_dot(map, unit->values[RR_FIELD_AT]->constant.point);
    const Dot size = counter_size(map, unit->values[RR_FIELD_BASE]->constant.size);
    if (size.y == 0)
        return box_around(at.x, at.y, size.x + 1, size.x + 1);
    const double angle = unit->values[RR_FIELD_FACING]->constant.whole * M_PI / 180;
    const double across = fabs(cos(angle)), along = fabs(sin(angle));
    const Box base =
        box_around(at.x, at.y, size.x * across + size.y * along, size.x * along + size.y * across);
    return box_union(base, box_around(at.x + sin(angle) * size.y / 2, at.y - cos(angle) * size.y / 2, 8, 8));
}

void add_unit_labels(Text *out, Map *map)
{
    EACH (const UnitLine, line, map->lines) {
        for (size_t i = 0; i < line->count && has_position(line->first); i++)
            take(&map->room, unit_box(map, line->units[i]));
    }
    size_t count = 0;
    EACH (const UnitLine, line, map->lines) {
        if (!has_position(line->first) || count++ >= MOST_LABELS)
            continue;
        Box box = unit_box(map, line->first);
        for (size_t i = 1; i < line->count; i++)
            box = box_union(box, unit_box(map, line->units[i]));
        /* Figures that stand far apart are named one by one. */
        const Box one = unit_box(map, line->first), next = unit_box(map, line->units[line->count > 1]);
        const bool is_scattered =
            line->count <= 6 && fmax(fabs(next.left - one.left), fabs(next.top - one.top)) > WRAP_WIDTH * 0.8;
        for (size_t i = 0; i < (is_scattered ? line->count : 1); i++) {
            const Label label =
                wrapped(map->arena, is_scattered ? line->units[i]->name.text : line_name(map->arena, line));
            label_beside(out, map, &label, is_scattered ? unit_box(map, line->units[i]) : box,
                         line->first->values[RR_FIELD_FACING]->constant.whole, "name",
                         side_colour(map->arena, map->rules, line->side->index));
        }
    }
}

/* How many other areas would be taken for the one that a label there names. */
static int rivals_at(const Map *map, const Member *area, Dot dot)
{
    int count = 0;
    EACH (const Member, other, area->family->members)
        count +=
            other != area && !other->is_spare && other->index < MOST_LABELS && is_in_area(map, other, dot);
    return count;
}

static bool label_inside(Text *out, Map *map, const Label *label, const Member *area, const char *colour)
{
    enum { TRIES = 14, RIVAL_COST = 150 };
    const Box box = area_box(map, area);
    const Dot centre = middle_of(box);
    Dot best = {0};
    double least = INFINITY;
    for (int across = -TRIES; across <= TRIES; across++) {
        for (int down = -TRIES; down <= TRIES; down++) {
            const Dot dot = {centre.x + (box.right - centre.x) * across / (TRIES + 2),
                             centre.y + (box.bottom - centre.y) * down / (TRIES + 2)};
            double cost = hypot(dot.x - centre.x, dot.y - centre.y);
            if (cost >= least || !is_in_area(map, area, dot) || !is_free(&map->room, label_box(label, dot)))
                continue;
            cost += RIVAL_COST * rivals_at(map, area, dot);
            best = cost < least ? dot : best;
            least = fmin(least, cost);
        }
    }
    if (!isinf(least))
        write_label(out, map, label, best, "place", colour);
    return !isinf(least);
}

static void add_area_label(Text *out, Map *map, const Member *area)
{
    const UnitLine *const arrival = first_arrival(map, area);
    Label label = wrapped(map->arena, spoken_name(map->arena, area->name.text));
    const char *colour = "#33302a";
    if (arrival != NULL) {
        const char *const side = arrival->side->name.text;
        add_label_line(map->arena, &label,
                       arrival->turn > 1 ? arena_format(map->arena, "%s, turn %d", side, arrival->turn)
                                         : arena_format(map->arena, "(%s)", side));
        colour = side_colour(map->arena, map->rules, arrival->side->index);
    }
    const Box box = area_box(map, area);
    if (box.left <= box.right && box.top <= box.bottom && !label_inside(out, map, &label, area, colour))
        label_beside(out, map, &label, box, 0, "place", colour);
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
