/* Resets and copies games, and sets who plays and who listens. */
#include "core/run.h"
#include "core/state.h"
#include "ramrod_plans.h"

#include <string.h>

/* The seed is scrambled before the number joins it, so that neighbouring seeds share no games. */
void rr_seed_streams(RrGame *game, uint64_t seed, uint64_t number)
{
    RrRandom source = {seed};
    source.state = rr_random_bits(&source) ^ number;
    source.state = rr_random_bits(&source);
    game->dice_random.state = rr_random_bits(&source);
    game->choice_random.state = rr_random_bits(&source);
}

void rr_game_reset(RrGame *game, uint64_t seed, uint64_t number)
{
    const RrModule *module = game->module;
    memcpy(game->core, module->start, module->layout.stack);
    game->stack[0] = 0;
    for (RrSide side = 0; module->plan_count > 0 && side < module->declared_sides; side++)
        *rr_side_plan(game, side) = (RrSidePlan){.plan = game->plans[side], .is_new = true, .is_due = true};
    memset(game->effects, 0, (size_t)module->effect_count * sizeof *game->effects);
    memset(game->points, 0, sizeof game->points);
    rr_seed_streams(game, seed, number);
    game->waiting = game->resuming = game->answered = false;
    game->quiet = 0;
    game->steps_left = RR_MAX_STEPS;
    game->winner = RR_UNFINISHED;
    game->error.kind = RR_ERROR_NONE;
}

static void copy_request(RrGame *to, const RrGame *from)
{
    const RrRequest *request = &from->request;
    to->request = *request;
    to->step = from->step;
    to->thrown = from->thrown;
    if (request->kind == RR_REQUEST_CHOICE) {
        const size_t size = (size_t)request->option_count * sizeof *request->options;
        to->request.options = memcpy(to->options, request->options, size);
    } else if (request->kind == RR_REQUEST_CARD) {
        const RrFamilyInfo *deck = &from->module->families[from->module->sites[request->site].type.family];
        to->request.copies = memcpy(rr_card_room(to), request->copies, (size_t)deck->count * sizeof(int32_t));
    }
}

void rr_game_copy(RrGame *to, const RrGame *from)
{
    if (to == from || to->module != from->module)
        return;
    memcpy(to->core, from->core, rr_state_in_use(from));
    memcpy(to->points, from->points, sizeof to->points);
    to->entry = from->entry;
    to->waiting = from->waiting;
    to->answered = from->answered;
    to->resuming = false;
    to->quiet = 0;
    to->answer = from->answer;
    to->result = from->result;
    to->winner = from->winner;
    to->error.kind = RR_ERROR_NONE;
    if (from->waiting)
        copy_request(to, from);
}

void rr_set_player(RrGame *game, RrSide side, int32_t player)
{
    if (side >= 0 && side < RR_MAX_SIDES && player >= RR_PLAYER_PERSON &&
        player < game->module->tactics_count)
        game->players[side] = player;
}

void rr_ask_for_dice(RrGame *game, bool asks)
{
    game->asks_dice = asks;
}

void rr_listen(RrGame *game, RrListener *listener, void *context)
{
    game->listener = listener;
    game->listener_context = context;
}

void rr_log(RrGame *game, const RrEvent *event)
{
    game->listener(game->listener_context, game, event);
}

int32_t rr_turn(const RrGame *game)
{
    return game->core->turn;
}

void rr_set_turn(RrGame *game, int32_t turn)
{
    if (turn >= 0 && turn < RR_LARGEST)
        game->core->turn = turn;
}

RrSide rr_winner(const RrGame *game)
{
    return game->winner;
}

RrNumber rr_points(const RrGame *game, RrSide side)
{
    return side >= 0 && side < RR_MAX_SIDES ? game->points[side] : 0;
}
