/* The parts of a flow graph. */
#include "wasm/flow.h"

#include <string.h>

Register *ir_new_register(Flow *flow, ValueType type)
{
    Register *const reg = NEW(flow->arena, Register);
    *reg = (Register){.type = type, .number = (uint32_t)flow->registers.count};
    PUSH(flow->arena, flow->registers, reg);
    return reg;
}

Instruction *ir_new_instruction(Flow *flow, Opcode op, Register *result, const Operand *operands,
                                uint32_t count)
{
    c_spend(flow->unit, flow->function->at, 1);
    Instruction *const instruction = arena_alloc(flow->arena, sizeof *instruction + count * sizeof *operands);
    instruction->op = op;
    instruction->count = count;
    instruction->result = result;
    if (count > 0)
        memcpy(instruction->operands, operands, count * sizeof *operands);
    return instruction;
}

Operand ir_constant(ValueType type, int64_t bits)
{
    return (Operand){.kind = OPERAND_CONSTANT, .type = type, .bits = bits};
}

Operand ir_in_register(Register *reg)
{
    return (Operand){.kind = OPERAND_REGISTER, .type = reg->type, .reg = reg};
}

Operand ir_offset(Operand address, int64_t bytes)
{
    if (bytes != 0)
        address.bits = (int32_t)(address.bits + bytes);
    return address;
}

static Operand with_constant(Opcode op, Operand other, Operand constant, bool constant_is_last)
{
    const Operand unknown = {0};
    switch (op) {
    case OP_I32_ADD:
        if (other.kind != OPERAND_REGISTER)
            return ir_offset(other, constant.bits);
        return constant.bits == 0 ? other : unknown;
    case OP_I64_ADD:
    case OP_I32_OR:
    case OP_I64_OR:
        return constant.bits == 0 ? other : unknown;
    case OP_I32_SUB:
    case OP_I64_SUB:
        return constant_is_last && constant.bits == 0 ? other : unknown;
    case OP_I32_MUL:
    case OP_I64_MUL:
        return constant.bits == 1 ? other : constant.bits == 0 ? constant : unknown;
    case OP_I32_AND:
    case OP_I64_AND:
        return constant.bits == -1 ? other : constant.bits == 0 ? constant : unknown;
    default:
        return unknown;
    }
}

Operand ir_simplified(Opcode op, ValueType type, const Operand *operands, uint32_t count)
{
    const Operand unknown = {0};
    if (count == 0 || op == OP_CALL || op == OP_CALL_INDIRECT)
        return unknown;
    const Operand first = operands[0], last = operands[count - 1];
    int64_t bits;
    if (op == OP_MOVE)
        return first;
    if (op == OP_SELECT)
        return last.kind == OPERAND_CONSTANT ? operands[last.bits == 0] : unknown;
    if (first.kind == OPERAND_CONSTANT && last.kind == OPERAND_CONSTANT)
        return wasm_fold(op, first.bits, last.bits, &bits) ? ir_constant(type, bits) : unknown;
    if (last.kind == OPERAND_CONSTANT)
        return with_constant(op, first, last, true);
    return first.kind == OPERAND_CONSTANT ? with_constant(op, last, first, false) : unknown;
}

Instruction *ir_last(const Block *block)
{
    return block->code.items[block->code.count - 1];
}

void ir_count_uses(Flow *flow)
{
    EACH (Register, reg, flow->registers) {
        reg->definitions = reg->number < flow->parameter_count;
        reg->uses = 0;
    }
    EACH (const Block, block, flow->blocks) {
        EACH (const Instruction, instruction, block->code) {
            if (instruction->result != NULL)
                instruction->result->definitions++;
            for (uint32_t i = 0; i < instruction->count; i++) {
                if (instruction->operands[i].kind == OPERAND_REGISTER)
                    instruction->operands[i].reg->uses++;
            }
        }
    }
}
