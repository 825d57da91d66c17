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

/* ---- Instructions that use factors ---- */

/* Turns some factors into one, by running instructions on each combination of their rows. */
typedef struct {
    Evaluator *e;
    Joint joint;
    Factor *heir; /* It owns the new factor's registers until that is made. */
    Register *columns;
    size_t width, capacity;
    size_t first_kept, end_kept; /* Among the words: each variable that has one value, and that value. */
} Passage;

static void begin_passage(Passage *passage, Evaluator *e)
{
    passage->e = e;
    joint_start(&passage->joint, e);
    passage->heir = work_alloc(e->work, 1, sizeof(Factor));
    passage->columns = NULL;
    passage->width = passage->capacity = 0;
    passage->first_kept = e->word_count;
}

static void claim(Passage *passage, Register at)
{
    if (at == REGISTER_UNWANTED)
        return;
    WORK_RESERVE(passage->e->work, passage->columns, passage->capacity, passage->width + 1);
    passage->columns[passage->width++] = at;
    passage->e->owners[at] = passage->heir;
}

static void take_register(Passage *passage, Register at)
{
    Evaluator *const e = passage->e;
    const Factor *const factor = e->owners[at];
    if (factor == NULL && e->program->registers.items[at].holds != HOLDS_TEMPORARY) {
        push_word(e, (int32_t)at);
        push_word(e, e->values[at]);
    }
    if (factor == NULL || factor == passage->heir)
        return;
    joint_include(&passage->joint, at, passage->heir);
    for (size_t i = 0; i < factor->rows->width; i++)
        claim(passage, factor->columns[i].at);
}

static void take_inputs(Passage *passage, const Instruction *it)
{
    for (size_t i = 0; i < it->inputs.count; i++)
        take_register(passage, it->inputs.items[i]);
    for (size_t i = it->first_sum; i < it->outputs.count; i++)
        take_register(passage, it->outputs.items[i]);
}

static void take_instruction(Passage *passage, const Instruction *it)
{
    take_inputs(passage, it);
    for (size_t i = 0; i < it->outputs.count; i++)
        claim(passage, it->outputs.items[i]);
    forget_registers(passage->e, &it->dying);
}

/* Keeps each column that is still alive, once. From here on, every register in the passage has one value. */
static void settle_columns(Passage *passage)
{
    Evaluator *const e = passage->e;
    size_t width = 0;
    for (size_t i = 0; i < passage->width; i++) {
        const Register at = passage->columns[i];
        if (e->owners[at] == passage->heir)
            passage->columns[width++] = at;
        e->owners[at] = NULL;
    }
    passage->width = width;
    passage->end_kept = e->word_count;
    e->repeating += passage->joint.rows > 1;
}

static bool next_row(Passage *passage)
{
    const Evaluator *const e = passage->e;
    if (!joint_next(&passage->joint))
        return false;
    for (size_t i = passage->first_kept; i < passage->end_kept; i += 2)
        e->values[e->words[i]] = e->words[i + 1];
    return true;
}

static void end_passage(Passage *passage, Distribution *rows)
{
    Evaluator *const e = passage->e;
    e->repeating -= passage->joint.rows > 1;
    e->word_count = passage->first_kept;
    joint_finish(&passage->joint);
    add_factor(e, rows, rows, passage->columns, passage->width);
    work_free(e->work, passage->columns);
    work_free(e->work, passage->heir);
}

typedef enum { USES_NO_FACTOR, USES_ONLY_THAT, USES_ANOTHER } Usage;

static Usage usage_of(const Evaluator *e, const Instruction *it, const Factor *that)
{
    Usage usage = USES_NO_FACTOR;
    for (size_t i = 0; i < it->inputs.count + it->outputs.count - it->first_sum; i++) {
        const Factor *const owner =
            e->owners[i < it->inputs.count ? it->inputs.items[i]
                                           : it->outputs.items[i - it->inputs.count + it->first_sum]];
        if (owner != NULL && owner != that)
            return USES_ANOTHER;
        usage = owner != NULL ? USES_ONLY_THAT : usage;
    }
    return usage;
}

/* Runs the first instruction, and as many more as use no other factors, on each row. Gives how many. */
static size_t map_rows(Evaluator *e, Instruction *const *items, size_t most)
{
    Passage passage;
    begin_passage(&passage, e);
    size_t count = 0;
    for (; count < most && !items[count]->is_random; count++) {
        const Usage usage = usage_of(e, items[count], passage.heir);
        if (count > 0 && usage != USES_ONLY_THAT &&
            (usage == USES_ANOTHER || items[count]->kind != DO_CALCULATE))
            break;
        take_instruction(&passage, items[count]);
    }
    settle_columns(&passage);
    Gathering gathering = gathering_new(e->work, passage.width);
    while (next_row(&passage)) {
        if (gathering.all != NULL && gathering.rows.count == 0)
            mpz_set(gathering.all, joint_all_ways(&passage.joint));
        execute_code(e, items, count);
        gather(&gathering, row_of(e, passage.columns, passage.width), passage.joint.weight);
    }
    end_passage(&passage, gathering_finish(&gathering));
    return count;
}

enum { COMMON, SHARE, FACTOR, SCRATCH_COUNT };

/* Makes the SHARE a row's ways, such that those times the effect's ways are out of the gathering's ways in
 * all. COMMON is the least common multiple of the effects' ways in all. */
static void share_out(Gathering *gathering, const Joint *joint, const Distribution *effect, mpz_ptr scratch)
{
    mpz_srcptr all = distribution_all_ways(effect);
    if (gathering->rows.count == 0) {
        mpz_set(&scratch[COMMON], all);
        mpz_mul(gathering->all, joint_all_ways(joint), all);
    }
    mpz_mul(&scratch[SHARE], joint->weight.ways, joint->weight.times);
    if (mpz_cmp(&scratch[COMMON], all) == 0)
        return;
    if (!mpz_divisible_p(&scratch[COMMON], all)) {
        mpz_gcd(&scratch[FACTOR], &scratch[COMMON], all);
        mpz_divexact(&scratch[FACTOR], all, &scratch[FACTOR]);
        mpz_mul(&scratch[COMMON], &scratch[COMMON], &scratch[FACTOR]);
        gathering_scale(gathering, &scratch[FACTOR]);
    }
    mpz_divexact(&scratch[FACTOR], &scratch[COMMON], all);
    mpz_mul(&scratch[SHARE], &scratch[SHARE], &scratch[FACTOR]);
    work_spend(gathering->work, RECALLING_EFFORT + 3 * big_size(gathering->all) * big_size(all));
}

/* Follows each row with each outcome of the instruction's effect on it. */
static void mix_rows(Evaluator *e, const Instruction *it)
{
    Passage passage;
    begin_passage(&passage, e);
    take_instruction(&passage, it);
    settle_columns(&passage);
    Gathering gathering = gathering_new(e->work, passage.width);
    mpz_ptr scratch = gathering.all != NULL ? work_integers(e->work, SCRATCH_COUNT) : NULL;
    const size_t width = it->outputs.count;
    int32_t *const offsets = work_alloc(e->work, width, sizeof *offsets);
    while (next_row(&passage)) {
        const Distribution *const effect = effect_for_inputs(e, it);
        for (size_t i = it->first_sum; i < width; i++)
            offsets[i] = safe_sum(e, e->values[it->outputs.items[i]], 0);
        if (scratch != NULL)
            share_out(&gathering, &passage.joint, effect, scratch);
        for (size_t row = 0; row < effect->count; row++) {
            for (size_t i = 0; i < width; i++)
                e->values[it->outputs.items[i]] = effect->values[row * width + i] + offsets[i];
            gather(&gathering, row_of(e, passage.columns, passage.width),
                   scratch != NULL ? (Weight){0, &scratch[SHARE], &effect->ways[row]}
                                   : (Weight){.p = passage.joint.weight.p * effect->p[row]});
        }
    }
    work_free(e->work, offsets);
    work_free(e->work, scratch);
    end_passage(&passage, gathering_finish(&gathering));
}

/* So long as it is sure that a counted loop goes round, its factors can stay apart. */
static void run_loop(Evaluator *e, const Instruction *loop)
{
    while (loop->is_counted && e->owners[loop->a] == NULL && e->values[loop->a])
        run_code(e, &loop->body);
    if (e->owners[loop->a] == NULL && !e->values[loop->a])
        return;
    Passage passage;
    begin_passage(&passage, e);
    take_inputs(&passage, loop);
    for (size_t i = 0; i < loop->carried.count; i++)
        claim(&passage, loop->carried.items[i]);
    settle_columns(&passage);
    e->repeating++;
    Distribution *const rows = solve_loop(e, loop, &passage.joint, passage.columns, passage.width);
    e->repeating--;
    end_passage(&passage, rows);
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

static void run_random(Evaluator *e, const Instruction *it)
{
    const Usage usage = usage_of(e, it, NULL);
    if (it->kind == DO_WHILE) {
        run_loop(e, it);
    } else if (it->kind == DO_IF && e->owners[it->a] == NULL) {
        run_code(e, e->values[it->a] ? &it->body : &it->otherwise);
    } else if (it->kind == DO_BLOCK && is_best_opened(e, it)) {
        run_code(e, &it->body);
    } else if (usage == USES_NO_FACTOR) {
        add_factor(e, effect_for_inputs(e, it), NULL, it->outputs.items, it->first_sum);
    } else {
        mix_rows(e, it);
    }
}

void run_code(Evaluator *e, const Code *code)
{
    for (size_t i = 0; i < code->count;) {
        const Instruction *const it = code->items[i];
        if (it->is_random) {
            run_random(e, it);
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
