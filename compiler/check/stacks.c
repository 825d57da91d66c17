/* Units that start in one place. That is an error unless the rules may let them be there together, which is
 * judged from what is declared about the two: whatever only play could tell is taken to be allowed. */
#include "check/checker.h"
#include "ramrod_battlefield.h"

typedef enum { SURELY_NOT, PERHAPS, SURELY } Belief;

/* The units that a procedure's first two parameters stand for. */
typedef struct {
    const Ruleset *rules;
    const Procedure *procedure;
    const Member *units[2];
} Question;

static Belief belief_if(bool holds)
{
    return holds ? SURELY : SURELY_NOT;
}

static const Member *unit_meant(const Question *question, const Expr *expr)
{
    for (size_t i = 0; expr != NULL && expr->kind == EXPR_VARIABLE && i < COUNT_OF(question->units); i++) {
        if (expr->variable == question->procedure->parameters.items[i])
            return question->units[i];
    }
    return NULL;
}

/* False if only play could tell. */
static bool starting_value(const Question *question, const Expr *expr, int32_t *value)
{
    const Member *const owner = expr->kind == EXPR_FIELD ? unit_meant(question, expr->owner) : NULL;
    if (owner != NULL)
        expr = owner->values[expr->field->index];
    *value = expr->constant.whole;
    return expr->kind == EXPR_CONSTANT && is_scalar(expr->type);
}

static Belief is_of_troop(const Question *question, const Expr *test)
{
    const MemberList troops = family_of(question->rules, RR_FAMILY_TROOP)->members;
    int32_t troop = 0, ancestor = 0;
    if (!starting_value(question, test->is_troop.troop, &troop) ||
        !starting_value(question, test->is_troop.ancestor, &ancestor) || ancestor == RR_NONE)
        return PERHAPS;
    return belief_if(troop != RR_NONE && member_within(troops.items[troop], troops.items[ancestor]));
}

static Belief belief_in(const Question *question, const Expr *expr)
{
    int32_t left = 0, right = 0;
    if (starting_value(question, expr, &left))
        return belief_if(left != 0);
    if (expr->kind == EXPR_EFFECT)
        return belief_in(question, expr->operand);
    if (expr->kind == EXPR_NOT)
        return SURELY - belief_in(question, expr->operand);
    if (expr->kind == EXPR_IS_TROOP)
        return is_of_troop(question, expr);
    if (expr->kind == EXPR_HAS && unit_meant(question, expr->operand) != NULL)
        return belief_if(unit_meant(question, expr->operand)->specials[expr->rule->special_index]);
    if (is_logic(expr)) {
        const Belief a = belief_in(question, expr->binary.left), b = belief_in(question, expr->binary.right);
        return (a < b) == (expr->op == OP_AND) ? a : b;
    }
    if (expr->kind == EXPR_BINARY && (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL) &&
        starting_value(question, expr->binary.left, &left) &&
        starting_value(question, expr->binary.right, &right))
        return belief_if((left == right) == (expr->op == OP_EQUAL));
    return PERHAPS;
}

static bool is_refused(const Ruleset *rules, const Procedure *procedure, const Member *a, const Member *b)
{
    const Question question = {rules, procedure, {a, b}};
    EACH (Stmt, stmt, *own_body(procedure)) {
        if (stmt->kind == STMT_NEED && belief_in(&question, stmt->value) == SURELY_NOT)
            return true;
    }
    return false;
}

static bool may_share(const Ruleset *rules, const Member *a, const Member *b)
{
    return rules->sharing->rules.count > 0 &&
           (!rules->sharing->is_sound || !is_refused(rules, rules->sharing, a, b) ||
            !is_refused(rules, rules->sharing, b, a));
}

static int32_t stacking_limit(const Ruleset *rules, const Member *a, const Member *b)
{
    if (rules->stacking == NULL ||
        a->values[RR_FIELD_SIDE]->constant.whole != b->values[RR_FIELD_SIDE]->constant.whole)
        return 1;
    if (!rules->stacking->is_sound)
        return RR_LARGEST;
    if (is_refused(rules, rules->stacking, a, b) || is_refused(rules, rules->stacking, b, a))
        return 1;
    EACH (Stmt, stmt, *own_body(rules->stacking)) {
        if (stmt->modifiers.count > 0)
            return RR_LARGEST;
    }
    return rules->grid.stacking;
}

static bool in_each_others_way(const Ruleset *rules, const Member *a, const Member *b)
{
    const RrPoint p = a->values[RR_FIELD_AT]->constant.point;
    const RrPoint q = b->values[RR_FIELD_AT]->constant.point;
    if (q.x == RR_NONE || (p.x == q.x && p.y == q.y))
        return q.x != RR_NONE;
    const RrSize own = a->values[RR_FIELD_BASE]->constant.size;
    const RrSize other = b->values[RR_FIELD_BASE]->constant.size;
    return rules->grid.kind == RR_GRID_NONE && (own.width > 0 || other.width > 0) &&
           rr_bases_overlap(p, a->values[RR_FIELD_FACING]->constant.whole, own, q,
                            b->values[RR_FIELD_FACING]->constant.whole, other);
}

static const char *advice(Checker *k, int32_t limit)
{
    if (limit > 1)
        return arena_format(k->arena, "move one of them; a stack holds at most %d", limit);
    if (k->rules->stacking != NULL)
        return "move one of them; the rules do not let these two stack";
    return k->rules->grid.kind != RR_GRID_NONE
               ? "move one of them, or let units stack, as in: grid { hexes: 1\", stacking: 2 }"
               : "move one of them; a position is the middle of a base";
}

/* False after an error. */
static bool check_room(Checker *k, const MemberList *units, const Member *unit)
{
    const Expr *const at = unit->values[RR_FIELD_AT];
    int32_t count = 1;
    for (int32_t i = 0; !is_none(at) && i < unit->index; i++) {
        const Member *const other = units->items[i];
        if (carrier_of(k->rules, other) != NULL || !in_each_others_way(k->rules, unit, other) ||
            may_share(k->rules, unit, other))
            continue;
        const int32_t limit = stacking_limit(k->rules, unit, other);
        if (++count <= limit)
            continue;
        Diagnostic *const error =
            report_fault(k, at->node->span, "\"%s\" stands on \"%s\"", unit->name.text, other->name.text);
        add_note(k->c, error, other->values[RR_FIELD_AT]->node->span, "\"%s\" is placed here",
                 other->name.text);
        add_hint(k->c, error, "%s", advice(k, limit));
        return false;
    }
    return true;
}

void check_starting_stacks(Checker *k)
{
    const MemberList *const units = &family_of(k->rules, RR_FAMILY_UNIT)->members;
    const Node *faulty = NULL;
    /* One mistake in a line of many figures is one error. */
    EACH (Member, unit, *units) {
        if (k->is_deployed && unit->node != faulty && carrier_of(k->rules, unit) == NULL &&
            !check_room(k, units, unit))
            faulty = unit->node;
    }
}
