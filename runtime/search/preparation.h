/* What search learns about playing one side before any game, and how it means to spend its trials. */
#ifndef RAMROD_SEARCH_PREPARATION_H
#define RAMROD_SEARCH_PREPARATION_H

#include "search/learning.h"

typedef struct {
    RrDoctrine doctrines[RR_MAX_SIDES]; /* Its own, and those that it expects of the others. */
    RrEvaluator *evaluator;             /* NULL if it has no trials for single choices. */
    int32_t horizon;
    int32_t budget;        /* The trials for each choice, which may be 0. */
    RrAllowance each_turn; /* For thinking again about its doctrine. */
} RrPreparation;

/* It plays only games of its own, the same ones every time. NULL if memory is short, or if it is cancelled.
 */
RrPreparation *rr_prepare(RrClassroom *room, RrCrew *crew, const RrSeat *seats, RrSide side);
void rr_preparation_free(RrPreparation *preparation);

#endif
