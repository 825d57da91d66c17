/* The values that something may have, kept as two ends and the holes between them. A member counts as its
 * index and a flag as 0 or 1. Where a set cannot be kept exactly, it errs on the large side. */
#ifndef RAMROD_PROOFREAD_VALUES_H
#define RAMROD_PROOFREAD_VALUES_H

#include "model/model.h"

enum { HOLES_KEPT = 64 };

typedef struct {
    int64_t low, high; /* There are none if low is above high. At RR_LARGEST an end is open. */
    uint64_t holes;    /* Bit i is set if low + i is not among them. */
    bool may_be_none;
    bool is_vague; /* Part of it is only what the type allows, not what the rules were seen to give. */
} Values;

#define NO_VALUES ((Values){.low = 1, .high = 0})
#define ONLY_NONE ((Values){.low = 1, .high = 0, .may_be_none = true})

Values values_between(int64_t low, int64_t high);
Values any_value_of(Type type);
/* A scenario may bring more units, sides, troops and so on, and only a variant more of the rest. */
bool has_fixed_members(const Family *family);
bool is_impossible(Values values);
bool is_single(Values values);
bool is_bounded(Values values);
bool includes(Values values, int64_t value);

Values values_in_either(Values a, Values b);
Values values_in_both(Values a, Values b);
/* It keeps none, which lies in no range. */
Values values_outside(Values values, int64_t low, int64_t high);

Values values_added(Values a, Values b);
Values values_negated(Values a);
Values values_multiplied(Values a, Values b);
/* The divisor is above zero. */
Values values_divided(Values a, int64_t divisor, Rounding rounding);
Values values_at_least(Values a, Values floor);
Values values_at_most(Values a, Values ceiling);

#endif
