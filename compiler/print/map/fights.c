/* Where units fought and fell over many games, gathered into patches of the table. */
#include "print/map/map.h"

#include <math.h>

/* The side of a patch, in the picture's units. */
enum { PATCH = 30 };

/* It is in the picture, which can then be shown without its page. */
static const char STYLE[] = "<style>.fought { fill: #e08a1e; fill-opacity: .45; stroke: #8a4d00; }\n"
                            ".fell { stroke: #111; stroke-width: 2.5; stroke-linecap: round; }</style>\n";

typedef struct {
    Dot sum;
    double count;
} Patch;

typedef void MarkWriter(Text *out, Dot at, double radius);

static void add_disc(Text *out, Dot at, double radius)
{
    markup(out, "<circle class=\"fought\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>\n", at.x, at.y, radius);
}

static void add_cross(Text *out, Dot at, double radius)
{
    markup(out, "<path class=\"fell\" d=\"M%.1f %.1fl%.1f %.1fm0 %.1fl%.1f %.1f\"/>\n", at.x - radius / 2,
           at.y - radius / 2, radius, radius, -radius, -radius, radius);
}

/* A mark stands at the mean of its patch's places, and its area goes by their number. */
static void add_marks(Text *out, const Map *map, PointList places, MarkWriter *add_mark)
{
    const size_t columns = (size_t)(map->width / PATCH) + 1,
                 count = columns * ((size_t)(map->height / PATCH) + 1);
    Patch *const patches = NEW_ARRAY(map->arena, Patch, count);
    double most = 0;
    for (size_t i = 0; i < places.count; i++) {
        const Dot dot = map_dot(map, places.items[i]);
        const Dot at = {fmin(fmax(dot.x, 0), map->width), fmin(fmax(dot.y, 0), map->height)};
        Patch *const patch = &patches[(size_t)(at.y / PATCH) * columns + (size_t)(at.x / PATCH)];
        *patch = (Patch){{patch->sum.x + at.x, patch->sum.y + at.y}, patch->count + 1};
        most = fmax(most, patch->count);
    }
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        if (patch->count > 0)
            add_mark(out, (Dot){patch->sum.x / patch->count, patch->sum.y / patch->count},
                     fmax(2, 0.7 * PATCH * sqrt(patch->count / most)));
    }
}

static void add_key(Map *map, const char *name, MarkWriter *add_mark, double radius)
{
    Text sample = {.arena = map->arena};
    add_mark(&sample, (Dot){0}, radius);
    PUSH(map->arena, map->keys, ((MapKey){name, text_string(&sample)}));
}

Html fight_map(Arena *arena, const Ruleset *rules, PointList fights, PointList falls)
{
    PointList all = {0};
    for (size_t i = 0; i < fights.count + falls.count; i++)
        PUSH(arena, all, i < fights.count ? fights.items[i] : falls.items[i - fights.count]);
    if (all.count == 0)
        return NULL;
    Map *const map = map_new(printout_new(arena, rules, RR_MEASURE_AS_WRITTEN, false), all);
    Text marks = {.arena = arena};
    text_add(&marks, STYLE);
    add_key(map, "fought here", add_disc, 8);
    add_key(map, "destroyed here", add_cross, 12);
    add_marks(&marks, map, fights, add_disc);
    add_marks(&marks, map, falls, add_cross);
    return bare_map(map, text_string(&marks));
}
