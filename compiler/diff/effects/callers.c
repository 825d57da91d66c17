/* Reads the conditions round each call, so that nobody is quoted as firing a cannon that he cannot have. */
#include "diff/effects/callers.h"

typedef struct {
    const Procedure *procedure;
    const Expr *call; /* The last that was met. */
    CallerDemands demands;
} Inspection;

static void note_call(void *context, Expr *expr)
{
    Inspection *const inspection = context;
    if (expr->kind == EXPR_CALL && expr->procedure == inspection->procedure)
        inspection->call = expr;
}

static bool makes_call(Inspection *inspection, const StmtList *statements)
{
    inspection->call = NULL;
    visit_statements(&(Visitor){.expression = note_call, .context = inspection}, statements);
    return inspection->call != NULL;
}

/* A troop, or a flag that play never changes, parts units for good. */
static void note_lasting_test(void *context, Expr *expr)
{
    *(bool *)context |= expr->kind == EXPR_IS_TROOP ||
                        (expr->kind == EXPR_FIELD && expr->type.kind == RR_TYPE_FLAG &&
                         !expr->field->is_written && expr->field->family->index == RR_FAMILY_UNIT);
    if (expr->kind == EXPR_CALL)
        visit_procedure(&(Visitor){.expression = note_lasting_test, .context = context}, expr->procedure);
}

static const Variable *actor_of(const Expr *call)
{
    EACH (const Expr, argument, call->items)
        if (argument->type.kind == RR_TYPE_MEMBER && argument->type.family->index == RR_FAMILY_UNIT)
            return argument->kind == EXPR_VARIABLE ? argument->variable : NULL;
    return NULL;
}

/* The Guns of `actor is Guns`, or the Cannon of `actor.weapon is Cannon`; otherwise NULL. */
static const Member *member_demanded(const Expr *condition, const Variable *actor)
{
    const bool is_troop = condition->kind == EXPR_IS_TROOP;
    if (!is_troop && (condition->kind != EXPR_BINARY || condition->op != OP_EQUAL))
        return NULL;
    const Expr *const read = is_troop ? condition->is_troop.troop : condition->binary.left;
    const Expr *const wanted = is_troop ? condition->is_troop.ancestor : condition->binary.right;
    if (read->kind != EXPR_FIELD || read->owner == NULL || read->owner->kind != EXPR_VARIABLE ||
        read->owner->variable != actor || wanted->kind != EXPR_CONSTANT ||
        wanted->type.kind != RR_TYPE_MEMBER || is_none(wanted))
        return NULL;
    return is_troop || wanted->type.family->index == RR_FAMILY_WEAPON
               ? wanted->type.family->members.items[wanted->constant.whole]
               : NULL;
}

static void read_condition(Inspection *inspection, Expr *condition)
{
    if (condition == NULL)
        return;
    if (condition->kind == EXPR_BINARY && condition->op == OP_AND) {
        read_condition(inspection, condition->binary.left);
        read_condition(inspection, condition->binary.right);
        return;
    }
    const Member *const demanded = member_demanded(condition, actor_of(inspection->call));
    if (demanded != NULL) {
        inspection->demands.member = demanded;
        return;
    }
    visit_expression(
        &(Visitor){.expression = note_lasting_test, .context = &inspection->demands.is_selective}, condition);
}

static void inspect_statement(void *context, Stmt *stmt)
{
    Inspection *const inspection = context;
    if (makes_call(inspection, &stmt->body)) {
        inspection->demands.is_selective |= stmt->kind == STMT_TRIGGER;
        read_condition(inspection, stmt->kind == STMT_IF       ? stmt->value
                                   : stmt->kind == STMT_CHOOSE ? stmt->choice->condition
                                                               : stmt->condition);
    }
    for (size_t i = 0; stmt->kind == STMT_CHOOSE && i < stmt->choice->options.count; i++)
        if (makes_call(inspection, &stmt->choice->options.items[i]->body))
            read_condition(inspection, stmt->choice->options.items[i]->condition);
}

static CallerDemands find_demands(const Ruleset *rules, const Procedure *procedure, int32_t depth);

/* A caller that only hands its own unit on may have been called for one troop or weapon, or need one itself.
 */
static void inherit_member(const Ruleset *rules, Inspection *inspection, const Procedure *caller,
                           int32_t depth)
{
    if (depth == 0 || caller->parameters.count == 0 || !makes_call(inspection, &caller->body) ||
        actor_of(inspection->call) != caller->parameters.items[0])
        return;
    Inspection needs = {.call = inspection->call,
                        .demands.member = find_demands(rules, caller, depth - 1).member};
    EACH (const Stmt, stmt, *own_body(caller))
        if (stmt->kind == STMT_NEED)
            read_condition(&needs, stmt->value);
    if (inspection->demands.member == NULL)
        inspection->demands.member = needs.demands.member;
}

static CallerDemands find_demands(const Ruleset *rules, const Procedure *procedure, int32_t depth)
{
    Inspection inspection = {.procedure = procedure};
    EACH (const Procedure, caller, rules->procedures) {
        EACH (const Procedure, callee, caller->callees) {
            if (callee != procedure || caller->kind == PROCEDURE_QUERY)
                continue;
            visit_procedure(&(Visitor){.statement = inspect_statement, .context = &inspection}, caller);
            inherit_member(rules, &inspection, caller, depth);
        }
    }
    return inspection.demands;
}

CallerDemands find_caller_demands(const Ruleset *rules, const Procedure *procedure)
{
    enum { MOST_CALLS_BACK = 2 };
    return find_demands(rules, procedure, MOST_CALLS_BACK);
}
