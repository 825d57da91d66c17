/* Turns what is known of each input into levels. Their order never depends on which version is which. */
#include "diff/odds/level_builder.h"

bool is_scenario_unit(const Level *level)
{
    return level->members[NEWER].count > 0 && level->members[NEWER].items[0]->family->index == RR_FAMILY_UNIT;
}

const char *length_word(Arena *arena, const Ruleset *rules, int32_t length)
{
    bool fits_inches = length % (RR_INCH / 200) == 0;
    if (fits_inches && (!rules->is_metric || length % RR_MILLIMETRE != 0))
        return arena_format(arena, "%.10gin", (double)length / RR_INCH);
    return arena_format(arena, "%.10gcm", (double)length / RR_CENTIMETRE);
}

Level *add_level(const LevelBuilder *builder, Level level)
{
    Dimension *dimension = builder->dimension;
    if (dimension->levels.count == MOST_LEVELS) {
        dimension->is_complete = false;
        return NULL;
    }
    PUSH(builder->arena, dimension->levels, level);
    return &dimension->levels.items[dimension->levels.count - 1];
}

void add_worded_level(const LevelBuilder *builder, const char *word, RrValue value, int32_t low, int32_t high)
{
    add_level(
        builder,
        (Level){.is_given = true, .words = {word, word}, .values = {value, value}, .low = low, .high = high});
}

static bool is_set_otherwise(const Input *input)
{
    const Field *field = input->fields[version_of_input(input)];
    return field != NULL && field->node == NULL && field->family->index == RR_FAMILY_UNIT &&
           field->index != RR_FIELD_SIDE && field->index != RR_FIELD_GROUP;
}

static void add_rolled(const LevelBuilder *builder)
{
    const Field *field = builder->input->fields[version_of_input(builder->input)];
    builder->dimension->is_complete = field != NULL && !field->is_written;
    if (field != NULL || builder->type.of != RR_TYPE_NUMBER)
        return;
    for (int32_t score = 4; score >= 2 && builder->type.kind == RR_TYPE_PATTERN;
         score = score == 4 ? 6 : score - 4)
        add_worded_level(builder, arena_format(builder->arena, "%d+", score),
                         (RrValue){.pattern = {score, RR_LARGEST}}, 0, 0);
    for (int32_t count = 1; count <= 2 && builder->type.kind == RR_TYPE_DICE; count++)
        add_worded_level(builder, arena_format(builder->arena, "%dd6", count),
                         (RrValue){.dice = {count, 6, 1, 0}}, 0, 0);
}

/* Whether the rules ask if a parameter is none, as it may be, and no level makes it so. */
static bool misses_none(const LevelBuilder *builder)
{
    const Input *input = builder->input;
    bool misses = false;
    for (VersionIndex which = OLD; which < VERSIONS && input->kind == INPUT_PARAMETER; which++) {
        if (input->paths[which] == NULL)
            continue;
        const Variable *parameter =
            builder->usage->procedures[which]->parameters.items[input->indexes[which]];
        misses |= parameter->optional &&
                  (is_unit_parameter(input) || !input->has_default || !is_none(parameter->initial));
    }
    return misses && input->is_tested_for_none;
}

/* Of a unit's built-in fields, only its troop, side and group are varied. */
static bool is_left_unvaried(const Input *input)
{
    return is_set_otherwise(input) && input->is_read &&
           input->indexes[version_of_input(input)] != RR_FIELD_TROOP;
}

static void build_dimension(const LevelBuilder *builder)
{
    const Input *input = builder->input;
    RrTypeKind kind = builder->type.kind;
    bool is_needed = input->kind == INPUT_TURN || (input->kind == INPUT_PARAMETER && !input->has_default);
    if (!is_needed && !is_unit_parameter(input))
        add_level(builder, (Level){0});
    if (is_unit_parameter(input) || is_set_otherwise(input) || (!input->is_read && !is_needed))
        return;
    if (input->kind == INPUT_GAP) {
        add_gap_levels(builder);
    } else if (is_amount(builder->type)) {
        add_amount_levels(builder);
    } else if (kind == RR_TYPE_FLAG) {
        add_worded_level(builder, "no", (RrValue){.whole = 0}, 0, 0);
        add_worded_level(builder, "yes", (RrValue){.whole = 1}, 1, 1);
    } else if (is_built_in_family(builder->type, RR_FAMILY_UNIT)) {
        add_held_unit_levels(builder);
    } else if (kind == RR_TYPE_MEMBER) {
        add_member_levels(builder);
    } else {
        add_rolled(builder);
    }
    if (input->is_tested_for_none && input->kind == INPUT_FIELD)
        add_worded_level(builder, "none", (RrValue){.whole = RR_NONE}, RR_NONE, RR_NONE);
}

Dimension *find_dimensions(const Versions *versions, const InputUsage *usage)
{
    LevelBuilder builder = {.versions = versions, .arena = versions->arena, .usage = usage};
    builder.all = NEW_ARRAY(versions->arena, Dimension, usage->inputs.count + 1);
    /* Units come last, since which of them are alike depends on what else is varied. */
    for (size_t i = usage->inputs.count; i-- > 0;) {
        builder.input = usage->inputs.items[i];
        builder.type = type_of_input(builder.input);
        builder.dimension = &builder.all[i];
        *builder.dimension =
            (Dimension){.input = builder.input,
                        .is_complete = true,
                        .is_contrived = is_fixed_input(builder.input) && is_amount(builder.type)};
        build_dimension(&builder);
        if (is_unit_parameter(builder.input))
            add_unit_levels(&builder);
        if (misses_none(&builder) || is_left_unvaried(builder.input))
            builder.dimension->is_complete = false;
    }
    return builder.all;
}
