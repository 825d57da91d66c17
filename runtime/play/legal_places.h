/* Tries answers to a choice on a copy of the game, so that the rules themselves say what is legal. */
#ifndef RAMROD_PLAY_LEGAL_PLACES_H
#define RAMROD_PLAY_LEGAL_PLACES_H

#include "base/json.h"
#include "ramrod_module.h"

/* Why the waiting game would turn the answer down, or NULL. `scratch` is another game of its module. */
const char *rr_answer_refusal(const RrGame *game, RrGame *scratch, RrValue answer);

/* These are for a game that waits for the choice of a point. */
void rr_describe_place(Json *json, const RrGame *game, RrPoint point);
void rr_describe_legal_places(Json *json, const RrGame *game);

#endif
