/* A game as a page that plays it back on the map. */
#ifndef RAMROD_PRINT_REPLAY_REPLAY_H
#define RAMROD_PRINT_REPLAY_REPLAY_H

#include "model/model.h"

/* A game as it is played: its positions, and the report that goes with them. */
typedef struct ReplayFrames ReplayFrames;

/* The game stands at its start. */
ReplayFrames *replay_frames_new(Arena *arena, const Ruleset *rules, const RrGame *game);
/* An RrListener, whose context is the frames. */
void replay_frames_listen(void *context, const RrGame *game, const RrEvent *event);
/* Ends the frames, though the game may be unfinished. `subtitle` says which game it was, such as "Seed 7". */
const char *replay_page(ReplayFrames *frames, const RrGame *game, const char *subtitle);

#endif
