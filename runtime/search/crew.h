/* Plays batches of trials on several threads. Each trial's result depends only on the trial. */
#ifndef RAMROD_SEARCH_CREW_H
#define RAMROD_SEARCH_CREW_H

#include "base/progress.h"
#include "search/trial.h"

enum { RR_LARGEST_CREW = 16 };

typedef struct {
    const RrModule *module;
    int32_t size;
    RrTrialTable *tables[RR_LARGEST_CREW]; /* The first is the calling thread's. */
    RrProgress *progress;                  /* May be NULL. */
    double next_poll;
    double seconds_a_trial; /* Lately. */
} RrCrew;

/* `jobs` is 0 for one a core. False if memory is short for even one; free it either way. */
bool rr_crew_init(RrCrew *crew, const RrModule *module, int32_t jobs);
void rr_crew_free(RrCrew *crew);

/* Asks the watcher whether to go on, about once a millisecond however often it is called. */
bool rr_crew_may_go_on(RrCrew *crew);
/* False, with some left unplayed, if it is cancelled. */
bool rr_play_trials(RrCrew *crew, const RrOutlook *outlook, RrTrial *trials, int32_t count);

#endif
