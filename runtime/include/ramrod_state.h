/* The built-ins that read or change a module's State; see ramrod_generated.h. */
#ifndef RAMROD_STATE_H
#define RAMROD_STATE_H

/* ---- Units ---- */

RR_INLINE RrSide rr_side_of(RrGame *g, RrUnit unit, int32_t site)
{
    if (RR_RARELY(S->unit.side[unit] == RR_NONE))
        rr_fail(g, RR_ERROR_NO_SIDE, site, unit);
    return S->unit.side[unit];
}

RR_INLINE RrUnit rr_placed(RrGame *g, RrUnit unit, int32_t site)
{
    if (RR_RARELY(S->unit.at[unit].x == RR_NONE))
        rr_fail(g, RR_ERROR_NO_POSITION, site, unit);
    return unit;
}

RR_INLINE RrSpot rr_unit_spot(RrGame *g, RrUnit unit, int32_t site)
{
    const RrSpot spot = {.at = S->unit.at[rr_placed(g, unit, site)], .unit = unit};
    return spot;
}

RR_INLINE RrSpot rr_point_spot(RrPoint at)
{
    return (RrSpot){.at = at, .unit = RR_NONE};
}

RR_INLINE RrSet rr_friends_of(RrGame *g, RrUnit unit, int32_t site)
{
    return rr_without(rr_both(S->of_side[rr_side_of(g, unit, site)], S->in_play), unit);
}

/* A unit of no side is nobody's enemy. */
RR_INLINE RrSet rr_enemies_of(RrGame *g, RrSide side)
{
    if (sizeof S->of_side == 2 * sizeof(RrSet))
        return rr_both(S->of_side[1 - side], S->in_play);
    RrSet enlisted = RR_EMPTY;
    for (size_t i = 0; i < sizeof S->of_side / sizeof(RrSet); i++)
        enlisted = rr_either(enlisted, S->of_side[i]);
    return rr_except(rr_both(enlisted, S->in_play), S->of_side[side]);
}

RR_INLINE RrSet rr_gone(RrGame *g)
{
    return rr_either(S->removed, S->departed);
}

/* Drops the units that have gone since `gone_before`, and says whether any are left. */
RR_INLINE bool rr_any_not_lost(RrGame *g, RrSet *units, RrSet gone_before)
{
    *units = rr_except(*units, rr_except(rr_gone(g), gone_before));
    return rr_any_left(units);
}

static inline RrSet rr_groups_of(RrGame *g, RrSide side)
{
    RrSet found = RR_EMPTY;
    for (RrSet rest = S->groups; rr_any(rest);) {
        const RrMember group = rr_take(&rest);
        found = rr_with(found, S->group.side[group] == side ? group : RR_NONE);
    }
    return found;
}

/* ---- Changes, each of which is logged ---- */

static inline void rr_store_and_log(RrGame *g, void *place, const void *value, size_t size, RrEvent event)
{
    event.old = rr_get(g, event.family, event.member, event.index);
    memcpy(place, value, size);
    event.value = rr_get(g, event.family, event.member, event.index);
    rr_log(g, &event);
}

RR_INLINE void rr_store_all_of(RrGame *g, void *place, const void *value, size_t size, int32_t family,
                               RrMember member, int32_t field, int32_t site)
{
    if (RR_LOGGING(g)) {
        const RrEvent event = {
            .kind = RR_EVENT_CHANGE, .site = site, .family = family, .index = field, .member = member};
        rr_store_and_log(g, place, value, size, event);
    } else {
        memcpy(place, value, size);
    }
}

RR_INLINE void rr_store(RrGame *g, int32_t *place, int32_t value, int32_t family, RrMember member,
                        int32_t field, int32_t site)
{
    if (RR_LOGGING(g))
        rr_store_all_of(g, place, &value, sizeof value, family, member, field, site);
    else
        *place = value;
}

RR_INLINE void rr_grant(RrGame *g, RrUnit unit, int32_t special, bool has, int32_t site)
{
    if (rr_contains(S->specials[special], unit) == has)
        return;
    S->specials[special].words[RR_WORD_OF(unit)] ^= RR_BIT_OF(unit);
    RR_LOG(g, .kind = RR_EVENT_SPECIAL, .site = site, .member = unit, .value = {.whole = has},
           .text = g->module->specials[special].name);
}

RR_INLINE void rr_destroy(RrGame *g, RrUnit unit, int32_t site)
{
    if (rr_contains(S->removed, unit))
        return;
    rr_exclude(&S->in_play, unit);
    rr_exclude(&S->reserve, unit);
    rr_exclude(&S->departed, unit);
    rr_include(&S->removed, unit);
    RR_LOG(g, .kind = RR_EVENT_REMOVAL, .site = site, .member = unit);
    if (RR_CARRIES)
        rr_settle_passengers(g, unit, site);
}

static inline void rr_depart(RrGame *g, RrUnit unit, int32_t site)
{
    if (rr_contains(rr_gone(g), unit))
        return;
    rr_exclude(&S->in_play, unit);
    rr_exclude(&S->reserve, unit);
    rr_include(&S->departed, unit);
    RR_LOG(g, .kind = RR_EVENT_DEPARTURE, .site = site, .member = unit);
    if (RR_CARRIES)
        rr_settle_passengers(g, unit, site);
}

#define RR_FEW_UNITS (RR_SET_WORDS == 1 && sizeof S->unit.at / sizeof(RrPoint) <= 32)
#define RR_SAME_PLACE ((RrPoint){RR_DEFAULT, 0})
#define RR_SAME_BASE ((RrSize){RR_DEFAULT, 0})

/* A point that is already in play and stays on the board can get in nobody's way. */
RR_INLINE void rr_move_to(RrGame *g, RrUnit unit, RrPoint to, int32_t site)
{
    if (RR_POINTS_ONLY && !RR_CARRIES && !RR_LOGGING(g) && S->unit.at[unit].x != RR_NONE && to.x >= 0 &&
        to.x <= S->core.board.width && to.y >= 0 && to.y <= S->core.board.depth &&
        rr_contains(S->in_play, unit)) {
        S->unit.at[unit] = to;
        if (sizeof S->unit.at / sizeof(RrPoint) <= RR_MOST_UNINDEXED)
            return;
        if (RR_HAS_LANES && rr_bands(g)->are_current)
            rr_put_in_bands(rr_bands(g), unit, to);
        else
            rr_unit_moved(g, unit);
    } else {
        rr_place(g, unit, to, RR_DEFAULT, RR_SAME_BASE, site);
    }
}

static inline void rr_face_spot(RrGame *g, RrUnit unit, RrSpot target, int32_t site)
{
    if (!rr_same_point(S->unit.at[unit], target.at))
        rr_face(g, unit, rr_bearing(g, rr_unit_spot(g, unit, site), target), site);
}

static inline bool rr_pivot_to_spot(RrGame *g, RrUnit unit, RrSpot target, int32_t site)
{
    return rr_same_point(S->unit.at[unit], target.at) ||
           rr_pivot(g, unit, rr_bearing(g, rr_unit_spot(g, unit, site), target), site);
}

/* ---- Geometry that is worth having inline when there are a few units and all are points ---- */

/* From a point within 500 metres of the origin no square can overflow, and a unit with no position is further
 * than any length. */
RR_INLINE bool rr_is_plain_to_measure(RrPoint from)
{
    return RR_POINTS_ONLY && (uint32_t)(from.x | from.y) < (uint32_t)1 << 29;
}

RR_INLINE uint64_t rr_square_between(RrPoint a, RrPoint b)
{
    const int64_t across = (int64_t)a.x - b.x;
    const int64_t along = (int64_t)a.y - b.y;
    return (uint64_t)(across * across) + (uint64_t)(along * along);
}

RR_INLINE bool rr_reaches(const RrGame *g, RrSpot from, RrSpot to, RrLength reach)
{
    if (!RR_POINTS_ONLY || RR_RARELY(!rr_is_plain_to_measure(from.at) || reach < 0))
        return rr_is_within(g, from, to, reach);
    return rr_square_between(from.at, to.at) <= (uint64_t)reach * (uint64_t)reach;
}

#if RR_HAS_LANES && RR_POINTS_ONLY

#include "ramrod_lanes.h"

#else

RR_INLINE void rr_keep_in_reach(RrGame *g, RrSet *units, RrSpot from, RrLength reach)
{
    if (RR_SET_WORDS > 1) {
        rr_within(g, from, reach, units->words, units->words);
    } else if (!RR_FEW_UNITS || !RR_POINTS_ONLY || RR_RARELY(!rr_is_plain_to_measure(from.at) || reach < 0)) {
        /* Lending a copy lets the set itself stay in a register. */
        RrWord word = units->words[0];
        rr_within(g, from, reach, &word, &word);
        units->words[0] = word;
    } else {
        const uint64_t most = (uint64_t)reach * (uint64_t)reach;
        RrWord found = 0;
        for (RrWord rest = units->words[0]; rest != 0; rest &= rest - 1)
            found |= rest & (0 - rest) &
                     (0 - (RrWord)(rr_square_between(from.at, S->unit.at[rr_lowest_bit(rest)]) <= most));
        units->words[0] = found;
    }
}

RR_INLINE RrUnit rr_nearest_of(RrGame *g, RrSpot from, RrSet units)
{
    RrUnit nearest = RR_NONE;
    uint64_t least = (uint64_t)1 << 62;
    RrWord rest = RR_FEW_UNITS && rr_is_plain_to_measure(from.at) ? rr_without(units, from.unit).words[0] : 0;
    for (; rest != 0; rest &= rest - 1) {
        const uint64_t square = rr_square_between(from.at, S->unit.at[rr_lowest_bit(rest)]);
        nearest = square < least ? rr_lowest_bit(rest) : nearest;
        least = square < least ? square : least;
    }
    if (nearest != RR_NONE)
        return nearest;
    const RrSet given = units;
    return rr_nearest(g, from, given.words);
}

#define rr_far_toward rr_toward

#endif

/* A spot that is nowhere if the unit is none or has no position. */
RR_INLINE RrSpot rr_any_spot(RrGame *g, RrUnit unit)
{
    RrSpot spot = {.at = {RR_NONE, 0}, .unit = unit};
    if (unit != RR_NONE)
        spot.at = S->unit.at[unit];
    return spot;
}

/* Leaves out units that are certainly too far, unless some may have no position. The rest have still to be
 * asked. */
RR_INLINE void rr_drop_the_distant(RrGame *g, RrSet *units, RrSpot from, RrLength reach)
{
    if (from.at.x == RR_NONE || reach == RR_NONE || S->core.recruits > 0 ||
        rr_any(rr_except(*units, S->in_play)))
        return;
    rr_keep_in_reach(g, units, from, reach);
}

/* Within 67 metres every product here is exact, so this rounds just as rr_toward does. */
RR_INLINE RrPoint rr_step_toward(const RrGame *g, RrSpot from, RrSpot goal, RrLength length)
{
#if defined(__GNUC__) && !defined(__TINYC__)
    const uint64_t square =
        rr_is_plain_to_measure(from.at) ? rr_square_between(from.at, goal.at) : UINT64_MAX;
    if (!RR_RARELY(square >= (uint64_t)1 << 52 || (uint32_t)length >= 1 << 26)) {
        const double distance = __builtin_sqrt((double)(int64_t)square);
        if (distance <= length)
            return goal.at;
        return (RrPoint){from.at.x + (int32_t)((double)(goal.at.x - from.at.x) * length / distance),
                         from.at.y + (int32_t)((double)(goal.at.y - from.at.y) * length / distance)};
    }
#endif
    return rr_far_toward(g, from, goal, length);
}

/* ---- Turns and victory ---- */

RR_INLINE void rr_begin_turn(RrGame *g, int32_t turn)
{
    S->core.turn = turn;
    g->steps_left = S->core.playing ? RR_MAX_STEPS : g->steps_left;
    rr_note(g, RR_EVENT_TURN, 0, turn);
    if (RR_HAS_GUIDE(g))
        rr_guide_turn(g);
}

/* A victory line that holds at the end. Its conditions were quiet, but this is not. */
static inline void rr_announce(RrGame *g, RrSide side, RrNumber points, int32_t effect, int32_t site)
{
    g->effects[effect] += points != 0;
    if (RR_CAN_PAUSE && g->listener != NULL) {
        const RrEvent event = {
            .kind = RR_EVENT_VICTORY, .site = site, .member = side, .value = {.whole = points}};
        rr_log(g, &event);
    }
}

RR_INLINE void rr_end_if_won(RrGame *g, RrSet winners)
{
    if (RR_RARELY(rr_any(winners)))
        rr_end_game(g, rr_count(winners) == 1 ? rr_first(winners) : RR_DRAW);
}

/* Fills in each side's points, and gives the side with the most or RR_DRAW. */
RR_INLINE RrSide rr_add_up_points(RrGame *g, RrNumber (*points_of)(RrGame *, RrSide, bool), bool announces)
{
    RrSide leader = RR_DRAW;
    RrNumber most = RR_NONE;
    for (RrSet rest = S->sides; rr_any(rest);) {
        const RrSide side = rr_take(&rest);
        const RrNumber points = g->points[side] = points_of(g, side, announces);
        leader = points > most ? side : points == most ? RR_DRAW : leader;
        most = rr_max(most, points);
    }
    return rr_count(S->sides) == 1 && most <= 0 ? RR_DRAW : leader;
}

/* ---- Setting up an example ---- */

static inline void rr_dismiss_all(RrGame *g)
{
    S->in_play = S->reserve = S->sides = S->groups = S->areas = RR_EMPTY;
}

static inline void rr_hold_back(RrGame *g, RrUnit unit)
{
    rr_exclude(&S->in_play, unit);
    rr_include(&S->reserve, unit);
}

/* What the unit's fields hold now becomes what they started as. */
static inline void rr_mark_start(RrGame *g, RrUnit unit)
{
    const RrFamilyInfo *const units = &g->module->families[RR_FAMILY_UNIT];
    for (const RrFieldInfo *field = units->fields; field < units->fields + units->field_count; field++) {
        char *const own = (char *)S + (size_t)unit * field->size;
        if (field->starting != 0)
            memcpy(own + field->starting, own + field->offset, field->size);
    }
}

#endif
