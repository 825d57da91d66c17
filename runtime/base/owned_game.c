/* Hands a new game to an arena. */
#include "base/owned_game.h"

static void release_game(void *game)
{
    rr_game_free(game);
}

RrGame *rr_game_in(Arena *arena, const RrModule *module)
{
    return arena_own(arena, rr_game_new(module), release_game);
}
