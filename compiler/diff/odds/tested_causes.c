/* Runs the situation again on each side of each change that can reach it. */
#include "diff/odds/tested_causes.h"

#include "diff/odds/trial.h"

#include <math.h>

typedef struct {
    const Editions *editions;
    Situation situation;
    Reading reading;
    bool reads_figure;
    int64_t most_steps;
} Experiment;

static bool have_other_odds(const RrOdds *a, const RrOdds *b)
{
    const double slack = (a->is_cut ? a->unresolved.p : 0) + (b->is_cut ? b->unresolved.p : 0);
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        const int64_t one = i < a->count ? a->outcomes[i].values[0] : INT64_MAX;
        const int64_t other = j < b->count ? b->outcomes[j].values[0] : INT64_MAX;
        const double p = one <= other ? a->outcomes[i++].p : 0;
        const double q = other <= one ? b->outcomes[j++].p : 0;
        if (fabs(p - q) > 1e-9 * fmax(p, q) + slack)
            return true;
    }
    return false;
}

static bool moves_figure(const Experiment *experiment, Contrast contrast)
{
    if (!load_contrast(experiment->editions, contrast))
        return false;
    Arena *const scratch = arena_new(experiment->editions->versions->arena);
    RrOdds odds[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        odds[which] = try_situation(scratch, experiment->editions, contrast.of[which], &experiment->situation,
                                    &experiment->reading, 1, experiment->most_steps)
                          .odds;
    const bool is_known = odds[OLD].status != RR_ODDS_TOO_LARGE && odds[NEWER].status != RR_ODDS_TOO_LARGE;
    const bool moves = odds[OLD].status != odds[NEWER].status ||
                       (experiment->reads_figure && odds[OLD].status == RR_ODDS_DONE &&
                        have_other_odds(&odds[OLD], &odds[NEWER]));
    arena_free(scratch);
    return is_known && moves;
}

static Reading reading_of(const SituationSetup *setup, const Measure *measure)
{
    if (measure == NULL || measure->kind == MEASURE_RESULT)
        return (Reading){.kind = MEASURE_RESULT};
    const bool is_field = measure->kind == MEASURE_FIELD;
    const Input *const owner = is_field ? measure->input->owner : measure->input;
    return (Reading){measure->kind,
                     owner != NULL ? input_value(setup, setup->games[NEWER], NEWER, owner).whole : 0,
                     is_field ? measure->input->fields[NEWER] : NULL, measure->specials[NEWER]};
}

/* To undo the coming or going of a troop is to put its ancestor in its place, as the situation itself does.
 */
static bool is_stood_in_for(const SituationSetup *setup, const CandidateCause *candidate)
{
    const VersionIndex which = candidate->change->kind == CHANGE_ADDED ? NEWER : OLD;
    if (!is_added_or_removed(candidate->change) || candidate->change->nodes[which]->kind != NODE_TROOP)
        return false;
    EACH (const Input, input, setup->usage->inputs) {
        const RrUnit unit =
            is_unit_parameter(input) ? input_value(setup, setup->games[which], which, input).whole : RR_NONE;
        if (unit >= 0 && rr_get(setup->games[which], RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole ==
                             candidate->members[which]->index)
            return true;
    }
    return false;
}

ChangeNumbers test_causes(Editions *editions, const Measurements *measurements, const Measure *measure,
                          bool has_stand_in)
{
    const SituationSetup *const setup = &measurements->setup;
    Arena *const arena = setup->versions->arena;
    Experiment experiment = {editions, .reading = reading_of(setup, measure), measure != NULL,
                             measurements->most_steps};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        experiment.situation.procedures[which] = setup->usage->procedures[which];
        experiment.situation.states[which] = save_state(arena, setup->games[which]);
        experiment.situation.arguments[which] = setup->arguments[which];
    }
    ChangeNumbers causes = {0};
    for (size_t i = 0; i < measurements->search.candidates.count; i++) {
        const CandidateCause *const candidate = &measurements->search.candidates.items[i];
        const ChangeList alone = {&setup->versions->changes.rules.items[candidate->number], 1, 1};
        Contrast contrast;
        /* If no other change can reach the procedure, the two versions are the test. */
        if (measurements->search.candidates.count == 1 ||
            (has_stand_in && is_stood_in_for(setup, candidate)) ||
            (undo_alone(editions, &alone, &contrast) && moves_figure(&experiment, contrast)) ||
            (!has_stand_in && make_alone(editions, &alone, &contrast) && moves_figure(&experiment, contrast)))
            PUSH(arena, causes, candidate->number);
    }
    return causes;
}
