/* What players and screens may know of a game. With rules that have no secrets, they know it all. */
#ifndef RAMROD_GAME_SECRETS_H
#define RAMROD_GAME_SECRETS_H

#include "core/line.h"
#include "core/state.h"
#include "ramrod_secrets.h"

/* The index of an RR_EVENT_SAY that tells everybody what is revealed or hidden, with its family and member.
 */
enum { RR_SAID_OF_SECRET = 2 };

/* In a copy of a game, replaces all that the side does not know with plausible values. What comes out depends
 * on `luck` and on what the side knows, and on nothing else. RR_NONE knows only what everybody does. */
void rr_guess_secrets(RrGame *copy, RrSide side, uint64_t luck);
/* In a copy, leaves only what all the viewers know: the rest is as it was last known, and hidden units are in
 * reserve. With no viewers, nothing changes. */
void rr_forget_secrets(RrGame *copy, RrSides viewers);

/* Copies a game with its players, and forgets the secrets in the copy. The two may be the same if there are
 * no viewers. */
void rr_copy_view(RrGame *view, const RrGame *game, RrSides viewers);

static inline const RrSecrecy *rr_secrecy(const RrGame *game)
{
    return rr_state_view(game, game->module->secrets->secrecy);
}

/* Who may not see the dice or the card that the game is waiting for. */
static inline RrSides rr_unaware_of_request(const RrGame *game)
{
    return game->module->secrets != NULL ? rr_secrecy(game)->unaware | rr_secrecy(game)->waiting : 0;
}

/* Whose view rr_forget_secrets has made of the game, or 0. */
static inline RrSides rr_viewers(const RrGame *game)
{
    return game->module->secrets != NULL ? rr_secrecy(game)->viewers : 0;
}

/* From its enemies. */
static inline bool rr_is_hidden(const RrGame *game, RrUnit unit)
{
    return game->module->secrets != NULL && rr_unaware_of_unit(game, unit) != 0;
}

/* These two ask a view what it has left out. */
static inline bool rr_is_unseen(const RrGame *view, RrUnit unit)
{
    return rr_viewers(view) != 0 && (rr_unaware_of_unit(view, unit) & rr_viewers(view)) != 0;
}

bool rr_is_unknown(const RrGame *view, int32_t family, RrMember member, int32_t field);

/* NULL unless the field is secret. */
const RrSecretField *rr_secret_field(const RrModule *module, int32_t family, int32_t field);
bool rr_is_secret_deck(const RrModule *module, int32_t family);
/* The side whose secrets a member's are, or RR_NONE. */
RrSide rr_owner_of(const RrGame *game, int32_t family, RrMember member);
/* The copies of each card. */
const int32_t *rr_hand_of(const RrGame *game, const RrDeckInfo *deck, RrSide holder);
/* "March ×2, Rally" */
void rr_put_hand(RrLine *line, const RrGame *game, const RrDeckInfo *deck, RrSide holder);

#endif
