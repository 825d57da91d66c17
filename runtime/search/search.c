/* Chooses among options in rounds: all get a few trial games on the same luck, those that lag behind the
 * tactics' own pick drop out, and the rest get more. The pick is given up only on good evidence, since most
 * of the difference between two trials is noise. Most choices hardly matter, and their comparison ends early.
 */
#include "search/search.h"

#include "core/state.h"
#include "search/poll.h"
#include "search/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 24, TRIALS_PER_CANDIDATE = 12, FIRST_ROUND = 4 };
/* The default budget falls as the armies grow, because each trial is longer and there are more choices.
 * Trials between random players are slow and crude, and many of them gain little. */
enum { DEFAULT_WORK = 100000, LEAST_BUDGET = 16, MOST_BUDGET = 2000, MOST_BUDGET_WITHOUT_TACTICS = 200 };
enum { HORIZON = 4, HORIZON_WITH_MANY_UNITS = 2, MANY_UNITS = 64 };

/* By how many baseline errors a rival must lead the pick: to stay in at the start, to win at the
 * end, and more than that to win outright. */
static const double LEAD_TO_START = -1;
static const double LEAD_TO_WIN = 1.5;
static const double FURTHER_LEAD_TO_STOP = 1.5;
/* A few trials understate the error, so this much more is asked for, divided by their number. */
static const double LEAD_FOR_FEW_TRIALS = 12;

typedef struct {
    RrOption option;
    uint64_t tie_break;
    double gain, squared_gain; /* Over the first candidate, added up over the trials. */
} Candidate;

struct RrSearch {
    RrTrial trial;
    RrEvaluator *own_evaluator; /* NULL if it borrows one. */
    Candidate *candidates;
};

typedef struct {
    RrTrial *trial;
    const RrGame *position;
    uint64_t seed;
    Candidate *candidates; /* The first is the tactics' pick. */
    int32_t count, trials;
    RrPoll poll;
} Comparison;

static RrSearch *new_search(const RrModule *module, const RrEvaluator *borrowed, RrProgress *progress)
{
    RrSearch *search = calloc(1, sizeof *search);
    if (search == NULL)
        return NULL;
    search->own_evaluator = borrowed == NULL ? rr_evaluator_new(module, progress) : NULL;
    search->trial.game = rr_game_new(module);
    search->trial.evaluator = borrowed != NULL ? borrowed : search->own_evaluator;
    search->trial.horizon = module->declared_units > MANY_UNITS ? HORIZON_WITH_MANY_UNITS : HORIZON;
    search->candidates = calloc((size_t)module->max_options + 1, sizeof *search->candidates);
    if (search->trial.game != NULL && search->trial.evaluator != NULL && search->candidates != NULL)
        return search;
    rr_search_free(search);
    return NULL;
}

RrSearch *rr_search_new(const RrModule *module, RrProgress *progress)
{
    return new_search(module, NULL, progress);
}

RrSearch *rr_search_like(const RrSearch *other)
{
    return new_search(other->trial.game->module, other->trial.evaluator, NULL);
}

void rr_search_free(RrSearch *search)
{
    if (search == NULL)
        return;
    rr_game_free(search->trial.game);
    rr_evaluator_free(search->own_evaluator);
    free(search->candidates);
    free(search);
}

uint64_t rr_search_seed(uint64_t run_seed, uint64_t number)
{
    return rr_mix(rr_mix(0, run_seed), number);
}

/* Nothing here comes from the game's own streams, so the search cannot see the dice to come. */
static uint64_t seed_for_position(const RrGame *game, uint64_t seed)
{
    seed = rr_mix(seed, (uint64_t)game->request.site << 32 | (uint32_t)game->request.unit);
    for (size_t offset = 0; offset + sizeof(uint32_t) <= game->module->layout.stack;
         offset += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, rr_state_view(game, offset), sizeof word);
        seed = rr_mix(seed, word);
    }
    return seed;
}

static int32_t clamp(int32_t value, int32_t least, int32_t most)
{
    value = value > least ? value : least;
    return value < most ? value : most;
}

static int by_score(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->option.score != b->option.score)
        return a->option.score > b->option.score ? -1 : 1;
    return (a->tie_break > b->tie_break) - (a->tie_break < b->tie_break);
}

static int by_gain(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->gain != b->gain)
        return a->gain > b->gain ? -1 : 1;
    return by_score(a, b);
}

static RrValue value_of(const Candidate *candidate)
{
    return (RrValue){.point = candidate->option.value.point};
}

static void list_candidates(Comparison *comparison, int32_t budget)
{
    const RrRequest *request = &comparison->position->request;
    for (int32_t i = 0; i < request->option_count; i++)
        comparison->candidates[i] =
            (Candidate){request->options[i], rr_mix(~comparison->seed, (uint64_t)i), 0, 0};
    qsort(comparison->candidates, (size_t)request->option_count, sizeof *comparison->candidates, by_score);
    comparison->count =
        clamp(request->option_count, 1, clamp(budget / TRIALS_PER_CANDIDATE, 2, MOST_CANDIDATES));
}

/* Gives every candidate one trial. False if the rules fail whatever is chosen, or if it is cancelled. */
static bool try_each(Comparison *comparison)
{
    const uint64_t luck = rr_mix(comparison->seed, (uint64_t)comparison->trials++);
    double baseline = 0;
    bool any_played = false;
    for (int32_t i = 0; i < comparison->count; i++) {
        if (!rr_poll(&comparison->poll))
            return false;
        Candidate *candidate = &comparison->candidates[i];
        const double worth =
            rr_try_option(comparison->trial, comparison->position, value_of(candidate), luck);
        baseline = i == 0 ? worth : baseline;
        /* A fault in the rules is no reason to prefer an option or to shun it: the author should meet it. */
        const double gain = worth < 0 || baseline < 0 ? 0 : worth - baseline;
        candidate->gain += gain;
        candidate->squared_gain += gain * gain;
        any_played |= worth >= 0;
    }
    return any_played;
}

/* The error allows for one more trial with no gain, so that a few alike do not pass for certainty. */
static bool leads_by(const Comparison *comparison, const Candidate *rival, double errors)
{
    const double error =
        sqrt(fmax(rival->squared_gain - rival->gain * rival->gain / (comparison->trials + 1), 0));
    return rival->gain > errors * error;
}

/* A rival that the tactics like as much as their pick needs only to be ahead. */
static double lead_to_win(const Comparison *comparison, const Candidate *rival)
{
    const bool is_liked_as_much = rival->option.score >= comparison->candidates[0].option.score;
    return is_liked_as_much ? 0 : LEAD_TO_WIN + LEAD_FOR_FEW_TRIALS / comparison->trials;
}

/* More is asked of the rivals as `share_done` goes from 0 to 1. Those that stay are left best first. */
static void drop_weak_rivals(Comparison *comparison, double share_done)
{
    int32_t kept = 1;
    for (int32_t i = 1; i < comparison->count; i++) {
        const Candidate *rival = &comparison->candidates[i];
        const double goal = share_done < 1 ? fmin(lead_to_win(comparison, rival), LEAD_TO_WIN)
                                           : lead_to_win(comparison, rival);
        if (leads_by(comparison, rival, LEAD_TO_START + (goal - LEAD_TO_START) * sqrt(share_done)))
            comparison->candidates[kept++] = *rival;
    }
    comparison->count = kept;
    qsort(comparison->candidates + 1, (size_t)comparison->count - 1, sizeof *comparison->candidates, by_gain);
}

static bool has_clear_winner(const Comparison *comparison)
{
    const double lead = LEAD_TO_WIN + FURTHER_LEAD_TO_STOP + LEAD_FOR_FEW_TRIALS / comparison->trials;
    return comparison->count == 2 && comparison->trials > FIRST_ROUND &&
           leads_by(comparison, &comparison->candidates[1], lead);
}

static const Candidate *best_candidate(Comparison *comparison, int32_t budget)
{
    const int32_t likely_trials = budget / 3 + 1;
    for (int32_t round_end = FIRST_ROUND; comparison->count > 1 && budget > 0; round_end += round_end / 2) {
        while (comparison->trials < round_end && budget > 0)
            budget = try_each(comparison) ? budget - comparison->count : 0;
        drop_weak_rivals(comparison, budget > 0 ? fmin((double)comparison->trials / likely_trials, 1) : 1);
        if (has_clear_winner(comparison))
            break;
        comparison->count =
            clamp(comparison->count, 1, clamp(budget / comparison->trials, 2, MOST_CANDIDATES));
    }
    return &comparison->candidates[comparison->count > 1];
}

static int32_t default_budget(const RrModule *module)
{
    const int32_t units = module->declared_units + 1;
    return clamp(DEFAULT_WORK / units / units, LEAST_BUDGET,
                 module->tactics_count > 0 ? MOST_BUDGET : MOST_BUDGET_WITHOUT_TACTICS);
}

bool rr_search_choose(RrSearch *search, const RrGame *game, int32_t budget, uint64_t seed,
                      RrProgress *progress, RrValue *answer)
{
    if (budget == RR_DEFAULT_BUDGET)
        budget = default_budget(game->module);
    Comparison comparison = {.trial = &search->trial,
                             .position = game,
                             .seed = seed_for_position(game, seed),
                             .candidates = search->candidates,
                             .poll = {.progress = progress}};
    list_candidates(&comparison, budget);
    const Candidate *best = best_candidate(&comparison, budget);
    if (!rr_poll(&comparison.poll))
        return false;
    *answer = value_of(best);
    return true;
}
