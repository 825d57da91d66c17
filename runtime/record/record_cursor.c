/* Keeps a game and its record in step. */
#include "record/record_cursor.h"

#include <stdio.h>
#include <string.h>

/* No turn of a real game comes near this, and rules that loop for ever soon do. */
enum { MOST_STEPS = 1000000 };

RrRecordCursor rr_cursor(Arena *arena, RrRecord *record, RrListener *listener, void *context)
{
    return (RrRecordCursor){.record = record,
                            .listener = listener,
                            .context = context,
                            .due = {.arena = arena},
                            .heard = {.arena = arena}};
}

static bool has_step(const RrRecordCursor *cursor)
{
    return cursor->next < cursor->record->steps.count;
}

static const char *due_step(RrRecordCursor *cursor)
{
    return rr_record_step(cursor->record, cursor->next, &cursor->due);
}

static void follow(RrRecordCursor *cursor, const RrGame *game, const RrEvent *event)
{
    const bool can_add = cursor->extends && !cursor->is_full;
    text_shorten(&cursor->heard, 0);
    if ((!has_step(cursor) && !can_add) || !rr_write_step(&cursor->heard, game, event))
        return;
    if (has_step(cursor)) {
        cursor->has_strayed = strcmp(due_step(cursor), cursor->heard.bytes) != 0;
        cursor->next += !cursor->has_strayed;
        return;
    }
    RrRecord *record = cursor->record;
    cursor->is_full = record->steps.count >= MOST_STEPS || record->text.length + cursor->heard.length >
                                                               ((size_t)RR_RECORD_LIMIT_MEGABYTES - 1) << 20;
    if (!cursor->is_full) {
        rr_record_add(record, cursor->heard.bytes);
        cursor->next++;
    }
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    RrRecordCursor *cursor = context;
    if (!cursor->has_strayed)
        follow(cursor, game, event);
    if (!cursor->has_strayed && cursor->listener != NULL)
        cursor->listener(cursor->context, game, event);
}

const char *rr_last_company(const RrRecord *record, Text *buffer, RrCompany *company)
{
    const char *players = NULL;
    for (size_t step = record->steps.count; players == NULL && step-- > 0;)
        players = rr_read_company(rr_record_step(record, step, buffer), company);
    return players;
}

bool rr_record_has_person(Arena *arena, const RrRecord *record)
{
    Text buffer = {.arena = arena};
    bool has_person = false;
    for (size_t step = 0; !has_person && step < record->steps.count; step++) {
        RrCompany company = {0};
        rr_read_company(rr_record_step(record, step, &buffer), &company);
        for (RrSide side = 0; side < RR_MAX_SIDES; side++)
            has_person = has_person || company.is_human[side] || company.has_table_dice;
    }
    return has_person;
}

bool rr_is_for_a_person(const RrCompany *company, const RrRequest *request)
{
    if (request->kind != RR_REQUEST_CHOICE)
        return company->has_table_dice;
    return request->needs_person || company->is_human[request->side];
}

/* Every choice comes to the cursor, but an `ask` is put only where a person was there to answer it. */
static bool take_company(RrRecordCursor *cursor, RrGame *game)
{
    if (!has_step(cursor) || rr_read_company(due_step(cursor), &cursor->company) == NULL)
        return false;
    cursor->next++;
    cursor->last_entry = RR_NO_STEP;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        const bool has_person = cursor->company.has_table_dice || cursor->company.is_human[side];
        rr_set_player(game, side, has_person ? RR_PLAYER_PERSON : RR_PLAYER_CALLER);
    }
    return true;
}

/* A plan decides nothing in a replay, since the choices are all in the record, but its steps are told. */
static bool take_plans(RrRecordCursor *cursor, RrGame *game)
{
    const size_t first = cursor->next;
    while (has_step(cursor) && rr_follow_plan_from_step(game, due_step(cursor), &cursor->heard))
        cursor->next++;
    return cursor->next > first;
}

static bool take_players(RrRecordCursor *cursor, RrGame *game)
{
    const bool has_company = take_company(cursor, game);
    return take_plans(cursor, game) || has_company;
}

static RrStatus take_answer(RrRecordCursor *cursor, RrGame *game)
{
    const size_t step = cursor->next;
    if (rr_is_for_a_person(&cursor->company, &game->request))
        cursor->last_entry = step;
    const RrStatus status =
        rr_answer_from_step(game, due_step(cursor), &cursor->heard) ? rr_resume(game) : RR_WAITING;
    cursor->has_strayed = cursor->has_strayed || cursor->next == step;
    return status;
}

RrStatus rr_cursor_play(RrRecordCursor *cursor, RrGame *game)
{
    rr_game_reset(game, cursor->record->seed, cursor->record->number);
    rr_listen(game, hear, cursor);
    rr_ask_for_dice(game, true);
    cursor->has_strayed = !take_company(cursor, game);
    take_plans(cursor, game);
    RrStatus status = cursor->has_strayed ? RR_FAILED : rr_play(game);
    while (status == RR_WAITING && has_step(cursor) && !cursor->has_strayed)
        status = take_players(cursor, game) ? rr_resume(game) : take_answer(cursor, game);
    return status;
}

static bool has_followed_record(RrRecordCursor *cursor, const RrGame *game, RrRecordFault *fault)
{
    if (!has_step(cursor))
        return true;
    *fault = (RrRecordFault){.line = cursor->record->heading_lines + (int32_t)cursor->next + 1,
                             .hint = "to keep the game up to here, delete this line and all after it"};
    const char *reason = game->error.kind != RR_ERROR_NONE ? game->error.message
                         : game->waiting                   ? game->request.refusal
                                                           : NULL;
    snprintf(fault->message, sizeof fault->message, "the record's rules do not lead to \"%.80s\"%s%.120s",
             due_step(cursor), reason != NULL ? ": " : "", reason != NULL ? reason : "");
    return false;
}

RrStatus rr_replay(Arena *arena, RrGame *game, RrRecord *record, RrListener *listener, void *context,
                   RrRecordFault *fault)
{
    RrRecordCursor cursor = rr_cursor(arena, record, listener, context);
    RrStatus status = rr_cursor_play(&cursor, game);
    rr_listen(game, NULL, NULL);
    if (!has_followed_record(&cursor, game, fault)) {
        status = RR_FAILED;
    } else if (status == RR_FAILED) {
        *fault = (RrRecordFault){.hint = game->error.hint};
        snprintf(fault->message, sizeof fault->message, "this game ended in an error: %.200s",
                 game->error.message);
    }
    return status;
}
