/* Builds expressions, and converts them from one type to another. A value narrower than an int is always held
 * extended to 32 bits, as its own type would extend it. */
#include "wasm/parser.h"

static uint32_t deeper(uint32_t depth, const Expr *operand)
{
    return operand != NULL && operand->depth >= depth ? operand->depth + 1 : depth;
}

const Expr *c_node(Parser *p, Expr expr)
{
    expr.depth = deeper(deeper(expr.depth, expr.left), expr.right);
    if (expr.depth > C_MOST_DEPTH)
        C_REJECT(p, "this is nested too deeply");
    p->nodes_made++;
    Expr *const node = NEW(p->unit->arena, Expr);
    *node = expr;
    return node;
}

const Expr *c_constant(Parser *p, const Type *type, int64_t bits)
{
    return c_node(p,
                  (Expr){.kind = C_CONSTANT, .type = type, .bits = type->size == 8 ? bits : (int32_t)bits});
}

const Expr *c_operation(Parser *p, Opcode op, const Type *type, const Expr *left, const Expr *right)
{
    int64_t bits;
    if (left->kind == C_CONSTANT && (right == NULL || right->kind == C_CONSTANT) &&
        wasm_fold(op, left->bits, right != NULL ? right->bits : 0, &bits))
        return c_constant(p, type, bits);
    return c_node(p, (Expr){.kind = C_OPERATION, .op = op, .type = type, .left = left, .right = right});
}

const Expr *c_without_casts(const Expr *expr)
{
    while (expr->kind == C_CAST && expr->type->kind != C_VOID)
        expr = expr->left;
    return expr;
}

const Expr *c_decayed(Parser *p, const Expr *expr)
{
    if (expr->type->kind != C_ARRAY && expr->type->kind != C_FUNCTION)
        return expr;
    const Type *const target = expr->type->kind == C_ARRAY ? expr->type->target : expr->type;
    return c_node(p, (Expr){.kind = C_ADDRESS, .type = c_pointer_to(p->unit, target), .left = expr});
}

static const Expr *retyped(Parser *p, const Expr *expr, const Type *type)
{
    if (expr->type == type)
        return expr;
    /* This is what makes offsetof a constant. */
    StaticValue known;
    if (type->kind != C_VOID && c_static_value(expr, &known) && known.symbol == NULL)
        return c_constant(p, type, known.bits);
    return c_node(p, (Expr){.kind = C_CAST, .type = type, .left = expr});
}

static bool is_zero_or_one(const Expr *expr)
{
    if (expr->type->kind == C_BOOL)
        return true;
    expr = c_without_casts(expr);
    return expr->type->kind == C_BOOL || expr->kind == C_AND || expr->kind == C_OR ||
           (expr->kind == C_OPERATION && wasm_is_comparison(expr->op));
}

const Expr *c_truth(Parser *p, const Expr *expr)
{
    expr = c_decayed(p, expr);
    if (!c_is_scalar(expr->type))
        C_REJECT(p, "a condition must be a number or a pointer");
    if (is_zero_or_one(expr))
        return retyped(p, expr, &c_bool);
    const ValueType type = c_value_type(expr->type);
    const Opcode unequal = type == VALUE_I32 ? OP_I32_NE : type == VALUE_I64 ? OP_I64_NE : OP_F64_NE;
    return c_operation(p, unequal, &c_bool, expr, c_constant(p, expr->type, 0));
}

static const Expr *narrowed(Parser *p, const Expr *expr, const Type *type)
{
    if (type->is_unsigned)
        return c_operation(p, OP_I32_AND, type, expr, c_constant(p, &c_int, type->size == 1 ? 0xff : 0xffff));
    return c_operation(p, type->size == 1 ? OP_I32_EXTEND8_S : OP_I32_EXTEND16_S, type, expr, NULL);
}

/* Between two different types of WebAssembly. */
static Opcode conversion(const Type *from, const Type *to)
{
    if (from->kind == C_DOUBLE && to->size == 8)
        return to->is_unsigned ? OP_I64_FROM_F64_U : OP_I64_FROM_F64_S;
    if (from->kind == C_DOUBLE)
        return to->is_unsigned ? OP_I32_FROM_F64_U : OP_I32_FROM_F64_S;
    if (to->kind == C_DOUBLE && from->size == 8)
        return from->is_unsigned ? OP_F64_FROM_I64_U : OP_F64_FROM_I64_S;
    if (to->kind == C_DOUBLE)
        return from->is_unsigned ? OP_F64_FROM_I32_U : OP_F64_FROM_I32_S;
    return to->size != 8 ? OP_I32_WRAP : from->is_unsigned ? OP_I64_EXTEND_U : OP_I64_EXTEND_S;
}

const Expr *c_cast(Parser *p, const Expr *expr, const Type *type)
{
    expr = c_decayed(p, expr);
    const Type *const from = expr->type;
    if (type->kind == C_VOID || from == type)
        return retyped(p, expr, type);
    if (!c_is_scalar(from) || !c_is_scalar(type))
        C_REJECT(p, "this value is of the wrong type");
    if (type->kind == C_BOOL)
        return c_truth(p, expr);
    if (c_value_type(from) != c_value_type(type))
        expr = c_operation(p, conversion(from, type), c_promoted(type), expr, NULL);
    return type->size < 4 ? narrowed(p, expr, type) : retyped(p, expr, type);
}

const Expr *c_converted(Parser *p, const Expr *expr, const Type *type)
{
    expr = c_decayed(p, expr);
    const bool is_null = expr->kind == C_CONSTANT && expr->bits == 0 && c_is_integer(expr->type);
    const bool is_pointer = expr->type->kind == C_POINTER;
    if (type->kind == C_POINTER ? !is_pointer && !is_null : is_pointer && type->kind != C_BOOL)
        C_REJECT(p, "only a cast turns a pointer into a number, or a number into a pointer");
    if (type->kind == C_VOID && expr->type->kind != C_VOID)
        C_REJECT(p, "no value is wanted here");
    return c_cast(p, expr, type);
}

const Type *c_promoted(const Type *type)
{
    return c_is_integer(type) && type->size < 4 ? &c_int : type;
}

const Type *c_common_type(const Type *a, const Type *b)
{
    if (a->kind == C_DOUBLE || b->kind == C_DOUBLE)
        return &c_double;
    a = c_promoted(a);
    b = c_promoted(b);
    if (a->size != b->size)
        return a->size > b->size ? a : b;
    return a->is_unsigned ? a : b;
}
