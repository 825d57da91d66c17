/* Puts a group of situations into an author's terms. */
#ifndef RAMROD_DIFF_ODDS_SHIFTS_H
#define RAMROD_DIFF_ODDS_SHIFTS_H

#include "diff/odds/explore.h"
#include "diff/odds/findings.h"

Shift *describe_group(Explorer *explorer, const Group *group, Editions *editions);
/* A procedure that always ends `result losses` gives losses; any other, "result". */
const char *result_name(const Procedure *procedure);
/* "A, B or C", with a count in place of any past the first `most`. */
const char *join_names(Arena *arena, StringList names, const char *conjunction, size_t most);

#endif
