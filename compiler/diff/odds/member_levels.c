/* Sorts members, troops and units into the classes that a procedure can tell apart. */
#include "diff/odds/level_builder.h"

#include <stdlib.h>
#include <string.h>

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
static PairList shared_members(const LevelBuilder *builder, const Family *family)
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
static void file_member(const LevelBuilder *builder, Table *classes, const char *likeness, Pair pair)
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

void add_member_levels(const LevelBuilder *builder)
{
    const Input *input = builder->input;
    PairList pairs = shared_members(builder, builder->type.family);
    /* Rules have no groups or areas of their own, but a scenario will bring some. */
    builder->dimension->is_complete = pairs.count > 0;
    Table classes = {0};
    for (size_t i = 0; i < pairs.count; i++) {
        bool is_distinct = input->is_open || has_fields_in_play(builder->type.family) ||
                           is_built_in_family(builder->type, RR_FAMILY_TERRAIN) ||
                           is_built_in_family(builder->type, RR_FAMILY_TROOP);
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            EACH (const Member, named, input->named[which])
                is_distinct |= named == pairs.items[i].of[which];
        file_member(builder, &classes, is_distinct ? arena_format(builder->arena, "%zu", i) : "",
                    pairs.items[i]);
    }
}

/* ---- Units ---- */

static void describe_field(const LevelBuilder *builder, const Input *input, Pair pair, bool is_brief,
                           Text *text)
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
static const char *likeness_of(const LevelBuilder *builder, Pair pair, bool is_brief)
{
    Text text = {.arena = builder->arena};
    text_add(&text, is_brief ? "brief " : "full ");
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        EACH (const Rule, special, builder->input->tested[which])
            text_add(&text, pair.of[which]->specials[special->special_index] ? "y" : "n");
    EACH (const Input, input, builder->usage->inputs)
        if (input->owner == builder->input && input->is_read &&
            input->indexes[version_of_input(input)] != RR_FIELD_AT &&
            input->indexes[version_of_input(input)] != RR_FIELD_FACING)
            describe_field(builder, input, pair, is_brief, &text);
    return text_string(&text);
}

/* Gives each troop that the other version lacks its nearest ancestor there for a partner. */
static void add_lone_troops(const LevelBuilder *builder, const Table *classes)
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
static void add_aliases(const LevelBuilder *builder)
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

void add_unit_levels(const LevelBuilder *builder)
{
    const Ruleset *rules = builder->versions->of[version_of_input(builder->input)].rules;
    Table classes = {0};
    PairList troops = shared_members(builder, family_of(rules, RR_FAMILY_TROOP));
    for (size_t i = 0; i < troops.count; i++) {
        file_member(builder, &classes, likeness_of(builder, troops.items[i], false), troops.items[i]);
        table_put(builder->arena, &classes, likeness_of(builder, troops.items[i], true), builder->dimension);
    }
    if (troops.count == 0)
        add_worded_level(builder, "unit", (RrValue){.whole = RR_NONE}, 0, 0);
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
void add_held_unit_levels(const LevelBuilder *builder)
{
    const Ruleset *rules = builder->versions->of[version_of_input(builder->input)].rules;
    add_aliases(builder);
    PairList troops = shared_members(builder, family_of(rules, RR_FAMILY_TROOP));
    if (troops.count > 0)
        file_member(builder, &(Table){0}, "", troops.items[0]);
    builder->dimension->is_complete = false;
}

/* In a scenario, each of the first two units also stands once in each kind of terrain. */
void add_terrain_levels(const LevelBuilder *builder, const Input *unit, RrValue gap)
{
    PairList areas = shared_members(builder, family_of(builder->versions->of[NEWER].rules, RR_FAMILY_AREA));
    for (size_t i = 0; i < areas.count; i++) {
        bool is_new = areas.items[i].of[NEWER]->shape.terrain != RR_NONE;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new = is_new &&
                     areas.items[earlier].of[NEWER]->shape.terrain != areas.items[i].of[NEWER]->shape.terrain;
        Level *level =
            is_new ? add_level(builder, (Level){.is_given = true, .values = {gap, gap}, .unit_in_area = unit})
                   : NULL;
        for (VersionIndex which = OLD; which < VERSIONS && level != NULL; which++)
            PUSH(builder->arena, level->members[which], (Member *)areas.items[i].of[which]);
    }
}
