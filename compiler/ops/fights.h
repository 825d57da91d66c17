/* `sim --fights`: plays a run's first games again with a listener, to see who fights and where. */
#ifndef RAMROD_OPS_FIGHTS_H
#define RAMROD_OPS_FIGHTS_H

#include "model/model.h"
#include "study/study.h"

/* The run has been played without fault, and no seat is for search. The sample is in `arena`. False after an
 * error, which is left in the compilation. */
bool sample_fights(Compilation *c, const Ruleset *rules, const RrSeat seats[RR_MAX_SIDES], uint64_t seed,
                   Arena *arena, StudyRun *run);

#endif
