/* Gives each input its level, in both versions together. */
#include "diff/stage.h"

#include "core/run.h"
#include "core/state.h"
#include "ramrod_battlefield.h"

/* Units that need positions stand this far from the south-west corner, with room to fall back. */
enum { MARGIN = 12 * RR_INCH, METRIC_MARGIN = 30 * RR_CENTIMETRE, SOUTH = 180 };

bool stage_init(Stage *stage, const Versions *versions, const Footprint *footprint,
                const Dimension *dimensions)
{
    *stage = (Stage){.versions = versions,
                     .footprint = footprint,
                     .dimensions = dimensions,
                     .size = footprint->inputs.count};
    for (Age age = OLD; age < VERSIONS; age++) {
        stage->blank[age] = rr_game_new(versions->of[age].module);
        stage->games[age] = rr_game_new(versions->of[age].module);
        stage->arguments[age] =
            NEW_ARRAY(versions->arena, RrValue, footprint->procedures[age]->parameters.count + 1);
        if (stage->blank[age] == NULL || stage->games[age] == NULL)
            return false;
        rr_set_turn(stage->blank[age], 1);
    }
    return true;
}

void stage_free(Stage *stage)
{
    for (Age age = OLD; age < VERSIONS; age++) {
        rr_game_free(stage->blank[age]);
        rr_game_free(stage->games[age]);
    }
}

static RrMember owner_of(const Stage *stage, const RrGame *game, Age age, const Input *input)
{
    return input->owner != NULL ? input_value(stage, game, age, input->owner).whole : 0;
}

RrValue input_value(const Stage *stage, const RrGame *game, Age age, const Input *input)
{
    if (input->paths[age] == NULL || input->kind > INPUT_FIELD)
        return (RrValue){.whole = RR_NONE};
    if (input->kind == INPUT_PARAMETER)
        return stage->arguments[age][input->indexes[age]];
    return rr_get(game, input->fields[age]->family->index, owner_of(stage, game, age, input),
                  input->indexes[age]);
}

bool holds_special(const RrGame *game, RrUnit unit, const Rule *special)
{
    const RrWord *holders = rr_state_view(game, game->module->layout.specials);
    return rr_words_have(holders + (ptrdiff_t)special->special_index * game->module->set_words, unit);
}

static void say(const Stage *stage, Age age, const char *path, const char *field, const char *value)
{
    Arena *arena = stage->versions->arena;
    PUSH(arena, stage->words[age], arena_format(arena, "%s%s=%s", path, field, value));
}

/* ---- Places and sides ---- */

static void give_side(Stage *stage, Age age, const Input *input, RrUnit unit, size_t order)
{
    const MemberList *sides = &family_of(stage->versions->of[age].rules, RR_FAMILY_SIDE)->members;
    if (stage->games[age]->side[unit] != RR_NONE || sides->count == 0)
        return;
    const Member *side = sides->items[order == 1 && sides->count > 1 ? 1 : 0];
    rr_set(stage->games[age], RR_FAMILY_UNIT, unit, RR_FIELD_SIDE, (RrValue){.whole = side->index});
    if (stage->words != NULL)
        say(stage, age, input->paths[age], ".side", side->name.text);
}

static RrLength half_depth(const RrGame *game, RrUnit unit)
{
    RrSize base = game->base[unit];
    return base.width == RR_NONE ? 0 : (base.depth != 0 ? base.depth : base.width) / 2;
}

/* The first faces north, the second faces it across the gap, and any others stand beside the first. */
static void give_place(Stage *stage, Age age, const Input *input, RrUnit unit, RrPoint spot, bool faces_south)
{
    RrGame *game = stage->games[age];
    const Ruleset *rules = stage->versions->of[age].rules;
    rr_set(game, RR_FAMILY_UNIT, unit, RR_FIELD_AT, (RrValue){.point = spot});
    if (rr_presence(game, unit) == RR_IN_RESERVE) {
        rr_words_remove(rr_state_at(game, game->module->layout.reserve), unit);
        rr_words_add(game->in_play, unit);
    }
    RrAngle facing = faces_south ? SOUTH : 0;
    bool turns = game->facing[unit] != facing;
    rr_set(game, RR_FAMILY_UNIT, unit, RR_FIELD_FACING, (RrValue){.whole = facing});
    if (stage->words == NULL)
        return;
    Arena *arena = stage->versions->arena;
    say(stage, age, input->paths[age], ".at",
        arena_format(arena, "(%s,%s)", length_word(arena, rules, spot.x), length_word(arena, rules, spot.y)));
    if (turns)
        say(stage, age, input->paths[age], ".facing", faces_south ? "south" : "north");
}

static RrPoint first_spot(const Stage *stage, Age age, const Level *level)
{
    const Version *of = stage->versions->of;
    const RrGrid *grid = &of[age].module->grid;
    if (level->stander != NULL)
        return rr_area_centre(stage->games[age], level->members[age].items[0]->index);
    RrLength margin = of[OLD].rules->is_metric && of[NEWER].rules->is_metric ? METRIC_MARGIN : MARGIN;
    return grid->kind != RR_GRID_NONE ? rr_cell(grid, 2, 2) : (RrPoint){margin, margin};
}

static void deploy(Stage *stage, Age age, const Level *level)
{
    const RrGame *game = stage->games[age];
    const RrGrid *grid = &game->module->grid;
    const Input *inputs[RR_MAX_ARGUMENTS];
    RrUnit units[RR_MAX_ARGUMENTS];
    size_t count = 0;
    EACH (const Input, input, stage->footprint->inputs) {
        if (!is_unit_parameter(input) || input_value(stage, game, age, input).whole == RR_NONE ||
            count == RR_MAX_ARGUMENTS)
            continue;
        inputs[count] = input;
        units[count++] = input_value(stage, game, age, input).whole;
    }
    stage->is_placed = level->values[age].whole != SIDES_ONLY;
    RrPoint start = first_spot(stage, age, level);
    RrLength gap = level->values[age].whole % (RR_LARGEST / 2);
    if (count > 1 && grid->kind == RR_GRID_NONE)
        gap += half_depth(game, units[0]) + half_depth(game, units[1]);
    else if (gap < grid->cell)
        gap = grid->cell;
    if (count > 1 && level->stander == inputs[1])
        start.y -= gap;
    for (size_t i = 0; i < count; i++) {
        RrLength aside =
            i < 2 ? 0 : (RrLength)(i - 1) * (grid->kind != RR_GRID_NONE ? grid->cell : MARGIN / 2);
        if (stage->footprint->uses_sides)
            give_side(stage, age, inputs[i], units[i], i);
        if (stage->is_placed)
            give_place(stage, age, inputs[i], units[i],
                       (RrPoint){start.x + aside, start.y + (i == 1 ? gap : 0)}, i == 1);
    }
}

/* ---- Parameters and fields ---- */

static RrValue value_of_level(const Stage *stage, Age age, const Input *input, const Level *level)
{
    RrGame *game = stage->games[age];
    if (level->alias != NULL)
        return input_value(stage, game, age, level->alias);
    const MemberList *members = &level->members[age];
    bool is_fresh = members->count > 0 ? members->items[0]->family->index == RR_FAMILY_TROOP
                                       : input->kind == INPUT_PARAMETER;
    if (is_fresh && is_built_in_family(input->types[age], RR_FAMILY_UNIT))
        return (RrValue){.whole = rr_recruit(game, level->values[age].whole)};
    return level->values[age];
}

static bool holds_already(const Stage *stage, Age age, const Input *input, const Level *level)
{
    int32_t value = input_value(stage, stage->games[age], age, input).whole;
    if (is_built_in_family(input->types[age], RR_FAMILY_UNIT) && level->low != RR_NONE)
        return false;
    EACH (const Member, member, level->members[age])
        if (member->index == value)
            return true;
    return level->members[age].count == 0 && value >= level->low && value <= level->high;
}

static bool makes_a_difference(const Stage *stage, const Input *input, const Level *level)
{
    bool differs = false;
    for (Age age = OLD; age < VERSIONS; age++) {
        if (input->paths[age] == NULL)
            continue;
        bool cannot_be_none = level->low == RR_NONE && !input->fields[age]->optional;
        if (owner_of(stage, stage->games[age], age, input) < 0 || cannot_be_none)
            return false;
        differs |= !holds_already(stage, age, input, level);
    }
    return differs;
}

static void give_level(Stage *stage, Age age, const Input *input, const Level *level)
{
    RrGame *game = stage->games[age];
    RrValue value =
        level->is_given ? value_of_level(stage, age, input, level) : (RrValue){.whole = RR_DEFAULT};
    if (input->kind == INPUT_PARAMETER)
        stage->arguments[age][input->indexes[age]] = value;
    if (!level->is_given)
        return;
    if (input->kind == INPUT_FIELD)
        rr_set(game, input->fields[age]->family->index, owner_of(stage, game, age, input),
               input->indexes[age], value);
    else if (input->kind == INPUT_TURN)
        rr_set_turn(game, value.whole);
    else if (input->kind == INPUT_GAP)
        deploy(stage, age, level);
    if (stage->words != NULL && input->kind != INPUT_GAP && (input->kind != INPUT_TURN || value.whole != 1))
        say(stage, age, input->paths[age], "", level->words[age]);
}

/* A unit of the scenario cannot play two parts at once. */
static bool is_taken(const Stage *stage, const Pick *picks, size_t place, const Level *level)
{
    for (size_t i = 0; i < place && is_scenario_unit(level); i++) {
        const Level *other = &stage->dimensions[i].levels.items[picks[i]];
        if (is_scenario_unit(other) && other->values[NEWER].whole == level->values[NEWER].whole)
            return true;
    }
    return false;
}

size_t set_stage(Stage *stage, Pick *picks)
{
    size_t first_idle = stage->size;
    stage->is_placed = false;
    for (Age age = OLD; age < VERSIONS; age++)
        rr_game_copy(stage->games[age], stage->blank[age]);
    for (size_t i = 0; i < stage->size; i++) {
        const Input *input = stage->dimensions[i].input;
        const Level *level = &stage->dimensions[i].levels.items[picks[i]];
        if (picks[i] != 0 && (input->kind == INPUT_FIELD ? !makes_a_difference(stage, input, level)
                                                         : is_taken(stage, picks, i, level))) {
            first_idle = first_idle < i ? first_idle : i;
            picks[i] = 0;
            level = &stage->dimensions[i].levels.items[0];
        }
        for (Age age = OLD; age < VERSIONS; age++)
            if (input->paths[age] != NULL)
                give_level(stage, age, input, level);
    }
    return first_idle;
}
