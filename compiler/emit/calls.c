/* Calls of procedures and of built-ins. */
#include "emit/emitter.h"

#include <string.h>

static bool can_pause(const Procedure *procedure)
{
    return (procedure->effects & (EFFECT_ROLLS | EFFECT_CHOOSES)) != 0;
}

static uint32_t effects_from(const ExprList *items, size_t first)
{
    uint32_t effects = 0;
    for (size_t i = first; i < items->count; i++)
        effects |= expr_effects(items->items[i]);
    return effects;
}

/* Each with a comma before it. */
static const char *emit_arguments(Emitter *e, const ExprList *items)
{
    Text text = {.arena = e->arena};
    for (size_t i = 0; i < items->count; i++) {
        const Expr *const item = items->items[i];
        text_format(&text, ", %s", before_effects(e, item, emit_expr(e, item), effects_from(items, i + 1)));
    }
    return text_string(&text);
}

/* A procedure that resumes takes its own arguments back from the stack. */
static const char *resuming_call(Emitter *e, const Procedure *procedure)
{
    Text text = {.arena = e->arena};
    EACH (Variable, parameter, procedure->parameters)
        text_format(&text, ", %s", is_whole(parameter->type) ? "0" : nothing_of(e, parameter->type));
    return code(e, "%s(g%s%s)", e->routines[procedure->index].name, text_string(&text),
                procedure->needs_end > 0 ? ", 0" : "");
}

const char *emit_call(Emitter *e, const Expr *call)
{
    const Procedure *const procedure = call->procedure;
    const Routine *const routine = &e->routines[procedure->index];
    const char *const arguments = emit_arguments(e, &call->items);
    const char *const caller = procedure->needs_end > 0 ? code(e, ", %d", site_at(e, call->node)) : "";
    const char *const text = code(e, "%s(g%s%s)", routine->name, arguments, caller);
    e->f.cost += routine->cost;
    if (procedure->effects == 0 && procedure->result.kind != RR_TYPE_NOTHING)
        return text;
    const char *result = NULL;
    if (procedure->result.kind == RR_TYPE_NOTHING)
        line(e, "%s;", text);
    else
        result = declare(e, procedure->result, code(e, "%s result", procedure->name.text), text);
    if (can_pause(procedure)) {
        const char *const again = resuming_call(e, procedure);
        const char *const then = result == NULL ? again : code(e, "%s = %s", result, again);
        add_pause(e, PAUSE_IN_CALL, next_point(e), result, then)->callee_stack = routine->stack;
    }
    if ((procedure->effects & EFFECT_CHOOSES) != 0)
        emit_recalls(e);
    return result;
}

/* The site of the first need that does not hold, or 0. */
const char *emit_unmet_need(Emitter *e, const Expr *can)
{
    Routine *const routine = &e->routines[can->procedure->index];
    routine->is_asked = true;
    e->f.cost += routine->cost;
    return code(e, "%s(g%s)", routine->question, emit_arguments(e, &can->items));
}

/* ---- Built-ins ---- */

const char *emit_placed(Emitter *e, const Expr *unit)
{
    const char *const text = emit_present(e, unit);
    return code(e, "rr_placed(g, %s, %d)", text, site_at(e, unit->node));
}

const char *emit_spot(Emitter *e, const Expr *expr)
{
    const char *const text = emit_present(e, expr);
    if (expr->type.kind == RR_TYPE_POINT)
        return code(e, "rr_point_spot(%s)", text);
    return code(e, "rr_unit_spot(g, %s, %d)", text, site_at(e, expr->node));
}

static const char *emit_builtin_argument(Emitter *e, const Expr *call, size_t place)
{
    const Expr *argument = call->items.items[place];
    if ((effects_from(&call->items, place + 1) & EFFECT_CHANGES) != 0 && argument->kind != EXPR_DEFAULT)
        argument = named_copy(e, argument, "earlier");
    switch (parameter_letter(call->builtin, place)) {
    case 'S':
        return emit_spot(e, argument);
    case 'U':
        return emit_placed(e, argument);
    case 'B':
        return code(e, "%s.words", declare(e, argument->type, "body", emit_expr(e, argument)));
    case '*':
        return emit_expr(e, argument);
    default:
        return emit_present(e, argument);
    }
}

bool uses_builtin(const Emitter *e, const char *name)
{
    return table_get(&e->used_builtins, name) != NULL;
}

const char *emit_builtin(Emitter *e, const Expr *call)
{
    enum { MOST_ARGUMENTS = 4 };
    const Builtin *const builtin = call->builtin;
    if (builtin->code == NULL)
        return is_builtin(call, "random") ? emit_random(e, call) : emit_cards(e, call);
    table_put(e->arena, &e->used_builtins, builtin->name, e);
    const char *arguments[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < call->items.count; i++)
        arguments[i] = emit_builtin_argument(e, call, i);
    if (e->secrets != NULL && is_builtin(call, "place")) {
        arguments[0] = hold(e, call->items.items[0]->type, "unit", arguments[0]);
        arguments[1] =
            code(e, "rr_room_for(g, %s, %s, %d)", arguments[0], arguments[1], site_at(e, call->node));
    }
    if (e->secrets != NULL && is_builtin(call, "place_together"))
        arguments[1] =
            code(e, "rr_room_for_units(g, %s, %s, %d)", arguments[0], arguments[1], site_at(e, call->node));
    const char *const filled =
        strstr(builtin->code, "$>") == NULL ? NULL : declare(e, call->type, "found", "RR_EMPTY");
    Text text = {.arena = e->arena};
    for (const char *next = builtin->code; *next != '\0'; next++) {
        if (*next != '$')
            text_add_bytes(&text, next, 1);
        else if (*++next == '@')
            text_format(&text, "%d", site_at(e, call->node));
        else if (*next == '>')
            text_format(&text, "%s.words", filled);
        else
            text_add(&text, arguments[*next - '1']);
    }
    if (filled != NULL || call->type.kind == RR_TYPE_NOTHING) {
        line(e, "%s;", text_string(&text));
        return filled;
    }
    return (builtin->traits & TRAIT_CHANGES) != 0 ? declare(e, call->type, "made", text_string(&text))
                                                  : text_string(&text);
}
