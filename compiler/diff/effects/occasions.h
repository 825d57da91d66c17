/* Where the occasions of actions come from. Both versions must be loaded. */
#ifndef RAMROD_DIFF_EFFECTS_OCCASIONS_H
#define RAMROD_DIFF_EFFECTS_OCCASIONS_H

#include "diff/effects/actions.h"

/* Plays a few games of each version, and keeps a fair sample of each action's calls, in no order. Gives how
 * many games that was, of each. */
uint64_t gather_played_occasions(const Editions *editions, const ActionList *actions, int32_t effort);
/* Sets troops up as they start, the plainest first. */
void gather_starting_occasions(const Editions *editions, Action *action, int32_t effort);

#endif
