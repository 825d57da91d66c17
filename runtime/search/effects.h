/* Estimates what each of several changes is worth, from trials that each make some of them at once. */
#ifndef RAMROD_SEARCH_EFFECTS_H
#define RAMROD_SEARCH_EFFECTS_H

#include <stdint.h>

enum { RR_MOST_EFFECTS = 32 };

/* Effects are in standard deviations of the noise in one trial. */
typedef struct {
    int32_t count;
    double mean[RR_MOST_EFFECTS];
    double covariance[RR_MOST_EFFECTS][RR_MOST_EFFECTS];
    double squared_noise, weight; /* Of the latest trials, added up. */
} RrEffects;

void rr_effects_init(RrEffects *effects, int32_t count);
/* That place is now for a change of which nothing is known. */
void rr_forget_effect(RrEffects *effects, int32_t index);
/* Keeps only that share of the evidence about each. */
void rr_doubt_effects(RrEffects *effects, double share);
/* Trials on the same luck, each with a bit for each change that it made. */
void rr_observe_effects(RrEffects *effects, const uint32_t *changes, const double *worths, int32_t count);
/* The logarithm of the odds that an effect is `size`, as against nothing. */
double rr_odds_of_effect(const RrEffects *effects, int32_t index, double size);

#endif
