/* Makes two kinds of block: one for pools whose faces are looked at, and one for a round of a loop, without
 * the part that only turns the state into numbers of dice and the like. */
#include "odds/program.h"

#include <string.h>

/* With fewer tallies than this, a pool's distribution is small enough as it is. The same goes for a
 * loop that keeps few values from round to round. */
enum { MANY_TALLIES = 4, MANY_KEPT = 3 };

typedef enum { IS_THROWN = 1, IS_A_TALLY = 2, HAS_CHANGED = 4, IS_THE_COUNT = 8 } Mark;

typedef struct {
    Arena *arena;
    const Program *program;
    uint8_t *marks; /* By register. */
} Arranger;

static void clear_marks(const Arranger *a)
{
    memset(a->marks, 0, a->program->registers.count);
}

static void mark_all(const Arranger *a, const Registers *registers, uint8_t marks)
{
    for (size_t i = 0; i < registers->count; i++)
        a->marks[registers->items[i]] |= marks;
}

static uint8_t marks_of_inputs(const Arranger *a, const Instruction *it)
{
    uint8_t marks = 0;
    for (size_t i = 0; i < it->inputs.count; i++)
        marks |= a->marks[it->inputs.items[i]];
    return marks;
}

static Instruction *new_block(const Arranger *a, Instruction **first, size_t count)
{
    Instruction *const block = NEW(a->arena, Instruction);
    block->kind = DO_BLOCK;
    for (size_t i = 0; i < count; i++)
        PUSH(a->arena, block->body, first[i]);
    return block;
}

/* ---- Pools ---- */

static bool has_many_tallies(const Instruction *it)
{
    return it->draws_alike || (it->kind == DO_THROW && it->dice->tally_count >= MANY_TALLIES);
}

/* The place after the last look at the faces, short of any chance that depends on them. */
static size_t end_of_looking(const Arranger *a, const Code *code, size_t first)
{
    size_t end = first + 1;
    clear_marks(a);
    for (size_t i = first; i < code->count; i++) {
        const Instruction *const it = code->items[i];
        const uint8_t marks = marks_of_inputs(a, it);
        if (i > first && it->is_random && (it->kind != DO_THROW || marks != 0))
            break;
        if ((marks & IS_A_TALLY) != 0)
            end = i + 1;
        const bool passes_on =
            it->kind == DO_ADD_TO || (it->kind == DO_CALCULATE && it->calculation == CALC_COPY);
        if (it->is_random || marks != 0)
            mark_all(a, &it->outputs, IS_THROWN);
        if (has_many_tallies(it) || (passes_on && (marks & IS_A_TALLY) != 0))
            mark_all(a, &it->outputs, IS_A_TALLY);
    }
    return end;
}

static void group_pools(const Arranger *a, Code *code)
{
    size_t kept = 0;
    for (size_t i = 0, end = 0; i < code->count; i = end) {
        Instruction *it = code->items[i];
        end = has_many_tallies(it) ? end_of_looking(a, code, i) : i + 1;
        if (end > i + 1) {
            it = new_block(a, code->items + i, end - i);
            it->reveals_pools = it->is_memorable = true;
        }
        code->items[kept++] = it;
    }
    code->count = kept;
}

static bool uses_marked(const Arranger *a, const Instruction *it)
{
    uint8_t marks = marks_of_inputs(a, it);
    for (size_t i = 0; i < it->outputs.count; i++)
        marks |= a->marks[it->outputs.items[i]];
    return marks != 0;
}

/* A loop that makes the same throw each round is a pool in all but name, if the order turns out not to
 * matter. */
static void find_like_draws(const Arranger *a, Instruction *loop)
{
    Instruction *const round = loop->body.items[0];
    if (round->kind != DO_BLOCK || !round->is_random || round->first_sum < MANY_KEPT)
        return;
    clear_marks(a);
    mark_all(a, &round->outputs, HAS_CHANGED);
    for (size_t i = 1; i < loop->body.count; i++) {
        if (uses_marked(a, loop->body.items[i]))
            return;
    }
    for (size_t i = 1; i < loop->body.count; i++)
        mark_all(a, &loop->body.items[i]->outputs, IS_THE_COUNT);
    size_t drawing = round->body.count;
    while (!round->body.items[drawing - 1]->is_random)
        drawing--;
    for (size_t i = 0; i < drawing; i++) {
        if (uses_marked(a, round->body.items[i]))
            return;
    }
    if ((marks_of_inputs(a, round) & IS_THE_COUNT) != 0)
        return;
    Instruction *const draw = new_block(a, round->body.items, drawing);
    draw->is_memorable = draw->is_random = loop->draws_alike = true;
    round->body = (Code){round->body.items + drawing - 1, round->body.count - drawing + 1, 0};
    round->body.items[0] = draw;
}

/* ---- Rounds ---- */

static void mark_changes(const Arranger *a, const Instruction *it)
{
    a->marks[it->to] |= it->to != REGISTER_NO ? HAS_CHANGED : 0;
    mark_all(a, &it->results, HAS_CHANGED);
    EACH (const Instruction, inner, it->body)
        mark_changes(a, inner);
    EACH (const Instruction, inner, it->otherwise)
        mark_changes(a, inner);
}

/* Moves out the calculations that depend only on how things stood at the start. */
static void hoist(const Arranger *a, Code *code, Code *hoisted, bool is_conditional)
{
    size_t kept = 0;
    EACH (Instruction, it, *code) {
        if (it->kind == DO_CALCULATE && a->program->registers.items[it->to].holds == HOLDS_TEMPORARY &&
            (a->marks[it->a] | a->marks[it->b] | a->marks[it->c]) == 0 &&
            !(is_conditional && can_fail(it->calculation))) {
            PUSH(a->arena, *hoisted, it);
            continue;
        }
        code->items[kept++] = it;
        if (it->kind == DO_IF || it->kind == DO_BLOCK) {
            hoist(a, &it->body, hoisted, is_conditional || it->kind == DO_IF);
            hoist(a, &it->otherwise, hoisted, true);
        } else {
            mark_changes(a, it);
        }
    }
    code->count = kept;
}

/* Where a round only adds to the state, and asks little of it, many states then share one block. */
static void split_round(const Arranger *a, Instruction *loop)
{
    const Instruction *const test = loop->body.items[loop->body.count - 1];
    if (test->kind != DO_IF || !test->is_random || test->body.count == 0)
        return;
    Code *const round = (Code *)&test->body;
    Instruction *const block = new_block(a, round->items, round->count);
    *round = (Code){0};
    clear_marks(a);
    hoist(a, &block->body, round, false);
    PUSH(a->arena, *round, block);
}

static void arrange_code(const Arranger *a, Code *code)
{
    EACH (Instruction, it, *code) {
        if (!it->is_random)
            continue;
        if (it->is_counted)
            find_like_draws(a, it);
        arrange_code(a, it->draws_alike ? &it->body.items[0]->body.items[0]->body : &it->body);
        arrange_code(a, &it->otherwise);
        if (it->kind == DO_WHILE && !it->is_counted)
            split_round(a, it);
    }
    group_pools(a, code);
}

void arrange_blocks(Arena *arena, Program *program)
{
    const Arranger a = {arena, program, NEW_ARRAY(arena, uint8_t, program->registers.count)};
    arrange_code(&a, &program->main->body);
}
