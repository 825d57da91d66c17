/* An example is a procedure that pauses to say what is to be thrown or chosen, and what odds it expects. */
#include "odds/example.h"

#include "core/cell_numbers.h"
#include "core/dice.h"
#include "core/line.h"
#include "game/owned_game.h"
#include "odds/expected_odds.h"

/* The runtime's count of steps starts afresh at each pause, so a loop that gives dice needs this one. */
enum { MAX_PAUSES = 1000000 };

typedef struct {
    RrExampleStep step;
    int32_t site;
} Given;

typedef struct {
    Given *items;
    size_t count, capacity, used;
} Queue;

typedef struct {
    Arena *arena;
    RrGame *game;
    RrProgress *progress;
    Queue dice, choices;
    RrError error;
    RrLine message;
} Run;

static bool has_failed(const Run *run)
{
    return run->error.kind != RR_ERROR_NONE;
}

/* Gives the message, to be written. */
static RrLine *fail(Run *run, int32_t site, int32_t other_site)
{
    run->error =
        (RrError){.kind = RR_ERROR_EXPECTATION, .site = site, .other_site = other_site, .unit = RR_NONE};
    run->message = rr_line(run->error.message, sizeof run->error.message);
    return &run->message;
}

static RrLine start_hint(Run *run)
{
    return rr_line(run->error.hint, sizeof run->error.hint);
}

static RrType asked_type(const Run *run)
{
    return run->game->module->sites[run->game->request.site].type;
}

/* ---- Dice and choices ---- */

static void put_given(RrLine *line, const Run *run, const Given *given)
{
    if (given->step.name != NULL)
        rr_put(line, "%s", given->step.name);
    else if (given->step.type.kind == RR_TYPE_NOTHING)
        rr_put(line, "none");
    else
        rr_put_value(line, run->game, given->step.type, given->step.value);
}

/* False if what was given is nothing of that type. */
static bool read_given(const Run *run, const Given *given, RrType type, RrValue *value)
{
    const RrExampleStep *step = &given->step;
    *value = step->value;
    if (step->type.kind == type.kind && (type.kind != RR_TYPE_MEMBER || step->type.family == type.family))
        return true;
    const RrCellsInfo *const cells = &run->game->module->cells;
    if (step->type.kind == RR_TYPE_POINT && type.kind == RR_TYPE_MEMBER && cells->rows > 0 &&
        type.family == cells->family) {
        CellNumbers cell;
        if (!numbers_of_centre(&run->game->module->grid, step->value.point, &cell) || cell.column < 1 ||
            cell.column > cells->columns || cell.row < 1 || cell.row > cells->rows)
            return false;
        value->whole = (RrMember)((cell.column - 1) * cells->rows + cell.row - 1);
        return true;
    }
    if (step->name == NULL) {
        value->whole = RR_NONE;
        return step->type.kind == RR_TYPE_NOTHING;
    }
    value->whole =
        type.kind == RR_TYPE_MEMBER ? rr_find_member(run->game->module, type.family, step->name) : RR_NONE;
    return value->whole != RR_NONE;
}

static const Given *take(Run *run, Queue *queue, const char *wanted, const char *statement)
{
    if (queue->used < queue->count)
        return &queue->items[queue->used++];
    rr_put(fail(run, run->game->request.site, 0), "this needs %s, and the example has none left", wanted);
    RrLine hint = start_hint(run);
    rr_put(&hint, "list every one after \"%s\", before the line that uses them", statement);
    return NULL;
}

static void turn_down(Run *run, const Given *given, const char *reason)
{
    RrLine *message = fail(run, given->site, run->game->request.site);
    rr_put(message, "the example gives ");
    put_given(message, run, given);
    rr_put(message, ", but %s", reason);
}

/* A face that the die does not have stops the throw. */
static int32_t next_face(void *context, const RrThrow *dice, bool is_reroll)
{
    Run *run = context;
    const RrModule *module = run->game->module;
    const Given *given =
        take(run, &run->dice, is_reroll && dice->most_explosions == 0 ? "a die to re-roll" : "another die",
             "dice");
    RrValue face;
    if (given == NULL)
        return RR_NONE;
    if (read_given(run, given, rr_face_type(module, dice->die), &face) &&
        rr_die_has_face(module, dice->die, face.whole))
        return face.whole;
    turn_down(run, given, "the die has no such face");
    return RR_NONE;
}

static void list_options(Run *run)
{
    const RrRequest *request = &run->game->request;
    if (request->kind != RR_REQUEST_CHOICE || request->open)
        return;
    RrLine hint = start_hint(run);
    for (int32_t i = 0; i < request->option_count; i++) {
        rr_put(&hint, i == 0 ? "the options are " : ", ");
        rr_put_value(&hint, run->game, asked_type(run), (RrValue){.point = request->options[i].value.point});
    }
}

static void give_card_or_choice(Run *run, Queue *queue, const char *wanted, const char *statement)
{
    const char *refusal = run->game->request.refusal;
    const Given *given =
        refusal != NULL ? &queue->items[queue->used - 1] : take(run, queue, wanted, statement);
    RrValue value;
    if (given != NULL && refusal == NULL && read_given(run, given, asked_type(run), &value)) {
        rr_answer(run->game, value);
        return;
    }
    if (given != NULL)
        turn_down(run, given, refusal != NULL ? refusal : "that is not one of the options");
    list_options(run);
}

static void require_all_used(Run *run, const Queue *queue, const char *what)
{
    if (has_failed(run) || queue->used == queue->count)
        return;
    RrLine *message = fail(run, queue->items[queue->used].site, 0);
    rr_put(message, "the example ends with %s left over: ", what);
    for (size_t i = queue->used; i < queue->count; i++) {
        rr_put(message, "%s", i > queue->used ? ", " : "");
        put_given(message, run, &queue->items[i]);
    }
}

/* ---- The run ---- */

static void answer_request(Run *run)
{
    RrGame *game = run->game;
    switch (game->request.kind) {
    case RR_REQUEST_DICE:
        rr_answer_dice(game, next_face, run);
        break;
    case RR_REQUEST_CARD:
        give_card_or_choice(run, &run->dice, "a card", "dice");
        break;
    case RR_REQUEST_CHOICE:
        give_card_or_choice(run, &run->choices, "a choice", "choices");
        break;
    case RR_REQUEST_EXAMPLE:
        if (game->step.kind == RR_STEP_ODDS)
            run->error = check_expected_odds(run->arena, game, run->progress);
        else if (game->step.kind == RR_STEP_DICE)
            PUSH(run->arena, run->dice, ((Given){game->step, game->request.site}));
        else
            PUSH(run->arena, run->choices, ((Given){game->step, game->request.site}));
        rr_answer(game, (RrValue){.whole = 0});
        break;
    }
}

static void drive(Run *run, const RrExampleInfo *example)
{
    RrGame *game = run->game;
    rr_ask_for_dice(game, true);
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(game, side, RR_PLAYER_PERSON);
    RrStatus status = rr_call(game, example->procedure, NULL);
    for (int32_t pauses = 0; status == RR_WAITING; pauses++) {
        if (pauses < MAX_PAUSES)
            answer_request(run);
        else
            rr_put(fail(run, game->request.site, 0), "this is repeated without end");
        if (has_failed(run) || !rr_may_go_on(run->progress))
            return;
        status = rr_resume(game);
    }
    if (status != RR_DONE)
        run->error = *rr_error(game);
    require_all_used(run, &run->dice, "dice");
    require_all_used(run, &run->choices, "choices");
}

RrError rr_run_example(Arena *arena, const RrModule *module, int32_t example, RrProgress *progress)
{
    Run run = {.arena = arena_new(arena), .progress = progress};
    run.game = rr_game_in(run.arena, module);
    drive(&run, &module->examples[example]);
    arena_free(run.arena);
    return run.error;
}
