/* Bounds on the value of an expression. Fields and settings may be anything of their type, since a
 * scenario, a variant or the command line can say otherwise than the rules do. */
#include "model/builtins.h"
#include "model/dice.h"
#include "model/modifiers.h"
#include "proofread/proofreader.h"

static bool names_setting(void *settings, const Node *node)
{
    return node->kind == NODE_NAME && table_get(settings, node->name.key) != NULL;
}

static bool mentions_setting(Proofreader *p, const Node *node)
{
    return node != NULL && p->settings.count > 0 && find_node(node, names_setting, &p->settings) != NULL;
}

bool is_outcome(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_OUTCOME;
}

static Values faces_of_die(const Die *die)
{
    Values faces = NO_VALUES;
    for (size_t i = 0; i < die->faces.count; i++)
        faces = values_in_either(faces, values_between(die->faces.items[i], die->faces.items[i]));
    return faces;
}

Values faces_of(Proofreader *p, const Facts *facts, const Expr *dice)
{
    if (dice->die != NULL)
        return faces_of_die(dice->die);
    return values_between(1,
                          dice->dice.sides == NULL ? RR_LARGEST : values_of(p, facts, dice->dice.sides).high);
}

static Values total_of(Values count, Values faces)
{
    if (is_single(count) && count.low == 1)
        return faces;
    Values total = values_multiplied(values_at_least(count, values_between(0, 0)), faces);
    total.holes = 0;
    return total;
}

static Values values_of_dice(Proofreader *p, const Facts *facts, const Expr *dice)
{
    const bool is_altered = dice->variable != NULL && dice->variable->alters_its_dice;
    if ((dice->dice.sides == NULL && dice->die == NULL) || is_altered ||
        (dice->dice.score != NULL && dice->die != NULL && has_shared_faces(dice->die->type.family)))
        return any_value_of(dice->type);
    Values count = values_of(p, facts, dice->dice.count);
    if (dice->variable != NULL && notes_on(p, dice->variable)->let != NULL &&
        notes_on(p, dice->variable)->let->size_modifiers.count > 0)
        count = any_value_of(dice->dice.count->type);
    if (dice->dice.kept != NULL)
        count = values_at_most(count, values_of(p, facts, dice->dice.kept));
    return total_of(count, dice->dice.score != NULL ? values_between(0, 1) : faces_of(p, facts, dice));
}

static Values values_of_scale(Proofreader *p, const Facts *facts, const Expr *scale)
{
    Values values = values_of(p, facts, scale->scale.value);
    if (scale->scale.factor != NULL)
        values = values_multiplied(values, values_of(p, facts, scale->scale.factor));
    const Values divisor =
        scale->scale.divisor == NULL ? values_between(1, 1) : values_of(p, facts, scale->scale.divisor);
    if (!is_single(divisor) || divisor.low <= 0)
        return any_value_of(scale->type);
    return values_divided(values, divisor.low, scale->rounding);
}

static Values not_negative(Type type)
{
    return values_at_least(any_value_of(type), values_between(0, 0));
}

static Values values_of_builtin(Proofreader *p, const Facts *facts, const Expr *call)
{
    if (is_builtin(call, "max") || is_builtin(call, "min")) {
        const Values a = values_of(p, facts, call->items.items[0]),
                     b = values_of(p, facts, call->items.items[1]);
        return is_builtin(call, "max") ? values_at_least(a, b) : values_at_most(a, b);
    }
    if (is_builtin(call, "distance") || is_builtin(call, "abs"))
        return not_negative(call->type);
    if (!is_builtin(call, "turn"))
        return any_value_of(call->type);
    /* Rules may well speak of turns that one scenario doesn't reach, but the scenario itself should not. */
    Values turns =
        values_between(0, call->node->span.source == p->turns_source ? p->rules->last_turn : RR_LARGEST);
    turns.is_vague = true;
    return turns;
}

/* A name for one fixed value is usually there for a variant to change, so nothing is made of it. */
static Values values_of_name(Proofreader *p, const void *named, Type type)
{
    const Notes *const notes = notes_on(p, named);
    if (!notes->has_values || (notes->values.low >= notes->values.high && !is_outcome(type)))
        return any_value_of(type);
    return notes->values;
}

static Values values_of_natural(Proofreader *p, const Facts *facts, const Expr *natural)
{
    const Stmt *const let = notes_on(p, natural->variable)->let;
    const Expr *const dice = let == NULL ? NULL : let->value;
    if (dice == NULL || dice->kind != EXPR_DICE || dice->dice.count->kind != EXPR_CONSTANT ||
        dice->dice.kept != NULL || dice->dice.score != NULL)
        return any_value_of(natural->type);
    return values_of_dice(p, facts, dice);
}

static Values values_by_kind(Proofreader *p, const Facts *facts, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return expr->variable->is_assigned ? any_value_of(expr->type)
                                           : values_of_name(p, expr->variable, expr->type);
    case EXPR_CALL:
        return values_of_name(p, expr->procedure, expr->type);
    case EXPR_NEGATE:
        return values_negated(values_of(p, facts, expr->operand));
    case EXPR_BINARY: {
        const Values b = values_of(p, facts, expr->binary.right);
        return values_added(values_of(p, facts, expr->binary.left),
                            expr->op == OP_ADD ? b : values_negated(b));
    }
    case EXPR_SCALE:
        return values_of_scale(p, facts, expr);
    case EXPR_CONDITIONAL:
        return values_in_either(values_of(p, facts, expr->conditional.then),
                                values_of(p, facts, expr->conditional.otherwise));
    case EXPR_DICE:
        return values_of_dice(p, facts, expr);
    case EXPR_NATURAL:
        return values_of_natural(p, facts, expr);
    case EXPR_TALLY:
        return not_negative(expr->type);
    case EXPR_QUERY:
        return expr->query == QUERY_COUNT ? not_negative(expr->type) : any_value_of(expr->type);
    case EXPR_BUILTIN:
        return values_of_builtin(p, facts, expr);
    case EXPR_ERROR:
    case EXPR_CONSTANT:
    case EXPR_FIELD:
    case EXPR_STARTING:
    case EXPR_NOT:
    case EXPR_COMPARE_SHARE:
    case EXPR_WITH:
    case EXPR_PAIR:
    case EXPR_PART:
    case EXPR_RANGE:
    case EXPR_MATCHES:
    case EXPR_IS_NONE:
    case EXPR_IS_TROOP:
    case EXPR_HAS:
    case EXPR_EFFECT:
    case EXPR_SET:
    case EXPR_CONTAINS:
    case EXPR_DEFAULT:
    case EXPR_CAN:
        break;
    }
    return any_value_of(expr->type);
}

Values values_of(Proofreader *p, const Facts *facts, const Expr *expr)
{
    expr = meaning_of(p, expr);
    if (is_none(expr))
        return ONLY_NONE;
    if (!is_whole(expr->type))
        return any_value_of(expr->type);
    if (expr->kind == EXPR_CONSTANT)
        return !is_outcome(expr->type) && mentions_setting(p, expr->node)
                   ? any_value_of(expr->type)
                   : values_between(expr->constant.whole, expr->constant.whole);
    Values values;
    if (recall(facts, expr, &values))
        return values;
    return expr->type.kind == RR_TYPE_FLAG ? any_value_of(expr->type) : values_by_kind(p, facts, expr);
}

Values end_of_pattern(Proofreader *p, const Facts *facts, const Expr *pattern, End end)
{
    const Expr *const written = pattern->operands[end];
    const int64_t open = end == END_LOW ? -RR_LARGEST : RR_LARGEST;
    if (pattern->kind == EXPR_CONSTANT && !is_none(pattern) && !rr_is_listed(pattern->constant.pattern) &&
        !mentions_setting(p, pattern->node)) {
        const int64_t at = end == END_LOW ? pattern->constant.pattern.low : pattern->constant.pattern.high;
        return values_between(at, at);
    }
    if (pattern->kind != EXPR_RANGE)
        return any_value_of((Type){.kind = pattern->type.of});
    if (written == NULL)
        return values_between(open, open);
    const bool is_past = end == END_LOW && pattern->exclusive;
    return values_added(values_of(p, facts, written), values_between(is_past, is_past));
}

Values modified(Values values, RrOperation operation, Values amount)
{
    switch (operation) {
    case RR_SET_TO:
        return amount;
    case RR_ADD:
        return values_added(values, amount);
    case RR_SUBTRACT:
        return values_added(values, values_negated(amount));
    case RR_AT_LEAST:
        return values_at_least(values, amount);
    case RR_AT_MOST:
        return values_at_most(values, amount);
    case RR_MULTIPLY:
    case RR_DIVIDE:
        return any_value_of((Type){.kind = RR_TYPE_NUMBER});
    case OPERATIONS_ON_DICE:
        break;
    }
    return values;
}

Values values_of_let(Proofreader *p, const Facts *facts, const Stmt *let)
{
    Values values = values_of(p, facts, let->value);
    if (let->variable->counts_each_die)
        return values; /* The modifiers are for each die. */
    EACH_MODIFIER_IN_ORDER (modifier, let->modifiers) {
        if (is_reroll(modifier))
            continue;
        const Values after = modified(values, modifier->operation, values_of(p, facts, modifier->amount));
        const bool is_certain = modifier->condition == NULL && modifier->operation != RR_SET_TO;
        values = is_certain ? after : values_in_either(values, after);
    }
    return values;
}
