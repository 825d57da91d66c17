/* Plays out and judges one trial game.
 *
 * Options are compared on the same luck. One stream of dice would not do that: as soon as one option rolled
 * a die more than another, every later roll would differ. So each call of a procedure gets dice of its own,
 * by the turn and the unit, and a volley in turn 7 goes the same way in every trial that has it. */
#include "search/trial.h"

#include "core/state.h"

#include <math.h>
#include <string.h>

enum { TURNS_AHEAD = 30, CALLS_IN_A_TRIAL = 100000 };

/* The share of a trial's worth that comes from the margin. It tells apart options that win equally often. */
static const double MARGIN_WEIGHT = 0.5;

static void deal_dice(RrTrial *trial, uint64_t occasion)
{
    trial->game->dice_random.state = rr_mix(trial->turn_luck, occasion);
    trial->game->choice_random.state = rr_mix(~trial->turn_luck, occasion);
}

static void begin_turn(RrTrial *trial, int32_t turn)
{
    trial->turn_luck = rr_mix(trial->luck, (uint64_t)turn);
    memset(trial->occasions, 0, sizeof trial->occasions);
    deal_dice(trial, 0);
}

static void begin_call(RrTrial *trial, const RrEvent *event)
{
    const RrProcedureInfo *procedure = &trial->game->module->procedures[event->index];
    const bool has_actor =
        procedure->parameter_count > 0 && procedure->parameters[0].type.kind == RR_TYPE_MEMBER;
    const uint64_t deed = (uint64_t)event->index << 32 | (has_actor ? (uint32_t)event->values[0].whole : 0);
    const uint64_t key = rr_mix(1, deed);
    deal_dice(trial, key + ++trial->occasions[key % RR_OCCASION_SLOTS]);
}

static void follow(void *context, const RrGame *game, const RrEvent *event)
{
    (void)game;
    RrTrial *trial = context;
    if (event->kind == RR_EVENT_CALL) {
        if (--trial->calls_left < 0)
            rr_fail(trial->game, RR_ERROR_ENDLESS, event->site, 0);
        begin_call(trial, event);
    } else if (event->kind == RR_EVENT_TURN) {
        if (event->value.whole > trial->last_turn)
            rr_end_game(trial->game, RR_UNFINISHED);
        begin_turn(trial, event->value.whole);
    }
}

/* How far one amount is ahead of another, from -1 to 1. */
static double lead(double own, double other)
{
    return (own - other) / (fabs(own) + fabs(other) + 1);
}

static double lead_in_points(const RrGame *game, RrSide own)
{
    double best_other = game->module->declared_sides > 1 ? -HUGE_VAL : 0;
    for (RrSide side = 0; side < game->module->declared_sides; side++) {
        if (side != own && game->points[side] > best_other)
            best_other = game->points[side];
    }
    return lead(game->points[own], best_other);
}

/* The share of the enemy's units that is lost, less the share of the side's own. */
static double lead_in_losses(const RrGame *game, RrSide own)
{
    const RrWord *removed = rr_state_view(game, game->module->layout.removed);
    int32_t units[2] = {0, 0};
    int32_t lost[2] = {0, 0};
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        units[game->side[unit] == own]++;
        lost[game->side[unit] == own] += rr_words_have(removed, unit);
    }
    return lost[false] / fmax(units[false], 1) - lost[true] / fmax(units[true], 1);
}

static double worth(const RrGame *game, RrSide side)
{
    const double result = game->winner < 0 ? 0.5 : game->winner == side;
    const double margin = 0.5 + (lead_in_points(game, side) + lead_in_losses(game, side)) / 4;
    return (1 - MARGIN_WEIGHT) * result + MARGIN_WEIGHT * margin;
}

double rr_try_option(RrTrial *trial, const RrGame *position, RrValue option, uint64_t luck)
{
    RrGame *game = trial->game;
    rr_game_copy(game, position);
    trial->luck = luck;
    trial->last_turn = rr_turn(game) + TURNS_AHEAD;
    trial->calls_left = CALLS_IN_A_TRIAL;
    begin_turn(trial, rr_turn(game));
    rr_listen(game, follow, trial);

    /* The answer is heard only from a side that the caller plays; the computer takes over after it. */
    const RrSide side = position->request.side;
    const int32_t player = game->players[side];
    rr_set_player(game, side, RR_PLAYER_CALLER);
    rr_answer(game, option);
    RrStatus status = rr_resume(game);
    rr_set_player(game, side, player);
    if (status == RR_WAITING)
        status = rr_resume(game);
    return status == RR_DONE ? worth(game, side) : -1;
}
