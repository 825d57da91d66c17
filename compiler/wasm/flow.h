/* A function as a graph of blocks, whose instructions work on any number of registers, and the passes over
 * it. */
#ifndef RAMROD_WASM_FLOW_H
#define RAMROD_WASM_FLOW_H

#include "wasm/tree.h"

typedef struct Block Block;
typedef struct Instruction Instruction;

typedef struct {
    ValueType type;
    uint32_t number; /* From 0, with the parameters first. */
    uint32_t definitions, uses;
    const Instruction *nested; /* Its definition, if that is written out at its one use. */
    uint32_t local;
} Register;

/* A piece of the function's frame on the stack in memory. */
typedef struct {
    uint32_t number, size, alignment;
    bool is_placed;
    uint32_t offset;
} Slot;

typedef enum { OPERAND_NONE, OPERAND_CONSTANT, OPERAND_REGISTER, OPERAND_SLOT, OPERAND_SYMBOL } OperandKind;

/* The sum of `bits` and a register's value, a slot's or a symbol's address, or nothing. Only a pointer in a
 * register has anything added to it. */
typedef struct {
    OperandKind kind;
    ValueType type;
    union {
        Register *reg;
        Slot *slot;
        Symbol *symbol;
    };
    int64_t bits;
} Operand;

struct Instruction {
    Opcode op;
    uint32_t count;
    Register *result;
    union {
        Symbol *callee;        /* OP_CALL */
        const Type *signature; /* OP_CALL_INDIRECT */
        const Case *cases;     /* OP_BR_TABLE: one for each successor but the last. */
    };
    Operand operands[];
};

typedef LIST(Block *) Blocks;

/* Its last instruction is OP_BR, OP_BR_IF (to the first successor if true), OP_BR_TABLE, OP_RETURN or
 * OP_UNREACHABLE. */
struct Block {
    LIST(Instruction *) code;
    Blocks successors;
    uint32_t number; /* Its place among the function's blocks. */
    bool is_reached;
};

typedef struct {
    Unit *unit;
    Arena *arena; /* For this function alone. */
    Symbol *function;
    Blocks blocks;
    LIST(Register *) registers;
    LIST(Slot *) slots;
    uint32_t parameter_count;

    /* From ir_assign_locals. */
    LIST(ValueType) locals; /* With the parameters. */
    uint32_t frame_size;
} Flow;

/* ---- flow.c ---- */

Register *ir_new_register(Flow *flow, ValueType type);
Instruction *ir_new_instruction(Flow *flow, Opcode op, Register *result, const Operand *operands,
                                uint32_t count);
Operand ir_constant(ValueType type, int64_t bits);
Operand ir_in_register(Register *reg);
Operand ir_offset(Operand address, int64_t bytes);
/* What the instruction gives, if that is plain without running it; otherwise OPERAND_NONE. */
Operand ir_simplified(Opcode op, ValueType type, const Operand *operands, uint32_t count);
Instruction *ir_last(const Block *block);
void ir_count_uses(Flow *flow);

/* ---- The passes, in the order that they first run ---- */

void ir_lower(Flow *flow);
/* Drops blocks that cannot be reached, and orders the rest so that only loops branch backward. */
void ir_order(Flow *flow);
/* Replaces registers by the constants, addresses and other registers that they are known to hold. */
void ir_propagate(Flow *flow);
/* Breaks each small slot whose address goes nowhere into registers. */
void ir_promote(Flow *flow);
/* Drops instructions whose results are never needed. */
void ir_prune(Flow *flow);
/* Finds a home for each register and slot: the operand stack, a local, or the frame. */
void ir_assign_locals(Flow *flow);

#endif
