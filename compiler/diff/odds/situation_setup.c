/* Gives each input its level, in both versions together. */
#include "diff/odds/situation_setup.h"

#include "core/run.h"
#include "core/state.h"
#include "game/owned_game.h"
#include "ramrod_battlefield.h"

/* Units that need positions stand this far from the south-west corner, with room to fall back. */
enum { MARGIN = 12 * RR_INCH, METRIC_MARGIN = 30 * RR_CENTIMETRE, SOUTH = 180 };

SituationSetup new_setup(Arena *owner, const Versions *versions, const InputUsage *usage,
                         const Dimension *dimensions)
{
    SituationSetup setup = {
        .versions = versions, .usage = usage, .dimensions = dimensions, .size = usage->inputs.count};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        setup.blank[which] = rr_game_in(owner, versions->of[which].module);
        setup.games[which] = rr_game_in(owner, versions->of[which].module);
        setup.arguments[which] = NEW_ARRAY(owner, RrValue, usage->procedures[which]->parameters.count + 1);
        rr_set_turn(setup.blank[which], 1);
    }
    return setup;
}

static RrMember owner_of(const SituationSetup *setup, const RrGame *game, VersionIndex which,
                         const Input *input)
{
    return input->owner != NULL ? input_value(setup, game, which, input->owner).whole : 0;
}

RrValue input_value(const SituationSetup *setup, const RrGame *game, VersionIndex which, const Input *input)
{
    if (input->paths[which] == NULL || input->kind == INPUT_TURN || input->kind == INPUT_GAP)
        return (RrValue){.whole = RR_NONE};
    if (input->kind == INPUT_PARAMETER)
        return setup->arguments[which][input->indexes[which]];
    return rr_get(game, input->fields[which]->family->index, owner_of(setup, game, which, input),
                  input->indexes[which]);
}

bool holds_special(const RrGame *game, RrUnit unit, const Rule *special)
{
    const RrWord *holders = rr_state_view(game, game->module->layout.specials);
    return rr_words_have(holders + (ptrdiff_t)special->special_index * game->module->set_words, unit);
}

static void say(const SituationSetup *setup, VersionIndex which, const char *path, const char *field,
                const char *value)
{
    Arena *arena = setup->versions->arena;
    PUSH(arena, setup->words[which], arena_format(arena, "%s%s=%s", path, field, value));
}

/* ---- Places and sides ---- */

static void give_side(SituationSetup *setup, VersionIndex which, const Input *input, RrUnit unit,
                      size_t order)
{
    const MemberList *sides = &family_of(setup->versions->of[which].rules, RR_FAMILY_SIDE)->members;
    if (setup->games[which]->side[unit] != RR_NONE || sides->count == 0)
        return;
    const Member *side = sides->items[order == 1 && sides->count > 1 ? 1 : 0];
    rr_set(setup->games[which], RR_FAMILY_UNIT, unit, RR_FIELD_SIDE, (RrValue){.whole = side->index});
    if (setup->words != NULL)
        say(setup, which, input->paths[which], ".side", side->name.text);
}

static RrLength half_depth(const RrGame *game, RrUnit unit)
{
    RrSize base = game->base[unit];
    return base.width == RR_NONE ? 0 : (base.depth != 0 ? base.depth : base.width) / 2;
}

/* The first faces north, the second faces it across the gap, and any others stand beside the first. */
static void give_place(SituationSetup *setup, VersionIndex which, const Input *input, RrUnit unit,
                       RrPoint spot, bool faces_south)
{
    RrGame *game = setup->games[which];
    const Ruleset *rules = setup->versions->of[which].rules;
    rr_set(game, RR_FAMILY_UNIT, unit, RR_FIELD_AT, (RrValue){.point = spot});
    if (rr_presence(game, unit) == RR_IN_RESERVE) {
        rr_words_remove(rr_state_at(game, game->module->layout.reserve), unit);
        rr_words_add(game->in_play, unit);
    }
    RrAngle facing = faces_south ? SOUTH : 0;
    bool turns = game->facing[unit] != facing;
    rr_set(game, RR_FAMILY_UNIT, unit, RR_FIELD_FACING, (RrValue){.whole = facing});
    if (setup->words == NULL)
        return;
    Arena *arena = setup->versions->arena;
    say(setup, which, input->paths[which], ".at",
        arena_format(arena, "(%s,%s)", length_word(arena, rules, spot.x), length_word(arena, rules, spot.y)));
    if (turns)
        say(setup, which, input->paths[which], ".facing", faces_south ? "south" : "north");
}

static RrPoint first_spot(const SituationSetup *setup, VersionIndex which, const Level *level)
{
    const Version *of = setup->versions->of;
    const RrGrid *grid = &of[which].module->grid;
    if (level->unit_in_area != NULL)
        return rr_area_centre(setup->games[which], level->members[which].items[0]->index);
    RrLength margin = of[OLD].rules->is_metric && of[NEWER].rules->is_metric ? METRIC_MARGIN : MARGIN;
    return grid->kind != RR_GRID_NONE ? rr_cell(grid, 2, 2) : (RrPoint){margin, margin};
}

static void deploy(SituationSetup *setup, VersionIndex which, const Level *level)
{
    const RrGame *game = setup->games[which];
    const RrGrid *grid = &game->module->grid;
    const Input *inputs[RR_MAX_ARGUMENTS];
    RrUnit units[RR_MAX_ARGUMENTS];
    size_t count = 0;
    EACH (const Input, input, setup->usage->inputs) {
        if (!is_unit_parameter(input) || input_value(setup, game, which, input).whole == RR_NONE ||
            count == RR_MAX_ARGUMENTS)
            continue;
        inputs[count] = input;
        units[count++] = input_value(setup, game, which, input).whole;
    }
    setup->is_placed = level->values[which].whole != SIDES_ONLY;
    RrPoint start = first_spot(setup, which, level);
    RrLength gap = level->values[which].whole % (RR_LARGEST / 2);
    if (count > 1 && grid->kind == RR_GRID_NONE)
        gap += half_depth(game, units[0]) + half_depth(game, units[1]);
    else if (gap < grid->cell)
        gap = grid->cell;
    if (count > 1 && level->unit_in_area == inputs[1])
        start.y -= gap;
    for (size_t i = 0; i < count; i++) {
        RrLength aside =
            i < 2 ? 0 : (RrLength)(i - 1) * (grid->kind != RR_GRID_NONE ? grid->cell : MARGIN / 2);
        if (setup->usage->uses_sides)
            give_side(setup, which, inputs[i], units[i], i);
        if (setup->is_placed)
            give_place(setup, which, inputs[i], units[i],
                       (RrPoint){start.x + aside, start.y + (i == 1 ? gap : 0)}, i == 1);
    }
}

RrUnit add_opponent(const SituationSetup *setup, VersionIndex which, RrUnit unit, RrMember troop)
{
    RrGame *const game = setup->games[which];
    const RrUnit opponent = rr_recruit(game, troop);
    if (opponent == RR_NONE)
        return RR_NONE;
    rr_set(game, RR_FAMILY_UNIT, opponent, RR_FIELD_SIDE, (RrValue){.whole = game->side[unit] == 1 ? 0 : 1});
    if (!setup->is_placed)
        return opponent;
    const RrGrid *const grid = &game->module->grid;
    RrPoint spot = game->at[unit];
    spot.y += grid->kind != RR_GRID_NONE ? grid->cell : half_depth(game, unit) + half_depth(game, opponent);
    rr_set(game, RR_FAMILY_UNIT, opponent, RR_FIELD_AT, (RrValue){.point = spot});
    rr_set(game, RR_FAMILY_UNIT, opponent, RR_FIELD_FACING, (RrValue){.whole = SOUTH});
    return opponent;
}

/* ---- Parameters and fields ---- */

static RrValue value_of_level(const SituationSetup *setup, VersionIndex which, const Input *input,
                              const Level *level)
{
    RrGame *game = setup->games[which];
    if (level->alias != NULL)
        return input_value(setup, game, which, level->alias);
    const MemberList *members = &level->members[which];
    bool is_fresh = members->count > 0 ? members->items[0]->family->index == RR_FAMILY_TROOP
                                       : input->kind == INPUT_PARAMETER;
    if (is_fresh && is_built_in_family(input->types[which], RR_FAMILY_UNIT))
        return (RrValue){.whole = rr_recruit(game, level->values[which].whole)};
    return level->values[which];
}

static bool holds_already(const SituationSetup *setup, VersionIndex which, const Input *input,
                          const Level *level)
{
    int32_t value = input_value(setup, setup->games[which], which, input).whole;
    if (is_built_in_family(input->types[which], RR_FAMILY_UNIT) && level->low != RR_NONE)
        return false;
    EACH (const Member, member, level->members[which])
        if (member->index == value)
            return true;
    return level->members[which].count == 0 && value >= level->low && value <= level->high;
}

static bool makes_a_difference(const SituationSetup *setup, const Input *input, const Level *level)
{
    bool differs = false;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        if (input->paths[which] == NULL)
            continue;
        bool cannot_be_none = level->low == RR_NONE && !input->fields[which]->optional;
        if (owner_of(setup, setup->games[which], which, input) < 0 || cannot_be_none)
            return false;
        differs |= !holds_already(setup, which, input, level);
    }
    return differs;
}

static void give_level(SituationSetup *setup, VersionIndex which, const Input *input, const Level *level)
{
    RrGame *game = setup->games[which];
    RrValue value =
        level->is_given ? value_of_level(setup, which, input, level) : (RrValue){.whole = RR_DEFAULT};
    if (input->kind == INPUT_PARAMETER)
        setup->arguments[which][input->indexes[which]] = value;
    if (!level->is_given)
        return;
    if (input->kind == INPUT_FIELD)
        rr_set(game, input->fields[which]->family->index, owner_of(setup, game, which, input),
               input->indexes[which], value);
    else if (input->kind == INPUT_TURN)
        rr_set_turn(game, value.whole);
    else if (input->kind == INPUT_GAP)
        deploy(setup, which, level);
    if (setup->words != NULL && input->kind != INPUT_GAP && (input->kind != INPUT_TURN || value.whole != 1))
        say(setup, which, input->paths[which], "", level->words[which]);
}

/* A unit of the scenario cannot play two parts at once. */
static bool is_taken(const SituationSetup *setup, const Pick *picks, size_t place, const Level *level)
{
    for (size_t i = 0; i < place && is_scenario_unit(level); i++) {
        const Level *other = &setup->dimensions[i].levels.items[picks[i]];
        if (is_scenario_unit(other) && other->values[NEWER].whole == level->values[NEWER].whole)
            return true;
    }
    return false;
}

size_t set_up_situation(SituationSetup *setup, Pick *picks)
{
    size_t first_idle = setup->size;
    setup->is_placed = false;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        rr_game_copy(setup->games[which], setup->blank[which]);
    for (size_t i = 0; i < setup->size; i++) {
        const Input *input = setup->dimensions[i].input;
        const Level *level = &setup->dimensions[i].levels.items[picks[i]];
        if (picks[i] != 0 && (input->kind == INPUT_FIELD ? !makes_a_difference(setup, input, level)
                                                         : is_taken(setup, picks, i, level))) {
            first_idle = first_idle < i ? first_idle : i;
            picks[i] = 0;
            level = &setup->dimensions[i].levels.items[0];
        }
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            if (input->paths[which] != NULL)
                give_level(setup, which, input, level);
    }
    return first_idle;
}
