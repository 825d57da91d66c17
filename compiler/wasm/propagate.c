/* Propagates constants, addresses and copies in one sweep. What a block learns holds in the blocks that can
 * be entered only from it, and a constant or an address holds everywhere if its register has no other value.
 */
#include "wasm/flow.h"

/* Blocks with one way in make trees. Numbered in preorder, a block's descendants are a run. */
typedef struct {
    uint32_t entries, parent;
    uint32_t first, size, next_free;
} Lineage;

typedef struct {
    Operand value;
    const Lineage *learnt_in;
    uint32_t version;        /* How often the register has been set so far. */
    uint32_t source_version; /* Of the register that it copies. */
} Fact;

static Lineage *trace_lineages(Flow *flow)
{
    const size_t count = flow->blocks.count;
    Lineage *const lineages = NEW_ARRAY(flow->arena, Lineage, count);
    EACH (const Block, block, flow->blocks) {
        EACH (const Block, next, block->successors) {
            lineages[next->number].entries += next->number > block->number ? 1 : 2;
            lineages[next->number].parent = block->number;
        }
    }
    for (size_t i = count; i-- > 0;) {
        lineages[i].size++;
        if (lineages[i].entries == 1)
            lineages[lineages[i].parent].size += lineages[i].size;
    }
    uint32_t next_root = 0;
    for (Lineage *lineage = lineages; lineage < lineages + count; lineage++) {
        uint32_t *const next = lineage->entries == 1 ? &lineages[lineage->parent].next_free : &next_root;
        lineage->first = *next;
        lineage->next_free = *next + 1;
        *next += lineage->size;
    }
    return lineages;
}

static Operand best_known(const Fact *facts, const Lineage *here, Operand operand)
{
    if (operand.kind != OPERAND_REGISTER)
        return operand;
    const Fact *const fact = &facts[operand.reg->number];
    if (fact->value.kind == OPERAND_NONE)
        return operand;
    const bool is_inherited = here->first - fact->learnt_in->first < fact->learnt_in->size;
    const bool holds = fact->value.kind == OPERAND_REGISTER
                           ? is_inherited && facts[fact->value.reg->number].version == fact->source_version
                           : is_inherited || operand.reg->definitions == 1;
    return holds ? ir_offset(fact->value, operand.bits) : operand;
}

static void learn(Fact *facts, const Lineage *here, Instruction *instruction)
{
    const Register *const result = instruction->result;
    const Operand value =
        ir_simplified(instruction->op, result->type, instruction->operands, instruction->count);
    if (value.kind != OPERAND_NONE) {
        instruction->op = OP_MOVE;
        instruction->operands[0] = value;
        instruction->count = 1;
    }
    Fact *const fact = &facts[result->number];
    const bool is_copy = value.kind == OPERAND_REGISTER;
    *fact = (Fact){value, here, fact->version + 1, is_copy ? facts[value.reg->number].version : 0};
    /* In `x = x + 1`, to use the sum in place of x would only keep two locals where one does. */
    if (is_copy && result->definitions > 1 && value.reg->definitions == 1 && value.reg->uses == 1)
        fact->value.kind = OPERAND_NONE;
}

static void settle_branch(Block *block)
{
    Instruction *const last = ir_last(block);
    if ((last->op != OP_BR_IF && last->op != OP_BR_TABLE) || last->operands[0].kind != OPERAND_CONSTANT)
        return;
    const int64_t bits = last->operands[0].bits;
    size_t taken = last->op == OP_BR_IF && bits == 0;
    while (last->op == OP_BR_TABLE && taken + 1 < block->successors.count && last->cases[taken].bits != bits)
        taken++;
    block->successors.items[0] = block->successors.items[taken];
    block->successors.count = 1;
    last->op = OP_BR;
    last->count = 0;
}

void ir_propagate(Flow *flow)
{
    ir_count_uses(flow);
    const Lineage *const lineages = trace_lineages(flow);
    Fact *const facts = NEW_ARRAY(flow->arena, Fact, flow->registers.count + 1);
    EACH (Block, block, flow->blocks) {
        const Lineage *const here = &lineages[block->number];
        EACH (Instruction, instruction, block->code) {
            for (uint32_t i = 0; i < instruction->count; i++)
                instruction->operands[i] = best_known(facts, here, instruction->operands[i]);
            if (instruction->result != NULL)
                learn(facts, here, instruction);
        }
        settle_branch(block);
    }
}
