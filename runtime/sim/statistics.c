/* Confidence intervals for shares, and for the shift in a share. */
#include "sim/statistics.h"

#include <math.h>

/* The normal distribution has 95% of its weight within this many deviations of its mean. */
static const double Z = 1.959963984540054;

RrEstimate rr_estimate_share(uint64_t count, uint64_t trials)
{
    if (trials == 0)
        return (RrEstimate){0, 0, 1};
    double n = (double)trials;
    double share = (double)count / n;
    double centre = ((double)count + Z * Z / 2) / (n + Z * Z);
    double margin = Z * sqrt(n * share * (1 - share) + Z * Z / 4) / (n + Z * Z);
    return (RrEstimate){share, count == 0 ? 0 : centre - margin, count == trials ? 1 : centre + margin};
}

RrEstimate rr_estimate_shift(uint64_t gained, uint64_t lost, uint64_t pairs)
{
    if (pairs == 0)
        return (RrEstimate){0, -1, 1};
    /* Half a pair is added to each of the four ways that a pair can come out. */
    double n = (double)pairs + 2;
    double net = (double)gained - (double)lost;
    double margin = Z * sqrt((double)gained + (double)lost + 1 - net * net / n) / n;
    return (RrEstimate){net / (double)pairs, fmax(net / n - margin, -1), fmin(net / n + margin, 1)};
}
