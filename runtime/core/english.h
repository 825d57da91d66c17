/* Small words that messages, reports and sheets share. */
#ifndef RAMROD_CORE_ENGLISH_H
#define RAMROD_CORE_ENGLISH_H

#include "ramrod_module.h"

static inline const char *rr_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static inline const char *rr_cell_noun(RrGridKind grid, bool is_one)
{
    return grid == RR_GRID_HEXES ? (is_one ? "hex" : "hexes") : (is_one ? "square" : "squares");
}

/* What goes before an item of a list, where `last` is such as " and ". */
static inline const char *rr_list_joint(size_t index, size_t count, const char *last)
{
    return index == 0 ? "" : index + 1 == count ? last : ", ";
}

/* The nearest of the eight. */
static inline const char *rr_compass_point(RrAngle angle)
{
    static const char *const names[] = {"north", "north-east", "east", "south-east",
                                        "south", "south-west", "west", "north-west"};
    return names[(angle % 360 + 360 + 22) / 45 % 8];
}

#endif
