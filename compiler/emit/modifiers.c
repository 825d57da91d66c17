/* Named values and their modifiers. The code that applies a modifier is the code that reports it. */
#include "emit/emitter.h"

enum { ADJUSTMENT_SLOTS = sizeof(RrAdjustment) / sizeof(int32_t) };

void open_modifier(Emitter *e, const Modifier *modifier)
{
    e->f.origin = modifier->node->span;
    line(e, "%s", c_comment(e, modifier->label));
    if (modifier->condition != NULL)
        open_if(e, emit_expr(e, modifier->condition));
}

void close_modifier(Emitter *e, const Modifier *modifier)
{
    count_effect(e, modifier->rule);
    if (modifier->condition != NULL)
        close_block(e);
}

int32_t modifier_site(Emitter *e, const Modifier *modifier, const char *target, Type type)
{
    return add_site(e, (Site){RR_SITE_MODIFIER, modifier->node, modifier->label, target, modifier->rule, type,
                              modifier->operation});
}

/* An `=` on something that is not one number, and so is no part of an RrAdjustment. */
static bool replaces(const Modifier *modifier)
{
    return modifier->operation == RR_SET_TO && !is_whole(modifier->amount->type);
}

static bool adjusts(const Modifier *modifier)
{
    return !is_reroll(modifier) && !replaces(modifier);
}

static bool has_any(const ModifierList *modifiers, bool (*test)(const Modifier *))
{
    EACH (Modifier, modifier, *modifiers) {
        if (test(modifier))
            return true;
    }
    return false;
}

static void emit_operation(Emitter *e, const Modifier *modifier, const char *adjustment, bool takes_none,
                           int32_t site)
{
    static const char *const functions[] = {
        [RR_SET_TO] = "rr_set_to",  [RR_ADD] = "rr_plus",          [RR_SUBTRACT] = "rr_minus",
        [RR_MULTIPLY] = "rr_times", [RR_DIVIDE] = "rr_divided_by", [RR_AT_LEAST] = "rr_at_least",
        [RR_AT_MOST] = "rr_at_most"};
    const RrOperation operation = modifier->operation;
    const char *const amount = operation == RR_SET_TO && takes_none ? emit_expr(e, modifier->amount)
                                                                    : emit_present(e, modifier->amount);
    const bool is_factor = operation == RR_MULTIPLY || operation == RR_DIVIDE;
    const char *const parts = !is_factor ? "" : code(e, ", %d", parts_of(modifier->amount->type));
    line(e, "%s(g, &%s, %s%s, %d);", functions[operation], adjustment, amount, parts, site);
    if (modifier->rounding != ROUND_UNSTATED)
        line(e, "%s.rounds_%s = true;", adjustment, modifier->rounding == ROUND_UP ? "up" : "down");
}

/* Gathers the modifiers that apply, and gives their RrAdjustment. `value` is the local that an `=` may
 * replace, or NULL if they are for each die of a pool. */
const char *emit_adjustment(Emitter *e, const ModifierList *modifiers, const char *target, const char *value,
                            Type type)
{
    const char *const adjustment =
        !has_any(modifiers, adjusts)
            ? "RR_UNADJUSTED"
            : declare_raw(e, "RrAdjustment", "modifiers", ADJUSTMENT_SLOTS, "RR_UNADJUSTED");
    const char *const set_by =
        has_any(modifiers, replaces) ? declare_raw(e, "int32_t", "set_by", 1, "0") : NULL;
    EACH (Modifier, modifier, *modifiers) {
        if (is_reroll(modifier))
            continue;
        open_modifier(e, modifier);
        const int32_t site = modifier_site(e, modifier, target, modifier->amount->type);
        if (replaces(modifier))
            line(e, "rr_replace(g, &%s, (RrValue)%s, sizeof %s, &%s, %d);", value,
                 value_initialiser(e, type, emit_expr(e, modifier->amount)), value, set_by, site);
        else
            emit_operation(e, modifier, adjustment, value != NULL && is_whole(type), site);
        close_modifier(e, modifier);
    }
    return adjustment;
}

/* On dice that are not yet thrown. A roll's steps are part of its throw. */
static void emit_steps(Emitter *e, const ModifierList *modifiers, const char *target, const char *dice)
{
    const char *const steps = declare(e, PLAIN_NUMBER, "steps", "0");
    EACH (Modifier, modifier, *modifiers) {
        if (!is_reroll(modifier))
            continue;
        open_modifier(e, modifier);
        const int32_t site = modifier_site(e, modifier, target, PLAIN_NUMBER);
        const char *const more = declare(e, PLAIN_NUMBER, "more", emit_present(e, modifier->amount));
        line(e, "%s = rr_add(g, %s, %s, %d);", steps, steps, more, site);
        line(e, "rr_note(g, RR_EVENT_MODIFIER, %d, %s);", site, more);
        close_modifier(e, modifier);
    }
    line(e, "%s = rr_stepped(%s, %s);", dice, dice, steps);
}

static const char *adjuster_for(const Emitter *e, const Stmt *let, const char *part, Type type)
{
    if (type.kind == RR_TYPE_DICE)
        return "rr_adjusted_dice";
    if (type.kind != RR_TYPE_PATTERN)
        return part != NULL || !let->variable->optional ? "rr_adjusted" : "rr_adjusted_or_none";
    const bool is_band = e->f.procedure->kind == PROCEDURE_READER && let->value->kind == EXPR_FIELD &&
                         let->value->field->is_band;
    return is_band ? "rr_adjusted_band" : "rr_adjusted_pattern";
}

/* Modifies the local `value`, which is the let's own or else a `part` of its pool. */
void apply_modifiers(Emitter *e, const Stmt *let, const ModifierList *modifiers, const char *part,
                     const char *value, Type type)
{
    const char *const address = part == NULL ? let->label : code(e, "%s.%s", let->label, part);
    const char *const adjustment = emit_adjustment(e, modifiers, address, value, type);
    if (type.kind == RR_TYPE_DICE && has_any(modifiers, is_reroll))
        emit_steps(e, modifiers, address, value);
    const bool is_logged = address != NULL && type.kind != RR_TYPE_SET;
    const int32_t site =
        is_logged
            ? add_site(e, (Site){.kind = RR_SITE_VALUE, .node = let->node, .label = address, .type = type})
            : site_at(e, let->node);
    if (has_any(modifiers, adjusts))
        line(e, "%s = %s(g, &%s, %s, %d);", value, adjuster_for(e, let, part, type), adjustment, value, site);
    if (is_logged && is_whole(type))
        line(e, "rr_note(g, RR_EVENT_VALUE, %d, %s);", site, value);
    else if (is_logged)
        line(e, "if (RR_LOGGING(g)) rr_send(g, RR_EVENT_VALUE, %d, 0, (RrValue)%s);", site,
             value_initialiser(e, type, value));
}

void emit_let(Emitter *e, const Stmt *let)
{
    const Variable *const variable = let->variable;
    const Stmt *const outer = e->f.roll;
    e->f.roll = let;
    if (variable->is_roll)
        declare_facts(e, variable);
    const char *const local = declare_variable_as(e, variable, emit_expr(e, let->value));
    e->f.roll = outer;
    const bool is_for_each_die = variable->counts_each_die;
    if (variable->is_roll || let->modifiers.count > 0)
        apply_modifiers(e, let, is_for_each_die ? &(ModifierList){0} : &let->modifiers, NULL, local,
                        variable->type);
}
