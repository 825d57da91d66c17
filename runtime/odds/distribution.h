/* The answers that one request may get, each a row of numbers, with their chances. */
#ifndef RAMROD_ODDS_DISTRIBUTION_H
#define RAMROD_ODDS_DISTRIBUTION_H

#include "odds/fractions.h"
#include "odds/tuples.h"

/* Smaller chances are held at this in doubles, which keeps them possible and the arithmetic quick. */
#define LEAST_CHANCE 1e-300

typedef struct {
    size_t width, count;
    int32_t *values; /* `width` for each answer. */
    double *p;       /* It may be NULL if there are ways. */
    /* For exact odds: the ways of getting each answer, and then the ways in all. Otherwise NULL. */
    mpz_ptr ways;
} Distribution;

static inline mpz_ptr distribution_all_ways(const Distribution *distribution)
{
    return &distribution->ways[distribution->count];
}

/* Counts the ways of getting rows that come in any order, and more than once. Start with its width. */
typedef struct {
    size_t width;
    Tuples rows;
    mpz_ptr ways;
    size_t capacity;
} RowCounts;

/* The count for a row, to be added to before the next call. */
mpz_ptr counts_entry(Work *work, RowCounts *counts, const int32_t *row);
void counts_free(Work *work, RowCounts *counts);
/* Frees the counts. */
Distribution distribution_from_counts(Work *work, RowCounts *counts);

/* Two independent distributions, with their rows added. */
Distribution distribution_sum(Work *work, const Distribution *a, const Distribution *b);
void distribution_free(Work *work, Distribution *distribution);

#endif
