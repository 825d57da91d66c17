/* Chooses among options by a race: all get a few trial games on the same luck, those that lag behind the
 * tactics' own pick drop out, and the rest get more. The pick is given up only on good evidence, since most
 * of the difference between two trials is noise. Most choices hardly matter, and their race ends early. */
#include "search/search.h"

#include "core/state.h"
#include "search/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 24, TRIALS_PER_CANDIDATE = 12, FIRST_HEAT = 4 };
/* The default budget falls as the armies grow, because each trial is longer and there are more choices.
 * Trials between random players are slow and crude, and many of them gain little. */
enum { DEFAULT_WORK = 100000, LEAST_BUDGET = 16, MOST_BUDGET = 2000, MOST_BUDGET_WITHOUT_TACTICS = 200 };
enum { HORIZON = 4, HORIZON_OF_A_CROWD = 2, CROWD = 64 };

/* By how many standard errors a rival must lead the pick: to stay in at the start of the race, to win at its
 * end, and more than that to win outright. */
static const double LEAD_TO_START = -1;
static const double LEAD_TO_WIN = 1.5;
static const double FURTHER_LEAD_TO_STOP = 1.5;
/* A few trials understate the error, so this much more is asked for, divided by their number. */
static const double LEAD_FOR_FEW_TRIALS = 12;

typedef struct {
    RrOption option;
    uint64_t lot;              /* It settles ties. */
    double gain, squared_gain; /* Over the first candidate, added up over the trials. */
} Candidate;

struct RrSearch {
    RrTrial trial;
    RrJudge *own_judge; /* NULL if it borrows one. */
    Candidate *candidates;
};

typedef struct {
    RrTrial *trial;
    const RrGame *position;
    uint64_t seed;
    Candidate *candidates; /* The first is the tactics' pick. */
    int32_t count, trials;
} Contest;

static RrSearch *new_search(const RrModule *module, const RrJudge *borrowed_judge)
{
    RrSearch *search = calloc(1, sizeof *search);
    if (search == NULL)
        return NULL;
    search->own_judge = borrowed_judge == NULL ? rr_judge_new(module) : NULL;
    search->trial.game = rr_game_new(module);
    search->trial.judge = borrowed_judge != NULL ? borrowed_judge : search->own_judge;
    search->trial.horizon = module->declared_units > CROWD ? HORIZON_OF_A_CROWD : HORIZON;
    search->candidates = calloc((size_t)module->max_options + 1, sizeof *search->candidates);
    if (search->trial.game != NULL && search->trial.judge != NULL && search->candidates != NULL)
        return search;
    rr_search_free(search);
    return NULL;
}

RrSearch *rr_search_new(const RrModule *module)
{
    return new_search(module, NULL);
}

RrSearch *rr_search_like(const RrSearch *other)
{
    return new_search(other->trial.game->module, other->trial.judge);
}

void rr_search_free(RrSearch *search)
{
    if (search == NULL)
        return;
    rr_game_free(search->trial.game);
    rr_judge_free(search->own_judge);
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
    return (a->lot > b->lot) - (a->lot < b->lot);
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

static void enter_candidates(Contest *contest, int32_t budget)
{
    const RrRequest *request = &contest->position->request;
    for (int32_t i = 0; i < request->option_count; i++)
        contest->candidates[i] = (Candidate){request->options[i], rr_mix(~contest->seed, (uint64_t)i), 0, 0};
    qsort(contest->candidates, (size_t)request->option_count, sizeof *contest->candidates, by_score);
    contest->count =
        clamp(request->option_count, 1, clamp(budget / TRIALS_PER_CANDIDATE, 2, MOST_CANDIDATES));
}

/* Gives every candidate one trial. False if the rules fail whatever is chosen. */
static bool try_each(Contest *contest)
{
    const uint64_t luck = rr_mix(contest->seed, (uint64_t)contest->trials++);
    double standard = 0;
    bool any_played = false;
    for (int32_t i = 0; i < contest->count; i++) {
        Candidate *candidate = &contest->candidates[i];
        const double worth = rr_try_option(contest->trial, contest->position, value_of(candidate), luck);
        standard = i == 0 ? worth : standard;
        /* A fault in the rules is no reason to prefer an option or to shun it: the author should meet it. */
        const double gain = worth < 0 || standard < 0 ? 0 : worth - standard;
        candidate->gain += gain;
        candidate->squared_gain += gain * gain;
        any_played |= worth >= 0;
    }
    return any_played;
}

/* The error allows for one more trial with no gain, so that a few alike do not pass for certainty. */
static bool leads_by(const Contest *contest, const Candidate *rival, double errors)
{
    const double error =
        sqrt(fmax(rival->squared_gain - rival->gain * rival->gain / (contest->trials + 1), 0));
    return rival->gain > errors * error;
}

/* A rival that the tactics like as much as their pick needs only to be ahead. */
static double lead_to_win(const Contest *contest, const Candidate *rival)
{
    const bool is_liked_as_much = rival->option.score >= contest->candidates[0].option.score;
    return is_liked_as_much ? 0 : LEAD_TO_WIN + LEAD_FOR_FEW_TRIALS / contest->trials;
}

/* More is asked of the rivals as `progress` goes from 0 to 1. Those that stay are left best first. */
static void drop_laggards(Contest *contest, double progress)
{
    int32_t kept = 1;
    for (int32_t i = 1; i < contest->count; i++) {
        const Candidate *rival = &contest->candidates[i];
        const double goal =
            progress < 1 ? fmin(lead_to_win(contest, rival), LEAD_TO_WIN) : lead_to_win(contest, rival);
        if (leads_by(contest, rival, LEAD_TO_START + (goal - LEAD_TO_START) * sqrt(progress)))
            contest->candidates[kept++] = *rival;
    }
    contest->count = kept;
    qsort(contest->candidates + 1, (size_t)contest->count - 1, sizeof *contest->candidates, by_gain);
}

static bool has_clear_winner(const Contest *contest)
{
    const double lead = LEAD_TO_WIN + FURTHER_LEAD_TO_STOP + LEAD_FOR_FEW_TRIALS / contest->trials;
    return contest->count == 2 && contest->trials > FIRST_HEAT &&
           leads_by(contest, &contest->candidates[1], lead);
}

static const Candidate *run_contest(Contest *contest, int32_t budget)
{
    const int32_t likely_trials = budget / 3 + 1;
    for (int32_t heat = FIRST_HEAT; contest->count > 1 && budget > 0; heat += heat / 2) {
        while (contest->trials < heat && budget > 0)
            budget = try_each(contest) ? budget - contest->count : 0;
        drop_laggards(contest, budget > 0 ? fmin((double)contest->trials / likely_trials, 1) : 1);
        if (has_clear_winner(contest))
            break;
        contest->count = clamp(contest->count, 1, clamp(budget / contest->trials, 2, MOST_CANDIDATES));
    }
    return &contest->candidates[contest->count > 1];
}

static int32_t default_budget(const RrModule *module)
{
    const int32_t units = module->declared_units + 1;
    return clamp(DEFAULT_WORK / units / units, LEAST_BUDGET,
                 module->tactics_count > 0 ? MOST_BUDGET : MOST_BUDGET_WITHOUT_TACTICS);
}

RrValue rr_search_choose(RrSearch *search, const RrGame *game, int32_t budget, uint64_t seed)
{
    if (budget == RR_DEFAULT_BUDGET)
        budget = default_budget(game->module);
    Contest contest = {.trial = &search->trial,
                       .position = game,
                       .seed = seed_for_position(game, seed),
                       .candidates = search->candidates};
    enter_candidates(&contest, budget);
    return value_of(run_contest(&contest, budget));
}
