/* Keeps a game and its record in step. */
#include "play/tape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No turn of a real game comes near this, and rules that loop for ever soon do. */
enum { MOST_STEPS = 1000000 };

static bool has_step(const RrTape *tape)
{
    return tape->next < tape->record->count;
}

static const char *due_step(RrTape *tape)
{
    return rr_record_step(tape->record, tape->next, &tape->due);
}

static void follow(RrTape *tape, const RrGame *game, const RrEvent *event)
{
    const bool can_add = tape->extends && !tape->is_full;
    rr_shorten(&tape->heard, 0);
    if ((!has_step(tape) && !can_add) || !rr_write_step(&tape->heard, game, event))
        return;
    if (has_step(tape)) {
        tape->has_strayed = strcmp(due_step(tape), tape->heard.bytes) != 0;
        tape->next += !tape->has_strayed;
        return;
    }
    RrRecord *record = tape->record;
    tape->is_full = record->count >= MOST_STEPS ||
                    record->text.length + tape->heard.length > ((size_t)RR_RECORD_LIMIT_MEGABYTES - 1) << 20;
    if (!tape->is_full) {
        rr_record_add(record, tape->heard.bytes);
        tape->next++;
    }
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    RrTape *tape = context;
    if (!tape->has_strayed)
        follow(tape, game, event);
    if (!tape->has_strayed && tape->listener != NULL)
        tape->listener(tape->context, game, event);
}

const char *rr_last_company(const RrRecord *record, RrBuffer *buffer, RrCompany *company)
{
    const char *players = NULL;
    for (size_t step = record->count; players == NULL && step-- > 0;)
        players = rr_read_company(rr_record_step(record, step, buffer), company);
    return players;
}

bool rr_record_has_person(const RrRecord *record)
{
    RrBuffer buffer = {0};
    bool has_person = false;
    for (size_t step = 0; !has_person && step < record->count; step++) {
        RrCompany company = {0};
        rr_read_company(rr_record_step(record, step, &buffer), &company);
        for (RrSide side = 0; side < RR_MAX_SIDES; side++)
            has_person = has_person || company.is_human[side] || company.has_table_dice;
    }
    free(buffer.bytes);
    return has_person;
}

bool rr_is_for_a_person(const RrCompany *company, const RrRequest *request)
{
    if (request->kind != RR_REQUEST_CHOICE)
        return company->has_table_dice;
    return request->needs_person || company->is_human[request->side];
}

/* Every choice comes to the tape, but an `ask` is put only where a person was there to answer it. */
static bool take_company(RrTape *tape, RrGame *game)
{
    if (!has_step(tape) || rr_read_company(due_step(tape), &tape->company) == NULL)
        return false;
    tape->next++;
    tape->last_entry = RR_NO_STEP;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        const bool has_person = tape->company.has_table_dice || tape->company.is_human[side];
        rr_set_player(game, side, has_person ? RR_PLAYER_PERSON : RR_PLAYER_CALLER);
    }
    return true;
}

static RrStatus take_answer(RrTape *tape, RrGame *game)
{
    const size_t step = tape->next;
    if (rr_is_for_a_person(&tape->company, &game->request))
        tape->last_entry = step;
    const RrStatus status = rr_answer_from_step(game, due_step(tape)) ? rr_resume(game) : RR_WAITING;
    tape->has_strayed = tape->has_strayed || tape->next == step;
    return status;
}

RrStatus rr_tape_play(RrTape *tape, RrGame *game)
{
    tape->next = 0;
    tape->is_full = false;
    rr_game_reset(game, tape->record->seed, tape->record->number);
    rr_listen(game, hear, tape);
    rr_ask_for_dice(game, true);
    tape->has_strayed = !take_company(tape, game);
    RrStatus status = tape->has_strayed ? RR_FAILED : rr_play(game);
    while (status == RR_WAITING && has_step(tape) && !tape->has_strayed)
        status = take_company(tape, game) ? rr_resume(game) : take_answer(tape, game);
    return status;
}

static bool has_followed_record(RrTape *tape, const RrGame *game, RrRecordFault *fault)
{
    if (!has_step(tape))
        return true;
    *fault = (RrRecordFault){.line = tape->record->heading_lines + (int32_t)tape->next + 1,
                             .hint = "to keep the game up to here, delete this line and all after it"};
    const char *reason = game->error.kind != RR_ERROR_NONE ? game->error.message
                         : game->waiting                   ? game->request.refusal
                                                           : NULL;
    snprintf(fault->message, sizeof fault->message, "the record's rules do not lead to \"%.80s\"%s%.120s",
             due_step(tape), reason != NULL ? ": " : "", reason != NULL ? reason : "");
    return false;
}

void rr_tape_free(RrTape *tape)
{
    free(tape->due.bytes);
    free(tape->heard.bytes);
    tape->due = tape->heard = (RrBuffer){0};
}

RrStatus rr_replay(RrGame *game, RrRecord *record, RrListener *listener, void *context, RrRecordFault *fault)
{
    RrTape tape = {.record = record, .listener = listener, .context = context};
    RrStatus status = rr_tape_play(&tape, game);
    rr_listen(game, NULL, NULL);
    if (!has_followed_record(&tape, game, fault)) {
        status = RR_FAILED;
    } else if (status == RR_FAILED) {
        *fault = (RrRecordFault){.hint = game->error.hint};
        snprintf(fault->message, sizeof fault->message, "this game ended in an error: %.200s",
                 game->error.message);
    }
    rr_tape_free(&tape);
    return status;
}
