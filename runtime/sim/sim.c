/* Shares a run of games among threads, so that when it stops early the games counted are the first ones.
 *
 * Each thread takes the next few games in order. Without search they are quick, and it always finishes them.
 * A game with search may take minutes, so a cancelled run abandons it, and with it every later game. Such a
 * game is therefore counted only once all those before it have ended. */
#include "sim/sim.h"

#include "core/state.h"
#include "platform/machine.h"
#include "search/search.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MATCHES = 2, CACHE_LINE = 64, CHOICES_PER_UNIT = 200 };
static const double BATCH_SECONDS = 0.0005;

typedef struct {
    RrTally tally;       /* Of one match, */
    RrPairedTally pairs; /* or of two. */
} Counts;

/* A game with search that has ended, and is not yet counted. */
typedef struct HeldGame {
    struct HeldGame *next;
    uint64_t number;
    Counts counts;
} HeldGame;

typedef struct Worker Worker;

typedef struct {
    const RrMatch *matches;
    int32_t match_count;
    const RrSimPlan *plan;
    bool has_search;
    Worker *workers; /* The first is the starting thread. */
    size_t worker_count;
    uint64_t done_before; /* By the plan's progress. */
    atomic_uint_fast64_t taken, played;
    atomic_size_t busy_threads;
    atomic_bool has_failed, is_cancelled, lacks_memory;
} Run;

struct Worker {
    _Alignas(CACHE_LINE) Run *run;
    Thread *thread;
    RrProgress progress;
    RrGame *games[MOST_MATCHES];
    RrSearch *searches[MOST_MATCHES];
    Counts counts;
    HeldGame *held;
    atomic_uint_fast64_t earliest; /* It has ended every game that it took before this one. */
    RrSimFailure failure;          /* Its game is 0 if there has been none. */
};

int32_t rr_seat_player(RrSeat seat)
{
    if (seat.kind == RR_SEAT_TACTICS)
        return seat.tactics;
    if (seat.kind == RR_SEAT_RANDOM)
        return RR_PLAYER_RANDOM;
    return seat.kind == RR_SEAT_SEARCH ? RR_PLAYER_CALLER : RR_PLAYER_PERSON;
}

void rr_take_seats(RrGame *game, const RrSeat seats[RR_MAX_SIDES])
{
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        rr_set_player(game, side, rr_seat_player(seats[side]));
        rr_set_plan(game, side, seats[side].plan);
    }
}

bool rr_has_searched_enough(RrGame *game, const RrSeat seats[RR_MAX_SIDES], int64_t choices_this_turn)
{
    if (choices_this_turn < CHOICES_PER_UNIT * ((int64_t)game->module->declared_units + 1))
        return false;
    for (RrSide side = 0; side < RR_MAX_SIDES; side++) {
        if (seats[side].kind == RR_SEAT_SEARCH)
            rr_set_player(game, side, rr_default_player(game->module));
    }
    return true;
}

/* Watches each worker. The first passes the news on to the plan's watcher, and its answer to the others. */
static bool watch_worker(void *context, const RrProgress *own)
{
    Run *run = context;
    RrProgress *progress = run->plan->progress;
    if (own == &run->workers[0].progress && progress != NULL) {
        progress->done = run->done_before + atomic_load(&run->played);
        if (!rr_may_go_on(progress))
            atomic_store(&run->is_cancelled, true);
    }
    return !atomic_load(&run->is_cancelled) && !atomic_load(&run->lacks_memory);
}

/* The game is left waiting if the run is cancelled. */
static RrStatus finish_with_search(Worker *worker, int32_t index, uint64_t seed)
{
    RrGame *game = worker->games[index];
    const RrMatch *match = &worker->run->matches[index];
    RrStatus status = RR_WAITING;
    int32_t turn = 0;
    for (int64_t choices = 0; status == RR_WAITING; choices++) {
        if (rr_turn(game) != turn) {
            turn = rr_turn(game);
            choices = 0;
        }
        if (!rr_has_searched_enough(game, match->seats, choices)) {
            RrValue answer;
            if (!rr_search_choose(worker->searches[index], game, game->request.side, seed, &worker->progress,
                                  &answer))
                break;
            rr_answer(game, answer);
        }
        status = rr_resume(game);
    }
    rr_take_seats(game, match->seats);
    return status;
}

static bool play_game(Worker *worker, int32_t match, uint64_t number)
{
    const uint64_t seed = worker->run->plan->seed;
    RrGame *game = worker->games[match];
    rr_game_reset(game, seed, number);
    RrStatus status = rr_play(game);
    if (status == RR_WAITING && worker->searches[match] != NULL)
        status = finish_with_search(worker, match, rr_search_seed(seed, number));
    if (status != RR_DONE && !worker->progress.is_cancelled) {
        worker->failure = (RrSimFailure){number, match, game->error};
        atomic_store(&worker->run->has_failed, true);
    }
    return status == RR_DONE;
}

static bool play_batch(Worker *worker, uint64_t first, uint64_t count, Counts *counts)
{
    const bool is_paired = worker->run->match_count > 1;
    for (uint64_t number = first; number < first + count; number++) {
        if (!play_game(worker, 0, number) || (is_paired && !play_game(worker, 1, number)))
            return false;
        if (is_paired)
            counts->pairs.outcomes[rr_outcome(worker->games[0])][rr_outcome(worker->games[1])]++;
        else
            rr_tally_game(&counts->tally, worker->games[0]);
    }
    return true;
}

static void add_pairs(RrPairedTally *total, const RrPairedTally *part)
{
    for (size_t row = 0; row < RR_OUTCOMES; row++) {
        for (size_t column = 0; column < RR_OUTCOMES; column++) {
            total->outcomes[row][column] += part->outcomes[row][column];
            total->games += part->outcomes[row][column];
        }
    }
}

static uint64_t first_unended_game(const Run *run)
{
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < run->worker_count; i++) {
        const uint64_t earliest = atomic_load(&run->workers[i].earliest);
        first = earliest < first ? earliest : first;
    }
    return first;
}

/* Counts the held games that come before `end`. The others are kept, or else dropped. */
static void count_held_games(Worker *worker, uint64_t end, bool keeps_others)
{
    for (HeldGame **link = &worker->held, *held; (held = *link) != NULL;) {
        if (held->number < end) {
            rr_tally_add(&worker->counts.tally, &held->counts.tally);
            add_pairs(&worker->counts.pairs, &held->counts.pairs);
        } else if (keeps_others) {
            link = &held->next;
            continue;
        }
        *link = held->next;
        rr_tally_free(&held->counts.tally);
        free(held);
    }
}

static bool play_and_hold(Worker *worker, uint64_t number)
{
    Run *run = worker->run;
    count_held_games(worker, first_unended_game(run), true);
    HeldGame *held = calloc(1, sizeof *held);
    if (held == NULL || !rr_tally_init_for(&held->counts.tally, run->matches[0].module)) {
        free(held);
        atomic_store(&run->lacks_memory, true);
        return false;
    }
    held->number = number;
    held->next = worker->held;
    worker->held = held;
    return play_batch(worker, number, 1, &held->counts);
}

/* Batches grow until sharing them out costs nothing, and stay short enough for the threads to end together.
 */
static void play_games(Worker *worker)
{
    Run *run = worker->run;
    const RrSimPlan *plan = run->plan;
    double started = platform_seconds();
    for (uint64_t size = 1; !atomic_load(&run->has_failed) && rr_may_go_on(&worker->progress);) {
        const uint64_t done = atomic_fetch_add(&run->taken, size);
        if (done >= plan->count)
            break;
        const uint64_t first = plan->first + done;
        const uint64_t count = size < plan->count - done ? size : plan->count - done;
        atomic_store(&worker->earliest, first);
        if (!(run->has_search ? play_and_hold(worker, first)
                              : play_batch(worker, first, count, &worker->counts)))
            return;
        atomic_fetch_add(&run->played, count);

        const double now = platform_seconds();
        if (now - started < BATCH_SECONDS && !run->has_search)
            size *= 2;
        started = now;
    }
    atomic_store(&worker->earliest, UINT64_MAX);
}

static void play_on_thread(void *context)
{
    Worker *worker = context;
    play_games(worker);
    atomic_fetch_sub(&worker->run->busy_threads, 1);
}

static bool needs_search(const RrMatch *match)
{
    for (RrSide side = 0; side < match->module->declared_sides; side++) {
        if (match->seats[side].kind == RR_SEAT_SEARCH)
            return true;
    }
    return false;
}

/* False if memory is short, or the run is cancelled. */
static bool init_worker(Worker *worker, Run *run)
{
    worker->run = run;
    worker->progress = (RrProgress){.watch = watch_worker, .context = run};
    for (int32_t i = 0; i < run->match_count; i++) {
        const RrMatch *match = &run->matches[i];
        worker->games[i] = rr_game_new(match->module);
        if (needs_search(match))
            worker->searches[i] = worker == run->workers ? rr_search_new(match->module, match->seats,
                                                                         run->plan->jobs, &worker->progress)
                                                         : rr_search_like(run->workers[0].searches[i]);
        if (worker->games[i] == NULL || (needs_search(match) && worker->searches[i] == NULL))
            return false;
        if (worker->searches[i] != NULL && run->worker_count > 1)
            rr_search_alone(worker->searches[i]);
        rr_take_seats(worker->games[i], match->seats);
    }
    return rr_tally_init_for(&worker->counts.tally, run->matches[0].module);
}

static void free_worker(Worker *worker)
{
    for (int32_t i = 0; i < MOST_MATCHES; i++) {
        rr_game_free(worker->games[i]);
        rr_search_free(worker->searches[i]);
    }
    rr_tally_free(&worker->counts.tally);
}

static bool start_thread(Worker *worker, Run *run)
{
    if (!init_worker(worker, run))
        return false;
    atomic_fetch_add(&run->busy_threads, 1);
    worker->thread = platform_start_thread(play_on_thread, worker);
    if (worker->thread == NULL)
        atomic_fetch_sub(&run->busy_threads, 1);
    return worker->thread != NULL;
}

/* Gives how many workers played. If there are no more threads, or no memory for them, fewer will do. */
static size_t run_workers(Run *run)
{
    Worker *workers = run->workers;
    if (!init_worker(workers, run)) {
        atomic_store(&run->lacks_memory, !workers->progress.is_cancelled);
        return 0;
    }
    size_t count = 1;
    while (count < run->worker_count && start_thread(&workers[count], run))
        count++;
    for (size_t i = count; i < run->worker_count; i++)
        atomic_store(&workers[i].earliest, UINT64_MAX);
    play_games(workers);
    /* Only this thread can learn that the others should abandon their games. */
    while (run->has_search && atomic_load(&run->busy_threads) > 0 && rr_may_go_on(&workers->progress))
        platform_pause();
    for (size_t i = 1; i < count; i++)
        platform_join_thread(workers[i].thread);
    return count;
}

static RrSimStatus simulate(Run *run, RrTally *tally, RrPairedTally *pairs, RrSimFailure *failure)
{
    const RrSimPlan *plan = run->plan;
    if (plan->count == 0)
        return RR_SIM_DONE;
    const size_t jobs = (size_t)(plan->jobs > 0 ? plan->jobs : platform_core_count());
    run->worker_count = jobs < plan->count ? jobs : (size_t)plan->count;
    run->has_search = needs_search(&run->matches[0]) || needs_search(&run->matches[run->match_count - 1]);
    run->done_before = plan->progress != NULL ? plan->progress->done : 0;
    Worker *workers = run->workers = aligned_alloc(CACHE_LINE, run->worker_count * sizeof *workers);
    if (workers == NULL)
        return RR_SIM_NO_MEMORY;
    memset(workers, 0, run->worker_count * sizeof *workers);

    const size_t count = run_workers(run);
    const uint64_t end = first_unended_game(run);
    uint64_t counted = 0;
    failure->game = 0;
    for (Worker *worker = workers; worker < workers + count; worker++) {
        /* A failure after an abandoned game is no part of the shorter run. */
        if (worker->failure.game != 0 && atomic_load(&worker->earliest) == end)
            *failure = worker->failure;
        count_held_games(worker, end, false);
        const int64_t before = tally != NULL ? tally->games : pairs->games;
        if (tally != NULL)
            rr_tally_add(tally, &worker->counts.tally);
        else
            add_pairs(pairs, &worker->counts.pairs);
        counted += (uint64_t)((tally != NULL ? tally->games : pairs->games) - before);
    }
    for (size_t i = 0; i < run->worker_count; i++)
        free_worker(&workers[i]);
    free(workers);
    if (plan->progress != NULL)
        plan->progress->done = run->done_before + counted;

    if (atomic_load(&run->lacks_memory))
        return RR_SIM_NO_MEMORY;
    if (failure->game != 0)
        return RR_SIM_FAILED;
    return counted < plan->count ? RR_SIM_STOPPED : RR_SIM_DONE;
}

RrSimStatus rr_simulate(const RrMatch *match, const RrSimPlan *plan, RrTally *tally, RrSimFailure *failure)
{
    return simulate(&(Run){.matches = match, .match_count = 1, .plan = plan}, tally, NULL, failure);
}

RrSimStatus rr_simulate_pair(const RrMatch matches[2], const RrSimPlan *plan, RrPairedTally *tally,
                             RrSimFailure *failure)
{
    return simulate(&(Run){.matches = matches, .match_count = 2, .plan = plan}, NULL, tally, failure);
}
