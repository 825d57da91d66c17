/* Goes by counterparts: units first, since a new troop brings values of its own, and then every field. */
#include "diff/odds/transfer.h"

#include "core/state.h"
#include "ramrod_battlefield.h"

#include <string.h>

static const Ruleset *rules_from(Transfer transfer)
{
    return transfer.link->of[transfer.from].rules;
}

static RrMember transfer_member(Transfer transfer, const Family *family, RrMember member)
{
    if (family->index == RR_FAMILY_GAME)
        return 0;
    if ((size_t)member < family->members.count) {
        const Member *const other = other_member(transfer.link, transfer.from, family->members.items[member]);
        return other != NULL ? other->index : RR_NONE;
    }
    const Family *const others =
        transfer.link->of[other_version(transfer.from)].rules->families.items[family->index];
    const int32_t spare = member - (int32_t)family->members.count;
    return spare < others->spares ? (int32_t)others->members.count + spare : RR_NONE;
}

RrUnit transfer_unit(Transfer transfer, RrUnit unit)
{
    return unit < 0 ? RR_NONE
                    : transfer_member(transfer, family_of(rules_from(transfer), RR_FAMILY_UNIT), unit);
}

bool transfer_value(Transfer transfer, Type type, RrValue *value)
{
    if (type.kind != RR_TYPE_MEMBER || value->whole < 0)
        return true;
    value->whole = transfer_member(transfer, type.family, value->whole);
    return value->whole != RR_NONE;
}

static void transfer_troops(Transfer transfer, const RrGame *game, RrGame *start, RrGame *to)
{
    const Type troops = {.kind = RR_TYPE_MEMBER, .family = family_of(rules_from(transfer), RR_FAMILY_TROOP)};
    const int32_t declared = game->module->declared_units;
    for (RrUnit unit = 0; unit < declared + game->core->recruits; unit++) {
        RrValue troop = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP);
        if (unit >= declared)
            rr_recruit(start, troop.whole);
        else if (troop.whole != rr_get(start, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole)
            rr_set(start, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP, troop);
        else
            continue;
        const bool has_troop = transfer_value(transfer, troops, &troop);
        if (unit - declared >= to->core->recruits)
            rr_recruit(to, troop.whole);
        else if (has_troop)
            rr_set(to, RR_FAMILY_UNIT, transfer_unit(transfer, unit), RR_FIELD_TROOP, troop);
    }
}

/* The members that have joined or left one set. */
static void transfer_set(Transfer transfer, const Family *family, int32_t count, const RrWord *now,
                         const RrWord *was, RrWord *to)
{
    for (RrMember member = 0; member < count; member++) {
        const bool is_in = rr_words_have(now, member);
        const RrMember other =
            is_in != rr_words_have(was, member) ? transfer_member(transfer, family, member) : RR_NONE;
        if (other != RR_NONE && is_in)
            rr_words_add(to, other);
        else if (other != RR_NONE)
            rr_words_remove(to, other);
    }
}

static size_t special_offset(const RrModule *module, const Rule *special)
{
    return module->layout.specials +
           (size_t)special->special_index * (size_t)module->set_words * sizeof(RrWord);
}

static void transfer_unit_sets(Transfer transfer, const RrGame *game, const RrGame *start, RrGame *to)
{
    const Family *const units = family_of(rules_from(transfer), RR_FAMILY_UNIT);
    const int32_t count = game->module->declared_units + game->core->recruits;
    const RrLayout *const here = &game->module->layout, *const there = &to->module->layout;
    const size_t presences[][2] = {{here->in_play, there->in_play},
                                   {here->reserve, there->reserve},
                                   {here->removed, there->removed},
                                   {here->departed, there->departed}};
    for (size_t i = 0; i < COUNT_OF(presences); i++)
        transfer_set(transfer, units, count, rr_state_view(game, presences[i][0]),
                     rr_state_view(start, presences[i][0]), rr_state_at(to, presences[i][1]));
    EACH (const Rule, special, rules_from(transfer)->specials) {
        const size_t offset = special_offset(game->module, special);
        const bool is_altered = memcmp(rr_state_view(game, offset), rr_state_view(start, offset),
                                       (size_t)game->module->set_words * sizeof(RrWord)) != 0;
        const Rule *const other = is_altered ? other_special(transfer.link, transfer.from, special) : NULL;
        if (other != NULL)
            transfer_set(transfer, units, count, rr_state_view(game, offset), rr_state_view(start, offset),
                         rr_state_at(to, special_offset(to->module, other)));
    }
}

static void transfer_field(Transfer transfer, const Field *field, const RrGame *game, const RrGame *start,
                           RrGame *to, bool keeps_gains)
{
    const int32_t family = field->family->index;
    const Field *other = NULL;
    const RrFieldInfo *info;
    for (RrMember member = 0; (info = rr_field_of(game, family, member, field->index)) != NULL; member++) {
        const void *const now = rr_state_view(game, rr_field_offset(info, member));
        const void *const was = rr_state_view(start, rr_field_offset(info, member));
        if (memcmp(now, was, info->size) == 0)
            continue;
        if (other == NULL && (other = other_field(transfer.link, transfer.from, field)) == NULL)
            return;
        const RrMember owner = transfer_member(transfer, field->family, member);
        const RrFieldInfo *const place = rr_field_of(to, family, owner, other->index);
        if (place == NULL)
            continue;
        if (field->type.kind == RR_TYPE_SET) {
            transfer_set(transfer, field->type.family,
                         game->module->families[field->type.family->index].count, now, was,
                         rr_state_at(to, rr_field_offset(place, owner)));
            continue;
        }
        RrValue value = rr_get(game, family, member, field->index);
        const int64_t starts[] = {rr_get(start, family, member, field->index).whole,
                                  rr_get(to, family, owner, other->index).whole};
        if (keeps_gains && is_count(field->type) && value.whole != RR_NONE && starts[0] != RR_NONE &&
            starts[1] != RR_NONE)
            value.whole = (int32_t)(value.whole + starts[1] - starts[0]);
        if (transfer_value(transfer, field->type, &value))
            rr_set(to, family, owner, other->index, value);
    }
}

void transfer_game(Transfer transfer, const RrGame *game, RrGame *start, RrGame *to, bool keeps_gains)
{
    rr_set_turn(to, rr_turn(game));
    transfer_troops(transfer, game, start, to);
    transfer_unit_sets(transfer, game, start, to);
    for (RrBuiltInFamily family = RR_FAMILY_GAME; (int)family <= RR_FAMILY_AREA; family++)
        EACH (const Field, field, family_of(rules_from(transfer), family)->fields)
            if (family != RR_FAMILY_UNIT || field->index != RR_FIELD_TROOP)
                transfer_field(transfer, field, game, start, to, keeps_gains);
}
