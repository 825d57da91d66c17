/* Catches a module's procedures when they fail, or end the game. */
#include "core/run.h"
#include "platform/escape.h"

typedef struct {
    RrGame *game;
    RrWork *work;
    void *context;
} Guarded;

static void run_guarded(void *context)
{
    const Guarded *const guarded = context;
    guarded->work(guarded->game, guarded->context);
}

RrEscape rr_guard(RrGame *game, RrWork *work, void *context)
{
    return (RrEscape)rr_catch(&game->escape, run_guarded, &(Guarded){game, work, context});
}

void rr_escape(RrGame *game, RrEscape escape)
{
    game->waiting = game->resuming = game->answered = false;
    game->quiet = 0;
    game->moving_together = NULL;
    game->stack[0] = 0;
    rr_unwind(game->escape, (int32_t)escape);
}

RrStatus rr_status_after(const RrGame *game, RrEscape escape)
{
    if (escape == RR_ESCAPED_FAILED)
        return RR_FAILED;
    if (escape == RR_ESCAPED_REFUSED)
        return RR_REFUSED;
    return game->waiting ? RR_WAITING : RR_DONE;
}

void rr_end_game(RrGame *game, RrSide winner)
{
    game->winner = winner;
    game->result = (RrValue){.whole = winner};
    if (game->listener != NULL)
        rr_log(game, &(RrEvent){.kind = RR_EVENT_END, .value = game->result});
    rr_escape(game, RR_ESCAPED_AT_END);
}
