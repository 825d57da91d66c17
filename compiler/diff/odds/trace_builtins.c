/* What each built-in reads and changes, as far as the tracer knows. */
#include "diff/odds/tracer.h"

#include "model/builtins.h"

static Flow trace_bands(Tracer *tracer, const Expr *expr)
{
    Flow weapon = loosen_flow(trace_expression(tracer, expr->items.items[0]));
    Flow bearer = trace_expression(tracer, expr->items.items[expr->items.count - 1]);
    Flow cuts = {0};
    EACH (const Field, field, family_of(tracer->rules, RR_FAMILY_WEAPON)->fields)
        if (field->is_band)
            cuts = either_flow(&tracer->flows, cuts,
                               field->reader != NULL ? trace_unasked(tracer, field->reader, weapon, bearer)
                                                     : stated_flow(&tracer->flows, field));
    if (is_builtin(expr, "reach"))
        return cuts;
    const Expr *range = expr->items.items[1];
    compare_flow(&tracer->flows, trace_expression(tracer, range), range->type, cuts, CUT_ABOVE);
    return LOOSE;
}

static bool is_any_of(const Expr *expr, const char *const *names)
{
    while (*names != NULL && !is_builtin(expr, *names))
        names++;
    return *names != NULL;
}

static bool asks_presence(const Expr *expr)
{
    static const char *const presences[] = {"in_play", "in_reserve", "removed", "departed", NULL};
    return expr->type.kind == RR_TYPE_FLAG && is_any_of(expr, presences);
}

Flow trace_builtin(Tracer *tracer, const Expr *expr)
{
    static const char *const extremes[] = {"min", "max", NULL};
    /* Only these are known to read nothing but their operands. Any other leaves the survey in doubt. */
    static const char *const self_contained[] = {"abs",   "angle_between", "random", "destroy",
                                                 "leave", "test_victory",  NULL};
    static const char *const cards[] = {"draw", "shuffle",     "cards_left", "deal", "hand",
                                        "held", "held_in_all", "discard",    NULL};
    static const char *const ground[] = {"in_terrain", "in_area", "areas_at", NULL};
    const Flows *flows = &tracer->flows;
    InputUsage *usage = tracer->usage;
    if (is_builtin(expr, "turn"))
        return input_flow(flows, built_in_input(flows->versions->arena, usage, INPUT_TURN));
    if (is_builtin(expr, "percent")) {
        Flow part = trace_expression(tracer, expr->items.items[0]);
        return percent_flow(flows, part, trace_expression(tracer, expr->items.items[1]));
    }
    if ((expr->builtin->traits & TRAIT_BANDS) != 0)
        return trace_bands(tracer, expr);
    Flow operands = {0};
    EACH (const Expr, item, expr->items)
        operands = (is_any_of(expr, extremes) ? limit_flow : either_flow)(flows, operands,
                                                                          trace_expression(tracer, item));
    if (operands.is_loose && (is_builtin(expr, "destroy") || is_builtin(expr, "leave")))
        note_caveat(tracer, "it concerns a unit that it is not given");
    if (is_any_of(expr, extremes))
        return operands.inputs.count > 0 ? loosen_flow(operands) : operands;
    EACH (Input, input, operands.inputs) {
        input->is_open |= !is_unit_parameter(input);
        bool is_unit = is_built_in_family(input->types[flows->which], RR_FAMILY_UNIT);
        input->may_be_removed |= is_unit && is_builtin(expr, "destroy");
        input->may_depart |= is_unit && is_builtin(expr, "leave");
    }
    usage->uses_terrain |= is_any_of(expr, ground);
    if (is_any_of(expr, cards)) {
        note_caveat(tracer, "cards were drawn only from a full deck");
    } else if (asks_presence(expr)) {
        /* That `remove` passes over a unit that has gone is the same in all versions. */
        if (expr->node->kind != NODE_REMOVE)
            note_caveat(tracer, "it asks whether a unit is in play, and each was tried only as it starts");
    } else if (expr->builtin->form == BUILTIN_FUNCTION && !is_any_of(expr, self_contained)) {
        usage->uses_table = true;
    } else if (!is_any_of(expr, self_contained)) {
        usage->uses_table |= expr->builtin->form == BUILTIN_INTERNAL;
        usage->uses_sides |= expr->builtin->form == BUILTIN_PROPERTY;
        note_caveat(tracer, "it looks at the rest of the table");
    }
    if ((expr->builtin->traits & TRAIT_MOVEMENT) != 0)
        trace_unasked(tracer, tracer->rules->entering, trace_expression(tracer, expr->items.items[0]), LOOSE);
    if (is_builtin(expr, "distance"))
        return input_flow(flows, built_in_input(flows->versions->arena, usage, INPUT_GAP));
    if (is_builtin(expr, "abs"))
        return absolute_flow(flows, operands);
    return LOOSE;
}
