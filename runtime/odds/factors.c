/* Keeps the independent parts of the state apart, and joins those that an instruction needs together. */
#include "odds/evaluator.h"

enum { JOINING_EFFORT = 20 };

void push_word(Evaluator *e, int32_t word)
{
    WORK_RESERVE(e->work, e->words, e->word_capacity, e->word_count + 1);
    e->words[e->word_count++] = word;
}

static bool is_constant_column(const Distribution *rows, size_t column)
{
    for (size_t i = 1; i < rows->count; i++)
        if (rows->values[i * rows->width + column] != rows->values[column])
            return false;
    return true;
}

static void free_factor(const Evaluator *e, Factor *factor)
{
    discard_distribution(e->work, factor->own_rows);
    work_free(e->work, factor);
}

void add_factor(Evaluator *e, const Distribution *rows, Distribution *own, const Register *columns,
                size_t first_sum)
{
    Factor *factor = NULL;
    for (size_t i = 0; i < rows->width; i++) {
        const Register at = columns[i];
        const int32_t offset = i >= first_sum ? safe_sum(e, e->values[at], 0) : 0;
        e->owners[at] = NULL;
        if (at == REGISTER_UNWANTED || is_constant_column(rows, i)) {
            e->values[at] = rows->values[i] + offset;
            continue;
        }
        if (factor == NULL)
            factor = work_alloc(e->work, 1, sizeof *factor + rows->width * sizeof(Column));
        factor->columns[i] = (Column){at, offset};
        e->owners[at] = factor;
    }
    if (factor == NULL) {
        discard_distribution(e->work, own);
        return;
    }
    factor->rows = rows;
    factor->own_rows = own;
    if (e->factor_count == e->factor_capacity)
        e->factors =
            work_grow(e->work, e->factors, &e->factor_capacity, e->factor_count + 1, sizeof(Factor *));
    e->factors[e->factor_count++] = factor;
}

void forget_registers(const Evaluator *e, const Registers *registers)
{
    for (size_t i = 0; i < registers->count; i++)
        e->owners[registers->items[i]] = NULL;
}

/* Afterwards, the columns that had ceased to count lead nowhere. */
static void hand_over(const Evaluator *e, Factor *factor, Factor *heir)
{
    for (Column *column = factor->columns; column < factor->columns + factor->rows->width; column++) {
        if (e->owners[column->at] == factor)
            e->owners[column->at] = heir;
        else
            column->at = REGISTER_UNWANTED;
    }
}

void drop_factors(Evaluator *e, size_t count)
{
    while (e->factor_count > count) {
        Factor *const factor = e->factors[--e->factor_count];
        hand_over(e, factor, NULL);
        free_factor(e, factor);
    }
}

/* ---- Joining ---- */

void joint_start(Joint *joint, Evaluator *e)
{
    joint->e = e;
    joint->count = 0;
    joint->rows = 1;
    joint->has_begun = false;
    joint->ways = NULL;
}

/* Work on one row or state joins only the factors that it has made, so those beneath keep their places. */
static void unlist(Evaluator *e, const Factor *factor)
{
    size_t place = e->factor_count - 1;
    while (e->factors[place] != factor)
        place--;
    e->factors[place] = e->factors[--e->factor_count];
}

void joint_include(Joint *joint, Register at, Factor *heir)
{
    Evaluator *const e = joint->e;
    Factor *const factor = e->owners[at];
    if (factor == NULL || factor == heir)
        return;
    const double rows = (double)joint->rows * (double)factor->rows->count;
    if (rows > UINT32_MAX)
        work_too_large(e->work, "too many things here depend on each other");
    work_foresee(e->work, rows * JOINING_EFFORT);
    unlist(e, factor);
    hand_over(e, factor, heir);
    joint->rows *= factor->rows->count;
    joint->factors[joint->count++] = factor;
}

static void begin_rows(Joint *joint)
{
    Work *const work = joint->e->work;
    joint->has_begun = true;
    joint->products[0] = 1;
    for (size_t i = 0; i < joint->count; i++)
        joint->places[i] = 0;
    if (!work->options->exact)
        return;
    joint->ways = work_integers(work, joint->count + 2);
    mpz_ptr all = &joint->ways[joint->count + 1];
    mpz_set_ui(joint->ways, 1);
    mpz_set_ui(all, 1);
    for (size_t i = 0; i < joint->count; i++)
        mpz_mul(all, all, distribution_all_ways(joint->factors[i]->rows));
}

/* The factors before `first` have kept their rows. The last exact product is left for the gathering to make.
 */
static void weigh_rows(Joint *joint, size_t first)
{
    const size_t count = joint->count;
    if (joint->ways == NULL) {
        for (size_t i = first; i < count; i++)
            joint->products[i + 1] = joint->products[i] * joint->factors[i]->rows->p[joint->places[i]];
        joint->weight = (Weight){.p = joint->products[count]};
        return;
    }
    for (size_t i = first; i + 1 < count; i++)
        mpz_mul(&joint->ways[i + 1], &joint->ways[i], &joint->factors[i]->rows->ways[joint->places[i]]);
    joint->weight = count == 0 ? (Weight){0, joint->ways, joint->ways}
                               : (Weight){0, &joint->ways[count - 1],
                                          &joint->factors[count - 1]->rows->ways[joint->places[count - 1]]};
}

void joint_load(const Joint *joint)
{
    int32_t *const values = joint->e->values;
    for (size_t i = 0; i < joint->count; i++) {
        const Factor *const factor = joint->factors[i];
        const size_t width = factor->rows->width;
        const int32_t *const row = factor->rows->values + joint->places[i] * width;
        for (size_t j = 0; j < width; j++)
            values[factor->columns[j].at] = row[j] + factor->columns[j].offset;
    }
}

bool joint_next(Joint *joint)
{
    size_t changed = 0;
    if (joint->has_begun) {
        changed = joint->count;
        while (changed > 0 && ++joint->places[changed - 1] == joint->factors[changed - 1]->rows->count)
            joint->places[--changed] = 0;
        if (changed-- == 0)
            return false;
    } else {
        begin_rows(joint);
    }
    weigh_rows(joint, changed);
    joint_load(joint);
    return true;
}

mpz_srcptr joint_all_ways(const Joint *joint)
{
    return &joint->ways[joint->count + 1];
}

void joint_finish(Joint *joint)
{
    for (size_t i = 0; i < joint->count; i++)
        free_factor(joint->e, joint->factors[i]);
    work_free(joint->e->work, joint->ways);
}

Distribution *take_distribution(Evaluator *e, const Register *registers, size_t count)
{
    Joint joint;
    joint_start(&joint, e);
    for (size_t i = 0; i < count; i++)
        joint_include(&joint, registers[i], NULL);
    Gathering gathering = gathering_new(e->work, count);
    while (joint_next(&joint)) {
        if (gathering.all != NULL && gathering.rows.count == 0)
            mpz_set(gathering.all, joint_all_ways(&joint));
        gather(&gathering, row_of(e, registers, count), joint.weight);
    }
    joint_finish(&joint);
    return gathering_finish(&gathering);
}
