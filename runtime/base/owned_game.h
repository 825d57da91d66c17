/* A game that lasts as long as an arena. */
#ifndef RAMROD_BASE_OWNED_GAME_H
#define RAMROD_BASE_OWNED_GAME_H

#include "base/arena.h"
#include "ramrod.h"

RrGame *rr_game_in(Arena *arena, const RrModule *module);

#endif
