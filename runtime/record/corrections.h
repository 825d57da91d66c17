/* What the players may do to a game apart from its rules. No rule or trigger hears of it. */
#ifndef RAMROD_RECORD_CORRECTIONS_H
#define RAMROD_RECORD_CORRECTIONS_H

#include "ramrod_module.h"

typedef enum { RR_CORRECT_FIELD, RR_CORRECT_SPECIAL, RR_CORRECT_REMOVE, RR_CORRECT_RESTORE } RrCorrectionKind;

typedef struct {
    RrCorrectionKind kind;
    int32_t family; /* Only a field may be of anything but a unit. */
    RrMember member;
    int32_t index; /* Of the field or the special. */
    RrValue value; /* For a special, whether the unit has it. */
} RrCorrection;

/* Makes it and tells the listener, or gives why it cannot be made. The game may then be unsound, so try it on
 * a copy first. */
const char *rr_correct(RrGame *game, const RrCorrection *correction);

/* For a game with no map: every unit is in play, at no position. */
void rr_put_map_away(RrGame *game);
/* Starts the next turn of such a game, which only resets the fields that last for a turn. */
void rr_begin_bare_turn(RrGame *game);

#endif
