/* Which changes could make a difference to each procedure. It errs towards saying that one could. */
#ifndef RAMROD_DIFF_CHANGES_REACH_H
#define RAMROD_DIFF_CHANGES_REACH_H

#include "diff/changes/versions.h"

typedef struct {
    bool **flags[VERSIONS]; /* By procedure, and then by change. */
} Reach;

Reach find_reach(const Versions *versions);
bool change_reaches(const Reach *reach, const Procedure *const procedures[VERSIONS], size_t change);
/* Whether a change can alter play by itself, as a new name, or a procedure that nothing yet calls, cannot. */
bool is_substantial(const Change *change);

#endif
