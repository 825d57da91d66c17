/* Plays one trial game, for a few turns or to its end.
 *
 * Options are compared on the same luck. One stream of dice would not do that: as soon as one option rolled
 * a die more than another, every later roll would differ. So each call of a procedure gets dice of its own,
 * by the turn and the unit, and a volley in turn 7 goes the same way in every trial that has it. */
#include "search/trial.h"

#include <string.h>

enum { TURNS_AHEAD = 30, EVENTS_FOR_A_UNIT = 5000 };

static void seed_dice(RrTrial *trial, uint64_t occasion)
{
    trial->game->dice_random.state = rr_mix(trial->turn_luck, occasion);
    trial->game->choice_random.state = rr_mix(~trial->turn_luck, occasion);
}

static void begin_turn(RrTrial *trial, int32_t turn)
{
    trial->turn_luck = rr_mix(trial->luck, (uint64_t)turn);
    memset(trial->occasions, 0, sizeof trial->occasions);
    trial->events_left = EVENTS_FOR_A_UNIT * ((int64_t)trial->game->module->declared_units + 1);
    seed_dice(trial, 0);
}

static void begin_call(RrTrial *trial, const RrEvent *event)
{
    const RrProcedureInfo *procedure = &trial->game->module->procedures[event->index];
    const bool has_actor =
        procedure->parameter_count > 0 && procedure->parameters[0].type.kind == RR_TYPE_MEMBER;
    const uint64_t call = (uint64_t)event->index << 32 | (has_actor ? (uint32_t)event->values[0].whole : 0);
    const uint64_t key = rr_mix(1, call);
    seed_dice(trial, key + ++trial->occasions[key % RR_OCCASION_SLOTS]);
}

static void follow_trial(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    RrTrial *trial = context;
    if (--trial->events_left < 0)
        rr_fail(trial->game, RR_ERROR_ENDLESS, 0, 0);
    if (event->kind == RR_EVENT_CALL) {
        begin_call(trial, event);
    } else if (event->kind == RR_EVENT_TURN) {
        const int32_t ahead = event->value.whole - trial->first_turn;
        trial->is_forecast =
            ahead >= trial->horizon && rr_evaluator_knows(trial->evaluator, event->value.whole);
        if (trial->is_forecast)
            trial->forecast = rr_expected_worth(trial->evaluator, trial->game, trial->side);
        if (trial->is_forecast || ahead > TURNS_AHEAD)
            rr_end_game(trial->game, RR_UNFINISHED);
        begin_turn(trial, event->value.whole);
    }
}

double rr_try_option(RrTrial *trial, const RrGame *position, RrValue option, uint64_t luck)
{
    RrGame *game = trial->game;
    rr_game_copy(game, position);
    trial->luck = luck;
    trial->first_turn = rr_turn(game);
    trial->is_forecast = false;
    begin_turn(trial, rr_turn(game));
    rr_listen(game, follow_trial, trial);

    /* The answer is heard only from a side that the caller plays; the computer takes over after it. */
    const RrSide side = trial->side = position->request.side;
    const int32_t player = game->players[side];
    rr_set_player(game, side, RR_PLAYER_CALLER);
    rr_answer(game, option);
    RrStatus status = rr_resume(game);
    rr_set_player(game, side, player);
    if (status == RR_WAITING)
        status = rr_resume(game);
    if (status != RR_DONE)
        return -1;
    return trial->is_forecast ? trial->forecast : rr_final_worth(game, side);
}
