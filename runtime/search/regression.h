/* Fits a linear function to noisy samples. */
#ifndef RAMROD_SEARCH_REGRESSION_H
#define RAMROD_SEARCH_REGRESSION_H

#include "search/features.h"

typedef struct {
    double constant;
    double weights[RR_MOST_FEATURES];
} RrLinear;

/* The sums that a fit needs: start with them zeroed. */
typedef struct {
    int32_t samples, width;
    double sum[RR_MOST_FEATURES];
    double products[RR_MOST_FEATURES][RR_MOST_FEATURES];
    double target_sum;
    double target_products[RR_MOST_FEATURES];
} RrRegression;

void rr_add_sample(RrRegression *regression, const RrFeatures *features, double target);
/* Ridge regression, which uses the sums up. There must have been a sample. */
RrLinear rr_fit(RrRegression *regression);
double rr_predict(const RrLinear *linear, const RrFeatures *features);

#endif
