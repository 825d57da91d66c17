/* Loops over sets, and the questions that are answered with them. */
#include "emit/emitter.h"

typedef struct {
    const Variable *variable;
    bool found;
} Search;

static void find_variable_use(void *context, Expr *expr)
{
    Search *const search = context;
    search->found |= expr->kind == EXPR_VARIABLE && expr->variable == search->variable;
}

static bool mentions(const Expr *expr, const Variable *variable)
{
    Search search = {variable, false};
    visit_expression(&(Visitor){NULL, find_variable_use, &search, false}, (Expr *)expr);
    return search.found;
}

static const Expr *first_term(const Expr *condition)
{
    while (condition->kind == EXPR_BINARY && condition->op == OP_AND)
        condition = condition->a;
    return condition;
}

/* NULL if there was only the one. */
static const Expr *without_first_term(Emitter *e, const Expr *condition)
{
    if (condition == first_term(condition))
        return NULL;
    const Expr *const rest = without_first_term(e, condition->a);
    if (rest == NULL)
        return condition->b;
    Expr *const shorter = NEW(e->arena, Expr);
    *shorter = *condition;
    shorter->a = (Expr *)rest;
    return shorter;
}

/* A range that takes in all units that could be touching, and maybe a few more. */
static bool find_contact(Emitter *e, const Expr *test, Nearness *nearness)
{
    if (!is_builtin(test, "touching"))
        return false;
    const RrGrid *const grid = &e->rules->grid;
    Expr *const reach = NEW(e->arena, Expr);
    *reach = (Expr){.kind = EXPR_CONSTANT, .type = {.kind = RR_TYPE_LENGTH}};
    reach->constant.whole = grid->kind == RR_GRID_NONE    ? RR_MILLIMETRE
                            : grid->cell < RR_LARGEST / 2 ? 2 * grid->cell
                                                          : RR_LARGEST;
    *nearness = (Nearness){.from = test->items.items[0], .to = test->items.items[1], .reach = reach};
    return expr_effects(test) == 0;
}

/* A condition that starts with a range is tried on all units at once. Gives what is left of it. Off a table,
 * units are asked one by one, so that one with no position is reported. */
static const Expr *narrow_by_reach(Emitter *e, const Sweep *sweep, const char *rest)
{
    Nearness nearness;
    if (sweep->condition == NULL || sweep->may_change || !e->rules->is_scenario ||
        e->rules->board.width == RR_NONE)
        return sweep->condition;
    const bool is_exact = find_nearness(e, first_term(sweep->condition), &nearness);
    if (is_exact ? nearness.is_reversed : !find_contact(e, first_term(sweep->condition), &nearness))
        return sweep->condition;
    const bool comes_first =
        nearness.from->kind == EXPR_VARIABLE && nearness.from->variable == sweep->variable;
    const Expr *const member = comes_first ? nearness.from : nearness.to;
    const Expr *const centre = comes_first ? nearness.to : nearness.from;
    if (member->kind != EXPR_VARIABLE || member->variable != sweep->variable ||
        mentions(centre, sweep->variable) || mentions(nearness.reach, sweep->variable))
        return sweep->condition;
    open_if(e, code(e, "rr_any(%s)", rest));
    const char *const from = emit_spot(e, centre);
    line(e, "%s = rr_in_reach(g, %s, %s, %s);", rest, from, emit_reach(e, &nearness), rest);
    close_block(e);
    return is_exact ? without_first_term(e, sweep->condition) : sweep->condition;
}

static bool holds_only_units_in_play(const Expr *set)
{
    while (set->kind == EXPR_QUERY)
        set = set->a;
    return is_builtin(set, "units") || is_builtin(set, "enemies") || is_builtin(set, "friends");
}

/* The test of a loop that skips units that leave the game on the way. */
static const char *any_remaining(Emitter *e, const Sweep *sweep, const char *rest)
{
    if (!sweep->may_change || sweep->set->type.family->index != RR_FAMILY_UNIT)
        return code(e, "rr_any(%s)", rest);
    if (holds_only_units_in_play(sweep->set))
        return code(e, "rr_any_still(&%s, S->in_play)", rest);
    const char *const gone = declare(e, sweep->set->type, "gone_before", "rr_gone(g)");
    return code(e, "rr_any_still(&%s, rr_except(%s, rr_except(rr_gone(g), %s)))", rest, rest, gone);
}

/* Gives the name of the member. */
const char *open_sweep(Emitter *e, Sweep *sweep)
{
    const char *const rest = sweep->rest = declare(e, sweep->set->type, "rest", emit_expr(e, sweep->set));
    const Expr *const condition = narrow_by_reach(e, sweep, rest);
    open_loop(e, code(e, "while (%s)", any_remaining(e, sweep, rest)));
    const char *const member = declare_variable_as(e, sweep->variable, code(e, "rr_take(&%s)", rest));
    if (condition != NULL)
        line(e, "if (%s) continue;", negated(e, emit_expr(e, condition)));
    return member;
}

void close_sweep(Emitter *e, const Sweep *sweep)
{
    close_loop(e, member_count(sweep->set->type.family) + 1, code(e, "rr_count(%s)", sweep->rest),
               sweep->node);
}

static void keep_best(Emitter *e, const Expr *query, const char *answer, const char *best, const char *member)
{
    const char *const value = hold(e, query->c->type, "value", emit_present(e, query->c));
    const bool wants_most = query->query == QUERY_MAX || query->query == QUERY_MOST;
    open_if(e, code(e, "%s == RR_NONE || %s %s %s", best, value, wants_most ? ">" : "<", best));
    line(e, "%s = %s;", best, value);
    if (answer != best)
        line(e, "%s = %s;", answer, member);
    close_block(e);
}

static void take_member(Emitter *e, const Expr *query, const char *answer, const char *member)
{
    if (query->query == QUERY_SUM) {
        const char *const value = emit_present(e, query->c);
        line(e, "%s = rr_add(g, %s, %s, %d);", answer, answer, value, site_at(e, query->node));
        return;
    }
    if (query->c != NULL) {
        const char *const value = emit_expr(e, query->c);
        line(e, "if (%s) continue;", query->query == QUERY_ALL ? value : negated(e, value));
    }
    if (query->query == QUERY_COUNT) {
        line(e, "%s++;", answer);
    } else if (query->query == QUERY_FILTER) {
        line(e, "%s = rr_with(%s, %s);", answer, answer, member);
    } else {
        line(e, "%s = %s;", answer,
             query->query == QUERY_FIRST ? member
             : query->query == QUERY_ANY ? "true"
                                         : "false");
        line(e, "break;");
    }
}

const char *emit_query(Emitter *e, const Expr *query)
{
    static const struct {
        const char *name, *start, *unfiltered;
    } forms[] = {
        [QUERY_FILTER] = {"those", "RR_EMPTY", ""}, [QUERY_COUNT] = {"count", "0", "rr_count"},
        [QUERY_ANY] = {"any", "false", "rr_any"},   [QUERY_ALL] = {"all", "true", NULL},
        [QUERY_SUM] = {"sum", "0", NULL},           [QUERY_MAX] = {"max", "RR_NONE", NULL},
        [QUERY_MIN] = {"min", "RR_NONE", NULL},     [QUERY_MOST] = {"most", "RR_NONE", NULL},
        [QUERY_LEAST] = {"least", "RR_NONE", NULL}, [QUERY_FIRST] = {"first", "RR_NONE", "rr_first"},
    };
    if (query->b == NULL && query->c == NULL)
        return code(e, "%s(%s)", forms[query->query].unfiltered, emit_expr(e, query->a));
    const char *const answer = declare(e, query->type, forms[query->query].name, forms[query->query].start);
    const bool finds_member = query->query == QUERY_MOST || query->query == QUERY_LEAST;
    const char *const best = finds_member ? declare(e, query->c->type, "best", "RR_NONE") : answer;
    Expr asked = *query;
    /* any(a for u in set) is any(u in set where a), which may then be narrowed. */
    if (asked.b == NULL && (asked.query == QUERY_ANY || asked.query == QUERY_COUNT)) {
        asked.b = asked.c;
        asked.c = NULL;
    }
    Sweep sweep = {asked.a,
                   asked.b,
                   asked.variable,
                   asked.node,
                   ((expr_effects(asked.b) | expr_effects(asked.c)) & EFFECT_CHANGES) != 0,
                   NULL};
    const char *const member = open_sweep(e, &sweep);
    if (asked.query >= QUERY_MAX && asked.query <= QUERY_LEAST)
        keep_best(e, &asked, answer, best, member);
    else
        take_member(e, &asked, answer, member);
    close_sweep(e, &sweep);
    return answer;
}
