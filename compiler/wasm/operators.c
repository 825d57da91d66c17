/* What each of C's operators means for the types of its operands. */
#include "wasm/parser.h"

#define FOR_INTEGERS(signed_op, unsigned_op) \
    { \
        {OP_I32_##signed_op, OP_I32_##unsigned_op}, \
        { \
            OP_I64_##signed_op, OP_I64_##unsigned_op \
        } \
    }

typedef struct {
    int precedence;
    Opcode for_integers[2][2]; /* By whether they are wide, and then unsigned. */
    Opcode for_doubles;        /* OP_UNREACHABLE if it does not take them. */
} Operator;

static const Operator OPERATORS[] = {
    [TOKEN_OR] = {.precedence = 1},
    [TOKEN_AND] = {.precedence = 2},
    ['|'] = {3, FOR_INTEGERS(OR, OR), OP_UNREACHABLE},
    ['^'] = {4, FOR_INTEGERS(XOR, XOR), OP_UNREACHABLE},
    ['&'] = {5, FOR_INTEGERS(AND, AND), OP_UNREACHABLE},
    [TOKEN_EQUAL] = {6, FOR_INTEGERS(EQ, EQ), OP_F64_EQ},
    [TOKEN_UNEQUAL] = {6, FOR_INTEGERS(NE, NE), OP_F64_NE},
    ['<'] = {7, FOR_INTEGERS(LT_S, LT_U), OP_F64_LT},
    ['>'] = {7, FOR_INTEGERS(GT_S, GT_U), OP_F64_GT},
    [TOKEN_AT_MOST] = {7, FOR_INTEGERS(LE_S, LE_U), OP_F64_LE},
    [TOKEN_AT_LEAST] = {7, FOR_INTEGERS(GE_S, GE_U), OP_F64_GE},
    [TOKEN_SHIFT_LEFT] = {8, FOR_INTEGERS(SHL, SHL), OP_UNREACHABLE},
    [TOKEN_SHIFT_RIGHT] = {8, FOR_INTEGERS(SHR_S, SHR_U), OP_UNREACHABLE},
    ['+'] = {9, FOR_INTEGERS(ADD, ADD), OP_F64_ADD},
    ['-'] = {9, FOR_INTEGERS(SUB, SUB), OP_F64_SUB},
    ['*'] = {10, FOR_INTEGERS(MUL, MUL), OP_F64_MUL},
    ['/'] = {10, FOR_INTEGERS(DIV_S, DIV_U), OP_F64_DIV},
    ['%'] = {10, FOR_INTEGERS(REM_S, REM_U), OP_UNREACHABLE},
};

int c_precedence(TokenKind mark)
{
    return (size_t)mark < COUNT_OF(OPERATORS) ? OPERATORS[mark].precedence : 0;
}

static _Noreturn void reject_operands(Parser *p)
{
    C_REJECT(p, "an operator here does not take values of these types");
}

/* ---- Binary operators ---- */

static const Expr *arithmetic(Parser *p, TokenKind mark, const Expr *left, const Expr *right)
{
    if (!c_is_arithmetic(left->type) || !c_is_arithmetic(right->type))
        reject_operands(p);
    const Operator *const meanings = &OPERATORS[mark];
    const Type *type = c_common_type(left->type, right->type);
    if (type->kind == C_DOUBLE && meanings->for_doubles == OP_UNREACHABLE)
        reject_operands(p);
    if (mark == TOKEN_SHIFT_LEFT || mark == TOKEN_SHIFT_RIGHT)
        type = c_promoted(left->type);
    const Opcode op = type->kind == C_DOUBLE ? meanings->for_doubles
                                             : meanings->for_integers[type->size == 8][type->is_unsigned];
    return c_operation(p, op, wasm_is_comparison(op) ? &c_int : type, c_cast(p, left, type),
                       c_cast(p, right, type));
}

static const Expr *size_of_target(Parser *p, const Expr *pointer)
{
    if (pointer->type->target->size == 0)
        C_REJECT(p, "the size of what this points to is not known");
    return c_constant(p, &c_int, pointer->type->target->size);
}

static const Expr *moved(Parser *p, TokenKind mark, const Expr *pointer, const Expr *count)
{
    const Expr *const size = size_of_target(p, pointer);
    const Expr *const stride = mark == '-' ? c_constant(p, &c_int, -size->bits) : size;
    const Expr *const bytes = arithmetic(p, '*', c_cast(p, count, &c_int), stride);
    return c_node(p, (Expr){.kind = C_OFFSET, .type = pointer->type, .left = pointer, .right = bytes});
}

static const Expr *with_pointer(Parser *p, TokenKind mark, const Expr *left, const Expr *right)
{
    if (wasm_is_comparison(OPERATORS[mark].for_doubles)) {
        const Type *const pointer = left->type->kind == C_POINTER ? left->type : right->type;
        return arithmetic(p, mark, c_cast(p, c_converted(p, left, pointer), &c_unsigned),
                          c_cast(p, c_converted(p, right, pointer), &c_unsigned));
    }
    if (mark == '+' && c_is_integer(left->type))
        return moved(p, mark, right, left);
    if ((mark == '+' || mark == '-') && c_is_integer(right->type))
        return moved(p, mark, left, right);
    if (mark != '-' || left->type->kind != right->type->kind)
        reject_operands(p);
    const Expr *const bytes = arithmetic(p, '-', c_cast(p, left, &c_int), c_cast(p, right, &c_int));
    return arithmetic(p, '/', bytes, size_of_target(p, left));
}

static const Expr *logical(Parser *p, ExprKind kind, const Expr *left, const Expr *right)
{
    left = c_truth(p, left);
    right = c_truth(p, right);
    if (left->kind == C_CONSTANT)
        return c_cast(p, (left->bits != 0) == (kind == C_AND) ? right : left, &c_int);
    return c_node(p, (Expr){.kind = kind, .type = &c_int, .left = left, .right = right});
}

const Expr *c_binary(Parser *p, TokenKind mark, const Expr *left, const Expr *right)
{
    if (mark == TOKEN_AND || mark == TOKEN_OR)
        return logical(p, mark == TOKEN_AND ? C_AND : C_OR, left, right);
    left = c_decayed(p, left);
    right = c_decayed(p, right);
    if (left->type->kind == C_POINTER || right->type->kind == C_POINTER)
        return with_pointer(p, mark, left, right);
    return arithmetic(p, mark, left, right);
}

/* A null pointer takes its type from the other arm, unless that is a mere void *. */
static bool is_null_beside(const Expr *arm, const Expr *pointer)
{
    return arm->kind == C_CONSTANT && (c_is_integer(arm->type) || pointer->type->target->kind != C_VOID);
}

const Expr *c_conditional(Parser *p, const Expr *test, const Expr *left, const Expr *right)
{
    test = c_truth(p, test);
    left = c_decayed(p, left);
    right = c_decayed(p, right);
    const Type *type = left->type;
    if (c_is_arithmetic(left->type) && c_is_arithmetic(right->type))
        type = c_common_type(left->type, right->type);
    else if (right->type->kind == C_VOID || (right->type->kind == C_POINTER && is_null_beside(left, right)))
        type = right->type;
    left = type->kind == C_VOID ? c_cast(p, left, type) : c_converted(p, left, type);
    right = type->kind == C_VOID ? c_cast(p, right, type) : c_converted(p, right, type);
    if (test->kind == C_CONSTANT && c_is_scalar(type))
        return test->bits != 0 ? left : right;
    return c_node(p, (Expr){.kind = C_CONDITIONAL,
                            .depth = test->depth + 1,
                            .type = type,
                            .test = test,
                            .left = left,
                            .right = right});
}

/* ---- Places ---- */

/* Fails unless the expression names a place. Gives its variable, if it is not reached through a pointer. */
static Symbol *variable_of(Parser *p, const Expr *place)
{
    while (place->kind == C_MEMBER)
        place = place->left;
    if (place->kind == C_DEREFERENCE)
        return NULL;
    if (place->kind != C_VARIABLE && place->kind != C_LITERAL)
        C_REJECT(p, "this is a value, and not a place that holds one");
    return place->symbol;
}

static void note_assignment(Parser *p, const Expr *target)
{
    Symbol *const variable = variable_of(p, target);
    if (target->type->size == 0 || target->type->kind == C_ARRAY)
        C_REJECT(p, "this cannot be assigned to");
    if (variable != NULL)
        variable->assignments++;
}

const Expr *c_assign(Parser *p, const Expr *target, const Expr *value)
{
    note_assignment(p, target);
    value = c_converted(p, value, target->type);
    return c_node(p, (Expr){.kind = C_ASSIGN, .type = target->type, .left = target, .right = value});
}

const Expr *c_update(Parser *p, TokenKind mark, const Expr *target, const Expr *value, bool gives_old)
{
    note_assignment(p, target);
    if (!c_is_arithmetic(value->type))
        reject_operands(p);
    const Expr *const old = c_node(p, (Expr){.kind = C_OLD, .type = target->type});
    const Expr *const given = c_node(p, (Expr){.kind = C_GIVEN, .type = value->type});
    const Expr *const updated = c_converted(p, c_binary(p, mark, old, given), target->type);
    return c_node(p, (Expr){.kind = C_UPDATE,
                            .type = target->type,
                            .left = target,
                            .right = value,
                            .updated = updated,
                            .gives_old = gives_old});
}

const Member *c_find_member(Parser *p, const Type *type, const Name *name)
{
    const bool has_members = c_is_record(type) && type->size > 0;
    const Member *const member = has_members ? table_get(&type->record->by_name, name->text) : NULL;
    if (member == NULL)
        C_REJECT(p, "this has no member called %s", name->text);
    return member;
}

const Expr *c_member(Parser *p, const Expr *record, const Name *name)
{
    for (;;) {
        const Member *const member = c_find_member(p, record->type, name);
        record =
            c_node(p, (Expr){.kind = C_MEMBER, .type = member->type, .left = record, .bits = member->offset});
        if (member->name != NULL)
            return record;
    }
}

/* ---- Unary operators ---- */

static const Expr *address_of(Parser *p, const Expr *place)
{
    Symbol *const variable = variable_of(p, place);
    if (variable != NULL)
        variable->is_address_taken = true;
    return c_node(p, (Expr){.kind = C_ADDRESS, .type = c_pointer_to(p->unit, place->type), .left = place});
}

const Expr *c_unary(Parser *p, TokenKind mark, const Expr *operand)
{
    if (mark == '&')
        return address_of(p, operand);
    if (mark == '!')
        return c_operation(p, OP_I32_EQZ, &c_int, c_truth(p, operand), NULL);
    operand = c_decayed(p, operand);
    if (mark == '*') {
        if (operand->type->kind != C_POINTER)
            C_REJECT(p, "this is not a pointer or an array");
        return c_node(p, (Expr){.kind = C_DEREFERENCE, .type = operand->type->target, .left = operand});
    }
    if (mark == '~')
        return arithmetic(p, '^', operand, c_constant(p, &c_int, -1));
    if (mark == '+')
        return arithmetic(p, '*', operand, c_constant(p, &c_int, 1));
    if (operand->type->kind == C_DOUBLE)
        return c_operation(p, OP_F64_NEG, &c_double, operand, NULL);
    return arithmetic(p, '-', c_constant(p, &c_int, 0), operand);
}
