/* What instructions do, for working them out while compiling. */
#include "wasm/opcodes.h"

#include <string.h>

Access wasm_access(Opcode op)
{
    switch (op) {
    case OP_I32_LOAD8_S:
    case OP_I32_LOAD8_U:
    case OP_I32_STORE8:
        return (Access){1, VALUE_I32, op == OP_I32_STORE8};
    case OP_I32_LOAD16_S:
    case OP_I32_LOAD16_U:
    case OP_I32_STORE16:
        return (Access){2, VALUE_I32, op == OP_I32_STORE16};
    case OP_I32_LOAD:
    case OP_I32_STORE:
        return (Access){4, VALUE_I32, op == OP_I32_STORE};
    case OP_I64_LOAD:
    case OP_I64_STORE:
        return (Access){8, VALUE_I64, op == OP_I64_STORE};
    case OP_F64_LOAD:
    case OP_F64_STORE:
        return (Access){8, VALUE_F64, op == OP_F64_STORE};
    default:
        return (Access){0, VALUE_NONE, false};
    }
}

/* The specification numbers like instructions in runs, and in the same order for both widths. */
static bool is_in_run(Opcode op, Opcode first, Opcode last)
{
    return (unsigned)op - (unsigned)first <= (unsigned)last - (unsigned)first;
}

bool wasm_is_comparison(Opcode op)
{
    return is_in_run(op, OP_I32_EQZ, OP_F64_GE);
}

int64_t wasm_bits_of(double number)
{
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static double double_of(int64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static bool give(int64_t *result, int64_t value)
{
    *result = value;
    return true;
}

static bool fold_wide(Opcode op, int64_t a, int64_t b, int64_t *result)
{
    const uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (op) {
    case OP_I64_EQ:
        return give(result, a == b);
    case OP_I64_NE:
        return give(result, a != b);
    case OP_I64_LT_S:
        return give(result, a < b);
    case OP_I64_LT_U:
        return give(result, x < y);
    case OP_I64_GT_S:
        return give(result, a > b);
    case OP_I64_GT_U:
        return give(result, x > y);
    case OP_I64_LE_S:
        return give(result, a <= b);
    case OP_I64_LE_U:
        return give(result, x <= y);
    case OP_I64_GE_S:
        return give(result, a >= b);
    case OP_I64_GE_U:
        return give(result, x >= y);
    case OP_I64_ADD:
        return give(result, (int64_t)(x + y));
    case OP_I64_SUB:
        return give(result, (int64_t)(x - y));
    case OP_I64_MUL:
        return give(result, (int64_t)(x * y));
    case OP_I64_DIV_S:
        return b != 0 && give(result, b == -1 ? (int64_t)(0 - x) : a / b);
    case OP_I64_DIV_U:
        return b != 0 && give(result, (int64_t)(x / y));
    case OP_I64_REM_S:
        return b != 0 && give(result, b == -1 ? 0 : a % b);
    case OP_I64_REM_U:
        return b != 0 && give(result, (int64_t)(x % y));
    case OP_I64_AND:
        return give(result, a & b);
    case OP_I64_OR:
        return give(result, a | b);
    case OP_I64_XOR:
        return give(result, a ^ b);
    case OP_I64_SHL:
        return give(result, (int64_t)(x << y % 64));
    case OP_I64_SHR_S:
        return give(result, a >> y % 64);
    case OP_I64_SHR_U:
        return give(result, (int64_t)(x >> y % 64));
    default:
        return false;
    }
}

static bool fold_narrow(Opcode op, int64_t a, int64_t b, int64_t *result)
{
    if (op == OP_I32_DIV_U || op == OP_I32_REM_U || op == OP_I32_SHR_U) {
        a = (uint32_t)a;
        b = (uint32_t)b;
    }
    if (is_in_run(op, OP_I32_SHL, OP_I32_SHR_U))
        b &= 31;
    return fold_wide((Opcode)(op - OP_I32_ADD + OP_I64_ADD), a, b, result) && give(result, (int32_t)*result);
}

static bool fold_double(Opcode op, double a, double b, int64_t *result)
{
    switch (op) {
    case OP_F64_EQ:
        return give(result, a == b);
    case OP_F64_NE:
        return give(result, a != b);
    case OP_F64_LT:
        return give(result, a < b);
    case OP_F64_GT:
        return give(result, a > b);
    case OP_F64_LE:
        return give(result, a <= b);
    case OP_F64_GE:
        return give(result, a >= b);
    case OP_F64_NEG:
        return give(result, wasm_bits_of(-a));
    case OP_F64_ADD:
        return give(result, wasm_bits_of(a + b));
    case OP_F64_SUB:
        return give(result, wasm_bits_of(a - b));
    case OP_F64_MUL:
        return give(result, wasm_bits_of(a * b));
    case OP_F64_DIV:
        return b != 0 && give(result, wasm_bits_of(a / b));
    case OP_I32_FROM_F64_S:
        return a >= -0x1p31 && a < 0x1p31 && give(result, (int32_t)a);
    case OP_I32_FROM_F64_U:
        return a >= 0 && a < 0x1p32 && give(result, (int32_t)(uint32_t)a);
    case OP_I64_FROM_F64_S:
        return a >= -0x1p63 && a < 0x1p63 && give(result, (int64_t)a);
    case OP_I64_FROM_F64_U:
        return a >= 0 && a < 0x1p64 && give(result, (int64_t)(uint64_t)a);
    default:
        return false;
    }
}

bool wasm_fold(Opcode op, int64_t a, int64_t b, int64_t *result)
{
    /* Extending the sign keeps the order of unsigned numbers too. */
    if (is_in_run(op, OP_I32_EQ, OP_I32_GE_U))
        return fold_wide((Opcode)(op - OP_I32_EQ + OP_I64_EQ), a, b, result);
    if (is_in_run(op, OP_I32_ADD, OP_I32_SHR_U))
        return fold_narrow(op, a, b, result);
    switch (op) {
    case OP_I32_EQZ:
        return give(result, a == 0);
    case OP_I32_WRAP:
        return give(result, (int32_t)a);
    case OP_I32_EXTEND8_S:
        return give(result, (int8_t)a);
    case OP_I32_EXTEND16_S:
        return give(result, (int16_t)a);
    case OP_I64_EXTEND_S:
        return give(result, a);
    case OP_I64_EXTEND_U:
        return give(result, (uint32_t)a);
    case OP_F64_FROM_I32_S:
    case OP_F64_FROM_I64_S:
        return give(result, wasm_bits_of((double)a));
    case OP_F64_FROM_I32_U:
        return give(result, wasm_bits_of((uint32_t)a));
    case OP_F64_FROM_I64_U:
        return give(result, wasm_bits_of((double)(uint64_t)a));
    default:
        return fold_wide(op, a, b, result) || fold_double(op, double_of(a), double_of(b), result);
    }
}
