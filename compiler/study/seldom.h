/* The parts of a scenario that seldom matter: in fewer than one game in four for a unit, and in twenty for a
 * victory line. */
#ifndef RAMROD_STUDY_SELDOM_H
#define RAMROD_STUDY_SELDOM_H

#include "study/study.h"

/* Such as "Cook (Blue): 3 of 50 games". None unless fights were sampled. */
StringList seldom_fighting(Arena *arena, const StudyRun *run);
/* The same for victory lines, leaving out those that never scored, which are listed with the rules. */
StringList seldom_scoring(Arena *arena, const StudyRun *run);
/* Such as "Cook (Blue)": those that were in reserve at the end of every game, as one that has no place is. */
StringList always_in_reserve(Arena *arena, const StudyRun *run);
/* What the sample of fights shows, as a sentence to go before its list. */
const char *fights_summary(Arena *arena, const StudyRun *run);

#endif
