/* Statements and calls. Leaving early sets a flag, and what would have followed runs only if that is clear.
 */
#include "specialise/specialiser.h"

/* ---- Procedures ---- */

static Exit *procedure_exit(const Specialiser *s)
{
    Exit *exit = s->exit;
    while (exit->outer != NULL)
        exit = exit->outer;
    return exit;
}

static void take_exit(Specialiser *s, Exit *exit)
{
    exit->uses++;
    put_copy(s, exit->is_taken, REGISTER_YES);
}

/* A result that is sure to be given needs no variable, so a constant stays one. */
static void give_result(Specialiser *s, const Term *value)
{
    Exit *const procedure = procedure_exit(s);
    if (s->code == procedure->top && procedure->uses == 0) {
        procedure->is_over = true;
        procedure->result = value != NULL ? *value : procedure->result;
        return;
    }
    if (value != NULL)
        assign_term(s, procedure->type, procedure->result, *value);
    for (Exit *exit = s->exit; exit != NULL; exit = exit->outer)
        take_exit(s, exit);
}

static Term recast_body(Specialiser *s, const StmtList *body, Type type, bool is_question)
{
    Exit *const outer = s->exit;
    const Term start = is_question ? whole_term(REGISTER_YES) : absent_term(s, type);
    Exit exit = {.is_taken = fresh_register(s, HOLDS_VARIABLE, 0),
                 .top = s->code,
                 .type = type,
                 .result = variable_term(s, type, start),
                 .is_question = is_question};
    put_copy(s, exit.is_taken, REGISTER_NO);
    hold_units(s, type, exit.result);
    s->exit = &exit;
    recast_statements(s, body);
    s->exit = outer;
    const bool is_untouched = exit.uses == 0 && exit.result.is_variable;
    exit.result.is_variable = false;
    return is_untouched ? start : exit.result;
}

Term recast_call(Specialiser *s, const Procedure *procedure, const Term *arguments, bool is_question)
{
    const Stmt *const roll = s->roll;
    Aside aside;
    begin_aside(s, &aside);
    s->reading += procedure->kind == PROCEDURE_READER;
    for (size_t i = 0; i < procedure->parameters.count; i++)
        bind_variable(s, procedure->parameters.items[i], arguments[i]);
    for (size_t i = 0; i < procedure->parameters.count; i++) {
        const Variable *const parameter = procedure->parameters.items[i];
        if (parameter->initial != NULL && arguments[i].parts[0] == constant_register(s, RR_DEFAULT))
            bind_variable(s, parameter, recast_expr(s, parameter->initial));
    }
    const Term result = is_question
                            ? recast_body(s, &(StmtList){own_body(procedure)->items, procedure->needs_end, 0},
                                          (Type){.kind = RR_TYPE_FLAG}, true)
                            : recast_body(s, &procedure->body, procedure->result, false);
    s->reading -= procedure->kind == PROCEDURE_READER;
    s->roll = roll;
    put_block(s, end_aside(s, &aside));
    return result;
}

static void recast_result(Specialiser *s, const Stmt *stmt)
{
    const Exit *const procedure = procedure_exit(s);
    const bool has_value = stmt->value != NULL && !procedure->is_question;
    const Term value = has_value ? recast_expr(s, stmt->value) : (Term){0};
    give_result(s, has_value ? &value : NULL);
}

static void recast_need(Specialiser *s, const Stmt *stmt)
{
    const Register holds = recast_expr(s, stmt->value).parts[0];
    if (!procedure_exit(s)->is_question) {
        put_requirement(s, holds);
    } else if (holds == REGISTER_NO) {
        give_result(s, &(Term){0});
    } else if (holds != REGISTER_YES) {
        Aside unmet;
        begin_aside(s, &unmet);
        give_result(s, &(Term){0});
        put_if(s, holds, (Code){0}, end_aside(s, &unmet));
    }
}

/* ---- Assignments ---- */

static bool is_same_place(const Expr *a, const Expr *b)
{
    if (a == NULL || b == NULL || a->kind != b->kind)
        return a == b;
    if (a->kind == EXPR_FIELD)
        return a->field == b->field && is_same_place(a->owner, b->owner);
    return a->kind == EXPR_VARIABLE ? a->variable == b->variable
                                    : a->kind == EXPR_CONSTANT && a->constant.whole == b->constant.whole;
}

/* The value, if it only adds to its target or takes from it; otherwise NULL. */
static const Expr *addition_in(const Stmt *stmt)
{
    const Expr *const value = stmt->value;
    const bool is_one = value->kind == EXPR_BINARY && (value->op == OP_ADD || value->op == OP_SUBTRACT) &&
                        is_whole(value->type) && is_same_place(stmt->target, value->binary.left) &&
                        !may_be_none(stmt->target);
    const bool may_change_first =
        stmt->target->kind == EXPR_FIELD && (expr_effects(value) & EFFECT_CHANGES) != 0;
    return is_one && !may_change_first ? value : NULL;
}

static void recast_assignment(Specialiser *s, const Stmt *stmt)
{
    const Expr *const addition = addition_in(stmt);
    if (stmt->target->kind != EXPR_VARIABLE) {
        recast_field_assignment(s, stmt, addition);
        return;
    }
    const Term *const variable = table_get_for(&s->variables, stmt->target->variable);
    if (variable == NULL || !variable->is_variable) {
        put_requirement(s, REGISTER_NO);
    } else if (addition == NULL) {
        assign_term(s, stmt->target->type, *variable, recast_expr(s, stmt->value));
    } else {
        const Register amount = recast_present(s, addition->binary.right).parts[0];
        put_addition(s, variable->parts[0],
                     addition->op == OP_ADD ? amount : put_two(s, CALC_SUBTRACT, REGISTER_NO, amount));
    }
}

/* ---- Branches ---- */

static Code code_of(Specialiser *s, const StmtList *statements)
{
    Aside aside;
    begin_aside(s, &aside);
    recast_statements(s, statements);
    return end_aside(s, &aside);
}

static void recast_branches(Specialiser *s, Register condition, const StmtList *then,
                            const StmtList *otherwise)
{
    if (is_fixed(s, condition)) {
        recast_statements(s, condition == REGISTER_YES ? then : otherwise);
        return;
    }
    const Code first = code_of(s, then);
    put_if(s, condition, first, code_of(s, otherwise));
}

void recast_statements_if(Specialiser *s, Register condition, const StmtList *statements)
{
    recast_branches(s, condition, statements, &(StmtList){0});
}

static void recast_rows(Specialiser *s, const Stmt *stmt, size_t first)
{
    for (size_t i = first; i < stmt->rows.count && !s->is_too_large; i++) {
        const Row *const row = stmt->rows.items[i];
        const Register fits = recast_expr(s, row->test).parts[0];
        if (fits == REGISTER_YES) {
            recast_statements(s, &row->body);
        } else if (fits != REGISTER_NO) {
            const Code body = code_of(s, &row->body);
            Aside rest;
            begin_aside(s, &rest);
            recast_rows(s, stmt, i + 1);
            put_if(s, fits, body, end_aside(s, &rest));
        }
        if (fits != REGISTER_NO)
            return;
    }
    put_requirement(s, stmt->has_else);
    recast_statements(s, &stmt->otherwise);
}

/* The names of a procedure's outermost block stay in scope for what comes after it. */
static void recast_ending(Specialiser *s, const Stmt *stmt)
{
    const Term result =
        recast_body(s, &stmt->body, stmt->variable != NULL ? stmt->variable->type : (Type){0}, false);
    if (stmt->variable != NULL)
        bind_variable(s, stmt->variable, result);
    EACH (const Stmt, inner, stmt->body) {
        const Term *const term =
            inner->variable != NULL ? table_get_for(&s->variables, inner->variable) : NULL;
        if (term != NULL && (inner->kind == STMT_LET || inner->kind == STMT_CHOOSE))
            hold_units(s, inner->variable->type, *term);
    }
    recast_statements(s, &stmt->otherwise);
}

static void recast_statement(Specialiser *s, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_DO:
        recast_expr(s, stmt->value);
        break;
    case STMT_LET:
        recast_let(s, stmt);
        break;
    case STMT_ASSIGN:
        recast_assignment(s, stmt);
        break;
    case STMT_IF:
        recast_branches(s, recast_expr(s, stmt->value).parts[0], &stmt->body, &stmt->otherwise);
        break;
    case STMT_WHILE:
        recast_while(s, stmt);
        break;
    case STMT_FOR:
        recast_for(s, stmt);
        break;
    case STMT_ROWS:
        recast_rows(s, stmt, 0);
        break;
    case STMT_BREAK:
        take_exit(s, s->exit);
        break;
    case STMT_RESULT:
        recast_result(s, stmt);
        break;
    case STMT_BODY:
        recast_ending(s, stmt);
        break;
    case STMT_NEED:
        recast_need(s, stmt);
        break;
    case STMT_GAIN:
        recast_gain(s, stmt);
        break;
    case STMT_CHOOSE:
        recast_choice(s, stmt);
        break;
    case STMT_PHASE:
    case STMT_TRIGGER:
        if (!procedure_exit(s)->is_question || statement_effects(&stmt->body) == 0)
            recast_statements_if(s, recast_and(s, REGISTER_YES, stmt->condition), &stmt->body);
        break;
    case STMT_SAY:
        EACH (const Expr, value, stmt->values)
            recast_expr(s, value);
        break;
    case STMT_EXPECT:
    case STMT_GIVE:
    case STMT_ODDS:
    case STMT_BOARD:
        put_requirement(s, REGISTER_NO);
    }
}

void recast_statements(Specialiser *s, const StmtList *statements)
{
    const size_t held = s->held.count;
    for (size_t i = 0; i < statements->count && !s->is_too_large && !procedure_exit(s)->is_over; i++) {
        const Stmt *const stmt = statements->items[i];
        const int32_t exits = s->exit->uses;
        const size_t held_before = s->held.count;
        recast_statement(s, stmt);
        if (stmt->kind != STMT_LET && stmt->kind != STMT_CHOOSE && stmt->kind != STMT_BODY)
            s->held.count = held_before;
        if (s->exit->uses == exits)
            continue;
        if (i + 1 < statements->count)
            recast_statements_if(s, put_not(s, s->exit->is_taken),
                                 &(StmtList){statements->items + i + 1, statements->count - i - 1, 0});
        break;
    }
    s->held.count = held;
}
