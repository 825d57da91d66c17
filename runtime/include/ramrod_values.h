/* Checked arithmetic, sets and events for generated modules; see ramrod_generated.h. */
#ifndef RAMROD_VALUES_H
#define RAMROD_VALUES_H

#include "ramrod_inline.h"

#ifdef RR_STRAIGHT
#define RR_CAN_PAUSE false
#else
#define RR_CAN_PAUSE true
#endif
/* Where `sim` compiles for a processor that has these, a few things are done another way, to the same end. */
#if defined(RR_STRAIGHT) && defined(__AVX2__) && defined(__BMI2__) && defined(__x86_64__)
#define RR_HAS_LANES 1
#else
#define RR_HAS_LANES 0
#endif
#define RR_LOGGING(g) (RR_CAN_PAUSE && RR_RARELY(rr_is_logging(g)))

/* ---- Values that must be there ---- */

RR_INLINE int32_t rr_some(RrGame *g, int32_t value, int32_t site)
{
    if (RR_RARELY(value == RR_NONE))
        rr_fail(g, RR_ERROR_ABSENT, site, 0);
    return value;
}

RR_INLINE int32_t rr_some_found(RrGame *g, int32_t found, int32_t site)
{
    if (RR_RARELY(found == RR_NONE))
        rr_fail_with(g, RR_ERROR_ABSENT, site, "this is none, because there was nothing to pick from",
                     "test the set with any(...) first, or the answer with \"is not none\"");
    return found;
}

RR_INLINE RrPoint rr_some_point(RrGame *g, RrPoint point, int32_t site)
{
    rr_some(g, point.x, site);
    return point;
}

RR_INLINE RrSize rr_some_size(RrGame *g, RrSize size, int32_t site)
{
    rr_some(g, size.width, site);
    return size;
}

RR_INLINE RrPattern rr_some_pattern(RrGame *g, RrPattern pattern, int32_t site)
{
    rr_some(g, pattern.low, site);
    return pattern;
}

RR_INLINE RrDice rr_some_dice(RrGame *g, RrDice dice, int32_t site)
{
    rr_some(g, dice.count, site);
    return dice;
}

/* ---- Arithmetic ---- */

RR_INLINE int32_t rr_narrow(RrGame *g, int64_t value, int32_t site)
{
    if (RR_RARELY(rr_overflows(value)))
        rr_fail(g, RR_ERROR_OVERFLOW, site, 0);
    return (int32_t)value;
}

RR_INLINE int32_t rr_add(RrGame *g, int32_t a, int32_t b, int32_t site)
{
    return rr_narrow(g, (int64_t)a + b, site);
}

RR_INLINE int32_t rr_subtract(RrGame *g, int32_t a, int32_t b, int32_t site)
{
    return rr_narrow(g, (int64_t)a - b, site);
}

RR_INLINE int32_t rr_multiply(RrGame *g, int32_t a, int32_t b, int32_t site)
{
    return rr_narrow(g, (int64_t)a * b, site);
}

enum { RR_DOWN, RR_UP };

RR_INLINE int32_t rr_scale(RrGame *g, int32_t a, int32_t times, int32_t over, int32_t rounding, int32_t site)
{
    if (RR_RARELY(over == 0))
        rr_fail(g, RR_ERROR_DIVISION_BY_ZERO, site, 0);
    return rr_narrow(g, rr_divide_rounding((int64_t)a * times, over, rounding == RR_UP), site);
}

RR_INLINE int32_t rr_abs(int32_t a)
{
    return a < 0 ? -a : a;
}

/* A function, so that comparing a value with itself draws no warning from the C compiler. */
RR_INLINE int64_t rr_difference(int32_t a, int32_t b)
{
    return (int64_t)a - b;
}

RR_INLINE bool rr_same_point(RrPoint a, RrPoint b)
{
    return a.x == b.x && (a.x == RR_NONE || a.y == b.y);
}

RR_INLINE bool rr_same_size(RrSize a, RrSize b)
{
    return a.width == b.width && (a.width == RR_NONE || a.depth == b.depth);
}

RR_INLINE bool rr_same_pattern(RrPattern a, RrPattern b)
{
    return a.low == b.low && (a.low == RR_NONE || a.high == b.high);
}

RR_INLINE bool rr_same_dice(RrDice a, RrDice b)
{
    return a.count == b.count &&
           (a.count == RR_NONE || (a.die == b.die && a.scale == b.scale && a.bonus == b.bonus));
}

/* Above zero if the part is more than that percentage of the whole. */
RR_INLINE int64_t rr_beyond_share(int32_t part, int32_t percent, int32_t whole)
{
    return (int64_t)part * 100 - (int64_t)percent * whole;
}

RR_INLINE RrSize rr_size(RrLength width, RrLength depth)
{
    return (RrSize){rr_max(width, 0), rr_max(depth, 0)};
}

RR_INLINE bool rr_is_troop(const RrMember *parents, RrMember troop, RrMember wanted)
{
    while (troop != wanted && troop != RR_NONE && wanted != RR_NONE)
        troop = parents[troop];
    return troop == wanted;
}

RR_INLINE RrPoint rr_shift(RrGame *g, RrPoint a, RrPoint b, int32_t sign, int32_t site)
{
    return (RrPoint){rr_add(g, a.x, sign * b.x, site), rr_add(g, a.y, sign * b.y, site)};
}

RR_INLINE void rr_step(RrGame *g, int64_t steps, int32_t site)
{
    if (RR_RARELY((g->steps_left -= steps) < 0))
        rr_fail(g, RR_ERROR_ENDLESS, site, 0);
}

/* ---- Sets ---- */

typedef struct {
    RrWord words[RR_SET_WORDS];
} RrSet;

#define RR_EMPTY ((RrSet){{0}})

/* Unrolled, a set of a few words can live in registers. */
#if RR_HAS_LANES && RR_SET_WORDS <= 8
#define RR_WORD_BY_WORD _Pragma("GCC unroll 8")
#else
#define RR_WORD_BY_WORD
#endif

RR_INLINE RrSet rr_both(RrSet a, RrSet b)
{
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

RR_INLINE RrSet rr_either(RrSet a, RrSet b)
{
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

RR_INLINE RrSet rr_except(RrSet a, RrSet b)
{
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

/* With one word the index is known, which lets the set live in a register. */
#define RR_WORD_OF(member) (RR_SET_WORDS == 1 ? 0 : (uint32_t)(member) / 64)
#define RR_BIT_OF(member) ((RrWord)1 << ((uint32_t)(member) % 64))

RR_INLINE bool rr_is_among(const RrWord *words, RrMember member)
{
    return member != RR_NONE && (words[RR_WORD_OF(member)] & RR_BIT_OF(member)) != 0;
}

/* A function would copy a long set to look at one bit of it. */
#define rr_contains(set, member) rr_is_among((set).words, member)

RR_INLINE void rr_include(RrSet *set, RrMember member)
{
    if (member != RR_NONE)
        set->words[RR_WORD_OF(member)] |= RR_BIT_OF(member);
}

RR_INLINE void rr_exclude(RrSet *set, RrMember member)
{
    if (member != RR_NONE)
        set->words[RR_WORD_OF(member)] &= ~RR_BIT_OF(member);
}

RR_INLINE RrSet rr_with(RrSet set, RrMember member)
{
    rr_include(&set, member);
    return set;
}

RR_INLINE RrSet rr_without(RrSet set, RrMember member)
{
    rr_exclude(&set, member);
    return set;
}

RR_INLINE int32_t rr_count(RrSet set)
{
    int32_t count = 0;
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        count += rr_bit_count(set.words[i]);
    return count;
}

/* Word by word, because a wide load just after rr_take's narrow store would stall the processor. */
RR_INLINE bool rr_any_left(const RrSet *set)
{
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++) {
        if (set->words[i] != 0)
            return true;
    }
    return false;
}

RR_INLINE bool rr_any(RrSet set)
{
    return rr_any_left(&set);
}

/* Takes the first member out of a set that has one. */
RR_INLINE RrMember rr_take(RrSet *set)
{
    RrMember member = RR_NONE;
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++) {
        if (i == RR_SET_WORDS - 1 || set->words[i] != 0) {
            member = i * 64 + rr_lowest_bit(set->words[i]);
            set->words[i] &= set->words[i] - 1;
            break;
        }
    }
    return member;
}

static inline RrSet rr_set_of(const RrMember *list, int32_t count)
{
    RrSet set = RR_EMPTY;
    for (int32_t i = 0; i < count; i++)
        set = rr_with(set, list[i]);
    return set;
}

/* Takes the first of the list that is still in the set, which has one. */
static inline RrMember rr_take_in_order(RrSet *set, const RrMember *list, int32_t count)
{
    int32_t place = 0;
    while (place < count - 1 && !rr_contains(*set, list[place]))
        place++;
    rr_exclude(set, list[place]);
    return list[place];
}

/* Takes the member whose row of keys is lowest, and the first of equals. The set is not empty. */
static inline RrMember rr_take_least(RrSet *set, const RrNumber *keys, int32_t width)
{
    RrSet rest = *set;
    RrMember least = rr_take(&rest);
    while (rr_any_left(&rest)) {
        const RrMember other = rr_take(&rest);
        int32_t i = 0;
        while (i < width - 1 && keys[other * width + i] == keys[least * width + i])
            i++;
        least = keys[other * width + i] < keys[least * width + i] ? other : least;
    }
    rr_exclude(set, least);
    return least;
}

/* Drops members that are no longer wanted, as far as the first that is, and says whether there is one. */
RR_INLINE bool rr_any_still(RrSet *set, const RrWord *wanted)
{
    RR_WORD_BY_WORD
    for (int32_t i = 0; i < RR_SET_WORDS; i++) {
        if ((set->words[i] &= wanted[i]) != 0)
            return true;
    }
    return false;
}

RR_INLINE RrMember rr_first(RrSet set)
{
    return rr_any(set) ? rr_take(&set) : RR_NONE;
}

RR_INLINE RrMember rr_only(RrSet set)
{
    return rr_count(set) == 1 ? rr_first(set) : RR_NONE;
}

/* Counting from 1; RR_NONE if there are not that many. */
RR_INLINE RrMember rr_nth(RrSet set, int32_t place)
{
    while (rr_any(set)) {
        const RrMember member = rr_take(&set);
        if (--place == 0)
            return member;
    }
    return RR_NONE;
}

/* ---- Events ---- */

#define RR_LOG(g, ...) \
    do { \
        if (RR_LOGGING(g)) \
            rr_log(g, &(RrEvent){__VA_ARGS__}); \
    } while (0)

static inline void rr_send(RrGame *g, RrEventKind kind, int32_t site, int32_t index, RrValue value)
{
    const RrEvent event = {.kind = kind, .site = site, .index = index, .value = value};
    rr_log(g, &event);
}

static inline RrValue rr_whole_value(int32_t whole)
{
    const RrValue value = {.dice = {whole, 0, 0, 0}};
    return value;
}

RR_INLINE void rr_note(RrGame *g, RrEventKind kind, int32_t site, int32_t whole)
{
    if (RR_LOGGING(g))
        rr_send(g, kind, site, 0, rr_whole_value(whole));
}

#endif
