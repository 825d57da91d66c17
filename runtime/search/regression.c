/* Solves the normal equations by Cholesky's method. It uses only arithmetic and square roots, which every
 * machine rounds alike, so the games of the search player repeat. */
#include "search/regression.h"

#include <math.h>

/* Each weight is pulled toward zero as hard as by this many samples in which its feature made no difference.
 */
static const double RIDGE_SAMPLES = 30;
/* This keeps a feature that never varies from being divided by. */
static const double LEAST_SPREAD = 1;

void rr_add_sample(RrRegression *regression, const RrFeatures *features, double target)
{
    const float *values = features->values;
    regression->samples++;
    regression->width = features->count;
    regression->target_sum += target;
    for (int32_t i = 0; i < features->count; i++) {
        if (values[i] == 0)
            continue;
        regression->sum[i] += values[i];
        for (int32_t j = 0; j <= i; j++)
            regression->products[i][j] += (double)values[i] * values[j];
        regression->target_products[i] += values[i] * target;
    }
}

/* Leaves the lower triangular factor of the centred products in their place. */
static void factorise(RrRegression *regression)
{
    double(*matrix)[RR_MOST_FEATURES] = regression->products;
    const double samples = regression->samples;
    for (int32_t i = 0; i < regression->width; i++) {
        for (int32_t j = 0; j <= i; j++) {
            double rest = matrix[i][j] - regression->sum[i] * regression->sum[j] / samples;
            if (j == i)
                rest += rest * RIDGE_SAMPLES / samples + LEAST_SPREAD;
            for (int32_t k = 0; k < j; k++)
                rest -= matrix[i][k] * matrix[j][k];
            matrix[i][j] = j < i ? rest / matrix[j][j] : sqrt(fmax(rest, LEAST_SPREAD));
        }
    }
}

RrLinear rr_fit(RrRegression *regression)
{
    factorise(regression);
    double(*factor)[RR_MOST_FEATURES] = regression->products;
    const double mean = regression->target_sum / regression->samples;
    RrLinear linear = {.constant = mean};
    double *weights = linear.weights;
    for (int32_t i = 0; i < regression->width; i++) {
        weights[i] = regression->target_products[i] - regression->sum[i] * mean;
        for (int32_t k = 0; k < i; k++)
            weights[i] -= factor[i][k] * weights[k];
        weights[i] /= factor[i][i];
    }
    for (int32_t i = regression->width; i-- > 0;) {
        for (int32_t k = i + 1; k < regression->width; k++)
            weights[i] -= factor[k][i] * weights[k];
        weights[i] /= factor[i][i];
        linear.constant -= weights[i] * regression->sum[i] / regression->samples;
    }
    return linear;
}

double rr_predict(const RrLinear *linear, const RrFeatures *features)
{
    double prediction = linear->constant;
    for (int32_t i = 0; i < features->count; i++)
        prediction += linear->weights[i] * features->values[i];
    return prediction;
}
