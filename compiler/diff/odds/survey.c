/* Surveys one procedure: explores it, says how complete that was, and picks the groups worth telling. */
#include "diff/odds/sets.h"
#include "diff/odds/shifts.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 100000, LARGEST_TOLD = 3, MOST_TOLD = 8 };

static const char *find_obstacle(const Versions *versions, const InputUsage *usage,
                                 const Dimension *dimensions)
{
    if (usage->is_too_long)
        return "there is too much in it to follow";
    EACH (const Input, input, usage->inputs)
        if (dimensions[input->number].levels.count == 0)
            return arena_format(versions->arena, "there is no telling what to give for %s",
                                describe_type(versions->arena, type_of_input(input)));
    return NULL;
}

/* A default that measures the table is never used here, since its parameter is always given. */
static bool has_changed_default(const SituationSetup *setup, const CauseSearch *search)
{
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Change *change = search->candidates.items[i].change;
        if (change->declaration == setup->usage->procedures[NEWER]->node && change->kind == CHANGE_CHANGED &&
            change->nodes[NEWER]->kind == NODE_PARAMETER)
            return true;
    }
    return false;
}

static bool is_held_by_a_unit(const SituationSetup *setup, VersionIndex which, const Rule *special)
{
    for (size_t i = 0; i < setup->size && special != NULL; i++) {
        const Dimension *dimension = &setup->dimensions[i];
        for (size_t level = 0; level < dimension->levels.count && is_unit_parameter(dimension->input);
             level++)
            EACH (const Member, holder, dimension->levels.items[level].members[which])
                if (holder->specials[special->special_index])
                    return true;
    }
    return false;
}

/* A scenario may yet give a unit a special that no troop has. */
static const Rule *find_untried_special(const SituationSetup *setup, const CauseSearch *search)
{
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Rule *const *specials = search->candidates.items[i].specials;
        if (specials[NEWER] != NULL && !is_held_by_a_unit(setup, OLD, specials[OLD]) &&
            !is_held_by_a_unit(setup, NEWER, specials[NEWER]))
            return specials[NEWER];
        if (specials[NEWER] == NULL && specials[OLD] != NULL && !is_held_by_a_unit(setup, OLD, specials[OLD]))
            return specials[OLD];
    }
    return NULL;
}

/* Why a search that tried all its situations might still have missed something, or NULL. */
static const char *find_caveat(const Explorer *explorer)
{
    const Measurements *measurements = &explorer->measurements;
    const SituationSetup *setup = &measurements->setup;
    Arena *arena = setup->versions->arena;
    StringList open = {0};
    EACH (const Input, input, setup->usage->inputs)
        if (!setup->dimensions[input->number].is_complete)
            PUSH(arena, open, input->paths[version_of_input(input)]);
    if (explorer->counts[VERDICT_TOO_LARGE] > 0)
        return "some situations were too large to work out";
    if (setup->usage->procedures[OLD]->original != NULL || setup->usage->procedures[NEWER]->original != NULL)
        return "only sets of two were tried";
    if (setup->usage->uses_table)
        return "it depends on where the units stand";
    const Rule *untried = find_untried_special(setup, &measurements->search);
    if (untried != NULL)
        return arena_format(arena, "nobody here has \"%s\" to try it with", untried->name.text);
    if (open.count > 0)
        return arena_format(arena, "%s can take other values too", join_names(arena, open, "and", 2));
    if (explorer->counts[VERDICT_IMPOSSIBLE] > 0 || has_changed_default(setup, &measurements->search))
        return "it depends on the rest of the table";
    return setup->usage->caveat != NULL ? setup->usage->caveat : measurements->caveat;
}

static void judge_coverage(const Explorer *explorer, bool is_whole, Survey *survey)
{
    for (VerdictKind kind = 0; (int)kind < VERDICT_KINDS; kind++)
        survey->differing += is_difference(kind) ? explorer->counts[kind] : 0;
    survey->tried = survey->differing + explorer->counts[VERDICT_SAME];
    survey->reason = is_whole ? find_caveat(explorer) : "there are too many situations to try";
    survey->coverage = survey->reason == NULL ? COVERAGE_ALL : COVERAGE_SAMPLED;
    if (survey->tried > 0)
        return;
    survey->coverage = COVERAGE_NONE;
    survey->reason = explorer->counts[VERDICT_TOO_LARGE] > 0 ? "the odds are too large to work out here"
                                                             : "it needs a table with the armies on it";
}

static int compare_sizes(double a, double b)
{
    return fabs(a - b) <= 1e-9 * fmax(a, b) ? 0 : a > b ? -1 : 1;
}

static int by_size(const void *first, const void *second)
{
    const Group *one = *(Group *const *)first;
    const Group *other = *(Group *const *)second;
    const Verdict *a = &one->verdict;
    const Verdict *b = &other->verdict;
    if ((a->kind == VERDICT_SHIFTED) != (b->kind == VERDICT_SHIFTED))
        return a->kind == VERDICT_SHIFTED ? 1 : -1;
    if (a->measure != b->measure)
        return a->measure < b->measure ? -1 : 1;
    int order = compare_sizes(fabs(a->mean_gain), fabs(b->mean_gain));
    order = order != 0 ? order : compare_sizes(a->distance, b->distance);
    for (size_t i = 0; order == 0 && i < one->size; i++)
        order = one->picks[i] - other->picks[i];
    return order;
}

static void sort_groups(Explorer *explorer)
{
    if (explorer->groups.count > 1)
        qsort(explorer->groups.items, explorer->groups.count, sizeof *explorer->groups.items, by_size);
}

/* The group that shows a cause with the least else going on. */
static size_t clearest_group(const Explorer *explorer, Causes cause)
{
    size_t clearest = SIZE_MAX;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < explorer->groups.count; i++) {
        const Group *group = explorer->groups.items[i];
        uint64_t clutter =
            (uint64_t)__builtin_popcountll(group->verdict.causes) << 32 | intricacy(explorer, group->picks);
        if ((group->verdict.causes & cause) != 0 && clutter < least) {
            clearest = i;
            least = clutter;
        }
    }
    return clearest;
}

/* A group says little if it takes a unit that nobody fields, or if a plainer one shows the same causes at
 * work on something else. */
static bool is_outdone(const Explorer *explorer, const Group *group)
{
    size_t own = intricacy(explorer, group->picks);
    EACH (const Group, other, explorer->groups) {
        size_t others = intricacy(explorer, other->picks);
        bool tells_as_much = other->verdict.kind == group->verdict.kind &&
                             other->verdict.causes == group->verdict.causes &&
                             other->verdict.measure != group->verdict.measure;
        bool has_its_causes = (group->verdict.causes & ~other->verdict.causes) == 0;
        if ((tells_as_much && others < own) || (has_its_causes && others < CONTRIVED && own >= CONTRIVED))
            return true;
    }
    return false;
}

static void keep_groups(Explorer *explorer, const bool *is_kept)
{
    size_t kept = 0;
    for (size_t i = 0; i < explorer->groups.count; i++)
        if (is_kept[i])
            explorer->groups.items[kept++] = explorer->groups.items[i];
    explorer->groups.count = kept;
}

/* If there are many, it keeps the clearest group for each change, and the largest. */
static void keep_best_groups(Explorer *explorer)
{
    bool *is_kept = NEW_ARRAY(explorer->measurements.setup.versions->arena, bool, explorer->groups.count + 1);
    for (size_t i = 0; i < explorer->groups.count; i++)
        is_kept[i] = !is_outdone(explorer, explorer->groups.items[i]);
    keep_groups(explorer, is_kept);
    for (size_t i = 0; i < explorer->groups.count; i++)
        is_kept[i] = i < LARGEST_TOLD || explorer->groups.count <= MOST_TOLD;
    for (size_t i = 0; i < explorer->measurements.search.candidates.count; i++) {
        size_t clearest = clearest_group(explorer, (Causes)1 << i);
        if (clearest != SIZE_MAX)
            is_kept[clearest] = true;
    }
    keep_groups(explorer, is_kept);
}

/* Each group has its share of a little more effort, first to be made plain and then to be described. */
static void tell_groups(Explorer *explorer, bool is_whole, SurveyPlan plan, Survey *survey)
{
    size_t found = explorer->groups.count;
    EACH (Group, group, explorer->groups) {
        explorer->last_effort = explorer->measurements.effort + plan.effort / 3 / (int64_t)found;
        if (!is_whole)
            simplify_group(explorer, group);
    }
    sort_groups(explorer);
    if (!plan.tells_all)
        keep_best_groups(explorer);
    survey->untold = found - explorer->groups.count;
    EACH (const Group, group, explorer->groups) {
        explorer->last_effort =
            explorer->measurements.effort + plan.effort / 3 / (int64_t)explorer->groups.count;
        PUSH(explorer->measurements.setup.versions->arena, survey->shifts,
             describe_group(explorer, group, plan.editions));
        survey->distance = fmax(survey->distance, group->verdict.distance);
    }
}

void survey_procedure(const Versions *versions, SurveyPlan plan, Survey *survey)
{
    const Procedure *surveyed[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        surveyed[which] = surveyed_procedure(versions->of[which].rules, survey->procedures[which]);
    InputUsage usage = find_input_usage(versions, surveyed);
    const Dimension *dimensions = find_dimensions(versions, &usage);
    survey->reason = find_obstacle(versions, &usage, dimensions);
    if (survey->reason != NULL)
        return;
    Arena *const owner = arena_new(versions->arena);
    Explorer explorer = {.measurements = {.setup = new_setup(owner, versions, &usage, dimensions),
                                          .search = start_cause_search(versions, survey->reaching),
                                          .most_steps = MOST_STEPS + plan.effort / 1000},
                         .allowance = plan.effort};
    choose_measures(&explorer.measurements);
    bool is_whole = explore_situations(&explorer, plan.effort);
    judge_coverage(&explorer, is_whole, survey);
    tell_groups(&explorer, is_whole, plan, survey);
    arena_free(owner);
}
