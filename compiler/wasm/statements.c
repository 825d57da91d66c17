/* Reads statements. Runs of labels and of `else if` are read by loops, since they may be of any length. */
#include "wasm/parser.h"

#include <stdlib.h>
#include <string.h>

static void read_statement(Parser *p, Sequence *sequence);

Stmt *c_add_statement(Parser *p, Sequence *sequence, StmtKind kind)
{
    Stmt *const stmt = NEW(p->unit->arena, Stmt);
    stmt->kind = kind;
    p->nodes_made++;
    if (sequence->last != NULL)
        sequence->last->next = stmt;
    else
        sequence->first = stmt;
    return sequence->last = stmt;
}

/* Gives a list, since labels are statements of their own. */
static const Stmt *read_body(Parser *p)
{
    Sequence body = {0};
    read_statement(p, &body);
    return body.first;
}

static const Expr *read_bracketed(Parser *p)
{
    c_expect(p, '(');
    const Expr *const expr = c_expression(p);
    c_expect(p, ')');
    return expr;
}

/* ---- Labels ---- */

static Label *label_called(Parser *p, Name *name)
{
    if (name->label == NULL || name->label->function != p->function) {
        name->label = NEW(p->unit->arena, Label);
        *name->label = (Label){p->function, name->text, p->token.at, p->function->label_count++, false};
        PUSH(p->unit->arena, p->labels, name->label);
    }
    return name->label;
}

static uint32_t read_named_label(Parser *p)
{
    Label *const label = label_called(p, c_take(p).name);
    if (label->is_defined)
        C_REJECT(p, "the label %s is defined twice", label->name);
    label->is_defined = true;
    return label->number;
}

static uint32_t read_case_label(Parser *p)
{
    if (p->open_switch == NULL)
        C_REJECT(p, "this is not in a switch");
    Cases *const cases = p->open_switch->cases;
    const uint32_t label = p->function->label_count++;
    if (c_take(p).kind == KEYWORD_CASE) {
        const int64_t value = c_constant_integer(p);
        const Case added = {p->open_switch->value->type->size == 8 ? value : (int32_t)value, label};
        PUSH(p->unit->arena, cases->list, added);
    } else if (cases->has_default) {
        C_REJECT(p, "this switch has two defaults");
    } else {
        cases->has_default = true;
        cases->default_label = label;
    }
    return label;
}

static bool is_at_label(const Parser *p)
{
    return p->token.kind == KEYWORD_CASE || p->token.kind == KEYWORD_DEFAULT ||
           (p->token.kind == TOKEN_NAME && p->ahead.kind == ':');
}

static void read_labels(Parser *p, Sequence *sequence)
{
    while (is_at_label(p)) {
        Stmt *const stmt = c_add_statement(p, sequence, C_LABEL);
        stmt->label = p->token.kind == TOKEN_NAME ? read_named_label(p) : read_case_label(p);
        stmt->has_label = true;
        p->labels_passed++;
        c_expect(p, ':');
    }
}

/* ---- Statements that hold others ---- */

static bool is_at_declaration(const Parser *p)
{
    if (p->token.kind == KEYWORD_STATIC_ASSERT)
        return true;
    return c_starts_type(&p->token) && !is_at_label(p);
}

/* The scope is the caller's to open. */
static const Stmt *read_items(Parser *p)
{
    Sequence items = {0};
    c_expect(p, '{');
    while (!c_accept(p, '}')) {
        if (is_at_declaration(p))
            c_declaration(p, &items);
        else
            read_statement(p, &items);
    }
    return items.first;
}

static void read_if(Parser *p, Stmt *stmt)
{
    for (;;) {
        stmt->value = c_truth(p, read_bracketed(p));
        stmt->body = read_body(p);
        if (!c_accept(p, KEYWORD_ELSE))
            return;
        if (!c_accept(p, KEYWORD_IF)) {
            stmt->otherwise = read_body(p);
            return;
        }
        Stmt *const next = c_add_statement(p, &(Sequence){0}, C_IF);
        stmt->otherwise = next;
        stmt = next;
    }
}

static void read_loop_body(Parser *p, Stmt *loop)
{
    const uint32_t nodes_before = p->nodes_made, labels_before = p->labels_passed;
    p->open_loops++;
    loop->body = read_body(p);
    p->open_loops--;
    loop->size = p->nodes_made - nodes_before;
    loop->has_label = p->labels_passed != labels_before;
}

/* It becomes a block of its first clause and a `while`. */
static void read_for(Parser *p, Stmt *block)
{
    Sequence items = {0};
    c_expect(p, '(');
    if (is_at_declaration(p)) {
        c_declaration(p, &items);
    } else if (!c_accept(p, ';')) {
        c_add_statement(p, &items, C_EXPRESSION)->value = c_expression(p);
        c_expect(p, ';');
    }
    Symbol *const declared = items.last != NULL ? items.last->symbol : NULL;
    Stmt *const loop = c_add_statement(p, &items, C_WHILE);
    loop->symbol = declared;
    loop->value = p->token.kind == ';' ? c_constant(p, &c_bool, true) : c_truth(p, c_expression(p));
    c_expect(p, ';');
    loop->step = p->token.kind == ')' ? NULL : c_expression(p);
    c_expect(p, ')');
    read_loop_body(p, loop);
    block->body = items.first;
}

static void read_do(Parser *p, Stmt *loop)
{
    read_loop_body(p, loop);
    if (!c_accept(p, KEYWORD_WHILE))
        c_expected(p, "'while'");
    loop->value = c_truth(p, read_bracketed(p));
    c_expect(p, ';');
}

static int compare_cases(const void *a, const void *b)
{
    const int64_t first = ((const Case *)a)->bits, second = ((const Case *)b)->bits;
    return (first > second) - (first < second);
}

static void read_switch(Parser *p, Stmt *stmt)
{
    const Position at = p->token.at;
    const Expr *const subject = read_bracketed(p);
    if (!c_is_integer(subject->type))
        c_fail(p->unit, at, "a switch needs an integer");
    stmt->value = c_cast(p, subject, c_promoted(subject->type));
    Cases *const cases = stmt->cases = NEW(p->unit->arena, Cases);
    Stmt *const outer = p->open_switch;
    p->open_switch = stmt;
    stmt->body = read_body(p);
    p->open_switch = outer;
    if (cases->list.count > 1)
        qsort(cases->list.items, cases->list.count, sizeof(Case), compare_cases);
    for (size_t i = 1; i < cases->list.count; i++) {
        if (cases->list.items[i].bits == cases->list.items[i - 1].bits)
            c_fail(p->unit, at, "this switch has two cases for %lld", (long long)cases->list.items[i].bits);
    }
}

/* ---- Any statement ---- */

static void read_return(Parser *p, Stmt *stmt)
{
    const Type *const result = p->function->type->target;
    if (p->token.kind != ';')
        stmt->value = c_converted(p, c_expression(p), result);
    else if (result->kind != C_VOID)
        C_REJECT(p, "%s must return a value", p->function->name);
}

/* One that holds no other statement, and ends with a semicolon. */
static void read_simple(Parser *p, Stmt *stmt)
{
    if (c_accept(p, KEYWORD_RETURN)) {
        stmt->kind = C_RETURN;
        read_return(p, stmt);
    } else if (c_accept(p, KEYWORD_GOTO)) {
        stmt->kind = C_GOTO;
        stmt->label = label_called(p, c_expect_name(p))->number;
    } else if (p->token.kind == KEYWORD_BREAK || p->token.kind == KEYWORD_CONTINUE) {
        stmt->kind = p->token.kind == KEYWORD_BREAK ? C_BREAK : C_CONTINUE;
        if (p->open_loops == 0 && (stmt->kind == C_CONTINUE || p->open_switch == NULL))
            C_REJECT(p, "this is not in a loop");
        c_take(p);
    } else if (p->token.kind != ';') {
        stmt->kind = C_EXPRESSION;
        stmt->value = c_expression(p);
    }
    c_expect(p, ';');
}

static void read_statement(Parser *p, Sequence *sequence)
{
    read_labels(p, sequence);
    c_descend(p->unit, p->token.at);
    const size_t scope = c_open_scope(p);
    const uint32_t labels_before = p->labels_passed;
    Stmt *const stmt = c_add_statement(p, sequence, C_BLOCK);
    if (p->token.kind == '{') {
        stmt->body = read_items(p);
    } else if (c_accept(p, KEYWORD_IF)) {
        stmt->kind = C_IF;
        read_if(p, stmt);
    } else if (c_accept(p, KEYWORD_FOR)) {
        read_for(p, stmt);
    } else if (c_accept(p, KEYWORD_WHILE)) {
        stmt->kind = C_WHILE;
        stmt->value = c_truth(p, read_bracketed(p));
        read_loop_body(p, stmt);
    } else if (c_accept(p, KEYWORD_DO)) {
        stmt->kind = C_DO;
        read_do(p, stmt);
    } else if (c_accept(p, KEYWORD_SWITCH)) {
        stmt->kind = C_SWITCH;
        read_switch(p, stmt);
    } else {
        read_simple(p, stmt);
    }
    stmt->has_label = p->labels_passed != labels_before;
    c_close_scope(p, scope);
    c_ascend(p->unit);
}

void c_function_body(Parser *p, Symbol *function)
{
    if (function->is_defined)
        C_REJECT(p, "%s is defined twice", function->name);
    function->is_defined = true;
    function->at = p->token.at;
    p->function = function;
    p->labels.count = 0;
    const size_t scope = c_open_scope(p);
    for (uint32_t i = 0; i < function->type->length; i++) {
        Symbol *const parameter = function->type->parameters[i];
        if (parameter->name == NULL)
            C_REJECT(p, "a parameter of %s has no name", function->name);
        parameter->number = function->local_count++;
        parameter->scope = p->scope;
        c_bind(p, &c_name(p->unit, parameter->name, strlen(parameter->name))->symbol, parameter);
    }
    const uint32_t nodes_before = p->nodes_made;
    Stmt *const body = c_add_statement(p, &(Sequence){0}, C_BLOCK);
    body->body = read_items(p);
    body->size = p->nodes_made - nodes_before;
    function->body = body;
    c_close_scope(p, scope);
    EACH (const Label, label, p->labels) {
        if (!label->is_defined)
            c_fail(p->unit, label->at, "there is no label %s", label->name);
    }
    p->function = NULL;
}
