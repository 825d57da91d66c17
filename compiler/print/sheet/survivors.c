/* The units that a game has left, as a roster for the next scenario of a campaign. */
#include "print/sheet/sheet.h"

#include "core/state.h"
#include "game/members.h"
#include "print/english/printout.h"

#include <string.h>

/* Where a unit stands, when it comes on and what it did this turn belong to one battle. */
static bool outlasts_battle(const Field *field)
{
    const Family *const held = field->type.family;
    return field->index != RR_FIELD_FACING && !field->lapses && field->type.kind != RR_TYPE_POINT &&
           strcmp(field->name.key, "arrives") != 0 &&
           (held == NULL || (held->index != RR_FAMILY_AREA && held->index != RR_FAMILY_GROUP &&
                             held->index != RR_FAMILY_SIDE && held->kind != FAMILY_OPTIONS));
}

static bool survives(const RrGame *game, RrUnit unit)
{
    return unit < game->module->declared_units && rr_presence(game, unit) != RR_REMOVED &&
           rr_presence(game, unit) != RR_UNUSED && game->side[unit] != RR_NONE;
}

/* Another unit can be named only if it is sure to be in the next scenario, and under that name. */
static bool can_be_named(const RrGame *game, const Member *unit, const Family *family, RrMember member)
{
    if (member == RR_NONE || (size_t)member >= family->members.count)
        return false;
    return family->index != RR_FAMILY_UNIT ||
           (survives(game, member) && game->side[member] == game->side[unit->index] &&
            family->members.items[member]->values[RR_FIELD_SIDE]->constant.whole == game->side[member]);
}

static Expr *constant_of(Arena *arena, Type type, RrValue value)
{
    Expr *const constant = NEW(arena, Expr);
    *constant = (Expr){.kind = EXPR_CONSTANT, .type = type, .constant = value};
    return constant;
}

/* It is in the order of `stated` if it has the same members, so that it is not taken for a change. */
static Expr *set_now(Arena *arena, const RrGame *game, const Member *unit, const Field *field)
{
    const RrFieldInfo *const info = rr_field_of(game, RR_FAMILY_UNIT, unit->index, field->index);
    const RrWord *const words = rr_state_view(game, rr_field_offset(info, unit->index));
    Family *const family = field->type.family;
    Expr *const set = NEW(arena, Expr), *const stated = unit->values[field->index];
    *set = (Expr){.kind = EXPR_SET, .type = field->type};
    bool is_as_stated = true;
    EACH (const Member, member, family->members) {
        int32_t pieces = member->original == NULL && rr_words_have(words, member->index) &&
                         can_be_named(game, unit, family, member->index);
        EACH (const Member, extra, member->extras)
            pieces += rr_words_have(words, extra->index);
        is_as_stated &= pieces == times_in_set(stated, member);
        for (int32_t i = 0; i < pieces; i++) {
            const RrValue piece = {.whole = i == 0 ? member->index : member->extras.items[i - 1]->index};
            PUSH(arena, set->items,
                 constant_of(arena, (Type){.kind = RR_TYPE_MEMBER, .family = family}, piece));
        }
    }
    return is_as_stated ? stated : set;
}

static Expr *value_now(Arena *arena, const RrGame *game, const Member *unit, const Field *field)
{
    if (field->type.kind == RR_TYPE_SET)
        return set_now(arena, game, unit, field);
    RrValue value = rr_get(game, RR_FAMILY_UNIT, unit->index, field->index);
    const Family *const family = field->type.family;
    if (family != NULL)
        value.whole = can_be_named(game, unit, family, value.whole)
                          ? original_of(family->members.items[value.whole])->index
                          : RR_NONE;
    return constant_of(arena, field->type, value);
}

static Member *unit_now(Arena *arena, const Ruleset *rules, const RrGame *game, const Member *unit)
{
    Member *const now = NEW(arena, Member);
    *now = *unit;
    now->values = NEW_ARRAY(arena, Expr *, unit->family->fields.count);
    EACH (const Field, field, unit->family->fields)
        now->values[field->index] = value_now(arena, game, unit, field);
    now->specials = NEW_ARRAY(arena, bool, rules->specials.count + 1);
    EACH (const Rule, special, rules->specials)
        now->specials[special->special_index] = rr_has_special(game, unit->index, special->special_index);
    Member *const side = (Member *)member_held(now->values[RR_FIELD_SIDE]);
    Member *const group = (Member *)member_held(now->values[RR_FIELD_GROUP]);
    now->parent = group != NULL && member_within(group, side) ? group : side;
    return now;
}

const char *survivors_csv(Arena *arena, const Ruleset *rules, const RrGame *game)
{
    MemberList units = {0};
    EACH (const Member, unit, family_of(rules, RR_FAMILY_UNIT)->members) {
        if (survives(game, unit->index))
            PUSH(arena, units, unit_now(arena, rules, game, unit));
    }
    return units_csv(arena, rules, units, outlasts_battle);
}
