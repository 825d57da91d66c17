/* Values: fields, arithmetic and sets. Operands are worked out from left to right. */
#include "emit/emitter.h"

#include <string.h>

/* A longer expression is given a name, for the reader's sake and the C compiler's. */
enum { LONGEST_EXPRESSION = 240 };

bool is_unit_field(const Expr *expr, RrBuiltInField which)
{
    return expr->kind == EXPR_FIELD && expr->field->index == (int32_t)which && expr->owner != NULL &&
           expr->owner->type.family->index == RR_FAMILY_UNIT;
}

const char *field_place(Emitter *e, const Field *field, const char *owner)
{
    const FamilyNames *const names = &e->families[field->family->index];
    const char *const holder = is_in_state(field->family) ? "S->" : "";
    if (field->family->index == RR_FAMILY_GAME)
        return code(e, "S->game.%s", names->fields[field->index]);
    return code(e, "%s%s.%s[%s]", holder, names->name, names->fields[field->index], owner);
}

static const char *emit_field(Emitter *e, const Expr *expr)
{
    const char *const owner = expr->owner == NULL ? NULL : emit_present(e, expr->owner);
    const char *const name = e->families[expr->field->family->index].fields[expr->field->index];
    if (expr->kind == EXPR_STARTING)
        return code(e, "S->starting.%s[%s]", name, owner);
    if (expr->owner != NULL && expr->owner->type.family != expr->field->family)
        return code(e, "troops_by_field.%s[%s]", name, owner);
    /* A fresh unit has neither of these, and the message for that says what to give it. */
    if (is_unit_field(expr, RR_FIELD_SIDE))
        return code(e, "rr_side_of(g, %s, %d)", owner, site_at(e, expr->node));
    if (is_unit_field(expr, RR_FIELD_AT))
        return code(e, "S->unit.at[rr_placed(g, %s, %d)]", owner, site_at(e, expr->node));
    return field_place(e, expr->field, owner);
}

/* A value that must not be none. */
const char *emit_present(Emitter *e, const Expr *expr)
{
    const char *const text = emit_expr(e, expr);
    if (!may_be_none(expr) || expr->type.kind == RR_TYPE_FLAG || expr->type.kind == RR_TYPE_SET ||
        is_unit_field(expr, RR_FIELD_SIDE) || is_unit_field(expr, RR_FIELD_AT))
        return text;
    const int32_t site = site_at(e, expr->node);
    const bool is_search = expr->kind == EXPR_QUERY || is_builtin(expr, "nearest");
    if (is_whole(expr->type))
        return code(e, "%s(g, %s, %d)", is_search ? "rr_some_found" : "rr_some", text, site);
    return code(e, "rr_some_%s(g, %s, %d)", value_member(expr->type), text, site);
}

/* Fixes an operand's value, if what is worked out after it could change the game. */
const char *before_effects(Emitter *e, const Expr *expr, const char *text, uint32_t later_effects)
{
    const bool is_fixed = expr->kind == EXPR_CONSTANT || expr->kind == EXPR_DEFAULT;
    return is_fixed || (later_effects & EFFECT_CHANGES) == 0 ? text : hold(e, expr->type, "earlier", text);
}

/* An expression like that one, which is written as that C. */
Expr *standing_for(Emitter *e, const Expr *expr, const char *text)
{
    Variable *const variable = NEW(e->arena, Variable);
    *variable = (Variable){.name = {.text = text}, .type = expr->type, .optional = may_be_none(expr)};
    table_put_for(e->arena, &e->f.variables, variable, text);
    Expr *const copy = NEW(e->arena, Expr);
    *copy = (Expr){.kind = EXPR_VARIABLE, .type = expr->type, .node = expr->node, .variable = variable};
    return copy;
}

/* Works a value out now, and gives an expression that stands for it. */
Expr *named_copy(Emitter *e, const Expr *expr, const char *name)
{
    return standing_for(e, expr, declare(e, expr->type, name, emit_expr(e, expr)));
}

/* The first three operands, none of them none. */
static void emit_operands(Emitter *e, const Expr *expr, const char *texts[3])
{
    for (size_t i = 0; i < 3; i++) {
        const Expr *const operand = expr->operands[i];
        const uint32_t later =
            (i < 1 ? expr_effects(expr->operands[1]) : 0) | (i < 2 ? expr_effects(expr->operands[2]) : 0);
        texts[i] = operand == NULL ? NULL : before_effects(e, operand, emit_present(e, operand), later);
    }
}

static const char *emit_sum(Emitter *e, const Expr *expr)
{
    const char *operands[3];
    emit_operands(e, expr, operands);
    if (expr->type.kind == RR_TYPE_SET)
        return code(e, "%s(%s, %s)", expr->op == OP_ADD ? "rr_either" : "rr_except", operands[0],
                    operands[1]);
    return code(e, "%s(g, %s, %s, %d)", expr->op == OP_ADD ? "rr_add" : "rr_subtract", operands[0],
                operands[1], site_at(e, expr->node));
}

static const char *emit_scale(Emitter *e, const Expr *expr)
{
    const char *operands[3];
    emit_operands(e, expr, operands);
    if (expr->scale.factor == NULL && expr->scale.divisor == NULL)
        return operands[0];
    const int32_t site = site_at(e, expr->node);
    if (expr->scale.divisor == NULL)
        return code(e, "rr_multiply(g, %s, %s, %d)", operands[0], operands[1], site);
    return code(e, "rr_scale(g, %s, %s, %s, %s, %d)", operands[0],
                expr->scale.factor == NULL ? "1" : operands[1], operands[2],
                expr->rounding == ROUND_UP ? "RR_UP" : "RR_DOWN", site);
}

static const char *emit_pair(Emitter *e, const Expr *expr)
{
    const char *operands[3];
    emit_operands(e, expr, operands);
    if (expr->type.kind == RR_TYPE_POINT)
        return code(e, "(RrPoint){%s, %s}", operands[0], operands[1]);
    if (expr->type.kind == RR_TYPE_SIZE)
        return code(e, "rr_size(%s, %s)", operands[0], expr->pair.second == NULL ? "0" : operands[1]);
    const char *const low = expr->range.low == NULL ? "-RR_LARGEST"
                            : expr->exclusive       ? code(e, "%s + 1", bracketed(e, operands[0]))
                                                    : operands[0];
    return code(e, "(RrPattern){%s, %s}", low, expr->range.high == NULL ? "RR_LARGEST" : operands[1]);
}

static const char *emit_part(Emitter *e, const Expr *expr)
{
    static const char *const seconds[] = {
        [RR_TYPE_POINT] = "y", [RR_TYPE_SIZE] = "depth", [RR_TYPE_PATTERN] = "high"};
    const char *whole = emit_present(e, expr->operand);
    if (expr->operand->type.kind == RR_TYPE_PATTERN && e->rules->has_listed_patterns)
        whole = code(e, "rr_pattern_span(%s)", whole);
    if (expr->constant.whole == 0)
        return first_part(e, expr->operand->type, whole);
    return code(e, "%s.%s", bracketed(e, whole), seconds[expr->operand->type.kind]);
}

static const char *emit_set(Emitter *e, const Expr *expr)
{
    const char *set = constant_code(e, expr);
    EACH (Expr, item, expr->items) {
        if (item->kind == EXPR_CONSTANT)
            continue;
        set = hold(e, expr->type, "members", set);
        set = code(e, "rr_with(%s, %s)", set, emit_expr(e, item));
    }
    return set;
}

static const char *emit_any_kind(Emitter *e, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant_code(e, expr);
    case EXPR_DEFAULT:
        return marker_of(e, expr->type, "RR_DEFAULT");
    case EXPR_VARIABLE:
        return table_get_for(&e->f.variables, expr->variable);
    case EXPR_FIELD:
    case EXPR_STARTING:
        return emit_field(e, expr);
    case EXPR_NEGATE:
        return code(e, "0 - %s", bracketed(e, emit_present(e, expr->operand)));
    case EXPR_BINARY:
        return expr->op == OP_ADD || expr->op == OP_SUBTRACT ? emit_sum(e, expr) : emit_condition(e, expr);
    case EXPR_SCALE:
        return emit_scale(e, expr);
    case EXPR_CONDITIONAL:
        return emit_conditional(e, expr);
    case EXPR_WITH:
        declare_variable_as(e, expr->variable, emit_expr(e, expr->with.value));
        return emit_expr(e, expr->with.body);
    case EXPR_PAIR:
    case EXPR_RANGE:
        return emit_pair(e, expr);
    case EXPR_PART:
        return emit_part(e, expr);
    case EXPR_SET:
        return emit_set(e, expr);
    case EXPR_QUERY:
        return emit_query(e, expr);
    case EXPR_DICE:
        return emit_dice(e, expr);
    case EXPR_NATURAL:
    case EXPR_TALLY:
        return emit_fact(e, expr);
    case EXPR_CALL:
        return emit_call(e, expr);
    case EXPR_BUILTIN:
        return emit_builtin(e, expr);
    case EXPR_NOT:
        return negated(e, emit_expr(e, expr->operand));
    case EXPR_COMPARE_SHARE:
        return emit_share(e, expr);
    case EXPR_IS_NONE:
        return emit_is_none(e, expr->operand);
    case EXPR_HAS:
        return emit_has(e, expr);
    case EXPR_EFFECT:
        return counted(e, emit_expr(e, expr->operand), expr->rule);
    case EXPR_CAN:
        return code(e, "%s == 0", emit_unmet_need(e, expr));
    case EXPR_MATCHES:
    case EXPR_IS_TROOP:
    case EXPR_CONTAINS:
        return emit_condition(e, expr);
    case EXPR_ERROR:
        break; /* Only sound rules are emitted. */
    }
    return "0";
}

/* NULL for a call that gives nothing. */
const char *emit_expr(Emitter *e, const Expr *expr)
{
    const char *const text = emit_any_kind(e, expr);
    if (text == NULL || strlen(text) <= LONGEST_EXPRESSION)
        return text;
    return declare(e, expr->type.kind == RR_TYPE_NOTHING ? PLAIN_NUMBER : expr->type, "so_far", text);
}
