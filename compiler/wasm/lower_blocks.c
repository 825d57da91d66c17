/* Adds blocks and instructions to the graph that is being built. */
#include "wasm/lowering.h"

Block *lower_new_block(Lowering *l)
{
    return NEW(l->flow->arena, Block);
}

void lower_enter(Lowering *l, Block *block)
{
    lower_jump(l, block);
    l->block = block;
    if (block->is_reached) {
        block->number = (uint32_t)l->flow->blocks.count;
        PUSH(l->flow->arena, l->flow->blocks, block);
    }
}

Instruction *lower_leave(Lowering *l, Opcode op, Operand operand, Block *const *successors, size_t count)
{
    Instruction *const last = ir_new_instruction(l->flow, op, NULL, &operand, operand.kind != OPERAND_NONE);
    if (!l->block->is_reached)
        return last;
    lower_add(l, last);
    for (size_t i = 0; i < count; i++) {
        successors[i]->is_reached = true;
        PUSH(l->flow->arena, l->block->successors, successors[i]);
    }
    l->block = lower_new_block(l);
    return last;
}

void lower_jump(Lowering *l, Block *target)
{
    if (l->block->is_reached)
        lower_leave(l, OP_BR, (Operand){0}, &target, 1);
}

void lower_add(Lowering *l, Instruction *instruction)
{
    if (l->block->is_reached)
        PUSH(l->flow->arena, l->block->code, instruction);
}

Operand lower_emit(Lowering *l, Opcode op, ValueType type, const Operand *operands, uint32_t count)
{
    if (type == VALUE_NONE) {
        lower_add(l, ir_new_instruction(l->flow, op, NULL, operands, count));
        return (Operand){0};
    }
    const Operand known = ir_simplified(op, type, operands, count);
    if (known.kind != OPERAND_NONE)
        return known;
    Register *const result = ir_new_register(l->flow, type);
    lower_add(l, ir_new_instruction(l->flow, op, result, operands, count));
    return ir_in_register(result);
}

Place lower_new_register(Lowering *l, ValueType type)
{
    return (Place){ir_in_register(ir_new_register(l->flow, type)), false};
}

Place lower_new_slot(Lowering *l, const Type *type, uint32_t alignment)
{
    Slot *const slot = NEW(l->flow->arena, Slot);
    *slot = (Slot){.number = (uint32_t)l->flow->slots.count,
                   .size = type->size,
                   .alignment = alignment > type->alignment ? alignment : type->alignment};
    PUSH(l->flow->arena, l->flow->slots, slot);
    return lower_at((Operand){.kind = OPERAND_SLOT, .type = VALUE_I32, .slot = slot});
}

Place lower_new_place(Lowering *l, const Type *type)
{
    if (type->kind == C_VOID)
        return (Place){0};
    return c_is_scalar(type) ? lower_new_register(l, c_value_type(type)) : lower_new_slot(l, type, 0);
}
