/* Decides which dice are thrown again, and scores what is left on the table. */
#include "core/fall.h"

#include <stdlib.h>

void rr_begin_fall(RrFall *fall, const RrThrow *dice)
{
    fall->dice = dice;
    fall->handful = RR_FIRST_HANDFUL;
    fall->in_hand = dice->count;
    fall->taken = fall->added_count = 0;
}

static int32_t standing_face(const RrFall *fall, int32_t die)
{
    return fall->rerolled[die] == RR_NONE ? fall->faces[die] : fall->rerolled[die];
}

static void pick_up_rerolls(RrFall *fall)
{
    const RrThrow *const dice = fall->dice;
    int32_t left[] = {dice->some_failures, dice->some_successes};
    const bool takes_some = rr_rerolls_some(dice);
    for (int32_t die = 0; die < dice->count; die++) {
        const int32_t face = fall->faces[die];
        if (rr_face_is_rerolled(dice, face) || (takes_some && left[rr_face_succeeds(dice, face)]-- > 0))
            fall->hand[fall->in_hand++] = (int16_t)die;
    }
}

/* `thrown` is how many were in the last handful. */
static void pick_up_explosions(RrFall *fall, int32_t thrown)
{
    const bool is_first = fall->handful == RR_REROLLED_HANDFUL + 1;
    for (int32_t i = 0; i < (is_first ? fall->dice->count : thrown); i++) {
        const RrAddedFace last =
            is_first ? (RrAddedFace){i, standing_face(fall, i)} : fall->added[fall->added_count - thrown + i];
        if (rr_face_explodes(fall->dice, last.face))
            fall->hand[fall->in_hand++] = (int16_t)last.die;
    }
}

static void pick_up_next(RrFall *fall)
{
    const int32_t thrown = fall->in_hand;
    fall->in_hand = fall->taken = 0;
    if (++fall->handful == RR_REROLLED_HANDFUL)
        pick_up_rerolls(fall);
    fall->handful += fall->handful == RR_REROLLED_HANDFUL && fall->in_hand == 0;
    if (fall->in_hand == 0 && fall->handful - RR_REROLLED_HANDFUL <= fall->dice->most_explosions)
        pick_up_explosions(fall, thrown);
}

void rr_take_face(RrFall *fall, int32_t face)
{
    if (fall->handful == RR_FIRST_HANDFUL) {
        fall->faces[fall->taken] = face;
        fall->rerolled[fall->taken] = RR_NONE;
    } else if (fall->handful == RR_REROLLED_HANDFUL) {
        fall->rerolled[fall->hand[fall->taken]] = face;
    } else {
        fall->added[fall->added_count++] = (RrAddedFace){fall->hand[fall->taken], face};
    }
    if (++fall->taken == fall->in_hand)
        pick_up_next(fall);
}

int32_t rr_face_in_hand(const RrFall *fall, int32_t place)
{
    const int32_t die = fall->hand[place];
    for (int32_t i = fall->added_count; i-- > 0;) {
        if (fall->added[i].die == die)
            return fall->added[i].face;
    }
    return standing_face(fall, die);
}

/* ---- Scoring ---- */

typedef struct {
    int32_t worth, die;
} Standing;

static int compare_standings(const void *left, const void *right)
{
    const Standing *const a = left, *const b = right;
    return a->worth != b->worth ? (a->worth > b->worth) - (a->worth < b->worth) : a->die - b->die;
}

/* A die is kept or dropped whole, with all that it has added. */
static RrThrown score_kept(const RrFall *fall)
{
    const RrThrow *const dice = fall->dice;
    Standing order[RR_MAX_DICE];
    bool is_kept[RR_MAX_DICE];
    for (int32_t die = 0; die < dice->count; die++)
        order[die] = (Standing){standing_face(fall, die), die};
    for (int32_t i = 0; i < fall->added_count; i++)
        order[fall->added[i].die].worth += fall->added[i].face;
    qsort(order, (size_t)dice->count, sizeof *order, compare_standings);
    const int32_t kept = rr_dice_kept(dice), first = dice->keep == RR_KEEP_HIGHEST ? dice->count - kept : 0;
    RrThrown thrown = {0};
    for (int32_t i = 0; i < dice->count; i++) {
        is_kept[order[i].die] = i >= first && i < first + kept;
        if (is_kept[order[i].die])
            rr_score_face(dice, standing_face(fall, order[i].die), &thrown);
    }
    for (int32_t i = 0; i < fall->added_count; i++) {
        if (is_kept[fall->added[i].die])
            rr_score_face(dice, fall->added[i].face, &thrown);
    }
    return thrown;
}

RrThrown rr_score_fall(const RrFall *fall)
{
    const RrThrow *const dice = fall->dice;
    if (rr_dice_kept(dice) < dice->count)
        return score_kept(fall);
    RrThrown thrown = {0};
    for (int32_t die = 0; die < dice->count; die++)
        rr_score_face(dice, standing_face(fall, die), &thrown);
    for (int32_t i = 0; i < fall->added_count; i++)
        rr_score_face(dice, fall->added[i].face, &thrown);
    return thrown;
}
