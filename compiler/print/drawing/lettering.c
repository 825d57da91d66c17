/* Measures text, and keeps track of where a picture has room for it. */
#include "print/drawing/lettering.h"

#include "libraries/unicode.h"

#include <math.h>
#include <string.h>

/* As a share of the font's size. */
static double letter_width(const char *text)
{
    static const struct {
        const char *characters;
        double width;
    } classes[] = {
        {"ijl'|", 0.24}, {" !,./:;I[]\\ft", 0.29}, {"()-r\"*`{}", 0.36},    {"ckszvxyJ", 0.51}, {"mM%", 0.89},
        {"W@", 1.0},     {"wCDGHNOQRU", 0.77},     {"ABEFKPSTVXYZ&", 0.68},
    };
    if ((unsigned char)*text >= 0x80) {
        const size_t length = character_size(text);
        return (length == 2 ? 0.72 : 0.9) * (double)text_width(text, length);
    }
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (strchr(classes[i].characters, *text) != NULL)
            return classes[i].width;
    }
    return 0.58;
}

double lettering_width(const char *text, double size)
{
    double width = 0;
    for (; *text != '\0'; text += character_size(text))
        width += letter_width(text);
    return width * size;
}

const char *shortened(Arena *arena, const char *text, double size, double room)
{
    if (lettering_width(text, size) <= room)
        return text;
    const char *end = text;
    for (double width = size; *end != '\0' && (width += letter_width(end) * size) <= room;)
        end += character_size(end);
    return arena_format(arena, "%.*s…", (int)(end - text), text);
}

double round_step(double rough)
{
    const double power = pow(10, floor(log10(rough))), lead = rough / power - 1e-9;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

Box box_around(double x, double y, double width, double height)
{
    return (Box){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

Box box_union(Box a, Box b)
{
    return (Box){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right), fmax(a.bottom, b.bottom)};
}

bool has_room_for(const Room *room, Box box)
{
    const Box bounds = room->bounds;
    if (box.left < bounds.left || box.right > bounds.right || box.top < bounds.top ||
        box.bottom > bounds.bottom)
        return false;
    for (size_t i = 0; i < room->taken.count; i++) {
        const Box other = room->taken.items[i];
        if (box.left < other.right && other.left < box.right && box.top < other.bottom &&
            other.top < box.bottom)
            return false;
    }
    return true;
}

void take_room(Room *room, Box box)
{
    PUSH(room->arena, room->taken, box);
}

/* A line counts as a row of dots, closer together than a line of text is high. */
enum { DOT_PITCH = 5 };

static int dot_count(double x1, double y1, double x2, double y2)
{
    return (int)ceil(hypot(x2 - x1, y2 - y1) / DOT_PITCH);
}

static Box dot(double x1, double y1, double x2, double y2, double along)
{
    return box_around(x1 + (x2 - x1) * along, y1 + (y2 - y1) * along, 2, 2);
}

bool is_line_free(const Room *room, double x1, double y1, double x2, double y2)
{
    const int count = dot_count(x1, y1, x2, y2);
    for (int i = 1; i < count; i++) {
        if (!has_room_for(room, dot(x1, y1, x2, y2, (double)i / count)))
            return false;
    }
    return true;
}

void take_line(Room *room, double x1, double y1, double x2, double y2)
{
    const int count = dot_count(x1, y1, x2, y2);
    for (int i = 1; i < count; i++)
        take_room(room, dot(x1, y1, x2, y2, (double)i / count));
}
