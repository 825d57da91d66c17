/* Small functions that the runtime and generated modules share, so that both get the same answers. */
#ifndef RAMROD_INLINE_H
#define RAMROD_INLINE_H

#include "ramrod_module.h"

#if defined(__GNUC__) && !defined(__TINYC__)
/* To copy these into a function that is too long to optimise would only make it longer. */
#ifdef RR_HAS_LONG_FUNCTION
#define RR_INLINE static inline
#else
#define RR_INLINE static inline __attribute__((always_inline))
#endif
#define RR_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define RR_INLINE static inline
#define RR_RARELY(condition) (condition)
#endif

/* Moves on just as a draw does. */
RR_INLINE uint64_t rr_skip_random(RrRandom *random)
{
    return random->state += 0x9e3779b97f4a7c15U;
}

RR_INLINE uint64_t rr_random_bits(RrRandom *random)
{
    uint64_t bits = rr_skip_random(random);
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Uniform in [0, bound), by Lemire's method: the few draws that would bias it are thrown back. */
RR_INLINE uint32_t rr_random_below(RrRandom *random, uint32_t bound)
{
    uint64_t product = (rr_random_bits(random) >> 32) * bound;
    if (RR_RARELY((uint32_t)product < bound)) {
        const uint32_t biased = (0U - bound) % bound;
        while ((uint32_t)product < biased)
            product = (rr_random_bits(random) >> 32) * bound;
    }
    return (uint32_t)(product >> 32);
}

RR_INLINE bool rr_is_logging(const RrGame *game)
{
    return game->listener != NULL && game->quiet == 0;
}

RR_INLINE bool rr_is_listed(RrPattern pattern)
{
    return pattern.high == RR_NONE && pattern.low != RR_NONE;
}

/* From the lowest value that fits to the highest. */
RrPattern rr_pattern_span(RrPattern pattern);
RrPattern rr_either_pattern(RrGame *game, RrPattern a, RrPattern b, int32_t site);

/* An absent pattern matches nothing. */
RR_INLINE bool rr_fits(int64_t value, RrPattern pattern)
{
    if (RR_RARELY(pattern.high == RR_NONE))
        return (pattern.low >> (value < 0                ? 0
                                : value > RR_MOST_LISTED ? RR_MOST_LISTED + 2
                                                         : (int32_t)value + 1) &
                1) != 0;
    return pattern.low != RR_NONE && value >= pattern.low && value <= pattern.high;
}

RR_INLINE int64_t rr_divide_rounding(int64_t dividend, int64_t divisor, bool up)
{
    const int64_t quotient = dividend / divisor;
    if (dividend % divisor == 0)
        return quotient;
    const bool is_negative = (dividend < 0) != (divisor < 0);
    if (up)
        return is_negative ? quotient : quotient + 1;
    return is_negative ? quotient - 1 : quotient;
}

#define RR_UNADJUSTED ((RrAdjustment){0, 1, 1, 0, 0, RR_NONE, RR_NONE, 0, 0})

RR_INLINE bool rr_overflows(int64_t value)
{
    return (uint64_t)value + RR_LARGEST > 2 * (uint64_t)RR_LARGEST;
}

/* Adds one modifier to an adjustment; the caller checks that its parts still fit 32 bits. `parts` is 2 if a
 * factor is in halves, and otherwise 1. */
RR_INLINE void rr_fold(RrAdjustment *adjustment, RrOperation operation, int32_t amount, int32_t parts)
{
    if (operation == RR_ADD || operation == RR_SUBTRACT) {
        adjustment->sum += operation == RR_ADD ? amount : -(int64_t)amount;
    } else if (operation == RR_MULTIPLY || operation == RR_DIVIDE) {
        /* 0.75 is 3/4 and not 7500/10000, so that several factors fit in one fraction. */
        for (int32_t prime = 2; parts > 2 && prime <= 5; prime += 3) {
            for (; amount % prime == 0 && parts % prime == 0; parts /= prime)
                amount /= prime;
        }
        adjustment->numerator *= operation == RR_MULTIPLY ? amount : parts;
        adjustment->denominator *= operation == RR_MULTIPLY ? parts : amount;
    } else if (operation == RR_SET_TO) {
        adjustment->set = amount;
        adjustment->set_by = 1; /* A module then puts its site here. */
    } else if (operation == RR_AT_LEAST) {
        adjustment->least = amount > adjustment->least ? amount : adjustment->least;
    } else if (operation == RR_AT_MOST) {
        adjustment->most =
            adjustment->most == RR_NONE || amount < adjustment->most ? amount : adjustment->most;
    }
}

/* Each part of an adjustment fits 32 bits, so this cannot overflow; the caller checks what it gives. */
RR_INLINE int64_t rr_apply(const RrAdjustment *adjustment, int32_t value)
{
    int64_t result = ((adjustment->set_by != 0 ? adjustment->set : value) + adjustment->sum);
    result *= adjustment->numerator;
    if (adjustment->denominator != 1)
        result = rr_divide_rounding(result, adjustment->denominator,
                                    adjustment->rounds_up && !adjustment->rounds_down);
    if (adjustment->least != RR_NONE && result < adjustment->least)
        result = adjustment->least;
    if (adjustment->most != RR_NONE && result > adjustment->most)
        result = adjustment->most;
    return result;
}

/* The word must not be zero. */
RR_INLINE int32_t rr_lowest_bit(RrWord word)
{
#if defined(__GNUC__) && !defined(__TINYC__)
    return __builtin_ctzll(word);
#else
    int32_t bit = 0;
    for (int32_t width = 32; width > 0; width /= 2) {
        if ((word & (((RrWord)1 << width) - 1)) == 0) {
            word >>= width;
            bit += width;
        }
    }
    return bit;
#endif
}

RR_INLINE int32_t rr_bit_count(RrWord word)
{
    word -= (word >> 1) & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + ((word >> 2) & 0x3333333333333333U);
    return (int32_t)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56);
}

RR_INLINE bool rr_words_have(const RrWord *words, RrMember member)
{
    return (words[(uint32_t)member / 64] >> ((uint32_t)member % 64) & 1) != 0;
}

RR_INLINE void rr_words_add(RrWord *words, RrMember member)
{
    words[(uint32_t)member / 64] |= (RrWord)1 << ((uint32_t)member % 64);
}

RR_INLINE void rr_words_remove(RrWord *words, RrMember member)
{
    words[(uint32_t)member / 64] &= ~((RrWord)1 << ((uint32_t)member % 64));
}

RR_INLINE int32_t rr_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

RR_INLINE int32_t rr_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Along d4, d6, d8, d10 and d12, and no further. A die of the author's own stays as it is. */
static inline int32_t rr_stepped_die(int32_t die, int32_t steps)
{
    if (die < 1 || steps == 0 || (steps > 0 ? die >= 12 : die <= 4))
        return die;
    const int32_t half = steps > 0 ? rr_max(die / 2, 1) : (rr_min(die, 14) + 1) / 2;
    return 2 * rr_max(2, rr_min(6, half + rr_min(steps, 6)));
}

#endif
