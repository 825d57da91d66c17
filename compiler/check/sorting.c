/* `sorted by`: the keys of a loop, which come out lowest first. */
#include "check/checker.h"

enum { MOST_KEYS = 8 };

static Expr *check_key(Checker *k, const Node *key)
{
    Expr *value = rank_of(k, check_value(k, key->value, NO_TYPE));
    if (value->type.kind == RR_TYPE_FLAG)
        value = either_value(k, value, new_constant(k, NUMBER_TYPE, 1, key->value),
                             new_constant(k, NUMBER_TYPE, 0, key->value));
    if (!failed(value) && !is_amount(value->type))
        return reject(k, key->value, "sort by a number, a length, yes or no, or a member of a kind",
                      "%s has no order", describe_type(k->arena, value->type));
    return has_flag(key, FLAG_NEGATED) ? unary(k, EXPR_NEGATE, value->type, value, key->value) : value;
}

void check_sorting(Checker *k, const Node *keys, Stmt *loop)
{
    if (loop->value->type.kind == RR_TYPE_PATTERN)
        reject(k, keys, "go through a set, such as Blue.units", "numbers are counted in their own order");
    if (keys->items.count > MOST_KEYS)
        reject(k, keys, NULL, "a loop is sorted by at most 8 values");
    EACH (const Node, key, keys->items)
        PUSH(k->arena, loop->values, check_key(k, key));
}
