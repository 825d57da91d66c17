/* The arithmetic of chances, in doubles or exactly, so that one solver serves for both. */
#ifndef RAMROD_ODDS_NUMBERS_H
#define RAMROD_ODDS_NUMBERS_H

#include "odds/graph.h"

/* Numbered fractions: the coefficients of a cycle's equations. Start with `work` and `exact`. */
typedef struct {
    Work *work;
    bool exact;
    double *p;
    mpz_ptr parts; /* Scratch, and then a numerator and a denominator for each. */
    size_t capacity;
    size_t limbs;
} Ratios;

/* Any new ones hold rubbish until they are zeroed or moved to. */
void ratios_reserve(Ratios *ratios, size_t count);
void ratios_free(Ratios *ratios);
void ratio_zero(Ratios *ratios, size_t at);
/* Leaves rubbish behind. */
void ratio_move(Ratios *ratios, size_t to, size_t from);
void ratio_add(Ratios *ratios, size_t to, size_t from);
void ratio_add_answer(Ratios *ratios, size_t to, const Distribution *distribution, size_t answer);
void ratio_multiply(Ratios *ratios, size_t to, size_t by);
void ratio_invert(Ratios *ratios, size_t at);
/* For each of `count` ratios from `first`, adds it times `factor` to the ratio that `places` gives. */
void ratios_add_multiples(Ratios *ratios, const uint32_t *places, size_t first, size_t count, size_t factor);

/* How often each state is reached, on average. Exact masses are whole numbers over one denominator, which
 * grows when a division would not come out. That spares the greatest common divisor in every addition. */
typedef struct {
    Work *work;
    double *p; /* NULL if exact. */
    mpz_ptr numerators;
    uint32_t *epochs; /* Which of the denominators each numerator was last brought up to. */
    mpz_ptr denominators;
    size_t epoch, denominator_capacity, live_count;
    mpz_ptr scratch;
} Masses;

/* All is in state 0. */
Masses masses_new(Work *work, size_t count, bool exact);
void masses_free(Masses *masses);
void mass_multiply(Masses *masses, uint32_t state, const Ratios *ratios, size_t by);
void mass_add_multiple(Masses *masses, uint32_t to, uint32_t from, const Ratios *ratios, size_t by);
/* Shares a state's mass among those of its edges that leave its component. An exact mass is then forgotten.
 */
void mass_pass_on(Masses *masses, const Graph *graph, uint32_t state, const uint32_t *component);
void mass_add(Masses *masses, uint32_t to, uint32_t from);
/* Gives a state's mass, which counts towards the exact mean as the chance of that value. */
RrChance mass_read(Masses *masses, uint32_t state, int32_t value);
/* Makes the masses of those states the chances of the distribution's answers. */
void masses_fill(Masses *masses, const uint32_t *states, Distribution *distribution);
RrChance answer_chance(Work *work, const Distribution *distribution, size_t answer);
/* Of the values that were read, in multiples of the unit. */
const char *masses_exact_mean(Masses *masses, int32_t unit);

#endif
