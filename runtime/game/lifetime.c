/* Makes and frees games. But for its battlefield, a game and all that it needs lie in one block of memory. */
#include "core/state.h"
#include "ramrod_battlefield.h"
#include "ramrod_plans.h"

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
    if (module->carrier_field != 0)
        game->carrier = rr_state_at(game, fields[module->carrier_field].offset);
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
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        game->players[side] = rr_default_player(module);
        game->plans[side] = rr_first_plan(module, side);
    }
    rr_game_reset(game, 1, 1);
    return game;
}

void rr_game_free(RrGame *game)
{
    if (game != NULL)
        rr_battlefield_free(game->battlefield);
    free(game);
}
