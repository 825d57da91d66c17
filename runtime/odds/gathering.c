/* Merges equal rows as they arrive. */
#include "odds/gathering.h"

#include <string.h>

enum { ROW_EFFORT = 20, EXACT_EFFORT = 25, TABLE_EFFORT = 400 };
enum { HEADER_DOUBLES = (sizeof(Distribution) + sizeof(double) - 1) / sizeof(double) };

Gathering gathering_new(Work *work, size_t width)
{
    Gathering gathering = {.work = work, .width = width};
    if (work->options->exact)
        mpz_set_ui(gathering.all = work_integers(work, 1), 1);
    work_spend(work, TABLE_EFFORT);
    return gathering;
}

void gather(Gathering *gathering, const int32_t *row, Weight weight)
{
    Work *const work = gathering->work;
    const size_t known = gathering->rows.count;
    const uint32_t number = tuples_intern(work, &gathering->rows, row, gathering->width);
    if (gathering->all == NULL) {
        WORK_RESERVE(work, gathering->p, gathering->capacity, known + 1);
        gathering->p[number] = number == known ? weight.p : gathering->p[number] + weight.p;
        work_spend(work, ROW_EFFORT + gathering->width);
        return;
    }
    if (number == gathering->capacity) {
        gathering->ways = work_grow_integers(work, gathering->ways, &gathering->capacity, known + 1);
        work_weigh(work, gathering->ways, gathering->capacity * (big_size(gathering->all) + 4));
    }
    mpz_addmul(&gathering->ways[number], weight.ways, weight.times);
    work_spend(work,
               ROW_EFFORT + EXACT_EFFORT + gathering->width + big_size(weight.ways) * big_size(weight.times));
}

void gathering_scale(Gathering *gathering, mpz_srcptr factor)
{
    mpz_mul(gathering->all, gathering->all, factor);
    for (size_t i = 0; i < gathering->rows.count; i++)
        mpz_mul(&gathering->ways[i], &gathering->ways[i], factor);
    work_spend(gathering->work,
               gathering->rows.count * (EXACT_EFFORT + big_size(gathering->all) * big_size(factor)));
}

Distribution *blank_distribution(Work *work, size_t width, size_t count)
{
    const size_t doubles = work->options->exact ? 0 : count;
    work_require_room(work, count, width * sizeof(int32_t) + sizeof(double));
    /* The doubles and the rows lie in the same piece of memory, after a header that keeps them aligned. */
    Distribution *const distribution =
        work_alloc(work, 1, sizeof(double) * (HEADER_DOUBLES + doubles) + count * width * sizeof(int32_t));
    double *const p = (double *)(void *)distribution + HEADER_DOUBLES;
    *distribution = (Distribution){width, count, (int32_t *)(void *)(p + doubles), doubles > 0 ? p : NULL,
                                   doubles > 0 ? NULL : work_integers(work, count + 1)};
    return distribution;
}

void make_certain(Distribution *distribution)
{
    if (distribution->ways == NULL) {
        distribution->p[0] = 1;
        return;
    }
    mpz_set_ui(distribution->ways, 1);
    mpz_set_ui(distribution_all_ways(distribution), 1);
}

void discard_distribution(Work *work, Distribution *distribution)
{
    if (distribution != NULL)
        work_free(work, distribution->ways);
    work_free(work, distribution);
}

Distribution *gathering_finish(Gathering *gathering)
{
    Work *const work = gathering->work;
    const size_t width = gathering->width, count = gathering->rows.count;
    Distribution *const distribution = blank_distribution(work, width, count);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(distribution->values + i * width, tuple_words(&gathering->rows, i), width * sizeof(int32_t));
        if (gathering->all != NULL)
            mpz_swap(&distribution->ways[i], &gathering->ways[i]);
        else
            distribution->p[i] = gathering->p[i] < LEAST_CHANCE ? LEAST_CHANCE : gathering->p[i];
    }
    if (gathering->all != NULL)
        mpz_swap(distribution_all_ways(distribution), gathering->all);
    tuples_free(work, &gathering->rows);
    work_free(work, gathering->p);
    work_free(work, gathering->ways);
    work_free(work, gathering->all);
    if (distribution->ways != NULL)
        work_weigh(work, distribution->ways, count * (big_size(distribution_all_ways(distribution)) + 4));
    return distribution;
}
