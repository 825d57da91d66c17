/* Makes spreads, and convolves them. */
#include "odds/spread.h"

#include <math.h>
#include <string.h>

/* A throw with more answers than this could not be followed up within the limit on states. */
enum { MAX_ANSWERS = RR_ODDS_MAX_STATES / 2, HASHING_EFFORT = 30 };

double ratio_of(mpz_srcptr numerator, mpz_srcptr denominator)
{
    long up = 0;
    long down = 0;
    double fraction = mpz_get_d_2exp(&up, numerator) / mpz_get_d_2exp(&down, denominator);
    return scalbln(fraction, up - down);
}

static void limit_answers(Work *work, size_t count)
{
    if (count > MAX_ANSWERS)
        work_too_large(work, "one throw can fall in more than %d ways that matter", MAX_ANSWERS);
}

static Spread new_spread(Work *work, size_t width, size_t count)
{
    return (Spread){.width = width,
                    .count = count,
                    .values = work_alloc(work, count, width * sizeof(int32_t)),
                    .p = work_alloc(work, count, sizeof(double)),
                    .ways = work->options->exact ? work_integers(work, count + 1) : NULL};
}

void spread_free(Work *work, Spread *spread)
{
    work_free(work, spread->values);
    work_free(work, spread->p);
    work_free(work, spread->ways);
    *spread = (Spread){0};
}

mpz_ptr census_entry(Work *work, Census *census, const int32_t *row)
{
    uint32_t number = tuples_intern(work, &census->rows, row, census->width);
    limit_answers(work, census->rows.count);
    census->ways = work_grow_integers(work, census->ways, &census->capacity, census->rows.count);
    work_spend(work, HASHING_EFFORT + mpz_size(&census->ways[number]));
    return &census->ways[number];
}

void census_free(Work *work, Census *census)
{
    tuples_free(work, &census->rows);
    work_free(work, census->ways);
    *census = (Census){.width = census->width};
}

static void copy_rows(Spread *spread, const Tuples *rows)
{
    for (uint32_t i = 0; i < spread->count; i++)
        memcpy(spread->values + i * spread->width, tuple_words(rows, i), spread->width * sizeof(int32_t));
}

Spread spread_from_census(Work *work, Census *census)
{
    Spread spread = new_spread(work, census->width, census->rows.count);
    copy_rows(&spread, &census->rows);
    mpz_ptr all = work_integers(work, 2);
    mpz_ptr common = all + 1;
    for (size_t i = 0; i < spread.count; i++) {
        mpz_add(all, all, &census->ways[i]);
        if (spread.ways != NULL)
            mpz_gcd(common, common, &census->ways[i]);
    }
    for (size_t i = 0; i < spread.count; i++)
        spread.p[i] = fmax(ratio_of(&census->ways[i], all), LEAST_CHANCE);
    if (spread.ways != NULL) {
        work_weigh(work, spread.ways, spread.count * mpz_size(all));
        for (size_t i = 0; i < spread.count; i++)
            mpz_divexact(&spread.ways[i], &census->ways[i], common);
        mpz_divexact(spread_all_ways(&spread), all, common);
    }
    work_free(work, all);
    census_free(work, census);
    return spread;
}

/* ---- Sums ---- */

typedef struct {
    int64_t low, high;
} Extent;

static Extent extent_of(const Spread *spread, size_t column)
{
    Extent extent = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < spread->count; i++) {
        int64_t value = spread->values[i * spread->width + column];
        extent.low = value < extent.low ? value : extent.low;
        extent.high = value > extent.high ? value : extent.high;
    }
    return extent;
}

static Extent extent_of_sum(const Spread *a, const Spread *b)
{
    Extent first = extent_of(a, 0);
    Extent second = extent_of(b, 0);
    return (Extent){first.low + second.low, first.high + second.high};
}

/* Adds each answer of `a`, taken with one answer of `b`, to the place in the sum given for it. */
static void accumulate(Work *work, Spread *sum, const Spread *a, const Spread *b, size_t answer,
                       const int32_t *places, int64_t shift)
{
    double p = b->p[answer];
    for (size_t i = 0; i < a->count; i++)
        sum->p[places[i] + shift] += a->p[i] * p;
    work_spend(work, a->count);
    if (sum->ways == NULL)
        return;
    for (size_t i = 0; i < a->count; i++)
        mpz_addmul(&sum->ways[places[i] + shift], &a->ways[i], &b->ways[answer]);
    work_spend(work, a->count * mpz_size(spread_all_ways(a)));
}

static Spread start_sum(Work *work, const Spread *a, const Spread *b, size_t count)
{
    limit_answers(work, count);
    Spread sum = new_spread(work, a->width, count);
    if (sum.ways != NULL) {
        mpz_mul(spread_all_ways(&sum), spread_all_ways(a), spread_all_ways(b));
        work_weigh(work, sum.ways, count * (mpz_size(spread_all_ways(&sum)) + 2));
    }
    return sum;
}

/* Plain totals that lie close together serve as their own places. */
static Spread sum_by_total(Work *work, const Spread *a, const Spread *b, Extent extent)
{
    Spread sum = start_sum(work, a, b, (size_t)(extent.high - extent.low + 1));
    for (size_t i = 0; i < sum.count; i++)
        sum.values[i] = (int32_t)(extent.low + (int64_t)i);
    for (size_t j = 0; j < b->count; j++)
        accumulate(work, &sum, a, b, j, a->values, b->values[j] - extent.low);
    return sum;
}

static void place_rows(Work *work, Tuples *rows, const Spread *a, const int32_t *added, int32_t *places)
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

static Spread sum_by_row(Work *work, const Spread *a, const Spread *b)
{
    Tuples rows = {0};
    int32_t *places = work_alloc(work, a->count * b->count, sizeof *places);
    for (size_t j = 0; j < b->count; j++)
        place_rows(work, &rows, a, b->values + j * b->width, places + j * a->count);
    Spread sum = start_sum(work, a, b, rows.count);
    copy_rows(&sum, &rows);
    for (size_t j = 0; j < b->count; j++)
        accumulate(work, &sum, a, b, j, places + j * a->count, 0);
    work_free(work, places);
    tuples_free(work, &rows);
    return sum;
}

static void drop_impossible(Spread *spread)
{
    size_t kept = 0;
    for (size_t i = 0; i < spread->count; i++) {
        if (spread->p[i] == 0)
            continue;
        spread->p[kept] = spread->p[i] < LEAST_CHANCE ? LEAST_CHANCE : spread->p[i];
        if (kept < i) {
            memcpy(spread->values + kept * spread->width, spread->values + i * spread->width,
                   spread->width * sizeof(int32_t));
            if (spread->ways != NULL)
                mpz_swap(&spread->ways[kept], &spread->ways[i]);
        }
        kept++;
    }
    if (spread->ways != NULL)
        mpz_swap(&spread->ways[kept], spread_all_ways(spread));
    spread->count = kept;
}

Spread spread_sum(Work *work, const Spread *a, const Spread *b)
{
    Extent extent = extent_of_sum(a, b);
    bool is_dense = a->width == 1 && (size_t)(extent.high - extent.low) < 2 * a->count * b->count;
    Spread sum = is_dense ? sum_by_total(work, a, b, extent) : sum_by_row(work, a, b);
    drop_impossible(&sum);
    return sum;
}
