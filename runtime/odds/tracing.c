/* Finds which registers are live at each instruction, working backwards. */
#include "odds/program.h"

#include <string.h>

typedef enum { IS_USED = 1, IS_WRITTEN = 2, IS_ADDED_TO = 4 } Use;

typedef struct {
    Arena *arena, *scratch;
    Program *program;
    size_t words;
    LIST(uint64_t *) spare_sets;
    uint8_t *uses;     /* Use bits, by register, while one instruction is summed up. */
    Registers touched; /* Those that have any. */
    bool has_chance;
} Tracer;

static bool is_live(const uint64_t *live, Register at)
{
    return rr_words_have(live, (RrMember)at);
}

static void make_live(const Tracer *t, uint64_t *live, Register at)
{
    if (t->program->registers.items[at].holds != HOLDS_CONSTANT)
        rr_words_add(live, (RrMember)at);
}

/* Gives whether it was live. */
static bool kill(uint64_t *live, Register at)
{
    const bool was_live = is_live(live, at);
    rr_words_remove(live, (RrMember)at);
    return was_live;
}

static uint64_t *copy_set(Tracer *t, const uint64_t *live)
{
    uint64_t *const copy = t->spare_sets.count > 0 ? t->spare_sets.items[--t->spare_sets.count]
                                                   : NEW_ARRAY(t->scratch, uint64_t, t->words);
    return memcpy(copy, live, t->words * sizeof *live);
}

/* Gives whether that added anything. */
static bool unite(const Tracer *t, uint64_t *live, const uint64_t *more)
{
    uint64_t added = 0;
    for (size_t i = 0; i < t->words; i++) {
        added |= more[i] & ~live[i];
        live[i] |= more[i];
    }
    return added != 0;
}

/* ---- What one instruction uses ---- */

static void touch(Tracer *t, Register at, uint8_t use)
{
    if (t->program->registers.items[at].holds == HOLDS_CONSTANT || at == REGISTER_UNWANTED)
        return;
    if (t->uses[at] == 0)
        PUSH(t->scratch, t->touched, at);
    t->uses[at] |= use;
}

static void touch_code(Tracer *t, const Code *code)
{
    EACH (const Instruction, inner, *code) {
        t->has_chance |= inner->is_random;
        for (size_t i = 0; i < inner->inputs.count; i++)
            touch(t, inner->inputs.items[i], IS_USED);
        for (size_t i = 0; i < inner->outputs.count; i++)
            touch(t, inner->outputs.items[i], i < inner->first_sum ? IS_USED | IS_WRITTEN : IS_ADDED_TO);
    }
}

/* A throw's outputs become the columns of its distribution: the total, and whatever else is looked at. */
static void drop_unused_results(Instruction *throw, const uint64_t *after)
{
    RrThrow *const dice = throw->dice;
    Register *const results = throw->results.items;
    size_t kept = 0;
    dice->wants_natural = is_live(after, results[THROWN_NATURAL]);
    for (size_t i = 0; i < (size_t)dice->tally_count; i++) {
        dice->tallies[kept] = dice->tallies[i];
        results[THROWN_TALLIES + kept] = results[THROWN_TALLIES + i];
        kept += is_live(after, results[THROWN_TALLIES + i]);
    }
    dice->tally_count = (int32_t)kept;
    throw->results.count = THROWN_TALLIES + kept;
    if (!is_live(after, results[THROWN_TOTAL]))
        results[THROWN_TOTAL] = REGISTER_UNWANTED;
}

static void touch_all(Tracer *t, Instruction *it)
{
    t->has_chance = it->kind == DO_THROW || it->kind == DO_PICK;
    touch(t, it->a, IS_USED), touch(t, it->b, IS_USED), touch(t, it->c, IS_USED);
    touch(t, it->to, it->kind == DO_ADD_TO ? IS_ADDED_TO : IS_USED | IS_WRITTEN);
    for (size_t i = 0; i < it->operands.count; i++)
        touch(t, it->operands.items[i], IS_USED);
    touch_code(t, &it->body);
    touch_code(t, &it->otherwise);
    it->is_random = t->has_chance;
}

static void sum_up(Tracer *t, Instruction *it, const uint64_t *before, const uint64_t *after)
{
    touch_all(t, it);
    it->inputs.count = it->outputs.count = it->dying.count = it->carried.count = 0;
    if (it->kind == DO_THROW) {
        drop_unused_results(it, after);
        for (size_t i = 0; i < it->results.count; i++)
            if (i != THROWN_NATURAL || it->dice->wants_natural)
                PUSH(t->arena, it->outputs, it->results.items[i]);
    }
    for (size_t i = 0; i < t->touched.count; i++) {
        const Register at = t->touched.items[i];
        const bool changes = t->uses[at] != IS_USED, is_sum = t->uses[at] == IS_ADDED_TO;
        if (is_live(before, at) && !is_sum)
            PUSH(t->arena, it->inputs, at);
        if (changes && !is_sum && is_live(after, at))
            PUSH(t->arena, it->outputs, at);
        if (changes && it->kind == DO_WHILE && is_live(before, at))
            PUSH(t->arena, it->carried, at);
        if (!is_live(after, at))
            PUSH(t->arena, it->dying, at);
    }
    it->first_sum = it->outputs.count;
    for (; t->touched.count > 0; t->touched.count--) {
        const Register at = t->touched.items[t->touched.count - 1];
        if (t->uses[at] == IS_ADDED_TO)
            PUSH(t->arena, it->outputs, at);
        t->uses[at] = 0;
    }
    if (it->operands.count > t->program->most_operands)
        t->program->most_operands = it->operands.count;
    if (it->is_random || it->kind == DO_BLOCK)
        it->number = t->program->remembered++;
}

/* ---- Liveness ---- */

/* These turn what is live afterwards into what is live before, and give whether anything matters. Only the
 * last pass changes the code. */
static bool trace_code(Tracer *t, Code *code, uint64_t *live, bool is_last);

static bool trace_branches(Tracer *t, Instruction *it, uint64_t *live, bool is_last)
{
    uint64_t *const other = copy_set(t, live);
    const bool first_matters = trace_code(t, &it->body, live, is_last);
    const bool second_matters = trace_code(t, &it->otherwise, other, is_last);
    unite(t, live, other);
    PUSH(t->scratch, t->spare_sets, other);
    return first_matters || second_matters;
}

/* A loop keeps what it found on an outer loop's earlier pass, or nesting would multiply the passes. */
static void trace_loop(Tracer *t, Instruction *loop, uint64_t *live, bool is_last)
{
    make_live(t, live, loop->a);
    if (loop->live_at_head == NULL)
        loop->live_at_head = copy_set(t, live);
    unite(t, loop->live_at_head, live);
    do {
        unite(t, live, loop->live_at_head);
        trace_code(t, &loop->body, live, false);
    } while (unite(t, loop->live_at_head, live));
    unite(t, live, loop->live_at_head);
    if (is_last) {
        trace_code(t, &loop->body, live, true);
        unite(t, live, loop->live_at_head);
        loop->live_at_head = NULL;
    }
}

static bool trace_one(Tracer *t, Instruction *it, uint64_t *live, bool is_last)
{
    bool matters = false;
    switch (it->kind) {
    case DO_CALCULATE:
    case DO_PICK:
        matters = kill(live, it->to) || it->choice_site != 0;
        break;
    case DO_ADD_TO:
        matters = is_live(live, it->to);
        break;
    case DO_REQUIRE:
        matters = true;
        break;
    case DO_THROW:
        for (size_t i = 0; i < it->results.count; i++)
            matters |= kill(live, it->results.items[i]);
        break;
    case DO_IF:
        matters = trace_branches(t, it, live, is_last);
        break;
    case DO_WHILE:
        trace_loop(t, it, live, is_last);
        return true;
    case DO_BLOCK:
        return trace_code(t, &it->body, live, is_last);
    }
    if (!matters)
        return false;
    make_live(t, live, it->a), make_live(t, live, it->b), make_live(t, live, it->c);
    for (size_t i = 0; i < it->operands.count; i++)
        make_live(t, live, it->operands.items[i]);
    return true;
}

static bool trace_code(Tracer *t, Code *code, uint64_t *live, bool is_last)
{
    size_t first_kept = code->count;
    for (size_t i = code->count; i-- > 0;) {
        Instruction *const it = code->items[i];
        uint64_t *const after = is_last ? copy_set(t, live) : NULL;
        const bool matters = trace_one(t, it, live, is_last);
        first_kept -= matters;
        if (is_last && matters)
            sum_up(t, code->items[first_kept] = it, live, after);
        if (is_last)
            PUSH(t->scratch, t->spare_sets, after);
    }
    const size_t kept = code->count - first_kept;
    if (is_last && first_kept > 0)
        *code = (Code){code->items + first_kept, kept, kept};
    return kept > 0;
}

void trace_registers(Arena *arena, Program *program)
{
    Tracer t = {arena, arena_new(arena), program, .words = program->registers.count / 64 + 1};
    t.uses = NEW_ARRAY(t.scratch, uint8_t, program->registers.count);
    uint64_t *const live = NEW_ARRAY(t.scratch, uint64_t, t.words);
    for (size_t i = 0; i < COUNT_OF(program->result); i++)
        make_live(&t, live, program->result[i]);
    const uint64_t *const after = copy_set(&t, live);
    program->remembered = 0;
    trace_code(&t, &program->main->body, live, true);
    sum_up(&t, program->main, live, after);
    arena_free(t.scratch);
}

void prepare_program(Arena *arena, Program *program)
{
    trace_registers(arena, program);
    arrange_blocks(arena, program);
    trace_registers(arena, program);
}
