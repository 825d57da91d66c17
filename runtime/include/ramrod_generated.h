/* The one header that a generated module includes, after defining RR_SET_WORDS and RR_POINTS_ONLY.
 *
 * A procedure is an ordinary C function with ordinary locals. To pause, it pushes the live ones on the stack
 * in the game's state and returns, and so do its callers. To resume, each is called again, pops its own and
 * jumps to where it was. With RR_STRAIGHT all of that compiles to nothing. */
#ifndef RAMROD_GENERATED_H
#define RAMROD_GENERATED_H

#include "ramrod_choices.h"

/* The state of the game `g`, as the module's own struct. */
#define S ((State *)(void *)((char *)g + RR_STATE_OFFSET))

/* Declared here because string.h would claim names that rules use, such as `index`. */
void *memcpy(void *to, const void *from, size_t size);

#ifdef RR_STRAIGHT

#define RR_RESUME(cases) (void)0
#define RR_ASK(point) (void)0
#define RR_PAUSE(point, kept, nothing, then) (void)0

#else

#define RR_RESUME(cases)                                                                                     \
    if (RR_RARELY(g->resuming))                                                                              \
        switch (S->stack[S->stack[0]]) {                                                                     \
            cases default : break;                                                                           \
        }
#define RR_AT(point)                                                                                         \
    case point:                                                                                              \
        goto resume_##point;

#define RR_ASK(point) ask_##point : (void)0

/* A frame is the kept variables, their number of slots, and the point to resume at. */
#define RR_PAUSE(point, kept, nothing, then)                                                                 \
    while (RR_RARELY(g->waiting)) {                                                                          \
        {                                                                                                    \
            enum { rr_saving = 1 };                                                                          \
            int32_t *const rr_frame = S->stack + S->stack[0] + 1;                                            \
            int32_t *rr_slot = rr_frame;                                                                     \
            kept rr_slot[0] = (int32_t)(rr_slot - rr_frame);                                                 \
            rr_slot[1] = point;                                                                              \
            S->stack[0] += rr_slot[0] + 2;                                                                   \
        }                                                                                                    \
        return nothing;                                                                                      \
        resume_##point:                                                                                      \
        {                                                                                                    \
            enum { rr_saving = 0 };                                                                          \
            S->stack[0] -= S->stack[S->stack[0] - 1] + 2;                                                    \
            int32_t *rr_slot = S->stack + S->stack[0] + 1;                                                   \
            kept(void) rr_slot;                                                                              \
        }                                                                                                    \
        then;                                                                                                \
    }

#define RR_KEEP(variable)                                                                                    \
    if (rr_saving)                                                                                           \
        *rr_slot++ = variable;                                                                               \
    else                                                                                                     \
        variable = *rr_slot++;

#define RR_KEEP_ALL_OF(variable)                                                                             \
    if (rr_saving)                                                                                           \
        memcpy(rr_slot, &variable, sizeof variable);                                                         \
    else                                                                                                     \
        memcpy(&variable, rr_slot, sizeof variable);                                                         \
    rr_slot += sizeof variable / sizeof *rr_slot;

#endif

/* The three ways to come back: with the driver's answer, to ask again, or into a procedure that had paused. */
#define RR_AWAIT(point, kept, nothing, take) RR_PAUSE(point, kept, nothing, g->resuming = false; take)
#define RR_AWAIT_CHOICE(point, kept, nothing) RR_PAUSE(point, kept, nothing, g->resuming = false; goto ask_##point)
#define RR_AWAIT_CALL(point, kept, nothing, call) RR_PAUSE(point, kept, nothing, call)

#define RR_TOOK_EFFECT(effect) (g->effects[effect] += g->quiet == 0)
#define RR_ALWAYS_TOOK_EFFECT(effect) (g->effects[effect]++)

RR_INLINE bool rr_counted(RrGame *g, bool applies, int32_t effect)
{
    g->effects[effect] += applies;
    return applies;
}

/* ---- Values that must be there ---- */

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

RR_INLINE RrDice rr_some_dice(RrGame *g, RrDice dice, int32_t site)
{
    rr_some(g, dice.count, site);
    return dice;
}

RR_INLINE RrSide rr_side_of(RrGame *g, const RrSide *sides, RrUnit unit, int32_t site)
{
    if (RR_RARELY(sides[unit] == RR_NONE))
        rr_fail(g, RR_ERROR_NO_SIDE, site, unit);
    return sides[unit];
}

RR_INLINE RrUnit rr_placed(RrGame *g, const RrPoint *at, RrUnit unit, int32_t site)
{
    if (RR_RARELY(at[unit].x == RR_NONE))
        rr_fail(g, RR_ERROR_NO_POSITION, site, unit);
    return unit;
}

RR_INLINE RrSpot rr_unit_spot(RrGame *g, const RrPoint *at, RrUnit unit, int32_t site)
{
    return (RrSpot){at[rr_placed(g, at, unit, site)], unit};
}

RR_INLINE RrSpot rr_point_spot(RrPoint at)
{
    return (RrSpot){at, RR_NONE};
}

RR_INLINE RrMember rr_found_room(RrGame *g, RrMember member, int32_t site)
{
    if (member == RR_NONE)
        rr_fail_with(g, RR_ERROR_LIMIT, site, "this example makes too many units or groups",
                     "make them outside any loop");
    return member;
}

/* ---- Geometry that is worth having inline when every unit is a point ---- */

enum { RR_FEW_UNITS = 32 };

/* The differences fit 33 bits, so each square is exact; a sum past 64 bits is beyond any reach. */
RR_INLINE uint64_t rr_square_between(RrPoint a, RrPoint b)
{
    const uint64_t across = (uint64_t)((int64_t)a.x - b.x);
    const uint64_t along = (uint64_t)((int64_t)a.y - b.y);
    const uint64_t sum = across * across + along * along;
    return sum < along * along ? UINT64_MAX : sum;
}

RR_INLINE bool rr_reaches(const RrGame *g, RrSpot from, RrSpot to, RrLength reach)
{
    if (!RR_POINTS_ONLY)
        return rr_is_within(g, from, to, reach);
    return reach >= 0 && rr_square_between(from.at, to.at) <= (uint64_t)reach * (uint64_t)reach;
}

RR_INLINE RrSet rr_in_reach(const RrGame *g, const RrPoint *at, RrSpot from, RrLength reach, RrSet units)
{
    if (!RR_POINTS_ONLY || g->module->declared_units > RR_FEW_UNITS || RR_SET_WORDS > 1) {
        const RrSet given = units;
        RrSet found;
        rr_within(g, from, reach, given.words, found.words);
        return found;
    }
    RrSet found = RR_EMPTY;
    while (reach >= 0 && rr_any(units)) {
        const RrUnit unit = rr_take(&units);
        const bool is_near = rr_square_between(from.at, at[unit]) <= (uint64_t)reach * (uint64_t)reach;
        found.words[0] |= (RrWord)(is_near & (at[unit].x != RR_NONE)) << unit;
    }
    return found;
}

RR_INLINE RrUnit rr_nearest_of(const RrGame *g, const RrPoint *at, RrSpot from, RrSet units)
{
    if (!RR_POINTS_ONLY || g->module->declared_units > RR_FEW_UNITS || RR_SET_WORDS > 1) {
        const RrSet given = units;
        return rr_nearest(g, from, given.words);
    }
    RrUnit nearest = RR_NONE;
    uint64_t least = UINT64_MAX;
    for (units = rr_without(units, from.unit); rr_any(units);) {
        const RrUnit unit = rr_take(&units);
        const uint64_t square = at[unit].x == RR_NONE ? UINT64_MAX : rr_square_between(from.at, at[unit]);
        nearest = square < least ? unit : nearest;
        least = square < least ? square : least;
    }
    return nearest;
}

/* A point that is already in play and stays on the board can get in nobody's way. */
RR_INLINE void rr_move_to(RrGame *g, RrPoint *at, RrSize board, RrUnit unit, RrPoint to, int32_t site)
{
    if (RR_POINTS_ONLY && !RR_LOGGING(g) && at[unit].x != RR_NONE && to.x >= 0 && to.x <= board.width &&
        to.y >= 0 && to.y <= board.depth && rr_words_have(g->in_play, unit))
        at[unit] = to;
    else
        rr_place(g, unit, to, RR_DEFAULT, (RrSize){RR_DEFAULT, 0}, site);
}

/* ---- Examples ---- */

static inline void rr_tell_driver(RrGame *g, RrExampleStep step, int32_t site)
{
    g->step = step;
    g->request.kind = RR_REQUEST_EXAMPLE;
    g->request.site = site;
    g->waiting = true;
}

#endif
