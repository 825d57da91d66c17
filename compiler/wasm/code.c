/* Writes a function's code. */
#include "wasm/module.h"
#include "wasm/nesting.h"

/* The first two are limits of every browser. */
enum { LONGEST_FUNCTION = 7654321, LONGEST_TABLE = 65000, SPARSEST_TABLE = 4 };

typedef struct {
    Assembly *assembly;
    Flow *flow;
    Text *out;
    const Nest *nests;
    LIST(Scope *) open;
    uint32_t open_ifs;
    /* Two more locals. The target is 0 unless a branch is on its way into a loop. */
    uint32_t frame, target;
} Writer;

static void write_instruction(Writer *w, const Instruction *instruction);

/* ---- Values ---- */

/* Pushes all of the operand but a constant, which it gives. */
static int64_t push_base(Writer *w, Operand operand)
{
    if (operand.kind == OPERAND_CONSTANT) {
        wasm_constant(w->out, operand.type, operand.bits);
        return 0;
    }
    if (operand.kind == OPERAND_SLOT) {
        wasm_op_with(w->out, OP_LOCAL_GET, w->frame);
        return operand.slot->offset + operand.bits;
    }
    if (operand.kind == OPERAND_SYMBOL) {
        const bool is_function = operand.symbol->kind == SYMBOL_FUNCTION;
        wasm_op_with(w->out, OP_GLOBAL_GET, is_function ? GLOBAL_TABLE_BASE : GLOBAL_MEMORY_BASE);
        return wasm_address(w->assembly, operand.symbol) + operand.bits;
    }
    if (operand.reg->nested != NULL)
        write_instruction(w, operand.reg->nested);
    else
        wasm_op_with(w->out, OP_LOCAL_GET, operand.reg->local);
    return operand.bits;
}

static void add_constant(Writer *w, int64_t amount)
{
    if (amount != 0) {
        wasm_constant(w->out, VALUE_I32, amount);
        wasm_op(w->out, OP_I32_ADD);
    }
}

static void push(Writer *w, Operand operand)
{
    add_constant(w, push_base(w, operand));
}

static void write_access(Writer *w, const Instruction *instruction, Access access)
{
    const int64_t offset = push_base(w, instruction->operands[0]);
    add_constant(w, offset < 0 ? offset : 0);
    if (access.is_store)
        push(w, instruction->operands[1]);
    wasm_op_with(w->out, instruction->op, access.size == 8 ? 3 : access.size / 2);
    wasm_unsigned(w->out, offset < 0 ? 0 : (uint32_t)offset);
}

static void write_instruction(Writer *w, const Instruction *instruction)
{
    const Opcode op = instruction->op;
    const Access access = wasm_access(op);
    if (access.size > 0) {
        write_access(w, instruction, access);
        return;
    }
    for (uint32_t i = 0; i < instruction->count; i++)
        push(w, instruction->operands[i]);
    if (op != OP_MOVE)
        wasm_op(w->out, op);
    if (op == OP_CALL) {
        wasm_place(w->assembly, instruction->callee);
        const CallSite site = {wasm_reserve(w->out), instruction->callee};
        PUSH(w->flow->unit->arena, w->assembly->calls, site);
    }
    if (op == OP_CALL_INDIRECT)
        wasm_unsigned(w->out, wasm_signature(w->assembly, instruction->signature));
    /* These name the table or the memory, of which there is only one. */
    if (op == OP_CALL_INDIRECT || op == OP_MEMORY_COPY || op == OP_MEMORY_FILL)
        text_add_bytes(w->out, "\0", op == OP_MEMORY_COPY ? 2 : 1);
}

/* ---- Branches ---- */

static bool is_direct(Writer *w, uint32_t from, uint32_t to)
{
    return to <= from || ir_first_stop(w->flow, w->nests, from, to) == to;
}

static uint32_t depth_toward(Writer *w, uint32_t from, uint32_t to)
{
    const Scope *const scope =
        to <= from ? w->nests[to].loop : w->nests[ir_first_stop(w->flow, w->nests, from, to)].ending;
    return (uint32_t)w->open.count + w->open_ifs - scope->depth;
}

static void set_target(Writer *w, uint32_t target)
{
    wasm_constant(w->out, VALUE_I32, target);
    wasm_op_with(w->out, OP_LOCAL_SET, w->target);
}

static void open_if(Writer *w)
{
    wasm_op_with(w->out, OP_IF, VALUE_NONE);
    w->open_ifs++;
}

static void close_if(Writer *w)
{
    wasm_op(w->out, OP_END);
    w->open_ifs--;
}

static void write_jump(Writer *w, uint32_t from, uint32_t to)
{
    if (!is_direct(w, from, to))
        set_target(w, to);
    if (to != from + 1)
        wasm_op_with(w->out, OP_BR, depth_toward(w, from, to));
}

/* The condition has been pushed. */
static void write_jump_if(Writer *w, uint32_t from, uint32_t to)
{
    if (is_direct(w, from, to)) {
        wasm_op_with(w->out, OP_BR_IF, depth_toward(w, from, to));
        return;
    }
    open_if(w);
    write_jump(w, from, to);
    close_if(w);
}

static void write_entries(Writer *w, uint32_t top)
{
    wasm_op_with(w->out, OP_LOCAL_GET, w->target);
    open_if(w);
    EACH (const Block, entry, w->nests[top].entries) {
        wasm_op_with(w->out, OP_LOCAL_GET, w->target);
        wasm_constant(w->out, VALUE_I32, entry->number);
        wasm_op(w->out, OP_I32_EQ);
        open_if(w);
        if (is_direct(w, top, entry->number))
            set_target(w, 0);
        wasm_op_with(w->out, OP_BR, depth_toward(w, top, entry->number));
        close_if(w);
    }
    close_if(w);
}

static bool suits_a_table(Writer *w, const Block *block)
{
    const Instruction *const last = ir_last(block);
    const size_t count = block->successors.count - 1;
    if (last->operands[0].type != VALUE_I32 || count < 3)
        return false;
    const int64_t length = last->cases[count - 1].bits - last->cases[0].bits;
    bool suits = length < LONGEST_TABLE && (size_t)length < count * SPARSEST_TABLE;
    EACH (const Block, next, block->successors)
        suits = suits && is_direct(w, block->number, next->number);
    return suits;
}

static void write_switch(Writer *w, const Block *block)
{
    const Operand subject = ir_last(block)->operands[0];
    const Case *const cases = ir_last(block)->cases;
    Block *const *const targets = block->successors.items;
    const size_t count = block->successors.count - 1;
    if (suits_a_table(w, block)) {
        push(w, subject);
        add_constant(w, -cases[0].bits);
        wasm_op_with(w->out, OP_BR_TABLE, (uint32_t)(cases[count - 1].bits - cases[0].bits + 1));
        size_t next = 0;
        for (int64_t value = cases[0].bits; next < count; value++)
            wasm_unsigned(w->out, depth_toward(w, block->number,
                                               targets[cases[next].bits == value ? next++ : count]->number));
        wasm_unsigned(w->out, depth_toward(w, block->number, targets[count]->number));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        push(w, subject);
        wasm_constant(w->out, subject.type, cases[i].bits);
        wasm_op(w->out, subject.type == VALUE_I64 ? OP_I64_EQ : OP_I32_EQ);
        write_jump_if(w, block->number, targets[i]->number);
    }
    write_jump(w, block->number, targets[count]->number);
}

static void write_ending(Writer *w, const Block *block)
{
    const Instruction *const last = ir_last(block);
    Block *const *const targets = block->successors.items;
    if (last->op == OP_BR_TABLE) {
        write_switch(w, block);
        return;
    }
    if (last->count > 0)
        push(w, last->operands[0]);
    if (last->op == OP_BR) {
        write_jump(w, block->number, targets[0]->number);
    } else if (last->op == OP_BR_IF) {
        const bool is_inverted = targets[0]->number == block->number + 1;
        if (is_inverted)
            wasm_op(w->out, OP_I32_EQZ);
        write_jump_if(w, block->number, targets[is_inverted]->number);
        write_jump(w, block->number, targets[!is_inverted]->number);
    } else {
        if (last->op == OP_RETURN && w->flow->frame_size > 0) {
            wasm_op_with(w->out, OP_LOCAL_GET, w->frame);
            add_constant(w, w->flow->frame_size);
            wasm_op_with(w->out, OP_GLOBAL_SET, GLOBAL_STACK_POINTER);
        }
        wasm_op(w->out, last->op);
    }
}

/* ---- Blocks and functions ---- */

static void write_block(Writer *w, const Block *block)
{
    for (Scope *scope = w->nests[block->number].opening; scope != NULL; scope = scope->next_at_start) {
        wasm_op_with(w->out, scope->is_loop ? OP_LOOP : OP_BLOCK, VALUE_NONE);
        PUSH(w->flow->arena, w->open, scope);
        scope->depth = (uint32_t)w->open.count;
    }
    if (w->nests[block->number].entries.count > 0)
        write_entries(w, block->number);
    for (size_t i = 0; i + 1 < block->code.count; i++) {
        const Register *const result = block->code.items[i]->result;
        if (result == NULL || result->nested == NULL)
            write_instruction(w, block->code.items[i]);
        if (result != NULL && result->nested == NULL)
            wasm_op_with(w->out, OP_LOCAL_SET, result->local);
    }
    write_ending(w, block);
    for (; w->open.count > 0 && w->open.items[w->open.count - 1]->end == block->number + 1; w->open.count--)
        wasm_op(w->out, OP_END);
}

static void write_start(Writer *w)
{
    const Flow *const flow = w->flow;
    wasm_unsigned(w->out, flow->locals.count - flow->parameter_count + 1);
    for (size_t i = flow->parameter_count; i < flow->locals.count; i++) {
        wasm_unsigned(w->out, 1);
        wasm_byte(w->out, flow->locals.items[i]);
    }
    wasm_unsigned(w->out, 2);
    wasm_byte(w->out, VALUE_I32);
    if (flow->frame_size > 0) {
        wasm_op_with(w->out, OP_GLOBAL_GET, GLOBAL_STACK_POINTER);
        add_constant(w, -(int64_t)flow->frame_size);
        wasm_op_with(w->out, OP_LOCAL_TEE, w->frame);
        wasm_op_with(w->out, OP_GLOBAL_SET, GLOBAL_STACK_POINTER);
    }
}

void wasm_write_function(Assembly *assembly, Flow *flow)
{
    Writer w = {.assembly = assembly,
                .flow = flow,
                .out = &assembly->code,
                .nests = ir_nest(flow),
                .frame = (uint32_t)flow->locals.count,
                .target = (uint32_t)flow->locals.count + 1};
    const size_t start = wasm_reserve(w.out);
    write_start(&w);
    EACH (const Block, block, flow->blocks)
        write_block(&w, block);
    wasm_op(w.out, OP_UNREACHABLE);
    wasm_op(w.out, OP_END);
    wasm_fill_in_length(w.out, start);
    if (w.out->length - start > LONGEST_FUNCTION)
        c_fail(flow->unit, flow->function->at, "%s is too long for a browser", flow->function->name);
}
