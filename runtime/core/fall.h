/* The faces of a throw as they fall, a handful at a time: all the dice, then those that are re-rolled, and
 * then those that explode, for as long as any do. Seeds, records and people all give faces in this order. */
#ifndef RAMROD_CORE_FALL_H
#define RAMROD_CORE_FALL_H

#include "core/dice.h"

enum { RR_FIRST_HANDFUL, RR_REROLLED_HANDFUL };

typedef struct {
    const RrThrow *dice;
    int32_t handful;        /* Those after RR_REROLLED_HANDFUL have exploded. */
    int32_t in_hand, taken; /* With none in hand, the throw is over. */
    int32_t added_count;
    int16_t hand[RR_MAX_DICE]; /* The place of each die in hand. */
    int32_t faces[RR_MAX_DICE], rerolled[RR_MAX_DICE];
    RrAddedFace added[RR_MAX_DICE];
} RrFall;

void rr_begin_fall(RrFall *fall, const RrThrow *dice);
void rr_take_face(RrFall *fall, int32_t face);
/* Between two handfuls after the first: what one of the dice in hand showed when it was picked up. */
int32_t rr_face_in_hand(const RrFall *fall, int32_t place);
RrThrown rr_score_fall(const RrFall *fall);

#endif
