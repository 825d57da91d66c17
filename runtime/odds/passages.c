/* Runs instructions on each combination of the rows of the factors that they use. */
#include "odds/evaluator.h"

enum { SHARING_EFFORT = 20 };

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

static void restore_variables(const Passage *passage)
{
    const Evaluator *const e = passage->e;
    for (size_t i = passage->first_kept; i < passage->end_kept; i += 2)
        e->values[e->words[i]] = e->words[i + 1];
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

Usage usage_of(const Evaluator *e, const Instruction *it, const Factor *that)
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

/* Takes the first instruction, and as many more as have no chance and use no other factors. Gives how many.
 */
static size_t take_instructions(Passage *passage, Instruction *const *items, size_t most)
{
    size_t count = 1;
    take_instruction(passage, items[0]);
    for (; count < most && !items[count]->is_random; count++) {
        const Usage usage = usage_of(passage->e, items[count], passage->heir);
        if (usage == USES_ANOTHER || (usage == USES_NO_FACTOR && items[count]->kind != DO_CALCULATE))
            break;
        take_instruction(passage, items[count]);
    }
    settle_columns(passage);
    return count;
}

size_t map_rows(Evaluator *e, Instruction *const *items, size_t most)
{
    Passage passage;
    begin_passage(&passage, e);
    const size_t count = take_instructions(&passage, items, most);
    Gathering gathering = gathering_new(e->work, passage.width);
    while (joint_next(&passage.joint)) {
        restore_variables(&passage);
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
    work_spend(gathering->work, SHARING_EFFORT + 3 * big_size(gathering->all) * big_size(all));
}

size_t mix_rows(Evaluator *e, Instruction *const *items, size_t most)
{
    const Instruction *const it = items[0];
    Passage passage;
    begin_passage(&passage, e);
    const size_t count = take_instructions(&passage, items, most);
    Gathering gathering = gathering_new(e->work, passage.width);
    mpz_ptr scratch = gathering.all != NULL ? work_integers(e->work, SCRATCH_COUNT) : NULL;
    const size_t width = it->outputs.count;
    int32_t *const offsets = work_alloc(e->work, width, sizeof *offsets);
    while (joint_next(&passage.joint)) {
        restore_variables(&passage);
        const Distribution *const effect = effect_for_inputs(e, it);
        for (size_t i = it->first_sum; i < width; i++)
            offsets[i] = safe_sum(e, e->values[it->outputs.items[i]], 0);
        if (scratch != NULL)
            share_out(&gathering, &passage.joint, effect, scratch);
        for (size_t row = 0; row < effect->count; row++) {
            if (count > 1 && row > 0) {
                joint_load(&passage.joint);
                restore_variables(&passage);
            }
            for (size_t i = 0; i < width; i++)
                e->values[it->outputs.items[i]] = effect->values[row * width + i] + offsets[i];
            if (count > 1)
                execute_code(e, items + 1, count - 1);
            gather(&gathering, row_of(e, passage.columns, passage.width),
                   scratch != NULL ? (Weight){0, &scratch[SHARE], &effect->ways[row]}
                                   : (Weight){.p = passage.joint.weight.p * effect->p[row]});
        }
    }
    work_free(e->work, offsets);
    work_free(e->work, scratch);
    end_passage(&passage, gathering_finish(&gathering));
    return count;
}

void chain_rows(Evaluator *e, const Instruction *loop)
{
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
