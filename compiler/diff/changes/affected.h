/* Whom a change concerns. */
#ifndef RAMROD_DIFF_CHANGES_AFFECTED_H
#define RAMROD_DIFF_CHANGES_AFFECTED_H

#include "diff/changes/versions.h"

/* Fills in the troops and units of each change to the rules, and the values that were or are inherited. */
void find_affected(const Versions *versions);

/* The weapon, troop, unit, member of a kind or such that a change is to or lies in; NULL if there is none. */
const Member *changed_member(const Versions *versions, VersionIndex which, const Change *change);
/* The special that a change is to or lies in, or that it gives or takes away. */
const Rule *changed_special(const Versions *versions, VersionIndex which, const Change *change);

/* Whether a troop or unit is, derives from, lies in or starts with the member. */
bool is_or_has(const Ruleset *rules, const Member *holder, const Member *member);

#endif
