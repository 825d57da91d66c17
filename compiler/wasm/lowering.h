/* Turns a function's tree into its flow graph, with small functions inlined. The value of a struct, a union
 * or an array is the address at which it can be read. */
#ifndef RAMROD_WASM_LOWERING_H
#define RAMROD_WASM_LOWERING_H

#include "wasm/flow.h"

/* Where a value is kept. A variable that never changes may be any operand. */
typedef struct {
    Operand operand;
    bool is_in_memory; /* At that address. */
} Place;

/* One copy of a function's body. */
typedef struct Activation {
    const Symbol *function;
    struct Activation *caller; /* NULL unless it is inlined. */
    uint32_t callers;
    Place *locals;
    Block **labels;
    Block *after_break, *after_continue;
    /* Returning stores the result and goes on at `after_return`. In a call that is only tested, it goes
     * there if the result is true and to `if_false` if not. */
    Place result;
    Block *after_return, *if_false;
} Activation;

typedef struct {
    Flow *flow;
    Block *block; /* Whatever is added to one that is not reached is dropped. */
    Activation *activation;
    Operand old, given; /* For C_OLD and C_GIVEN. */
    uint32_t depth;
    uint32_t room; /* The nodes that inlining and unrolling may still add. */
} Lowering;

/* ---- lower_blocks.c ---- */

Block *lower_new_block(Lowering *l);
/* Falls into the block, and goes on there. */
void lower_enter(Lowering *l, Block *block);
/* Ends the block, and goes on in one that is not reached. */
Instruction *lower_leave(Lowering *l, Opcode op, Operand operand, Block *const *successors, size_t count);
void lower_jump(Lowering *l, Block *target);
void lower_add(Lowering *l, Instruction *instruction);
/* Gives its result, unless the type is VALUE_NONE. */
Operand lower_emit(Lowering *l, Opcode op, ValueType type, const Operand *operands, uint32_t count);
Place lower_new_register(Lowering *l, ValueType type);
Place lower_new_slot(Lowering *l, const Type *type, uint32_t alignment);
/* A register for a scalar, and otherwise a slot. */
Place lower_new_place(Lowering *l, const Type *type);

/* ---- lower_memory.c ---- */

Place lower_at(Operand address);
Operand lower_read(Lowering *l, Place place, const Type *type);
void lower_write(Lowering *l, Place place, const Type *type, Operand value);
void lower_clear(Lowering *l, Operand address, const Type *type);
/* False unless the call is of memcpy, memmove or memset. */
bool lower_memory_call(Lowering *l, const Symbol *callee, const Expr *call, Operand *result);

/* ---- lower_expressions.c ---- */

Operand lower_value(Lowering *l, const Expr *expr);
void lower_branch(Lowering *l, const Expr *test, Block *if_true, Block *if_false);
/* Gives a local its place, and its first value if it has one. */
void lower_declare(Lowering *l, const Symbol *local);
Place lower_place_for(Lowering *l, const Symbol *local);

/* ---- lower_statements.c ---- */

void lower_statements(Lowering *l, const Stmt *first);

/* ---- lower_calls.c ---- */

Operand lower_call(Lowering *l, const Expr *call);
/* False, with nothing done, unless the call is inlined. */
bool lower_tested_call(Lowering *l, const Expr *call, Block *if_true, Block *if_false);
void lower_return(Lowering *l, const Expr *value);

#endif
