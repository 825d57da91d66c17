/* Common factors are taken out before multiplying, so that they are sought in the smallest numbers. */
#include "odds/fractions.h"

#include <limits.h>
#include <math.h>
#include <string.h>

void fraction_set(Fraction *to, mpz_srcptr numerator, mpz_srcptr denominator, mpz_ptr scratch)
{
    mpz_gcd(scratch, numerator, denominator);
    mpz_divexact(to->numerator, numerator, scratch);
    mpz_divexact(to->denominator, denominator, scratch);
}

void fraction_add(Fraction *to, const Fraction *added, mpz_ptr scratch)
{
    if (mpz_sgn(to->numerator) == 0) {
        mpz_set(to->numerator, added->numerator);
        mpz_set(to->denominator, added->denominator);
        return;
    }
    mpz_ptr common = scratch, part = scratch + 1, sum = scratch + 2;
    mpz_gcd(common, to->denominator, added->denominator);
    mpz_divexact(part, added->denominator, common);
    mpz_mul(sum, to->numerator, part);
    mpz_divexact(part, to->denominator, common);
    mpz_addmul(sum, added->numerator, part);
    mpz_gcd(common, sum, common);
    mpz_divexact(to->numerator, sum, common);
    mpz_divexact(sum, added->denominator, common);
    mpz_mul(to->denominator, part, sum);
}

void fraction_multiply(Fraction *to, const Fraction *a, const Fraction *b, mpz_ptr scratch)
{
    mpz_ptr first = scratch, second = scratch + 1, part = scratch + 2;
    mpz_gcd(first, a->numerator, b->denominator);
    mpz_gcd(second, b->numerator, a->denominator);
    mpz_divexact(part, a->numerator, first);
    mpz_divexact(to->numerator, b->numerator, second);
    mpz_mul(to->numerator, to->numerator, part);
    mpz_divexact(part, a->denominator, second);
    mpz_divexact(to->denominator, b->denominator, first);
    mpz_mul(to->denominator, to->denominator, part);
}

/* The value of a number's leading limbs, and how many bits follow them. */
static double leading_part(mpz_srcptr number, long *dropped_bits)
{
    enum { LIMB_BITS = sizeof(mp_limb_t) * CHAR_BIT, KEPT_LIMBS = 128 / LIMB_BITS };
    const mp_size_t dropped = (mp_size_t)mpz_size(number) - KEPT_LIMBS;
    *dropped_bits = dropped > 0 ? (long)dropped * LIMB_BITS : 0;
    if (dropped <= 0)
        return mpz_get_d(number);
    mpz_t leading;
    return mpz_sgn(number) * mpz_get_d(mpz_roinit_n(leading, mpz_limbs_read(number) + dropped, KEPT_LIMBS));
}

double ratio_of(mpz_srcptr numerator, mpz_srcptr denominator)
{
    long up = 0, down = 0;
    const double ratio = leading_part(numerator, &up) / leading_part(denominator, &down);
    return scalbln(ratio, up - down);
}

RrChance exact_chance(Arena *arena, mpz_srcptr numerator, mpz_srcptr denominator)
{
    Fraction lowest;
    mpz_t common;
    mpz_init(lowest.numerator), mpz_init(lowest.denominator), mpz_init(common);
    fraction_set(&lowest, numerator, denominator, common);
    char *const text = arena_alloc(arena, mpz_sizeinbase(lowest.numerator, 10) +
                                              mpz_sizeinbase(lowest.denominator, 10) + sizeof "-/");
    char *const stroke = text + strlen(mpz_get_str(text, 10, lowest.numerator));
    if (mpz_cmp_ui(lowest.denominator, 1) != 0) {
        *stroke = '/';
        mpz_get_str(stroke + 1, 10, lowest.denominator);
    }
    const RrChance chance = {ratio_of(lowest.numerator, lowest.denominator), text};
    mpz_clear(lowest.numerator), mpz_clear(lowest.denominator), mpz_clear(common);
    return chance;
}

typedef struct {
    Heap heap;
    const char *text;
    RrChance chance;
} Reading;

static void read_fraction(void *context)
{
    Reading *const reading = context;
    Arena *const arena = reading->heap.arena;
    const char *const stroke = reading->text + strcspn(reading->text, "/");
    mpz_t numerator, denominator;
    mpz_init_set_str(numerator, arena_copy(arena, reading->text, (size_t)(stroke - reading->text)), 10);
    mpz_init_set_str(denominator, *stroke == '/' ? stroke + 1 : "1", 10);
    if (mpz_sgn(denominator) != 0)
        reading->chance = exact_chance(arena, numerator, denominator);
}

RrChance read_chance(Arena *arena, const char *text)
{
    Reading reading = {.heap = {.arena = arena}, .text = text};
    const WorkEnding ending = run_with_big_numbers(&reading.heap, read_fraction, &reading);
    if (ending != WORK_FINISHED)
        arena_abandon(arena, ending);
    return reading.chance;
}
