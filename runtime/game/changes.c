/* Writes fields by their descriptions, and keeps the sets of units and the battlefield in step with them. */
#include "core/run.h"
#include "core/state.h"
#include "ramrod_battlefield.h"

#include <string.h>

/* One set of an array of them. */
static RrWord *set_at(RrGame *game, size_t offset, int32_t index)
{
    return (RrWord *)rr_state_at(game, offset) + (size_t)index * (size_t)game->module->set_words;
}

static void change_field(RrGame *game, RrUnit unit, int32_t field, const void *value, int32_t site)
{
    const RrFieldInfo *info = rr_field_of(game, RR_FAMILY_UNIT, unit, field);
    void *stored = rr_state_at(game, rr_field_offset(info, unit));
    if (memcmp(stored, value, info->size) == 0)
        return;
    RrEvent event = {.kind = RR_EVENT_CHANGE, .site = site, .family = RR_FAMILY_UNIT, .index = field};
    event.member = unit;
    event.old = rr_get(game, RR_FAMILY_UNIT, unit, field);
    memcpy(stored, value, info->size);
    rr_unit_moved(game, unit);
    event.value = rr_get(game, RR_FAMILY_UNIT, unit, field);
    if (rr_is_logging(game))
        rr_log(game, &event);
}

void rr_change_side(RrGame *game, RrUnit unit, RrSide side, int32_t site)
{
    const RrLayout *layout = &game->module->layout;
    if (game->side[unit] != RR_NONE)
        rr_words_remove(set_at(game, layout->of_side, game->side[unit]), unit);
    if (side != RR_NONE) {
        rr_words_add(set_at(game, layout->of_side, side), unit);
        rr_words_add(set_at(game, layout->sides, 0), side);
    }
    change_field(game, unit, RR_FIELD_SIDE, &side, site);
}

static RrMember parent_group(const RrModule *module, RrMember group)
{
    return module->group_parents != NULL ? module->group_parents[group] : RR_NONE;
}

void rr_change_group(RrGame *game, RrUnit unit, RrMember group, int32_t site)
{
    const RrModule *module = game->module;
    const RrMember old = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_GROUP).whole;
    for (RrMember left = old; left >= 0; left = parent_group(module, left))
        rr_words_remove(set_at(game, module->layout.of_group, left), unit);
    for (RrMember joined = group; joined >= 0; joined = parent_group(module, joined))
        rr_words_add(set_at(game, module->layout.of_group, joined), unit);
    change_field(game, unit, RR_FIELD_GROUP, &group, site);
}

static const void *troop_value(const RrFieldInfo *field, size_t row)
{
    return (const char *)field->by_troop + row * field->size;
}

/* Where a unit stands and whom it serves are not its troop's affair. */
static bool comes_from_troop(int32_t field)
{
    return field == RR_FIELD_BASE || field >= RR_BUILT_IN_FIELDS;
}

static void set_starting(RrGame *game, const RrFieldInfo *field, RrUnit unit, const void *value)
{
    if (field->starting != 0)
        memcpy(rr_state_at(game, field->starting + (size_t)unit * field->size), value, field->size);
}

static void change_special(RrGame *game, RrUnit unit, int32_t special, bool has, int32_t site)
{
    RrWord *holders = set_at(game, game->module->layout.specials, special);
    if (rr_words_have(holders, unit) == has)
        return;
    if (has)
        rr_words_add(holders, unit);
    else
        rr_words_remove(holders, unit);
    if (rr_is_logging(game))
        rr_log(game, &(RrEvent){.kind = RR_EVENT_SPECIAL,
                                .site = site,
                                .member = unit,
                                .value = {.whole = has},
                                .text = game->module->specials[special].name});
}

void rr_change_troop(RrGame *game, RrUnit unit, RrMember troop, int32_t site)
{
    const RrModule *module = game->module;
    const RrFamilyInfo *units = &module->families[RR_FAMILY_UNIT];
    const size_t from = rr_troop_row(module, rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole);
    const size_t to = rr_troop_row(module, troop);
    change_field(game, unit, RR_FIELD_TROOP, &troop, site);
    for (int32_t i = 0; i < units->field_count; i++) {
        const RrFieldInfo *field = &units->fields[i];
        if (!comes_from_troop(i) ||
            memcmp(troop_value(field, from), troop_value(field, to), field->size) == 0)
            continue;
        change_field(game, unit, i, troop_value(field, to), site);
        set_starting(game, field, unit, troop_value(field, to));
    }
    for (int32_t i = 0; i < module->special_count; i++) {
        const bool *has = module->specials[i].by_troop;
        if (has[from] != has[to])
            change_special(game, unit, i, has[to], site);
    }
}

static void equip(RrGame *game, RrUnit unit, int32_t field, const void *value)
{
    const RrFieldInfo *info = rr_field_of(game, RR_FAMILY_UNIT, unit, field);
    memcpy(rr_state_at(game, rr_field_offset(info, unit)), value, info->size);
    set_starting(game, info, unit, value);
}

RrUnit rr_recruit(RrGame *game, RrMember troop)
{
    const RrModule *module = game->module;
    const RrFamilyInfo *units = &module->families[RR_FAMILY_UNIT];
    const RrUnit unit = module->declared_units + game->core->recruits;
    if (unit >= units->count || (troop != RR_NONE && !rr_is_member(module, RR_FAMILY_TROOP, troop)))
        return RR_NONE;
    game->core->recruits++;
    const size_t row = rr_troop_row(module, troop);
    for (int32_t i = 0; i < units->field_count; i++) {
        if (units->fields[i].by_troop != NULL)
            equip(game, unit, i, troop_value(&units->fields[i], row));
    }
    const RrPoint absent = {RR_NONE, 0};
    equip(game, unit, RR_FIELD_AT, &absent);
    equip(game, unit, RR_FIELD_SIDE, &absent.x);
    equip(game, unit, RR_FIELD_GROUP, &absent.x);
    equip(game, unit, RR_FIELD_TROOP, &troop);
    for (int32_t i = 0; i < module->special_count; i++) {
        if (module->specials[i].by_troop[row])
            rr_words_add(set_at(game, module->layout.specials, i), unit);
    }
    rr_words_add(game->in_play, unit);
    return unit;
}

typedef struct {
    RrUnit unit, carrier;
} Boarding;

static void board(RrGame *game, void *context)
{
    const Boarding *const boarding = context;
    rr_change_carrier(game, boarding->unit, boarding->carrier, 0);
}

bool rr_set(RrGame *game, int32_t family, RrMember member, int32_t field, RrValue value)
{
    const RrFieldInfo *info = rr_field_of(game, family, member, field);
    if (info == NULL || info->type.kind == RR_TYPE_SET)
        return false;
    if (value.whole == RR_NONE ? !info->optional : !rr_is_sound(game->module, info->type, value))
        return false;
    if (value.whole == RR_NONE)
        value = (RrValue){.dice = {RR_NONE, 0, 0, 0}};
    const bool is_unit = family == RR_FAMILY_UNIT;
    if (is_unit && field == RR_FIELD_FACING)
        value.whole = (value.whole % 360 + 360) % 360;
    if (is_unit && game->carrier != NULL && field == game->module->carrier_field)
        return rr_guard(game, board, &(Boarding){member, value.whole}) == RR_RETURNED;
    if (is_unit && game->carrier != NULL && field == RR_FIELD_AT)
        game->carrier[member] = RR_NONE;
    if (is_unit && field == RR_FIELD_SIDE)
        rr_change_side(game, member, value.whole, 0);
    else if (is_unit && field == RR_FIELD_GROUP)
        rr_change_group(game, member, value.whole, 0);
    else if (is_unit && field == RR_FIELD_TROOP)
        rr_change_troop(game, member, value.whole, 0);
    else
        memcpy(rr_state_at(game, rr_field_offset(info, member)), &value, info->size);
    if (is_unit)
        rr_unit_moved(game, member);
    if (is_unit && game->carrier != NULL)
        rr_bring_passengers(game, member, 0);
    return true;
}
