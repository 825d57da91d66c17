/* Finds the occasions on which the two versions differ, and then tries each change by itself on just those.
 */
#include "diff/effects/effects.h"

#include "diff/effects/occasions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Work is counted in the odds engine's steps, so that it is the same on every machine. */
enum { STEPS_PER_EFFORT = 120000, BARE_RULES_FACTOR = 4, TRIAL_STEPS = 20, MOST_STEPS = 30000 };

static const double INTEREST[STAKE_KINDS] = {[STAKE_VICTOR] = 4, [STAKE_GAIN] = 2,      [STAKE_REMOVAL] = 2,
                                             [STAKE_AMOUNT] = 1, [STAKE_OUTCOME] = 0.4, [STAKE_STATE] = 0.2};
/* With bare rules, nothing says how seldom an inner action comes up. */
static const double INNER_INTEREST = 0.1;
static const double LEAST_SHIFT = 1e-9;

typedef struct {
    RrOddsStatus status;
    double *figures; /* By stake. If the action is refused, nothing happens. */
} Upshot;

typedef struct {
    const Occasion *occasion;
    Upshot upshots[VERSIONS];
} Difference;

typedef LIST(Difference) DifferenceList;

typedef struct {
    const Action *action;
    DifferenceList differences; /* Between the two versions. */
    double weight;              /* Of one occasion: its calls in a battle, or its share of those tried. */
} Sample;

static double figure_of(const Stake *stake, int32_t parts, int32_t start, int32_t end)
{
    const double scale = is_count(stake->type) ? parts : 1;
    if (stake->kind == STAKE_GAIN)
        return start == RR_NONE || end == RR_NONE ? 0 : ((double)end - start) / scale;
    if (stake->kind == STAKE_AMOUNT)
        return end == RR_NONE ? 0 : end / scale;
    return end == stake->value;
}

static Upshot try_occasion(const Editions *editions, const Edition *edition, const Action *action,
                           const Occasion *occasion, int64_t *steps)
{
    Arena *const scratch = arena_new(editions->versions->arena);
    Reading *const readings = NEW_ARRAY(scratch, Reading, action->readings.count);
    const int32_t parts = count_parts(editions->versions);
    for (size_t i = 0; i < action->readings.count; i++) {
        readings[i] = action->readings.items[i];
        readings[i].owner = occasion->units[readings[i].owner];
    }
    const Trial trial = try_situation(scratch, editions, edition, &occasion->situation, readings,
                                      action->readings.count, MOST_STEPS);
    const RrOdds *const odds = &trial.odds;
    const Upshot upshot = {odds->status, NEW_ARRAY(editions->versions->arena, double, action->stakes.count)};
    for (size_t i = 0; i < action->stakes.count; i++) {
        const Stake *const stake = &action->stakes.items[i];
        const int32_t start = trial.starts[stake->reading];
        upshot.figures[i] = odds->status == RR_ODDS_DONE ? 0 : figure_of(stake, parts, start, start);
        for (size_t j = 0; j < odds->count && odds->status == RR_ODDS_DONE; j++)
            upshot.figures[i] += odds->outcomes[j].p *
                                 figure_of(stake, parts, start, odds->outcomes[j].values[stake->reading]);
    }
    *steps += TRIAL_STEPS + (odds->status == RR_ODDS_TOO_LARGE ? MOST_STEPS : odds->steps);
    arena_free(scratch);
    return upshot;
}

static bool is_known(const Difference *difference)
{
    const RrOddsStatus old = difference->upshots[OLD].status, newer = difference->upshots[NEWER].status;
    return (old == RR_ODDS_DONE && (newer == RR_ODDS_DONE || newer == RR_ODDS_REFUSED)) ||
           (old == RR_ODDS_REFUSED && newer == RR_ODDS_DONE);
}

static bool is_refused_once(const Difference *difference)
{
    return difference->upshots[OLD].status != difference->upshots[NEWER].status;
}

/* Nobody wins or loses what does not take place. */
static double shift_of(const Action *action, const Difference *difference, size_t stake)
{
    const double shift = difference->upshots[NEWER].figures[stake] - difference->upshots[OLD].figures[stake];
    const bool is_void = is_refused_once(difference) && action->stakes.items[stake].kind == STAKE_VICTOR;
    return is_void || fabs(shift) < LEAST_SHIFT ? 0 : shift;
}

static Sample take_sample(const Editions *editions, const Action *action, uint64_t games, int64_t allowance)
{
    Sample sample = {.action = action};
    int64_t steps = 0;
    size_t known = 0;
    for (size_t i = 0; i < action->occasions.count && steps < allowance; i++) {
        Difference difference = {.occasion = action->occasions.items[i]};
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            difference.upshots[which] =
                try_occasion(editions, editions->ends[which], action, difference.occasion, &steps);
        if (!is_known(&difference))
            continue;
        known++;
        bool differs = false;
        for (size_t stake = 0; stake < action->stakes.count; stake++)
            differs |= shift_of(action, &difference, stake) != 0;
        if (differs)
            PUSH(editions->versions->arena, sample.differences, difference);
        stop_if_cancelled(editions->versions->c);
    }
    const double whole =
        games > 0          ? (double)(action->calls[OLD] + action->calls[NEWER]) / (double)(VERSIONS * games)
        : action->is_inner ? INNER_INTEREST
                           : 1;
    sample.weight = known > 0 ? whole / (double)known : 0;
    return sample;
}

static DifferenceList try_contrast(const Editions *editions, Contrast contrast, const Sample *sample)
{
    DifferenceList differences = {0};
    int64_t steps = 0;
    for (size_t i = 0; i < sample->differences.count; i++) {
        Difference difference = sample->differences.items[i];
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            if (contrast.of[which] != editions->ends[which])
                difference.upshots[which] =
                    try_occasion(editions, contrast.of[which], sample->action, difference.occasion, &steps);
        if (is_known(&difference))
            PUSH(editions->versions->arena, differences, difference);
        stop_if_cancelled(editions->versions->c);
    }
    return differences;
}

/* A shift in a chance is set against an even chance, and one in an amount against the amount. */
static double size_of(const ChangeEffect *effect, double total_shift)
{
    const StakeKind kind = effect->stake->kind;
    const double scale = kind == STAKE_GAIN || kind == STAKE_AMOUNT
                             ? fmax(1, fmax(fabs(effect->values[OLD]), fabs(effect->values[NEWER])))
                             : 0.5;
    return INTEREST[kind] * (effect->stake->is_new ? INNER_INTEREST : 1) * total_shift / scale;
}

/* It is told by the plainest occasion that shows a good part of it. */
static ChangeEffect effect_at_start(const Sample *sample, const DifferenceList *differences, size_t stake)
{
    ChangeEffect effect = {.action = sample->action, .stake = &sample->action->stakes.items[stake]};
    double total = 0, largest = 0;
    for (size_t i = 0; i < differences->count; i++) {
        const double shift = fabs(shift_of(sample->action, &differences->items[i], stake));
        /* That a shot can no longer be taken is not best told by how often it missed. */
        const bool is_idle = effect.stake->kind == STAKE_OUTCOME && is_refused_once(&differences->items[i]);
        total += shift * sample->weight * (is_idle ? 0.1 : 1);
        largest = fmax(largest, shift);
    }
    for (size_t i = 0; i < differences->count && largest > 0 && effect.occasion == NULL; i++) {
        const Difference *const difference = &differences->items[i];
        if (fabs(shift_of(sample->action, difference, stake)) < largest / 4)
            continue;
        effect.occasion = difference->occasion;
        for (VersionIndex which = OLD; which < VERSIONS; which++) {
            effect.values[which] = difference->upshots[which].figures[stake];
            effect.is_allowed[which] = difference->upshots[which].status == RR_ODDS_DONE;
        }
        effect.size = size_of(&effect, total);
    }
    return effect;
}

static bool is_of_side(const Occasion *occasion, const char *side)
{
    return side == NULL ||
           (occasion->parties[ROLE_ACTOR] != NULL && strcmp(occasion->parties[ROLE_ACTOR], side) == 0);
}

/* The mean over the occasions that it affects: those of one side or, with NULL, of all. */
static ChangeEffect effect_in_play(const Sample *sample, const DifferenceList *differences, size_t stake,
                                   const char *side)
{
    ChangeEffect effect = {
        .action = sample->action, .stake = &sample->action->stakes.items[stake], .side = side};
    for (size_t i = 0; i < differences->count; i++) {
        const Difference *const difference = &differences->items[i];
        if (shift_of(sample->action, difference, stake) == 0 || !is_of_side(difference->occasion, side))
            continue;
        /* What one version refuses can come only from the other's games. */
        const double weight = sample->weight * (is_refused_once(difference) ? VERSIONS : 1);
        effect.frequency += weight;
        for (VersionIndex which = OLD; which < VERSIONS; which++) {
            effect.values[which] += weight * difference->upshots[which].figures[stake];
            effect.is_allowed[which] |= difference->upshots[which].status == RR_ODDS_DONE;
        }
    }
    const double total = fabs(effect.values[NEWER] - effect.values[OLD]);
    for (VersionIndex which = OLD; which < VERSIONS && effect.frequency > 0; which++)
        effect.values[which] /= effect.frequency;
    effect.size = total > LEAST_SHIFT ? size_of(&effect, total) : 0;
    return effect;
}

/* Of two that are much the same, the earlier stands. */
static void keep_larger(ChangeEffect *best, ChangeEffect other)
{
    if (other.size > 1.02 * best->size)
        *best = other;
}

static ChangeEffect largest_effect(const Versions *versions, const Sample *sample,
                                   const DifferenceList *differences)
{
    const Ruleset *const rules = versions->of[NEWER].rules;
    ChangeEffect best = {0};
    for (size_t stake = 0; stake < sample->action->stakes.count; stake++) {
        if (!rules->is_scenario) {
            keep_larger(&best, effect_at_start(sample, differences, stake));
            continue;
        }
        EACH (const Member, side, family_of(rules, RR_FAMILY_SIDE)->members)
            keep_larger(&best, effect_in_play(sample, differences, stake, side->name.text));
        keep_larger(&best, effect_in_play(sample, differences, stake, NULL));
    }
    return best;
}

static ChangeList all_of(Arena *arena, const ChangeGroup *group)
{
    ChangeList all = {0};
    EACH (Change, change, group->changes)
        PUSH(arena, all, change);
    EACH (Change, helper, group->helpers)
        PUSH(arena, all, helper);
    return all;
}

bool isolate_group(Editions *editions, const ChangeGroup *group, Contrast *contrast, bool *is_undone)
{
    const ChangeList changes = all_of(editions->versions->arena, group);
    *is_undone = !make_alone(editions, &changes, contrast);
    return !*is_undone || undo_alone(editions, &changes, contrast);
}

static bool group_reaches(const Versions *versions, const Reach *reach, const ChangeGroup *group,
                          const Action *action)
{
    for (size_t i = 0; i < versions->changes.rules.count; i++)
        if (change_reaches(reach, action->procedures, i))
            EACH (const Change, change, group->changes)
                if (change == versions->changes.rules.items[i])
                    return true;
    return false;
}

static ChangeEffect weigh_group(Editions *editions, const Reach *reach, const ChangeGroup *group,
                                const Sample *samples, size_t count)
{
    ChangeEffect best = {0};
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        Contrast contrast;
        bool is_undone;
        if (sample->differences.count == 0 ||
            !group_reaches(editions->versions, reach, group, sample->action) ||
            !isolate_group(editions, group, &contrast, &is_undone) || !load_contrast(editions, contrast))
            continue;
        const DifferenceList differences = try_contrast(editions, contrast, sample);
        keep_larger(&best, largest_effect(editions->versions, sample, &differences));
    }
    best.group = group;
    return best;
}

void find_largest_effects(Editions *editions, const Reach *reach, const ActionList *actions, int32_t effort,
                          Effects *effects)
{
    const Versions *const versions = editions->versions;
    int64_t allowance = (int64_t)STEPS_PER_EFFORT * effort / (int64_t)actions->count;
    if (versions->of[NEWER].rules->is_scenario) {
        effects->trial_games = gather_played_occasions(editions, actions, effort);
    } else {
        allowance *= BARE_RULES_FACTOR;
        EACH (Action, action, *actions)
            gather_starting_occasions(editions, action, effort);
    }
    Sample *const samples = NEW_ARRAY(versions->arena, Sample, actions->count);
    for (size_t i = 0; i < actions->count; i++)
        samples[i] = take_sample(editions, actions->items[i], effects->trial_games, allowance);
    EACH (const ChangeGroup, group, effects->groups) {
        const ChangeEffect effect = group->is_tactics
                                        ? (ChangeEffect){0}
                                        : weigh_group(editions, reach, group, samples, actions->count);
        if (effect.size == 0)
            continue;
        PUSH(versions->arena, effects->largest, effect);
        ChangeEffect *const sorted = effects->largest.items;
        for (size_t i = effects->largest.count - 1; i > 0 && sorted[i - 1].size < effect.size; i--) {
            sorted[i] = sorted[i - 1];
            sorted[i - 1] = effect;
        }
    }
}
