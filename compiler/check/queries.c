/* Questions about a set: count, any, all, sum, max, min, most, least and first. */
#include "check/checker.h"

Expr *check_set(Checker *k, const Node *node)
{
    Expr *const set = check_value(k, node, NO_TYPE);
    if (is_a(k, set->type, RR_FAMILY_GROUP))
        return property_of(k, set, "units");
    if (failed(set) || (set->type.kind == RR_TYPE_SET && set->type.family != NULL))
        return set;
    const char *const hint = is_a(k, set->type, RR_FAMILY_SIDE)
                                 ? "add .units for its units"
                                 : "a set is something like Blue.units, sides or [a, b]";
    return reject(k, node, hint, "expected a set, but this is %s",
                  set->type.kind == RR_TYPE_SET ? "empty" : describe_type(k->arena, set->type));
}

/* The `1 to 3` of a loop or a query. */
Expr *check_counting(Checker *k, const Node *range)
{
    if (range->subject == NULL || range->value == NULL)
        return reject(k, range, "as in: for shot in 1 to 3", "counting needs both of its ends");
    return check_range(k, range, NUMBER_TYPE);
}

static bool takes_amounts(Query query)
{
    return query == QUERY_SUM || query == QUERY_MAX || query == QUERY_MIN || query == QUERY_MOST ||
           query == QUERY_LEAST;
}

static Expr *check_query_value(Checker *k, const Node *node, Query query)
{
    if (query == QUERY_ANY || query == QUERY_ALL || query == QUERY_COUNT)
        return check_as(k, node, FLAG_TYPE);
    if (query == QUERY_FILTER || query == QUERY_FIRST)
        return reject(k, node, "put it inside sum, max, min, most, least, any, all or count",
                      "a value for each member cannot stand here");
    Expr *const value = check_value(k, node, NO_TYPE);
    if (failed(value) || is_amount(value->type) || (has_ranks(value->type) && query != QUERY_SUM))
        return value;
    return reject(k, node, NULL, "expected a number or a length, but this is %s",
                  describe_type(k->arena, value->type));
}

static Type query_type(Query query, const Expr *set, const Expr *value)
{
    switch (query) {
    case QUERY_FILTER:
        return set->type;
    case QUERY_COUNT:
        return NUMBER_TYPE;
    case QUERY_ANY:
    case QUERY_ALL:
        return FLAG_TYPE;
    case QUERY_SUM:
    case QUERY_MAX:
    case QUERY_MIN:
        return value == NULL ? NO_TYPE : value->type;
    case QUERY_MOST:
    case QUERY_LEAST:
    case QUERY_FIRST:
        break;
    }
    return set->type.kind == RR_TYPE_SET ? member_type(set->type.family) : NUMBER_TYPE;
}

/* The node is a NODE_QUERY, or else a plain set. */
Expr *check_query(Checker *k, const Node *node, Query query)
{
    const bool is_plain = node->kind != NODE_QUERY;
    const bool counts = !is_plain && node->value->kind == NODE_RANGE && query != QUERY_FILTER;
    Expr *const set = counts ? check_counting(k, node->value) : check_set(k, is_plain ? node : node->value);
    if (failed(set))
        return set;
    Expr *const expr = unary(k, EXPR_QUERY, NO_TYPE, set, node);
    expr->query = query;
    open_scope(k);
    const Name name = is_plain ? plain_name(k, "member") : node->name;
    expr->variable = declare_variable(k, name, counts ? NUMBER_TYPE : member_type(set->type.family), node);
    if (!is_plain && node->condition != NULL)
        expr->search.condition = check_as(k, node->condition, FLAG_TYPE);
    if (!is_plain && node->extra != NULL)
        expr->search.value = check_query_value(k, node->extra, query);
    close_scope(k);
    if (failed(expr->search.condition) || failed(expr->search.value))
        return error_expr(k, node);
    /* all(u in set where ...) can only mean that the condition holds for all. */
    if (query == QUERY_ALL && expr->search.value == NULL) {
        expr->search.value = expr->search.condition;
        expr->search.condition = NULL;
    }
    if ((query == QUERY_ALL || takes_amounts(query)) && expr->search.value == NULL)
        return reject(k, node, "as in: u.figures for u in Blue.units", "say what to look at in each member");
    const Type measure = takes_amounts(query) ? expr->search.value->type : NO_TYPE;
    if (has_ranks(measure))
        expr->search.value = rank_of(k, expr->search.value);
    expr->type = query_type(query, set, expr->search.value);
    return query == QUERY_MAX || query == QUERY_MIN ? member_at_rank(k, measure, expr) : expr;
}

static Expr *check_extreme(Checker *k, const Node *call, Query query)
{
    Expr *best = check_value(k, call->items.items[0], NO_TYPE);
    for (size_t i = 1; i < call->items.count; i++) {
        Expr *next = check_value(k, call->items.items[i], best->type);
        if (!unify(k, &best, &next))
            return error_expr(k, call);
        const Type type = best->type;
        if (!is_amount(type) && !has_ranks(type))
            return reject(k, call, NULL, "%s has no order", describe_type(k->arena, type));
        best = rank_of(k, best);
        next = rank_of(k, next);
        if (is_known(best) && is_known(next))
            best = (best->constant.whole > next->constant.whole) == (query == QUERY_MAX) ? best : next;
        else
            best = internal(k, query == QUERY_MAX ? "max" : "min", best, next, call);
        best = member_at_rank(k, type, best);
    }
    return best;
}

Expr *check_aggregate(Checker *k, const Node *call, Query query)
{
    if (query == QUERY_COUNT && call->items.count == 2)
        return check_tally(k, call);
    if ((query == QUERY_MAX || query == QUERY_MIN) && call->items.count >= 2)
        return has_arguments(k, call, 2, MAX_PARAMETERS, NULL) ? check_extreme(k, call, query)
                                                               : error_expr(k, call);
    const char *const example = arena_format(k->arena, "as in: %s(%su in Blue.units where ...)",
                                             call->name.key, takes_amounts(query) ? "u.figures for " : "");
    if (!has_arguments(k, call, 1, 1, example))
        return error_expr(k, call);
    Expr *const expr = check_query(k, call->items.items[0], query);
    expr->node = call;
    return expr;
}
