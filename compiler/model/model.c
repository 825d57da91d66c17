/* Finds things in the checked rules, and says what their code may do. */
#include "model/model.h"

#include "core/values.h"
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
        if (strcmp(procedure->name.key, key) != 0)
            continue;
        if (is_named_by_author(procedure))
            return procedure;
        if (procedure->kind == PROCEDURE_BUILT_IN || procedure->kind == PROCEDURE_TURN)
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

const Member *original_of(const Member *member)
{
    return member->original != NULL ? member->original : member;
}

static bool is_listed(const Expr *set, const Member *member)
{
    EACH (const Expr, item, set->items) {
        if (item->kind == EXPR_CONSTANT && item->constant.whole == member->index)
            return true;
    }
    return false;
}

int32_t times_in_set(const Expr *set, const Member *member)
{
    int32_t times = member->original == NULL && is_listed(set, member);
    EACH (const Member, extra, member->extras)
        times += is_listed(set, extra);
    return times;
}

const char *count_before(Arena *arena, const Expr *set, const Expr *item, const char *sign)
{
    if (is_none(item) || !item->type.family->has_extras)
        return "";
    const int32_t times = times_in_set(set, item->type.family->members.items[item->constant.whole]);
    return times == 0 ? NULL : times == 1 ? "" : arena_format(arena, "%d %s ", times, sign);
}

bool is_whole(Type type)
{
    return is_amount(type) || type.kind == RR_TYPE_NOTHING || type.kind == RR_TYPE_FLAG ||
           type.kind == RR_TYPE_MEMBER;
}

bool is_logic(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && (expr->op == OP_AND || expr->op == OP_OR);
}

bool is_secret_field(const Field *field)
{
    return field->node != NULL && has_flag(field->node, FLAG_SECRET);
}

bool starts_hidden(const Member *unit)
{
    const Field *const carrier = find_field(unit->family, "carrier");
    const Expr *const ride = carrier != NULL && carrier->node == NULL ? unit->values[carrier->index] : NULL;
    if (ride != NULL && !is_none(ride) && starts_hidden(unit->family->members.items[ride->constant.whole]))
        return true;
    while (unit != NULL && (unit->node == NULL || !has_flag(unit->node, FLAG_SECRET)))
        unit = unit->parent;
    return unit != NULL;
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

bool is_count(Type type)
{
    return rr_is_count(type.kind);
}

int32_t parts_of(Type type)
{
    return rr_parts_of(type.kind);
}

Type score_type(const Ruleset *rules)
{
    Type finest = {.kind = RR_TYPE_NUMBER};
    EACH (const VictoryLine, line, rules->victory) {
        if (line->points != NULL && parts_of(line->points->type) > parts_of(finest))
            finest = line->points->type;
    }
    return finest;
}

bool is_amount(Type type)
{
    return rr_is_amount(type.kind);
}

bool is_none(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->constant.whole == RR_NONE;
}

static uint32_t own_effects(const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return expr->procedure->effects;
    if (expr->kind == EXPR_BUILTIN)
        return (expr->builtin->traits & TRAIT_ROLLS ? EFFECT_ROLLS : 0U) |
               (expr->builtin->traits & TRAIT_CHANGES ? EFFECT_CHANGES : 0U);
    return expr->kind == EXPR_DICE ? EFFECT_ROLLS : 0;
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
    if (stmt->kind == STMT_IF)
        return always_ends(&stmt->body) && always_ends(&stmt->otherwise);
    if (stmt->kind == STMT_ROWS) {
        bool ends = !stmt->has_else || always_ends(&stmt->otherwise);
        EACH (Row, row, stmt->rows)
            ends = ends && always_ends(&row->body);
        return ends;
    }
    if (stmt->kind == STMT_WHILE) {
        bool breaks = false;
        visit_statements(&(Visitor){find_break, NULL, &breaks, false}, &stmt->body);
        return stmt->value->kind == EXPR_CONSTANT && stmt->value->constant.whole && !breaks;
    }
    return stmt->kind == STMT_RESULT || (stmt->kind == STMT_PHASE && always_ends(&stmt->body));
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
        return may_be_none(expr->with.body);
    case EXPR_CONDITIONAL:
        return may_be_none(expr->conditional.then) || may_be_none(expr->conditional.otherwise);
    case EXPR_QUERY:
        return expr->query == QUERY_MAX || expr->query == QUERY_MIN || expr->query == QUERY_MOST ||
               expr->query == QUERY_LEAST || expr->query == QUERY_FIRST;
    case EXPR_CALL:
        return expr->procedure->optional;
    case EXPR_BUILTIN:
        return (expr->builtin->traits & TRAIT_OPTIONAL) != 0;
    case EXPR_ERROR:
    case EXPR_NEGATE:
    case EXPR_NOT:
    case EXPR_BINARY:
    case EXPR_SCALE:
    case EXPR_COMPARE_SHARE:
    case EXPR_PAIR:
    case EXPR_PART:
    case EXPR_RANGE:
    case EXPR_MATCHES:
    case EXPR_IS_NONE:
    case EXPR_IS_TROOP:
    case EXPR_HAS:
    case EXPR_EFFECT:
    case EXPR_SET:
    case EXPR_CONTAINS:
    case EXPR_DICE:
    case EXPR_NATURAL:
    case EXPR_TALLY:
    case EXPR_DEFAULT:
    case EXPR_CAN:
        break;
    }
    return false;
}
