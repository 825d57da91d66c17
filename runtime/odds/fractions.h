/* Fractions of big numbers, which mini-gmp does not have. */
#ifndef RAMROD_ODDS_FRACTIONS_H
#define RAMROD_ODDS_FRACTIONS_H

#include "libraries/big_numbers.h"
#include "odds/odds.h"

/* In lowest terms, with a denominator above 0. */
typedef struct {
    mpz_t numerator, denominator;
} Fraction;

/* How many whole numbers the `scratch` of these must have. */
enum { FRACTION_SCRATCH = 3 };

void fraction_set(Fraction *to, mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch);
void fraction_add(Fraction *to, const Fraction *added, mpz_ptr scratch);
/* `to` may be `a`. */
void fraction_multiply(Fraction *to, const Fraction *a, const Fraction *b, mpz_ptr scratch);

/* Neither number need fit a double. */
double ratio_of(mpz_srcptr numerator, mpz_srcptr denominator);
/* Reduces it, and gives it as text and as a double. */
RrChance exact_chance(Arena *arena, mpz_srcptr numerator, mpz_srcptr denominator);
/* The same for "2/6" or "1"; with no text if the denominator is 0. It needs no run_with_big_numbers. */
RrChance read_chance(Arena *arena, const char *text);

#endif
