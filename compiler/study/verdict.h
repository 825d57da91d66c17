/* What a study of plans or of skill comes to. Its rows share their seeds, so they are never pooled: every
 * bound here is made from the rows' own intervals. */
#ifndef RAMROD_STUDY_VERDICT_H
#define RAMROD_STUDY_VERDICT_H

#include "study/study.h"

/* The plan whose worst row is best. */
typedef struct {
    const char *name; /* NULL unless the study is of plans and the side has several. */
    RrEstimate worst; /* The side's share of wins in that row. */
    bool is_clear;    /* Its interval is above that of every other plan. */
} BestPlan;

/* A side's share of wins, over all the rows. */
typedef struct {
    double least, most;
    RrEstimate size;
} Swing;

/* Settings get none, and nor does a study with rows missing. */
bool has_verdict(const Study *study);
BestPlan best_plan(const Study *study, size_t side);
Swing side_swing(const Study *study, size_t side);
/* The rows in which its interval is above that of every other side. */
size_t rows_led(const Study *study, size_t side);
/* All of that in sentences; none if there is no verdict. */
StringList verdict_sentences(Arena *arena, const Study *study);

#endif
