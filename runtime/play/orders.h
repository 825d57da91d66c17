/* Orders, by which a person answers many choices at once. docs/playing.md says what each means. */
#ifndef RAMROD_PLAY_ORDERS_H
#define RAMROD_PLAY_ORDERS_H

#include "core/line.h"
#include "record/steps.h"

/* The words of the order that a unit, a group or a side is under, or NULL. */
const char *rr_order_for(const RrGame *game, const RrOrderList *orders, int32_t family, RrMember member);
/* False, with what to tell the person, if some part of it could answer no choice in these rules. */
bool rr_check_order(const RrGame *game, const char *words, RrLine *complaint);
/* The answer that orders give to the game's choice, if they give one. `group` is the one that the choice is
 * about, or RR_NONE, and `scratch` is another game of the module. */
bool rr_answer_by_order(const RrGame *game, RrGame *scratch, const RrOrderList *orders, RrMember group,
                        RrValue *answer);

#endif
