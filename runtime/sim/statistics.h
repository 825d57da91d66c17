/* How far sampled figures can be trusted. Every interval is at 95%. */
#ifndef RAMROD_SIM_STATISTICS_H
#define RAMROD_SIM_STATISTICS_H

#include <stdint.h>

typedef struct {
    double value, low, high;
} RrEstimate;

/* A share, with Wilson's interval, which holds near 0 and 1 too. */
RrEstimate rr_estimate_share(uint64_t count, uint64_t trials);
/* The change in a share between paired trials, of which `gained` came to count and `lost` ceased to. The
 * interval is Agresti and Min's. */
RrEstimate rr_estimate_shift(uint64_t gained, uint64_t lost, uint64_t pairs);

#endif
