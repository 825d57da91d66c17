/* Describes units, groups and sides from the module's own list of their fields. */
#include "play/position.h"

#include "core/state.h"
#include "play/map.h"
#include "play/unit_list.h"
#include "ramrod_battlefield.h"
#include "report/phrases.h"

#include <inttypes.h>

void rr_add_point(Json *to, const char *key, RrPoint point)
{
    if (point.x == RR_NONE) {
        json_add_null(to, key);
        return;
    }
    Json *const json = json_add_object(to, key);
    json_add_whole(json, "x", point.x);
    json_add_whole(json, "y", point.y);
}

const char *rr_kind_name(RrType type)
{
    static const char *const names[RR_TYPE_DECIMAL + 1] = {
        [RR_TYPE_NUMBER] = "number", [RR_TYPE_HALVES] = "number", [RR_TYPE_LENGTH] = "length",
        [RR_TYPE_ANGLE] = "angle",   [RR_TYPE_FLAG] = "flag",     [RR_TYPE_MEMBER] = "name",
        [RR_TYPE_POINT] = "point",   [RR_TYPE_DECIMAL] = "number"};
    if (rr_is_of_family(type, RR_FAMILY_UNIT))
        return "unit";
    return names[type.kind] != NULL ? names[type.kind] : "other";
}

const char *rr_result_name(const RrGame *game)
{
    if (rr_winner(game) >= 0)
        return rr_name_or_null(game, RR_FAMILY_SIDE, rr_winner(game));
    return rr_winner(game) == RR_DRAW ? "draw" : "unfinished";
}

void rr_add_words(Json *to, const char *key, const char *name)
{
    char text[RR_NAME_SIZE];
    RrLine line = rr_line(text, sizeof text);
    rr_put_words(&line, name);
    json_add_text(to, key, text);
}

Json *rr_add_typed_name(Json *list, const RrModule *module, const char *name, RrType type)
{
    Json *const json = json_add_object(list, NULL);
    rr_add_words(json, "name", name);
    json_add_text(json, "kind", rr_kind_name(type));
    if (type.kind != RR_TYPE_MEMBER || type.family == RR_FAMILY_UNIT) {
        json_add_null(json, "names");
        return json;
    }
    const RrFamilyInfo *const family = &module->families[type.family];
    Json *const names = json_add_list(json, "names");
    for (RrMember member = 0; member < rr_named_members(module, type.family); member++)
        rr_add_words(names, NULL, family->members[member]);
    return json;
}

static void add_fields(Json *owner, const RrGame *game, int32_t family, RrMember member)
{
    const RrFamilyInfo *const info = &game->module->families[family];
    Json *const fields = json_add_list(owner, "fields");
    for (int32_t i = rr_first_own_field(family); i < info->field_count; i++) {
        char text[RR_LINE_SIZE];
        RrLine value = rr_line(text, sizeof text);
        rr_put_field_value(&value, game, family, member, i);
        Json *const field = json_add_object(fields, NULL);
        rr_add_words(field, "name", info->fields[i].name);
        json_add_text(field, "value", text);
        json_add_flag(field, "is_usual", rr_is_as_usual(game, family, member, &info->fields[i]));
    }
}

static void add_hands(Json *json, const RrGame *game, RrSide side)
{
    const RrSecretsInfo *const secrets = game->module->secrets;
    Json *const hands = json_add_list(json, "hands");
    for (int32_t i = 0; secrets != NULL && i < secrets->deck_count; i++) {
        if (secrets->decks[i].hands == 0)
            continue;
        char text[RR_LINE_SIZE];
        RrLine cards = rr_line(text, sizeof text);
        rr_put_known_hand(&cards, game, &secrets->decks[i], side);
        Json *const hand = json_add_object(hands, NULL);
        rr_add_words(hand, "deck", game->module->families[secrets->decks[i].family].name);
        json_add_text(hand, "cards", text);
    }
}

static void add_unit(Json *json, const RrGame *game, RrUnit unit)
{
    const RrModule *const module = game->module;
    char tag[RR_NAME_SIZE];
    json_add_text(json, "name", rr_name_or_null(game, RR_FAMILY_UNIT, unit));
    json_add_text(json, "tag", rr_unit_tag(game, unit, tag, sizeof tag));
    json_add_text(json, "entry", arena_format(json->arena, "#%" PRId32, unit + 1));
    rr_add_whole_or_null(json, "side", game->side[unit]);
    rr_add_whole_or_null(json, "group", rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_GROUP).whole);
    json_add_text(
        json, "troop",
        rr_name_or_null(game, RR_FAMILY_TROOP, rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole));
    json_add_text(json, "presence", rr_known_presence(game, unit));
    json_add_flag(json, "is_hidden", rr_is_hidden(game, unit));
    rr_add_point(json, "at", game->at[unit]);
    json_add_whole(json, "facing", game->facing[unit]);
    if (is_carried(game, unit))
        json_add_whole(json, "carrier", game->carrier[unit]);
    if (module->heights != NULL && rr_is_on_table(game, unit)) {
        char text[RR_NAME_SIZE];
        RrLine elevation = rr_line(text, sizeof text);
        rr_put_height(&elevation, game, rr_elevation(game, (RrSpot){game->at[unit], unit}));
        json_add_text(json, "elevation", text);
    }
    Json *const base = json_add_object(json, "base");
    json_add_whole(base, "width", rr_max(game->base[unit].width, 0));
    json_add_whole(base, "depth", rr_max(game->base[unit].depth, 0));
    add_fields(json, game, RR_FAMILY_UNIT, unit);
    Json *const specials = json_add_list(json, "specials");
    for (int32_t i = 0; i < module->special_count; i++) {
        if (rr_has_special(game, unit, i))
            json_add_text(specials, NULL, module->specials[i].name);
    }
}

static void add_side(Json *json, const RrGame *game, RrSide side)
{
    json_add_text(json, "name", rr_name_or_null(game, RR_FAMILY_SIDE, side));
    Json *const plans = json_add_list(json, "plans");
    for (int32_t i = 0; i < game->module->plan_count; i++) {
        if (game->module->plans[i].side == side)
            json_add_text(plans, NULL, game->module->plans[i].name);
    }
    add_fields(json, game, RR_FAMILY_SIDE, side);
    add_hands(json, game, side);
}

static void add_group(Json *json, const RrGame *game, RrMember group)
{
    json_add_text(json, "name", rr_name_or_null(game, RR_FAMILY_GROUP, group));
    json_add_text(json, "entry", arena_format(json->arena, "#g%" PRId32, group + 1));
    rr_add_whole_or_null(json, "side", rr_side_of_group(game, group));
    add_fields(json, game, RR_FAMILY_GROUP, group);
}

void rr_describe_standing(Json *position, const RrGame *game)
{
    const RrModule *const module = game->module;
    json_add_whole(position, "turn", rr_turn(game));
    rr_add_whole_or_null(position, "last_turn", module->last_turn);
    add_fields(position, game, RR_FAMILY_GAME, 0);
    Json *const sides = json_add_list(position, "sides");
    for (RrSide side = 0; side < module->declared_sides; side++)
        add_side(json_add_object(sides, NULL), game, side);
    Json *const groups = json_add_list(position, "groups");
    for (RrMember group = 0; group < rr_named_members(module, RR_FAMILY_GROUP); group++)
        add_group(json_add_object(groups, NULL), game, group);
    Json *const units = json_add_list(position, "units");
    for (RrUnit unit = 0; unit < module->declared_units; unit++)
        add_unit(json_add_object(units, NULL), game, unit);
}

void rr_describe_fields(Json *json, const RrModule *module)
{
    const RrFamilyInfo *const units = &module->families[RR_FAMILY_UNIT];
    Json *const fields = json_add_list(json, "unit_fields");
    for (int32_t i = RR_BUILT_IN_FIELDS; i < units->field_count; i++) {
        if (rr_is_typable(units->fields[i].type))
            rr_add_typed_name(fields, module, units->fields[i].name, units->fields[i].type);
    }
    Json *const specials = json_add_list(json, "specials");
    for (int32_t i = 0; i < module->special_count; i++)
        json_add_text(specials, NULL, module->specials[i].name);
}

void rr_describe_enemies(Json *json, const RrGame *game, RrUnit unit)
{
    Json *const enemies = json_add_list(json, "enemies");
    for (RrUnit other = 0; rr_is_on_table(game, unit) && other < game->module->declared_units; other++) {
        if (!rr_is_on_table(game, other) || game->side[other] == game->side[unit])
            continue;
        const RrSpot from = {game->at[unit], unit}, to = {game->at[other], other};
        char text[RR_NAME_SIZE];
        RrLine distance = rr_line(text, sizeof text);
        rr_put_length(&distance, game, rr_distance(game, from, to));
        Json *const enemy = json_add_object(enemies, NULL);
        json_add_whole(enemy, "unit", other);
        json_add_whole(enemy, "distance", rr_distance(game, from, to));
        json_add_text(enemy, "distance_text", text);
        json_add_flag(enemy, "is_seen", rr_sees(game, from, to));
    }
}
