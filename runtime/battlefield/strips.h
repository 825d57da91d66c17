/* An index of boxes. The table is cut into strips both ways, and each strip keeps the sets of the boxes that
 * have begun by it and that have ended before it. Four of those sets give all that may meet another box. */
#ifndef RAMROD_BATTLEFIELD_STRIPS_H
#define RAMROD_BATTLEFIELD_STRIPS_H

#include "battlefield/twins.h"

/* Finer strips sift better, but each move crosses more of them. */
enum { STRIP_COUNT = 128, USUAL_STRIPS = 64 };

typedef enum { WEST_EDGE, SOUTH_EDGE, EAST_EDGE, NORTH_EDGE, EDGE_COUNT } Edge;

/* One word of each of a strip's sets. */
typedef struct {
    RrWord edges[EDGE_COUNT];
} StripWords;

typedef struct {
    Vector origin;
    double scale; /* Strips to a micrometre. */
    size_t words;
    StripWords *sets;             /* By strip, and then by word. */
    int32_t (*joins)[EDGE_COUNT]; /* For each member and edge, the first strip whose set holds it. */
} Strips;

/* The sets that bear on one box. */
typedef struct {
    const StripWords *strips[EDGE_COUNT];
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

/* As strip_of, both ways at once, but with the fractions left on. */
static inline Twin strips_of(const Strips *strips, Vector point)
{
    Twin place = (twin_of(point) - twin_of(strips->origin)) * strips->scale;
    return twin_greater(twin_lesser(place, (Twin){STRIP_COUNT - 1, STRIP_COUNT - 1}), (Twin){0, 0});
}

static inline StripWords *strip_at(const Strips *strips, int64_t strip)
{
    return strips->sets + (size_t)strip * strips->words;
}

static inline Window window_on(const Strips *strips, Box box)
{
    Twin low = strips_of(strips, box.low);
    Twin high = strips_of(strips, box.high);
    return (Window){{[WEST_EDGE] = strip_at(strips, (int64_t)high[0]),
                     [SOUTH_EDGE] = strip_at(strips, (int64_t)high[1]),
                     [EAST_EDGE] = strip_at(strips, (int64_t)low[0]),
                     [NORTH_EDGE] = strip_at(strips, (int64_t)low[1])}};
}

static inline RrWord past_edge(const Window *window, Edge edge, int32_t word)
{
    return window->strips[edge][word].edges[edge];
}

/* One word of the set of members that meet the window's box, or come within a strip of it. */
static inline RrWord in_window(const Window *window, int32_t word)
{
    return past_edge(window, WEST_EDGE, word) & past_edge(window, SOUTH_EDGE, word) &
           ~(past_edge(window, EAST_EDGE, word) | past_edge(window, NORTH_EDGE, word));
}

#endif
