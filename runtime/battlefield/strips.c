#include "battlefield/strips.h"

#include "battlefield/battlefield.h"

#include <stdlib.h>
#include <string.h>

bool rr_strips_make(Strips *strips, int32_t members)
{
    size_t words = (size_t)members / WORD_BITS + 1;
    *strips = (Strips){.words = words,
                       .sets = calloc(words * EDGE_COUNT * STRIP_COUNT, sizeof *strips->sets),
                       .joins = malloc(words * WORD_BITS * sizeof *strips->joins)};
    if (strips->joins != NULL)
        memset(strips->joins, STRIP_COUNT, words * WORD_BITS * sizeof *strips->joins);
    return strips->sets != NULL && strips->joins != NULL;
}

void rr_strips_free(Strips *strips)
{
    free(strips->sets);
    free(strips->joins);
}

void rr_strips_cover(Strips *strips, Box extent)
{
    if (extent.low.x > extent.high.x)
        extent = (Box){{0, 0}, {0, 0}};
    strips->origin = extent.low;
    strips->scale = (Vector){STRIP_COUNT / greater(extent.high.x - extent.low.x, RR_FOOT),
                             STRIP_COUNT / greater(extent.high.y - extent.low.y, RR_FOOT)};
}

/* Only the strips that the edge has crossed change their minds. */
static inline void move_edge(Strips *strips, int32_t member, Edge edge, int32_t to)
{
    int32_t from = strips->joins[member][edge];
    size_t words = strips->words;
    strips->joins[member][edge] = (uint8_t)to;
    RrWord *word = strip_set(strips, edge, from < to ? from : to) + member / WORD_BITS;
    for (size_t crossed = (size_t)abs(to - from); crossed > 0; crossed--)
        word[(crossed - 1) * words] ^= bit_of(member);
}

void rr_strips_put(Strips *strips, int32_t member, const Box *bounds)
{
    if (bounds == NULL) {
        move_edge(strips, member, WEST_EDGE, STRIP_COUNT);
        return;
    }
    Vector origin = strips->origin;
    Vector scale = strips->scale;
    move_edge(strips, member, WEST_EDGE, strip_of(bounds->low.x, origin.x, scale.x));
    move_edge(strips, member, SOUTH_EDGE, strip_of(bounds->low.y, origin.y, scale.y));
    move_edge(strips, member, EAST_EDGE, strip_of(bounds->high.x, origin.x, scale.x) + 1);
    move_edge(strips, member, NORTH_EDGE, strip_of(bounds->high.y, origin.y, scale.y) + 1);
}
