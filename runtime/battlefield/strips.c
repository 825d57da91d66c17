/* Makes an index of boxes, and keeps it in step as they move. */
#include "battlefield/strips.h"

#include "battlefield/battlefield.h"

#include <stdlib.h>

bool rr_strips_make(Strips *strips, int32_t members)
{
    size_t words = (size_t)members / WORD_BITS + 1;
    *strips = (Strips){.words = words,
                       .sets = calloc(words * STRIP_COUNT, sizeof *strips->sets),
                       .joins = malloc(words * WORD_BITS * sizeof *strips->joins)};
    for (size_t i = 0; strips->joins != NULL && i < words * WORD_BITS * EDGE_COUNT; i++)
        strips->joins[i / EDGE_COUNT][i % EDGE_COUNT] = STRIP_COUNT;
    return strips->sets != NULL && strips->joins != NULL;
}

void rr_strips_free(Strips *strips)
{
    free(strips->sets);
    free(strips->joins);
}

void rr_strips_cover(Strips *strips, Box extent, double count)
{
    if (extent.low.x > extent.high.x)
        extent = (Box){{0, 0}, {0, 0}};
    strips->origin = extent.low;
    Vector size = minus(extent.high, extent.low);
    strips->scale = lesser(count, STRIP_COUNT) / greater(greater(size.x, size.y), RR_FOOT);
}

/* Only the strips that the edge has crossed change. */
static inline void move_edge(const Strips *strips, int32_t member, size_t edge, int32_t to)
{
    int32_t from = strips->joins[member][edge];
    strips->joins[member][edge] = to;
    for (int32_t strip = from < to ? from : to; strip < (from < to ? to : from); strip++)
        strip_at(strips, strip)[(uint32_t)member / WORD_BITS].edges[edge] ^= bit_of(member);
}

void rr_strips_put(Strips *strips, int32_t member, const Box *bounds)
{
    const Strips own = *strips;
    if (bounds == NULL) {
        move_edge(&own, member, WEST_EDGE, STRIP_COUNT);
        return;
    }
    const int32_t strips_now[EDGE_COUNT] = {strip_of(bounds->low.x, own.origin.x, own.scale),
                                            strip_of(bounds->low.y, own.origin.y, own.scale),
                                            strip_of(bounds->high.x, own.origin.x, own.scale) + 1,
                                            strip_of(bounds->high.y, own.origin.y, own.scale) + 1};
    for (size_t edge = 0; edge < EDGE_COUNT; edge++) {
        if (own.joins[member][edge] != strips_now[edge])
            move_edge(&own, member, edge, strips_now[edge]);
    }
}
