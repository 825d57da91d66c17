/* Moves that were worked out before, perhaps in another game. An army that follows a plan marches the same
 * way in game after game, until the dice have told. */
#ifndef RAMROD_BATTLEFIELD_KNOWN_MOVES_H
#define RAMROD_BATTLEFIELD_KNOWN_MOVES_H

#include "battlefield/terrain.h"

/* What a straight move off a grid is for. */
typedef struct {
    RrPoint goal;
    RrLength allowance;
    int32_t manner; /* All else that its finder goes by. */
} MovePurpose;

/* It may look only at the purpose, the ground, the units that a move could meet, and `going`. */
typedef RrPoint MoveFinder(Going *going, MovePurpose purpose);

/* Gives what `find` would, and asks the rules just what it would. There must be only one finder. */
RrPoint rr_recall_move(RrGame *game, RrUnit unit, MovePurpose purpose, MoveFinder *find);

#endif
