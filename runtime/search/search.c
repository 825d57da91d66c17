/* Chooses among options by successive halving: all get a few trial games on the same luck, the worse half
 * is dropped, and so on. The tactics' own pick stays in to the end, and is given up only on good evidence,
 * since in a long game most of the difference between two trials is noise. */
#include "search/search.h"

#include "core/state.h"
#include "search/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 24, TRIALS_PER_CANDIDATE = 12, TRIALS_TO_TELL_APART = 8 };
/* The default budget falls as the armies grow, because each trial is longer and there are more choices. */
enum { DEFAULT_WORK = 4800, LEAST_DEFAULT_BUDGET = 16, MOST_DEFAULT_BUDGET = 600 };

/* The standard errors by which an option must beat one that the tactics score higher. */
static const double CLEAR_EVIDENCE = 1.0;

typedef struct {
    RrOption option;
    uint64_t lot;              /* It settles ties. */
    double gain, squared_gain; /* Over the first candidate, added up over the trials. */
} Candidate;

struct RrSearch {
    RrTrial trial;
    Candidate *candidates;
};

typedef struct {
    RrTrial *trial;
    const RrGame *position;
    uint64_t seed;
    Candidate *candidates; /* The first is the tactics' pick. */
    int32_t count, trials;
    bool any_differ;
} Contest;

RrSearch *rr_search_new(const RrModule *module)
{
    RrSearch *search = calloc(1, sizeof *search);
    if (search == NULL)
        return NULL;
    search->trial.game = rr_game_new(module);
    search->candidates = calloc((size_t)module->max_options + 1, sizeof *search->candidates);
    if (search->trial.game != NULL && search->candidates != NULL)
        return search;
    rr_search_free(search);
    return NULL;
}

void rr_search_free(RrSearch *search)
{
    if (search == NULL)
        return;
    rr_game_free(search->trial.game);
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
        contest->any_differ |= gain != 0;
        any_played |= worth >= 0;
    }
    return any_played;
}

static void run_contest(Contest *contest, int32_t budget)
{
    int32_t rounds = 1;
    for (int32_t rivals = contest->count - 1; rivals > 1; rivals = (rivals + 1) / 2)
        rounds++;
    for (; rounds > 0; rounds--) {
        const int32_t trials = clamp(budget / rounds / contest->count, 1, budget + contest->count);
        for (int32_t i = 0; i < trials; i++) {
            if (!try_each(contest) || (!contest->any_differ && contest->trials >= TRIALS_TO_TELL_APART))
                return;
        }
        budget = clamp(budget - trials * contest->count, 0, budget);
        qsort(contest->candidates + 1, (size_t)contest->count - 1, sizeof *contest->candidates, by_gain);
        contest->count = 1 + contest->count / 2;
    }
}

static const Candidate *verdict(const Contest *contest)
{
    const Candidate *pick = &contest->candidates[0];
    const Candidate *rival = &contest->candidates[1];
    const double error = sqrt(fmax(rival->squared_gain - rival->gain * rival->gain / contest->trials, 0));
    const double needed = rival->option.score < pick->option.score ? CLEAR_EVIDENCE * error : 0;
    return rival->gain > needed ? rival : pick;
}

RrValue rr_search_choose(RrSearch *search, const RrGame *game, int32_t budget, uint64_t seed)
{
    if (budget == RR_DEFAULT_BUDGET)
        budget = clamp(DEFAULT_WORK / (game->module->declared_units + 1), LEAST_DEFAULT_BUDGET,
                       MOST_DEFAULT_BUDGET);
    Contest contest = {.trial = &search->trial,
                       .position = game,
                       .seed = seed_for_position(game, seed),
                       .candidates = search->candidates};
    enter_candidates(&contest, budget);
    if (contest.count == 1)
        return value_of(&contest.candidates[0]);
    run_contest(&contest, budget);
    return value_of(verdict(&contest));
}
