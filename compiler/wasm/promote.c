/* Keeps small structs and arrays in registers, if they are only ever loaded and stored, at constant offsets
 * and in pieces that do not overlap. */
#include "wasm/flow.h"

enum { LARGEST_PROMOTED = 256 };

typedef struct {
    Register *reg;
    uint32_t offset, size;
} Piece;

typedef struct {
    bool stays_in_memory;
    const Piece **by_byte;
} SlotUse;

/* False if the access does not suit the pieces so far. */
static bool note_access(Flow *flow, SlotUse *use, Operand address, Access access)
{
    const uint32_t size = address.slot->size, offset = (uint32_t)address.bits;
    if (access.size == 0 || size > LARGEST_PROMOTED || offset > size || access.size > size - offset)
        return false;
    if (use->by_byte == NULL)
        use->by_byte = NEW_ARRAY(flow->arena, const Piece *, size);
    const Piece *const known = use->by_byte[offset];
    if (known != NULL)
        return known->offset == offset && known->size == access.size && known->reg->type == access.type;
    Piece *const piece = NEW(flow->arena, Piece);
    *piece = (Piece){ir_new_register(flow, access.type), offset, access.size};
    for (uint32_t i = offset; i < offset + access.size; i++) {
        if (use->by_byte[i] != NULL)
            return false;
        use->by_byte[i] = piece;
    }
    return true;
}

static void note_uses(Flow *flow, SlotUse *uses, const Instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->count; i++) {
        const Operand operand = instruction->operands[i];
        if (operand.kind != OPERAND_SLOT)
            continue;
        SlotUse *const use = &uses[operand.slot->number];
        use->stays_in_memory =
            use->stays_in_memory || i > 0 || !note_access(flow, use, operand, wasm_access(instruction->op));
    }
}

static Instruction *from_register(Flow *flow, const Instruction *load, Register *reg)
{
    const Opcode op = load->op;
    const Operand operands[] = {ir_in_register(reg),
                                ir_constant(VALUE_I32, op == OP_I32_LOAD8_U ? 0xff : 0xffff)};
    if (op == OP_I32_LOAD8_U || op == OP_I32_LOAD16_U)
        return ir_new_instruction(flow, OP_I32_AND, load->result, operands, 2);
    const Opcode extension = op == OP_I32_LOAD8_S    ? OP_I32_EXTEND8_S
                             : op == OP_I32_LOAD16_S ? OP_I32_EXTEND16_S
                                                     : OP_MOVE;
    return ir_new_instruction(flow, extension, load->result, operands, 1);
}

static Instruction *promoted(Flow *flow, const SlotUse *uses, Instruction *instruction)
{
    const Operand *const address = instruction->operands;
    if (instruction->count == 0 || address->kind != OPERAND_SLOT ||
        uses[address->slot->number].stays_in_memory)
        return instruction;
    Register *const reg = uses[address->slot->number].by_byte[address->bits]->reg;
    if (wasm_access(instruction->op).is_store)
        return ir_new_instruction(flow, OP_MOVE, reg, &instruction->operands[1], 1);
    return from_register(flow, instruction, reg);
}

void ir_promote(Flow *flow)
{
    SlotUse *const uses = NEW_ARRAY(flow->arena, SlotUse, flow->slots.count + 1);
    EACH (const Block, block, flow->blocks) {
        EACH (const Instruction, instruction, block->code)
            note_uses(flow, uses, instruction);
    }
    EACH (Block, block, flow->blocks) {
        for (size_t i = 0; i < block->code.count; i++)
            block->code.items[i] = promoted(flow, uses, block->code.items[i]);
    }
}
