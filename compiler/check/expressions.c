/* The ways into checking an expression, and the simple kinds. The type expected only guides: it settles a
 * shared name, and check_as is what insists on it. */
#include "check/dice.h"
#include "syntax/kinds.h"

#include <string.h>

static Expr *check_cells(Checker *k, const Node *node)
{
    if (k->rules->grid.kind == RR_GRID_NONE)
        return reject_without_grid(k, node, "declare one, as in: grid { squares: 6\", diagonals: 1 }",
                                   "this is measured in cells, but there is no grid");
    return scale(k, LENGTH_TYPE, new_constant(k, NUMBER_TYPE, node->number, node),
                 new_constant(k, LENGTH_TYPE, k->rules->grid.cell, node),
                 new_constant(k, NUMBER_TYPE, 2, node), ROUND_DOWN, node);
}

Expr *check_pair(Checker *k, const Node *node, Type type, Expr *a, Expr *b)
{
    if (failed(a) || failed(b))
        return error_expr(k, node);
    if (is_known(a) && (b == NULL || is_known(b))) {
        Expr *const constant = new_constant(k, type, a->constant.whole, node);
        constant->constant.point.y = b == NULL ? 0 : b->constant.whole;
        if (type.kind == RR_TYPE_SIZE &&
            (constant->constant.size.width < 0 || constant->constant.size.depth < 0))
            return reject(k, node, NULL, "a size cannot be less than nothing");
        return constant;
    }
    Expr *const pair = unary(k, EXPR_PAIR, type, a, node);
    pair->pair.second = b;
    return pair;
}

static Expr *check_list(Checker *k, const Node *node, Type expected)
{
    Expr *const set = new_expr(k, EXPR_SET, set_type(expected.family), node);
    bool is_sound = true;
    /* In [line, column], the column says which line is meant. */
    for (size_t i = 1; set->type.family == NULL && i < node->items.count &&
                       is_shared_name(k, listed_thing(node->items.items[i - 1]));
         i++) {
        const Node *const thing = listed_thing(node->items.items[i]);
        if (!is_shared_name(k, thing))
            set->type.family = check_value(k, thing, NO_TYPE)->type.family;
    }
    EACH (Node, item, node->items) {
        Family *const family = set->type.family;
        const Node *const thing = listed_thing(item);
        Expr *const member =
            family == NULL ? check_value(k, thing, NO_TYPE) : check_as(k, thing, member_type(family));
        if (!failed(member) && member->type.kind != RR_TYPE_MEMBER)
            return reject(k, item,
                          member->type.kind == RR_TYPE_ANGLE
                              ? "to choose a direction, write: from facings(u)"
                              : "a set holds units, sides, areas or the members of a kind",
                          "%s cannot be in a set", describe_type(k->arena, member->type));
        set->type.family = member->type.family;
        is_sound = !failed(member) && add_to_list(k, set, member, item) && is_sound;
    }
    return is_sound ? set : error_expr(k, node);
}

static Expr *check_conditional(Checker *k, const Node *node, Type expected)
{
    Expr *const condition = check_as(k, node->condition, FLAG_TYPE);
    Expr *chosen = check_value(k, node->value, expected);
    Expr *other =
        check_value(k, node->otherwise, chosen->type.kind == RR_TYPE_NOTHING ? expected : chosen->type);
    if (expected.kind == RR_TYPE_DICE || expected.kind == RR_TYPE_POINT) {
        chosen = convert(k, chosen, expected);
        other = convert(k, other, expected);
    }
    if (!unify(k, &chosen, &other) || failed(condition))
        return error_expr(k, node);
    if (condition->kind == EXPR_CONSTANT || (is_none(chosen) && is_none(other)))
        return condition->constant.whole ? chosen : other;
    Expr *const expr = unary(k, EXPR_CONDITIONAL, chosen->type, condition, node);
    expr->conditional.then = chosen;
    expr->conditional.otherwise = other;
    return expr;
}

/* The set in which `troops has MG` or `troops.weapons has MG` is meant to look, or NULL. */
static const char *equipment_meant(Checker *k, const Node *node)
{
    const MemberList *const named = table_get(&k->members, node->name.key);
    if (named == NULL || table_get(&k->rule_names, node->name.key) != NULL)
        return NULL;
    EACH (const Field, field, family_of(k->rules, RR_FAMILY_UNIT)->fields) {
        if (field->node == NULL || field->type.kind != RR_TYPE_SET ||
            field->type.family != named->items[0]->family)
            continue;
        const char *const holder = node_text(k->arena, node->subject);
        return node->subject->kind == NODE_DOT && strcmp(node->subject->name.key, field->name.key) == 0
                   ? holder
                   : arena_format(k->arena, "%s.%s", holder, span_text(k->arena, field->name.span));
    }
    return NULL;
}

static Expr *check_has(Checker *k, const Node *node)
{
    const char *const set = equipment_meant(k, node);
    if (set != NULL)
        return reject(k, node,
                      arena_format(k->arena, "write: %s is %sin %s", span_text(k->arena, node->name.span),
                                   has_flag(node, FLAG_NEGATED) ? "not " : "", set),
                      "\"has\" asks only about specials");
    Expr *const holder = check_holder(k, node->subject);
    Rule *const special = require_special(k, node->name);
    if (special == NULL || failed(holder))
        return error_expr(k, node);
    special->is_tested = true;
    Expr *const has = has_special(k, holder, special, node);
    return has_flag(node, FLAG_NEGATED) ? negation(k, has) : has;
}

static Expr *check_binary(Checker *k, const Node *node, Type expected)
{
    if (node->op == OP_FOR_EACH)
        return check_for_each(k, node, expected);
    if (node->op == OP_OR && joins_values(k, node, expected))
        return check_alternatives(
            k, operands_of(k, node, OP_OR),
            (Type){.kind = expected.kind == RR_TYPE_PATTERN ? expected.of : RR_TYPE_NOTHING}, node);
    if (node->op == OP_AND || node->op == OP_OR)
        return check_logic(k, node);
    if (is_comparison(node->op))
        return check_comparison(k, node);
    return check_arithmetic(k, node, expected, node->rounding);
}

/* 5-2, whose ends the parser has swapped. */
static bool looks_like_subtraction(const Node *range)
{
    return range->subject != NULL && range->value != NULL &&
           range->subject->span.start > range->value->span.start;
}

static Expr *check_any_kind(Checker *k, const Node *node, Type expected)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return new_constant(k, NUMBER_TYPE, node->number, node);
    case NODE_HALVES:
        return new_constant(k, HALVES_TYPE, node->number, node);
    case NODE_DECIMAL:
        return new_constant(k, DECIMAL_TYPE, node->number, node);
    case NODE_LENGTH:
        k->metric_lengths += has_flag(node, FLAG_METRIC) ? 1 : -1;
        return new_constant(k, LENGTH_TYPE, node->number, node);
    case NODE_CELLS:
        return check_cells(k, node);
    case NODE_ANGLE:
        return new_constant(k, ANGLE_TYPE, node->number, node);
    case NODE_FLAG:
        return new_constant(k, FLAG_TYPE, node->number, node);
    case NODE_NONE:
        return new_constant(k, NO_TYPE, RR_NONE, node);
    case NODE_NAME:
        return check_name(k, node, expected);
    case NODE_DOT:
        return check_dot(k, node, false);
    case NODE_CALL:
        return check_call(k, node);
    case NODE_CAN:
        return check_can(k, node);
    case NODE_POINT: {
        if (k->rules->grid.kind != RR_GRID_NONE && node->subject->kind == NODE_NUMBER &&
            node->value->kind == NODE_NUMBER && (node->subject->number != 0 || node->value->number != 0))
            return reject(k, node,
                          arena_format(k->arena, "for a column and a row, write: cell(%d, %d)",
                                       (int)node->subject->number, (int)node->value->number),
                          "a point is two lengths, each with its unit");
        Expr *const x = check_as(k, node->subject, LENGTH_TYPE);
        return failed(x) ? x : check_pair(k, node, POINT_TYPE, x, check_as(k, node->value, LENGTH_TYPE));
    }
    case NODE_LIST:
        return check_list(k, node, expected);
    case NODE_DICE:
        return check_dice(k, node);
    case NODE_EACH:
        return check_each(k, node);
    case NODE_UNARY:
        if (node->op == OP_NOT)
            return unary(k, EXPR_NOT, FLAG_TYPE, check_as(k, node->value, FLAG_TYPE), node);
        return check_sign(k, node, expected);
    case NODE_BINARY:
        return check_binary(k, node, expected);
    case NODE_ROUNDED:
        return check_rounded(k, node);
    case NODE_RANGE:
        if (expected.kind != RR_TYPE_PATTERN && !k->frame.is_constant && looks_like_subtraction(node))
            return reject(k, node,
                          "to subtract, put spaces round the minus; for a range, put its low end first",
                          "this could be a subtraction or a range");
        return check_range(k, node,
                           (Type){.kind = expected.kind == RR_TYPE_PATTERN ? expected.of : RR_TYPE_NOTHING});
    case NODE_IS:
        return check_logic(k, node);
    case NODE_IS_IN:
        return check_is_in(k, node);
    case NODE_HAS:
        return check_has(k, node);
    case NODE_CONDITIONAL:
        return check_conditional(k, node, expected);
    case NODE_QUERY:
        return check_query(k, node, QUERY_FILTER);
    case NODE_ARGUMENT:
        return reject(k, node, "give the values in order, without names",
                      "only a procedure takes named arguments");
    case NODE_BLANK:
    case OUTER_KINDS:
    case STATEMENT_KINDS:
        break;
    }
    return reject(k, node, "write a dash if there is to be none", "a value is missing here");
}

/* It may be dice that are not yet rolled, or a call that gives nothing. A damaged declaration may lack the
 * node. */
Expr *check_expr(Checker *k, const Node *node, Type expected)
{
    if (node == NULL || !enter_depth(k, node))
        return error_expr(k, node);
    Expr *const expr = check_any_kind(k, node, expected);
    k->depth--;
    if (k->options->checked != NULL)
        PUSH(k->arena, *k->options->checked, ((CheckedNode){node, expr}));
    return expr;
}

Expr *check_value(Checker *k, const Node *node, Type expected)
{
    Expr *const expr = check_expr(k, node, expected);
    if (expr->type.kind == RR_TYPE_NOTHING && !failed(expr) && !is_none(expr))
        return reject(k, node, "a procedure gives a value with \"result\"", "this gives no value");
    return expr->type.kind == RR_TYPE_DICE && expected.kind != RR_TYPE_DICE ? rolled(k, expr) : expr;
}

Expr *check_as(Checker *k, const Node *node, Type type)
{
    if (type.kind == RR_TYPE_NOTHING)
        return error_expr(k, node);
    return convert(k, check_value(k, node, type), type);
}

Expr *require_pure(Checker *k, Expr *expr, const char *what)
{
    const uint32_t effects = expr_effects(expr);
    if (effects == 0)
        return expr;
    const char *const deed = effects & EFFECT_ROLLS     ? "roll dice"
                             : effects & EFFECT_CHOOSES ? "make a choice"
                                                        : "change anything";
    const Expr *const left = expr->kind == EXPR_BINARY ? expr->binary.left : NULL;
    const bool compares_kept_dice = left != NULL && expr->type.kind == RR_TYPE_FLAG &&
                                    left->kind == EXPR_DICE && left->dice.count->type.kind == RR_TYPE_DICE;
    const char *const first = "do that first, in a roll or let, and use its name here";
    return reject(k, expr->node,
                  compares_kept_dice
                      ? arena_format(k->arena,
                                     "%s; to ask which die it is, compare die_size(%s) with a number", first,
                                     node_text(k->arena, left->node))
                      : first,
                  "%s cannot %s", what, deed);
}

Expr *check_pure(Checker *k, const Node *node, Type type, const char *what)
{
    return node == NULL ? NULL : require_pure(k, check_as(k, node, type), what);
}

/* A value that is known before play. Dice are kept, not rolled. */
Expr *check_constant(Checker *k, const Node *node, Type expected, bool must_match)
{
    const bool outer = k->frame.is_constant;
    k->frame.is_constant = true;
    Expr *value = check_expr(k, node, expected);
    k->frame.is_constant = outer;
    Expr *const dice = is_constant(value) || failed(value) ? NULL : as_dice(k, value);
    if (dice != NULL && must_match && expected.kind != RR_TYPE_DICE)
        return reject(k, node,
                      "nothing is thrown before play; a field holds dice if its default is dice, as in "
                      "melee: d6 or stride: 2d6\"",
                      "expected %s, but these are dice", describe_type(k->arena, expected));
    value = dice != NULL ? dice : value;
    if (must_match)
        value = convert(k, value, expected);
    if (failed(value) || is_constant(value))
        return value;
    return reject(k, node, "use a plain value, a setting, or dice of the form 2d6 + 1",
                  "this has to be known before play starts");
}
