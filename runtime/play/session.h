/* One game, told as it is played, between any mixture of people and computer players. */
#ifndef RAMROD_PLAY_SESSION_H
#define RAMROD_PLAY_SESSION_H

#include "play/terminal.h"
#include "record/record.h"
#include "sim/sim.h"

/* Brings the record's file up to date or, given a path, moves on to that file. It says what goes wrong. */
typedef bool RrSaver(void *context, const RrRecord *record, const char *path);

typedef struct {
    RrRecord *record; /* The game goes on from its last step, and adds to it. */
    RrSeat seats[RR_MAX_SIDES];
    const char *names[RR_MAX_SIDES]; /* Of the players. */
    bool has_table_dice;
    bool is_silent; /* It is only to be recorded. */
    RrTerminal *terminal;
    RrSaver *save;
    void *save_context;
} RrSessionPlan;

typedef enum {
    RR_SESSION_ENDED,
    RR_SESSION_LEFT,  /* The person stopped before the end. */
    RR_SESSION_FAILED /* See rr_error. */
} RrSessionEnd;

/* Any steps that the record has must be ones that rr_replay accepts. */
RrSessionEnd rr_play_session(RrGame *game, const RrSessionPlan *plan);

#endif
