/* Says what a position is worth to a side, from 0 to 1. */
#ifndef RAMROD_SEARCH_EVALUATOR_H
#define RAMROD_SEARCH_EVALUATOR_H

#include "search/features.h"

/* Of a game that has ended. */
double rr_final_worth(const RrGame *game, RrSide side);

enum { RR_TURNS_JUDGED = 24 };

/* How a game went. */
typedef struct {
    int32_t first_turn, count;
    RrFeatures *positions; /* At the start of each turn, with room for RR_TURNS_JUDGED while it is played. */
    double worth;
} RrCourse;

/* As a turn starts, under a guard. */
void rr_note_position(RrCourse *course, RrGame *game);

typedef struct RrEvaluator RrEvaluator;

/* Learns from games, whose worths it uses up. NULL if memory is short. Give it back with `free`. */
RrEvaluator *rr_evaluator_new(RrCourse *games, int32_t count);
/* Whether it has seen enough games reach that turn. */
bool rr_evaluator_knows(const RrEvaluator *evaluator, int32_t turn);
/* Of a game at the start of a turn that the evaluator knows, under a guard. */
double rr_expected_worth(const RrEvaluator *evaluator, RrGame *game);

#endif
