/* Makes, resets and copies games. A game and all that it needs lie in one block of memory. */
#include "core/run.h"
#include "core/state.h"
#include "ramrod_battlefield.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static size_t whole_lines(size_t size)
{
    return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t largest_family(const RrModule *module)
{
    int32_t largest = 0;
    for (int32_t family = 0; family < module->family_count; family++) {
        if (module->families[family].count > largest)
            largest = module->families[family].count;
    }
    return (size_t)largest;
}

static void point_into_state(RrGame *game)
{
    const RrModule *module = game->module;
    const RrFieldInfo *fields = module->families[RR_FAMILY_UNIT].fields;
    game->core = rr_state_at(game, 0);
    game->at = rr_state_at(game, fields[RR_FIELD_AT].offset);
    game->facing = rr_state_at(game, fields[RR_FIELD_FACING].offset);
    game->base = rr_state_at(game, fields[RR_FIELD_BASE].offset);
    game->side = rr_state_at(game, fields[RR_FIELD_SIDE].offset);
    game->in_play = rr_state_at(game, module->layout.in_play);
    game->areas = rr_state_at(game, module->layout.areas);
    game->stack = rr_state_at(game, module->layout.stack);
}

RrGame *rr_game_new(const RrModule *module)
{
    if (module == NULL || module->abi != RR_ABI)
        return NULL;
    const size_t effects = whole_lines(module->state_size);
    const size_t options = effects + (size_t)module->effect_count * sizeof(uint64_t);
    const size_t cards = options + (size_t)module->max_options * sizeof(RrOption);
    const size_t size = whole_lines(RR_STATE_OFFSET + cards + largest_family(module) * sizeof(int32_t));
    /* Whole cache lines keep the games of different threads out of each other's way. */
    RrGame *game = aligned_alloc(CACHE_LINE, size);
    if (game == NULL)
        return NULL;
    memset(game, 0, size);
    game->module = module;
    game->effects = rr_state_at(game, effects);
    game->options = rr_state_at(game, options);
    point_into_state(game);
    game->battlefield = rr_battlefield_new(module);
    if (game->battlefield == NULL) {
        free(game);
        return NULL;
    }
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        game->players[side] = rr_default_player(module);
    rr_game_reset(game, 1, 1);
    return game;
}

void rr_game_free(RrGame *game)
{
    if (game != NULL)
        rr_battlefield_free(game->battlefield);
    free(game);
}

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
