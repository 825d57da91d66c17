/* The rarer things that modifiers do to dice and their scores. They are calls to the runtime, so that only
 * the modules that use them pay for them. */
#ifndef RAMROD_DICE_H
#define RAMROD_DICE_H

#include "ramrod_module.h"

/* These act on the dice in hand, between rr_pick_up and rr_throw. */
void rr_reroll_some(RrGame *game, bool successes, int32_t count, int32_t site);
void rr_settle_naturals(RrGame *game, bool succeeds, RrPattern faces, int32_t site);
/* Faces of RR_DEFAULT are the highest on the die. */
void rr_explode(RrGame *game, RrPattern faces, int32_t times, int32_t site);
void rr_step_die(RrGame *game, int32_t steps, int32_t site);
/* A bit for each face that would succeed, from bit 0 for a 1. */
int32_t rr_succeeding_faces(const RrGame *game);

/* Alternatives with a gap have no end to move, and can only be set. */
RrPattern rr_adjusted_list(RrGame *game, RrAdjustment adjustment, RrPattern list, int32_t site);

#endif
