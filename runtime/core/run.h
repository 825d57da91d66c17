/* The parts of rr_call and rr_resume, for a driver that resumes a game very many times. */
#ifndef RAMROD_CORE_RUN_H
#define RAMROD_CORE_RUN_H

#include "ramrod_module.h"

enum { RR_MAX_ARGUMENTS = 32 };

typedef enum { RR_RETURNED, RR_ESCAPED_AT_END, RR_ESCAPED_REFUSED, RR_ESCAPED_FAILED } RrEscape;

/* Runs `work`, during which the game may end or fail; either leaves `work` at once. Anything that may reach
 * the module's code, such as rr_move_refusal, belongs under a guard. */
typedef void RrWork(RrGame *game, void *context);
RrEscape rr_guard(RrGame *game, RrWork *work, void *context);
RrStatus rr_status_after(const RrGame *game, RrEscape escape);
RR_NORETURN void rr_escape(RrGame *game, RrEscape escape);

/* Gives the game the dice, and its players the tie-breaks, of game `number` of `seed`. */
void rr_seed_streams(RrGame *game, uint64_t seed, uint64_t number);

/* Under a guard, starts a call without checking its arguments. */
static inline void rr_begin(RrGame *game, void (*entry)(RrGame *, const RrValue *), const RrValue *arguments)
{
    game->stack[0] = 0;
    game->resuming = game->waiting = game->answered = false;
    game->quiet = 0;
    game->steps_left = RR_MAX_STEPS;
    game->error.kind = RR_ERROR_NONE;
    game->entry = entry;
    entry(game, arguments);
}

/* Under a guard, carries on the call in progress. The caller has filled in game->thrown or game->answer, and
 * has set game->answered only if that is for a choice. */
static inline void rr_continue(RrGame *game)
{
    static const RrValue no_arguments[RR_MAX_ARGUMENTS];
    game->waiting = false;
    game->resuming = true;
    game->steps_left = RR_MAX_STEPS;
    game->entry(game, no_arguments);
}

#endif
