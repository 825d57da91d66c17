/* Finds things in the checked rules, and says what their code may do. */
#include "model/model.h"

#include "model/builtins.h"

#include <string.h>

Family *family_of(const Ruleset *rules, RrBuiltInFamily which)
{
    return rules->families.items[which];
}

Field *find_field(const Family *family, const char *key)
{
    return table_get(&family->field_names, key);
}

Procedure *find_procedure(const Ruleset *rules, const char *key)
{
    Procedure *built_in = NULL;
    EACH (Procedure, procedure, rules->procedures) {
        if (procedure->kind >= PROCEDURE_READER || strcmp(procedure->name.key, key) != 0)
            continue;
        if (procedure->kind != PROCEDURE_BUILT_IN && procedure->kind != PROCEDURE_TURN)
            return procedure;
        built_in = procedure;
    }
    return built_in;
}

bool member_within(const Member *member, const Member *place)
{
    while (member != NULL && member != place)
        member = member->parent;
    return member != NULL;
}

bool same_type(Type a, Type b)
{
    return a.kind == b.kind && a.of == b.of && a.family == b.family;
}

bool is_callable(const Procedure *procedure)
{
    return procedure->kind == PROCEDURE_PLAIN || procedure->kind == PROCEDURE_TABLE ||
           procedure->kind == PROCEDURE_CHART;
}

bool is_named_by_author(const Procedure *procedure)
{
    return is_callable(procedure) || procedure->kind == PROCEDURE_VALUE;
}

bool is_none(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->constant.whole == RR_NONE;
}

static uint32_t own_effects(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_DICE:
        return EFFECT_ROLLS;
    case EXPR_CALL:
        return expr->procedure->effects;
    case EXPR_BUILTIN:
        return (expr->builtin->traits & TRAIT_ROLLS ? EFFECT_ROLLS : 0U) |
               (expr->builtin->traits & TRAIT_CHANGES ? EFFECT_CHANGES : 0U);
    default:
        return 0;
    }
}

static void gather_from_expression(void *effects, Expr *expr)
{
    *(uint32_t *)effects |= own_effects(expr);
}

static void gather_from_statement(void *effects, Stmt *stmt)
{
    if (stmt->kind == STMT_CHOOSE || stmt->kind == STMT_GIVE || stmt->kind == STMT_ODDS)
        *(uint32_t *)effects |= EFFECT_CHOOSES;
    if (stmt->kind == STMT_GAIN || stmt->kind == STMT_BOARD ||
        (stmt->kind == STMT_ASSIGN && stmt->target->kind != EXPR_VARIABLE))
        *(uint32_t *)effects |= EFFECT_CHANGES;
}

uint32_t expr_effects(const Expr *expr)
{
    uint32_t effects = 0;
    visit_expression(&(Visitor){NULL, gather_from_expression, &effects, false}, (Expr *)expr);
    return effects;
}

uint32_t statement_effects(const StmtList *statements)
{
    uint32_t effects = 0;
    visit_statements(&(Visitor){gather_from_statement, gather_from_expression, &effects, false}, statements);
    return effects;
}

const StmtList *own_body(const Procedure *procedure)
{
    const StmtList *const body = &procedure->body;
    return body->count > 0 && body->items[0]->kind == STMT_BODY ? &body->items[0]->body : body;
}

static void find_break(void *found, Stmt *stmt)
{
    *(bool *)found |= stmt->kind == STMT_BREAK;
}

static bool statement_ends(const Stmt *stmt)
{
    bool ends = !stmt->has_else || always_ends(&stmt->otherwise);
    bool breaks = false;
    switch (stmt->kind) {
    case STMT_RESULT:
        return true;
    case STMT_IF:
        return always_ends(&stmt->body) && always_ends(&stmt->otherwise);
    case STMT_PHASE:
        return always_ends(&stmt->body);
    case STMT_ROWS:
        EACH (Row, row, stmt->rows)
            ends = ends && always_ends(&row->body);
        return ends;
    case STMT_WHILE:
        visit_statements(&(Visitor){find_break, NULL, &breaks, false}, &stmt->body);
        return stmt->value->kind == EXPR_CONSTANT && stmt->value->constant.whole && !breaks;
    default:
        return false;
    }
}

bool always_ends(const StmtList *statements)
{
    EACH (Stmt, stmt, *statements) {
        if (statement_ends(stmt))
            return true;
    }
    return false;
}

bool may_be_none(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return is_none(expr);
    case EXPR_VARIABLE:
        return expr->variable->optional;
    case EXPR_FIELD:
    case EXPR_STARTING:
        return expr->field->optional;
    case EXPR_WITH:
        return may_be_none(expr->b);
    case EXPR_CONDITIONAL:
        return may_be_none(expr->b) || may_be_none(expr->c);
    case EXPR_QUERY:
        return expr->query >= QUERY_MAX;
    case EXPR_CALL:
        return expr->procedure->optional;
    case EXPR_BUILTIN:
        return (expr->builtin->traits & TRAIT_OPTIONAL) != 0;
    default:
        return false;
    }
}
