/* Joins alternatives such as `1, 3 or 5` into one pattern, and takes such a pattern apart again. */
#ifndef RAMROD_CORE_PATTERNS_H
#define RAMROD_CORE_PATTERNS_H

#include "ramrod_inline.h"

enum { RR_MOST_RANGES = 16 };

/* False if there is a gap between them, and an end lies outside 0 to RR_MOST_LISTED. */
bool rr_join_patterns(RrPattern a, RrPattern b, RrPattern *joined);
/* The ranges that make up a pattern, from the lowest. Gives their number. */
int32_t rr_split_pattern(RrPattern pattern, RrPattern ranges[RR_MOST_RANGES]);

#endif
