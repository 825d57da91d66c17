/* A game in progress, as play_start.c sets it up and play.c steps it. */
#ifndef RAMROD_OPS_PLAY_H
#define RAMROD_OPS_PLAY_H

#include "ops/record_file.h"
#include "ops/recorded_game.h"
#include "play/session.h"

struct RamrodPlay {
    Arena *home; /* A root, which holds all of this. */
    RecordedGame recorded;
    RrSessionPlan plan;
    RrSession *session;
    RrScreen screen;
    RecordFile *file;
    bool keeps_files, needs_file;
    Operation *op; /* The step under way. */
};

/* An RrSaver, whose context is the game. */
void save_play(void *context, const char *path);
/* Adds the position, and a drawing of each counter in it, to a step's JSON. */
void add_game_position(Json *step, const RamrodPlay *play);

#endif
