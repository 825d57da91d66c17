/* A generated module includes this after defining RR_SET_WORDS and RR_POINTS_ONLY, and ramrod_state.h after
 * defining its State.
 *
 * A procedure is an ordinary C function with ordinary locals. To pause, it pushes the live ones on the stack
 * in the game's state and returns, and so do its callers. To resume, each is called again, pops its own and
 * jumps to where it was. With RR_STRAIGHT all of that compiles to nothing. */
#ifndef RAMROD_GENERATED_H
#define RAMROD_GENERATED_H

/* Otherwise gcc fills the same lanes again in every branch of ramrod_lanes.h. */
#if defined(RR_LOADABLE) && defined(__AVX2__) && defined(__OPTIMIZE__) && !defined(__clang__)
#pragma GCC optimize("no-tree-sink")
#endif

#include "ramrod_choices.h"
#include "ramrod_plans.h"
#include "ramrod_rolls.h"

/* A module in which units ride in others defines this as 1. */
#ifndef RR_CARRIES
#define RR_CARRIES 0
#endif

/* The state of the game `g`, as the module's own struct. */
#define S ((State *)(void *)((char *)g + RR_STATE_OFFSET))

/* Declared here because string.h would claim names that rules use, such as `index`. */
void *memcpy(void *to, const void *from, size_t size);

/* Rules may declare what they never use. */
#define RR_SPARE __attribute__((unused))
#define RR_PRIVATE static RR_SPARE
#define RR_CONSTANT RR_PRIVATE const
#define RR_GAME RR_SPARE RrGame *g
#define RR_CALLER RR_SPARE int32_t caller
#define RR_ENTRY(name) static void name(RrGame *g, RR_SPARE const RrValue *given)

/* Marks a function that is too long to optimise. */
#if !defined(__OPTIMIZE__) || defined(__TINYC__)
#define RR_LONG
#elif defined(__clang__)
#define RR_LONG __attribute__((noinline, optnone))
#else
#define RR_LONG __attribute__((noinline, optimize("O0")))
#endif

#define RR_AT_TEXT(in_file, on_line, at_column, wide) \
    .file = in_file, .line = on_line, .column = at_column, .width = wide
#define RR_LABEL(site) g->module->sites[site].label

#define RR_COMMON_TO_ALL_MODULES \
    .abi = RR_ABI, .is_straight = !RR_CAN_PAUSE, .state_size = sizeof(State), .start = &start, \
    .layout = {offsetof(State, in_play),  offsetof(State, reserve), offsetof(State, removed), \
               offsetof(State, departed), offsetof(State, sides),   offsetof(State, groups), \
               offsetof(State, areas),    offsetof(State, of_side), offsetof(State, of_group), \
               offsetof(State, specials), offsetof(State, stack)}, \
    .set_words = RR_SET_WORDS, .areas = areas, .play = Play

#ifdef RR_STRAIGHT

#define RR_CALLABLE(function) NULL
#define RR_RESUME(cases) (void)0
#define RR_ASK(point) (void)0
#define RR_PAUSE(point, kept, nothing, then) (void)0

#else

#define RR_CALLABLE(function) function
#define RR_RESUME(cases) \
    if (RR_RARELY(g->resuming)) \
        switch (S->stack[S->stack[0]]) { \
            cases default : break; \
        }
#define RR_AT(point) \
    case point: \
        goto resume_##point;

#define RR_ASK(point) ask_##point : (void)0

/* A frame is the kept variables, their number of slots, and the point to resume at. */
#define RR_PAUSE(point, kept, nothing, then) \
    while (RR_RARELY(g->waiting)) { \
        { \
            enum { rr_saving = 1 }; \
            int32_t *const rr_frame = S->stack + S->stack[0] + 1; \
            int32_t *rr_slot = rr_frame; \
            kept rr_slot[0] = (int32_t)(rr_slot - rr_frame); \
            rr_slot[1] = point; \
            S->stack[0] += rr_slot[0] + 2; \
        } \
        return nothing; \
        resume_##point: \
        { \
            enum { rr_saving = 0 }; \
            S->stack[0] -= S->stack[S->stack[0] - 1] + 2; \
            int32_t *rr_slot = S->stack + S->stack[0] + 1; \
            kept(void) rr_slot; \
        } \
        then; \
    }

#define RR_KEEP(variable) \
    if (rr_saving) \
        *rr_slot++ = variable; \
    else \
        variable = *rr_slot++;

#define RR_KEEP_ALL_OF(variable) \
    if (rr_saving) \
        memcpy(rr_slot, &variable, sizeof variable); \
    else \
        memcpy(&variable, rr_slot, sizeof variable); \
    rr_slot += sizeof variable / sizeof *rr_slot;

#endif

/* The three ways to come back: with the driver's answer, to ask again, or into a procedure that had paused.
 */
#define RR_AWAIT(point, kept, nothing, take) RR_PAUSE(point, kept, nothing, g->resuming = false; take)
#define RR_AWAIT_CHOICE(point, kept, nothing) \
    RR_PAUSE(point, kept, nothing, g->resuming = false; goto ask_##point)
#define RR_AWAIT_CALL(point, kept, nothing, call) RR_PAUSE(point, kept, nothing, call)

/* ---- Needs, calls and effects ---- */

/* `caller` is the site of the call, or 0 if it came from outside the rules. */
static inline RR_NORETURN void rr_unmet(RrGame *g, int32_t need, int32_t caller)
{
    if (caller == 0)
        rr_refuse(g, need);
    rr_fail(g, RR_ERROR_NEED, caller, need);
}

/* Ends a question, which began by making the game quiet. */
RR_INLINE int32_t rr_verdict(RrGame *g, int32_t answer)
{
    g->quiet--;
    return answer;
}

static inline void rr_send_call(RrGame *g, int32_t procedure, const RrValue *arguments)
{
    const RrEvent event = {.kind = RR_EVENT_CALL, .index = procedure, .values = arguments};
    rr_log(g, &event);
}

RR_INLINE int32_t rr_giving(RrGame *g, int32_t procedure, int32_t result)
{
    if (RR_LOGGING(g))
        rr_send(g, RR_EVENT_RESULT, 0, procedure, rr_whole_value(result));
    return result;
}

#define RR_TOOK_EFFECT(effect) (g->effects[effect]++)

RR_INLINE bool rr_counted(RrGame *g, bool applies, int32_t effect)
{
    g->effects[effect] += applies;
    return applies;
}

/* ---- Long tables ---- */

typedef struct {
    RrPattern pattern;
    int32_t row;
} RrHeading;

/* The headings rise, and do not overlap. RR_NONE if none fits. */
static inline int32_t rr_find_row(const RrHeading *headings, int32_t count, int32_t value)
{
    for (; count > 1; count -= count / 2)
        headings += headings[count / 2].pattern.low <= value ? count / 2 : 0;
    return rr_fits(value, headings->pattern) ? headings->row : RR_NONE;
}

/* ---- Examples ---- */

RR_INLINE RrMember rr_found_room(RrGame *g, RrMember member, int32_t site)
{
    if (member == RR_NONE)
        rr_fail_with(g, RR_ERROR_LIMIT, site, "this example makes too many units or groups",
                     "make them outside any loop");
    return member;
}

static inline void rr_tell_driver(RrGame *g, RrExampleStep step, int32_t site)
{
    g->step = step;
    g->request.kind = RR_REQUEST_EXAMPLE;
    g->request.site = site;
    g->waiting = true;
}

#endif
