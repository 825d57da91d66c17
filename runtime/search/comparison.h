/* Finds the best answer to one choice, by trying each in short trial games. */
#ifndef RAMROD_SEARCH_COMPARISON_H
#define RAMROD_SEARCH_COMPARISON_H

#include "search/crew.h"

/* An answer to a choice, and how to make the move that follows from it. */
typedef struct {
    RrOption option;
    const RrHabit *sequel; /* NULL leaves that to the doctrine. */
} RrAnswer;

/* Gives `pick` unless one of the options does clearly better, in about `budget` trials in all. The answer
 * means nothing if the crew is cancelled. */
RrAnswer rr_compare_options(RrCrew *crew, const RrOutlook *outlook, const RrQuestion *question, RrOption pick,
                            int32_t budget, uint64_t seed);

#endif
