/* The odds of an option, in a few words. */
#ifndef RAMROD_PLAY_OPTION_ODDS_H
#define RAMROD_PLAY_OPTION_ODDS_H

#include "report/phrases.h"

/* Writes "hit 33%, miss 67%" and the like for an answer to the choice that the game is waiting on, or nothing
 * unless dice follow from it at once. `scratch` is another game of the same module. False if memory ran out.
 */
bool rr_put_option_odds(RrLine *line, const RrGame *game, RrGame *scratch, RrValue answer);
/* The same for a call. It writes nothing, and gives the error, if the call can go wrong. */
RrError rr_put_call_odds(Arena *arena, RrLine *line, const RrGame *game, int32_t procedure,
                         const RrValue *arguments);

#endif
