/* Checked arithmetic, sets, modifiers and dice for generated modules; see ramrod_generated.h. */
#ifndef RAMROD_VALUES_H
#define RAMROD_VALUES_H

#include "ramrod_inline.h"

#ifdef RR_STRAIGHT
#define RR_CAN_PAUSE false
#else
#define RR_CAN_PAUSE true
#endif
#define RR_LOGGING(g) (RR_CAN_PAUSE && RR_RARELY(rr_is_logging(g)))

/* ---- Arithmetic ---- */

RR_INLINE int32_t rr_narrow(RrGame *g, int64_t value, int32_t site)
{
    if (RR_RARELY((uint64_t)value + RR_LARGEST > 2 * (uint64_t)RR_LARGEST))
        rr_fail(g, RR_ERROR_OVERFLOW, site, 0);
    return (int32_t)value;
}

RR_INLINE int32_t rr_some(RrGame *g, int32_t value, int32_t site)
{
    if (RR_RARELY(value == RR_NONE))
        rr_fail(g, RR_ERROR_ABSENT, site, 0);
    return value;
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

RR_INLINE int32_t rr_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

RR_INLINE int32_t rr_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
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

RR_INLINE RrPoint rr_shift(RrGame *g, RrPoint a, RrPoint b, int32_t sign, int32_t site)
{
    return (RrPoint){rr_add(g, a.x, sign * b.x, site), rr_add(g, a.y, sign * b.y, site)};
}

RR_INLINE void rr_step(RrGame *g, int32_t site)
{
    if (RR_RARELY(--g->steps_left < 0))
        rr_fail(g, RR_ERROR_ENDLESS, site, 0);
}

/* ---- Sets ---- */

typedef struct {
    RrWord words[RR_SET_WORDS];
} RrSet;

#define RR_EMPTY ((RrSet){{0}})

RR_INLINE RrSet rr_both(RrSet a, RrSet b)
{
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

RR_INLINE RrSet rr_either(RrSet a, RrSet b)
{
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

RR_INLINE RrSet rr_except(RrSet a, RrSet b)
{
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

/* With one word the index is known, which lets the set live in a register. */
#define RR_WORD_OF(member) (RR_SET_WORDS == 1 ? 0 : (uint32_t)(member) / 64)
#define RR_BIT_OF(member) ((RrWord)1 << ((uint32_t)(member) % 64))

RR_INLINE bool rr_contains(RrSet set, RrMember member)
{
    return member != RR_NONE && (set.words[RR_WORD_OF(member)] & RR_BIT_OF(member)) != 0;
}

RR_INLINE RrSet rr_with(RrSet set, RrMember member)
{
    if (member != RR_NONE)
        set.words[RR_WORD_OF(member)] |= RR_BIT_OF(member);
    return set;
}

RR_INLINE RrSet rr_without(RrSet set, RrMember member)
{
    if (member != RR_NONE)
        set.words[RR_WORD_OF(member)] &= ~RR_BIT_OF(member);
    return set;
}

RR_INLINE int32_t rr_count(RrSet set)
{
    int32_t count = 0;
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        count += rr_bit_count(set.words[i]);
    return count;
}

RR_INLINE bool rr_any(RrSet set)
{
    RrWord all = 0;
    for (int32_t i = 0; i < RR_SET_WORDS; i++)
        all |= set.words[i];
    return all != 0;
}

/* Takes the first member out of a set that has one. */
RR_INLINE RrMember rr_take(RrSet *set)
{
    int32_t i = 0;
    while (i < RR_SET_WORDS - 1 && set->words[i] == 0)
        i++;
    const RrMember member = i * 64 + rr_lowest_bit(set->words[i]);
    set->words[i] &= set->words[i] - 1;
    return member;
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

#define RR_LOG(g, ...)                                                                                       \
    do {                                                                                                     \
        if (RR_LOGGING(g))                                                                                   \
            rr_log(g, &(RrEvent){__VA_ARGS__});                                                              \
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

/* ---- Modifiers ---- */

RR_INLINE void rr_set_to(RrGame *g, RrAdjustment *adjustment, int32_t value, int32_t site)
{
    if (RR_RARELY(adjustment->set_by != 0 && adjustment->set != value))
        rr_fail(g, RR_ERROR_CONFLICT, site, adjustment->set_by);
    adjustment->set = value;
    adjustment->set_by = site;
    rr_note(g, RR_EVENT_MODIFIER, site, value);
}

/* An `=` on a point, size, pattern or dice. `set_by` is the site of the last one that applied, or 0. */
static inline void rr_replace(RrGame *g, void *target, RrValue value, size_t size, int32_t *set_by,
                              int32_t site)
{
    unsigned char *const to = target;
    const unsigned char *const from = (const unsigned char *)&value;
    for (size_t i = 0; i < size; i++) {
        if (*set_by != 0 && to[i] != from[i])
            rr_fail(g, RR_ERROR_CONFLICT, site, *set_by);
        to[i] = from[i];
    }
    *set_by = site;
    if (RR_LOGGING(g))
        rr_send(g, RR_EVENT_MODIFIER, site, 0, value);
}

RR_INLINE void rr_plus(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t site)
{
    adjustment->sum = rr_narrow(g, adjustment->sum + amount, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_minus(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t site)
{
    adjustment->sum = rr_narrow(g, adjustment->sum - amount, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

/* `parts` is 2 if the amount is in halves, and otherwise 1. */
RR_INLINE void rr_times(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t parts, int32_t site)
{
    adjustment->numerator = rr_narrow(g, adjustment->numerator * amount, site);
    adjustment->denominator = rr_narrow(g, adjustment->denominator * parts, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_divided_by(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t parts, int32_t site)
{
    if (RR_RARELY(amount == 0))
        rr_fail(g, RR_ERROR_DIVISION_BY_ZERO, site, 0);
    adjustment->numerator = rr_narrow(g, adjustment->numerator * parts, site);
    adjustment->denominator = rr_narrow(g, adjustment->denominator * amount, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_at_least(RrGame *g, RrAdjustment *adjustment, int32_t least, int32_t site)
{
    adjustment->least = rr_max(adjustment->least, least);
    rr_note(g, RR_EVENT_MODIFIER, site, least);
}

RR_INLINE void rr_at_most(RrGame *g, RrAdjustment *adjustment, int32_t most, int32_t site)
{
    adjustment->most = adjustment->most == RR_NONE ? most : rr_min(adjustment->most, most);
    rr_note(g, RR_EVENT_MODIFIER, site, most);
}

RR_INLINE int32_t rr_adjusted(RrGame *g, const RrAdjustment *adjustment, int32_t value, int32_t site)
{
    return rr_narrow(g, rr_apply(adjustment, value), site);
}

/* `none` may pass through, or be set, but not be calculated with. */
RR_INLINE int32_t rr_adjusted_or_none(RrGame *g, const RrAdjustment *adjustment, int32_t value, int32_t site)
{
    if ((adjustment->set_by != 0 ? adjustment->set : value) != RR_NONE)
        return rr_adjusted(g, adjustment, value, site);
    if (adjustment->sum != 0 || adjustment->numerator != adjustment->denominator ||
        adjustment->least != RR_NONE || adjustment->most != RR_NONE)
        rr_fail(g, RR_ERROR_ABSENT, site, 0);
    return RR_NONE;
}

/* Moves a score such as 4+, the single value of a pattern such as 6, or else the far end. */
RR_INLINE RrPattern rr_adjusted_pattern(RrGame *g, const RrAdjustment *adjustment, RrPattern pattern,
                                        int32_t site)
{
    if (pattern.low == RR_NONE)
        return pattern;
    if (pattern.high == RR_LARGEST)
        return (RrPattern){rr_adjusted(g, adjustment, pattern.low, site), RR_LARGEST};
    const int32_t high = rr_adjusted(g, adjustment, pattern.high, site);
    return (RrPattern){pattern.low == pattern.high ? high : pattern.low, high};
}

/* Only the far end of a band moves, even if it has none yet. */
RR_INLINE RrPattern rr_adjusted_band(RrGame *g, const RrAdjustment *adjustment, RrPattern band, int32_t site)
{
    if (band.low == RR_NONE)
        return band;
    const int64_t high = rr_apply(adjustment, band.high);
    return (RrPattern){band.low, high > RR_LARGEST ? RR_LARGEST : rr_narrow(g, high, site)};
}

RR_INLINE RrDice rr_adjusted_dice(RrGame *g, const RrAdjustment *adjustment, RrDice dice, int32_t site)
{
    if (dice.count != RR_NONE)
        dice.bonus = rr_adjusted(g, adjustment, dice.bonus, site);
    return dice;
}

/* The search for the band that ends nearest. Of two that modifiers make equal, the shorter by nature wins. */
typedef struct {
    RrMember band;
    RrLength end, natural_end;
} RrBandSearch;

RR_INLINE void rr_try_band(RrBandSearch *search, RrMember band, RrPattern natural, RrPattern modified,
                           RrLength range)
{
    if (rr_fits(range, modified) && (search->band == RR_NONE || modified.high < search->end ||
                                     (modified.high == search->end && natural.high < search->natural_end)))
        *search = (RrBandSearch){band, modified.high, natural.high};
}

RR_INLINE RrLength rr_further(RrLength reach, RrPattern band)
{
    return band.low == RR_NONE ? reach : rr_max(reach, band.high);
}

/* ---- Dice ---- */

/* Starts a throw, which the caller describes further in g->request.dice and hands to rr_throw. */
RR_INLINE void rr_pick_up(RrGame *g, int32_t count, int32_t die)
{
    RrThrow *const dice = &g->request.dice;
    dice->count = count;
    dice->die = die;
    dice->keep = RR_KEEP_ALL;
    dice->counts = dice->wants_natural = dice->reroll_failures = dice->reroll_successes = false;
    dice->reroll_count = dice->tally_count = 0;
}

RR_INLINE void rr_keep(RrGame *g, RrKeep keep, int32_t kept)
{
    g->request.dice.keep = keep;
    g->request.dice.kept = kept;
}

RR_INLINE void rr_count_each(RrGame *g, RrPattern needs, RrAdjustment adjustment)
{
    g->request.dice.counts = true;
    g->request.dice.needs = needs;
    g->request.dice.adjustment = adjustment;
}

RR_INLINE void rr_reroll(RrGame *g, RrPattern faces, int32_t site)
{
    if (g->request.dice.reroll_count == RR_MAX_REROLLS)
        rr_fail_with(g, RR_ERROR_LIMIT, site, "more than 8 re-rolls apply to one roll",
                     "join some of them into one modifier");
    g->request.dice.rerolls[g->request.dice.reroll_count++] = faces;
    if (RR_LOGGING(g))
        rr_send(g, RR_EVENT_MODIFIER, site, 0, (RrValue){.pattern = faces});
}

RR_INLINE void rr_tally(RrGame *g, RrPattern faces)
{
    g->request.dice.tallies[g->request.dice.tally_count++] = faces;
}

/* The faces of a roll, counted one by one, for a pattern that is not known until play. */
typedef struct {
    int32_t of[RR_MAX_TALLIES];
} RrFaces;

RR_INLINE void rr_add_faces(RrFaces *faces, const RrThrown *thrown, int32_t sides)
{
    for (int32_t i = 0; i < sides; i++)
        faces->of[i] += thrown->tallies[i];
}

RR_INLINE int32_t rr_count_faces(RrFaces faces, RrPattern pattern)
{
    int32_t count = 0;
    for (int32_t i = 0; i < RR_MAX_TALLIES; i++)
        count += rr_fits(i + 1, pattern) ? faces.of[i] : 0;
    return count;
}

/* A plain total. A few ordinary dice that nobody is watching need no call to the runtime. */
RR_INLINE int32_t rr_roll(RrGame *g, int32_t count, int32_t die, int32_t site)
{
    if ((RR_CAN_PAUSE && (g->asks_dice || g->listener != NULL)) || count > 16 || die < 1 || die > 1000) {
        rr_pick_up(g, count, die);
        rr_throw(g, site);
        return g->thrown.total;
    }
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++)
        total += 1 + (int32_t)rr_random_below(&g->dice_random, (uint32_t)die);
    return total;
}

RR_INLINE int32_t rr_sides(RrGame *g, int32_t sides, int32_t site)
{
    if (RR_RARELY(sides < 1))
        rr_fail_with(g, RR_ERROR_LIMIT, site, "this die has no sides", "a die needs at least one");
    return sides;
}

#endif
