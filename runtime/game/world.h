/* The cells of a world with secrets, and the marks that say who knows each. */
#ifndef RAMROD_GAME_WORLD_H
#define RAMROD_GAME_WORLD_H

#include "game/secrets.h"

/* Below these, a mark holds the sides from whom `together` keeps a change. */
enum { RR_MARK_REVEALED = 1 << RR_MAX_SIDES, RR_MARK_HAS_BEEN_KNOWN = 2 << RR_MAX_SIDES };

/* One member's field, or one pile or hand of cards. */
typedef struct {
    size_t offset, size;
    RrSide owner;
    const RrFieldInfo *field;    /* NULL for cards. */
    const RrSecretField *secret; /* NULL unless it is a secret field. */
    RrUnit unit;                 /* Whose field it is, or RR_NONE. */
} RrWorldCell;

typedef void RrCellVisitor(RrGame *game, const RrWorldCell *cell, RrSides sides);
/* Whether anything in so many bytes of the world is worth a visit. */
typedef bool RrCellFilter(const RrGame *game, size_t offset, size_t size, RrSides sides);

RrWorldCell rr_world_cell(const RrGame *game, int32_t family, RrMember member, int32_t field);
/* How many members of the family have fields in the state. */
int32_t rr_owner_count(const RrModule *module, int32_t family);
/* These pass over the side of a unit or group, which is never secret. */
void rr_visit_fields_of(RrGame *game, int32_t family, RrMember member, RrCellVisitor *visit, RrSides sides);
/* With a filter, which may be NULL, only those that it lets through. */
void rr_visit_cells(RrGame *game, RrCellFilter *filter, RrCellVisitor *visit, RrSides sides);

/* A unit's standing is its presence, groups and specials, which lie in sets. These take whole worlds. */
void rr_copy_standing(const RrModule *module, void *to, const void *from, RrUnit unit);
/* Marks what has changed inside `together` since this was last called. */
void rr_mark_changes(RrGame *game);

static inline RrSecrecy *rr_secrecy_in(RrGame *game)
{
    return rr_state_at(game, game->module->secrets->secrecy);
}

static inline size_t rr_world_size(const RrGame *game)
{
    return game->module->secrets->hidden;
}

static inline int32_t *rr_mark_at(RrGame *game, size_t offset)
{
    return rr_state_at(game, game->module->secrets->marks + offset);
}

static inline int32_t rr_mark_of(const RrGame *game, size_t offset)
{
    return *(const int32_t *)rr_state_view(game, game->module->secrets->marks + offset);
}

/* For rr_mark_at. */
static inline size_t rr_standing_offset(const RrGame *game, RrUnit unit)
{
    return rr_world_size(game) + (size_t)unit * sizeof(int32_t);
}

static inline size_t rr_row_offset(const RrModule *module, const RrDeckInfo *deck, size_t rows, int32_t row)
{
    return rows + (size_t)row * (size_t)module->families[deck->family].count * sizeof(int32_t);
}

/* Puts the cards that the viewers cannot tell apart together, and deals them out again as many to each place
 * as before: at random, or in order if `random` is NULL. */
void rr_redeal(RrGame *game, RrSides viewers, RrRandom *random);

#endif
