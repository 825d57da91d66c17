/* Says what a position is worth to a side, from 0 to 1. */
#ifndef RAMROD_SEARCH_JUDGE_H
#define RAMROD_SEARCH_JUDGE_H

#include "ramrod_module.h"

/* Of a game that has ended. */
double rr_final_worth(const RrGame *game, RrSide side);

typedef struct RrJudge RrJudge;

/* Learns from games between the default players, the same ones every time. NULL if memory is short. */
RrJudge *rr_judge_new(const RrModule *module);
void rr_judge_free(RrJudge *judge);
/* Whether it has seen enough games reach that turn. */
bool rr_judge_knows(const RrJudge *judge, int32_t turn);
/* Of a game at the start of a turn that the judge knows, under a guard. */
double rr_expected_worth(const RrJudge *judge, RrGame *game, RrSide side);

#endif
