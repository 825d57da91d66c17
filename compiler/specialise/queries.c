/* Questions about the members of a set, or the numbers of a range. */
#include "specialise/specialiser.h"

/* What a query has found so far. */
typedef struct {
    Register answer, best;
} Finding;

static Finding nothing_found(Specialiser *s, Query query)
{
    const Register none = constant_register(s, RR_NONE);
    const bool starts_at_nought = query == QUERY_COUNT || query == QUERY_SUM || query == QUERY_ANY;
    return (Finding){query == QUERY_ALL ? REGISTER_YES : starts_at_nought ? REGISTER_NO : none, none};
}

static Finding keep_the_best(Specialiser *s, const Expr *query, Finding so_far, Register qualifies,
                             Register member)
{
    const Register value =
        recast_where(s, qualifies, query->search.value, true, whole_term(so_far.best)).parts[0];
    const bool wants_most = query->query == QUERY_MAX || query->query == QUERY_MOST;
    const Register is_better =
        wants_most ? put_two(s, CALC_LESS, so_far.best, value)
                   : put_two(s, CALC_OR, put_two(s, CALC_LESS, value, so_far.best),
                             put_two(s, CALC_AND, qualifies, put_is(s, so_far.best, RR_NONE)));
    const Register best = wants_most ? put_two(s, CALC_MAX, so_far.best, value)
                                     : put_three(s, CALC_SELECT, is_better, value, so_far.best);
    const bool finds_member = query->query == QUERY_MOST || query->query == QUERY_LEAST;
    return (Finding){finds_member ? put_three(s, CALC_SELECT, is_better, member, so_far.answer) : best, best};
}

/* A query changes nothing, so to go on after its answer is known makes no difference to the odds. */
static Finding consider(Specialiser *s, const Expr *query, Finding so_far, Register qualifies,
                        Register member)
{
    const Expr *const value = query->search.value;
    const Register answer = so_far.answer;
    switch (query->query) {
    case QUERY_FILTER:
        return (Finding){recast_and(s, qualifies, value), so_far.best};
    case QUERY_COUNT:
        return (Finding){put_two(s, CALC_ADD, answer, recast_and(s, qualifies, value)), so_far.best};
    case QUERY_SUM:
        return (Finding){put_two(s, CALC_ADD, answer,
                                 recast_where(s, qualifies, value, true, whole_term(REGISTER_NO)).parts[0]),
                         so_far.best};
    case QUERY_ANY:
        return (Finding){put_two(s, CALC_OR, answer, recast_and(s, qualifies, value)), so_far.best};
    case QUERY_ALL:
        return (Finding){put_two(s, CALC_AND, answer,
                                 recast_where(s, qualifies, value, false, whole_term(REGISTER_YES)).parts[0]),
                         so_far.best};
    case QUERY_FIRST:
        qualifies = recast_and(s, qualifies, value);
        return (Finding){put_three(s, CALC_SELECT,
                                   put_two(s, CALC_AND, qualifies, put_is(s, answer, RR_NONE)), member,
                                   answer),
                         so_far.best};
    case QUERY_MAX:
    case QUERY_MIN:
    case QUERY_MOST:
    case QUERY_LEAST:
        break;
    }
    return keep_the_best(s, query, so_far, qualifies, member);
}

static Term query_set(Specialiser *s, const Expr *query)
{
    const Expr *const source = query->search.source;
    const Term set = recast_expr(s, source);
    Order order = {0};
    if (!order_of_members(s, source, set, &order))
        return put_unknown(s, query->type);
    const Term those = absent_term(s, source->type);
    const int32_t picks = s->unit_picks;
    Finding found = nothing_found(s, query->query);
    for (size_t i = 0; i < order.count; i++) {
        const size_t member = order.items[i], held = s->held.count;
        const Register which = constant_register(s, (int32_t)member);
        if (query->variable != NULL)
            bind_variable(s, query->variable, whole_term(which));
        found = consider(s, query, found, recast_and(s, set.members[member], query->search.condition), which);
        those.members[member] = found.answer;
        s->held.count = held;
    }
    const bool takes_the_first =
        query->query == QUERY_FIRST || query->query == QUERY_MOST || query->query == QUERY_LEAST;
    if (takes_the_first || s->unit_picks > picks)
        set_members_apart(s, source->type, set);
    return query->query == QUERY_FILTER ? those : whole_term(found.answer);
}

typedef struct {
    const Expr *query;
    Finding variables;
} Counting;

static void consider_number(Specialiser *s, const void *context)
{
    const Counting *const counting = context;
    const Expr *const query = counting->query;
    const Finding to = counting->variables;
    const bool adds = query->query == QUERY_COUNT || query->query == QUERY_SUM;
    const Register qualifies = recast_and(s, REGISTER_YES, query->search.condition);
    const Finding so_far = {adds ? REGISTER_NO : put_reading(s, to.answer), put_reading(s, to.best)};
    const Term *const number = table_get_for(&s->variables, query->variable);
    const Finding found = consider(s, query, so_far, qualifies, number->parts[0]);
    if (adds)
        put_addition(s, to.answer, found.answer);
    else
        put_copy(s, to.answer, found.answer);
    put_copy(s, to.best, found.best);
}

Term recast_query(Specialiser *s, const Expr *query)
{
    const bool is_of_a_set = query->search.source->type.kind == RR_TYPE_SET;
    const uint32_t effects = expr_effects(query->search.condition) | expr_effects(query->search.value);
    if ((effects & (EFFECT_CHANGES | EFFECT_CHOOSES)) != 0 ||
        (!is_of_a_set && (query->query == QUERY_FILTER || query->variable == NULL)))
        return put_unknown(s, query->type);
    if (is_of_a_set)
        return query_set(s, query);
    const Finding start = nothing_found(s, query->query);
    const Counting counting = {query,
                               {fresh_register(s, HOLDS_VARIABLE, 0), fresh_register(s, HOLDS_VARIABLE, 0)}};
    put_copy(s, counting.variables.answer, start.answer);
    put_copy(s, counting.variables.best, start.best);
    recast_counting(s, query->search.source, query->variable, consider_number, &counting);
    return whole_term(counting.variables.answer);
}
