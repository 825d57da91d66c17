/* Every operation on chances, once in doubles and once with big numbers. */
#include "odds/numbers.h"

#include <math.h>

/* Rough nanoseconds for a limb, when fractions are reduced. */
enum { REDUCING_EFFORT = 300 };

/* A survey is in doubles, even of distributions that are only exact. */
static double rough_answer(const Distribution *distribution, size_t answer)
{
    if (distribution->p != NULL)
        return distribution->p[answer];
    return fmax(ratio_of(&distribution->ways[answer], distribution_all_ways(distribution)), LEAST_CHANCE);
}

/* ---- Ratios ---- */

/* The parts start with the scratch of the operations on fractions, and then one fraction for scratch. */
static Fraction *scratch_fraction(const Ratios *ratios)
{
    return (Fraction *)(ratios->parts + FRACTION_SCRATCH);
}

static Fraction *fraction(const Ratios *ratios, size_t at)
{
    return scratch_fraction(ratios) + 1 + at;
}

void ratios_reserve(Ratios *ratios, size_t count)
{
    if (ratios->exact)
        ratios->parts = work_grow_integers(ratios->work, ratios->parts, &ratios->capacity,
                                           FRACTION_SCRATCH + 2 * (1 + count));
    else
        WORK_RESERVE(ratios->work, ratios->p, ratios->capacity, count);
}

void ratios_free(Ratios *ratios)
{
    work_free(ratios->work, ratios->p);
    work_free(ratios->work, ratios->parts);
}

void ratio_zero(Ratios *ratios, size_t at)
{
    if (!ratios->exact) {
        ratios->p[at] = 0;
        return;
    }
    mpz_set_ui(fraction(ratios, at)->numerator, 0);
    mpz_set_ui(fraction(ratios, at)->denominator, 1);
}

void ratio_move(Ratios *ratios, size_t to, size_t from)
{
    if (!ratios->exact) {
        ratios->p[to] = ratios->p[from];
        return;
    }
    ratios->limbs += 2 * big_size(fraction(ratios, from)->denominator);
    work_weigh(ratios->work, ratios->parts, ratios->limbs);
    mpz_swap(fraction(ratios, to)->numerator, fraction(ratios, from)->numerator);
    mpz_swap(fraction(ratios, to)->denominator, fraction(ratios, from)->denominator);
}

static void add_fraction(Ratios *ratios, size_t to, const Fraction *added)
{
    fraction_add(fraction(ratios, to), added, ratios->parts);
    work_spend(ratios->work, REDUCING_EFFORT * big_size(added->denominator));
}

void ratio_add(Ratios *ratios, size_t to, size_t from)
{
    if (ratios->exact)
        add_fraction(ratios, to, fraction(ratios, from));
    else
        ratios->p[to] += ratios->p[from];
}

void ratio_add_answer(Ratios *ratios, size_t to, const Distribution *distribution, size_t answer)
{
    if (!ratios->exact) {
        ratios->p[to] += rough_answer(distribution, answer);
        return;
    }
    fraction_set(scratch_fraction(ratios), &distribution->ways[answer], distribution_all_ways(distribution),
                 ratios->parts);
    add_fraction(ratios, to, scratch_fraction(ratios));
}

void ratio_multiply(Ratios *ratios, size_t to, size_t by)
{
    if (ratios->exact)
        fraction_multiply(fraction(ratios, to), fraction(ratios, to), fraction(ratios, by), ratios->parts);
    else
        ratios->p[to] *= ratios->p[by];
}

void ratio_invert(Ratios *ratios, size_t at)
{
    if (ratios->exact)
        mpz_swap(fraction(ratios, at)->numerator, fraction(ratios, at)->denominator);
    else if (ratios->p[at] > 1e20 * LEAST_CHANCE)
        ratios->p[at] = 1 / ratios->p[at];
    else
        work_too_large(ratios->work, "a loop is so unlikely to end that its odds need exact fractions");
}

void ratios_add_multiples(Ratios *ratios, const uint32_t *places, size_t first, size_t count, size_t factor)
{
    if (ratios->exact) {
        for (size_t i = 0; i < count; i++) {
            fraction_multiply(scratch_fraction(ratios), fraction(ratios, first + i), fraction(ratios, factor),
                              ratios->parts);
            add_fraction(ratios, places[i], scratch_fraction(ratios));
        }
        return;
    }
    double by = ratios->p[factor];
    for (size_t i = 0; i < count; i++)
        ratios->p[places[i]] += ratios->p[first + i] * by;
    work_spend(ratios->work, count);
}

/* ---- Masses ---- */

enum { SHARE, FACTOR, WEIGHTED_SUM, SCRATCH_COUNT };

Masses masses_new(Work *work, size_t count, bool exact)
{
    Masses masses = {.work = work, .live_count = 1};
    if (!exact) {
        masses.p = work_alloc(work, count, sizeof(double));
        masses.p[0] = 1;
        return masses;
    }
    masses.numerators = work_integers(work, count);
    masses.epochs = work_alloc(work, count, sizeof(uint32_t));
    masses.denominators = work_grow_integers(work, NULL, &masses.denominator_capacity, 1);
    masses.scratch = work_integers(work, SCRATCH_COUNT);
    mpz_set_ui(&masses.numerators[0], 1);
    mpz_set_ui(&masses.denominators[0], 1);
    return masses;
}

void masses_free(Masses *masses)
{
    work_free(masses->work, masses->p);
    work_free(masses->work, masses->numerators);
    work_free(masses->work, masses->epochs);
    work_free(masses->work, masses->denominators);
    work_free(masses->work, masses->scratch);
}

static mpz_ptr denominator(const Masses *masses)
{
    return &masses->denominators[masses->epoch];
}

/* A state's mass over the present denominator. */
static mpz_ptr numerator(Masses *masses, uint32_t state)
{
    mpz_ptr number = &masses->numerators[state];
    if (mpz_sgn(number) == 0) {
        masses->live_count++;
    } else if (masses->epochs[state] != masses->epoch) {
        mpz_ptr factor = &masses->scratch[FACTOR];
        mpz_divexact(factor, denominator(masses), &masses->denominators[masses->epochs[state]]);
        mpz_mul(number, number, factor);
    }
    masses->epochs[state] = (uint32_t)masses->epoch;
    return number;
}

static void grow_denominator(Masses *masses, mpz_srcptr factor)
{
    masses->denominators = work_grow_integers(masses->work, masses->denominators,
                                              &masses->denominator_capacity, masses->epoch + 2);
    mpz_mul(denominator(masses) + 1, denominator(masses), factor);
    masses->epoch++;
    work_weigh(masses->work, masses->denominators, masses->epoch * big_size(denominator(masses)) / 2);
}

/* A state's mass divided by a whole number. It holds until the next share is taken. */
static mpz_srcptr share_of(Masses *masses, uint32_t state, mpz_srcptr divisor)
{
    mpz_ptr share = &masses->scratch[SHARE];
    mpz_ptr factor = &masses->scratch[FACTOR];
    mpz_srcptr whole = numerator(masses, state);
    mpz_tdiv_qr(share, factor, whole, divisor);
    if (mpz_sgn(factor) != 0) {
        mpz_gcd(factor, factor, divisor);
        mpz_divexact(share, whole, factor);
        mpz_divexact(factor, divisor, factor);
        grow_denominator(masses, factor);
    }
    size_t limbs = big_size(denominator(masses));
    work_weigh(masses->work, masses->numerators, masses->live_count * (limbs + 2));
    work_spend(masses->work, limbs * big_size(divisor));
    return share;
}

void mass_multiply(Masses *masses, uint32_t state, const Ratios *ratios, size_t by)
{
    if (masses->p != NULL) {
        masses->p[state] *= ratios->p[by];
        return;
    }
    mpz_srcptr share = share_of(masses, state, fraction(ratios, by)->denominator);
    mpz_mul(&masses->numerators[state], share, fraction(ratios, by)->numerator);
    masses->epochs[state] = (uint32_t)masses->epoch;
}

void mass_add_multiple(Masses *masses, uint32_t to, uint32_t from, const Ratios *ratios, size_t by)
{
    if (masses->p != NULL) {
        masses->p[to] += masses->p[from] * ratios->p[by];
    } else if (mpz_sgn(&masses->numerators[from]) != 0) {
        mpz_srcptr share = share_of(masses, from, fraction(ratios, by)->denominator);
        mpz_addmul(numerator(masses, to), share, fraction(ratios, by)->numerator);
    }
}

static void forget(Masses *masses, uint32_t state)
{
    mpz_clear(&masses->numerators[state]);
    mpz_init(&masses->numerators[state]);
    masses->live_count--;
}

void mass_pass_on(Masses *masses, const Graph *graph, uint32_t state, const uint32_t *component)
{
    const Distribution *distribution = graph->states[state].distribution;
    const uint32_t *edges = edges_of(graph, state);
    uint32_t own = component[state];
    if (masses->p != NULL) {
        double mass = masses->p[state];
        for (size_t i = 0; i < distribution->count; i++)
            if (component[edges[i]] != own)
                masses->p[edges[i]] += mass * rough_answer(distribution, i);
        work_spend(masses->work, distribution->count);
        return;
    }
    mpz_srcptr share = share_of(masses, state, distribution_all_ways(distribution));
    for (size_t i = 0; i < distribution->count; i++) {
        if (component[edges[i]] != own)
            mpz_addmul(numerator(masses, edges[i]), share, &distribution->ways[i]);
        work_spend(masses->work, big_size(share) * big_size(&distribution->ways[i]));
    }
    forget(masses, state);
}

void mass_add(Masses *masses, uint32_t to, uint32_t from)
{
    if (masses->p != NULL) {
        masses->p[to] += masses->p[from];
        return;
    }
    mpz_ptr sum = numerator(masses, to);
    mpz_add(sum, sum, numerator(masses, from));
    forget(masses, from);
}

/* What is this small may owe its size to LEAST_CHANCE. */
static RrChance rough_chance(double p)
{
    return (RrChance){.p = p > 1e10 * LEAST_CHANCE ? p : 0};
}

RrChance answer_chance(Work *work, const Distribution *distribution, size_t answer)
{
    if (distribution->ways == NULL)
        return rough_chance(distribution->p[answer]);
    work_spend(work, REDUCING_EFFORT * big_size(distribution_all_ways(distribution)));
    return exact_chance(work->heap.arena, &distribution->ways[answer], distribution_all_ways(distribution));
}

void masses_fill(Masses *masses, const uint32_t *states, Distribution *distribution)
{
    for (size_t i = 0; i < distribution->count; i++) {
        if (masses->p != NULL)
            distribution->p[i] = masses->p[states[i]] < LEAST_CHANCE ? LEAST_CHANCE : masses->p[states[i]];
        else
            mpz_swap(&distribution->ways[i], numerator(masses, states[i]));
    }
    if (masses->p == NULL)
        mpz_set(distribution_all_ways(distribution), denominator(masses));
}

RrChance mass_read(Masses *masses, uint32_t state, int32_t value)
{
    if (masses->p != NULL)
        return rough_chance(masses->p[state]);
    mpz_ptr mass = numerator(masses, state), sum = &masses->scratch[WEIGHTED_SUM];
    const RrChance chance = exact_chance(masses->work->heap.arena, mass, denominator(masses));
    mpz_mul_si(mass, mass, value);
    mpz_add(sum, sum, mass);
    forget(masses, state);
    work_spend(masses->work, REDUCING_EFFORT * big_size(denominator(masses)));
    return chance;
}

const char *masses_exact_mean(Masses *masses, int32_t unit)
{
    mpz_ptr divisor = &masses->scratch[FACTOR];
    mpz_mul_si(divisor, denominator(masses), unit);
    return exact_chance(masses->work->heap.arena, &masses->scratch[WEIGHTED_SUM], divisor).exact;
}
