/* Varies what a scenario or the table decides: the troops and their grades, the range, the turn and the other
 * parameters. What only play brings about is left as it starts, unless the action's own needs call for it. */
#include "diff/effects/occasions.h"

#include "diff/changes/affected.h"
#include "diff/changes/groups.h"
#include "diff/effects/callers.h"
#include "ramrod_inline.h"

#include <string.h>

enum { MIXED_OCCASIONS = 60, MOST_OCCASIONS = 600 };

typedef struct {
    const Editions *editions;
    Action *action;
    SituationSetup setup;
    Numbers *choices;    /* By dimension, the levels that may be taken. After them, those of a foe's troop. */
    size_t actor, range; /* Dimensions, or `setup.size` if there is none such. */
    Pick *base;          /* The first picks that either version allows, or NULL. */
    Table seen;
} Stage;

static bool is_grade(const Input *input)
{
    const Type type = type_of_input(input);
    return is_fixed_input(input) && input->owner != NULL && is_unit_parameter(input->owner) &&
           type.kind == RR_TYPE_MEMBER && type.family->kind == FAMILY_KIND;
}

static Numbers choose_levels(Arena *arena, const Dimension *dimension)
{
    const Input *const input = dimension->input;
    Numbers levels = {0};
    const bool is_varied = input->kind != INPUT_FIELD || is_grade(input);
    for (int32_t i = 0; is_varied && i < (int32_t)dimension->levels.count; i++) {
        const Level *const level = &dimension->levels.items[i];
        const bool is_unplaced = input->kind == INPUT_GAP && (!level->is_given || level->low == SIDES_ONLY);
        if (!is_unplaced && !level->is_stand_in && level->alias == NULL && level->unit_in_area == NULL)
            PUSH(arena, levels, i);
    }
    if (levels.count == 0)
        PUSH(arena, levels, input->kind == INPUT_GAP ? (int32_t)dimension->levels.count - 1 : 0);
    return levels;
}

/* A need such as `attacker.charging` says how the actor has come to be there. */
static void meet_need(const Stage *stage, const Expr *need, RrUnit actor)
{
    if (need->kind == EXPR_BINARY && need->op == OP_AND) {
        meet_need(stage, need->binary.left, actor);
        meet_need(stage, need->binary.right, actor);
    } else if (need->kind == EXPR_FIELD && need->field->is_written && need->owner != NULL &&
               need->owner->kind == EXPR_VARIABLE &&
               need->owner->variable == stage->action->parties[ROLE_ACTOR]) {
        rr_set(stage->setup.games[NEWER], RR_FAMILY_UNIT, actor, need->field->index, (RrValue){.whole = 1});
    }
}

static bool needs_foe(const Action *action)
{
    EACH (const Stmt, stmt, *own_body(action->procedures[NEWER]))
        if (action->foe != NULL && stmt->kind == STMT_NEED && stmt->node != NULL &&
            makes_use_of(stmt->node, action->foe->node))
            return true;
    return false;
}

static const Level *foe_level(const Stage *stage, const Pick *picks)
{
    return &stage->setup.dimensions[stage->actor].levels.items[picks[stage->setup.size]];
}

static void bring_about(const Stage *stage, const Pick *picks)
{
    const SituationSetup *const setup = &stage->setup;
    if (stage->actor == setup->size)
        return;
    RrGame *const game = setup->games[NEWER];
    const RrUnit actor = input_value(setup, game, NEWER, setup->dimensions[stage->actor].input).whole;
    EACH (const Stmt, stmt, *own_body(stage->action->procedures[NEWER]))
        if (stmt->kind == STMT_NEED)
            meet_need(stage, stmt->value, actor);
    if (actor < 0 || !needs_foe(stage->action))
        return;
    const RrUnit foe = add_opponent(setup, NEWER, actor, foe_level(stage, picks)->values[NEWER].whole);
    rr_set(game, RR_FAMILY_UNIT, actor, stage->action->foe->index, (RrValue){.whole = foe});
    rr_set(game, RR_FAMILY_UNIT, foe, stage->action->foe->index, (RrValue){.whole = actor});
}

static const char *level_name(const Stage *stage, Type type, const Level *level)
{
    char text[256];
    if (level->members[NEWER].count > 0)
        return level->members[NEWER].items[0]->name.text;
    if (type.kind == RR_TYPE_MEMBER)
        return NULL;
    rr_format(stage->setup.games[NEWER], (RrType){type.kind, type.of, 0}, level->values[NEWER], text,
              sizeof text);
    return arena_text(stage->setup.versions->arena, text);
}

static void describe(const Stage *stage, const Pick *picks, Occasion *occasion)
{
    Arena *const arena = stage->setup.versions->arena;
    if (needs_foe(stage->action))
        occasion->parties[ROLE_OPPONENT] =
            level_name(stage, (Type){.kind = RR_TYPE_MEMBER}, foe_level(stage, picks));
    for (size_t i = 0; i < stage->setup.size; i++) {
        const Input *const input = stage->setup.dimensions[i].input;
        const Level *const level = &stage->setup.dimensions[i].levels.items[picks[i]];
        const Type type = type_of_input(input);
        const char *const name =
            level->is_given && input->paths[NEWER] != NULL ? level_name(stage, type, level) : NULL;
        if (name == NULL)
            continue;
        const Input *const unit = is_grade(input) ? input->owner : input;
        const Variable *const parameter =
            is_unit_parameter(unit) ? stage->action->procedures[NEWER]->parameters.items[unit->indexes[NEWER]]
                                    : NULL;
        const Role role = parameter == stage->action->parties[ROLE_ACTOR] ? ROLE_ACTOR : ROLE_OPPONENT;
        const char *text = NULL;
        if (parameter != NULL && parameter == stage->action->parties[role])
            occasion->parties[role] = occasion->parties[role] == NULL
                                          ? name
                                          : arena_format(arena, "%s %s", name, occasion->parties[role]);
        else if (i == stage->range && (input->kind != INPUT_GAP || input->cuts.count > 0))
            text = level->values[NEWER].whole == 0 ? "in contact" : arena_format(arena, "at %s", name);
        else if (input->kind == INPUT_TURN)
            text = picks[i] != 0 ? arena_format(arena, "in turn %s", name) : NULL;
        else if (type.kind == RR_TYPE_FLAG)
            text = level->low != 0 ? arena_format(arena, "with %s", input->paths[NEWER]) : NULL;
        else if (input->kind != INPUT_GAP && (picks[i] != 0 || is_amount(type)))
            text = arena_format(arena, "with %s %s", input->paths[NEWER], name);
        if (text != NULL)
            PUSH(arena, occasion->circumstances, text);
    }
}

static bool is_allowed(const Stage *stage, const Occasion *occasion)
{
    Arena *const scratch = arena_new(stage->setup.versions->arena);
    bool is_done = false;
    for (VersionIndex which = OLD; which < VERSIONS && !is_done; which++) {
        const RrOddsStatus status =
            try_situation(scratch, stage->editions, stage->editions->ends[which], &occasion->situation,
                          &(Reading){.kind = MEASURE_RESULT}, 1, 1)
                .odds.status;
        is_done = status == RR_ODDS_DONE || status == RR_ODDS_TOO_LARGE;
    }
    arena_free(scratch);
    return is_done;
}

static Pick *copy_of(const Stage *stage, const Pick *picks)
{
    return memcpy(NEW_ARRAY(stage->setup.versions->arena, Pick, stage->setup.size + 2), picks,
                  stage->setup.size + 1);
}

static void add_occasion(Stage *stage, const Pick *wanted)
{
    SituationSetup *const setup = &stage->setup;
    Arena *const arena = setup->versions->arena;
    if (stage->action->occasions.count >= MOST_OCCASIONS)
        return;
    Pick *const picks = copy_of(stage, wanted);
    set_up_situation(setup, picks);
    char *const key = (char *)copy_of(stage, picks);
    for (size_t i = 0; i <= setup->size; i++)
        key[i]++;
    if (table_get(&stage->seen, key) != NULL)
        return;
    table_put(arena, &stage->seen, key, key);
    bring_about(stage, picks);
    Occasion *const occasion = new_occasion(arena, setup->versions, stage->action, NEWER, setup->games[NEWER],
                                            setup->arguments[NEWER]);
    describe(stage, picks, occasion);
    PUSH(arena, stage->action->occasions, occasion);
    if (stage->base == NULL && is_allowed(stage, occasion))
        stage->base = picks;
}

static void choose_dimensions(Stage *stage)
{
    const SituationSetup *const setup = &stage->setup;
    Arena *const arena = setup->versions->arena;
    stage->choices = NEW_ARRAY(arena, Numbers, setup->size + 1);
    stage->actor = stage->range = setup->size;
    for (size_t i = 0; i < setup->size; i++) {
        const Input *const input = setup->dimensions[i].input;
        stage->choices[i] = choose_levels(arena, &setup->dimensions[i]);
        if (stage->actor == setup->size && is_unit_parameter(input) && input->paths[NEWER] != NULL)
            stage->actor = i;
        const bool is_placing = input->kind == INPUT_GAP && setup->usage->uses_table &&
                                stage->action->parties[ROLE_OPPONENT] != NULL;
        if (stage->range == setup->size &&
            (is_placing || (input->kind == INPUT_PARAMETER && type_of_input(input).kind == RR_TYPE_LENGTH)))
            stage->range = i;
        else if (input->kind == INPUT_GAP)
            stage->choices[i].count = 1;
    }
    if (needs_foe(stage->action))
        stage->choices[setup->size] = stage->choices[stage->actor];
    else
        PUSH(arena, stage->choices[setup->size], 0);
}

/* Troops that the action cannot tell apart share a level, which then goes by the first that is or has what
 * is wanted. False if there is none. */
static bool keep_actors_of(Stage *stage, const Member *wanted)
{
    if (stage->actor == stage->setup.size)
        return false;
    Numbers kept = {0};
    const Numbers *const choices = &stage->choices[stage->actor];
    for (size_t i = 0; i < choices->count; i++) {
        Level *const level = &stage->setup.dimensions[stage->actor].levels.items[choices->items[i]];
        for (size_t j = 0; j < level->members[NEWER].count; j++) {
            if (!is_or_has(stage->setup.versions->of[NEWER].rules, level->members[NEWER].items[j], wanted))
                continue;
            for (VersionIndex which = OLD; which < VERSIONS; which++) {
                level->members[which].items[0] = level->members[which].items[j];
                level->values[which].whole = level->members[which].items[0]->index;
            }
            PUSH(stage->setup.versions->arena, kept, choices->items[i]);
            break;
        }
    }
    stage->choices[stage->actor] = kept;
    return kept.count > 0;
}

/* Each troop acts at each range; then all else is varied, one thing at a time and at last together. */
static void add_occasions(Stage *stage, int32_t effort)
{
    const size_t size = stage->setup.size;
    Pick *picks = NEW_ARRAY(stage->setup.versions->arena, Pick, size + 1);
    for (size_t i = 0; i <= size; i++)
        picks[i] = (Pick)stage->choices[i].items[0];
    const Numbers only = {stage->choices[size].items, 1, 1};
    const Numbers actors = stage->actor < size ? stage->choices[stage->actor] : only;
    const Numbers ranges = stage->range < size ? stage->choices[stage->range] : only;
    for (size_t i = 0; i < actors.count * ranges.count; i++) {
        picks[stage->actor] = (Pick)actors.items[i / ranges.count];
        picks[stage->range] = (Pick)ranges.items[i % ranges.count];
        add_occasion(stage, picks);
    }
    for (size_t i = 0; i <= size && stage->base != NULL; i++) {
        picks = copy_of(stage, stage->base);
        for (size_t level = 0; level < stage->choices[i].count; level++) {
            picks[i] = (Pick)stage->choices[i].items[level];
            add_occasion(stage, picks);
        }
    }
    RrRandom random = {1};
    for (int32_t round = 0; round < MIXED_OCCASIONS * effort; round++) {
        for (size_t i = 0; i <= size; i++) {
            const uint32_t count =
                i == stage->actor || rr_random_below(&random, 2) == 0 ? (uint32_t)stage->choices[i].count : 1;
            picks[i] = (Pick)stage->choices[i].items[rr_random_below(&random, count)];
        }
        add_occasion(stage, picks);
    }
}

void gather_starting_occasions(const Editions *editions, Action *action, int32_t effort)
{
    const Versions *const versions = editions->versions;
    const CallerDemands demands = find_caller_demands(versions->of[NEWER].rules, action->procedures[NEWER]);
    if (action->depends_on_caller || demands.is_selective)
        return;
    const InputUsage usage = find_input_usage(versions, action->procedures);
    const Dimension *const dimensions = find_dimensions(versions, &usage);
    EACH (const Input, input, usage.inputs)
        if (usage.is_too_long || dimensions[input->number].levels.count == 0)
            return;
    Arena *const owner = arena_new(versions->arena);
    Stage stage = {editions, action, .setup = new_setup(owner, versions, &usage, dimensions)};
    choose_dimensions(&stage);
    if (demands.member == NULL || keep_actors_of(&stage, demands.member))
        add_occasions(&stage, effort);
    arena_free(owner);
}
