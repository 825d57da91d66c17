/* Finds things in a game's state by the module's description of it. */
#ifndef RAMROD_CORE_STATE_H
#define RAMROD_CORE_STATE_H

#include "ramrod_inline.h"

static inline void *rr_state_at(RrGame *game, size_t offset)
{
    return (char *)game + RR_STATE_OFFSET + offset;
}

static inline const void *rr_state_view(const RrGame *game, size_t offset)
{
    return (const char *)game + RR_STATE_OFFSET + offset;
}

/* The bytes at the start of the state that mean something: all but the unused part of the stack. */
static inline size_t rr_state_in_use(const RrGame *game)
{
    return game->module->layout.stack + ((size_t)game->stack[0] + 1) * sizeof *game->stack;
}

static inline bool is_carried(const RrGame *game, RrUnit unit)
{
    return game->carrier != NULL && game->carrier[unit] != RR_NONE;
}

/* Where the copies of a deck's cards are kept while the caller is asked for one. */
static inline int32_t *rr_card_room(RrGame *game)
{
    return (int32_t *)(void *)(game->options + game->module->max_options);
}

static inline bool rr_is_member(const RrModule *module, int32_t family, RrMember member)
{
    return family >= 0 && family < module->family_count && member >= 0 &&
           member < module->families[family].count;
}

/* NULL if there is no such field or member. */
static inline const RrFieldInfo *rr_field_of(const RrGame *game, int32_t family, RrMember member,
                                             int32_t field)
{
    const RrFamilyInfo *info = rr_family(game->module, family);
    if (info == NULL || field < 0 || field >= info->field_count)
        return NULL;
    const bool exists = family == RR_FAMILY_GAME ? member == 0 : rr_is_member(game->module, family, member);
    return exists ? &info->fields[field] : NULL;
}

static inline size_t rr_field_offset(const RrFieldInfo *field, RrMember member)
{
    return field->offset + (size_t)member * field->size;
}

static inline int32_t rr_default_player(const RrModule *module)
{
    return module->tactics_count > 0 ? 0 : RR_PLAYER_RANDOM;
}

/* A unit of no troop has the row after the last troop's. */
static inline size_t rr_troop_row(const RrModule *module, RrMember troop)
{
    return (size_t)(troop == RR_NONE ? module->families[RR_FAMILY_TROOP].count : troop);
}

/* The side, group or troop that a unit has in the scenario's text. */
static inline RrMember rr_starting_member(const RrModule *module, RrUnit unit, RrBuiltInField field)
{
    const size_t offset = module->families[RR_FAMILY_UNIT].fields[field].offset;
    return ((const RrMember *)(const void *)((const char *)module->start + offset))[unit];
}

/* Whether generated code could safely be given the value. It must not be absent. */
bool rr_is_sound(const RrModule *module, RrType type, RrValue value);

#endif
