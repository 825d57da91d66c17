/* WebAssembly's types and instructions, by their codes. The tree and the flow graph use them too, so an
 * operation is chosen once, by the parser, and has one meaning from then on. */
#ifndef RAMROD_WASM_OPCODES_H
#define RAMROD_WASM_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { VALUE_NONE = 0x40, VALUE_F64 = 0x7c, VALUE_I64 = 0x7e, VALUE_I32 = 0x7f } ValueType;

typedef enum {
    OP_UNREACHABLE = 0x00,
    OP_MOVE = 0x01, /* Gives its operand, and is never written out. */
    OP_BLOCK = 0x02,
    OP_LOOP,
    OP_IF,
    OP_END = 0x0b,
    OP_BR,
    OP_BR_IF,
    OP_BR_TABLE,
    OP_RETURN,
    OP_CALL,
    OP_CALL_INDIRECT,
    OP_DROP = 0x1a,
    OP_SELECT,
    OP_LOCAL_GET = 0x20,
    OP_LOCAL_SET,
    OP_LOCAL_TEE,
    OP_GLOBAL_GET,
    OP_GLOBAL_SET,
    OP_I32_LOAD = 0x28,
    OP_I64_LOAD,
    OP_F64_LOAD = 0x2b,
    OP_I32_LOAD8_S,
    OP_I32_LOAD8_U,
    OP_I32_LOAD16_S,
    OP_I32_LOAD16_U,
    OP_I32_STORE = 0x36,
    OP_I64_STORE,
    OP_F64_STORE = 0x39,
    OP_I32_STORE8,
    OP_I32_STORE16,
    OP_I32_CONST = 0x41,
    OP_I64_CONST,
    OP_F64_CONST = 0x44,
    OP_I32_EQZ,
    OP_I32_EQ,
    OP_I32_NE,
    OP_I32_LT_S,
    OP_I32_LT_U,
    OP_I32_GT_S,
    OP_I32_GT_U,
    OP_I32_LE_S,
    OP_I32_LE_U,
    OP_I32_GE_S,
    OP_I32_GE_U,
    OP_I64_EQ = 0x51,
    OP_I64_NE,
    OP_I64_LT_S,
    OP_I64_LT_U,
    OP_I64_GT_S,
    OP_I64_GT_U,
    OP_I64_LE_S,
    OP_I64_LE_U,
    OP_I64_GE_S,
    OP_I64_GE_U,
    OP_F64_EQ = 0x61,
    OP_F64_NE,
    OP_F64_LT,
    OP_F64_GT,
    OP_F64_LE,
    OP_F64_GE,
    OP_I32_CLZ,
    OP_I32_CTZ,
    OP_I32_POPCNT,
    OP_I32_ADD,
    OP_I32_SUB,
    OP_I32_MUL,
    OP_I32_DIV_S,
    OP_I32_DIV_U,
    OP_I32_REM_S,
    OP_I32_REM_U,
    OP_I32_AND,
    OP_I32_OR,
    OP_I32_XOR,
    OP_I32_SHL,
    OP_I32_SHR_S,
    OP_I32_SHR_U,
    OP_I64_CLZ = 0x79,
    OP_I64_CTZ,
    OP_I64_POPCNT,
    OP_I64_ADD,
    OP_I64_SUB,
    OP_I64_MUL,
    OP_I64_DIV_S,
    OP_I64_DIV_U,
    OP_I64_REM_S,
    OP_I64_REM_U,
    OP_I64_AND,
    OP_I64_OR,
    OP_I64_XOR,
    OP_I64_SHL,
    OP_I64_SHR_S,
    OP_I64_SHR_U,
    OP_F64_ABS = 0x99,
    OP_F64_NEG,
    OP_F64_CEIL,
    OP_F64_FLOOR,
    OP_F64_SQRT = 0x9f,
    OP_F64_ADD,
    OP_F64_SUB,
    OP_F64_MUL,
    OP_F64_DIV,
    OP_I32_WRAP = 0xa7,
    OP_I64_EXTEND_S = 0xac,
    OP_I64_EXTEND_U,
    OP_F64_FROM_I32_S = 0xb7,
    OP_F64_FROM_I32_U,
    OP_F64_FROM_I64_S,
    OP_F64_FROM_I64_U,
    OP_I32_EXTEND8_S = 0xc0,
    OP_I32_EXTEND16_S,
    /* These take two bytes. The conversions saturate, so they cannot trap. */
    OP_I32_FROM_F64_S = 0xfc02,
    OP_I32_FROM_F64_U,
    OP_I64_FROM_F64_S = 0xfc06,
    OP_I64_FROM_F64_U,
    OP_MEMORY_COPY = 0xfc0a,
    OP_MEMORY_FILL
} Opcode;

/* What a load or a store touches. */
typedef struct {
    uint32_t size; /* 0 if the instruction is neither. */
    ValueType type;
    bool is_store;
} Access;

Access wasm_access(Opcode op);
bool wasm_is_comparison(Opcode op);

/* A constant of any type is kept in 64 bits: an i32 with its sign extended, and a double as its bits. */
int64_t wasm_bits_of(double number);
/* False if it would trap, or is not worth folding. An operation on one value ignores `b`. */
bool wasm_fold(Opcode op, int64_t a, int64_t b, int64_t *result);

#endif
