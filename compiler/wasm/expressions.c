/* Reads expressions, by climbing precedences. */
#include "wasm/parser.h"

#include <string.h>

typedef LIST(const Expr *) Exprs;

/* GCC's functions that are one instruction. */
static const struct {
    const char *name;
    Opcode op;
    const Type *takes, *gives;
} BUILT_INS[] = {
    {"__builtin_clz", OP_I32_CLZ, &c_unsigned, &c_int},
    {"__builtin_ctz", OP_I32_CTZ, &c_unsigned, &c_int},
    {"__builtin_popcount", OP_I32_POPCNT, &c_unsigned, &c_int},
    {"__builtin_clzll", OP_I64_CLZ, &c_uint64, &c_int},
    {"__builtin_ctzll", OP_I64_CTZ, &c_uint64, &c_int},
    {"__builtin_popcountll", OP_I64_POPCNT, &c_uint64, &c_int},
    {"__builtin_fabs", OP_F64_ABS, &c_double, &c_double},
    {"__builtin_ceil", OP_F64_CEIL, &c_double, &c_double},
    {"__builtin_floor", OP_F64_FLOOR, &c_double, &c_double},
    {"__builtin_sqrt", OP_F64_SQRT, &c_double, &c_double},
};

static const Expr *read_unary(Parser *p);

/* ---- Names and calls ---- */

static const Expr *read_built_in(Parser *p, const Name *name)
{
    if (strcmp(name->text, "__builtin_expect") == 0) {
        c_expect(p, '(');
        const Expr *const value = c_converted(p, c_assignment(p), &c_int);
        c_expect(p, ',');
        c_constant_integer(p);
        c_expect(p, ')');
        return value;
    }
    for (size_t i = 0; i < COUNT_OF(BUILT_INS); i++) {
        if (strcmp(name->text, BUILT_INS[i].name) == 0) {
            c_expect(p, '(');
            const Expr *const value = c_converted(p, c_assignment(p), BUILT_INS[i].takes);
            c_expect(p, ')');
            return c_cast(p, c_operation(p, BUILT_INS[i].op, value->type, value, NULL), BUILT_INS[i].gives);
        }
    }
    C_REJECT(p, starts_with(name->text, "__builtin_") ? "%s is not supported" : "%s is not declared",
             name->text);
}

static const Expr *read_name(Parser *p)
{
    if (c_starts_type(&p->token))
        c_expected(p, "a value");
    const Name *const name = c_take(p).name;
    Symbol *const symbol = name->symbol;
    if (symbol == NULL)
        return read_built_in(p, name);
    if (symbol->kind == SYMBOL_ENUMERATOR)
        return c_constant(p, &c_int, symbol->value);
    return c_node(p, (Expr){.kind = C_VARIABLE, .type = symbol->type, .symbol = symbol});
}

static const Expr *read_call(Parser *p, const Expr *callee)
{
    callee = c_decayed(p, callee);
    if (callee->type->kind != C_POINTER || callee->type->target->kind != C_FUNCTION)
        C_REJECT(p, "this is not a function");
    const Type *const type = callee->type->target;
    Expr call = {.kind = C_CALL, .type = type->target, .left = callee};
    call.arguments = NEW_ARRAY(p->unit->arena, const Expr *, type->length + 1);
    uint32_t count = 0;
    for (; count < type->length && p->token.kind != ')'; count++) {
        if (count > 0)
            c_expect(p, ',');
        const Expr *const argument = c_converted(p, c_assignment(p), type->parameters[count]->type);
        call.arguments[count] = argument;
        call.depth = argument->depth >= call.depth ? argument->depth + 1 : call.depth;
    }
    if (count < type->length || !c_accept(p, ')'))
        C_REJECT(p, "this function takes %u argument%s", (unsigned)type->length,
                 type->length == 1 ? "" : "s");
    return c_node(p, call);
}

/* ---- Operands ---- */

static const Expr *read_compound_literal(Parser *p, const Type *type)
{
    Symbol *const symbol = c_new_symbol(p, p->function != NULL ? SYMBOL_LOCAL : SYMBOL_DATA, NULL, type);
    c_initialise(p, symbol);
    Expr literal = {.kind = C_VARIABLE, .type = symbol->type, .symbol = symbol};
    if (p->function != NULL) {
        literal.kind = C_LITERAL;
        symbol->number = p->function->local_count++;
        for (size_t i = 0; i < symbol->initialiser->parts.count; i++) {
            const Expr *const value = symbol->initialiser->parts.items[i].value;
            literal.depth = value != NULL && value->depth >= literal.depth ? value->depth + 1 : literal.depth;
        }
    }
    return c_node(p, literal);
}

static const Expr *read_primary(Parser *p)
{
    switch (p->token.kind) {
    case TOKEN_NAME:
        return read_name(p);
    case TOKEN_NUMBER:
        return c_number_literal(p);
    case TOKEN_CHARACTER:
        return c_character_literal(p);
    case TOKEN_STRING:
        return c_string_literal(p);
    default:
        break;
    }
    if (!c_accept(p, '('))
        c_expected(p, "a value");
    const Expr *const inner = c_expression(p);
    c_expect(p, ')');
    return inner;
}

static const Expr *stepped(Parser *p, TokenKind mark, const Expr *target, bool gives_old)
{
    return c_update(p, mark == TOKEN_INCREMENT ? '+' : '-', target, c_constant(p, &c_int, 1), gives_old);
}

static const Expr *read_suffixes(Parser *p, const Expr *expr)
{
    for (;;) {
        if (c_accept(p, '(')) {
            expr = read_call(p, expr);
        } else if (c_accept(p, '[')) {
            expr = c_unary(p, '*', c_binary(p, '+', expr, c_expression(p)));
            c_expect(p, ']');
        } else if (c_accept(p, '.')) {
            expr = c_member(p, expr, c_expect_name(p));
        } else if (c_accept(p, TOKEN_ARROW)) {
            const Expr *const record = c_unary(p, '*', expr);
            expr = c_member(p, record, c_expect_name(p));
        } else if (p->token.kind == TOKEN_INCREMENT || p->token.kind == TOKEN_DECREMENT) {
            expr = stepped(p, c_take(p).kind, expr, true);
        } else {
            return expr;
        }
    }
}

/* NULL if no type in brackets comes next. */
static const Type *accept_bracketed_type(Parser *p)
{
    if (p->token.kind != '(' || !c_starts_type(&p->ahead))
        return NULL;
    c_take(p);
    const Type *const type = c_type_name(p);
    c_expect(p, ')');
    return type;
}

static const Expr *read_measurement(Parser *p, TokenKind keyword)
{
    const Type *type = accept_bracketed_type(p);
    if (type == NULL)
        type = read_unary(p)->type;
    else if (p->token.kind == '{')
        type = read_suffixes(p, read_compound_literal(p, type))->type;
    if (type->size == 0)
        C_REJECT(p, "the size of this is not known");
    return c_constant(p, &c_unsigned, keyword == KEYWORD_SIZEOF ? type->size : type->alignment);
}

static const Expr *read_operand(Parser *p)
{
    const TokenKind mark = p->token.kind;
    if (mark == '&' || mark == '*' || mark == '+' || mark == '-' || mark == '~' || mark == '!') {
        c_take(p);
        return c_unary(p, mark, read_unary(p));
    }
    if (c_accept(p, TOKEN_INCREMENT) || c_accept(p, TOKEN_DECREMENT))
        return stepped(p, mark, read_unary(p), false);
    if (c_accept(p, KEYWORD_SIZEOF) || c_accept(p, KEYWORD_ALIGNOF))
        return read_measurement(p, mark);
    const Type *const type = accept_bracketed_type(p);
    if (type != NULL && p->token.kind != '{')
        return c_cast(p, read_unary(p), type);
    return read_suffixes(p, type != NULL ? read_compound_literal(p, type) : read_primary(p));
}

static const Expr *read_unary(Parser *p)
{
    c_descend(p->unit, p->token.at);
    const Expr *const expr = read_operand(p);
    c_ascend(p->unit);
    return expr;
}

/* ---- Operators ---- */

static const Expr *read_binary(Parser *p, int least_precedence);

/* A run of && or of || means the same however it is grouped, so a long one need not make a deep tree. */
static const Expr *balanced(Parser *p, TokenKind mark, const Expr *const *operands, size_t count)
{
    if (count == 1)
        return operands[0];
    const Expr *const left = balanced(p, mark, operands, count / 2);
    return c_binary(p, mark, left, balanced(p, mark, operands + count / 2, count - count / 2));
}

static const Expr *read_logical_run(Parser *p, TokenKind mark, const Expr *first)
{
    Exprs operands = {0};
    PUSH(p->unit->arena, operands, first);
    while (c_accept(p, mark)) {
        const Expr *const next = read_binary(p, c_precedence(mark) + 1);
        PUSH(p->unit->arena, operands, next);
    }
    return balanced(p, mark, operands.items, operands.count);
}

static const Expr *read_binary(Parser *p, int least_precedence)
{
    const Expr *expr = read_unary(p);
    for (TokenKind mark; c_precedence(mark = p->token.kind) >= least_precedence;) {
        c_descend(p->unit, p->token.at);
        if (mark == TOKEN_AND || mark == TOKEN_OR) {
            expr = read_logical_run(p, mark, expr);
        } else {
            c_take(p);
            expr = c_binary(p, mark, expr, read_binary(p, c_precedence(mark) + 1));
        }
        c_ascend(p->unit);
    }
    return expr;
}

static const Expr *read_conditional(Parser *p)
{
    const Expr *const test = read_binary(p, 1);
    if (!c_accept(p, '?'))
        return test;
    c_descend(p->unit, p->token.at);
    const Expr *const left = c_expression(p);
    c_expect(p, ':');
    const Expr *const right = read_conditional(p);
    c_ascend(p->unit);
    return c_conditional(p, test, left, right);
}

const Expr *c_assignment(Parser *p)
{
    const Expr *const target = read_conditional(p);
    if (p->token.kind != '=' && p->token.kind != TOKEN_UPDATE)
        return target;
    const TokenKind operation = p->token.kind == '=' ? '=' : p->token.operation;
    c_descend(p->unit, c_take(p).at);
    const Expr *const value = c_assignment(p);
    c_ascend(p->unit);
    return operation == '=' ? c_assign(p, target, value) : c_update(p, operation, target, value, false);
}

const Expr *c_expression(Parser *p)
{
    const Expr *expr = c_assignment(p);
    while (c_accept(p, ',')) {
        const Expr *const right = c_decayed(p, c_assignment(p));
        expr = c_node(p, (Expr){.kind = C_COMMA, .type = right->type, .left = expr, .right = right});
    }
    return expr;
}

int64_t c_constant_integer(Parser *p)
{
    const Expr *const expr = read_conditional(p);
    if (expr->kind != C_CONSTANT || !c_is_integer(expr->type))
        C_REJECT(p, "this must be a constant integer");
    return c_cast(p, expr, &c_int64)->bits;
}
