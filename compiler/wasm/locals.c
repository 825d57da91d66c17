/* Finds homes for values. One that is used once, as soon as it is made, stays on the operand stack. The
 * others share locals, since the time that a browser takes to compile a function grows with their number. */
#include "wasm/flow.h"

#include "wasm/wasm.h"

enum { DEEPEST_NESTING = 32, STEPS_FOR_EACH_INSTRUCTION = 100, MOST_LOCALS = 49000 };

typedef struct BlockLink {
    const Block *block;
    struct BlockLink *next;
} BlockLink;

/* The instructions, numbered from 1 through the function, between which a register may hold a value. */
typedef struct Lifetime {
    Register *reg;
    uint32_t first, last;
    BlockLink *set_in, *read_on_entering;
    struct Lifetime *next_to_start, *next_to_end;
} Lifetime;

typedef struct {
    uint32_t first, last;
    BlockLink *predecessors;
    const Lifetime *sets, *is_entered_by; /* Marks for the register that is being traced. */
} Span;

typedef struct {
    Flow *flow;
    Lifetime *lifetimes;
    Span *spans;
    uint32_t end;
    uint64_t steps_left;
    LIST(const Block *) to_trace;
} Allocation;

/* ---- The operand stack and the frame ---- */

/* Nests those instructions just before `place` that make its operands, and gives the place of the first. */
static size_t nest_operands(const Block *block, size_t place, uint32_t depth)
{
    const Instruction *const user = block->code.items[place];
    if (depth == DEEPEST_NESTING || user->op == OP_BR_TABLE)
        return place;
    for (uint32_t i = user->count; i-- > 0 && place > 0;) {
        const Instruction *const before = block->code.items[place - 1];
        Register *const reg = user->operands[i].kind == OPERAND_REGISTER ? user->operands[i].reg : NULL;
        if (reg != NULL && reg == before->result && reg->definitions == 1 && reg->uses == 1) {
            reg->nested = before;
            place = nest_operands(block, place - 1, depth + 1);
        }
    }
    return place;
}

static void place_slot(Flow *flow, Slot *slot)
{
    slot->is_placed = true;
    slot->offset = c_align(flow->frame_size, slot->alignment);
    flow->frame_size = slot->offset + slot->size;
    if (flow->frame_size > C_MOST_BYTES)
        c_fail(flow->unit, flow->function->at, "the variables of %s are too large", flow->function->name);
}

/* ---- Lifetimes ---- */

static void link_block(Allocation *a, BlockLink **list, const Block *block)
{
    if (*list != NULL && (*list)->block == block)
        return;
    BlockLink *const link = NEW(a->flow->arena, BlockLink);
    *link = (BlockLink){block, *list};
    *list = link;
}

static void include(Lifetime *lifetime, uint32_t place)
{
    lifetime->first = lifetime->first == 0 || place < lifetime->first ? place : lifetime->first;
    lifetime->last = place > lifetime->last ? place : lifetime->last;
}

static void note_instruction(Allocation *a, const Block *block, const Instruction *instruction)
{
    a->end++;
    for (const Operand *operand = instruction->operands; operand < instruction->operands + instruction->count;
         operand++) {
        if (operand->kind == OPERAND_SLOT && !operand->slot->is_placed)
            place_slot(a->flow, operand->slot);
        if (operand->kind != OPERAND_REGISTER || operand->reg->nested != NULL)
            continue;
        Lifetime *const lifetime = &a->lifetimes[operand->reg->number];
        include(lifetime, a->end);
        if (lifetime->set_in == NULL || lifetime->set_in->block != block)
            link_block(a, &lifetime->read_on_entering, block);
    }
    if (instruction->result != NULL && instruction->result->nested == NULL) {
        Lifetime *const lifetime = &a->lifetimes[instruction->result->number];
        include(lifetime, a->end);
        link_block(a, &lifetime->set_in, block);
    }
}

static void note_entry(Allocation *a, Lifetime *lifetime, const Block *block)
{
    Span *const span = &a->spans[block->number];
    if (span->is_entered_by == lifetime)
        return;
    span->is_entered_by = lifetime;
    include(lifetime, span->first);
    PUSH(a->flow->arena, a->to_trace, block);
}

/* Walks back from each read to the writes that it may see. Once that has cost too much, any register that
 * outlasts a block keeps its local throughout. */
static void trace(Allocation *a, Lifetime *lifetime)
{
    for (const BlockLink *link = lifetime->set_in; link != NULL; link = link->next)
        a->spans[link->block->number].sets = lifetime;
    for (const BlockLink *link = lifetime->read_on_entering; link != NULL; link = link->next)
        note_entry(a, lifetime, link->block);
    while (a->to_trace.count > 0 && a->steps_left > 0) {
        const Span *const entered = &a->spans[a->to_trace.items[--a->to_trace.count]->number];
        for (const BlockLink *link = entered->predecessors; link != NULL; link = link->next) {
            a->steps_left -= a->steps_left > 0;
            include(lifetime, a->spans[link->block->number].last);
            if (a->spans[link->block->number].sets != lifetime)
                note_entry(a, lifetime, link->block);
        }
    }
    if (a->to_trace.count > 0) {
        a->to_trace.count = 0;
        include(lifetime, 1);
        include(lifetime, a->end);
    }
}

/* ---- Locals ---- */

static void share_locals(Allocation *a)
{
    Flow *const flow = a->flow;
    Lifetime **const starting = NEW_ARRAY(flow->arena, Lifetime *, a->end + 1);
    Lifetime **const ending = NEW_ARRAY(flow->arena, Lifetime *, a->end + 1);
    LIST(uint32_t) spare[VALUE_I32 - VALUE_F64 + 1] = {0};
    EACH (Register, reg, flow->registers) {
        Lifetime *const lifetime = &a->lifetimes[reg->number];
        if (reg->number < flow->parameter_count) {
            reg->local = reg->number;
            PUSH(flow->arena, flow->locals, reg->type);
        } else if (lifetime->first != 0) {
            trace(a, lifetime);
            lifetime->reg = reg;
            lifetime->next_to_start = starting[lifetime->first];
            lifetime->next_to_end = ending[lifetime->last];
            starting[lifetime->first] = ending[lifetime->last] = lifetime;
        }
    }
    for (uint32_t place = 1; place <= a->end; place++) {
        for (const Lifetime *lifetime = starting[place]; lifetime != NULL;
             lifetime = lifetime->next_to_start) {
            Register *const reg = lifetime->reg;
            const size_t kind = reg->type - VALUE_F64;
            reg->local =
                spare[kind].count > 0 ? spare[kind].items[--spare[kind].count] : (uint32_t)flow->locals.count;
            if (reg->local == flow->locals.count)
                PUSH(flow->arena, flow->locals, reg->type);
        }
        for (const Lifetime *lifetime = ending[place]; lifetime != NULL; lifetime = lifetime->next_to_end)
            PUSH(flow->arena, spare[lifetime->reg->type - VALUE_F64], lifetime->reg->local);
    }
}

void ir_assign_locals(Flow *flow)
{
    Allocation a = {.flow = flow,
                    .lifetimes = NEW_ARRAY(flow->arena, Lifetime, flow->registers.count + 1),
                    .spans = NEW_ARRAY(flow->arena, Span, flow->blocks.count)};
    ir_count_uses(flow);
    EACH (const Block, block, flow->blocks) {
        for (size_t place = block->code.count; place > 0;)
            place = nest_operands(block, place - 1, 0);
        a.spans[block->number].first = a.end + 1;
        EACH (const Instruction, instruction, block->code)
            note_instruction(&a, block, instruction);
        a.spans[block->number].last = a.end;
        EACH (const Block, next, block->successors)
            link_block(&a, &a.spans[next->number].predecessors, block);
    }
    a.steps_left = (uint64_t)a.end * STEPS_FOR_EACH_INSTRUCTION;
    share_locals(&a);
    flow->frame_size = c_align(flow->frame_size, WASM_DATA_ALIGNMENT);
    if (flow->locals.count > MOST_LOCALS)
        c_fail(flow->unit, flow->function->at, "%s has too many variables", flow->function->name);
}
