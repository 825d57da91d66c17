/* Bayesian linear regression, one trial at a time. Each is measured from the average of those on the same
 * luck, which takes out what the luck did to them all. */
#include "search/effects.h"

#include <math.h>

/* What is expected of a change before any trial. */
static const double FIRST_MEAN = -0.2;
static const double FIRST_VARIANCE = 0.4;
/* Of the spread between trials on the same luck, this much is noise, and the rest is the changes. */
static const double NOISE_SHARE = 0.8;
/* The share of what is known about the noise that outlasts each set of trials. */
static const double NOISE_MEMORY = 0.9;

void rr_effects_init(RrEffects *effects, int32_t count)
{
    effects->count = count;
    effects->squared_noise = effects->weight = 0;
    for (int32_t i = 0; i < count; i++)
        rr_forget_effect(effects, i);
}

void rr_forget_effect(RrEffects *effects, int32_t index)
{
    for (int32_t i = 0; i < effects->count; i++)
        effects->covariance[index][i] = effects->covariance[i][index] = 0;
    effects->mean[index] = FIRST_MEAN;
    effects->covariance[index][index] = FIRST_VARIANCE;
}

/* What the trials say of one effect, apart from what was expected. */
typedef struct {
    double precision, sum;
} Evidence;

static Evidence evidence_for(const RrEffects *effects, int32_t index)
{
    const double variance = effects->covariance[index][index];
    return (Evidence){1 / variance - 1 / FIRST_VARIANCE,
                      effects->mean[index] / variance - FIRST_MEAN / FIRST_VARIANCE};
}

void rr_doubt_effects(RrEffects *effects, double share)
{
    for (int32_t i = 0; i < effects->count; i++) {
        const Evidence evidence = evidence_for(effects, i);
        const double variance = 1 / (1 / FIRST_VARIANCE + share * evidence.precision);
        rr_forget_effect(effects, i);
        effects->covariance[i][i] = variance;
        effects->mean[i] = variance * (FIRST_MEAN / FIRST_VARIANCE + share * evidence.sum);
    }
}

static void observe(RrEffects *effects, const double *presence, double outcome)
{
    double reach[RR_MOST_EFFECTS] = {0};
    double variance = 1;
    for (int32_t i = 0; i < effects->count; i++) {
        for (int32_t j = 0; j < effects->count; j++)
            reach[j] += effects->covariance[i][j] * presence[i];
        outcome -= effects->mean[i] * presence[i];
    }
    for (int32_t i = 0; i < effects->count; i++)
        variance += reach[i] * presence[i];
    for (int32_t i = 0; i < effects->count; i++) {
        const double share = reach[i] / variance;
        effects->mean[i] += share * outcome;
        for (int32_t j = 0; j < effects->count; j++)
            effects->covariance[i][j] -= share * reach[j];
    }
}

void rr_observe_effects(RrEffects *effects, const uint32_t *changes, const double *worths, int32_t count)
{
    double usual_worth = 0;
    double usual_presence[RR_MOST_EFFECTS] = {0};
    for (int32_t trial = 0; trial < count; trial++) {
        usual_worth += worths[trial] / count;
        for (int32_t i = 0; i < effects->count; i++)
            usual_presence[i] += (double)(changes[trial] >> i & 1) / count;
    }
    effects->squared_noise *= NOISE_MEMORY;
    effects->weight = effects->weight * NOISE_MEMORY + count - 1;
    for (int32_t trial = 0; trial < count; trial++)
        effects->squared_noise += (worths[trial] - usual_worth) * (worths[trial] - usual_worth);
    const double noise = sqrt(NOISE_SHARE * effects->squared_noise / effects->weight) + 1e-6;
    for (int32_t trial = 0; trial < count; trial++) {
        double presence[RR_MOST_EFFECTS];
        for (int32_t i = 0; i < effects->count; i++)
            presence[i] = (changes[trial] >> i & 1) - usual_presence[i];
        observe(effects, presence, (worths[trial] - usual_worth) / noise);
    }
}

double rr_odds_of_effect(const RrEffects *effects, int32_t index, double size)
{
    const Evidence evidence = evidence_for(effects, index);
    return size * (evidence.sum - evidence.precision * size / 2);
}
