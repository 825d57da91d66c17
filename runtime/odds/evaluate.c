/* Runs a program on every way that play may stand, at once. An instruction joins only the factors that it
 * uses, and works out its effect once for each input. Rows merge as soon as what parted them is dead. */
#include "odds/evaluator.h"

#include <string.h>

enum { INSTRUCTION_EFFORT = 3, RECALLING_EFFORT = 20 };

void give_up(const Evaluator *e)
{
    work_fail(e->work, RR_ODDS_FAILED, &(RrError){.unit = RR_NONE});
}

int32_t safe_sum(const Evaluator *e, int32_t a, int32_t b)
{
    if (!is_safe_sum(a) || !is_safe_sum((int64_t)a + b))
        give_up(e);
    return a + b;
}

/* ---- Effects, for the values that the inputs have ---- */

static const Distribution *block_effect(Evaluator *e, const Instruction *block)
{
    const Distribution *const revealed = block->reveals_pools ? reveal_pools(e, block) : NULL;
    if (revealed != NULL)
        return revealed;
    const Code *const code = block->kind == DO_IF && !e->values[block->a] ? &block->otherwise : &block->body;
    if (!block->is_random) {
        execute_code(e, code->items, code->count);
        Distribution *const effect = blank_distribution(e->work, block->outputs.count, 1);
        memcpy(effect->values, row_of(e, block->outputs.items, effect->width),
               effect->width * sizeof(int32_t));
        make_certain(effect);
        return effect;
    }
    const size_t factors = e->factor_count;
    run_code(e, code);
    const Distribution *const effect = take_distribution(e, block->outputs.items, block->outputs.count);
    drop_factors(e, factors);
    return effect;
}

static const Distribution *new_effect(Evaluator *e, const Instruction *it)
{
    if (it->kind == DO_THROW)
        return throw_distribution(e, it);
    if (it->kind == DO_PICK)
        return pick_distribution(e, it);
    for (size_t i = it->first_sum; i < it->outputs.count; i++) {
        push_word(e, e->values[it->outputs.items[i]]);
        e->values[it->outputs.items[i]] = 0;
    }
    const Distribution *const effect = block_effect(e, it);
    for (size_t i = it->outputs.count; i-- > it->first_sum;)
        e->values[it->outputs.items[i]] = e->words[--e->word_count];
    return effect;
}

const Distribution *effect_for_inputs(Evaluator *e, const Instruction *it)
{
    Memory *const memory = &e->memories[it->number];
    const size_t known = memory->inputs.count, count = it->inputs.count;
    const uint32_t number =
        tuples_intern(e->work, &memory->inputs, row_of(e, it->inputs.items, count), count);
    work_spend(e->work, RECALLING_EFFORT + count);
    if (number < known)
        return memory->effects[number];
    if (known == memory->capacity)
        memory->effects =
            work_grow(e->work, memory->effects, &memory->capacity, known + 1, sizeof(Distribution *));
    memory->effects[number] = new_effect(e, it);
    for (size_t i = 0; i < count; i++)
        e->values[it->inputs.items[i]] = tuple_words(&memory->inputs, number)[i];
    return memory->effects[number];
}

/* ---- Code with no chance in it ---- */

static void execute_block(Evaluator *e, const Instruction *block)
{
    const int32_t *const row = effect_for_inputs(e, block)->values;
    for (size_t i = 0; i < block->outputs.count; i++) {
        int32_t *const value = &e->values[block->outputs.items[i]];
        *value = i < block->first_sum ? row[i] : safe_sum(e, *value, row[i]);
    }
}

static void execute_loop(Evaluator *e, const Instruction *loop)
{
    for (int32_t rounds = 0; e->values[loop->a]; rounds++) {
        if (rounds == RR_MAX_STEPS)
            give_up(e);
        execute_code(e, loop->body.items, loop->body.count);
    }
}

static void execute_other(Evaluator *e, const Instruction *it)
{
    int32_t *const values = e->values;
    const Code *const code = it->kind == DO_IF && !values[it->a] ? &it->otherwise : &it->body;
    if (it->kind == DO_ADD_TO)
        values[it->to] = safe_sum(e, values[it->to], values[it->a]);
    else if (it->kind == DO_REQUIRE && !values[it->a])
        give_up(e);
    else if (it->kind == DO_WHILE)
        execute_loop(e, it);
    else if (it->is_memorable)
        execute_block(e, it);
    else if (code->count > 0)
        execute_code(e, code->items, code->count);
}

RR_INLINE void execute(Evaluator *e, int32_t *values, const Instruction *it)
{
    if (it->kind != DO_CALCULATE)
        execute_other(e, it);
    else if (!calculate_value(it->calculation, values[it->a], values[it->b], values[it->c], &values[it->to]))
        give_up(e);
}

void execute_code(Evaluator *e, Instruction *const *items, size_t count)
{
    int32_t *const values = e->values;
    for (size_t i = 0; i < count; i++)
        execute(e, values, items[i]);
    work_spend(e->work, INSTRUCTION_EFFORT * (count + 1));
}

/* ---- Code of any kind ---- */

/* So long as it is sure that a counted loop goes round, its factors can stay apart. */
static void run_loop(Evaluator *e, const Instruction *loop)
{
    while (loop->is_counted && e->owners[loop->a] == NULL && e->values[loop->a])
        run_code(e, &loop->body);
    if (e->owners[loop->a] != NULL || e->values[loop->a])
        chain_rows(e, loop);
}

/* Opening a block lets rows merge inside it. That beats remembering its effect on each, unless they will
 * recur. */
static bool is_best_opened(const Evaluator *e, const Instruction *block)
{
    if (block->reveals_pools)
        return false;
    if (!block->is_memorable)
        return block->first_sum == block->outputs.count;
    for (size_t i = 0; e->repeating == 0 && i < block->inputs.count; i++)
        if (e->owners[block->inputs.items[i]] != NULL)
            return true;
    return false;
}

/* False if it has to be run on each row of its factors. */
static bool run_random(Evaluator *e, const Instruction *it)
{
    if (it->kind == DO_WHILE) {
        run_loop(e, it);
    } else if (it->kind == DO_IF && e->owners[it->a] == NULL) {
        run_code(e, e->values[it->a] ? &it->body : &it->otherwise);
    } else if (it->kind == DO_BLOCK && is_best_opened(e, it)) {
        run_code(e, &it->body);
    } else if (usage_of(e, it, NULL) == USES_NO_FACTOR) {
        add_factor(e, effect_for_inputs(e, it), NULL, it->outputs.items, it->first_sum);
    } else {
        return false;
    }
    return true;
}

void run_code(Evaluator *e, const Code *code)
{
    for (size_t i = 0; i < code->count;) {
        const Instruction *const it = code->items[i];
        if (it->is_random) {
            if (!run_random(e, it)) {
                i += mix_rows(e, code->items + i, code->count - i);
                continue;
            }
        } else if (e->factor_count > 0 && usage_of(e, it, NULL) != USES_NO_FACTOR) {
            i += map_rows(e, code->items + i, code->count - i);
            continue;
        } else {
            execute(e, e->values, it);
            if (e->factor_count > 0)
                forget_registers(e, &it->outputs);
        }
        if (e->factor_count > 0)
            forget_registers(e, &it->dying);
        i++;
    }
    work_spend(e->work, 2 * INSTRUCTION_EFFORT * (code->count + 1));
}

Distribution *evaluate_program(Work *work, const RrModule *module, const Program *program)
{
    const size_t count = program->registers.count;
    Evaluator e = {.work = work,
                   .module = module,
                   .program = program,
                   .values = work_alloc(work, count, sizeof(int32_t)),
                   .row = work_alloc(work, count + program->most_operands, sizeof(int32_t)),
                   .owners = work_alloc(work, count, sizeof(Factor *)),
                   .memories = work_alloc(work, program->remembered, sizeof(Memory)),
                   .requests = {.work = work},
                   .certainty = blank_distribution(work, 0, 1)};
    make_certain(e.certainty);
    for (size_t i = 0; i < count; i++)
        e.values[i] = program->registers.items[i].start;
    run_code(&e, &program->main->body);
    return take_distribution(&e, program->result, COUNT_OF(program->result));
}
