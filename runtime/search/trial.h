/* Trial games: one option is taken in a copy of the game, and the computer plays on from there. */
#ifndef RAMROD_SEARCH_TRIAL_H
#define RAMROD_SEARCH_TRIAL_H

#include "ramrod_inline.h"
#include "search/evaluator.h"

enum { RR_OCCASION_SLOTS = 1024 };

typedef struct {
    RrGame *game;
    const RrEvaluator *evaluator;
    int32_t horizon; /* The turns that start in a trial before the evaluator is asked. */

    uint64_t luck, turn_luck;
    int32_t first_turn;
    RrSide side;
    bool is_forecast;
    double forecast;
    int64_t events_left; /* In this turn, before it is taken to be endless. */
    /* How often this turn each procedure has been called for each unit; some share a slot. */
    uint32_t occasions[RR_OCCASION_SLOTS];
} RrTrial;

/* What an option turns out to be worth to the side that is choosing, from 0 to 1, or below 0 if the rules
 * failed. Trials with the same `luck` get the same dice, as far as they do the same things. */
double rr_try_option(RrTrial *trial, const RrGame *position, RrValue option, uint64_t luck);

/* A hash of two numbers. */
static inline uint64_t rr_mix(uint64_t first, uint64_t second)
{
    RrRandom random = {first ^ (second * 0xd6e8feb86659fd93U)};
    return rr_random_bits(&random);
}

#endif
