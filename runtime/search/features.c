/* Adds up, for each side, its units of each troop, their fields, and how near they are to each area. */
#include "search/features.h"

#include "core/state.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { MOST_MEMBERS_TOLD_APART = 8, MOST_AREAS = 16 };

/* What is being written: each part of the description claims the next few places. */
typedef struct {
    const RrGame *game;
    float *values;
    int32_t claimed;
} Description;

static int32_t claim(Description *description, int32_t places)
{
    description->claimed += places;
    return description->claimed - places;
}

static void add(Description *description, int32_t place, float amount)
{
    description->values[place % RR_MOST_FEATURES] += amount;
}

static bool is_amount(RrType type)
{
    return type.kind == RR_TYPE_NUMBER || type.kind == RR_TYPE_HALVES || type.kind == RR_TYPE_FLAG;
}

/* An amount takes one place, and a member of a small family one for each that it might be. */
static int32_t places_for(const RrModule *module, const RrFieldInfo *field)
{
    if (field->lapses)
        return 0;
    if (field->type.kind != RR_TYPE_MEMBER)
        return is_amount(field->type);
    const int32_t members = module->families[field->type.family].count;
    const bool is_telling =
        field->type.family == RR_FAMILY_SIDE || field->type.family >= RR_BUILT_IN_FAMILIES;
    return is_telling && members <= MOST_MEMBERS_TOLD_APART ? members : 0;
}

static void add_field(Description *description, int32_t first, const RrFieldInfo *field, RrMember owner)
{
    const int32_t value = ((const int32_t *)rr_state_view(description->game, field->offset))[owner];
    if (value != RR_NONE && is_amount(field->type))
        add(description, first, (float)value);
    else if (value != RR_NONE)
        add(description, first + value, 1);
}

static void add_fields_of_family(Description *description, RrBuiltInFamily family, int32_t owners)
{
    const RrModule *module = description->game->module;
    for (int32_t i = family == RR_FAMILY_GROUP; i < module->families[family].field_count; i++) {
        const RrFieldInfo *field = &module->families[family].fields[i];
        const int32_t places = places_for(module, field);
        for (RrMember owner = 0; places > 0 && owner < owners; owner++)
            add_field(description, claim(description, places), field, owner);
    }
}

/* The side that a unit counts for, or RR_NONE. */
static RrSide side_served(const RrGame *game, RrUnit unit)
{
    const bool counts = rr_words_have(game->in_play, unit) ||
                        rr_words_have(rr_state_view(game, game->module->layout.reserve), unit);
    return counts && game->side[unit] < game->module->declared_sides ? game->side[unit] : RR_NONE;
}

static void add_forces(Description *description)
{
    const RrGame *game = description->game;
    const RrModule *module = game->module;
    const RrFamilyInfo *units = &module->families[RR_FAMILY_UNIT];
    const RrMember *troops = rr_state_view(game, units->fields[RR_FIELD_TROOP].offset);
    const int32_t kinds = module->families[RR_FAMILY_TROOP].count + 1;
    const int32_t counts = claim(description, kinds * module->declared_sides);
    for (RrUnit unit = 0; unit < module->declared_units; unit++) {
        if (side_served(game, unit) != RR_NONE)
            add(description,
                counts + game->side[unit] * kinds + (troops[unit] == RR_NONE ? 0 : troops[unit] + 1), 1);
    }
    for (int32_t i = RR_BUILT_IN_FIELDS; i < units->field_count; i++) {
        const int32_t places = places_for(module, &units->fields[i]);
        const int32_t first = claim(description, places * module->declared_sides);
        for (RrUnit unit = 0; places > 0 && unit < module->declared_units; unit++) {
            if (side_served(game, unit) != RR_NONE)
                add_field(description, first + game->side[unit] * places, &units->fields[i], unit);
        }
    }
}

static void add_ground(Description *description)
{
    const RrGame *game = description->game;
    const RrModule *module = game->module;
    for (RrMember area = 0; area < module->families[RR_FAMILY_AREA].count && area < MOST_AREAS; area++) {
        const int32_t first = claim(description, module->declared_sides);
        for (RrUnit unit = 0; rr_words_have(game->areas, area) && unit < module->declared_units; unit++) {
            if (side_served(game, unit) != RR_NONE && game->at[unit].x != RR_NONE &&
                rr_in_area(game, (RrSpot){game->at[unit], RR_NONE}, area))
                add(description, first + game->side[unit], 1);
        }
    }
}

void rr_describe_position(RrGame *game, RrFeatures *features)
{
    memset(features->values, 0, sizeof features->values);
    Description description = {game, features->values, 0};
    if (game->module->score != NULL) {
        RrNumber points[RR_MAX_SIDES];
        memcpy(points, game->points, sizeof points);
        game->module->score(game);
        for (RrSide side = 0; side < game->module->declared_sides; side++)
            add(&description, claim(&description, 1), (float)game->points[side]);
        memcpy(game->points, points, sizeof points);
    }
    add_forces(&description);
    add_ground(&description);
    add_fields_of_family(&description, RR_FAMILY_GAME, 1);
    add_fields_of_family(&description, RR_FAMILY_SIDE, game->module->declared_sides);
    features->count = description.claimed < RR_MOST_FEATURES ? description.claimed : RR_MOST_FEATURES;
}
