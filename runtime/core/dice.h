/* What a throw makes of one face. Play and the odds engine both ask here, so they cannot disagree. */
#ifndef RAMROD_CORE_DICE_H
#define RAMROD_CORE_DICE_H

#include "ramrod_inline.h"

/* NULL for an ordinary die. */
static inline const RrDieInfo *rr_die_info(const RrModule *module, int32_t die)
{
    return die < 0 ? &module->dice[-die - 1] : NULL;
}

static inline int32_t rr_die_sides(const RrModule *module, int32_t die)
{
    return die < 0 ? rr_die_info(module, die)->sides : die;
}

/* What is written on a side, counting sides from 0. */
static inline int32_t rr_die_face(const RrModule *module, int32_t die, int32_t side)
{
    return die < 0 ? rr_die_info(module, die)->faces[side] : side + 1;
}

static inline RrType rr_face_type(const RrModule *module, int32_t die)
{
    return die < 0 ? rr_die_info(module, die)->type : (RrType){.kind = RR_TYPE_NUMBER};
}

bool rr_die_has_face(const RrModule *module, int32_t die, int32_t face);

/* Once if it fits the pattern, or once for each of its symbols that does. */
static inline int32_t rr_times_shown(const RrThrow *dice, int64_t face, RrPattern pattern)
{
    if (dice->symbols == NULL || face < 0)
        return rr_fits(face, pattern);
    int32_t times = 0;
    for (const RrMember *symbol = dice->symbols[face].of; symbol < dice->symbols[face].of + RR_MAX_SYMBOLS;
         symbol++)
        times += *symbol != RR_NONE && rr_fits(*symbol, pattern);
    return rr_max(times, rr_fits(face, pattern));
}

/* Only for a throw that counts. A natural failure beats a natural success. */
static inline int32_t rr_face_successes(const RrThrow *dice, int32_t face)
{
    const int32_t successes = rr_times_shown(dice, rr_apply(&dice->adjustment, face), dice->needs);
    if (!dice->has_naturals)
        return successes;
    return rr_times_shown(dice, face, dice->failing) > 0
               ? 0
               : rr_max(successes, rr_times_shown(dice, face, dice->succeeding) > 0);
}

static inline bool rr_face_succeeds(const RrThrow *dice, int32_t face)
{
    return rr_face_successes(dice, face) > 0;
}

static inline bool rr_rerolls_some(const RrThrow *dice)
{
    return dice->counts && (dice->some_failures > 0 || dice->some_successes > 0);
}

/* Whether a die may be thrown more than once. */
static inline bool rr_throws_again(const RrThrow *dice)
{
    return dice->reroll_count > 0 || (dice->counts && (dice->reroll_failures || dice->reroll_successes)) ||
           rr_rerolls_some(dice) || dice->most_explosions > 0;
}

/* Whatever the other dice show. */
static inline bool rr_face_is_rerolled(const RrThrow *dice, int32_t face)
{
    for (int32_t i = 0; i < dice->reroll_count; i++) {
        if (rr_times_shown(dice, face, dice->rerolls[i]) > 0)
            return true;
    }
    return dice->counts && (rr_face_succeeds(dice, face) ? dice->reroll_successes : dice->reroll_failures);
}

/* Only for a throw that may have explosions. */
static inline bool rr_face_explodes(const RrThrow *dice, int32_t face)
{
    return (dice->explodes_highest && face == dice->die) || rr_times_shown(dice, face, dice->exploding) > 0;
}

static inline int32_t rr_dice_kept(const RrThrow *dice)
{
    if (dice->keep == RR_KEEP_ALL || dice->kept > dice->count)
        return dice->count;
    return dice->kept < 0 ? 0 : dice->kept;
}

/* Adds a kept face to what was thrown. rr_throw has made sure that this cannot overflow. */
static inline void rr_score_face(const RrThrow *dice, int32_t face, RrThrown *thrown)
{
    thrown->total += dice->counts ? rr_face_successes(dice, face) : dice->has_no_total ? 0 : face;
    if (dice->wants_natural)
        thrown->natural += face;
    for (int32_t i = 0; i < dice->tally_count; i++)
        thrown->tallies[i] += rr_times_shown(dice, face, dice->tallies[i]);
}

typedef struct {
    RrErrorKind kind;
    const char *message, *hint; /* NULL for those of the kind. */
} RrThrowFault;

/* Completes a throw that the rules have described. NULL, or why it cannot be made. */
const RrThrowFault *rr_prepare_throw(const RrModule *module, RrThrow *dice);

/* The next face or card of the game's own stream. The first is an RrFaceSource, whose context is the game. */
int32_t rr_seeded_face(void *context, const RrThrow *dice, bool is_reroll);
RrMember rr_seeded_card(RrGame *game);

/* These settle the game's request from its own dice stream. */
void rr_throw_from_seed(RrGame *game);
void rr_draw_from_seed(RrGame *game);
void rr_log_card(RrGame *game);

#endif
