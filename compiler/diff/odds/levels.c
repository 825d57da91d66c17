/* Turns what is known of each input into levels. Their order never depends on which version is which. */
#include "diff/odds/levels.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COUNTED = 30, MOST_SAMPLES = 12 };

typedef struct {
    const Versions *versions;
    Arena *arena;
    const InputUsage *usage;
    Dimension *all, *dimension;
    const Input *input;
    Type type;
} Builder;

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

static Level *add_level(const Builder *builder, Level level)
{
    Dimension *dimension = builder->dimension;
    if (dimension->levels.count == MOST_LEVELS) {
        dimension->is_complete = false;
        return NULL;
    }
    PUSH(builder->arena, dimension->levels, level);
    return &dimension->levels.items[dimension->levels.count - 1];
}

static void add_worded(const Builder *builder, const char *word, RrValue value, int32_t low, int32_t high)
{
    add_level(
        builder,
        (Level){.is_given = true, .words = {word, word}, .values = {value, value}, .low = low, .high = high});
}

/* ---- Amounts ---- */

static void add_amount(const Builder *builder, int32_t value, int32_t low, int32_t high)
{
    const char *word = builder->type.kind == RR_TYPE_LENGTH
                           ? length_word(builder->arena, builder->versions->of[NEWER].rules, value)
                           : arena_format(builder->arena, "%.11g",
                                          builder->type.kind == RR_TYPE_HALVES ? value / 2.0 : value);
    add_worded(builder, word, (RrValue){.whole = value}, low, high);
}

static int32_t unit_length(const Builder *builder)
{
    const Version *of = builder->versions->of;
    if (of[OLD].rules->grid.cell == of[NEWER].rules->grid.cell && of[OLD].rules->grid.kind != RR_GRID_NONE)
        return of[OLD].rules->grid.cell;
    return of[OLD].rules->is_metric && of[NEWER].rules->is_metric ? RR_CENTIMETRE : RR_INCH;
}

/* The roundest value near the top of an interval, or near the bottom if it has no top. */
static int32_t typical_of(const Builder *builder, int32_t low, int32_t high)
{
    if (builder->type.kind != RR_TYPE_LENGTH)
        return high == RR_LARGEST || builder->input->kind == INPUT_TURN ? low : high;
    int32_t unit = unit_length(builder);
    if (high == RR_LARGEST)
        return low < RR_LARGEST - unit ? (low / unit + 1) * unit : low;
    if (high % 100 == 0)
        return high;
    while (unit >= 10 && high / unit * unit < low)
        unit /= 10;
    return high / unit * unit < low ? high : high / unit * unit;
}

static Numbers stated_values(const Builder *builder)
{
    Numbers values = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Field *field = builder->input->fields[which];
        if (field == NULL)
            continue;
        insert_number(builder->arena, &values, field->initial->constant.whole);
        EACH (const Member, member, field->family->members)
            insert_number(builder->arena, &values, member->values[field->index]->constant.whole);
        if (field->family->index == RR_FAMILY_UNIT)
            EACH (const Member, troop,
                  family_of(builder->versions->of[which].rules, RR_FAMILY_TROOP)->members)
                insert_number(builder->arena, &values, troop->values[field->index]->constant.whole);
    }
    return values;
}

/* Values below zero are left out unless the rules have some. */
static int32_t least_of(const Builder *builder, const Numbers *stated)
{
    const Numbers *cuts = &builder->input->cuts;
    if (builder->input->kind == INPUT_TURN)
        return 1;
    bool goes_below = builder->input->is_tested_for_sign || (cuts->count > 0 && cuts->items[0] < -1) ||
                      (stated->count > 0 && stated->items[0] < 0);
    return goes_below && builder->input->kind != INPUT_GAP ? -RR_LARGEST : 0;
}

static void add_intervals(const Builder *builder, int32_t low)
{
    const Numbers *cuts = &builder->input->cuts;
    for (size_t i = 0; i <= cuts->count; i++) {
        int32_t high = i < cuts->count ? cuts->items[i] : RR_LARGEST;
        if (high < low)
            continue;
        add_amount(builder, typical_of(builder, low, high), low, high);
        low = high + 1;
    }
}

/* Adds no more than MOST_SAMPLES of them, evenly spread. */
static void add_thinned(const Builder *builder, Numbers *values, Numbers candidates)
{
    size_t count = candidates.count < MOST_SAMPLES ? candidates.count : MOST_SAMPLES;
    for (size_t i = 0; i < count; i++)
        insert_number(builder->arena, values,
                      candidates.items[count > 1 ? i * (candidates.count - 1) / (count - 1) : 0]);
}

static Numbers usual_values(const Builder *builder, const Numbers *stated)
{
    static const struct {
        int32_t value;
        bool suits_fields, suits_measured_fields;
    } usual[] = {{0, true, true}, {1, true, false}, {2, false, false},
                 {3, true, true}, {6, true, false}, {12, false, false}};
    int32_t scale = builder->type.kind == RR_TYPE_LENGTH  ? unit_length(builder)
                    : builder->type.kind == RR_TYPE_ANGLE ? 30
                                                          : 1;
    Numbers values = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (builder->input->kind != INPUT_FIELD ||
            (scale == 1 ? usual[i].suits_fields : usual[i].suits_measured_fields))
            insert_number(builder->arena, &values, (int64_t)usual[i].value * scale);
    for (size_t i = 0; i < stated->count; i++)
        insert_number(builder->arena, &values, stated->items[i]);
    return values;
}

/* A value on each side of the thresholds that both versions have, or else of those that have moved. */
static Numbers values_round_thresholds(const Builder *builder, int32_t least, bool are_shared)
{
    const Numbers *own = builder->input->thresholds;
    Numbers all = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        for (size_t i = 0; i < own[which].count; i++)
            if (own[which].items[i] >= least)
                insert_number(builder->arena, &all, own[which].items[i]);
    Numbers values = {0};
    for (size_t i = 0; i < all.count; i++) {
        int32_t at = all.items[i];
        if ((has_number(&own[OLD], at) && has_number(&own[NEWER], at)) != are_shared)
            continue;
        int32_t over = typical_of(builder, at + 1, RR_LARGEST);
        if (i + 1 < all.count && over > all.items[i + 1])
            over = typical_of(builder, at + 1, all.items[i + 1]);
        insert_number(builder->arena, &values, typical_of(builder, i > 0 ? all.items[i - 1] + 1 : least, at));
        insert_number(builder->arena, &values, over);
    }
    return values;
}

static void add_samples(const Builder *builder, const Numbers *stated, int32_t least)
{
    Numbers values = {0};
    add_thinned(builder, &values, usual_values(builder, stated));
    add_thinned(builder, &values, values_round_thresholds(builder, least, true));
    add_thinned(builder, &values, values_round_thresholds(builder, least, false));
    /* Nought makes a poor example, so it comes last. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < values.count; i++)
            if (values.items[i] >= least && (values.items[i] <= 0) == (pass == 1))
                add_amount(builder, values.items[i], values.items[i], values.items[i]);
    builder->dimension->is_complete = false;
}

static void add_amounts(const Builder *builder)
{
    const Input *input = builder->input;
    Numbers stated = stated_values(builder);
    int32_t least = least_of(builder, &stated);
    int32_t most = input->cuts.count > 0 ? input->cuts.items[input->cuts.count - 1] + 1 : 0;
    if (stated.count > 0 && stated.items[stated.count - 1] > most)
        most = stated.items[stated.count - 1];
    bool is_counted = input->is_counted_up && input->cuts.count > 0;
    if (input->is_open || (is_counted && (least < 0 || most > MOST_COUNTED))) {
        add_samples(builder, &stated, least);
    } else if (is_counted) {
        for (int32_t value = 0; value <= most; value++)
            add_amount(builder, value, value, value);
    } else if (input->cuts.count > 0 || builder->dimension->levels.count == 0) {
        add_intervals(builder, least);
    }
}

/* ---- Members ---- */

typedef struct {
    const Member *of[VERSIONS];
} Pair;

typedef LIST(Pair) PairList;

static int32_t least_place(const Pair *pair)
{
    int32_t old = pair->of[OLD] != NULL ? pair->of[OLD]->index : INT32_MAX;
    int32_t newer = pair->of[NEWER] != NULL ? pair->of[NEWER]->index : INT32_MAX;
    return old < newer ? old : newer;
}

static int by_place(const void *first, const void *second)
{
    const Pair *a = first;
    const Pair *b = second;
    if (least_place(a) != least_place(b))
        return least_place(a) - least_place(b);
    return strcmp(a->of[NEWER]->name.key, b->of[NEWER]->name.key);
}

/* The members of a family that are in every version that has the input. */
static PairList shared_members(const Builder *builder, const Family *family)
{
    VersionIndex which = version_of_input(builder->input);
    bool is_shared = builder->input->paths[other_version(which)] != NULL;
    PairList pairs = {0};
    EACH (const Member, member, family->members) {
        Pair pair = {{NULL, NULL}};
        pair.of[which] = member;
        pair.of[other_version(which)] = is_shared ? other_member(builder->versions, which, member) : NULL;
        if ((!is_shared || pair.of[other_version(which)] != NULL) &&
            (!member->is_spare || family->index == RR_FAMILY_SIDE))
            PUSH(builder->arena, pairs, pair);
    }
    if (pairs.count > 1)
        qsort(pairs.items, pairs.count, sizeof *pairs.items, by_place);
    return pairs;
}

/* Starts a level for the pair, unless one has been started for the same `likeness`. */
static void file_member(const Builder *builder, Table *classes, const char *likeness, Pair pair)
{
    Dimension *dimension = builder->dimension;
    size_t *place = table_get(classes, likeness);
    if (place == NULL && add_level(builder, (Level){.is_given = true}) == NULL)
        return;
    if (place == NULL) {
        table_put(builder->arena, classes, likeness, place = NEW(builder->arena, size_t));
        *place = dimension->levels.count - 1;
    }
    Level *level = &dimension->levels.items[*place];
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        if (pair.of[which] != NULL && level->members[which].count == 0) {
            level->words[which] =
                member_address(builder->arena, builder->versions->of[which].rules, pair.of[which]);
            level->values[which].whole = pair.of[which]->index;
        }
        if (pair.of[which] != NULL)
            PUSH(builder->arena, level->members[which], (Member *)pair.of[which]);
    }
}

static void add_members(const Builder *builder)
{
    const Input *input = builder->input;
    PairList pairs = shared_members(builder, builder->type.family);
    /* Rules have no groups or areas of their own, but a scenario will bring some. */
    builder->dimension->is_complete = pairs.count > 0;
    Table classes = {0};
    for (size_t i = 0; i < pairs.count; i++) {
        bool is_distinct = input->is_open || builder->type.family->index <= RR_FAMILY_TROOP;
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            EACH (const Member, named, input->named[which])
                is_distinct |= named == pairs.items[i].of[which];
        file_member(builder, &classes, is_distinct ? arena_format(builder->arena, "%zu", i) : "",
                    pairs.items[i]);
    }
}

/* ---- Units ---- */

static void describe_field(const Builder *builder, const Input *input, Pair pair, bool is_brief, Text *text)
{
    const char *values[VERSIONS] = {"", ""};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Ruleset *rules = builder->versions->of[which].rules;
        if (pair.of[which] == NULL || input->fields[which] == NULL)
            continue;
        const Member *troop = troop_of(rules, pair.of[which]);
        if (input->indexes[which] != RR_FIELD_TROOP)
            values[which] =
                constant_text(builder->arena, rules, pair.of[which]->values[input->indexes[which]]);
        else if (input->is_open && troop != NULL)
            values[which] = troop->name.key;
        else
            EACH (const Member, named, input->named[which])
                text_add(text, member_within(troop, named) ? "y" : "n");
    }
    bool differs = *values[OLD] != '\0' && *values[NEWER] != '\0' && strcmp(values[OLD], values[NEWER]) != 0;
    const Dimension *dimension = &builder->all[input->number];
    if (!is_brief || differs || dimension->levels.count <= 1 || dimension->is_contrived)
        text_format(text, "%s\n%s\n", values[OLD], values[NEWER]);
}

/* All that the procedure can see of a troop or unit. In brief, without what is varied anyway. */
static const char *likeness_of(const Builder *builder, Pair pair, bool is_brief)
{
    Text text = {.arena = builder->arena};
    text_add(&text, is_brief ? "brief " : "full ");
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        EACH (const Rule, special, builder->input->tested[which])
            text_add(&text, pair.of[which]->specials[special->special_index] ? "y" : "n");
    EACH (const Input, input, builder->usage->inputs)
        if (input->owner == builder->input && input->is_read &&
            input->indexes[version_of_input(input)] > RR_FIELD_FACING)
            describe_field(builder, input, pair, is_brief, &text);
    return text_string(&text);
}

/* Gives each troop that the other version lacks its nearest ancestor there for a partner. */
static void add_lone_troops(const Builder *builder, const Table *classes)
{
    PairList pairs = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        EACH (const Member, troop, family_of(builder->versions->of[which].rules, RR_FAMILY_TROOP)->members) {
            const Member *ancestor = troop;
            while (ancestor != NULL && other_member(builder->versions, which, ancestor) == NULL)
                ancestor = ancestor->parent;
            if (ancestor == NULL || ancestor == troop)
                continue;
            Pair pair = {{troop, troop}};
            pair.of[other_version(which)] = other_member(builder->versions, which, ancestor);
            PUSH(builder->arena, pairs, pair);
        }
    }
    Table lone_classes = {0};
    size_t first = builder->dimension->levels.count;
    for (size_t i = 0; i < pairs.count; i++) {
        const char *likeness = likeness_of(builder, pairs.items[i], false);
        if (table_get(classes, likeness) == NULL)
            file_member(builder, &lone_classes, likeness, pairs.items[i]);
    }
    for (size_t i = first; i < builder->dimension->levels.count; i++)
        builder->dimension->levels.items[i].is_stand_in = true;
}

/* The unit may be one that another parameter has, and so must come after it. */
static void add_aliases(const Builder *builder)
{
    const Input *input = builder->input;
    EACH (const Input, other, builder->usage->inputs) {
        bool can_be_same = input->kind == INPUT_FIELD ? other != input->owner
                                                      : other->is_identified && other->number < input->number;
        if (can_be_same && is_unit_parameter(other) && other->paths[OLD] != NULL &&
            other->paths[NEWER] != NULL)
            add_level(
                builder,
                (Level){.is_given = true, .words = {other->paths[OLD], other->paths[NEWER]}, .alias = other});
    }
}

static void add_units(const Builder *builder)
{
    const Ruleset *rules = builder->versions->of[version_of_input(builder->input)].rules;
    Table classes = {0};
    PairList troops = shared_members(builder, family_of(rules, RR_FAMILY_TROOP));
    for (size_t i = 0; i < troops.count; i++) {
        file_member(builder, &classes, likeness_of(builder, troops.items[i], false), troops.items[i]);
        table_put(builder->arena, &classes, likeness_of(builder, troops.items[i], true), builder->dimension);
    }
    if (troops.count == 0)
        add_worded(builder, "unit", (RrValue){.whole = RR_NONE}, 0, 0);
    if (builder->input->is_identified && !builder->input->is_follower && !builder->usage->uses_table)
        add_aliases(builder);
    if (builder->input->paths[OLD] != NULL && builder->input->paths[NEWER] != NULL)
        add_lone_troops(builder, &classes);
    Table unit_classes = {0};
    PairList units = shared_members(builder, family_of(rules, RR_FAMILY_UNIT));
    for (size_t i = 0; i < units.count; i++) {
        const char *likeness = likeness_of(builder, units.items[i], true);
        if (table_get(&classes, likeness) == NULL)
            file_member(builder, &unit_classes, likeness, units.items[i]);
    }
}

/* A field that holds a unit is tried with each of the procedure's own, and with a stranger. */
static void add_held_units(const Builder *builder)
{
    const Ruleset *rules = builder->versions->of[version_of_input(builder->input)].rules;
    add_aliases(builder);
    PairList troops = shared_members(builder, family_of(rules, RR_FAMILY_TROOP));
    if (troops.count > 0)
        file_member(builder, &(Table){0}, "", troops.items[0]);
    builder->dimension->is_complete = false;
}

/* ---- Any input ---- */

static bool is_set_otherwise(const Input *input)
{
    const Field *field = input->fields[version_of_input(input)];
    return field != NULL && field->node == NULL && field->family->index == RR_FAMILY_UNIT &&
           field->index != RR_FIELD_SIDE && field->index != RR_FIELD_GROUP;
}

static void add_rolled(const Builder *builder)
{
    const Field *field = builder->input->fields[version_of_input(builder->input)];
    builder->dimension->is_complete = field != NULL && !field->is_written;
    if (field != NULL || builder->type.of != RR_TYPE_NUMBER)
        return;
    for (int32_t score = 4; score >= 2 && builder->type.kind == RR_TYPE_PATTERN;
         score = score == 4 ? 6 : score - 4)
        add_worded(builder, arena_format(builder->arena, "%d+", score),
                   (RrValue){.pattern = {score, RR_LARGEST}}, 0, 0);
    for (int32_t count = 1; count <= 2 && builder->type.kind == RR_TYPE_DICE; count++)
        add_worded(builder, arena_format(builder->arena, "%dd6", count), (RrValue){.dice = {count, 6, 1, 0}},
                   0, 0);
}

/* In a scenario, each of the first two units also stands once in each kind of terrain. */
static void add_terrain(const Builder *builder, const Input *unit)
{
    PairList areas = shared_members(builder, family_of(builder->versions->of[NEWER].rules, RR_FAMILY_AREA));
    for (size_t i = 0; i < areas.count; i++) {
        bool is_new = areas.items[i].of[NEWER]->shape.terrain != RR_NONE;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new = is_new &&
                     areas.items[earlier].of[NEWER]->shape.terrain != areas.items[i].of[NEWER]->shape.terrain;
        RrValue gap = {.whole = 3 * unit_length(builder)};
        Level *level =
            is_new ? add_level(builder, (Level){.is_given = true, .values = {gap, gap}, .unit_in_area = unit})
                   : NULL;
        for (VersionIndex which = OLD; which < VERSIONS && level != NULL; which++)
            PUSH(builder->arena, level->members[which], (Member *)areas.items[i].of[which]);
    }
}

static void add_gaps(const Builder *builder)
{
    size_t units = 0;
    EACH (const Input, input, builder->usage->inputs)
        units += is_unit_parameter(input);
    if (units > 0 && builder->usage->uses_sides)
        add_worded(builder, "", (RrValue){.whole = SIDES_ONLY}, SIDES_ONLY, SIDES_ONLY);
    if (units == 0 || !builder->usage->uses_table)
        return;
    if (builder->input->cuts.count > 0 && units > 1)
        add_intervals(builder, 1);
    else
        add_amount(builder, 3 * unit_length(builder), 1, RR_LARGEST);
    if (units > 1)
        add_amount(builder, 0, 0, 0);
    size_t order = 0;
    EACH (const Input, input, builder->usage->inputs)
        if (builder->usage->uses_terrain && is_unit_parameter(input) && order++ < 2 &&
            input->paths[OLD] != NULL && input->paths[NEWER] != NULL)
            add_terrain(builder, input);
}

/* Whether the rules ask if a parameter is none, as it may be, and no level makes it so. */
static bool misses_none(const Builder *builder)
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

static void build_dimension(const Builder *builder)
{
    const Input *input = builder->input;
    RrTypeKind kind = builder->type.kind;
    bool is_needed = input->kind == INPUT_TURN || (input->kind == INPUT_PARAMETER && !input->has_default);
    if (!is_needed && !is_unit_parameter(input))
        add_level(builder, (Level){0});
    if (is_unit_parameter(input) || is_set_otherwise(input) || (!input->is_read && !is_needed))
        return;
    if (input->kind == INPUT_GAP) {
        add_gaps(builder);
    } else if (is_amount_type(builder->type)) {
        add_amounts(builder);
    } else if (kind == RR_TYPE_FLAG) {
        add_worded(builder, "no", (RrValue){.whole = 0}, 0, 0);
        add_worded(builder, "yes", (RrValue){.whole = 1}, 1, 1);
    } else if (is_built_in_family(builder->type, RR_FAMILY_UNIT)) {
        add_held_units(builder);
    } else if (kind == RR_TYPE_MEMBER) {
        add_members(builder);
    } else {
        add_rolled(builder);
    }
    if (input->is_tested_for_none && input->kind == INPUT_FIELD)
        add_worded(builder, "none", (RrValue){.whole = RR_NONE}, RR_NONE, RR_NONE);
}

Dimension *find_dimensions(const Versions *versions, const InputUsage *usage)
{
    Builder builder = {.versions = versions, .arena = versions->arena, .usage = usage};
    builder.all = NEW_ARRAY(versions->arena, Dimension, usage->inputs.count + 1);
    /* Units come last, since which of them are alike depends on what else is varied. */
    for (size_t i = usage->inputs.count; i-- > 0;) {
        builder.input = usage->inputs.items[i];
        builder.type = type_of_input(builder.input);
        builder.dimension = &builder.all[i];
        *builder.dimension =
            (Dimension){.input = builder.input,
                        .is_complete = true,
                        .is_contrived = is_fixed_input(builder.input) && is_amount_type(builder.type)};
        build_dimension(&builder);
        if (is_unit_parameter(builder.input))
            add_units(&builder);
        if (misses_none(&builder) || is_left_unvaried(builder.input))
            builder.dimension->is_complete = false;
    }
    return builder.all;
}
