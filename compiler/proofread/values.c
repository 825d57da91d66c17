/* Arithmetic on sets of values: exact within 64 of the low end, and by the two ends beyond that. */
#include "proofread/values.h"

#include "base/extremes.h"

#include "ramrod_inline.h"

static int64_t clamped(int64_t value)
{
    return larger(-RR_LARGEST, smaller(value, RR_LARGEST));
}

Values values_between(int64_t low, int64_t high)
{
    return low > high ? NO_VALUES : (Values){.low = clamped(low), .high = clamped(high)};
}

bool has_fixed_members(const Family *family)
{
    return family->kind != FAMILY_BUILT_IN || family->index == RR_FAMILY_BAND ||
           family->index == RR_FAMILY_OUTCOME || family->index == RR_FAMILY_ASPECT;
}

Values any_value_of(Type type)
{
    Values values = values_between(-RR_LARGEST, RR_LARGEST);
    if (type.kind == RR_TYPE_FLAG)
        values = values_between(0, 1);
    if (type.kind == RR_TYPE_MEMBER && has_fixed_members(type.family))
        values = values_between(0, (int64_t)type.family->members.count - 1);
    else if (type.kind == RR_TYPE_MEMBER)
        values.low = 0;
    values.may_be_none = type.kind != RR_TYPE_FLAG;
    values.is_vague = true;
    return values;
}

static bool is_empty(Values values)
{
    return values.low > values.high;
}

bool is_impossible(Values values)
{
    return is_empty(values) && !values.may_be_none;
}

bool is_single(Values values)
{
    return values.low == values.high && is_bounded(values);
}

bool is_bounded(Values values)
{
    return values.low > -RR_LARGEST && values.high < RR_LARGEST;
}

bool includes(Values values, int64_t value)
{
    const int64_t offset = value - values.low;
    return offset >= 0 && value <= values.high && (offset >= HOLES_KEPT || (values.holes >> offset & 1) == 0);
}

/* Bit i says whether start + i is among the values. */
static uint64_t window(Values values, int64_t start)
{
    const int64_t first = larger(values.low - start, 0), last = smaller(values.high - start, HOLES_KEPT - 1);
    if (first > last)
        return 0;
    const int64_t shift = values.low - start;
    const uint64_t holes = shift <= -HOLES_KEPT ? 0
                           : shift < 0          ? values.holes >> -shift
                                                : values.holes << shift;
    return (UINT64_MAX << first) & (UINT64_MAX >> (HOLES_KEPT - 1 - last)) & ~holes;
}

/* Takes the window at the low end as the truth, and draws the ends in to values that are there. */
static Values with_window(Values values, uint64_t present)
{
    if (is_empty(values))
        return values;
    if (values.high - values.low < HOLES_KEPT)
        values.high = values.low + (present == 0 ? -1 : HOLES_KEPT - 1 - __builtin_clzll(present));
    const int skipped = present == 0 ? HOLES_KEPT : __builtin_ctzll(present);
    values.holes = skipped == HOLES_KEPT ? 0 : ~present >> skipped;
    values.low += skipped;
    return values;
}

Values values_in_either(Values a, Values b)
{
    Values either = is_empty(a) ? b : a;
    if (!is_empty(a) && !is_empty(b)) {
        either = values_between(smaller(a.low, b.low), larger(a.high, b.high));
        either = with_window(either, window(a, either.low) | window(b, either.low));
    }
    either.may_be_none = a.may_be_none || b.may_be_none;
    either.is_vague = a.is_vague || b.is_vague;
    return either;
}

Values values_in_both(Values a, Values b)
{
    Values both = values_between(larger(a.low, b.low), smaller(a.high, b.high));
    both = with_window(both, window(a, both.low) & window(b, both.low));
    both.may_be_none = a.may_be_none && b.may_be_none;
    both.is_vague = a.is_vague || b.is_vague;
    return both;
}

Values values_outside(Values values, int64_t low, int64_t high)
{
    Values outside = values_in_either(values_in_both(values, values_between(-RR_LARGEST, low - 1)),
                                      values_in_both(values, values_between(high + 1, RR_LARGEST)));
    outside.may_be_none = values.may_be_none;
    return low > high ? values : outside;
}

/* What an operation gives, where it is worked out from the ends of its operands. */
static Values from_ends(int64_t low, int64_t high, Values a, Values b)
{
    Values values =
        is_empty(a) || is_empty(b) ? values_between(-RR_LARGEST, RR_LARGEST) : values_between(low, high);
    values.is_vague = a.is_vague || b.is_vague || is_empty(a) || is_empty(b);
    return values;
}

Values values_added(Values a, Values b)
{
    const bool low_is_open = a.low == -RR_LARGEST || b.low == -RR_LARGEST;
    const bool high_is_open = a.high == RR_LARGEST || b.high == RR_LARGEST;
    const Values sum = from_ends(low_is_open ? -RR_LARGEST : a.low + b.low,
                                 high_is_open ? RR_LARGEST : a.high + b.high, a, b);
    if (!is_bounded(sum))
        return sum;
    uint64_t present = 0;
    for (int i = 0; i < HOLES_KEPT && a.low + i <= a.high; i++)
        present |= includes(a, a.low + i) ? window(b, b.low) << i : 0;
    return with_window(sum, present);
}

Values values_negated(Values a)
{
    return values_multiplied(a, values_between(-1, -1));
}

Values values_multiplied(Values a, Values b)
{
    const int64_t corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    const Values product =
        from_ends(smaller(smaller(corners[0], corners[1]), smaller(corners[2], corners[3])),
                  larger(larger(corners[0], corners[1]), larger(corners[2], corners[3])), a, b);
    if (!is_bounded(product) || a.high - a.low >= HOLES_KEPT || b.high - b.low >= HOLES_KEPT)
        return product;
    uint64_t present = 0;
    for (int64_t x = a.low; x <= a.high; x++) {
        for (int64_t y = b.low; y <= b.high; y++) {
            if (includes(a, x) && includes(b, y) && x * y - product.low < HOLES_KEPT)
                present |= UINT64_C(1) << (x * y - product.low);
        }
    }
    return with_window(product, present);
}

static int64_t end_divided(int64_t end, int64_t divisor, Rounding rounding)
{
    if (end == RR_LARGEST || end == -RR_LARGEST)
        return end;
    return rr_divide_rounding(end, divisor, rounding == ROUND_UP);
}

Values values_divided(Values a, int64_t divisor, Rounding rounding)
{
    if (divisor == 1)
        return a;
    return from_ends(end_divided(a.low, divisor, rounding), end_divided(a.high, divisor, rounding), a, a);
}

Values values_at_least(Values a, Values floor)
{
    return from_ends(larger(a.low, floor.low), larger(a.high, floor.high), a, floor);
}

Values values_at_most(Values a, Values ceiling)
{
    return from_ends(smaller(a.low, ceiling.low), smaller(a.high, ceiling.high), a, ceiling);
}
