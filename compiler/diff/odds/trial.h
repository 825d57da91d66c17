/* Works out the odds of one situation in any edition. */
#ifndef RAMROD_DIFF_ODDS_TRIAL_H
#define RAMROD_DIFF_ODDS_TRIAL_H

#include "diff/odds/editions.h"
#include "diff/odds/measure.h"

/* A call that is about to be made, in one version or both. */
typedef struct {
    const Procedure *procedures[VERSIONS]; /* Or queries of them. */
    const void *states[VERSIONS];          /* See save_state. NULL in a version that it was not set up in. */
    const RrValue *arguments[VERSIONS];
} Situation;

/* What to read once the call has ended. The field or special is the new version's, and so is the owner unless
 * only the old version has the situation. */
typedef struct {
    MeasureKind kind;
    RrMember owner;
    const Field *field;
    const Rule *special;
} Reading;

typedef struct {
    /* A failed need gives RR_ODDS_REFUSED, whoever's it is. Counts are in count_parts, and members are the
     * new version's. */
    RrOdds odds;
    int32_t *starts; /* The readings before the call. */
} Trial;

/* What a count of 1 is in a trial: 2, unless either version has a decimal to read. */
int32_t count_parts(const Versions *versions);
const void *save_state(Arena *arena, const RrGame *game);
/* The edition, and the versions that have the situation, must be loaded. The trial lies in `arena`. */
Trial try_situation(Arena *arena, const Editions *editions, const Edition *edition,
                    const Situation *situation, const Reading *readings, size_t count, int64_t most_steps);

#endif
