/* Finds the range that a condition on units implies, so that one call to the runtime can rule out all that
 * are too far. The range may be in the condition itself, or in the needs of a procedure that it asks about.
 */
#include "emit/emitter.h"

enum { DEEPEST_CALL = 3, MOST_NAMES_FOLLOWED = 200 };

/* A `can` whose needs are being read; NULL stands for the condition itself. */
typedef struct Question {
    const Expr *can;
    const struct Question *outer;
    int32_t depth;
} Question;

typedef struct {
    Emitter *e;
    const Variable *member;
    int32_t names_followed;
    /* What was found, in the terms of the function being written. */
    const Expr *centre, *reach;
    const Expr *weapon; /* Whose reach it is, if there is no `reach`. */
} Search;

/* What a name stands for, if that is certain. Moves `*within` out to the question that it belongs to. */
static const Expr *follow(Search *search, const Expr *expr, const Question **within)
{
    if (expr->kind != EXPR_VARIABLE || *within == NULL || expr->variable->is_assigned ||
        search->names_followed++ > MOST_NAMES_FOLLOWED)
        return expr;
    const Expr *const can = (*within)->can;
    for (size_t i = 0; i < can->items.count; i++) {
        if (can->procedure->parameters.items[i] != expr->variable)
            continue;
        if (can->items.items[i]->kind == EXPR_DEFAULT)
            return follow(search, expr->variable->initial, within);
        *within = (*within)->outer;
        return follow(search, can->items.items[i], within);
    }
    EACH (Stmt, stmt, *own_body(can->procedure)) {
        if (stmt->kind == STMT_LET && stmt->variable == expr->variable && stmt->modifiers.count == 0)
            return follow(search, stmt->value, within);
    }
    return expr;
}

static bool is_the_member(Search *search, const Expr *expr, const Question *within)
{
    expr = follow(search, expr, &within);
    return within == NULL && expr->kind == EXPR_VARIABLE && expr->variable == search->member;
}

/* The same value as the function being written can work it out, once for all members and without the tests
 * that came before it; NULL if it cannot. */
static Expr *ahead_of_time(Search *search, const Expr *expr, const Question *within)
{
    expr = follow(search, expr, &within);
    Expr *const copy = NEW(search->e->arena, Expr);
    *copy = *expr;
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE)
        return expr->kind == EXPR_CONSTANT || (within == NULL && expr->variable != search->member) ? copy
                                                                                                   : NULL;
    const bool is_read =
        expr->kind == EXPR_CALL && expr->procedure->kind == PROCEDURE_READER && expr->items.count < 2;
    if (!is_read &&
        (expr->kind != EXPR_FIELD || is_unit_field(expr, RR_FIELD_AT) || is_unit_field(expr, RR_FIELD_SIDE)))
        return NULL;
    const Expr *const owner = !is_read ? expr->owner : expr->items.count > 0 ? expr->items.items[0] : NULL;
    if (owner == NULL)
        return copy;
    Expr *const known = ahead_of_time(search, owner, within);
    if (known == NULL || may_be_none(known))
        return NULL;
    copy->items = (ExprList){0};
    if (is_read)
        PUSH(search->e->arena, copy->items, known);
    else
        copy->owner = known;
    return copy;
}

/* Of the two ends of a distance, one must be the member. */
static bool find_centre(Search *search, const Expr *from, const Expr *to, const Question *within)
{
    const bool comes_first = is_the_member(search, from, within);
    search->centre = comes_first || is_the_member(search, to, within)
                         ? ahead_of_time(search, comes_first ? to : from, within)
                         : NULL;
    return search->centre != NULL;
}

static bool find_measurement(Search *search, const Expr *length, const Question *within)
{
    length = follow(search, length, &within);
    return is_distance(length) && find_centre(search, length->items.items[0], length->items.items[1], within);
}

static bool find_in_comparison(Search *search, const Expr *term, const Question *within)
{
    Expr plain = *term;
    const Question *of_distance = within;
    plain.operands[0] = (Expr *)follow(search, term->operands[0], &of_distance);
    /* A distance that is just so, or between two lengths, is at least no more than that. */
    if (plain.kind == EXPR_BINARY && plain.op == OP_EQUAL)
        plain.op = OP_LESS_EQUAL;
    Expr far_end = *plain.operands[1];
    if (plain.kind == EXPR_MATCHES && far_end.kind == EXPR_CONSTANT && !is_none(&far_end) &&
        far_end.constant.pattern.high != RR_LARGEST) {
        far_end.constant.pattern.low = 0;
        plain.matches.pattern = &far_end;
    }
    Nearness nearness;
    if (!find_nearness(search->e, &plain, &nearness) || nearness.is_reversed)
        return false;
    const bool comes_first = is_distance(plain.operands[0]);
    search->reach = ahead_of_time(search, nearness.reach, comes_first ? within : of_distance);
    return search->reach != NULL &&
           find_centre(search, nearness.from, nearness.to, comes_first ? of_distance : within);
}

/* band(weapon, range) is not none */
static bool find_in_band(Search *search, const Expr *band, const Question *within)
{
    band = follow(search, band, &within);
    if (!is_builtin(band, "band") || band->items.items[2]->kind != EXPR_DEFAULT)
        return false;
    search->weapon = ahead_of_time(search, band->items.items[0], within);
    return search->weapon != NULL && find_measurement(search, band->items.items[1], within);
}

/* This takes in all that could be touching, and maybe a few more. */
static bool find_in_contact(Search *search, const Expr *term, const Question *within)
{
    const RrGrid *const grid = &search->e->rules->grid;
    Expr *const reach = NEW(search->e->arena, Expr);
    *reach = (Expr){.kind = EXPR_CONSTANT, .type = {.kind = RR_TYPE_LENGTH}};
    reach->constant.whole = grid->kind == RR_GRID_NONE    ? RR_MILLIMETRE
                            : grid->cell < RR_LARGEST / 2 ? 2 * grid->cell
                                                          : RR_LARGEST;
    search->reach = reach;
    return find_centre(search, term->items.items[0], term->items.items[1], within);
}

static bool find_range(Search *search, const Expr *term, const Question *within);

static bool find_in_needs(Search *search, const Expr *can, const Question *outer)
{
    const Question question = {can, outer, outer == NULL ? 1 : outer->depth + 1};
    for (size_t i = 0; i < can->procedure->needs_end && question.depth <= DEEPEST_CALL; i++) {
        const Stmt *const stmt = own_body(can->procedure)->items[i];
        if (stmt->kind != STMT_NEED && stmt->kind != STMT_LET)
            return false;
        if (stmt->kind == STMT_NEED && find_range(search, stmt->value, &question))
            return true;
    }
    return false;
}

static bool find_range(Search *search, const Expr *term, const Question *within)
{
    if (term->kind == EXPR_BINARY && term->op == OP_AND)
        return find_range(search, term->binary.left, within) ||
               find_range(search, term->binary.right, within);
    search->weapon = NULL;
    if (term->kind == EXPR_CAN)
        return find_in_needs(search, term, within);
    if (term->kind == EXPR_NOT && term->operand->kind == EXPR_IS_NONE)
        return find_in_band(search, term->operand->operand, within);
    if (is_builtin(term, "touching"))
        return find_in_contact(search, term, within);
    return (term->kind == EXPR_BINARY || term->kind == EXPR_MATCHES) &&
           find_in_comparison(search, term, within);
}

/* ---- Using it ---- */

static void find_use(void *context, Expr *expr)
{
    const Variable **const wanted = context;
    if (expr->kind == EXPR_VARIABLE && expr->variable == *wanted)
        *wanted = NULL;
}

static bool mentions(const Expr *expr, const Variable *variable)
{
    visit_expression(&(Visitor){NULL, find_use, (void *)&variable, false}, (Expr *)expr);
    return variable == NULL;
}

static const Expr *first_term(const Expr *condition)
{
    while (condition->kind == EXPR_BINARY && condition->op == OP_AND)
        condition = condition->binary.left;
    return condition;
}

/* NULL if there was only the one. */
static const Expr *without_first_term(Emitter *e, const Expr *condition)
{
    if (condition == first_term(condition))
        return NULL;
    const Expr *const rest = without_first_term(e, condition->binary.left);
    if (rest == NULL)
        return condition->binary.right;
    Expr *const shorter = NEW(e->arena, Expr);
    *shorter = *condition;
    shorter->binary.left = (Expr *)rest;
    return shorter;
}

/* A range that comes first would be worked out anyway, so it may be anything, and it replaces its term. */
static bool narrow_by_first_term(Emitter *e, const Sweep *sweep)
{
    Nearness nearness;
    if (!find_nearness(e, first_term(sweep->condition), &nearness) || nearness.is_reversed)
        return false;
    const bool comes_first =
        nearness.from->kind == EXPR_VARIABLE && nearness.from->variable == sweep->variable;
    const Expr *const member = comes_first ? nearness.from : nearness.to;
    const Expr *const centre = comes_first ? nearness.to : nearness.from;
    if (member->kind != EXPR_VARIABLE || member->variable != sweep->variable ||
        mentions(centre, sweep->variable) || mentions(nearness.reach, sweep->variable))
        return false;
    open_if(e, code(e, "rr_any_left(&%s)", sweep->rest));
    const char *const from = emit_spot(e, centre);
    line(e, "rr_keep_in_reach(g, &%s, %s, %s);", sweep->rest, from, emit_reach(e, &nearness));
    close_block(e);
    return true;
}

/* Any other range is only a hint, and is not used if some part of it is missing. */
static void narrow_by_hint(Emitter *e, const Sweep *sweep, const Search *found)
{
    open_if(e, code(e, "rr_any_left(&%s)", sweep->rest));
    const char *const centre = emit_expr(e, found->centre);
    const char *reach = emit_expr(e, found->weapon != NULL ? found->weapon : found->reach);
    if (found->weapon != NULL) {
        const char *const weapon = hold(e, found->weapon->type, "weapon", reach);
        table_put(e->arena, &e->used_builtins, "reach", e);
        reach = code(e, "%s == RR_NONE ? RR_NONE : reach_of(g, %s, RR_NONE)", weapon, weapon);
    }
    line(e, "rr_drop_the_distant(g, &%s, %s(%s%s), %s);", sweep->rest,
         is_whole(found->centre->type) ? "rr_any_spot" : "rr_point_spot",
         is_whole(found->centre->type) ? "g, " : "", centre, reach);
    close_block(e);
}

/* Gives what is left of the condition. Off a table, units are asked one by one, so that one with no position
 * is reported. */
const Expr *narrow_by_reach(Emitter *e, const Sweep *sweep)
{
    if (sweep->condition == NULL || sweep->may_change || sweep->set->type.family->index != RR_FAMILY_UNIT ||
        !e->rules->is_scenario || e->rules->board.width == RR_NONE)
        return sweep->condition;
    if (narrow_by_first_term(e, sweep))
        return without_first_term(e, sweep->condition);
    Search search = {.e = e, .member = sweep->variable};
    if (expr_effects(sweep->condition) == 0 && find_range(&search, sweep->condition, NULL))
        narrow_by_hint(e, sweep, &search);
    return sweep->condition;
}
