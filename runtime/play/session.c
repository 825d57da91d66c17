/* Passes each request to whoever answers it. To undo or to resume, it plays the record from its start. */
#include "play/session.h"

#include "core/run.h"
#include "play/person.h"
#include "record/record_cursor.h"
#include "search/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const RrSessionPlan *plan;
    RrGame *game;
    RrStatus status;
    RrRecordCursor cursor;
    RrNarrator *narrator;
    RrSearch *search;
    RrPerson person;
    int32_t first_turn_told;
    int32_t mapped_turn; /* The last in which the map was drawn. */
    int64_t searches;    /* In this turn. */
} Session;

static bool save(const Session *session, const char *path)
{
    return session->plan->save(session->plan->save_context, session->plan->record, path);
}

static void tell(void *context, const RrReportLine *line)
{
    const Session *session = context;
    if (!session->plan->is_silent && line->turn >= session->first_turn_told)
        rr_show_report_line(session->plan->terminal, line);
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    Session *session = context;
    if (event->kind == RR_EVENT_TURN)
        session->searches = 0;
    if (event->kind == RR_EVENT_CHOICE || event->kind == RR_EVENT_TURN)
        save(session, NULL);
    rr_narrate(session->narrator, game, event);
}

/* Writes down who is playing, unless the record says so already. */
static void note_company(Session *session)
{
    const RrSessionPlan *plan = session->plan;
    RrCompany company = {.has_table_dice = plan->has_table_dice};
    for (RrSide side = 0; side < session->game->module->declared_sides; side++)
        company.is_human[side] = plan->seats[side].kind == RR_SEAT_HUMAN;
    RrBuffer step = {0};
    RrBuffer last = {0};
    rr_write_company(&step, &company, plan->names, session->game->module->declared_sides);
    if (rr_last_company(plan->record, &last, &(RrCompany){0}) == NULL ||
        strcmp(last.bytes, step.bytes) != 0) {
        rr_record_add(plan->record, step.bytes);
        session->cursor.next++;
        session->cursor.last_entry = RR_NO_STEP;
    }
    session->cursor.company = company;
    free(step.bytes);
    free(last.bytes);
}

static void take_seats(const Session *session)
{
    const RrSessionPlan *plan = session->plan;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        const bool is_asked = plan->has_table_dice && plan->seats[side].kind == RR_SEAT_SEARCH;
        rr_set_player(session->game, side, is_asked ? RR_PLAYER_PERSON : rr_seat_player(plan->seats[side]));
    }
    rr_ask_for_dice(session->game, plan->has_table_dice);
}

/* From a person's entry on, the dice depend only on how far the game has come. So a game that is resumed goes
 * on as it would have, and undoing a choice to make it again brings the same dice. */
static void reseed(const Session *session)
{
    const RrRecord *record = session->plan->record;
    rr_seed_streams(session->game, record->seed, record->number ^ (uint64_t)record->count << 40);
}

static void play_record(Session *session, int32_t first_turn_told)
{
    rr_narrator_free(session->narrator);
    session->narrator = rr_narrator_new(tell, session);
    session->first_turn_told = first_turn_told;
    session->status = rr_cursor_play(&session->cursor, session->game);
}

/* The choice that the record stopped at is put again, to whoever now plays its side. */
static void carry_on(Session *session)
{
    session->first_turn_told = 0;
    take_seats(session);
    session->status = rr_resume(session->game);
}

static void undo(Session *session)
{
    if (session->cursor.last_entry == RR_NO_STEP) {
        puts("There is nothing to undo.");
        return;
    }
    rr_record_cut(session->plan->record, session->cursor.last_entry);
    save(session, NULL);
    play_record(session, INT32_MAX);
    rr_narrator_flush(session->narrator, session->game);
    carry_on(session);
    printf("Undone. It is turn %d.\n", rr_turn(session->game));
    session->person.has_seen_request = false;
}

static void answer(Session *session, size_t step)
{
    session->status = rr_resume(session->game);
    session->person.has_seen_request = session->cursor.next == step;
    if (session->cursor.next > step)
        session->cursor.last_entry = step;
}

/* False if the person leaves. */
static bool consult_person(Session *session)
{
    RrGame *game = session->game;
    RrPerson *person = &session->person;
    const size_t step = session->cursor.next;
    rr_narrator_flush(session->narrator, game);
    save(session, NULL);
    reseed(session);
    person->heading = rr_narrator_heading(session->narrator);
    person->wants_map = game->request.kind == RR_REQUEST_CHOICE && !session->plan->has_table_dice &&
                        session->mapped_turn != rr_turn(game);
    session->mapped_turn = person->wants_map ? rr_turn(game) : session->mapped_turn;
    const RrWish wish = rr_ask_person(person, game);
    person->has_seen_request = true;
    if (wish == RR_WISH_ANSWER)
        answer(session, step);
    else if (wish == RR_WISH_UNDO)
        undo(session);
    else if (wish == RR_WISH_SAVE)
        save(session, person->file);
    return wish != RR_WISH_QUIT;
}

static void consult_search(Session *session)
{
    RrGame *game = session->game;
    const RrRecord *record = session->plan->record;
    const RrSeat *seats = session->plan->seats;
    if (session->search == NULL)
        session->search = rr_or_exit(rr_search_new(game->module, NULL));
    RrValue choice;
    if (!rr_has_searched_enough(game, seats, session->searches++) &&
        rr_search_choose(session->search, game, seats[game->request.side].budget,
                         rr_search_seed(record->seed, record->number), NULL, &choice))
        rr_answer(game, choice);
    session->status = rr_resume(game);
}

static RrSessionEnd play_out(Session *session)
{
    while (session->status == RR_WAITING) {
        if (!rr_is_for_a_person(&session->cursor.company, &session->game->request))
            consult_search(session);
        else if (!consult_person(session))
            return RR_SESSION_LEFT;
    }
    rr_narrator_flush(session->narrator, session->game);
    save(session, NULL);
    return session->status == RR_DONE ? RR_SESSION_ENDED : RR_SESSION_FAILED;
}

/* A game that is resumed is told again from the start of its last turn. */
static RrSessionEnd resume(Session *session)
{
    RrRecord *record = session->plan->record;
    const bool is_new = record->count == 0;
    if (is_new)
        note_company(session);
    else
        play_record(session, INT32_MAX);
    play_record(session, is_new || rr_turn(session->game) <= 1 ? 0 : rr_turn(session->game));
    if (session->status == RR_WAITING) {
        note_company(session);
        if (!is_new)
            reseed(session);
        carry_on(session);
    }
    return play_out(session);
}

RrSessionEnd rr_play_session(RrGame *game, const RrSessionPlan *plan)
{
    Session session = {
        .plan = plan, .game = game, .person = {.terminal = plan->terminal}, .mapped_turn = RR_NONE};
    session.cursor =
        (RrRecordCursor){.record = plan->record, .extends = true, .listener = hear, .context = &session};
    const RrSessionEnd end = resume(&session);
    rr_listen(game, NULL, NULL);
    rr_narrator_free(session.narrator);
    rr_search_free(session.search);
    rr_cursor_free(&session.cursor);
    return end;
}
