/* Decides how far to explore, solves what was found, and hands back the outcomes in order. */
#include "odds/evaluator.h"
#include "odds/flow.h"
#include "odds/walk.h"

#include <stdlib.h>
#include <string.h>

/* The walk stops for a survey each time that it has grown this much. */
enum { FIRST_SURVEY = 40000, GROWTH = 4, FEW_TIMES = 8 };

/* Exploring ends when two surveys running leave less than NEGLIGIBLE unresolved, or when a limit is reached
 * with less than TOLERABLE. States that are reached less often than UNLIKELY are then cut. */
static const double TOLERABLE = 1e-6;
static const double UNLIKELY = 1e-16;

/* ---- Outcomes ---- */

/* Each row is stored after its width, which is how the comparison knows it. */
static void add_outcome(const Work *work, const int32_t *values, RrChance chance, uint64_t times)
{
    RrOdds *odds = work->odds;
    int32_t *row = NEW_ARRAY(work->heap.arena, int32_t, (size_t)odds->width + 1);
    row[0] = odds->width;
    memcpy(row + 1, values, (size_t)odds->width * sizeof *values);
    odds->outcomes[odds->count++] = (RrOutcome){row + 1, chance.p, chance.exact, times};
}

static int compare_outcomes(const void *a, const void *b)
{
    const int32_t *first = ((const RrOutcome *)a)->values;
    const int32_t *second = ((const RrOutcome *)b)->values;
    for (int32_t i = 0; i < first[-1]; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

/* ---- Working the odds out ---- */

static Components sound_components(Walk *walk)
{
    Work *work = walk->trial->work;
    Components components = find_components(work, &walk->graph);
    const uint32_t *cycle = NULL;
    size_t size = find_closed_cycle(&walk->graph, &components, &cycle);
    if (size > 0)
        work_fail(work, RR_ODDS_FAILED,
                  &(RrError){.kind = RR_ERROR_ENDLESS,
                             .site = walk_find_loop(walk, cycle, size),
                             .unit = RR_NONE,
                             .message = "this loop can go on for ever",
                             .hint = "play can reach a point from which nothing that is thrown will end it; "
                                     "check that its condition can fail"});
    return components;
}

static Masses survey(Walk *walk)
{
    Components components = sound_components(walk);
    Masses masses = flow_through(walk->trial->work, &walk->graph, &components, false);
    components_free(walk->trial->work, &components);
    return masses;
}

static double unexplored_mass(const Walk *walk, const Masses *masses)
{
    double mass = 0;
    for (uint32_t state = walk->explored; state < walk->graph.state_count; state++)
        if (walk_outcome(walk, state) == NULL)
            mass += masses->p[state];
    return mass;
}

static void cut_unlikely_states(Graph *graph, const Masses *masses)
{
    for (size_t state = 0; state < graph->state_count; state++)
        if (masses->p[state] < UNLIKELY)
            graph->states[state].distribution = NULL;
}

/* A loop that never ends and never repeats a state looks like a large calculation, but playing it tells. */
static void play_a_few_times(Walk *walk)
{
    for (uint64_t i = 0; i < FEW_TIMES; i++) {
        trial_sample(walk->trial, walk->graph.edge_count + i);
        trial_observe(walk->trial, walk->key);
        work_check(walk->trial->work);
    }
}

static RR_NORETURN void refuse_as_too_large(const Walk *walk)
{
    if (walk->graph.state_count > walk->trial->work->most_states)
        work_too_large(walk->trial->work, "these odds pass through more than %zu million different positions",
                       walk->trial->work->most_states / 1000000);
    work_too_large(walk->trial->work, "these odds take more than %g million steps to work out",
                   (double)walk->edge_goal / 1e6);
}

static void explore_enough(Walk *walk)
{
    const size_t limit = walk->trial->work->most_steps;
    bool was_settled = false;
    for (size_t goal = FIRST_SURVEY; !walk_until(walk, goal < limit ? goal : limit); goal *= GROWTH) {
        Masses masses = survey(walk);
        double unexplored = unexplored_mass(walk, &masses);
        bool is_at_limit =
            walk->graph.edge_count >= limit || walk->graph.state_count > walk->trial->work->most_states;
        bool is_enough = is_at_limit ? unexplored < TOLERABLE : was_settled && unexplored < NEGLIGIBLE;
        if (is_enough)
            cut_unlikely_states(&walk->graph, &masses);
        masses_free(&masses);
        if (is_enough)
            return;
        was_settled = unexplored < NEGLIGIBLE;
        if (!was_settled)
            play_a_few_times(walk);
        if (is_at_limit)
            refuse_as_too_large(walk);
    }
}

static void collect_outcomes(const Walk *walk, const Components *components, Masses *masses)
{
    Work *work = walk->trial->work;
    RrOdds *odds = work->odds;
    bool has_mean = work->options->exact && work->options->mean_unit != 0;
    size_t ends = 0;
    for (size_t i = 0; i < components->count; i++)
        ends += walk_outcome(walk, components->order[i]) != NULL;
    odds->outcomes = NEW_ARRAY(work->heap.arena, RrOutcome, ends);
    uint32_t first_cut = 0;
    for (size_t i = 0; i < components->count; i++) {
        uint32_t state = components->order[i];
        if (walk->graph.states[state].distribution != NULL)
            continue;
        const int32_t *values = walk_outcome(walk, state);
        if (values != NULL) {
            has_mean = has_mean && values[0] != RR_NONE;
            add_outcome(work, values, mass_read(masses, state, has_mean ? values[0] : 0), 0);
        } else if (odds->is_cut) {
            mass_add(masses, first_cut, state);
        } else {
            odds->is_cut = true;
            first_cut = state;
        }
    }
    if (odds->is_cut)
        odds->unresolved = mass_read(masses, first_cut, 0);
    else if (has_mean)
        odds->exact_mean = masses_exact_mean(masses, work->options->mean_unit);
}

static void calculate(Trial *trial)
{
    Work *work = trial->work;
    Walk walk;
    walk_start(&walk, trial);
    explore_enough(&walk);
    work->odds->steps = (int64_t)walk.graph.edge_count;
    Components components = sound_components(&walk);
    Masses masses = flow_through(work, &walk.graph, &components, work->options->exact);
    collect_outcomes(&walk, &components, &masses);
}

static void sample(Trial *trial)
{
    Work *work = trial->work;
    uint64_t samples = work->options->samples;
    size_t width = (size_t)work->odds->width;
    int32_t *observed = work_alloc(work, width, sizeof *observed);
    Tuples rows = {0};
    uint64_t *times = NULL;
    size_t capacity = 0;
    for (uint64_t number = 1; number <= samples; number++) {
        trial_sample(trial, number);
        trial_observe(trial, observed);
        size_t known = rows.count;
        uint32_t row = tuples_intern(work, &rows, observed, width);
        WORK_RESERVE(work, times, capacity, rows.count);
        times[row] = row == known ? 1 : times[row] + 1;
    }
    work->odds->outcomes = NEW_ARRAY(work->heap.arena, RrOutcome, rows.count);
    for (uint32_t row = 0; row < rows.count; row++)
        add_outcome(work, tuple_words(&rows, row), (RrChance){.p = (double)times[row] / (double)samples},
                    times[row]);
}

static void calculate_or_sample(void *context)
{
    Trial *trial = context;
    RrOdds *odds = trial->work->odds;
    trial_prepare(trial);
    if (trial->work->options->samples > 0)
        sample(trial);
    else
        calculate(trial);
    qsort(odds->outcomes, odds->count, sizeof *odds->outcomes, compare_outcomes);
}

static RrOdds find_odds(Arena *arena, Trial trial, const RrOddsOptions *options)
{
    RrOdds odds = {.width = options->observe != NULL ? options->width : 1};
    Work work = {.odds = &odds, .options = options, .heap = {.arena = arena}};
    trial.work = &work;
    const WorkEnding ending = work_run(&work, calculate_or_sample, &trial);
    rr_game_free(trial.game);
    if (ending != WORK_FINISHED)
        arena_abandon(arena, ending);
    return odds;
}

RrOdds rr_odds_of_call(Arena *arena, const RrGame *game, int32_t procedure, const RrValue *arguments,
                       const RrOddsOptions *options)
{
    return find_odds(arena, (Trial){.start = game, .procedure = procedure, .arguments = arguments}, options);
}

RrOdds rr_odds_of_answer(Arena *arena, const RrGame *game, RrValue answer, const RrOddsOptions *options)
{
    return find_odds(arena, (Trial){.start = game, .procedure = RR_NONE, .arguments = &answer}, options);
}

/* ---- Programs ---- */

typedef struct {
    Work *work;
    const RrGame *game;
    const Program *program;
} ProgramCall;

static const Distribution *observe_results(const ProgramCall *call, const Distribution *results)
{
    Work *const work = call->work;
    const RrOddsOptions *const options = work->options;
    Gathering gathering = gathering_new(work, (size_t)work->odds->width);
    int32_t *const observed = work_alloc(work, gathering.width, sizeof *observed);
    for (size_t i = 0; i < results->count; i++) {
        RrValue value;
        memcpy(&value, results->values + i * results->width, sizeof value);
        observed[0] = value.whole;
        if (options->observe != NULL)
            options->observe(options->context, call->game, RR_ENDED_CALL, value, observed);
        gather(&gathering, observed,
               options->exact ? (Weight){0, &results->ways[i], gathering.all} : (Weight){.p = results->p[i]});
    }
    if (options->exact)
        mpz_set(gathering.all, distribution_all_ways(results));
    return gathering_finish(&gathering);
}

static void evaluate(void *context)
{
    const ProgramCall *const call = context;
    Work *const work = call->work;
    RrOdds *const odds = work->odds;
    const Distribution *const rows =
        observe_results(call, evaluate_program(work, call->game->module, call->program));
    bool has_mean = work->options->exact && work->options->mean_unit != 0;
    mpz_ptr sum = work_integers(work, 2), part = sum + 1;
    odds->outcomes = NEW_ARRAY(work->heap.arena, RrOutcome, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        const int32_t *const values = rows->values + i * rows->width;
        has_mean = has_mean && values[0] != RR_NONE;
        if (has_mean) {
            mpz_mul_si(part, &rows->ways[i], values[0]);
            mpz_add(sum, sum, part);
        }
        add_outcome(work, values, answer_chance(work, rows, i), 0);
    }
    if (has_mean) {
        mpz_mul_si(part, distribution_all_ways(rows), work->options->mean_unit);
        odds->exact_mean = exact_chance(work->heap.arena, sum, part).exact;
    }
    qsort(odds->outcomes, odds->count, sizeof *odds->outcomes, compare_outcomes);
}

RrOdds rr_odds_of_program(Arena *arena, const RrGame *game, const Program *program,
                          const RrOddsOptions *options)
{
    RrOdds odds = {.width = options->observe != NULL ? options->width : 1};
    Work work = {.odds = &odds, .options = options, .heap = {.arena = arena}};
    const WorkEnding ending = work_run(&work, evaluate, &(ProgramCall){&work, game, program});
    if (ending != WORK_FINISHED)
        arena_abandon(arena, ending);
    return odds;
}

double rr_odds_mean(const RrOdds *odds, int32_t column)
{
    double sum = 0;
    double mass = 0;
    for (size_t i = 0; i < odds->count; i++) {
        const RrOutcome *outcome = &odds->outcomes[i];
        if (outcome->values[column] != RR_NONE) {
            sum += outcome->p * outcome->values[column];
            mass += outcome->p;
        }
    }
    return mass > 0 ? sum / mass : 0;
}
