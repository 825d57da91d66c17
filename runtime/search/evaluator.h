/* Says what a position is worth to a side, from 0 to 1. */
#ifndef RAMROD_SEARCH_EVALUATOR_H
#define RAMROD_SEARCH_EVALUATOR_H

#include "base/progress.h"
#include "ramrod_module.h"

/* Of a game that has ended. */
double rr_final_worth(const RrGame *game, RrSide side);

typedef struct RrEvaluator RrEvaluator;

/* Learns from games between the default players, the same ones every time. NULL if memory is short, or if it
 * is cancelled. */
RrEvaluator *rr_evaluator_new(const RrModule *module, RrProgress *progress);
void rr_evaluator_free(RrEvaluator *evaluator);
/* Whether it has seen enough games reach that turn. */
bool rr_evaluator_knows(const RrEvaluator *evaluator, int32_t turn);
/* Of a game at the start of a turn that the evaluator knows, under a guard. */
double rr_expected_worth(const RrEvaluator *evaluator, RrGame *game, RrSide side);

#endif
