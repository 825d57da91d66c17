/* Modifiers, dice and cards for generated modules; see ramrod_generated.h. */
#ifndef RAMROD_ROLLS_H
#define RAMROD_ROLLS_H

#include "ramrod_dice.h"
#include "ramrod_values.h"

/* ---- Modifiers ---- */

RR_INLINE void rr_set_to(RrGame *g, RrAdjustment *adjustment, int32_t value, int32_t site)
{
    if (RR_RARELY(adjustment->set_by != 0 && adjustment->set != value))
        rr_fail(g, RR_ERROR_CONFLICT, site, adjustment->set_by);
    rr_fold(adjustment, RR_SET_TO, value, 1);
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
    rr_fold(adjustment, RR_ADD, amount, 1);
    rr_narrow(g, adjustment->sum, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_minus(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t site)
{
    rr_fold(adjustment, RR_SUBTRACT, amount, 1);
    rr_narrow(g, adjustment->sum, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_times(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t parts, int32_t site)
{
    rr_fold(adjustment, RR_MULTIPLY, amount, parts);
    rr_narrow(g, adjustment->numerator, site);
    rr_narrow(g, adjustment->denominator, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_divided_by(RrGame *g, RrAdjustment *adjustment, int32_t amount, int32_t parts, int32_t site)
{
    if (RR_RARELY(amount == 0))
        rr_fail(g, RR_ERROR_DIVISION_BY_ZERO, site, 0);
    rr_fold(adjustment, RR_DIVIDE, amount, parts);
    rr_narrow(g, adjustment->numerator, site);
    rr_narrow(g, adjustment->denominator, site);
    rr_note(g, RR_EVENT_MODIFIER, site, amount);
}

RR_INLINE void rr_at_least(RrGame *g, RrAdjustment *adjustment, int32_t least, int32_t site)
{
    rr_fold(adjustment, RR_AT_LEAST, least, 1);
    rr_note(g, RR_EVENT_MODIFIER, site, least);
}

RR_INLINE void rr_at_most(RrGame *g, RrAdjustment *adjustment, int32_t most, int32_t site)
{
    rr_fold(adjustment, RR_AT_MOST, most, 1);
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
    if (RR_RARELY(rr_is_listed(pattern)))
        return rr_adjusted_list(g, *adjustment, pattern, site);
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

/* ---- Bands ---- */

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
    dice->some_failures = dice->some_successes = dice->most_explosions = dice->steps = 0;
    dice->has_naturals = dice->explodes_highest = dice->has_no_total = false;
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

RR_INLINE void rr_reroll_failures(RrGame *g, int32_t site)
{
    g->request.dice.reroll_failures = true;
    rr_note(g, RR_EVENT_MODIFIER, site, 0);
}

RR_INLINE void rr_reroll_successes(RrGame *g, int32_t site)
{
    g->request.dice.reroll_successes = true;
    rr_note(g, RR_EVENT_MODIFIER, site, 0);
}

RR_INLINE void rr_tally(RrGame *g, RrPattern faces)
{
    g->request.dice.tallies[g->request.dice.tally_count++] = faces;
}

/* The faces of a roll, counted one by one, for a pattern that is not known until play. */
typedef struct {
    int32_t of[RR_MAX_TALLIES];
} RrFaces;

RR_INLINE void rr_tally_every_face(RrGame *g, int32_t sides)
{
    for (int32_t face = 1; face <= sides; face++)
        rr_tally(g, (RrPattern){face, face});
}

RR_INLINE void rr_add_faces(RrFaces *faces, const RrThrown *thrown, int32_t sides)
{
    for (int32_t i = 0; i < sides; i++)
        faces->of[i] += thrown->tallies[i];
}

static inline void rr_add_successes(RrFaces *faces, const RrThrown *thrown, int32_t sides, int32_t succeeding)
{
    for (int32_t i = 0; i < sides; i++)
        faces->of[i] += (succeeding >> i & 1) * thrown->tallies[i];
}

RR_INLINE int32_t rr_count_faces(RrFaces faces, RrPattern pattern)
{
    int32_t count = 0;
    for (int32_t i = 0; i < RR_MAX_TALLIES; i++)
        count += rr_fits(i + 1, pattern) ? faces.of[i] : 0;
    return count;
}

/* A few ordinary dice that nobody is watching need no call to the runtime. */
RR_INLINE bool rr_is_for_the_runtime(const RrGame *g, int32_t count, int32_t die)
{
    return (RR_CAN_PAUSE && (g->asks_dice || g->listener != NULL)) || count > 32 || die < 1 || die > 1000;
}

RR_INLINE int32_t rr_roll(RrGame *g, int32_t count, int32_t die, int32_t site)
{
    if (rr_is_for_the_runtime(g, count, die)) {
        rr_pick_up(g, count, die);
        rr_throw(g, site);
        return g->thrown.total;
    }
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++)
        total += 1 + (int32_t)rr_random_below(&g->dice_random, (uint32_t)die);
    return total;
}

RR_INLINE int32_t rr_roll_each(RrGame *g, int32_t count, int32_t die, RrPattern needs,
                               RrAdjustment adjustment, int32_t site)
{
    if (rr_is_for_the_runtime(g, count, die)) {
        rr_pick_up(g, count, die);
        rr_count_each(g, needs, adjustment);
        rr_throw(g, site);
        return g->thrown.total;
    }
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++)
        total += rr_fits(rr_apply(&adjustment, 1 + (int32_t)rr_random_below(&g->dice_random, (uint32_t)die)),
                         needs);
    return total;
}

/* A place from 1 among so many; with fewer than two, no die is thrown. */
RR_INLINE int32_t rr_roll_for_place(RrGame *g, int32_t places, int32_t site)
{
    return places < 2 ? places : rr_roll(g, 1, places, site);
}

RR_INLINE int32_t rr_worth_of(RrGame *g, RrDice dice, int32_t thrown, int32_t site)
{
    return rr_narrow(g, (int64_t)thrown * dice.scale + dice.bonus, site);
}

/* When dice such as 3d6 + 1 are counted, each of them has the bonus. */
RR_INLINE RrAdjustment rr_with_bonus(RrGame *g, RrAdjustment adjustment, RrDice dice, int32_t site)
{
    if (RR_RARELY(dice.scale != 1))
        rr_fail_with(g, RR_ERROR_LIMIT, site, "dice that are multiplied cannot be counted",
                     "put the factor in a modifier");
    adjustment.sum = rr_narrow(g, adjustment.sum + dice.bonus, site);
    return adjustment;
}

static inline RrDice rr_stepped(RrDice dice, int32_t steps)
{
    dice.die = rr_stepped_die(dice.die, steps);
    return dice;
}

RR_INLINE int32_t rr_die_size(RrGame *g, RrDice dice, int32_t site)
{
    if (RR_RARELY(dice.die < 1))
        rr_fail_with(g, RR_ERROR_LIMIT, site, "a die with faces of its own has no size",
                     "only dice such as d6 and d8 have one");
    return dice.die;
}

RR_INLINE int32_t rr_countable_die(RrGame *g, int32_t die, int32_t site)
{
    if (RR_RARELY(die < 1 || die > RR_MAX_TALLIES))
        rr_fail_with(g, RR_ERROR_LIMIT, site, "the rules ask about each face of these dice",
                     "they can do so only for plain dice of at most 20 sides");
    return die;
}

RR_INLINE int32_t rr_sides(RrGame *g, int32_t sides, int32_t site)
{
    if (RR_RARELY(sides < 1))
        rr_fail_with(g, RR_ERROR_LIMIT, site, "this die has no sides", "a die needs at least one");
    return sides;
}

/* ---- Cards ---- */

RR_INLINE int32_t rr_cards_left(const int32_t *copies, int32_t kinds)
{
    int64_t cards = 0;
    for (int32_t i = 0; i < kinds; i++)
        cards += copies[i];
    return cards < RR_LARGEST ? (int32_t)cards : RR_LARGEST;
}

static inline void rr_set_aside(int32_t *deck, const int32_t *hand, int32_t kinds)
{
    for (int32_t i = 0; i < kinds; i++)
        deck[i] -= hand[i];
}

static inline RrSet rr_kinds_of_card(const int32_t *copies, int32_t kinds)
{
    RrSet found = RR_EMPTY;
    for (RrMember card = 0; card < kinds; card++)
        found = rr_with(found, copies[card] > 0 ? card : RR_NONE);
    return found;
}

static inline void rr_discard(RrGame *g, int32_t *copies, int32_t site)
{
    if (*copies == 0)
        rr_fail_with(g, RR_ERROR_ABSENT, site, "that card is not in the hand",
                     "choose it from hand(...), or ask held(...) first");
    --*copies;
}

#endif
