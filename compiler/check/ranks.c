/* The members of a kind are in order, the lowest first. All that depends on it is written out here as tests
 * for one member or another, so that no later stage needs to know. */
#include "check/checker.h"

#include <string.h>

enum { MOST_RANKED = 200 };

bool has_ranks(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->kind == FAMILY_KIND;
}

/* Without any extras. Gives 0 after an error. */
static int32_t count_ranks(Checker *k, const Expr *value)
{
    Family *const family = value->type.family;
    int32_t count = 0;
    EACH (const Member, member, family->members)
        count += member->original == NULL;
    family->is_ranked = true;
    if (count <= MOST_RANKED)
        return count;
    reject(k, value->node, "give its members a field with a number",
           "a kind of more than 200 members has no order");
    return 0;
}

static Expr *ranked(Checker *k, Type type, int32_t rank, const Node *node)
{
    return new_constant(k, type, rank, node);
}

Expr *rank_of(Checker *k, Expr *value)
{
    if (failed(value) || !has_ranks(value->type))
        return value;
    const Node *const node = value->node;
    const int32_t count = count_ranks(k, value);
    if (value->kind == EXPR_CONSTANT)
        return new_constant(k, NUMBER_TYPE, value->constant.whole, node);
    Expr *const once = stand_in_for(k, value, "grade");
    Expr *rank = new_constant(k, NUMBER_TYPE, RR_NONE, node);
    for (int32_t i = count; i-- > 0;)
        rank = either_value(k, same_member(k, once, ranked(k, value->type, i, node), node),
                            new_constant(k, NUMBER_TYPE, i, node), rank);
    return with_stand_in(k, value, once, rank);
}

Expr *member_at_rank(Checker *k, Type type, Expr *rank)
{
    if (failed(rank) || !has_ranks(type))
        return rank;
    const Node *const node = rank->node;
    const int32_t last = count_ranks(k, ranked(k, type, 0, node)) - 1;
    if (last < 0)
        return error_expr(k, node);
    if (is_known(rank))
        return ranked(k, type, rr_min(rr_max(rank->constant.whole, 0), last), node);
    Expr *const once = stand_in_for(k, rank, "rank"), *member = ranked(k, type, last, node);
    for (int32_t i = last; i-- > 0;)
        member =
            either_value(k, binary(k, OP_LESS_EQUAL, FLAG_TYPE, once, ranked(k, NUMBER_TYPE, i, node), node),
                         ranked(k, type, i, node), member);
    member = either_value(k, unary(k, EXPR_IS_NONE, FLAG_TYPE, once, node), ranked(k, type, RR_NONE, node),
                          member);
    return with_stand_in(k, rank, once, member);
}

Expr *step_rank(Checker *k, Operator op, Expr *value, Expr *steps, const Node *node)
{
    Expr *const rank = binary(k, op, NUMBER_TYPE, rank_of(k, value), convert(k, steps, NUMBER_TYPE), node);
    return member_at_rank(k, value->type, rank);
}

/* A unit is also its grade. */
static Expr *as_ranked(Checker *k, Expr *subject, const Expr *other)
{
    Expr *const held = has_ranks(other->type) ? held_by_unit(k, subject, other->type, subject->node) : NULL;
    return held != NULL ? held : subject;
}

/* Whether it is among the members from `low` to `high`, which are added to `patterns`. */
static Expr *is_ranked_within(Checker *k, Expr *subject, int32_t low, int32_t high, const Node *node,
                              ExprList *patterns)
{
    const int32_t count = count_ranks(k, subject);
    Expr *const once = stand_in_for(k, subject, "grade"), *test = NULL;
    for (int32_t i = low; i <= high && i < count; i++) {
        Expr *const member = ranked(k, subject->type, i, node);
        PUSH(k->arena, *patterns, member);
        test = either(k, test, same_member(k, once, member, node));
    }
    return with_stand_in(k, subject, once, test != NULL ? test : new_constant(k, FLAG_TYPE, false, node));
}

Expr *compare_ranks(Checker *k, const Node *node, Expr *a, Expr *b)
{
    a = as_ranked(k, a, b);
    b = as_ranked(k, b, a);
    if (!unify(k, &a, &b))
        return error_expr(k, node);
    if (!is_known(b))
        return binary(k, node->op, FLAG_TYPE, rank_of(k, a), rank_of(k, b), node);
    const int32_t edge = b->constant.whole + (node->op == OP_GREATER) - (node->op == OP_LESS);
    const bool is_above = node->op == OP_GREATER || node->op == OP_GREATER_EQUAL;
    return is_ranked_within(k, a, is_above ? edge : 0, is_above ? MOST_RANKED : edge, node, &(ExprList){0});
}

Expr *match_ranks(Checker *k, Expr *subject, const Node *range, ExprList *patterns)
{
    const Type guide = has_ranks(subject->type) ? subject->type : NO_TYPE;
    const Node *const written[] = {range->subject, range->value};
    Expr *ends[COUNT_OF(written)] = {0};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (written[i] == NULL)
            continue;
        ends[i] = check_value(k, written[i], guide);
        if (failed(ends[i]))
            return ends[i];
        subject = as_ranked(k, subject, ends[i]);
        if (!has_ranks(subject->type))
            return reject(k, range, "name each one, as in \"line or column\"",
                          "%s has no order, so it has no ranges", describe_type(k->arena, subject->type));
        ends[i] = convert(k, ends[i], subject->type);
        if (!failed(ends[i]) && !is_known(ends[i]) && written[1 - i] == NULL &&
            !has_flag(range, FLAG_EXCLUSIVE))
            return binary(k, i == 0 ? OP_GREATER_EQUAL : OP_LESS_EQUAL, FLAG_TYPE, rank_of(k, subject),
                          rank_of(k, ends[i]), range);
        if (!failed(ends[i]) && !is_known(ends[i]))
            ends[i] = reject(k, written[i], "compare them instead, as in: firer.grade at least target.grade",
                             "the end of this range must be a member's name");
        if (failed(ends[i]))
            return ends[i];
    }
    const int32_t low = ends[0] == NULL ? 0 : ends[0]->constant.whole + has_flag(range, FLAG_EXCLUSIVE);
    const int32_t high = ends[1] == NULL ? MOST_RANKED : ends[1]->constant.whole;
    if (low > high)
        return reject(k, range, "put first the one that is declared first", "this range runs backwards");
    return is_ranked_within(k, subject, low, high, range, patterns);
}
