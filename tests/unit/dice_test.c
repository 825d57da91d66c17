/* The generator, and the arithmetic that dice go through. */
#include "core/dice.h"
#include "core/line.h"
#include "core/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Pearson's statistic lies within five standard deviations of its mean, for counts that are all as likely. */
static void expect_even(const int32_t *counts, int32_t cells)
{
    double total = 0;
    for (int32_t i = 0; i < cells; i++)
        total += counts[i];
    double statistic = 0;
    for (int32_t i = 0; i < cells; i++)
        statistic += (counts[i] - total / cells) * (counts[i] - total / cells) / (total / cells);
    cr_expect_lt(statistic, cells - 1 + 5 * sqrt(2.0 * (cells - 1)) + 5, "%d cells give %f", cells,
                 statistic);
}

/* The first outputs of SplitMix64 for seed 1234567, as its reference code gives them. */
Test(dice, the_generator_is_splitmix64)
{
    RrRandom random = {1234567};
    cr_expect_eq(rr_random_bits(&random), 6457827717110365317U);
    cr_expect_eq(rr_random_bits(&random), 3203168211198807973U);
    cr_expect_eq(rr_random_bits(&random), 9817491932198370423U);
}

Test(dice, every_face_is_as_likely)
{
    static const uint32_t dice[] = {1, 2, 3, 6, 7, 10, 20, 100};
    for (size_t i = 0; i < sizeof dice / sizeof dice[0]; i++) {
        RrRandom random = {i};
        int32_t counts[100] = {0};
        for (int32_t roll = 0; roll < 100000; roll++) {
            const uint32_t face = rr_random_below(&random, dice[i]);
            if (face >= dice[i])
                cr_assert_fail("a d%u gave %u", dice[i], face);
            counts[face]++;
        }
        expect_even(counts, (int32_t)dice[i]);
    }
}

/* With three quarters of 2^32 sides, a remainder would favour the first third, and a bare multiplication
 * every third face. */
Test(dice, a_huge_die_has_no_bias)
{
    RrRandom random = {1};
    int32_t thirds[3] = {0};
    int32_t remainders[3] = {0};
    for (int32_t roll = 0; roll < 30000; roll++) {
        const uint32_t face = rr_random_below(&random, 3U << 30);
        thirds[face >> 30]++;
        remainders[face % 3]++;
    }
    expect_even(thirds, 3);
    expect_even(remainders, 3);
}

static uint32_t first_face(uint64_t seed, uint64_t number, bool of_choices)
{
    RrGame game;
    rr_seed_streams(&game, seed, number);
    return rr_random_below(of_choices ? &game.choice_random : &game.dice_random, 6);
}

Test(dice, neighbouring_rolls_games_seeds_and_streams_are_independent)
{
    int32_t pairs[4][36] = {{0}};
    RrRandom random = {1};
    for (uint64_t k = 0; k < 40000; k += 2) {
        const uint32_t first = rr_random_below(&random, 6);
        pairs[0][first * 6 + rr_random_below(&random, 6)]++;
        pairs[1][first_face(1, k, false) * 6 + first_face(1, k + 1, false)]++;
        pairs[2][first_face(k, 2, false) * 6 + first_face(k + 1, 1, false)]++;
        pairs[3][first_face(1, k, false) * 6 + first_face(1, k, true)]++;
    }
    for (size_t i = 0; i < 4; i++)
        expect_even(pairs[i], 36);
}

Test(dice, division_rounds_toward_an_infinity)
{
    for (int64_t dividend = -20; dividend <= 20; dividend++) {
        for (int64_t divisor = -6; divisor <= 6; divisor += divisor == -1 ? 2 : 1) {
            const double exact = (double)dividend / (double)divisor;
            cr_expect_eq(rr_divide_rounding(dividend, divisor, true), (int64_t)ceil(exact));
            cr_expect_eq(rr_divide_rounding(dividend, divisor, false), (int64_t)floor(exact));
        }
    }
}

Test(dice, a_chain_of_modifiers_rounds_once_and_is_limited_last)
{
    RrAdjustment halved_and_doubled = RR_UNADJUSTED;
    halved_and_doubled.numerator = halved_and_doubled.denominator = 2;
    halved_and_doubled.rounds_up = 1;
    cr_expect_eq(rr_apply(&halved_and_doubled, 5), 5);

    RrAdjustment limited = RR_UNADJUSTED;
    limited.sum = -2;
    limited.numerator = 3;
    limited.least = 1;
    limited.most = 6;
    cr_expect_eq(rr_apply(&limited, 1), 1);
    cr_expect_eq(rr_apply(&limited, 3), 3);
    cr_expect_eq(rr_apply(&limited, 6), 6);
}

Test(dice, a_failure_is_judged_after_modifiers_and_a_pattern_before)
{
    RrThrow dice = {
        .count = 1, .die = 6, .counts = true, .needs = {4, RR_LARGEST}, .adjustment = RR_UNADJUSTED};
    dice.adjustment.sum = 1;
    dice.reroll_failures = true;
    cr_expect(rr_face_is_rerolled(&dice, 2));
    cr_expect_not(rr_face_is_rerolled(&dice, 3));
    dice.reroll_failures = false;
    dice.rerolls[dice.reroll_count++] = (RrPattern){1, 3};
    cr_expect(rr_face_is_rerolled(&dice, 3));
    cr_expect_not(rr_face_is_rerolled(&dice, 4));
}

Test(line, is_never_cut_inside_a_character)
{
    static const char word[] = "aä€😀";
    for (size_t size = 1; size <= sizeof word; size++) {
        char text[sizeof word];
        RrLine line = rr_line(text, size);
        rr_put(&line, "%s", word);
        cr_expect_lt(line.length, size);
        cr_expect_eq(memcmp(text, word, line.length), 0);
        cr_expect_neq((unsigned char)word[line.length] & 0xc0, 0x80);
        cr_expect_eq(line.is_cut, size < sizeof word);
    }
}
