/* Shares a run of games among threads. Each takes the next few games in order and always finishes what it
 * has taken, so when a run stops early the games played are the first ones. */
#include "sim/sim.h"

#include "core/state.h"
#include "search/search.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_MATCHES = 2, CACHE_LINE = 64, CHOICES_PER_UNIT = 200 };
enum { BATCH_NANOSECONDS = 500000, WATCH_NANOSECONDS = 100000000 };

typedef struct {
    const RrMatch *matches;
    int32_t match_count;
    const RrSimPlan *plan;
    atomic_uint_fast64_t taken, played;
    atomic_bool stopping;
} Run;

typedef struct {
    _Alignas(CACHE_LINE) Run *run;
    pthread_t thread;
    RrGame *games[MOST_MATCHES];
    RrSearch *searches[MOST_MATCHES];
    RrTally tally;
    RrPairedTally pairs;
    RrSimFailure failure; /* Its game is 0 if there has been none. */
    bool is_first;
} Worker;

int32_t rr_seat_player(RrSeat seat)
{
    if (seat.kind == RR_SEAT_TACTICS)
        return seat.tactics;
    if (seat.kind == RR_SEAT_RANDOM)
        return RR_PLAYER_RANDOM;
    return seat.kind == RR_SEAT_SEARCH ? RR_PLAYER_CALLER : RR_PLAYER_PERSON;
}

int32_t rr_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void seat_players(RrGame *game, const RrMatch *match)
{
    for (RrSide side = 0; side < RR_MAX_SIDES; side++)
        rr_set_player(game, side, rr_seat_player(match->seats[side]));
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

static RrStatus finish_with_search(RrGame *game, const RrMatch *match, RrSearch *search, uint64_t seed)
{
    RrStatus status = RR_WAITING;
    int32_t turn = 0;
    for (int64_t choices = 0; status == RR_WAITING; choices++) {
        if (rr_turn(game) != turn) {
            turn = rr_turn(game);
            choices = 0;
        }
        if (!rr_has_searched_enough(game, match->seats, choices))
            rr_answer(game, rr_search_choose(search, game, match->seats[game->request.side].budget, seed));
        status = rr_resume(game);
    }
    seat_players(game, match);
    return status;
}

static bool play_game(Worker *worker, int32_t match, uint64_t number)
{
    const uint64_t seed = worker->run->plan->seed;
    RrGame *game = worker->games[match];
    rr_game_reset(game, seed, number);
    RrStatus status = rr_play(game);
    if (status == RR_WAITING && worker->searches[match] != NULL)
        status = finish_with_search(game, &worker->run->matches[match], worker->searches[match],
                                    rr_search_seed(seed, number));
    if (status != RR_DONE)
        worker->failure = (RrSimFailure){number, match, game->error};
    return status == RR_DONE;
}

static bool play_batch(Worker *worker, uint64_t first, uint64_t count)
{
    const bool is_paired = worker->run->match_count > 1;
    for (uint64_t number = first; number < first + count; number++) {
        if (!play_game(worker, 0, number) || (is_paired && !play_game(worker, 1, number)))
            return false;
        if (is_paired)
            worker->pairs.outcomes[rr_outcome(worker->games[0])][rr_outcome(worker->games[1])]++;
        else
            rr_tally_game(&worker->tally, worker->games[0]);
    }
    return true;
}

/* Batches grow until sharing them out costs nothing, and stay short enough for the threads to end together.
 */
static void *work(void *context)
{
    Worker *worker = context;
    Run *run = worker->run;
    const RrSimPlan *plan = run->plan;
    int64_t started = nanoseconds();
    int64_t watched = started;
    for (uint64_t size = 1; !atomic_load(&run->stopping);) {
        const uint64_t done = atomic_fetch_add(&run->taken, size);
        if (done >= plan->count)
            break;
        const uint64_t count = size < plan->count - done ? size : plan->count - done;
        if (!play_batch(worker, plan->first + done, count))
            atomic_store(&run->stopping, true);
        const uint64_t played = atomic_fetch_add(&run->played, count) + count;

        const int64_t now = nanoseconds();
        if (now - started < BATCH_NANOSECONDS)
            size *= 2;
        started = now;
        if (worker->is_first && plan->watcher != NULL && now - watched >= WATCH_NANOSECONDS) {
            watched = now;
            if (!plan->watcher(plan->context, played))
                atomic_store(&run->stopping, true);
        }
    }
    return NULL;
}

static bool needs_search(const RrMatch *match)
{
    for (RrSide side = 0; side < match->module->declared_sides; side++) {
        if (match->seats[side].kind == RR_SEAT_SEARCH)
            return true;
    }
    return false;
}

static bool equip(Worker *worker, const Worker *first, Run *run)
{
    worker->run = run;
    for (int32_t i = 0; i < run->match_count; i++) {
        const RrMatch *match = &run->matches[i];
        worker->games[i] = rr_game_new(match->module);
        if (needs_search(match))
            worker->searches[i] =
                worker == first ? rr_search_new(match->module) : rr_search_like(first->searches[i]);
        if (worker->games[i] == NULL || (needs_search(match) && worker->searches[i] == NULL))
            return false;
        seat_players(worker->games[i], match);
    }
    return rr_tally_init_for(&worker->tally, run->matches[0].module);
}

static void dismiss(Worker *worker)
{
    for (int32_t i = 0; i < MOST_MATCHES; i++) {
        rr_game_free(worker->games[i]);
        rr_search_free(worker->searches[i]);
    }
    rr_tally_free(&worker->tally);
}

/* The starting thread is the first worker. If the system has no more threads, fewer will do. */
static size_t run_workers(Run *run, Worker *workers, size_t wanted)
{
    if (!equip(workers, workers, run))
        return 0;
    workers[0].is_first = true;
    size_t count = 1;
    while (count < wanted && equip(&workers[count], workers, run) &&
           pthread_create(&workers[count].thread, NULL, work, &workers[count]) == 0)
        count++;
    work(&workers[0]);
    for (size_t i = 1; i < count; i++)
        pthread_join(workers[i].thread, NULL);
    return count;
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

static RrSimStatus simulate(Run *run, RrTally *tally, RrPairedTally *pairs, RrSimFailure *failure)
{
    const RrSimPlan *plan = run->plan;
    size_t wanted = (size_t)(plan->jobs > 0 ? plan->jobs : rr_core_count());
    if (plan->count == 0)
        return RR_SIM_DONE;
    wanted = wanted < plan->count ? wanted : (size_t)plan->count;
    Worker *workers = aligned_alloc(CACHE_LINE, wanted * sizeof *workers);
    if (workers == NULL)
        return RR_SIM_NO_MEMORY;
    for (size_t i = 0; i < wanted; i++)
        workers[i] = (Worker){0};

    const size_t count = run_workers(run, workers, wanted);
    failure->game = 0;
    for (const Worker *worker = workers; worker < workers + count; worker++) {
        if (worker->failure.game != 0 && (failure->game == 0 || worker->failure.game < failure->game))
            *failure = worker->failure;
        if (tally != NULL)
            rr_tally_add(tally, &worker->tally);
        else
            add_pairs(pairs, &worker->pairs);
    }
    for (size_t i = 0; i < wanted; i++)
        dismiss(&workers[i]);
    free(workers);

    if (count == 0)
        return RR_SIM_NO_MEMORY;
    if (failure->game != 0)
        return RR_SIM_FAILED;
    return atomic_load(&run->played) < plan->count ? RR_SIM_STOPPED : RR_SIM_DONE;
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
