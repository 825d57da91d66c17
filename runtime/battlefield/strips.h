/* An index of boxes. The table is cut into strips both ways, and each strip keeps the sets of the boxes that
 * have begun by it and that have ended before it. Four of those sets give all that may meet another box. */
#ifndef RAMROD_BATTLEFIELD_STRIPS_H
#define RAMROD_BATTLEFIELD_STRIPS_H

#include "battlefield/plane.h"

enum { STRIP_COUNT = 64 };

typedef enum { WEST_EDGE, SOUTH_EDGE, EAST_EDGE, NORTH_EDGE, EDGE_COUNT } Edge;

typedef struct {
    Vector origin;
    double scale; /* Strips to a micrometre. */
    size_t words;
    RrWord *sets;                 /* By edge, and then by strip. */
    int32_t (*joins)[EDGE_COUNT]; /* For each member and edge, the first strip whose set holds it. */
} Strips;

/* The sets that bear on one box. */
typedef struct {
    const RrWord *sets[EDGE_COUNT];
} Window;

/* They start with no member anywhere. False if memory is short. */
bool rr_strips_make(Strips *strips, int32_t members);
void rr_strips_free(Strips *strips);
/* Spreads `count` strips over a box, before any member is put in. What lies outside it is in the outermost.
 */
void rr_strips_cover(Strips *strips, Box extent, double count);
/* With NULL for its bounds, the member is nowhere. */
void rr_strips_put(Strips *strips, int32_t member, const Box *bounds);

static inline int32_t strip_of(double coordinate, double origin, double scale)
{
    return (int32_t)greater(lesser((coordinate - origin) * scale, STRIP_COUNT - 1), 0);
}

static inline RrWord *strip_set(const Strips *strips, Edge edge, int32_t strip)
{
    return strips->sets + (size_t)((int32_t)edge * STRIP_COUNT + strip) * strips->words;
}

static inline Window window_on(const Strips *strips, Box box)
{
    Vector origin = strips->origin;
    double scale = strips->scale;
    return (Window){{strip_set(strips, WEST_EDGE, strip_of(box.high.x, origin.x, scale)),
                     strip_set(strips, SOUTH_EDGE, strip_of(box.high.y, origin.y, scale)),
                     strip_set(strips, EAST_EDGE, strip_of(box.low.x, origin.x, scale)),
                     strip_set(strips, NORTH_EDGE, strip_of(box.low.y, origin.y, scale))}};
}

/* One word of the set of members that meet the window's box, or come within a strip of it. */
static inline RrWord in_window(const Window *window, int32_t word)
{
    return window->sets[WEST_EDGE][word] & window->sets[SOUTH_EDGE][word] &
           ~(window->sets[EAST_EDGE][word] | window->sets[NORTH_EDGE][word]);
}

#endif
