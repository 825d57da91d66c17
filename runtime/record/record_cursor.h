/* Runs a game along a record: it answers from the steps that are there, checks that the game follows them,
 * and adds what happens after the last. */
#ifndef RAMROD_RECORD_RECORD_CURSOR_H
#define RAMROD_RECORD_RECORD_CURSOR_H

#include "game/owned_game.h"
#include "record/record.h"
#include "record/steps.h"

typedef struct {
    RrRecord *record;
    bool extends;         /* It adds what happens after the last step. */
    RrListener *listener; /* May be NULL. */
    void *context;

    size_t next; /* The step that is due. */
    RrCompany company;
    /* The last step that a person gave, which is where `undo` goes back to, or RR_NO_STEP. */
    size_t last_entry;
    RrOrderList orders; /* Those of this turn. */
    bool is_unasked;    /* The next choice is settled without asking, so is no entry of a person's. */
    bool has_strayed;   /* The game did something other than the step that was due. */
    bool is_full;       /* The record has reached its limit, and gets no more steps. */
    Text due, heard;
} RrRecordCursor;

#define RR_NO_STEP SIZE_MAX

RrRecordCursor rr_cursor(Arena *arena, RrRecord *record, RrListener *listener, void *context);
/* Plays from the start to the end of the record, and leaves the cursor listening to the game. A game that is
 * left waiting has its dice asked for and its sides played by the caller. */
RrStatus rr_cursor_play(RrRecordCursor *cursor, RrGame *game);
/* As rr_resume, but a resolver that is idle counts as waiting, though its game has no request. */
RrStatus rr_cursor_resume(const RrRecordCursor *cursor, RrGame *game);
/* Adds the steps of a person's order, correction or call at the end of the record, and follows them. */
RrStatus rr_cursor_enter(RrRecordCursor *cursor, RrGame *game, StringList steps);

/* Who was playing when the record stopped, as rr_read_company gives it, with the whole step in `buffer`. */
const char *rr_last_company(const RrRecord *record, Text *buffer, RrCompany *company);
/* Whether a person has taken part at any time. */
bool rr_record_has_person(Arena *arena, const RrRecord *record);
bool rr_is_for_a_person(const RrCompany *company, const RrRequest *request);
/* Whether the game waits for table dice or a card that none of the people who play it may see. */
bool rr_is_unseen_chance(const RrCompany *company, const RrGame *game);

/* Replays a record to a listener, on a game of the module that its rules compile to. Gives RR_DONE,
 * RR_WAITING if the record stops before the game does, or RR_FAILED with a fault, which has no line if it
 * was the game itself that failed. */
RrStatus rr_replay(Arena *arena, RrGame *game, RrRecord *record, RrListener *listener, void *context,
                   RrRecordFault *fault);

#endif
