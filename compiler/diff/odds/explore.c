/* The plainest situations go first. Then come all the rest if there is time for them, and otherwise a sample
 * that is the same on every run. */
#include "diff/odds/explore.h"

#include "diff/changes/affected.h"
#include "ramrod_inline.h"

#include <math.h>
#include <string.h>

enum {
    LOOK_EFFORT = 600,
    EFFORT_BETWEEN_REPORTS = 1000000,
    LEAST_TRIED = 24,
    MOST_TOO_LARGE = 3,
    MOST_GROUPS = 200
};

static const SituationSetup *setup_of(const Explorer *explorer)
{
    return &explorer->measurements.setup;
}

Pick *copy_picks(const Explorer *explorer, const Pick *picks)
{
    const SituationSetup *setup = setup_of(explorer);
    Pick *copy = NEW_ARRAY(setup->versions->arena, Pick, setup->size + 1);
    return picks != NULL ? memcpy(copy, picks, setup->size) : copy;
}

size_t intricacy(const Explorer *explorer, const Pick *picks)
{
    enum { WORD = 10000, NAMED_UNIT = 5000 };
    const SituationSetup *setup = setup_of(explorer);
    size_t sum = 0;
    for (size_t i = 0; i < setup->size; i++) {
        const Dimension *dimension = &setup->dimensions[i];
        bool is_needed = dimension->input->kind == INPUT_PARAMETER && dimension->levels.items[0].is_given;
        sum += picks[i] + (picks[i] != 0 && !is_needed ? (dimension->is_contrived ? CONTRIVED : WORD) : 0U) +
               (is_scenario_unit(&dimension->levels.items[picks[i]]) ? NAMED_UNIT : 0U);
    }
    return sum;
}

bool in_same_group(Verdict a, Verdict b)
{
    return a.kind == b.kind && a.causes == b.causes && a.measure == b.measure && a.direction == b.direction;
}

static void file_verdict(Explorer *explorer, Verdict verdict, const Pick *picks)
{
    Arena *arena = setup_of(explorer)->versions->arena;
    explorer->counts[verdict.kind]++;
    if (!is_difference(verdict.kind))
        return;
    EACH (Group, group, explorer->groups) {
        if (!in_same_group(group->verdict, verdict))
            continue;
        group->situations++;
        group->least_gain = fmin(group->least_gain, verdict.mean_gain);
        group->most_gain = fmax(group->most_gain, verdict.mean_gain);
        if (intricacy(explorer, picks) < intricacy(explorer, group->picks)) {
            group->verdict = verdict;
            memcpy(group->picks, picks, setup_of(explorer)->size);
        }
        return;
    }
    Group *group = NEW(arena, Group);
    *group = (Group){verdict, copy_picks(explorer, picks), setup_of(explorer)->size,
                     1,       verdict.mean_gain,           verdict.mean_gain};
    if (explorer->groups.count < MOST_GROUPS)
        PUSH(arena, explorer->groups, group);
}

static void report_progress(Explorer *explorer)
{
    const Compilation *const c = setup_of(explorer)->versions->c;
    const int64_t effort = explorer->measurements.effort, told = explorer->told_effort;
    if (effort - told < EFFORT_BETWEEN_REPORTS)
        return;
    if (told < explorer->allowance)
        c->progress->done += (uint64_t)((effort < explorer->allowance ? effort : explorer->allowance) - told);
    explorer->told_effort = effort;
    stop_if_cancelled(c);
}

/* The situation must be set up. */
static Verdict judge_setup(Explorer *explorer, Pick *picks)
{
    const SituationSetup *setup = setup_of(explorer);
    Arena *arena = setup->versions->arena;
    explorer->measurements.effort += LOOK_EFFORT;
    report_progress(explorer);
    /* As a key, the picks are a string. */
    char *key = (char *)copy_picks(explorer, picks);
    for (size_t i = 0; i < setup->size; i++)
        key[i]++;
    Verdict *verdict = table_get(&explorer->verdicts, key);
    if (verdict != NULL)
        return *verdict;
    if (!explorer->is_searching && explorer->measurements.effort > explorer->last_effort)
        return (Verdict){.kind = VERDICT_TOO_LARGE};
    verdict = NEW(arena, Verdict);
    *verdict = measure_situation(&explorer->measurements);
    table_put(arena, &explorer->verdicts, key, verdict);
    if (explorer->is_searching)
        file_verdict(explorer, *verdict, picks);
    return *verdict;
}

Verdict judge_situation(Explorer *explorer, Pick *picks)
{
    set_up_situation(&explorer->measurements.setup, picks);
    return judge_setup(explorer, picks);
}

/* ---- The search ---- */

static bool can_go_on(const Explorer *explorer, int64_t effort)
{
    if (explorer->counts[VERDICT_TOO_LARGE] >= MOST_TOO_LARGE)
        return explorer->measurements.effort < effort;
    return explorer->measurements.effort < effort ||
           (explorer->verdicts.count < LEAST_TRIED && explorer->measurements.effort < 4 * effort);
}

/* Each level of each dimension, with all the others at their plainest. */
static void try_one_at_a_time(Explorer *explorer, int64_t effort)
{
    const SituationSetup *setup = setup_of(explorer);
    Pick *picks = copy_picks(explorer, NULL);
    judge_situation(explorer, picks);
    for (size_t i = 0; i < setup->size; i++) {
        for (size_t level = 1; level < setup->dimensions[i].levels.count && can_go_on(explorer, effort);
             level++) {
            picks[i] = (Pick)level;
            judge_situation(explorer, picks);
        }
        picks[i] = 0;
    }
}

/* A field's own value is nearly always one of its levels already. */
static double count_situations(const SituationSetup *setup)
{
    double count = 1;
    for (size_t i = 0; i < setup->size; i++) {
        size_t levels = setup->dimensions[i].levels.count;
        count *=
            (double)(setup->dimensions[i].input->kind == INPUT_FIELD && levels > 2 ? levels - 1 : levels);
    }
    return count;
}

/* Counts on from the dimension at `place`, like an odometer. False when it has come round. */
static bool advance(const SituationSetup *setup, Pick *picks, size_t place)
{
    for (size_t i = setup->size; i-- > 0;) {
        if (i <= place && picks[i] + 1U < setup->dimensions[i].levels.count) {
            picks[i]++;
            return true;
        }
        picks[i] = 0;
    }
    return false;
}

static bool try_all(Explorer *explorer, int64_t effort)
{
    SituationSetup *setup = &explorer->measurements.setup;
    Pick *picks = copy_picks(explorer, NULL);
    Pick *trial = copy_picks(explorer, NULL);
    size_t idle = 0;
    do {
        if (!can_go_on(explorer, effort))
            return false;
        idle = set_up_situation(setup, memcpy(trial, picks, setup->size));
        if (idle == setup->size)
            judge_setup(explorer, trial);
    } while (advance(setup, picks, idle));
    return true;
}

static bool is_concerned(const CauseSearch *search, const Ruleset *rules, VersionIndex which,
                         const Member *member)
{
    for (size_t i = 0; i < search->candidates.count; i++) {
        const CandidateCause *candidate = &search->candidates.items[i];
        const Rule *special = candidate->specials[which];
        bool holds_things =
            member->family->index == RR_FAMILY_UNIT || member->family->index == RR_FAMILY_TROOP;
        if (candidate->members[which] != NULL
                ? member == candidate->members[which] ||
                      (holds_things && is_or_has(rules, member, candidate->members[which]))
                : special != NULL && holds_things && member->specials[special->special_index])
            return true;
    }
    return false;
}

/* The levels to draw from. A troop is there twice as often as a scenario's unit, and whatever a change
 * concerns makes up half of them. */
static Numbers weigh_levels(const Explorer *explorer, const Dimension *dimension)
{
    const Versions *versions = setup_of(explorer)->versions;
    Numbers pool = {0};
    Numbers concerned = {0};
    for (int32_t i = 0; i < (int32_t)dimension->levels.count; i++) {
        const Level *level = &dimension->levels.items[i];
        for (int copies = is_scenario_unit(level) ? 1 : 2; copies > 0; copies--)
            PUSH(versions->arena, pool, i);
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            if (level->members[which].count > 0 &&
                is_concerned(&explorer->measurements.search, versions->of[which].rules, which,
                             level->members[which].items[0]))
                insert_number(versions->arena, &concerned, i);
    }
    for (size_t i = 0, count = pool.count; i < count && concerned.count > 0; i++)
        PUSH(versions->arena, pool, concerned.items[i % concerned.count]);
    return pool;
}

/* Oddness is 1, 2 or 4. */
static uint32_t eighths_varied(const Dimension *dimension, uint32_t oddness)
{
    const Input *input = dimension->input;
    if (input->kind == INPUT_FIELD)
        return dimension->is_contrived ? oddness / 4 : oddness;
    return is_unit_parameter(input) ? 8 : input->kind == INPUT_GAP ? 6 : 2 * oddness;
}

/* Needs are mostly met by plain situations, and modifiers by odd ones, so it draws some of each. */
static void try_some(Explorer *explorer, int64_t effort)
{
    const SituationSetup *setup = setup_of(explorer);
    Pick *picks = copy_picks(explorer, NULL);
    Numbers *pools = NEW_ARRAY(setup->versions->arena, Numbers, setup->size + 1);
    for (size_t i = 0; i < setup->size; i++)
        pools[i] = weigh_levels(explorer, &setup->dimensions[i]);
    RrRandom random = {1};
    while (can_go_on(explorer, effort)) {
        uint32_t oddness = 1U << rr_random_below(&random, 3);
        for (size_t i = 0; i < setup->size; i++) {
            uint32_t chance = eighths_varied(&setup->dimensions[i], oddness);
            bool is_varied = rr_random_below(&random, 8) < chance;
            picks[i] =
                is_varied ? (Pick)pools[i].items[rr_random_below(&random, (uint32_t)pools[i].count)] : 0;
        }
        judge_situation(explorer, picks);
    }
}

bool explore_situations(Explorer *explorer, int64_t effort)
{
    explorer->is_searching = true;
    try_one_at_a_time(explorer, effort / 3);
    double each = (double)explorer->measurements.effort / (double)explorer->verdicts.count;
    /* A little over the allowance is a fair price for certainty. */
    bool is_whole =
        count_situations(setup_of(explorer)) * each < 1.5 * (double)effort && try_all(explorer, 2 * effort);
    if (!is_whole)
        try_some(explorer, effort);
    explorer->is_searching = false;
    return is_whole;
}

void simplify_group(Explorer *explorer, Group *group)
{
    enum { MOST_TRIES = 16 };
    const SituationSetup *setup = setup_of(explorer);
    Pick *trial = copy_picks(explorer, NULL);
    for (size_t step = 0; step < 2 * setup->size; step++) {
        size_t i = setup->size - 1 - step % setup->size;
        size_t tries =
            setup->dimensions[i].input->kind == INPUT_FIELD || step >= setup->size ? 1 : MOST_TRIES;
        for (size_t level = 0; level < group->picks[i] && level < tries; level++) {
            memcpy(trial, group->picks, setup->size);
            trial[i] = (Pick)level;
            Verdict verdict = judge_situation(explorer, trial);
            if (in_same_group(verdict, group->verdict)) {
                group->verdict = verdict;
                memcpy(group->picks, trial, setup->size);
            }
        }
    }
    group->least_gain = fmin(group->least_gain, group->verdict.mean_gain);
    group->most_gain = fmax(group->most_gain, group->verdict.mean_gain);
}
