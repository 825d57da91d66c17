/* Adds up the chances of rows that come in any order, and more than once. */
#ifndef RAMROD_ODDS_GATHERING_H
#define RAMROD_ODDS_GATHERING_H

#include "odds/distribution.h"

/* A chance: `p` in doubles, or else the product of two numbers of ways, out of the gathering's `all`. */
typedef struct {
    double p;
    mpz_srcptr ways, times;
} Weight;

typedef struct {
    Work *work;
    size_t width;
    Tuples rows;
    double *p;
    mpz_ptr ways, all; /* NULL in doubles. `all` starts as 1. */
    size_t capacity;
} Gathering;

Gathering gathering_new(Work *work, size_t width);
void gather(Gathering *gathering, const int32_t *row, Weight weight);
/* Multiplies all the ways so far, and the ways in all. */
void gathering_scale(Gathering *gathering, mpz_srcptr factor);
/* Frees the gathering. An exact result has no doubles. */
Distribution *gathering_finish(Gathering *gathering);

/* With room for so many rows, which the caller fills in. */
Distribution *blank_distribution(Work *work, size_t width, size_t count);
/* For one with a single row. */
void make_certain(Distribution *distribution);
void discard_distribution(Work *work, Distribution *distribution);

#endif
