/* One game, told as it is played, between any mixture of people and computer players. */
#ifndef RAMROD_PLAY_SESSION_H
#define RAMROD_PLAY_SESSION_H

#include "play/record.h"
#include "play/terminal.h"
#include "sim/sim.h"

/* Brings the record's file up to date or, given a path, moves on to that file. It says what goes wrong. */
typedef bool RrSaver(void *context, const RrRecord *record, const char *path);

typedef struct {
    RrRecord *record; /* The game goes on from its last step, and adds to it. */
    RrSeat seats[RR_MAX_SIDES];
    const char *names[RR_MAX_SIDES]; /* Of the players. */
    bool has_table_dice;
    RrTerminal *terminal;
    RrReportSink *sink;
    void *sink_context;
    RrSaver *save;
    void *save_context;
} RrSessionPlan;

typedef enum {
    RR_SESSION_ENDED,
    RR_SESSION_LEFT,      /* The person stopped before the end. */
    RR_SESSION_FAILED,    /* See rr_error. */
    RR_SESSION_BAD_RECORD /* See the fault. */
} RrSessionEnd;

RrSessionEnd rr_play_session(RrGame *game, const RrSessionPlan *plan, RrRecordFault *fault);

#endif
