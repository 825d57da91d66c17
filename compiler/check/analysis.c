/* What the rules as a whole do with each field and variable: whether it is read or written, and whether it
 * can ever be none. The emitter leaves out the test wherever it cannot. */
#include "check/checker.h"

typedef struct {
    Ruleset *rules;
    Procedure *procedure;
    Variable *caught; /* Where a result goes, inside a STMT_BODY. */
    bool changed;
} Analysis;

static void flows_into(Analysis *analysis, bool *optional, const Expr *value)
{
    if (!*optional && value != NULL && may_be_none(value))
        *optional = analysis->changed = true;
}

static void note_expression(void *context, Expr *expr)
{
    Analysis *const analysis = context;
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_NATURAL || expr->kind == EXPR_TALLY)
        expr->variable->is_read = true;
    if (expr->kind == EXPR_STARTING)
        expr->field->keeps_start = true;
    if (expr->kind == EXPR_WITH)
        flows_into(analysis, &expr->variable->optional, expr->with.value);
    for (size_t i = 0; (expr->kind == EXPR_CALL || expr->kind == EXPR_CAN) && i < expr->items.count; i++)
        flows_into(analysis, &expr->procedure->parameters.items[i]->optional, expr->items.items[i]);
}

static void note_assignment(Analysis *analysis, const Stmt *stmt)
{
    const Expr *const target = stmt->target;
    if (target->kind == EXPR_VARIABLE) {
        target->variable->is_assigned = true;
        flows_into(analysis, &target->variable->optional, stmt->value);
        return;
    }
    Field *const field = target->field;
    field->is_written = true;
    if (field->node != NULL)
        flows_into(analysis, &field->optional, stmt->value);
    else if (field->family->index == RR_FAMILY_UNIT && field->index == RR_FIELD_BASE)
        analysis->rules->has_bases = true;
}

static void note_statement(void *context, Stmt *stmt)
{
    Analysis *const analysis = context;
    if (stmt->kind == STMT_ASSIGN)
        note_assignment(analysis, stmt);
    if (stmt->kind == STMT_GAIN && stmt->has)
        stmt->rule->is_gained = true;
    if (stmt->kind == STMT_LET) {
        flows_into(analysis, &stmt->variable->optional, stmt->value);
        EACH (Modifier, modifier, stmt->modifiers) {
            if (modifier->operation == RR_SET_TO)
                flows_into(analysis, &stmt->variable->optional, modifier->amount);
        }
    }
    if (stmt->kind == STMT_RESULT) {
        const StmtList *const body = &analysis->procedure->body;
        const bool is_caught = analysis->caught != NULL && stmt != body->items[body->count - 1];
        bool *const optional = is_caught ? &analysis->caught->optional : &analysis->procedure->optional;
        flows_into(analysis, optional, stmt->value);
        if (stmt->value == NULL && !*optional)
            *optional = analysis->changed = true;
    }
}

static void analyse_procedure(Analysis *analysis, Procedure *procedure)
{
    const StmtList *const body = own_body(procedure);
    analysis->procedure = procedure;
    analysis->caught = body == &procedure->body ? NULL : procedure->body.items[0]->variable;
    if (!always_ends(body) && analysis->caught != NULL)
        analysis->caught->optional = true;
    else if (!always_ends(&procedure->body))
        procedure->optional = true;
    EACH (Variable, parameter, procedure->parameters)
        flows_into(analysis, &parameter->optional, parameter->initial);
    visit_procedure(&(Visitor){note_statement, note_expression, analysis, true}, procedure);
}

static void note_built_ins(Ruleset *rules, const Expr *expr)
{
    if (expr->kind != EXPR_BUILTIN)
        return;
    if ((expr->builtin->traits & TRAIT_BANDS) != 0) {
        EACH (Field, field, family_of(rules, RR_FAMILY_WEAPON)->fields)
            field->is_read |= field->is_band;
    }
    rules->has_secrets |= (expr->builtin->traits & TRAIT_SECRETS) != 0;
    if (is_builtin(expr, "place") && expr->items.items[3]->kind != EXPR_DEFAULT)
        rules->has_bases = true;
}

typedef struct {
    Ruleset *rules;
    const Expr *assigned; /* By the statement in hand, or NULL. */
} Readings;

static void note_target(void *context, Stmt *stmt)
{
    ((Readings *)context)->assigned = stmt->kind == STMT_ASSIGN ? stmt->target : NULL;
}

/* A field that is only ever assigned, or added to, is not read. */
static void note_reading(void *context, Expr *expr)
{
    const Readings *const readings = context;
    if ((expr->kind == EXPR_FIELD || expr->kind == EXPR_STARTING) && expr != readings->assigned)
        expr->field->is_read = true;
    note_built_ins(readings->rules, expr);
}

static void start_fields(const Ruleset *rules, const Family *family)
{
    const bool of_units = family->index == RR_FAMILY_UNIT;
    EACH (Field, field, family->fields) {
        /* A default counts only where something new can be made with it. */
        field->optional = is_none(field->initial) && (family->index == RR_FAMILY_GAME || is_force(family));
        field->keeps_start = field->lapses && of_units;
        EACH (Member, member, family->members)
            field->optional |= is_none(member->values[field->index]);
        for (size_t i = 0; of_units && i < family_of(rules, RR_FAMILY_TROOP)->members.count; i++)
            field->optional |=
                is_none(family_of(rules, RR_FAMILY_TROOP)->members.items[i]->values[field->index]);
    }
}

void analyse_use(Ruleset *rules)
{
    EACH (Family, family, rules->families)
        start_fields(rules, family);
    Analysis analysis = {.rules = rules, .changed = true};
    /* Results flow up the list and arguments down it, so going both ways settles in a few rounds. */
    for (bool upward = true; analysis.changed; upward = !upward) {
        analysis.changed = false;
        const size_t count = rules->procedures.count;
        for (size_t i = 0; i < count; i++)
            analyse_procedure(&analysis, rules->procedures.items[upward ? i : count - 1 - i]);
        visit_victory(&(Visitor){NULL, note_expression, &analysis, true}, rules);
        visit_plans(&(Visitor){NULL, note_expression, &analysis, true}, rules);
    }
    visit_rules(&(Visitor){note_target, note_reading, &(Readings){rules, NULL}, true}, rules);
}
