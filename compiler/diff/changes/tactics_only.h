/* The procedures that serve only the computer's tactics, and so are no part of the rules as people play them.
 */
#ifndef RAMROD_DIFF_CHANGES_TACTICS_ONLY_H
#define RAMROD_DIFF_CHANGES_TACTICS_ONLY_H

#include "model/model.h"

/* A flag for each procedure. */
bool *find_tactics_only(Arena *arena, const Ruleset *rules);

#endif
