/* Keeps a game and its record in step. */
#include "record/record_cursor.h"

#include "game/secrets.h"

#include <stdio.h>
#include <string.h>

/* No turn of a real game comes near this, and rules that loop for ever soon do. */
enum { MOST_STEPS = 1000000 };

static const char UNASKED[] = "unasked ";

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
    if (event->kind == RR_EVENT_TURN)
        cursor->orders.count = 0;
    if (event->kind == RR_EVENT_CHOICE && cursor->is_unasked) {
        text_add(&cursor->heard, UNASKED);
        cursor->is_unasked = false;
    }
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

bool rr_is_unseen_chance(const RrCompany *company, const RrGame *game)
{
    RrSides people = 0;
    for (RrSide side = 0; side < game->module->declared_sides; side++)
        people |= company->is_human[side] ? 1 << side : 0;
    if (!company->has_table_dice || company->mode == RR_MODE_RESOLVER || people == 0 ||
        game->request.kind == RR_REQUEST_CHOICE)
        return false;
    /* A real deck would still hold the cards that the computer has been dealt. */
    const bool has_computer = people != (1 << game->module->declared_sides) - 1;
    return (people & ~rr_unaware_of_request(game)) == 0 ||
           (has_computer && game->request.kind == RR_REQUEST_CARD &&
            rr_is_secret_deck(game->module, game->module->sites[game->request.site].type.family));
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

static RrStatus or_idle(const RrRecordCursor *cursor, RrStatus status)
{
    return cursor->company.mode == RR_MODE_RESOLVER && status == RR_DONE ? RR_WAITING : status;
}

RrStatus rr_cursor_resume(const RrRecordCursor *cursor, RrGame *game)
{
    return game->waiting ? or_idle(cursor, rr_resume(game)) : RR_WAITING;
}

static RrStatus take_answer(RrRecordCursor *cursor, RrGame *game)
{
    const size_t step = cursor->next;
    const char *words = due_step(cursor);
    cursor->is_unasked = skip_prefix(&words, UNASKED);
    if (!cursor->is_unasked && rr_is_for_a_person(&cursor->company, &game->request) &&
        !rr_is_unseen_chance(&cursor->company, game))
        cursor->last_entry = step;
    const RrStatus status =
        rr_answer_from_step(game, words, &cursor->heard) ? rr_cursor_resume(cursor, game) : RR_WAITING;
    cursor->has_strayed = cursor->has_strayed || cursor->next == step;
    return status;
}

/* What an idle resolver may be told: to make a call, or to start a turn. */
static RrStatus take_call(RrRecordCursor *cursor, RrGame *game)
{
    RrCall call;
    cursor->last_entry = cursor->next;
    if (!rr_read_call(game->module, due_step(cursor), &cursor->heard, &call)) {
        rr_begin_bare_turn(game);
        return RR_WAITING;
    }
    cursor->next++;
    const RrStatus status = rr_call(game, call.procedure, call.arguments);
    return status == RR_REFUSED ? RR_FAILED : or_idle(cursor, status);
}

/* After an order or a correction, the choice in hand is put again, since its options may have changed. */
static RrStatus take_step(RrRecordCursor *cursor, RrGame *game)
{
    RrCorrection correction;
    if (take_players(cursor, game))
        return rr_cursor_resume(cursor, game);
    if (rr_read_correction(game->module, due_step(cursor), &cursor->heard, &correction))
        cursor->has_strayed = rr_correct(game, &correction) != NULL;
    else if (!rr_read_order(game->module, due_step(cursor), &cursor->heard, &cursor->orders))
        return game->waiting ? take_answer(cursor, game) : take_call(cursor, game);
    if (cursor->has_strayed)
        return RR_FAILED;
    cursor->last_entry = cursor->next++;
    return rr_cursor_resume(cursor, game);
}

static RrStatus take_steps(RrRecordCursor *cursor, RrGame *game, RrStatus status)
{
    while (status == RR_WAITING && has_step(cursor) && !cursor->has_strayed)
        status = take_step(cursor, game);
    return status;
}

RrStatus rr_cursor_enter(RrRecordCursor *cursor, RrGame *game, StringList steps)
{
    EACH (const char, step, steps)
        rr_record_add(cursor->record, step);
    return take_steps(cursor, game, RR_WAITING);
}

RrStatus rr_cursor_play(RrRecordCursor *cursor, RrGame *game)
{
    rr_game_reset(game, cursor->record->seed, cursor->record->number);
    rr_listen(game, hear, cursor);
    rr_ask_for_dice(game, true);
    cursor->has_strayed = !take_company(cursor, game);
    take_plans(cursor, game);
    if (cursor->has_strayed || cursor->company.mode != RR_MODE_RESOLVER)
        return take_steps(cursor, game, cursor->has_strayed ? RR_FAILED : rr_play(game));
    rr_put_map_away(game);
    rr_begin_bare_turn(game);
    return take_steps(cursor, game, RR_WAITING);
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
