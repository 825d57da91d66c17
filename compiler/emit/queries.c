/* Loops over sets, and the questions that are answered with them. */
#include "emit/emitter.h"

static bool holds_only_units_in_play(const Expr *set)
{
    while (set->kind == EXPR_QUERY)
        set = set->search.source;
    return is_builtin(set, "units") || is_builtin(set, "enemies") || is_builtin(set, "friends");
}

/* The test of a loop that skips units that leave the game on the way. */
static const char *any_remaining(Emitter *e, const Sweep *sweep, const char *rest)
{
    if (!sweep->may_change || sweep->set->type.family->index != RR_FAMILY_UNIT)
        return code(e, "rr_any_left(&%s)", rest);
    if (holds_only_units_in_play(sweep->set))
        return code(e, "rr_any_still(&%s, S->in_play.words)", rest);
    const char *const gone = declare(e, sweep->set->type, "gone_before", "rr_gone(g)");
    return code(e, "rr_any_not_lost(g, &%s, %s)", rest, gone);
}

/* These open the loop, and give the C for its next member. */

static const char *open_counting(Emitter *e, const Sweep *sweep)
{
    const Expr *const range = sweep->set;
    const Type type = sweep->variable->type;
    const bool is_known = range->kind == EXPR_CONSTANT;
    const char *const count =
        declare(e, type, "round",
                is_known ? code(e, "%d", range->constant.pattern.low) : emit_present(e, range->range.low));
    const char *const last = is_known ? code(e, "%d", range->constant.pattern.high)
                                      : declare(e, type, "last", emit_present(e, range->range.high));
    open_loop(e, code(e, "for (; %s <= %s; %s++)", count, last, count));
    return count;
}

bool is_written_list(const Expr *set)
{
    return set->kind == EXPR_SET && set->node->kind == NODE_LIST && set->items.count > 1;
}

/* `[second, first]` means that order, though a set has none of its own. */
static const char *open_written_list(Emitter *e, Sweep *sweep)
{
    Text order = {.arena = e->arena};
    EACH (Expr, item, sweep->set->items) {
        const char *const member = emit_expr(e, item);
        text_format(&order, "%s%s", order.length == 0 ? "" : ", ",
                    item->kind == EXPR_CONSTANT ? member : declare(e, item->type, "listed", member));
    }
    const char *const list = code(e, "(RrMember[]){%s}, %zu", text_string(&order), sweep->set->items.count);
    sweep->rest = declare(e, sweep->set->type, "rest", code(e, "rr_set_of(%s)", list));
    open_loop(e, code(e, "while (%s)", any_remaining(e, sweep, sweep->rest)));
    return code(e, "rr_take_in_order(&%s, %s)", sweep->rest, list);
}

static const char *open_set(Emitter *e, Sweep *sweep)
{
    sweep->rest = declare(e, sweep->set->type, "rest", emit_expr(e, sweep->set));
    sweep->condition = narrow_by_reach(e, sweep);
    open_loop(e, code(e, "while (%s)", any_remaining(e, sweep, sweep->rest)));
    return code(e, "rr_take(&%s)", sweep->rest);
}

/* Gives the name of the member. */
const char *open_sweep(Emitter *e, Sweep *sweep)
{
    const char *const next = sweep->set->type.kind != RR_TYPE_SET ? open_counting(e, sweep)
                             : is_written_list(sweep->set)        ? open_written_list(e, sweep)
                                                                  : open_set(e, sweep);
    const char *const member = declare_variable_as(e, sweep->variable, next);
    if (sweep->condition != NULL)
        line(e, "if (%s) continue;", negated(e, emit_expr(e, sweep->condition)));
    return member;
}

void open_sorted_sweep(Emitter *e, Sweep *sweep, ExprList keys)
{
    const Type type = sweep->set->type;
    /* There is one row to spare, so that the table is never a single number. */
    const int32_t members = member_count(type.family) + 1, size = (members + 1) * (int32_t)keys.count;
    const char *const table = new_local(e, "keys", size, e->f.lines.count);
    line(e, "RrNumber %s[%d] = {0};", table, size);
    const char *const waiting = declare(e, type, "waiting", "RR_EMPTY");
    const char *const member = open_sweep(e, sweep);
    for (size_t i = 0; i < keys.count; i++) {
        const char *const key = emit_present(e, keys.items[i]);
        line(e, "%s[%s * %zu + %zu] = %s;", table, member, keys.count, i, key);
    }
    line(e, "rr_include(&%s, %s);", waiting, member);
    close_sweep(e, sweep);

    const char *const next = declare(e, type, "next", "RR_EMPTY");
    const char *const is_still_there = any_remaining(e, sweep, next);
    sweep->rest = waiting;
    open_loop(e, code(e, "while (rr_any_left(&%s))", waiting));
    e->f.cost += members;
    const char *const least = declare_variable_as(
        e, sweep->variable, code(e, "rr_take_least(&%s, %s, %zu)", waiting, table, keys.count));
    line(e, "%s = rr_with(RR_EMPTY, %s);", next, least);
    line(e, "if (!%s) continue;", is_still_there);
}

void close_sweep(Emitter *e, const Sweep *sweep)
{
    if (sweep->rest == NULL)
        close_endless_loop(e, add_site(e, (Site){.kind = RR_SITE_LOOP, .node = sweep->node}));
    else
        close_loop(e, member_count(sweep->set->type.family) + 1, code(e, "rr_count(%s)", sweep->rest),
                   sweep->node);
}

static void keep_best(Emitter *e, const Expr *query, const char *answer, const char *best, const char *member)
{
    const char *const value =
        hold(e, query->search.value->type, "value", emit_present(e, query->search.value));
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
        const char *const value = emit_present(e, query->search.value);
        line(e, "%s = rr_add(g, %s, %s, %d);", answer, answer, value, site_at(e, query->node));
        return;
    }
    if (query->search.value != NULL) {
        const char *const value = emit_expr(e, query->search.value);
        line(e, "if (%s) continue;", query->query == QUERY_ALL ? value : negated(e, value));
    }
    if (query->query == QUERY_COUNT) {
        line(e, "%s++;", answer);
    } else if (query->query == QUERY_FILTER) {
        line(e, "rr_include(&%s, %s);", answer, member);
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
    if (query->search.condition == NULL && query->search.value == NULL &&
        query->search.source->type.kind == RR_TYPE_SET && !is_written_list(query->search.source))
        return code(e, "%s(%s)", forms[query->query].unfiltered, emit_expr(e, query->search.source));
    const char *const answer = declare(e, query->type, forms[query->query].name, forms[query->query].start);
    const bool finds_member = query->query == QUERY_MOST || query->query == QUERY_LEAST;
    const char *const best = finds_member ? declare(e, query->search.value->type, "best", "RR_NONE") : answer;
    Expr asked = *query;
    /* any(a for u in set) is any(u in set where a), which may then be narrowed. */
    if (asked.search.condition == NULL && (asked.query == QUERY_ANY || asked.query == QUERY_COUNT)) {
        asked.search.condition = asked.search.value;
        asked.search.value = NULL;
    }
    Sweep sweep = {
        asked.search.source,
        asked.search.condition,
        asked.variable,
        asked.node,
        ((expr_effects(asked.search.condition) | expr_effects(asked.search.value)) & EFFECT_CHANGES) != 0,
        NULL};
    const char *const member = open_sweep(e, &sweep);
    if (finds_member || asked.query == QUERY_MAX || asked.query == QUERY_MIN)
        keep_best(e, &asked, answer, best, member);
    else
        take_member(e, &asked, answer, member);
    close_sweep(e, &sweep);
    return answer;
}
