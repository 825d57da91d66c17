/* Drops dead code: a register is needed if an instruction with an effect reads it, or a needed one is made
 * from it. */
#include "wasm/flow.h"

typedef struct Definition {
    const Instruction *instruction;
    struct Definition *next;
} Definition;

typedef struct {
    Definition *definitions;
    const Block *overwritten_in; /* Later in that block, before it is read. */
    bool is_needed;
} Need;

typedef struct {
    Flow *flow;
    Need *needs;
    LIST(const Need *) unexplored;
} Pruning;

static bool has_effect(const Instruction *instruction)
{
    return instruction->result == NULL || instruction->op == OP_CALL || instruction->op == OP_CALL_INDIRECT;
}

static void need_operands(Pruning *pruning, const Instruction *instruction)
{
    for (const Operand *operand = instruction->operands; operand < instruction->operands + instruction->count;
         operand++) {
        Need *const need = operand->kind == OPERAND_REGISTER ? &pruning->needs[operand->reg->number] : NULL;
        if (need != NULL && !need->is_needed) {
            need->is_needed = true;
            PUSH(pruning->flow->arena, pruning->unexplored, need);
        }
    }
}

static void find_needs(Pruning *pruning)
{
    EACH (const Block, block, pruning->flow->blocks) {
        Definition *definition = NEW_ARRAY(pruning->flow->arena, Definition, block->code.count);
        EACH (const Instruction, instruction, block->code) {
            if (has_effect(instruction)) {
                need_operands(pruning, instruction);
            } else {
                Need *const need = &pruning->needs[instruction->result->number];
                *definition = (Definition){instruction, need->definitions};
                need->definitions = definition++;
            }
        }
    }
    while (pruning->unexplored.count > 0) {
        const Need *const need = pruning->unexplored.items[--pruning->unexplored.count];
        for (const Definition *definition = need->definitions; definition != NULL;
             definition = definition->next)
            need_operands(pruning, definition->instruction);
    }
}

static void sweep(Need *needs, Block *block)
{
    size_t first_kept = block->code.count;
    for (size_t i = block->code.count; i-- > 0;) {
        Instruction *const instruction = block->code.items[i];
        if (instruction->result != NULL) {
            Need *const need = &needs[instruction->result->number];
            if (!has_effect(instruction) && (!need->is_needed || need->overwritten_in == block))
                continue;
            need->overwritten_in = block;
        }
        for (uint32_t k = 0; k < instruction->count; k++) {
            if (instruction->operands[k].kind == OPERAND_REGISTER)
                needs[instruction->operands[k].reg->number].overwritten_in = NULL;
        }
        block->code.items[--first_kept] = instruction;
    }
    block->code.items += first_kept;
    block->code.count -= first_kept;
    block->code.capacity -= first_kept;
}

void ir_prune(Flow *flow)
{
    Pruning pruning = {.flow = flow, .needs = NEW_ARRAY(flow->arena, Need, flow->registers.count + 1)};
    find_needs(&pruning);
    EACH (Block, block, flow->blocks)
        sweep(pruning.needs, block);
}
