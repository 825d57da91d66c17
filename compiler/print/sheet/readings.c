/* Calls the module's own readers of fields, and listens for the modifiers that they apply. */
#include "print/sheet/readings.h"

#include "game/owned_game.h"
#include "ramrod_inline.h"

#include <string.h>

struct Readings {
    Arena *arena;
    const Ruleset *rules;
    RrGame *game;
    Table known; /* Each Reading that has been taken. */
};

typedef struct {
    const Field *field;
    bool *applied; /* By modifier. */
} Listener;

Readings *readings_new(Arena *arena, const Ruleset *rules, const RrModule *module)
{
    Readings *const readings = NEW(arena, Readings);
    *readings = (Readings){.arena = arena, .rules = rules, .game = rr_game_in(arena, module)};
    rr_set_turn(readings->game, 1);
    return readings;
}

ModifierList modifiers_on(const Field *field)
{
    for (size_t i = 0; field->reader != NULL && i < field->reader->body.count; i++) {
        if (field->reader->body.items[i]->kind == STMT_LET)
            return field->reader->body.items[i]->modifiers;
    }
    return (ModifierList){0};
}

static void start_again(RrGame *game)
{
    rr_game_reset(game, 1, 1);
    rr_set_turn(game, 1);
}

static bool is_troop(const Member *member)
{
    return member->family->index == RR_FAMILY_TROOP;
}

static RrMember place_in_game(Readings *readings, const Member *member)
{
    if (!is_troop(member))
        return member->index;
    return rr_recruit(readings->game, member == readings->rules->plain_troop ? RR_NONE : member->index);
}

static void note_modifier(void *context, const RrGame *game, const RrEvent *event)
{
    const Listener *const listener = context;
    const RrSite *const site = event->kind == RR_EVENT_MODIFIER ? rr_site(game->module, event->site) : NULL;
    if (site == NULL || site->target == NULL || strcmp(site->target, listener->field->reader->name.text) != 0)
        return;
    const ModifierList modifiers = modifiers_on(listener->field);
    for (size_t i = 0; i < modifiers.count; i++) {
        const Position position = span_position(modifiers.items[i]->node->span);
        listener->applied[i] |= site->line == position.line && site->column == position.column &&
                                strcmp(site->rule, modifiers.items[i]->rule->name.text) == 0;
    }
}

/* A unit that has no position is taken to be in no area, and far from everyone. */
static bool call_reader(Readings *readings, const RrValue *arguments, Listener *listener)
{
    RrGame *const game = readings->game;
    const int32_t reader = listener->field->reader->index;
    rr_listen(game, note_modifier, listener);
    RrStatus status = rr_call(game, reader, arguments);
    const RrValue far_off = {.point = {-100 * RR_FOOT, -100 * RR_FOOT}};
    if (status == RR_FAILED && rr_error(game)->kind == RR_ERROR_NO_POSITION &&
        rr_set(game, RR_FAMILY_UNIT, rr_error(game)->unit, RR_FIELD_AT, far_off))
        status = rr_call(game, reader, arguments);
    rr_listen(game, NULL, NULL);
    return status == RR_DONE;
}

static Reading *take_reading(Readings *readings, const Member *member, const Field *field,
                             const Member *bearer)
{
    Arena *const arena = readings->arena;
    Reading *const reading = NEW(arena, Reading);
    reading->value = member->values[field->index];
    if (field->reader == NULL)
        return reading;
    const ModifierList modifiers = modifiers_on(field);
    Listener listener = {field, NEW_ARRAY(arena, bool, modifiers.count + 1)};
    RrValue arguments[2] = {{.whole = place_in_game(readings, member)}};
    if (field->asks_bearer)
        arguments[1].whole = place_in_game(readings, bearer != NULL ? bearer : readings->rules->plain_troop);
    reading->is_unmodified = !call_reader(readings, arguments, &listener);
    if (!reading->is_unmodified) {
        Expr *const value = NEW(arena, Expr);
        *value = (Expr){.kind = EXPR_CONSTANT, .type = field->type, .constant = rr_result(readings->game)};
        reading->value = value;
    }
    for (size_t i = 0; i < modifiers.count && !reading->is_unmodified && !is_none(reading->value); i++) {
        if (listener.applied[i])
            PUSH(arena, reading->applied, modifiers.items[i]);
    }
    start_again(readings->game);
    return reading;
}

const Reading *read_field(Readings *readings, const Member *member, const Field *field, const Member *bearer)
{
    const char *const key =
        arena_format(readings->arena, "%p %d %p", (const void *)member, field->index, (const void *)bearer);
    Reading *reading = table_get(&readings->known, key);
    if (reading == NULL) {
        reading = take_reading(readings, member, field, bearer);
        table_put(readings->arena, &readings->known, key, reading);
    }
    return reading;
}

int32_t ask_of_unit(Readings *readings, const Procedure *query, const Member *unit, const Field *field,
                    int32_t value)
{
    RrGame *const game = readings->game;
    const RrValue asked = {.whole = place_in_game(readings, unit)};
    const RrValue before = rr_get(game, RR_FAMILY_UNIT, asked.whole, field->index);
    const bool was_in_play = rr_presence(game, asked.whole) == RR_IN_PLAY;
    rr_words_add(game->in_play, asked.whole);
    rr_set(game, RR_FAMILY_UNIT, asked.whole, field->index, (RrValue){.whole = value});
    const int32_t answer = rr_call(game, query->index, &asked) == RR_DONE ? rr_result(game).whole : 0;
    /* Quicker than starting again, in a large battle. */
    rr_set(game, RR_FAMILY_UNIT, asked.whole, field->index, before);
    if (!was_in_play)
        rr_words_remove(game->in_play, asked.whole);
    if (is_troop(unit))
        start_again(game);
    return answer;
}
