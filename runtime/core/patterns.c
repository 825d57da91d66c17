/* Patterns that list their values. */
#include "core/patterns.h"
#include "ramrod_dice.h"

enum { LAST_BIT = RR_MOST_LISTED + 2 };

static bool is_empty(RrPattern pattern)
{
    return pattern.low == RR_NONE || (!rr_is_listed(pattern) && pattern.low > pattern.high);
}

static bool can_be_listed(int32_t end)
{
    return end == -RR_LARGEST || end == RR_LARGEST || (end >= 0 && end <= RR_MOST_LISTED);
}

static bool add_bits(RrPattern pattern, uint32_t *bits)
{
    for (int32_t bit = 0; bit <= LAST_BIT; bit++)
        *bits |= (uint32_t)rr_fits(bit - 1, pattern) << bit;
    return rr_is_listed(pattern) || (can_be_listed(pattern.low) && can_be_listed(pattern.high));
}

bool rr_join_patterns(RrPattern a, RrPattern b, RrPattern *joined)
{
    if (is_empty(a) || is_empty(b)) {
        *joined = is_empty(a) ? b : a;
        return true;
    }
    if (!rr_is_listed(a) && !rr_is_listed(b) && rr_max(a.low, b.low) <= rr_min(a.high, b.high) + 1) {
        *joined = (RrPattern){rr_min(a.low, b.low), rr_max(a.high, b.high)};
        return true;
    }
    uint32_t bits = 0;
    if (!add_bits(a, &bits) || !add_bits(b, &bits))
        return false;
    /* Equal patterns must be held alike, so one that has lost its gaps becomes a range. */
    const RrPattern list = {(int32_t)bits, RR_NONE};
    RrPattern ranges[RR_MOST_RANGES];
    *joined = rr_split_pattern(list, ranges) == 1 ? ranges[0] : list;
    return true;
}

int32_t rr_split_pattern(RrPattern pattern, RrPattern ranges[RR_MOST_RANGES])
{
    ranges[0] = pattern;
    if (!rr_is_listed(pattern))
        return 1;
    int32_t count = 0;
    for (int32_t value = -1; value < LAST_BIT; value++) {
        if (!rr_fits(value, pattern))
            continue;
        if (value < 0 || !rr_fits(value - 1, pattern))
            ranges[count++].low = value < 0 ? -RR_LARGEST : value;
        ranges[count - 1].high = value > RR_MOST_LISTED ? RR_LARGEST : value;
    }
    return count;
}

RrPattern rr_pattern_span(RrPattern pattern)
{
    RrPattern ranges[RR_MOST_RANGES];
    const int32_t count = rr_split_pattern(pattern, ranges);
    return (RrPattern){ranges[0].low, ranges[rr_max(count, 1) - 1].high};
}

RrPattern rr_either_pattern(RrGame *game, RrPattern a, RrPattern b, int32_t site)
{
    RrPattern joined = a;
    if (!rr_join_patterns(a, b, &joined))
        rr_fail_with(game, RR_ERROR_LIMIT, site, "these alternatives cannot be kept as one pattern",
                     "with a gap between them, they must lie from 0 to 28");
    return joined;
}

RrPattern rr_adjusted_list(RrGame *game, RrAdjustment adjustment, RrPattern list, int32_t site)
{
    if (adjustment.set_by != 0) {
        const int64_t only = rr_apply(&adjustment, 0);
        if (rr_overflows(only))
            rr_fail(game, RR_ERROR_OVERFLOW, site, 0);
        return (RrPattern){(int32_t)only, (int32_t)only};
    }
    if (adjustment.sum != 0 || adjustment.numerator != adjustment.denominator ||
        adjustment.least != RR_NONE || adjustment.most != RR_NONE)
        rr_fail_with(game, RR_ERROR_LIMIT, site,
                     "alternatives such as 1 or 6 have no end for a modifier to move",
                     "give all of the new ones, as in: = (1 or 5 or 6)");
    return list;
}
