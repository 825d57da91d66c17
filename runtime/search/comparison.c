/* Chooses among options in rounds: all get a few trial games on the same luck, those that lag behind the
 * doctrine's own pick drop out, and the rest get more. The pick is given up only on good evidence, since most
 * of the difference between two trials is noise. Most choices hardly matter, and their comparison ends early.
 */
#include "search/comparison.h"

#include "battlefield/plane.h"
#include "ramrod_battlefield.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CANDIDATES = 96, TRIALS_PER_CANDIDATE = 12, FIRST_ROUND = 4, LARGEST_BATCH = 384 };

/* Moves that may follow an order. The first few are always tried, and the rest as the budget allows. */
static const RrHabit SEQUELS[] = {{.aim = RR_AIM_HERE},
                                  {.aim = RR_AIM_AWAY},
                                  {.aim = RR_AIM_FOE, .gap = RR_INCH / 2},
                                  {.aim = RR_AIM_FOE, .gap = RR_INCH / 2, .quarters_unused = 2},
                                  {.aim = RR_AIM_FOE, .veer = 90},
                                  {.aim = RR_AIM_FOE, .veer = -90},
                                  {.aim = RR_AIM_FOE, .veer = 45},
                                  {.aim = RR_AIM_FOE, .veer = -45},
                                  {.aim = RR_AIM_FOE, .gap = RR_INCH / 2, .quarters_unused = 1},
                                  {.aim = RR_AIM_FOE, .gap = RR_INCH / 2, .quarters_unused = 3},
                                  {.aim = RR_AIM_AWAY, .quarters_unused = 2},
                                  {.aim = RR_AIM_FOE, .veer = 135},
                                  {.aim = RR_AIM_FOE, .veer = -135}};
enum { LEAST_SEQUELS = 3, MOST_SEQUELS = sizeof SEQUELS / sizeof *SEQUELS, TRIALS_PER_SEQUEL = 250 };
/* Of the budget, for each move that is made up. */
enum { TRIALS_PER_SCATTERED_MOVE = 70, MOST_SCATTERED_MOVES = 60 };

/* By how many standard errors a rival must lead the pick: to stay in at the start, to win at the
 * end, and more than that to win outright. */
static const double LEAD_TO_START = -1.5;
static const double LEAD_TO_WIN = 1;
static const double FURTHER_LEAD_TO_STOP = 1.5;
/* A few trials understate the error, so this much more is asked for, divided by their number. */
static const double LEAD_FOR_FEW_TRIALS = 12;
/* Against an enemy whose play is only guessed at, this much of a gain in each trial is put down to the guess.
 */
static const double GAIN_DOUBTED = 0.04;

typedef struct {
    RrOption option;
    const RrHabit *sequel;
    uint64_t tie_break;
    double gain, squared_gain; /* Over the first candidate, added up over the trials. */
} Candidate;

typedef struct {
    RrCrew *crew;
    const RrOutlook *outlook;
    uint64_t seed;
    Candidate candidates[MOST_CANDIDATES + 1]; /* The first is the doctrine's pick. */
    int32_t count, trials;
    int32_t budget; /* What is left of it. */
    double doubt;
} Comparison;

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

/* Keeps those that the tactics like best. */
static void add_rival(Comparison *comparison, RrOption option, const RrHabit *sequel, int32_t number)
{
    Candidate *const candidates = comparison->candidates;
    const Candidate rival = {option, sequel, rr_mix(~comparison->seed, (uint64_t)number), 0, 0};
    int32_t place = comparison->count;
    for (; place > 1 && by_score(&rival, &candidates[place - 1]) < 0; place--)
        candidates[place] = candidates[place - 1];
    candidates[place] = rival;
    comparison->count +=
        comparison->count < clamp(comparison->budget / TRIALS_PER_CANDIDATE, 2, MOST_CANDIDATES);
}

/* An order to move may be good only for a move that the doctrine would not make. */
static void add_sequels(Comparison *comparison)
{
    RrOption options[MOST_CANDIDATES];
    RrTrial probes[MOST_CANDIDATES];
    const int32_t count = comparison->count;
    for (int32_t i = 0; i < count; i++) {
        options[i] = comparison->candidates[i].option;
        probes[i] = (RrTrial){.luck = ~comparison->seed, .answer = &options[i], .sequel = SEQUELS};
    }
    rr_play_trials(comparison->crew, comparison->outlook, probes, count);
    const int32_t sequels = clamp(comparison->budget / TRIALS_PER_SEQUEL, LEAST_SEQUELS, MOST_SEQUELS);
    for (int32_t i = 0; i < count * sequels; i++) {
        if (probes[i / sequels].had_sequel)
            add_rival(comparison, (RrOption){options[i / sequels].value, RR_NONE}, &SEQUELS[i % sequels], ~i);
    }
}

/* The moves on offer mostly go as far as they can, and it may matter just where a unit stops. */
static void add_shorter_moves(Comparison *comparison, const RrQuestion *question)
{
    static const double shares[] = {0.35, 0.55, 0.75};
    const RrGrid *grid = &comparison->crew->module->grid;
    for (int32_t i = 0; i < question->request.option_count; i++) {
        const RrPoint end = question->request.options[i].value.point;
        if (end.x == RR_NONE)
            continue;
        const Vector way = minus(vector_of(end), vector_of(question->start));
        const RrPoint stop = rr_snap(grid, point_after(question->start, times(way, shares[i % 3])));
        if (!same_point(stop, end) && !same_point(stop, question->start))
            add_rival(comparison, (RrOption){{.point = stop}, RR_NONE}, NULL, ~i);
    }
}

/* A spiral of points covers all the ground within the longest move on offer, and runs on round its rim. */
static void add_scattered_moves(Comparison *comparison, const RrQuestion *question)
{
    enum { GOLDEN_ANGLE = 137 };
    double longest = 0;
    for (int32_t i = 0; i < question->request.option_count; i++) {
        const RrPoint end = question->request.options[i].value.point;
        if (end.x != RR_NONE)
            longest = fmax(longest, distance_between(vector_of(end), vector_of(question->start)));
    }
    const int32_t count = rr_min(comparison->budget / TRIALS_PER_SCATTERED_MOVE, MOST_SCATTERED_MOVES);
    for (int32_t i = 0; i < count && longest > 0; i++) {
        const double length = longest * fmin(1.15 * sqrt((i + 0.5) / count), 0.999);
        const RrPoint end = point_after(question->start, times(direction_of(i * GOLDEN_ANGLE), length));
        add_rival(comparison, (RrOption){{.point = end}, RR_NONE}, NULL, question->request.option_count + i);
    }
}

/* Gives every candidate some more trials. The budget is gone if the rules fail whatever is chosen, or if it
 * is cancelled. */
static void try_each(Comparison *comparison, int32_t wanted)
{
    const int32_t width = comparison->count;
    const int32_t each =
        clamp(rr_min(wanted, LARGEST_BATCH / width), 1, (comparison->budget + width - 1) / width);
    RrTrial trials[LARGEST_BATCH];
    for (int32_t i = 0; i < each * width; i++)
        trials[i] =
            (RrTrial){.luck = rr_mix(comparison->seed, (uint64_t)comparison->trials + (uint64_t)(i / width)),
                      .answer = &comparison->candidates[i % width].option,
                      .sequel = comparison->candidates[i % width].sequel};
    const bool were_played = rr_play_trials(comparison->crew, comparison->outlook, trials, each * width);
    bool any_ended = false;
    for (int32_t i = 0; were_played && i < each * width; i++) {
        const double gain = rr_gain_over(&trials[i], &trials[i - i % width]);
        comparison->candidates[i % width].gain += gain;
        comparison->candidates[i % width].squared_gain += gain * gain;
        any_ended |= trials[i].worth >= 0;
    }
    comparison->trials += each;
    comparison->budget = any_ended ? comparison->budget - each * width : 0;
}

static bool is_liked_as_much(const Comparison *comparison, const Candidate *rival)
{
    return rival->option.score >= comparison->candidates[0].option.score;
}

/* The error allows for one more trial with no gain, so that a few alike do not pass for certainty. */
static bool leads_by(const Comparison *comparison, const Candidate *rival, double errors)
{
    const double error =
        sqrt(fmax(rival->squared_gain - rival->gain * rival->gain / (comparison->trials + 1), 0));
    const double doubted = is_liked_as_much(comparison, rival) ? 0 : comparison->doubt * comparison->trials;
    return rival->gain - doubted > errors * error;
}

/* A rival that the tactics like as much as the pick needs only to be ahead. */
static double lead_to_win(const Comparison *comparison, const Candidate *rival)
{
    return is_liked_as_much(comparison, rival) ? 0 : LEAD_TO_WIN + LEAD_FOR_FEW_TRIALS / comparison->trials;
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

RrAnswer rr_compare_options(RrCrew *crew, const RrOutlook *outlook, const RrQuestion *question, RrOption pick,
                            int32_t budget, uint64_t seed)
{
    Comparison comparison = {crew, outlook, seed, {{.option = pick}}, .count = 1, .budget = budget};
    comparison.doubt = rr_plays_itself(crew->module, &outlook->seats[outlook->side]) ? GAIN_DOUBTED : 0;
    const RrOption *options = question->request.options;
    for (int32_t i = 0; i < question->request.option_count; i++) {
        if (!same_point(options[i].value.point, pick.value.point))
            add_rival(&comparison, options[i], NULL, i);
    }
    const bool has_room =
        comparison.count > 1 && (comparison.count + LEAST_SEQUELS) * TRIALS_PER_CANDIDATE <= budget;
    if (has_room && question->start.x == RR_NONE)
        add_sequels(&comparison);
    const bool may_make_up_moves = has_room && question->start.x != RR_NONE && question->request.open &&
                                   question->request.refusal == NULL;
    if (may_make_up_moves)
        add_shorter_moves(&comparison, question);
    if (may_make_up_moves && crew->module->grid.kind == RR_GRID_NONE)
        add_scattered_moves(&comparison, question);
    const int32_t likely_trials = budget / 3 + 1;
    for (int32_t end = FIRST_ROUND; comparison.count > 1 && comparison.budget > 0; end += end / 2) {
        while (comparison.trials < end && comparison.budget > 0)
            try_each(&comparison, end - comparison.trials);
        drop_weak_rivals(&comparison,
                         comparison.budget > 0 ? fmin((double)comparison.trials / likely_trials, 1) : 1);
        if (has_clear_winner(&comparison))
            break;
        comparison.count =
            clamp(comparison.count, 1, clamp(comparison.budget / comparison.trials, 2, MOST_CANDIDATES));
    }
    const Candidate *best = &comparison.candidates[comparison.count > 1];
    return (RrAnswer){best->option, best->sequel};
}
