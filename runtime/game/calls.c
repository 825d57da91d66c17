/* Starts and resumes a module's procedures for a caller, whose mistakes it refuses. */
#include "core/dice.h"
#include "core/run.h"
#include "core/state.h"
#include "ramrod_battlefield.h"

#include <stdio.h>

/* Reports a caller's mistake, and leaves the game as it was. */
static RrStatus misuse(RrGame *game, const char *subject, const char *complaint, const char *hint)
{
    game->error = (RrError){.kind = RR_ERROR_MISUSE, .unit = RR_NONE};
    snprintf(game->error.message, sizeof game->error.message, "%s %s", subject, complaint);
    snprintf(game->error.hint, sizeof game->error.hint, "%s", hint);
    return RR_FAILED;
}

static RrStatus misuse_from_within(RrGame *game)
{
    return misuse(game, "this game", "is running already", "a listener may run only a copy of its game");
}

static RrStatus play_on(RrGame *game, RrWork *work)
{
    rr_index_units(game, true);
    const RrEscape escape = rr_guard(game, work, NULL);
    rr_index_units(game, false);
    return rr_status_after(game, escape);
}

static void begin_game(RrGame *game, void *context)
{
    (void)context;
    rr_begin(game, game->module->play, NULL);
}

RrStatus rr_play(RrGame *game)
{
    if (game->escape != NULL)
        return misuse_from_within(game);
    if (!game->module->is_scenario || game->module->play == NULL)
        return misuse(game, game->module->title, "is not a scenario", "only a scenario can be played");
    if (game->core->playing)
        return misuse(game, "this game", "has been started already", "call rr_game_reset first");
    return play_on(game, begin_game);
}

typedef struct {
    const RrProcedureInfo *procedure;
    const RrValue *arguments;
} Call;

static void begin_call(RrGame *game, void *context)
{
    const Call *call = context;
    game->result = (RrValue){.whole = RR_NONE};
    rr_begin(game, call->procedure->enter, call->arguments);
}

/* What is wrong with an argument, or NULL. */
static const char *argument_fault(const RrModule *module, const RrParameterInfo *parameter, RrValue value)
{
    if (value.whole == RR_DEFAULT)
        return parameter->has_default ? NULL : "has no default";
    if (value.whole == RR_NONE)
        return parameter->optional ? NULL : "cannot be none";
    return rr_is_sound(module, parameter->type, value) ? NULL : "cannot have that value";
}

RrStatus rr_call(RrGame *game, int32_t procedure, const RrValue *arguments)
{
    const RrProcedureInfo *info = rr_procedure(game->module, procedure);
    if (game->escape != NULL)
        return misuse_from_within(game);
    if (info == NULL)
        return misuse(game, game->module->title, "has no such procedure", "see rr_find_procedure");
    if (info->enter == NULL)
        return misuse(game, info->name, "takes a set, so only the rules can call it",
                      "write a procedure that calls it with the set that you want");
    if (info->parameter_count > 0 && arguments == NULL)
        return misuse(game, info->name, "needs arguments", "give one value for each parameter");
    for (int32_t i = 0; i < info->parameter_count; i++) {
        const char *fault = argument_fault(game->module, &info->parameters[i], arguments[i]);
        if (fault != NULL)
            return misuse(game, info->parameters[i].name, fault, "give it a value of its own type");
    }
    return rr_status_after(game, rr_guard(game, begin_call, &(Call){info, arguments}));
}

/* Why the answer cannot even be put to the module, or NULL. */
static const char *answer_fault(const RrGame *game)
{
    const RrRequest *request = &game->request;
    const RrType type = game->module->sites[request->site].type;
    const RrValue answer = game->answer;
    if (request->kind == RR_REQUEST_CARD) {
        const bool is_there =
            rr_is_member(game->module, type.family, answer.whole) && request->copies[answer.whole] > 0;
        return is_there ? NULL : "that card is not in the deck";
    }
    if (request->kind == RR_REQUEST_CHOICE && answer.whole != RR_NONE &&
        !rr_is_sound(game->module, type, answer))
        return "that is not one of the options";
    return NULL;
}

static void carry_on(RrGame *game, void *context)
{
    (void)context;
    const RrRequestKind kind = game->request.kind;
    if (kind == RR_REQUEST_DICE && !game->answered)
        rr_throw_from_seed(game);
    else if (kind == RR_REQUEST_CARD && !game->answered)
        rr_draw_from_seed(game);
    else if (kind == RR_REQUEST_CARD)
        rr_log_card(game);
    game->answered = game->answered && kind == RR_REQUEST_CHOICE;
    rr_continue(game);
}

RrStatus rr_resume(RrGame *game)
{
    if (game->escape != NULL)
        return misuse_from_within(game);
    if (!game->waiting)
        return misuse(game, "this game", "is not waiting for anything", "resume only after RR_WAITING");
    const char *fault = game->answered ? answer_fault(game) : NULL;
    if (fault != NULL) {
        game->answered = false;
        game->request.refusal = fault;
        return RR_WAITING;
    }
    const bool is_chance = game->request.kind == RR_REQUEST_DICE || game->request.kind == RR_REQUEST_CARD;
    if (is_chance && game->asks_dice && !game->answered)
        return RR_WAITING;
    return play_on(game, carry_on);
}

const RrRequest *rr_request(const RrGame *game)
{
    return game->waiting ? &game->request : NULL;
}

void rr_answer(RrGame *game, RrValue value)
{
    if (game->waiting && game->request.kind != RR_REQUEST_DICE) {
        game->answer = value;
        game->answered = true;
    }
}

RrValue rr_result(const RrGame *game)
{
    return game->result;
}

const RrError *rr_error(const RrGame *game)
{
    return &game->error;
}
