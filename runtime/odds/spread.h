/* The answers that one request may get, each a row of numbers, with their chances. */
#ifndef RAMROD_ODDS_SPREAD_H
#define RAMROD_ODDS_SPREAD_H

#include "odds/tuples.h"

/* Smaller chances are held at this in doubles, which keeps them possible and the arithmetic quick. */
#define LEAST_CHANCE 1e-300

typedef struct {
    size_t width, count;
    int32_t *values; /* `width` for each answer. */
    double *p;
    /* For exact odds: the ways of getting each answer, and then the ways in all. Otherwise NULL. */
    mpz_ptr ways;
} Spread;

static inline mpz_ptr spread_all_ways(const Spread *spread)
{
    return &spread->ways[spread->count];
}

/* Counts the ways of getting rows that come in any order, and more than once. Start with its width. */
typedef struct {
    size_t width;
    Tuples rows;
    mpz_ptr ways;
    size_t capacity;
} Census;

/* The count for a row, to be added to before the next call. */
mpz_ptr census_entry(Work *work, Census *census, const int32_t *row);
void census_free(Work *work, Census *census);
/* Frees the census. */
Spread spread_from_census(Work *work, Census *census);

/* Two independent spreads, with their rows added. */
Spread spread_sum(Work *work, const Spread *a, const Spread *b);
void spread_free(Work *work, Spread *spread);

/* Neither number need fit a double. */
double ratio_of(mpz_srcptr numerator, mpz_srcptr denominator);

#endif
