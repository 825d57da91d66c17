/* Makes distributions, and convolves them. */
#include "odds/distribution.h"

#include <math.h>
#include <string.h>

enum { HASHING_EFFORT = 30 };

/* A throw with more answers could not be followed up within the limit on states. */
static void limit_answers(Work *work, size_t count)
{
    if (count > work->most_states / 2)
        work_too_large(work, "one throw can fall in more than %zu ways that matter", work->most_states / 2);
}

static Distribution new_distribution(Work *work, size_t width, size_t count)
{
    return (Distribution){.width = width,
                          .count = count,
                          .values = work_alloc(work, count, width * sizeof(int32_t)),
                          .p = work_alloc(work, count, sizeof(double)),
                          .ways = work->options->exact ? work_integers(work, count + 1) : NULL};
}

void distribution_free(Work *work, Distribution *distribution)
{
    work_free(work, distribution->values);
    work_free(work, distribution->p);
    work_free(work, distribution->ways);
    *distribution = (Distribution){0};
}

mpz_ptr counts_entry(Work *work, RowCounts *counts, const int32_t *row)
{
    uint32_t number = tuples_intern(work, &counts->rows, row, counts->width);
    limit_answers(work, counts->rows.count);
    counts->ways = work_grow_integers(work, counts->ways, &counts->capacity, counts->rows.count);
    work_spend(work, HASHING_EFFORT + big_size(&counts->ways[number]));
    return &counts->ways[number];
}

void counts_free(Work *work, RowCounts *counts)
{
    tuples_free(work, &counts->rows);
    work_free(work, counts->ways);
    *counts = (RowCounts){.width = counts->width};
}

static void copy_rows(Distribution *distribution, const Tuples *rows)
{
    for (uint32_t i = 0; i < distribution->count; i++)
        memcpy(distribution->values + i * distribution->width, tuple_words(rows, i),
               distribution->width * sizeof(int32_t));
}

Distribution distribution_from_counts(Work *work, RowCounts *counts)
{
    Distribution distribution = new_distribution(work, counts->width, counts->rows.count);
    copy_rows(&distribution, &counts->rows);
    mpz_ptr all = work_integers(work, 2);
    mpz_ptr common = all + 1;
    for (size_t i = 0; i < distribution.count; i++) {
        mpz_add(all, all, &counts->ways[i]);
        if (distribution.ways != NULL)
            mpz_gcd(common, common, &counts->ways[i]);
    }
    for (size_t i = 0; i < distribution.count; i++)
        distribution.p[i] = fmax(ratio_of(&counts->ways[i], all), LEAST_CHANCE);
    if (distribution.ways != NULL) {
        work_weigh(work, distribution.ways, distribution.count * big_size(all));
        for (size_t i = 0; i < distribution.count; i++)
            mpz_divexact(&distribution.ways[i], &counts->ways[i], common);
        mpz_divexact(distribution_all_ways(&distribution), all, common);
    }
    work_free(work, all);
    counts_free(work, counts);
    return distribution;
}

/* ---- Sums ---- */

typedef struct {
    int64_t low, high;
} Extent;

static Extent extent_of(const Distribution *distribution, size_t column)
{
    Extent extent = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < distribution->count; i++) {
        int64_t value = distribution->values[i * distribution->width + column];
        extent.low = value < extent.low ? value : extent.low;
        extent.high = value > extent.high ? value : extent.high;
    }
    return extent;
}

static Extent extent_of_sum(const Distribution *a, const Distribution *b)
{
    Extent first = extent_of(a, 0);
    Extent second = extent_of(b, 0);
    return (Extent){first.low + second.low, first.high + second.high};
}

/* Adds each answer of `a`, taken with one answer of `b`, to the place in the sum given for it. */
static void accumulate(Work *work, Distribution *sum, const Distribution *a, const Distribution *b,
                       size_t answer, const int32_t *places, int64_t shift)
{
    double p = b->p[answer];
    for (size_t i = 0; i < a->count; i++)
        sum->p[places[i] + shift] += a->p[i] * p;
    work_spend(work, a->count);
    if (sum->ways == NULL)
        return;
    for (size_t i = 0; i < a->count; i++)
        mpz_addmul(&sum->ways[places[i] + shift], &a->ways[i], &b->ways[answer]);
    work_spend(work, a->count * big_size(distribution_all_ways(a)));
}

static Distribution start_sum(Work *work, const Distribution *a, const Distribution *b, size_t count)
{
    limit_answers(work, count);
    Distribution sum = new_distribution(work, a->width, count);
    if (sum.ways != NULL) {
        mpz_mul(distribution_all_ways(&sum), distribution_all_ways(a), distribution_all_ways(b));
        work_weigh(work, sum.ways, count * (big_size(distribution_all_ways(&sum)) + 2));
    }
    return sum;
}

/* Plain totals that lie close together serve as their own places. */
static Distribution sum_by_total(Work *work, const Distribution *a, const Distribution *b, Extent extent)
{
    Distribution sum = start_sum(work, a, b, (size_t)(extent.high - extent.low + 1));
    for (size_t i = 0; i < sum.count; i++)
        sum.values[i] = (int32_t)(extent.low + (int64_t)i);
    for (size_t j = 0; j < b->count; j++)
        accumulate(work, &sum, a, b, j, a->values, b->values[j] - extent.low);
    return sum;
}

static void place_rows(Work *work, Tuples *rows, const Distribution *a, const int32_t *added, int32_t *places)
{
    int32_t row[2 + RR_MAX_TALLIES];
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < a->width; k++)
            row[k] = a->values[i * a->width + k] + added[k];
        places[i] = (int32_t)tuples_intern(work, rows, row, a->width);
    }
    limit_answers(work, rows->count);
    work_spend(work, a->count * HASHING_EFFORT);
}

static Distribution sum_by_row(Work *work, const Distribution *a, const Distribution *b)
{
    Tuples rows = {0};
    int32_t *places = work_alloc(work, a->count, b->count * sizeof *places);
    for (size_t j = 0; j < b->count; j++)
        place_rows(work, &rows, a, b->values + j * b->width, places + j * a->count);
    Distribution sum = start_sum(work, a, b, rows.count);
    copy_rows(&sum, &rows);
    for (size_t j = 0; j < b->count; j++)
        accumulate(work, &sum, a, b, j, places + j * a->count, 0);
    work_free(work, places);
    tuples_free(work, &rows);
    return sum;
}

static void drop_impossible(Distribution *distribution)
{
    size_t kept = 0;
    for (size_t i = 0; i < distribution->count; i++) {
        if (distribution->p[i] == 0)
            continue;
        distribution->p[kept] = distribution->p[i] < LEAST_CHANCE ? LEAST_CHANCE : distribution->p[i];
        if (kept < i) {
            memcpy(distribution->values + kept * distribution->width,
                   distribution->values + i * distribution->width, distribution->width * sizeof(int32_t));
            if (distribution->ways != NULL)
                mpz_swap(&distribution->ways[kept], &distribution->ways[i]);
        }
        kept++;
    }
    if (distribution->ways != NULL)
        mpz_swap(&distribution->ways[kept], distribution_all_ways(distribution));
    distribution->count = kept;
}

Distribution distribution_sum(Work *work, const Distribution *a, const Distribution *b)
{
    Extent extent = extent_of_sum(a, b);
    bool is_dense = a->width == 1 && extent.high - extent.low < 2 * (int64_t)a->count * (int64_t)b->count;
    Distribution sum = is_dense ? sum_by_total(work, a, b, extent) : sum_by_row(work, a, b);
    drop_impossible(&sum);
    return sum;
}
