/* Passes each request to whoever answers it. To undo or to resume, it plays the record from its start. */
#include "play/session.h"

#include "core/run.h"
#include "play/dialogue.h"
#include "play/orders.h"
#include "play/position.h"
#include "play/table_dice.h"
#include "play/unit_list.h"
#include "ramrod_plans.h"
#include "record/record_cursor.h"
#include "report/phrases.h"
#include "report/witness.h"
#include "search/search.h"

#include <string.h>

/* Rules that loop for ever over a choice that is not asked must still come back to a person. */
enum { MOST_UNASKED = 20000 };

struct RrSession {
    Arena *arena;
    const RrSessionPlan *plan;
    RrSessionState state;
    bool follows_record; /* False before the first step and during each, which may be abandoned. */
    bool is_new;         /* Its record says only who is playing. */
    RrSearch *search;

    Arena *game_arena; /* Of these, which are made afresh whenever the record is played. */
    RrGame *game, *scratch;
    RrGame *view; /* The game as `viewers` know it, or the game itself if there are none. */
    RrRecordCursor cursor;
    RrNarrator *narrator;
    RrWitness *witness;
    Arena *dialogue_arena;

    RrDialogue *dialogue;
    RrStatus status;
    RrSides viewers;
    bool needs_pauses;     /* No player would ever stop the game, to let it be shown as it goes. */
    bool has_seen_request; /* It is being put again, so needs no repeating. */
    int32_t first_turn_told;
    int32_t mapped_turn; /* The last in which the map was drawn. */
    int64_t searches;    /* In this turn. */
};

RrSessionState rr_session_state(const RrSession *session)
{
    return session->follows_record ? session->state : RR_SESSION_GOES_ON;
}

const RrError *rr_session_error(const RrSession *session)
{
    return rr_error(session->game);
}

static RrSides people_of(const RrSessionPlan *plan)
{
    RrSides people = 0;
    for (RrSide side = 0; side < plan->module->declared_sides; side++)
        people |= plan->seats[side].kind == RR_SEAT_HUMAN ? 1 << side : 0;
    return people;
}

/* The resolver has no turns to take, so it keeps nothing from the people who share it. */
static RrSides told_to(const RrSessionPlan *plan)
{
    if (plan->module->secrets == NULL || plan->viewers != 0)
        return plan->module->secrets != NULL ? plan->viewers : 0;
    return plan->mode == RR_MODE_RESOLVER ? 0 : people_of(plan);
}

RrSides rr_session_viewers(const RrSession *session)
{
    return session->viewers;
}

/* The one who was last asked to choose still holds the device, unless the dice are another's secret. */
static RrSides next_viewers(const RrSession *session)
{
    const RrSides told = told_to(session->plan), people = people_of(session->plan);
    const RrRequest *request = rr_request(session->game);
    if (told == 0 || request == NULL || session->status != RR_WAITING)
        return told;
    const RrSides asked = request->kind == RR_REQUEST_CHOICE ? people & 1 << request->side
                          : session->plan->has_table_dice    ? people & ~rr_unaware_of_request(session->game)
                                                             : 0;
    const bool is_one_side = asked != 0 && (asked & (asked - 1)) == 0;
    return is_one_side ? asked : session->plan->viewers != 0 ? told : session->viewers;
}

static void look_as(RrSession *session, RrSides viewers)
{
    session->mapped_turn = viewers == session->viewers ? session->mapped_turn : RR_NONE;
    session->viewers = viewers;
    rr_copy_view(session->view, session->game, viewers);
}

static void save(const RrSession *session, const char *path)
{
    session->plan->save(session->plan->save_context, path);
}

static void tell(void *context, const RrReportLine *line)
{
    const RrSession *session = context;
    if (line->turn >= session->first_turn_told)
        rr_show_report_line(session->plan->screen, line);
}

/* The game stops at its next choice or throw, until the players take their seats again. */
static void pause_soon(RrGame *game)
{
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(game, side, RR_PLAYER_CALLER);
    rr_ask_for_dice(game, true);
}

static void hear(void *context, const RrGame *game, const RrEvent *event)
{
    RrSession *session = context;
    if (event->kind == RR_EVENT_TURN)
        session->searches = 0;
    if (event->kind == RR_EVENT_TURN && session->needs_pauses)
        pause_soon(session->game);
    if (event->kind == RR_EVENT_CHOICE || event->kind == RR_EVENT_TURN)
        save(session, NULL);
    rr_witness(session->witness, game, event);
}

static void note_plans(RrSession *session)
{
    const RrSessionPlan *plan = session->plan;
    for (RrSide side = 0; side < plan->module->declared_sides; side++) {
        if (rr_first_plan(plan->module, side) == RR_NONE)
            continue;
        Text step = {.arena = session->arena};
        rr_write_plan(&step, plan->module, side, plan->seats[side].plan);
        rr_record_add(plan->record, step.bytes);
        session->cursor.next++;
        if (session->game != NULL)
            rr_switch_plan(session->game, side, plan->seats[side].plan);
    }
}

/* Writes down who is playing, unless the record says so already. */
static void note_company(RrSession *session)
{
    const RrSessionPlan *plan = session->plan;
    RrCompany company = {.has_table_dice = plan->has_table_dice, .mode = plan->mode};
    for (RrSide side = 0; side < plan->module->declared_sides; side++)
        company.is_human[side] = plan->seats[side].kind == RR_SEAT_HUMAN;
    Text step = {.arena = session->arena};
    Text last = step;
    rr_write_company(&step, &company, plan->names, plan->module->declared_sides);
    if (rr_last_company(plan->record, &last, &(RrCompany){0}) == NULL ||
        strcmp(last.bytes, step.bytes) != 0) {
        rr_record_add(plan->record, step.bytes);
        session->cursor.next++;
        session->cursor.last_entry = RR_NO_STEP;
        note_plans(session);
    }
    session->cursor.company = company;
}

RrSession *rr_session_new(Arena *arena, const RrSessionPlan *plan)
{
    RrSession *session = NEW(arena, RrSession);
    *session = (RrSession){
        .arena = arena, .plan = plan, .is_new = plan->record->steps.count == 0, .mapped_turn = RR_NONE};
    if (session->is_new)
        note_company(session);
    session->viewers = told_to(plan);
    return session;
}

static void take_seats(RrSession *session)
{
    const RrSessionPlan *plan = session->plan;
    session->needs_pauses = !plan->has_table_dice;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        if (plan->seats[side].kind == RR_SEAT_HUMAN || plan->seats[side].kind == RR_SEAT_SEARCH)
            session->needs_pauses = false;
        const bool is_asked = plan->has_table_dice && plan->seats[side].kind == RR_SEAT_SEARCH;
        rr_set_player(session->game, side, is_asked ? RR_PLAYER_PERSON : rr_seat_player(plan->seats[side]));
    }
    rr_ask_for_dice(session->game, plan->has_table_dice);
}

/* From a person's entry on, the dice depend only on how far the game has come. So a game that is resumed goes
 * on as it would have, and undoing a choice to make it again brings the same dice. */
static void reseed(const RrSession *session)
{
    const RrRecord *record = session->plan->record;
    rr_seed_streams(session->game, record->seed, record->number ^ (uint64_t)record->steps.count << 40);
}

static void play_record(RrSession *session, int32_t first_turn_told)
{
    arena_free(session->game_arena);
    session->game_arena = session->dialogue_arena = NULL;
    Arena *arena = session->game_arena = arena_new(session->arena);
    session->game = rr_game_in(arena, session->plan->module);
    session->scratch = NULL;
    session->narrator = rr_narrator_new(arena, tell, session);
    session->witness = rr_witness_new(arena, told_to(session->plan), rr_narrate, session->narrator);
    session->view = told_to(session->plan) != 0 ? rr_game_in(arena, session->plan->module) : session->game;
    session->cursor = rr_cursor(arena, session->plan->record, hear, session);
    session->cursor.extends = true;
    session->needs_pauses = false;
    session->first_turn_told = first_turn_told;
    session->status = rr_cursor_play(&session->cursor, session->game);
}

/* The choice that the record stopped at is put again, to whoever now plays its side. */
static void carry_on(RrSession *session)
{
    session->first_turn_told = 0;
    take_seats(session);
    session->status = rr_cursor_resume(&session->cursor, session->game);
}

static bool undo(RrSession *session)
{
    if (session->cursor.last_entry == RR_NO_STEP) {
        rr_show(session->plan->screen, RR_PLAIN, "There is nothing to undo.\n");
        return false;
    }
    rr_record_cut(session->plan->record, session->cursor.last_entry);
    save(session, NULL);
    play_record(session, INT32_MAX);
    rr_narrator_flush(session->narrator, session->game);
    carry_on(session);
    rr_show(session->plan->screen, RR_PLAIN, "Undone. It is turn %d.\n", rr_turn(session->game));
    session->has_seen_request = false;
    return true;
}

static void answer(RrSession *session, size_t step)
{
    session->status = rr_cursor_resume(&session->cursor, session->game);
    session->has_seen_request = session->cursor.next == step;
    if (session->cursor.next > step)
        session->cursor.last_entry = step;
}

static void ask(RrSession *session)
{
    RrGame *game = session->game;
    reseed(session);
    const bool wants_map = session->plan->mode == RR_MODE_PLAY && game->request.kind == RR_REQUEST_CHOICE &&
                           !session->plan->has_table_dice && session->mapped_turn != rr_turn(game);
    session->mapped_turn = wants_map ? rr_turn(game) : session->mapped_turn;
    arena_free(session->dialogue_arena);
    session->dialogue_arena = arena_new(session->game_arena);
    session->dialogue = rr_dialogue_new(session->dialogue_arena, session->plan->screen, game, session->view,
                                        &session->cursor.company, rr_narrator_heading(session->narrator));
    rr_open_dialogue(session->dialogue, wants_map, session->has_seen_request);
    session->has_seen_request = true;
}

/* Settles a person's choice if it has only one answer, or if an order covers it. */
static bool answer_unasked(RrSession *session)
{
    RrGame *game = session->game;
    RrRecordCursor *cursor = &session->cursor;
    const RrRequest *request = rr_request(game);
    if (session->status != RR_WAITING || request == NULL || request->kind != RR_REQUEST_CHOICE ||
        request->refusal != NULL || !rr_is_for_a_person(&cursor->company, request))
        return false;
    RrValue choice = {.point = request->options[0].value.point};
    if (session->plan->mode == RR_MODE_PLAY || request->open || request->option_count > 1) {
        if (cursor->orders.count == 0)
            return false;
        if (session->scratch == NULL)
            session->scratch = rr_game_in(session->game_arena, game->module);
        if (session->view != game)
            rr_copy_view(session->view, game, 1 << request->side);
        if (!rr_answer_by_order(session->view, session->scratch, &cursor->orders,
                                rr_narrator_group(session->narrator), &choice))
            return false;
    }
    rr_answer(game, choice);
    cursor->is_unasked = true;
    session->status = rr_cursor_resume(cursor, game);
    cursor->is_unasked = false;
    session->has_seen_request = false;
    return true;
}

/* Ramrod throws the dice that no person may see, even at a table. */
static bool throw_unseen(RrSession *session)
{
    RrGame *game = session->game;
    if (session->status != RR_WAITING || !game->waiting ||
        !rr_is_unseen_chance(&session->cursor.company, game))
        return false;
    reseed(session);
    rr_leave_to_chance(game, &(RrTypedDice){0});
    session->status = rr_cursor_resume(&session->cursor, game);
    session->has_seen_request = false;
    return true;
}

/* Finds what the game has come to, and shows any question or ending. */
static RrSessionState take_stock(RrSession *session)
{
    RrGame *game = session->game;
    for (int32_t count = 0; count < MOST_UNASKED && (answer_unasked(session) || throw_unseen(session));)
        count++;
    look_as(session, next_viewers(session));
    if (session->status == RR_WAITING && game->waiting &&
        !rr_is_for_a_person(&session->cursor.company, &game->request))
        return RR_SESSION_GOES_ON;
    rr_narrator_flush(session->narrator, game);
    save(session, NULL);
    if (session->status == RR_WAITING) {
        ask(session);
        return RR_SESSION_ASKS;
    }
    if (session->status != RR_DONE)
        return RR_SESSION_FAILED;
    rr_show_losses(session->plan->screen, game);
    return RR_SESSION_ENDED;
}

/* A request for dice stands as it was, with any faces that have been typed. False if that is so. */
static bool enter_steps(RrSession *session)
{
    RrGame *game = session->game;
    const bool is_for_dice = game->waiting && game->request.kind == RR_REQUEST_DICE;
    session->status = rr_cursor_enter(&session->cursor, game, rr_entered_steps(session->dialogue));
    session->has_seen_request = false;
    if (!is_for_dice)
        return true;
    rr_narrator_flush(session->narrator, game);
    save(session, NULL);
    reseed(session);
    look_as(session, session->viewers);
    rr_open_dialogue(session->dialogue, false, false);
    return false;
}

void rr_session_enter(RrSession *session, const char *entry)
{
    const size_t step = session->cursor.next;
    const char *file = NULL;
    session->follows_record = false;
    switch (rr_take_entry(session->dialogue, entry, &file)) {
    case RR_WISH_NONE:
        break;
    case RR_WISH_ANSWER:
        answer(session, step);
        session->state = take_stock(session);
        break;
    case RR_WISH_STEPS:
        if (enter_steps(session))
            session->state = take_stock(session);
        break;
    case RR_WISH_UNDO:
        rr_session_undo(session);
        break;
    case RR_WISH_SAVE:
        save(session, file);
        break;
    case RR_WISH_QUIT:
        session->state = RR_SESSION_LEFT;
        break;
    }
    session->follows_record = true;
}

void rr_session_undo(RrSession *session)
{
    session->follows_record = false;
    if (undo(session))
        session->state = take_stock(session);
    session->follows_record = true;
}

void rr_session_describe_request(Json *question, const RrSession *session)
{
    rr_describe_request(question, session->dialogue);
}

const RrGame *rr_session_game(const RrSession *session)
{
    return session->follows_record ? session->view : NULL;
}

void rr_session_describe_position(Json *position, const RrSession *session)
{
    const RrSessionPlan *plan = session->plan;
    rr_describe_standing(position, session->view);
    json_add_text(position, "result",
                  session->state == RR_SESSION_ENDED ? rr_result_name(session->game) : NULL);
    json_add_text(position, "mode", rr_mode_name(plan->mode));
    json_add_flag(position, "has_table_dice", plan->has_table_dice);
    json_add_flag(position, "has_secrets", session->viewers != 0);
    RrSide viewer = RR_NONE;
    for (RrSide side = 0; side < plan->module->declared_sides; side++)
        viewer = session->viewers == 1 << side ? side : viewer;
    rr_add_whole_or_null(position, "viewer", viewer);
    json_add_flag(position, "can_undo", session->cursor.last_entry != RR_NO_STEP);
    Json *const *const sides = json_member(position, "sides", JSON_KIND_LIST)->members.items;
    for (RrSide side = 0; side < plan->module->declared_sides; side++) {
        json_add_text(sides[side], "player", plan->names[side]);
        json_add_flag(sides[side], "is_human", plan->seats[side].kind == RR_SEAT_HUMAN);
    }
    Json *const *const units = json_member(position, "units", JSON_KIND_LIST)->members.items;
    for (RrUnit unit = 0; unit < plan->module->declared_units; unit++) {
        const bool is_known = (rr_all_but(session->game->side[unit]) & session->viewers) == 0;
        json_add_text(units[unit], "order",
                      is_known ? rr_order_for(session->game, &session->cursor.orders, RR_FAMILY_UNIT, unit)
                               : NULL);
    }
}

static void release_search(void *search)
{
    rr_search_free(search);
}

/* False if it is cancelled. */
static bool consult_search(RrSession *session, RrProgress *progress)
{
    RrGame *game = session->game;
    const RrRecord *record = session->plan->record;
    const RrSeat *seats = session->plan->seats;
    progress->activity = RR_THINKING;
    if (session->search == NULL) {
        RrSearch *search = rr_search_new(game->module, seats, 0, progress);
        if (search == NULL && progress->is_cancelled)
            return false;
        session->search = arena_own(session->arena, search, release_search);
    }
    if (!rr_has_searched_enough(game, seats, session->searches)) {
        RrValue choice;
        if (!rr_search_choose(session->search, game, game->request.side,
                              rr_search_seed(record->seed, record->number), progress, &choice))
            return false;
        rr_answer(game, choice);
    }
    session->searches++;
    return true;
}

/* A game that is resumed is told again from the start of its last turn. */
static void resume(RrSession *session)
{
    const bool is_new = session->is_new;
    session->is_new = false;
    if (!is_new)
        play_record(session, INT32_MAX);
    play_record(session, is_new || rr_turn(session->game) <= 1 ? 0 : rr_turn(session->game));
    session->has_seen_request = false;
    if (session->status == RR_WAITING) {
        note_company(session);
        if (!is_new)
            reseed(session);
        carry_on(session);
    }
}

bool rr_session_go_on(RrSession *session, RrProgress *progress)
{
    const bool must_resume = !session->follows_record;
    if (!must_resume && !session->needs_pauses && !consult_search(session, progress))
        return false;
    session->follows_record = false;
    if (must_resume)
        resume(session);
    else if (session->needs_pauses)
        carry_on(session);
    else
        session->status = rr_cursor_resume(&session->cursor, session->game);
    session->state = take_stock(session);
    session->follows_record = true;
    return true;
}
