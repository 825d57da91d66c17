/* A game that lasts as long as an arena. */
#ifndef RAMROD_GAME_OWNED_GAME_H
#define RAMROD_GAME_OWNED_GAME_H

#include "base/arena.h"
#include "ramrod.h"

static inline void release_game(void *game)
{
    rr_game_free(game);
}

static inline RrGame *rr_game_in(Arena *arena, const RrModule *module)
{
    return arena_own(arena, rr_game_new(module), release_game);
}

#endif
