/* Every operation on chances, once in doubles and once with GMP. */
#include "odds/numbers.h"

/* Rough nanoseconds for a limb, when fractions are reduced. */
enum { REDUCING_EFFORT = 300 };

/* ---- Ratios ---- */

/* GMP lays a fraction out as its two whole numbers. */
static mpq_ptr fraction(const Ratios *ratios, size_t at)
{
    return (mpq_ptr)ratios->parts + at + 1;
}

static mpq_ptr scratch_fraction(const Ratios *ratios)
{
    return (mpq_ptr)ratios->parts;
}

void ratios_reserve(Ratios *ratios, size_t count)
{
    if (ratios->exact)
        ratios->parts = work_grow_integers(ratios->work, ratios->parts, &ratios->capacity, 2 * count + 2);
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
    if (ratios->exact)
        mpq_set_ui(fraction(ratios, at), 0, 1);
    else
        ratios->p[at] = 0;
}

void ratio_move(Ratios *ratios, size_t to, size_t from)
{
    if (!ratios->exact) {
        ratios->p[to] = ratios->p[from];
        return;
    }
    ratios->limbs += 2 * mpz_size(mpq_denref(fraction(ratios, from)));
    work_weigh(ratios->work, ratios->parts, ratios->limbs);
    mpq_swap(fraction(ratios, to), fraction(ratios, from));
}

static void add_fraction(Ratios *ratios, size_t to, mpq_srcptr added)
{
    mpq_add(fraction(ratios, to), fraction(ratios, to), added);
    work_spend(ratios->work, REDUCING_EFFORT * mpz_size(mpq_denref(added)));
}

void ratio_add(Ratios *ratios, size_t to, size_t from)
{
    if (ratios->exact)
        add_fraction(ratios, to, fraction(ratios, from));
    else
        ratios->p[to] += ratios->p[from];
}

void ratio_add_answer(Ratios *ratios, size_t to, const Spread *spread, size_t answer)
{
    if (!ratios->exact) {
        ratios->p[to] += spread->p[answer];
        return;
    }
    mpq_ptr chance = scratch_fraction(ratios);
    mpq_set_num(chance, &spread->ways[answer]);
    mpq_set_den(chance, spread_all_ways(spread));
    mpq_canonicalize(chance);
    add_fraction(ratios, to, chance);
}

void ratio_multiply(Ratios *ratios, size_t to, size_t by)
{
    if (ratios->exact)
        mpq_mul(fraction(ratios, to), fraction(ratios, to), fraction(ratios, by));
    else
        ratios->p[to] *= ratios->p[by];
}

void ratio_invert(Ratios *ratios, size_t at)
{
    if (ratios->exact)
        mpq_inv(fraction(ratios, at), fraction(ratios, at));
    else if (ratios->p[at] > 1e20 * LEAST_CHANCE)
        ratios->p[at] = 1 / ratios->p[at];
    else
        work_too_large(ratios->work, "a loop is so unlikely to end that its odds need exact fractions");
}

void ratios_add_multiples(Ratios *ratios, const uint32_t *places, size_t first, size_t count, size_t factor)
{
    if (ratios->exact) {
        for (size_t i = 0; i < count; i++) {
            mpq_mul(scratch_fraction(ratios), fraction(ratios, first + i), fraction(ratios, factor));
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

enum { SHARE, FACTOR, SCRATCH_COUNT };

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
    work_weigh(masses->work, masses->denominators, masses->epoch * mpz_size(denominator(masses)) / 2);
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
    size_t limbs = mpz_size(denominator(masses));
    work_weigh(masses->work, masses->numerators, masses->live_count * (limbs + 2));
    work_spend(masses->work, limbs * mpz_size(divisor));
    return share;
}

void mass_multiply(Masses *masses, uint32_t state, const Ratios *ratios, size_t by)
{
    if (masses->p != NULL) {
        masses->p[state] *= ratios->p[by];
        return;
    }
    mpz_srcptr share = share_of(masses, state, mpq_denref(fraction(ratios, by)));
    mpz_mul(&masses->numerators[state], share, mpq_numref(fraction(ratios, by)));
    masses->epochs[state] = (uint32_t)masses->epoch;
}

void mass_add_multiple(Masses *masses, uint32_t to, uint32_t from, const Ratios *ratios, size_t by)
{
    if (masses->p != NULL) {
        masses->p[to] += masses->p[from] * ratios->p[by];
    } else if (mpz_sgn(&masses->numerators[from]) != 0) {
        mpz_srcptr share = share_of(masses, from, mpq_denref(fraction(ratios, by)));
        mpz_addmul(numerator(masses, to), share, mpq_numref(fraction(ratios, by)));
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
    const Spread *spread = graph->states[state].spread;
    const uint32_t *edges = edges_of(graph, state);
    uint32_t own = component[state];
    if (masses->p != NULL) {
        double mass = masses->p[state];
        for (size_t i = 0; i < spread->count; i++)
            if (component[edges[i]] != own)
                masses->p[edges[i]] += mass * spread->p[i];
        return;
    }
    mpz_srcptr share = share_of(masses, state, spread_all_ways(spread));
    for (size_t i = 0; i < spread->count; i++) {
        if (component[edges[i]] != own)
            mpz_addmul(numerator(masses, edges[i]), share, &spread->ways[i]);
        work_spend(masses->work, mpz_size(share) * mpz_size(&spread->ways[i]));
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

void mass_read(Masses *masses, uint32_t state, RrOutcome *outcome)
{
    if (masses->p != NULL) {
        /* What is this small may owe its size to LEAST_CHANCE. */
        outcome->p = masses->p[state] > 1e10 * LEAST_CHANCE ? masses->p[state] : 0;
        return;
    }
    mpq_set_num(outcome->exact, numerator(masses, state));
    mpq_set_den(outcome->exact, denominator(masses));
    mpq_canonicalize(outcome->exact);
    outcome->p = ratio_of(mpq_numref(outcome->exact), mpq_denref(outcome->exact));
    forget(masses, state);
    work_spend(masses->work, REDUCING_EFFORT * mpz_size(denominator(masses)));
}
