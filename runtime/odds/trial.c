/* Starts a line of play, says how it ended, and plays one at random. */
#include "odds/trial.h"
#include "odds/requests.h"
#include "odds/typed_call.h"
#include "ramrod_inline.h"

/* The runtime counts its steps afresh after each pause, so a loop of choices needs a count of its own. */
enum { MAX_CHOICES = 1000000 };

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    Trial *trial = context;
    const RrOddsOptions *options = trial->work->options;
    if (!options->watch(options->context, game, event))
        return;
    trial->ended_at_event = true;
    trial->event_value = event->value;
    rr_escape(trial->game, RR_ESCAPED_AT_END);
}

void trial_prepare(Trial *trial)
{
    const RrModule *module = trial->start->module;
    trial->room = work_alloc(trial->work, 2 * (size_t)module->max_options, sizeof *trial->room);
    trial->game = rr_game_new(module);
    if (trial->game == NULL)
        arena_abandon(trial->work->heap.arena, WORK_OUT_OF_MEMORY);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(trial->game, side, RR_PLAYER_CALLER);
    if (trial->work->options->watch != NULL)
        rr_listen(trial->game, hear, trial);
}

void trial_require(Trial *trial, RrStatus status)
{
    if (status == RR_FAILED || status == RR_REFUSED)
        work_fail(trial->work, status == RR_FAILED ? RR_ODDS_FAILED : RR_ODDS_REFUSED, rr_error(trial->game));
}

void trial_begin(Trial *trial, bool asks_dice)
{
    RrGame *game = trial->game;
    rr_game_copy(game, trial->start);
    rr_ask_for_dice(game, asks_dice);
    if (trial->procedure != RR_NONE) {
        /* Only sampling begins more than once. */
        trial_require(trial, (asks_dice ? rr_call_typed : rr_call)(game, trial->procedure, trial->arguments));
        return;
    }
    rr_answer(game, trial->arguments[0]);
    trial_require(trial, rr_resume(game));
}

void trial_observe(Trial *trial, int32_t *observed)
{
    const RrOddsOptions *options = trial->work->options;
    RrEnding ending = RR_ENDED_CALL;
    RrValue value = trial->game->result;
    if (trial->ended_at_event) {
        ending = RR_ENDED_AT_EVENT;
        value = trial->event_value;
    } else if (trial->game->waiting) {
        ending = RR_ENDED_AT_CHOICE;
        value = (RrValue){.whole = RR_NONE};
    }
    trial->ended_at_event = false;
    if (options->observe != NULL)
        options->observe(options->context, trial->game, ending, value, observed);
    else
        observed[0] = value.whole;
}

static void fail_as_endless(RrGame *game, void *context)
{
    (void)context;
    rr_fail(game, RR_ERROR_ENDLESS, game->request.site, 0);
}

void trial_sample(Trial *trial, uint64_t number)
{
    RrGame *game = trial->game;
    rr_game_reset(game, trial->work->options->seed, number);
    trial_begin(trial, false);
    for (int32_t choices = 0;; choices++) {
        trial_spend(trial, 0);
        if (trial_is_over(trial))
            return;
        if (choices == MAX_CHOICES)
            trial_require(trial, rr_status_after(game, rr_guard(game, fail_as_endless, NULL)));
        trial_note_choice(trial);
        size_t pick = rr_random_below(&game->choice_random, (uint32_t)best_options(game, trial->room));
        rr_answer(game, (RrValue){.point = {trial->room[2 * pick], trial->room[2 * pick + 1]}});
        trial_require(trial, rr_resume(game));
    }
}
