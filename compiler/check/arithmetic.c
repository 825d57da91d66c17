/* Sums, products and quotients, and which types they make. */
#include "check/checker.h"

static const char *const say_rounded = "say \"rounded up\" or \"rounded down\"";

/* NULL for 1, which changes nothing. */
static Expr *factor_of(Checker *k, int64_t factor, const Node *node)
{
    return factor == 1 ? NULL : new_constant(k, NUMBER_TYPE, factor, node);
}

/* a * b / over. In play, any places beyond the fourth are dropped; before it, they are an error. */
static Expr *decimal_product(Checker *k, Expr *a, Expr *b, int64_t over, const Node *node)
{
    if (!failed(a) && is_known(a) && is_known(b) &&
        (int64_t)a->constant.whole * b->constant.whole % over != 0)
        return reject(k, node, say_rounded, "this has more than four decimal places");
    return scale(k, DECIMAL_TYPE, a, b, factor_of(k, over, node), ROUND_DOWN, node);
}

static Expr *unrounded(Checker *k, const Node *node)
{
    return reject(k, node, "write it after the number that you divide by, as in: hits / 2 rounded up",
                  "this may not come out whole, so %s", say_rounded);
}

static Expr *mismatch(Checker *k, const Node *node, const char *verb, const Expr *a, const Expr *b)
{
    return reject(k, node, "check the units: numbers and lengths are different things", "cannot %s %s and %s",
                  verb, describe_type(k->arena, a->type), describe_type(k->arena, b->type));
}

Expr *add_or_subtract(Checker *k, Operator op, Expr *a, Expr *b, const Node *node)
{
    if (has_ranks(a->type) && !failed(a))
        return step_rank(k, op, a, b, node);
    if (!unify(k, &a, &b))
        return error_expr(k, node);
    if (is_amount(a->type) || (a->type.kind == RR_TYPE_SET && a->type.family != NULL))
        return binary(k, op, a->type, a, op == OP_SUBTRACT ? pieces_to_take(k, a, b) : b, node);
    if (a->type.kind != RR_TYPE_POINT)
        return mismatch(k, node, op == OP_ADD ? "add" : "subtract", a, b);
    if (!is_known(a) || !is_known(b))
        return internal(k, op == OP_ADD ? "point_plus" : "point_minus", a, b, node);
    const RrPoint p = a->constant.point;
    const RrPoint q = b->constant.point;
    Expr *const x = binary(k, op, LENGTH_TYPE, new_constant(k, LENGTH_TYPE, p.x, node),
                           new_constant(k, LENGTH_TYPE, q.x, node), node);
    Expr *const y = binary(k, op, LENGTH_TYPE, new_constant(k, LENGTH_TYPE, p.y, node),
                           new_constant(k, LENGTH_TYPE, q.y, node), node);
    return check_pair(k, node, POINT_TYPE, x, y);
}

static Expr *multiply(Checker *k, const Node *node, Expr *a, Expr *b, Rounding rounding)
{
    if (a->type.kind == RR_TYPE_LENGTH && b->type.kind == RR_TYPE_LENGTH)
        return check_pair(k, node, SIZE_TYPE, a, b);
    if (!is_amount(a->type) || !is_amount(b->type) || !(is_count(a->type) || is_count(b->type)))
        return mismatch(k, node, "multiply", a, b);
    const Type type = a->type.kind == RR_TYPE_NUMBER || !is_count(b->type) ? b->type : a->type;
    const int64_t parts = (int64_t)parts_of(a->type) * parts_of(b->type);
    if (!is_count(type) || rounding != ROUND_UNSTATED)
        return scale(k, is_count(type) ? NUMBER_TYPE : type, a, b, factor_of(k, parts, node), rounding, node);
    if (parts == parts_of(type))
        return scale(k, type, a, b, NULL, rounding, node);
    return decimal_product(k, convert(k, a, DECIMAL_TYPE), b, parts_of(b->type), node);
}

/* Whether a quotient or percentage of these may stay a decimal. */
static bool keeps_decimals(const Expr *a, const Expr *b, Type expected)
{
    return is_count(a->type) && is_count(b->type) &&
           (expected.kind == RR_TYPE_DECIMAL || a->type.kind == RR_TYPE_DECIMAL ||
            b->type.kind == RR_TYPE_DECIMAL);
}

static Expr *divide(Checker *k, const Node *node, Expr *a, Expr *b, Type expected, Rounding rounding)
{
    if (!is_amount(a->type) || !(is_count(b->type) || same_type(a->type, b->type)))
        return mismatch(k, node, "divide", a, b);
    if (!is_count(a->type) && is_count(b->type))
        return scale(k, a->type, a, factor_of(k, parts_of(b->type), node), b, rounding, node);
    const bool is_halving = a->type.kind == RR_TYPE_NUMBER && b->type.kind == RR_TYPE_NUMBER &&
                            b->kind == EXPR_CONSTANT && b->constant.whole == 2;
    if (rounding == ROUND_UNSTATED && is_halving && expected.kind == RR_TYPE_HALVES)
        return scale(k, HALVES_TYPE, a, NULL, NULL, rounding, node);
    if (rounding == ROUND_UNSTATED && keeps_decimals(a, b, expected) && is_known(b) &&
        b->constant.whole != 0 &&
        (int64_t)parts_of(DECIMAL_TYPE) * parts_of(b->type) % b->constant.whole == 0)
        return decimal_product(k, convert(k, a, DECIMAL_TYPE),
                               new_constant(k, NUMBER_TYPE, parts_of(b->type), node), b->constant.whole,
                               node);
    if (rounding == ROUND_UNSTATED)
        return unrounded(k, node);
    return unify(k, &a, &b) ? scale(k, NUMBER_TYPE, a, NULL, b, rounding, node) : error_expr(k, node);
}

static Expr *percentage(Checker *k, const Node *node, Expr *share, Expr *whole, Type expected,
                        Rounding rounding)
{
    const int64_t hundred = INT64_C(100) * parts_of(share->type);
    if (!is_count(share->type) || !is_amount(whole->type) || hundred * parts_of(whole->type) > RR_LARGEST)
        return mismatch(k, node, "take a percentage with", share, whole);
    if (rounding == ROUND_UNSTATED && keeps_decimals(share, whole, expected))
        return decimal_product(k, convert(k, whole, DECIMAL_TYPE), share, hundred, node);
    if (is_count(whole->type) && rounding == ROUND_UNSTATED)
        return unrounded(k, node);
    Expr *const over = new_constant(k, NUMBER_TYPE, hundred * parts_of(whole->type), node);
    return scale(k, is_count(whole->type) ? NUMBER_TYPE : whole->type, share, whole, over, rounding, node);
}

/* In `bows.shots + slings.shots each 4+`, the first dice would be totalled and only the second counted. */
static bool mixes_total_and_count(const Checker *k, const Node *sum, const Expr *left)
{
    const Expr *const last = left->kind == EXPR_BINARY ? left->binary.right : left;
    return !k->c->reads_to_the_letter && sum->value->kind == NODE_EACH &&
           !has_flag(sum->value, FLAG_PARENTHESISED) && !has_flag(sum->subject, FLAG_PARENTHESISED) &&
           last->kind == EXPR_DICE && last->dice.score == NULL && !has_flag(last->node, FLAG_PARENTHESISED);
}

Expr *check_arithmetic(Checker *k, const Node *node, Type expected, Rounding rounding)
{
    const bool is_sum = node->op == OP_ADD || node->op == OP_SUBTRACT;
    const Type guide = is_sum && expected.kind != RR_TYPE_DICE ? expected : NO_TYPE;
    Expr *const a = check_value(k, node->subject, guide);
    Expr *const b = check_value(k, node->value, is_sum && a->type.kind == RR_TYPE_SET ? a->type : guide);
    if (failed(a) || failed(b))
        return error_expr(k, node);
    if (is_none(a) || is_none(b))
        return reject(k, node, "test for it with \"is none\"", "none cannot be calculated with");
    if (is_sum && mixes_total_and_count(k, node, a))
        return reject(k, node, "write (a + b) each 5+ to count both, or a + (b each 5+) to add a total",
                      "it is not clear which of these dice \"each\" counts");
    if (is_sum)
        return add_or_subtract(k, node->op, a, b, node);
    if (node->op == OP_PERCENT_OF)
        return percentage(k, node, a, b, expected, rounding);
    return node->op == OP_MULTIPLY ? multiply(k, node, a, b, rounding)
                                   : divide(k, node, a, b, expected, rounding);
}

Expr *check_rounded(Checker *k, const Node *node)
{
    const Node *const inner = node->value;
    if (inner->kind == NODE_BINARY &&
        (inner->op == OP_MULTIPLY || inner->op == OP_DIVIDE || inner->op == OP_PERCENT_OF) &&
        inner->rounding == ROUND_UNSTATED)
        return check_arithmetic(k, inner, NO_TYPE, node->rounding);
    Expr *const value = check_value(k, inner, HALVES_TYPE);
    if (parts_of(value->type) > 1)
        return scale(k, NUMBER_TYPE, value, NULL, factor_of(k, parts_of(value->type), node), node->rounding,
                     node);
    if (failed(value) || value->type.kind == RR_TYPE_NUMBER)
        return value;
    return reject(k, node, "to count whole inches, divide, as in: range / 1\" rounded up",
                  "%s cannot be rounded on its own", describe_type(k->arena, value->type));
}

Expr *check_sign(Checker *k, const Node *node, Type expected)
{
    Expr *const value = check_value(k, node->value, is_amount(expected) ? expected : NO_TYPE);
    if (!failed(value) && !is_amount(value->type))
        return reject(k, node, NULL, "%s cannot have a sign", describe_type(k->arena, value->type));
    return node->op == OP_ADD ? value : unary(k, EXPR_NEGATE, value->type, value, node);
}
