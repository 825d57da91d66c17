/* Picks the fights out of a game's events. A fight is a call of a procedure that is given units of different
 * sides, in which dice are rolled, a card is drawn, a unit is destroyed, or a field that the rules gave units
 * changes. Where such calls nest, the innermost counts. */
#ifndef RAMROD_SIM_FIGHTS_H
#define RAMROD_SIM_FIGHTS_H

#include "ramrod_module.h"

enum { RR_DEEPEST_FIGHT = 64 };

/* The call's first unit, and the first of another side, where they stood as it began. */
typedef struct {
    RrUnit units[2];
    RrPoint places[2];
} RrFight;

typedef struct {
    int32_t depth; /* Of the calls, counting this one. */
    bool is_counted;
    RrFight fight;
} RrMeeting;

/* All zero at the start of a game. */
typedef struct {
    int32_t depth, count;
    RrMeeting meetings[RR_DEEPEST_FIGHT];
} RrFightFinder;

/* To be given every event. Gives the fight that this one shows to be under way, once; or else NULL. */
const RrFight *rr_find_fight(RrFightFinder *finder, const RrGame *game, const RrEvent *event);

#endif
