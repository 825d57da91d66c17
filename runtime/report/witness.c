/* Decides who learns of each event, and when. */
#include "report/witness.h"

#include "game/members.h"
#include "report/phrases.h"

#include <string.h>

/* Rules that loop for ever inside `together` must still reach their error. */
enum { MOST_HELD = 200000 };

typedef enum { TOLD_NOW, TOLD_LATER, TOLD_NEVER } Telling;

typedef struct {
    RrUnit hidden; /* A unit among its arguments that the viewers could not see, or RR_NONE. */
    Telling told;
    size_t first_held; /* Its place among the events that are held. */
} Call;

struct RrWitness {
    Arena *arena;
    RrSides viewers;
    RrListener *listener;
    void *context;
    LIST(Call) calls;
    LIST(RrEvent) held;
};

RrWitness *rr_witness_new(Arena *arena, RrSides viewers, RrListener *listener, void *context)
{
    RrWitness *witness = NEW(arena, RrWitness);
    *witness = (RrWitness){.arena = arena, .viewers = viewers, .listener = listener, .context = context};
    return witness;
}

static bool is_hidden(const RrWitness *witness, const RrGame *game, RrUnit unit)
{
    return (rr_unaware_of_unit(game, unit) & witness->viewers) != 0;
}

static bool names_hidden_unit(const RrWitness *witness, const RrGame *game, RrType type, RrValue value)
{
    return rr_is_of_family(type, RR_FAMILY_UNIT) && value.whole >= 0 && is_hidden(witness, game, value.whole);
}

static RrUnit hidden_argument(const RrWitness *witness, const RrGame *game, const RrEvent *call)
{
    const RrProcedureInfo *procedure = &game->module->procedures[call->index];
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        if (names_hidden_unit(witness, game, procedure->parameters[i].type, call->values[i]))
            return call->values[i].whole;
    }
    return RR_NONE;
}

/* Of dice, choices and the like, which leave no trace on the table. A side's plan speaks behind its veil. */
static Telling telling_of_deed(const RrWitness *witness, const RrGame *game)
{
    const RrSecrecy *secrecy = rr_secrecy(game);
    if (((secrecy->unaware | (secrecy->veils > 0 ? ~secrecy->viewers : 0)) & witness->viewers) != 0)
        return TOLD_NEVER;
    for (size_t i = 0; i < witness->calls.count; i++) {
        if (is_hidden(witness, game, witness->calls.items[i].hidden))
            return TOLD_NEVER;
    }
    return (secrecy->waiting & witness->viewers) != 0 ? TOLD_LATER : TOLD_NOW;
}

static Telling telling_of_change(const RrWitness *witness, const RrGame *game, RrSides unaware, RrSide owner)
{
    const RrSecrecy *secrecy = rr_secrecy(game);
    if ((unaware & witness->viewers) != 0)
        return TOLD_NEVER;
    const RrSides waiting = secrecy->waiting != 0 ? secrecy->waiting : rr_unaware_of_writing(game, owner);
    return (waiting & witness->viewers) != 0 ? TOLD_LATER : TOLD_NOW;
}

/* A correction does not say which field it is of, so it might be of a secret one. */
static Telling telling_of_correction(const RrWitness *witness, const RrGame *game, const RrEvent *event)
{
    RrSides unaware = 0;
    for (int32_t i = 0; i < game->module->families[event->family].field_count; i++)
        unaware |= rr_unaware_of_change(game, event->family, event->member, i);
    return (unaware & witness->viewers) != 0 ? TOLD_NEVER : TOLD_NOW;
}

static Telling telling_of(const RrWitness *witness, const RrGame *game, const RrEvent *event)
{
    switch (event->kind) {
    case RR_EVENT_TURN:
    case RR_EVENT_VICTORY:
    case RR_EVENT_END:
        return TOLD_NOW;
    case RR_EVENT_CHANGE:
        return telling_of_change(witness, game,
                                 rr_unaware_of_change(game, event->family, event->member, event->index),
                                 rr_owner_of(game, event->family, event->member));
    case RR_EVENT_SPECIAL:
        return telling_of_change(witness, game, rr_unaware_of_unit(game, event->member),
                                 game->side[event->member]);
    case RR_EVENT_ARRIVAL:
    case RR_EVENT_REMOVAL:
    case RR_EVENT_DEPARTURE:
        return telling_of_change(witness, game, 0, game->side[event->member]);
    case RR_EVENT_CHOICE:
        if (witness->viewers == 1 << event->member)
            return TOLD_NOW;
        if (names_hidden_unit(witness, game, game->module->sites[event->site].type, event->value))
            return TOLD_NEVER;
        break;
    case RR_EVENT_SAY:
        if (event->index == RR_SAID_OF_SECRET)
            return TOLD_NOW;
        if (event->index == RR_SAID_BY_PLAYERS)
            return telling_of_correction(witness, game, event);
        break;
    case RR_EVENT_SITE:
    case RR_EVENT_CALL:
    case RR_EVENT_RESULT:
    case RR_EVENT_DICE:
    case RR_EVENT_CARD:
    case RR_EVENT_MODIFIER:
    case RR_EVENT_VALUE:
        break;
    }
    return telling_of_deed(witness, game);
}

/* ---- Inside together ---- */

static const void *copy_of(Arena *arena, const void *items, int32_t count, size_t size)
{
    const size_t total = (size_t)count * size;
    return items == NULL ? NULL : memcpy(NEW_ARRAY(arena, char, total + 1), items, total);
}

static void hold(RrWitness *witness, const RrGame *game, const RrEvent *event)
{
    if (witness->held.count == MOST_HELD)
        return;
    Arena *arena = witness->arena;
    RrEvent held = *event;
    if (event->kind == RR_EVENT_CALL)
        held.values = copy_of(arena, event->values, game->module->procedures[event->index].parameter_count,
                              sizeof *event->values);
    held.dice = copy_of(arena, event->dice, 1, sizeof *event->dice);
    held.faces = copy_of(arena, event->faces, event->count, sizeof *event->faces);
    held.rerolled = copy_of(arena, event->rerolled, event->count, sizeof *event->rerolled);
    held.added = copy_of(arena, event->added, event->added_count, sizeof *event->added);
    held.text = arena_text(arena, event->text);
    PUSH(arena, witness->held, held);
}

static void release(RrWitness *witness, const RrGame *game)
{
    for (size_t i = 0; i < witness->held.count; i++)
        witness->listener(witness->context, game, &witness->held.items[i]);
    witness->held.count = 0;
}

static void tell(RrWitness *witness, const RrGame *game, const RrEvent *event, Telling telling)
{
    if (telling == TOLD_LATER)
        hold(witness, game, event);
    else if (telling == TOLD_NOW)
        witness->listener(witness->context, game, event);
}

/* Inside `together`, a call that is told at once is held as well, to head whatever is held within it. */
static void tell_call(RrWitness *witness, const RrGame *game, const RrEvent *event)
{
    PUSH(witness->arena, witness->calls,
         ((Call){.hidden = hidden_argument(witness, game, event), .first_held = witness->held.count}));
    const Telling telling = telling_of_deed(witness, game);
    witness->calls.items[witness->calls.count - 1].told = telling;
    tell(witness, game, event, telling);
    if (telling == TOLD_NOW && rr_secrecy(game)->togethers > 0)
        hold(witness, game, event);
}

static void tell_result(RrWitness *witness, const RrGame *game, const RrEvent *event)
{
    if (witness->calls.count == 0)
        return;
    RrEvent result = *event;
    if (telling_of_deed(witness, game) == TOLD_NEVER ||
        names_hidden_unit(witness, game, game->module->procedures[event->index].result, event->value))
        result.value.whole = RR_NONE;
    const Call call = witness->calls.items[--witness->calls.count];
    if (call.told == TOLD_NOW && witness->held.count > call.first_held + 1) {
        /* The result may be what another side chose. */
        hold(witness, game, &result);
        result.value.whole = RR_NONE;
    } else if (call.told == TOLD_NOW && witness->held.count > call.first_held) {
        witness->held.count--;
    }
    tell(witness, game, &result, call.told);
}

void rr_witness(void *context, const RrGame *game, const RrEvent *event)
{
    RrWitness *witness = context;
    if (witness->viewers == 0 || game->module->secrets == NULL) {
        witness->listener(witness->context, game, event);
        return;
    }
    if ((event->kind == RR_EVENT_SITE && event->site == 0) || event->kind == RR_EVENT_VICTORY ||
        event->kind == RR_EVENT_END)
        release(witness, game);
    if (event->kind == RR_EVENT_CALL)
        tell_call(witness, game, event);
    else if (event->kind == RR_EVENT_RESULT)
        tell_result(witness, game, event);
    else
        tell(witness, game, event, telling_of(witness, game, event));
}
