/* The engine's inner loop: restore a state, answer it, run to the next pause, and look that state up. */
#include "odds/walk.h"

#include <string.h>

enum { WORDS_A_BLOCK = 32 };

static const int32_t *words_of(const RrGame *game)
{
    return (const int32_t *)(const void *)game->core;
}

static int32_t *put_differences(const Walk *walk, int32_t *key)
{
    const int32_t *now = words_of(walk->trial->game);
    const int32_t *start = words_of(walk->trial->start);
    for (size_t block = 0; block < walk->game_words; block += WORDS_A_BLOCK) {
        size_t end = block + WORDS_A_BLOCK < walk->game_words ? block + WORDS_A_BLOCK : walk->game_words;
        if (memcmp(now + block, start + block, (end - block) * sizeof *now) == 0)
            continue;
        for (size_t i = block; i < end; i++) {
            if (now[i] != start[i]) {
                *key++ = (int32_t)i;
                *key++ = now[i];
            }
        }
    }
    return key;
}

static size_t write_key(Walk *walk, int32_t *const start)
{
    Trial *trial = walk->trial;
    int32_t *key = start;
    if (trial_is_over(trial)) {
        key[0] = RR_NONE;
        trial_observe(trial, key + 1);
        return 1 + (size_t)trial->work->odds->width;
    }
    trial_note_choice(trial);
    const int32_t *stack = trial->game->stack;
    size_t slots = (size_t)stack[0] + 1;
    *key++ = (int32_t)requests_intern(&walk->requests, trial->game);
    for (size_t i = 0; i < slots; i++)
        *key++ = stack[i];
    return (size_t)(put_differences(walk, key) - start);
}

static void note_arrival(Walk *walk)
{
    WORK_RESERVE(walk->trial->work, walk->key, walk->key_capacity, walk->key_words + walk->longest_key);
    int32_t *key = walk->key + walk->key_words;
    size_t length = write_key(walk, key);
    walk->arrivals[walk->arrival_count++] = (Arrival){
        walk->key_words, length, tuples_hash(&walk->keys, key, length), walk->trial->game->request.site};
    walk->key_words += length;
}

static uint32_t state_of(Walk *walk, const Arrival *arrival)
{
    Work *work = walk->trial->work;
    Graph *graph = &walk->graph;
    uint32_t state =
        tuples_intern_hashed(work, &walk->keys, walk->key + arrival->start, arrival->length, arrival->hash);
    if (state == graph->state_count) {
        WORK_RESERVE(work, graph->states, graph->state_capacity, graph->state_count + 1);
        graph->states[graph->state_count++] = (State){.site = arrival->site};
    }
    return state;
}

static void look_up_arrivals(Walk *walk, uint32_t *states)
{
    for (size_t i = 0; i < walk->arrival_count; i++)
        tuples_fetch(&walk->keys, walk->arrivals[i].hash);
    for (size_t i = 0; i < walk->arrival_count; i++)
        states[i] = state_of(walk, &walk->arrivals[i]);
    walk->arrival_count = walk->key_words = 0;
}

static void restore(const Walk *walk, uint32_t state)
{
    RrGame *game = walk->trial->game;
    const int32_t *key = tuple_words(&walk->keys, state);
    size_t slots = (size_t)key[1] + 1;
    for (size_t i = 0; i < slots; i++)
        game->stack[i] = key[1 + i];
    if (walk->game_words == 0)
        return;
    int32_t *words = memcpy(game->core, walk->trial->start->core, walk->game_words * sizeof *words);
    for (size_t i = 1 + slots; i < tuple_length(&walk->keys, state); i += 2)
        words[key[i]] = key[i + 1];
}

void walk_start(Walk *walk, Trial *trial)
{
    const RrModule *module = trial->start->module;
    bool changes = trial->procedure == RR_NONE || module->procedures[trial->procedure].changes_game;
    size_t longest = 1 + 2 * module->state_size / sizeof(int32_t) + (size_t)trial->work->odds->width;
    *walk = (Walk){.trial = trial,
                   .requests = {.work = trial->work},
                   .longest_key = longest,
                   .game_words = changes ? module->layout.stack / sizeof(int32_t) : 0};
    trial_begin(trial, true);
    note_arrival(walk);
    look_up_arrivals(walk, &(uint32_t){0});
}

const int32_t *walk_outcome(const Walk *walk, uint32_t state)
{
    const int32_t *key = tuple_words(&walk->keys, state);
    return key[0] == RR_NONE ? key + 1 : NULL;
}

static Request request_of(Walk *walk, uint32_t state)
{
    return requests_get(&walk->requests, (uint32_t)tuple_words(&walk->keys, state)[0]);
}

static void store_edges(Walk *walk)
{
    look_up_arrivals(walk,
                     walk->graph.edges + walk->graph.edge_count + walk->answers_done - walk->arrival_count);
}

static void add_edge(Walk *walk)
{
    note_arrival(walk);
    walk->answers_done++;
    if (walk->arrival_count == WALK_BATCH)
        store_edges(walk);
    trial_spend(walk->trial, walk->game_words);
}

static void explore_state(Walk *walk, RrGame *game, uint32_t state)
{
    Graph *graph = &walk->graph;
    Request request = request_of(walk, state);
    size_t answers = request.distribution->count;
    WORK_RESERVE(walk->trial->work, graph->edges, graph->edge_capacity, graph->edge_count + answers);
    while (walk->answers_done < answers) {
        restore(walk, state);
        give_answer(game, &request, walk->answers_done);
        rr_continue(game);
        add_edge(walk);
    }
    store_edges(walk);
    graph->states[state].distribution = request.distribution;
    graph->states[state].first_edge = (uint32_t)graph->edge_count;
    graph->edge_count += answers;
    walk->answers_done = 0;
}

/* The end of a game leaves this function at once, so it keeps its place in the walk. */
static void explore(RrGame *game, void *context)
{
    Walk *walk = context;
    const Graph *graph = &walk->graph;
    for (; walk->explored < graph->state_count; walk->explored++) {
        if (walk_outcome(walk, walk->explored) != NULL)
            continue;
        bool has_enough =
            graph->edge_count >= walk->edge_goal || graph->state_count > walk->trial->work->most_states;
        if (has_enough && walk->answers_done == 0)
            return;
        explore_state(walk, game, walk->explored);
    }
}

bool walk_until(Walk *walk, size_t edges)
{
    RrGame *game = walk->trial->game;
    walk->edge_goal = edges;
    rr_ask_for_dice(game, true);
    for (RrEscape escape; (escape = rr_guard(game, explore, walk)) != RR_RETURNED;) {
        trial_require(walk->trial, rr_status_after(game, escape));
        add_edge(walk);
    }
    return walk->explored == walk->graph.state_count;
}

/* With no steps to spare, the module fails at the first loop that it goes round or die that it throws. */
static void continue_with_no_steps(RrGame *game, void *context)
{
    (void)context;
    static const RrValue no_arguments[RR_MAX_ARGUMENTS];
    game->waiting = false;
    game->resuming = true;
    game->steps_left = 0;
    game->entry(game, no_arguments);
}

/* Callers' sites come after those of the procedures that they call. */
static int32_t outermost_loop(const RrModule *module, const bool *is_met)
{
    int32_t loop = module->site_count - 1;
    while (loop > 0 && !is_met[loop])
        loop--;
    while (loop > 0 && module->sites[loop].loop != loop && is_met[module->sites[loop].loop])
        loop = module->sites[loop].loop;
    return loop;
}

int32_t walk_find_loop(Walk *walk, const uint32_t *states, size_t count)
{
    RrGame *game = walk->trial->game;
    const RrModule *module = game->module;
    bool *is_met = work_alloc(walk->trial->work, (size_t)module->site_count, sizeof *is_met);
    for (size_t i = 0; i < count; i++) {
        Request request = request_of(walk, states[i]);
        for (size_t answer = 0; answer < request.distribution->count; answer++) {
            restore(walk, states[i]);
            give_answer(game, &request, answer);
            if (rr_guard(game, continue_with_no_steps, NULL) == RR_ESCAPED_FAILED)
                is_met[game->error.site] = module->sites[game->error.site].kind == RR_SITE_LOOP;
        }
    }
    int32_t loop = outermost_loop(module, is_met);
    return loop != 0 ? loop : walk->graph.states[states[0]].site;
}
