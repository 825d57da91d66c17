/* Confidence intervals, against their definitions. */
#include "sim/statistics.h"

#include <criterion/criterion.h>

static void expect_interval(RrEstimate estimate, double low, double high)
{
    cr_expect_float_eq(estimate.low, low, 0.00006, "low is %f, not %f", estimate.low, low);
    cr_expect_float_eq(estimate.high, high, 0.00006, "high is %f, not %f", estimate.high, high);
}

/* The ends of Wilson's interval are the roots of (share - p)^2 = z^2 p (1 - p) / n. */
Test(statistics, ends_of_a_share_solve_the_score_equation)
{
    const uint64_t cases[][2] = {{81, 263}, {15, 148}, {1, 29}, {754, 1000}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        RrEstimate share = rr_estimate_share(cases[i][0], cases[i][1]);
        cr_expect(share.low < share.value && share.value < share.high);
        for (int end = 0; end < 2; end++) {
            double p = end == 0 ? share.low : share.high;
            double squared_z = (share.value - p) * (share.value - p) * (double)cases[i][1] / (p * (1 - p));
            cr_expect_float_eq(squared_z, 3.841459, 1e-5);
        }
    }
}

/* With none of n, the upper end is z^2 / (n + z^2). */
Test(statistics, a_share_of_none_or_all_still_has_an_interval)
{
    expect_interval(rr_estimate_share(0, 20), 0, 0.16113);
    expect_interval(rr_estimate_share(20, 20), 0.83887, 1);
    expect_interval(rr_estimate_share(0, 0), 0, 1);
}

/* 20 / 100, give or take 1.96 * sqrt(41 - 400 / 100) / 100. */
Test(statistics, a_shift_depends_on_the_pairs_that_differ)
{
    expect_interval(rr_estimate_shift(30, 10, 98), 0.08078, 0.31922);
    expect_interval(rr_estimate_shift(10, 30, 98), -0.31922, -0.08078);
    expect_interval(rr_estimate_shift(0, 0, 98), -0.0196, 0.0196);
}
