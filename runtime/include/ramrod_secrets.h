/* Secrets in play: what a module with any says of them, and what its code calls. docs/secrets.md says who
 * knows what. The world is the part of the state that rules can read; a cell is one value in it. */
#ifndef RAMROD_SECRETS_H
#define RAMROD_SECRETS_H

#include "ramrod_inline.h"

/* A bit for each side. Mostly it holds those who are unaware of something, so that 0 means no secret. */
typedef int32_t RrSides;

enum { RR_EVERY_SIDE = (1 << RR_MAX_SIDES) - 1 };

/* It lies in the state, and starts as zeros. */
typedef struct {
    RrSides unaware;   /* Of the dice, choices and calls that are happening now. */
    int32_t togethers; /* How many `together` blocks are open. */
    RrSides writers;   /* Who has been asked to choose in them. */
    RrSides waiting;   /* Who learns of the choice in hand only when they end. */
    int32_t veils;     /* Calls of rr_veil that are still to be undone. */
    RrSides viewers;   /* Whose knowledge the world shows, or 0 if it is the real one. */
    int32_t guesses;   /* How often the secrets have been replaced by guesses, */
    RrSides guessers;  /* for whom, */
    uint32_t luck[2];  /* and the stream for those in paused procedures. */
} RrSecrecy;

/* A field that is secret, or that a choice inside `together` sets. */
typedef struct {
    int32_t family, field;
    bool is_secret;
    const void *usual; /* Its default. */
    RrPattern range;   /* Of the amounts that the rules give it; the low end is RR_NONE if that is unknown. */
} RrSecretField;

typedef struct {
    int32_t family, pile_count;
    bool is_secret;
    /* Offsets of rows of counts. `hands` is 0 if there are none. */
    size_t piles, face_down, hands;
} RrDeckInfo;

struct RrSecretsInfo {
    int32_t field_count, deck_count;
    const RrSecretField *fields;
    const RrDeckInfo *decks;
    /* Offsets in the state. The world ends at the first. */
    size_t hidden, secrecy;
    size_t marks; /* A word for each word of the world, and then one for each unit. */
    size_t known; /* The world as everybody last knew it, where the marks say so. */
    size_t
        latest;  /* The world when changes inside `together` were last marked; 0 if there is no such block. */
    size_t real; /* The world behind a veil. */
};

/* RR_NONE, the owner of what no side owns, leaves nobody out. */
static inline RrSides rr_all_but(RrSide side)
{
    return side == RR_NONE ? RR_EVERY_SIDE : RR_EVERY_SIDE & ~(1 << side);
}

/* ---- Who knows what. A member may be RR_NONE, of which everybody is aware. ---- */

RrSides rr_unaware_of_field(const RrGame *game, int32_t family, RrMember member, int32_t field);
/* Of a value that is about to be put there. */
RrSides rr_unaware_of_change(const RrGame *game, int32_t family, RrMember member, int32_t field);
RrSides rr_unaware_of_hand(const RrGame *game, int32_t deck, RrSide holder);
RrSides rr_unaware_of_unit(const RrGame *game, RrUnit unit);
/* Of a choice that the side makes now, if that is inside `together`. */
RrSides rr_unaware_of_writing(const RrGame *game, RrSide side);

/* ---- What the rules do ---- */

void rr_reveal_field(RrGame *game, int32_t family, RrMember member, int32_t field, int32_t site);
void rr_reveal_hand(RrGame *game, int32_t deck, RrSide holder, int32_t site);
void rr_reveal_unit(RrGame *game, RrUnit unit, int32_t site);
void rr_hide_unit(RrGame *game, RrUnit unit, int32_t site);
/* Hides a unit that is about to board a hidden one, and gives the carrier back. */
RrUnit rr_board_unseen(RrGame *game, RrUnit unit, RrUnit carrier, int32_t site);
/* A secret field or hand, which lies at `place` in the state, has changed and is no longer revealed. */
void rr_conceal(RrGame *game, const void *place);

void rr_begin_together(RrGame *game);
void rr_end_together(RrGame *game);
/* Until the next call, changes inside `together` are kept from these sides; with 0, from all but the owner of
 * what is changed. Gives the sides of the call before. */
RrSides rr_keep_waiting(RrGame *game, RrSides waiting);

/* Where the unit ends, if it is sent to a place that something unknown to its side has taken. */
RrPoint rr_room_for(RrGame *game, RrUnit unit, RrPoint at, int32_t site);
/* The same for a turn on the spot. */
RrPoint rr_room_for_units(RrGame *game, const RrWord *units, RrPoint to, int32_t site);
RrAngle rr_room_to_turn(RrGame *game, RrUnit unit, RrAngle facing, int32_t site);

/* ---- Choosing ---- */

/* Between these two, the world is as the side knows it. Only plans may change meanwhile. */
void rr_veil(RrGame *game, RrSide side);
void rr_unveil(RrGame *game);
void rr_drop_unseen(const RrGame *game, RrSide side, RrWord *units);
/* The option that was chosen is ruled out by something that its side did not know. */
void rr_note_foiled(RrGame *game, RrSide side, int32_t site);
/* Whether a secret in a local has still to be replaced, because the others have been since `*guesses`. */
bool rr_must_guess(const RrGame *game, int32_t *guesses, RrSides unaware);
RrPoint rr_guess_local(RrGame *game, RrPoint usual, RrType type, RrPattern range);

#endif
