/* One game, played and told a step at a time, between any mixture of people and computer players. */
#ifndef RAMROD_PLAY_SESSION_H
#define RAMROD_PLAY_SESSION_H

#include "base/progress.h"
#include "game/secrets.h"
#include "play/screen.h"
#include "record/record.h"
#include "record/steps.h"
#include "sim/sim.h"

/* Brings the record's file up to date or, given a path, moves on to that file. It says what goes wrong. */
typedef void RrSaver(void *context, const char *path);

typedef struct {
    const RrModule *module;
    RrRecord *record; /* The game goes on from its last step, and adds to it. rr_replay must accept it. */
    RrSeat seats[RR_MAX_SIDES];
    const char *names[RR_MAX_SIDES]; /* Of the players. */
    bool has_table_dice;
    RrMode mode;
    RrSides viewers; /* The side whose game is told, or 0 for whatever the people who play it know. */
    RrScreen *screen;
    RrSaver *save;
    void *save_context;
} RrSessionPlan;

typedef enum {
    RR_SESSION_GOES_ON,
    RR_SESSION_ASKS, /* It waits for a person's entry. */
    RR_SESSION_ENDED,
    RR_SESSION_LEFT,  /* The person stopped before the end. */
    RR_SESSION_FAILED /* See rr_session_error. */
} RrSessionState;

typedef struct RrSession RrSession;

/* The plan is not copied. */
RrSession *rr_session_new(Arena *arena, const RrSessionPlan *plan);
RrSessionState rr_session_state(const RrSession *session);
const RrError *rr_session_error(const RrSession *session);

/* For a session that goes on. False if it was cancelled, and then nothing has happened. If this or an entry
 * is abandoned, the session goes on from its record. */
bool rr_session_go_on(RrSession *session, RrProgress *progress);
/* Takes back the last entry of a game that has ended or failed. */
void rr_session_undo(RrSession *session);
/* These are for a session that asks. */
void rr_session_enter(RrSession *session, const char *entry);
void rr_session_describe_request(Json *question, const RrSession *session);

/* The side that is asked, or else those whose game is told; 0 if nothing is kept from them. */
RrSides rr_session_viewers(const RrSession *session);
/* As they know it. NULL before the first step, and after one that was abandoned. */
const RrGame *rr_session_game(const RrSession *session);
/* For a session that has a game. */
void rr_session_describe_position(Json *position, const RrSession *session);

#endif
