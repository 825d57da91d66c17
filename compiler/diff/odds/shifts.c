/* Finds how widely a group's figures hold, and copies them out of the measures. */
#include "diff/odds/shifts.h"

#include "diff/odds/sets.h"
#include "diff/odds/tested_causes.h"

#include <math.h>
#include <string.h>

enum { VALUE_SIZE = 256, MOST_NAMED = 3 };

const char *join_names(Arena *arena, StringList names, const char *conjunction, size_t most)
{
    Text text = {.arena = arena};
    size_t shown = names.count > most + 1 ? most : names.count;
    for (size_t i = 0; i < shown; i++) {
        if (i > 0 && i + 1 == names.count)
            text_format(&text, " %s ", conjunction);
        else if (i > 0)
            text_add(&text, ", ");
        text_add(&text, names.items[i]);
    }
    if (shown < names.count)
        text_format(&text, " %s %zu others", conjunction, names.count - shown);
    return text_string(&text);
}

static const char *value_text(const SituationSetup *setup, VersionIndex which, Type type, int32_t value)
{
    char text[VALUE_SIZE];
    RrType plain = {.kind = type.kind == RR_TYPE_POINT ? RR_TYPE_LENGTH : type.kind,
                    .of = type.of,
                    .family = type.family != NULL ? type.family->index : 0};
    rr_format(setup->games[which], plain, unpack_value(type.kind, value), text, sizeof text);
    return arena_copy(setup->versions->arena, text, strlen(text));
}

/* ---- Conditions ---- */

static bool has_same_figures(Explorer *explorer, const Group *group, const Pick *picks, size_t place,
                             size_t level)
{
    Pick *trial = copy_picks(explorer, picks);
    trial[place] = (Pick)level;
    Verdict verdict = judge_situation(explorer, trial);
    return in_same_group(verdict, group->verdict) && verdict.figures == group->verdict.figures;
}

static const char *interval_text(const SituationSetup *setup, const Input *input, int32_t low, int32_t high)
{
    Arena *arena = setup->versions->arena;
    VersionIndex which = version_of_input(input);
    Type type = input->types[which];
    bool is_length = type.kind == RR_TYPE_LENGTH;
    bool is_over = is_length && low % 100 == 1;
    const char *start = value_text(setup, which, type, is_over ? low - 1 : low);
    if (low == high)
        return start;
    if (high == RR_LARGEST)
        return arena_format(arena, is_over ? "over %s" : "%s+", start);
    bool is_under = is_length && high % 100 == 99;
    const char *end = value_text(setup, which, type, is_under ? high + 1 : high);
    if (low == -RR_LARGEST || low == 0 || (is_length && low == 1))
        return arena_format(arena, "%s %s", is_under ? "under" : "up to", end);
    if (is_length)
        return arena_format(arena, "%s %s %s %s", is_over ? "over" : "from", start,
                            is_under ? "to under" : "up to", end);
    return arena_format(arena, low < 0 ? "%s to %s" : "%s-%s", start, end);
}

static StringList level_names(const SituationSetup *setup, const Dimension *dimension, const bool *holds,
                              bool wanted)
{
    Arena *arena = setup->versions->arena;
    const Input *input = dimension->input;
    VersionIndex which = version_of_input(input);
    StringList names = {0};
    for (size_t i = 0; i < dimension->levels.count; i++) {
        const Level *level = &dimension->levels.items[i];
        if (holds[i] != wanted || !level->is_given)
            continue;
        EACH (const Member, member, level->members[which])
            PUSH(arena, names, member_address(arena, setup->versions->of[which].rules, member));
        if (level->members[which].count > 0)
            continue;
        if (!is_amount(input->types[which]) || level->low == RR_NONE) {
            PUSH(arena, names, level->words[which]);
            continue;
        }
        while (i + 1 < dimension->levels.count && holds[i + 1] == wanted &&
               dimension->levels.items[i + 1].low - 1 == dimension->levels.items[i].high)
            i++;
        PUSH(arena, names, interval_text(setup, input, level->low, dimension->levels.items[i].high));
    }
    return names;
}

/* Such levels come last in their dimension. */
static bool is_told_alone(const Input *input, const Level *level)
{
    return is_scenario_unit(level) || level->is_stand_in ||
           (level->alias != NULL && input->kind == INPUT_PARAMETER);
}

/* The levels for which the figures hold, both in the group's own situation and in `far`, which has the last
 * such level of each dimension before this one. NULL if that is all of them. */
static const char *condition_text(Explorer *explorer, const Group *group, Pick *far, size_t place)
{
    const SituationSetup *setup = &explorer->measurements.setup;
    Arena *arena = setup->versions->arena;
    const Dimension *dimension = &setup->dimensions[place];
    const Level *own = &dimension->levels.items[group->picks[place]];
    const Input *input = dimension->input;
    const char *path = input->paths[version_of_input(input)];
    if (own->unit_in_area != NULL)
        return arena_format(arena, "%s in %s", own->unit_in_area->paths[NEWER],
                            own->members[NEWER].items[0]->name.text);
    if (input->kind == INPUT_GAP)
        return own->low == SIDES_ONLY || (own->low == 1 && own->high == RR_LARGEST) ? NULL
               : own->high == 0
                   ? "in contact"
                   : arena_format(arena, "%s apart", interval_text(setup, input, own->low, own->high));
    if (own->alias != NULL && input->kind == INPUT_PARAMETER)
        return arena_format(arena, "%s is %s", path, own->words[version_of_input(input)]);
    if (own->is_stand_in)
        return arena_format(arena, "%s %s (was %s)", path, own->words[NEWER], own->words[OLD]);
    if (is_scenario_unit(own))
        return arena_format(arena, "%s %s", path, own->words[version_of_input(input)]);
    Dimension tried = *dimension;
    while (is_told_alone(input, &tried.levels.items[tried.levels.count - 1]))
        tried.levels.count--;
    bool *holds = NEW_ARRAY(arena, bool, tried.levels.count);
    for (size_t i = 0; i < tried.levels.count; i++) {
        holds[i] = i == group->picks[place] || (has_same_figures(explorer, group, group->picks, place, i) &&
                                                has_same_figures(explorer, group, far, place, i));
        far[place] = holds[i] ? (Pick)i : far[place];
    }
    StringList names = level_names(setup, &tried, holds, true);
    StringList others = level_names(setup, &tried, holds, false);
    if (others.count == 0 && input->kind == INPUT_PARAMETER)
        return NULL;
    if (type_of_input(input).kind == RR_TYPE_FLAG)
        return arena_format(arena, own->low != 0 ? "%s" : "not %s", path);
    if (own->members[version_of_input(input)].count > 0 && others.count > 0 &&
        others.count + 1 < names.count && others.count < MOST_NAMED)
        return arena_format(arena, "%s not %s", path, join_names(arena, others, "or", MOST_NAMED));
    return arena_format(arena, "%s %s", path,
                        join_names(arena, names, "or", names.count > MOST_NAMED ? 1 : MOST_NAMED));
}

static StringList find_conditions(Explorer *explorer, const Group *group)
{
    const SituationSetup *setup = &explorer->measurements.setup;
    Pick *far = copy_picks(explorer, group->picks);
    StringList conditions = {0};
    for (size_t i = 0; i < setup->size; i++) {
        const Dimension *dimension = &setup->dimensions[i];
        bool is_stated = dimension->input->kind == INPUT_PARAMETER && dimension->levels.items[0].is_given;
        const char *text = is_stated || group->picks[i] != 0 ? condition_text(explorer, group, far, i) : NULL;
        if (text != NULL)
            PUSH(setup->versions->arena, conditions, text);
    }
    return conditions;
}

/* ---- Figures ---- */

static void note_result(void *context, Stmt *stmt)
{
    const char **name = context;
    if (stmt->kind != STMT_RESULT || stmt->value == NULL)
        return;
    const Variable *variable = stmt->value->kind == EXPR_VARIABLE ? stmt->value->variable : NULL;
    bool is_own = variable != NULL && variable->node != NULL && variable->node->name.key != NULL;
    *name =
        is_own && (*name == NULL || strcmp(*name, variable->name.text) == 0) ? variable->name.text : "result";
}

const char *result_name(const Procedure *procedure)
{
    const char *name = NULL;
    visit_statements(&(Visitor){.statement = note_result, .context = (void *)&name}, own_body(procedure));
    return name != NULL && procedure->kind != PROCEDURE_VALUE ? name : "result";
}

static double unit_size(const SituationSetup *setup, const Measure *measure)
{
    RrTypeKind kind = measure->types[NEWER].kind;
    if (kind != RR_TYPE_LENGTH && kind != RR_TYPE_POINT)
        return 1;
    return setup->versions->of[NEWER].rules->is_metric ? RR_CENTIMETRE : RR_INCH;
}

static Figure make_figure(const SituationSetup *setup, const Measure *measure)
{
    double unit = unit_size(setup, measure);
    Figure figure = {.name = measure->expressions[NEWER],
                     .expressions = {measure->expressions[OLD], measure->expressions[NEWER]},
                     .is_flag = measure->types[OLD].kind == RR_TYPE_FLAG &&
                                measure->types[NEWER].kind == RR_TYPE_FLAG,
                     .is_obscure = measure->types[NEWER].kind == RR_TYPE_POINT || measure->starts_apart,
                     .has_mean = reads_amounts(measure),
                     .means = {measure->means[OLD] / unit, measure->means[NEWER] / unit},
                     .unit = unit == RR_INCH         ? "\""
                             : unit == RR_CENTIMETRE ? "cm"
                                                     : ""};
    if (figure.name == NULL)
        figure.name = result_name(setup->usage->procedures[NEWER]);
    const Distribution *distributions = measure->distributions;
    for (size_t next[VERSIONS] = {0};
         next[OLD] < distributions[OLD].count || next[NEWER] < distributions[NEWER].count;) {
        double keys[VERSIONS];
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            keys[which] = next[which] < distributions[which].count
                              ? distributions[which].items[next[which]].key
                              : INFINITY;
        Outcome outcome = {0};
        for (VersionIndex which = OLD; which < VERSIONS; which++) {
            if (keys[which] > keys[other_version(which)])
                continue;
            const ValueChance *chance = &distributions[which].items[next[which]++];
            outcome.name = value_text(setup, which, measure->types[which], chance->value);
            outcome.is_number = fabs(chance->key) <= RR_LARGEST;
            outcome.number = chance->key / unit;
            outcome.p[which] = chance->p;
        }
        PUSH(setup->versions->arena, figure.outcomes, outcome);
    }
    return figure;
}

static const char *reason_of(const Measurements *measurements, VerdictKind kind)
{
    VersionIndex which = kind == VERDICT_NOW_REFUSED || kind == VERDICT_NOW_FAILS ? NEWER : OLD;
    const RrError *error = &measurements->errors[which];
    const Versions *versions = measurements->setup.versions;
    const char *text = concerns_a_need(kind) ? rr_site(versions->of[which].module, error->site)->label : NULL;
    return arena_format(versions->arena, "%s", text != NULL ? text : error->message);
}

/* The result, or failing that the first thing that is left to chance. */
static const Measure *first_uncertain_measure(const Measurements *measurements)
{
    const Measure *measures = measurements->measures.items;
    for (const Measure *measure = measures; measure < measures + measurements->measures.count; measure++)
        if (measure->kind == MEASURE_RESULT ||
            measure->distributions[OLD].count + measure->distributions[NEWER].count > 1)
            return measure;
    return measures;
}

Shift *describe_group(Explorer *explorer, const Group *group, Editions *editions)
{
    Measurements *measurements = &explorer->measurements;
    SituationSetup *setup = &measurements->setup;
    Arena *arena = setup->versions->arena;
    Shift *shift = NEW(arena, Shift);
    *shift = (Shift){.kind = group->verdict.kind,
                     .conditions = find_conditions(explorer, group),
                     .situations = group->situations,
                     .distance = group->verdict.distance};
    for (size_t i = 0; i < setup->size; i++)
        shift->has_stand_in |= setup->dimensions[i].levels.items[group->picks[i]].is_stand_in;
    setup->words = shift->words;
    set_up_situation(setup, group->picks);
    setup->words = NULL;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        join_set_words(arena, setup->usage->procedures[which], &shift->words[which]);
    measure_situation(measurements);
    const Measure *const first =
        shift->kind == VERDICT_SHIFTED ? &measurements->measures.items[group->verdict.measure] : NULL;
    shift->causes = test_causes(editions, measurements, first, shift->has_stand_in);
    if (shift->kind != VERDICT_SHIFTED) {
        shift->reason = reason_of(measurements, shift->kind);
        if (measurements->measures.count > 0 && concerns_a_need(shift->kind))
            PUSH(arena, shift->figures, make_figure(setup, first_uncertain_measure(measurements)));
        return shift;
    }
    for (size_t i = 0; i < measurements->measures.count; i++)
        if (measurements->measures.items[i].distance > 0)
            PUSH(arena, shift->figures, make_figure(setup, &measurements->measures.items[i]));
    double unit = unit_size(setup, &measurements->measures.items[group->verdict.measure]);
    shift->least_gain = group->least_gain / unit;
    shift->most_gain = group->most_gain / unit;
    return shift;
}
