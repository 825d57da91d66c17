/* Improves a side's doctrine by trial games. */
#ifndef RAMROD_SEARCH_LEARNING_H
#define RAMROD_SEARCH_LEARNING_H

#include "search/crew.h"

typedef struct {
    int64_t trials, work; /* It stops when either has been spent. */
} RrAllowance;

/* Room to work in, which is too large for a stack. */
typedef struct RrClassroom RrClassroom;

/* NULL if memory is short. Give it back with `free`. */
RrClassroom *rr_classroom_new(const RrModule *module);

/* `doctrine` starts as the judged side's. `turn` is that of the outlook's position, or 0 if it has none.
 * False if it is cancelled. */
bool rr_improve_doctrine(RrClassroom *room, RrCrew *crew, const RrOutlook *outlook, int32_t turn,
                         RrAllowance allowance, uint64_t seed, RrDoctrine *doctrine);

#endif
