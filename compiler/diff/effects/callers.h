/* What the callers of a procedure ask of the unit that acts in it. */
#ifndef RAMROD_DIFF_EFFECTS_CALLERS_H
#define RAMROD_DIFF_EFFECTS_CALLERS_H

#include "model/model.h"

typedef struct {
    const Member *member; /* The troop or weapon that they call it for, or NULL. */
    bool is_selective; /* They call it only from a trigger, or only for some units in a way that is not plain.
                        */
} CallerDemands;

CallerDemands find_caller_demands(const Ruleset *rules, const Procedure *procedure);

#endif
