/* The scenario's own units, groups and sides, apart from the spares that examples and odds use. */
#ifndef RAMROD_GAME_MEMBERS_H
#define RAMROD_GAME_MEMBERS_H

#include "core/state.h"

/* The index of an RR_EVENT_SAY that tells of a correction, whose family and member say to what. */
enum { RR_SAID_BY_PLAYERS = 1 };

static inline int32_t rr_named_members(const RrModule *module, int32_t family)
{
    if (family == RR_FAMILY_UNIT || family == RR_FAMILY_SIDE)
        return family == RR_FAMILY_UNIT ? module->declared_units : module->declared_sides;
    const RrWord *const groups = (const void *)((const char *)module->start + module->layout.groups);
    int32_t count = module->families[family].count;
    while (family == RR_FAMILY_GROUP && count > 0 && !rr_words_have(groups, count - 1))
        count--;
    return count;
}

/* The first of the fields that the rules declare. */
static inline int32_t rr_first_own_field(int32_t family)
{
    return family == RR_FAMILY_UNIT ? RR_BUILT_IN_FIELDS : family == RR_FAMILY_GROUP ? 1 : 0;
}

static inline RrSide rr_side_of_group(const RrGame *game, RrMember group)
{
    return rr_get(game, RR_FAMILY_GROUP, group, 0).whole;
}

static inline bool rr_has_special(const RrGame *game, RrUnit unit, int32_t special)
{
    const RrWord *const holders = rr_state_view(game, game->module->layout.specials);
    return rr_words_have(holders + (size_t)special * (size_t)game->module->set_words, unit);
}

/* Whether a person could type such a value, and a record hold it. */
static inline bool rr_is_typable(RrType type)
{
    return type.kind != RR_TYPE_NOTHING && type.kind != RR_TYPE_SIZE && type.kind != RR_TYPE_PATTERN &&
           type.kind != RR_TYPE_DICE && type.kind != RR_TYPE_SET;
}

#endif
