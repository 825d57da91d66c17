/* A loop as a Markov chain whose states are the starts of its rounds. All that happens within a round is one
 * step, so the chain is small, and mostly has no cycle but a round that changes nothing. */
#include "odds/evaluator.h"
#include "odds/flow.h"

#include <string.h>

enum { FIRST_SURVEY = 1000, GROWTH = 4, STATE_EFFORT = 150, EDGE_EFFORT = 40, BATCH = 32 };

typedef struct {
    Evaluator *e;
    const Instruction *loop;
    const Register *columns;
    size_t width, goes_on; /* The column of the loop's condition. */
    int32_t *masks;        /* By column: 0 if it is dead once the loop has ended, or else all ones. */
    Graph graph;
    Tuples
        keys; /* State 0 leads to those that the loop starts in, and its key is too long to be met again. */
    uint32_t explored;
    /* The keys of the last edges. They are looked up together, so that their waits for memory overlap. */
    int32_t *arrivals;
    uint32_t hashes[BATCH];
    size_t arrival_count;
    Distribution **owned;
    size_t owned_count, owned_capacity;
} Chain;

static void look_up_arrivals(Chain *chain)
{
    Work *const work = chain->e->work;
    Graph *const graph = &chain->graph;
    for (size_t i = 0; i < chain->arrival_count; i++)
        tuples_fetch(&chain->keys, chain->hashes[i]);
    uint32_t *const edges = graph->edges + graph->edge_count - chain->arrival_count;
    for (size_t i = 0; i < chain->arrival_count; i++)
        edges[i] = tuples_intern_hashed(work, &chain->keys, chain->arrivals + i * chain->width, chain->width,
                                        chain->hashes[i]);
    chain->arrival_count = 0;
    WORK_RESERVE(work, graph->states, graph->state_capacity, chain->keys.count);
    while (graph->state_count < chain->keys.count)
        graph->states[graph->state_count++] = (State){0};
    if (graph->state_count > work->most_states || graph->edge_count > work->most_steps)
        work_too_large(work, "this loop passes through too many positions");
}

static void add_edge(Chain *chain)
{
    int32_t *const key = chain->arrivals + chain->arrival_count * chain->width;
    const int32_t *const values = chain->e->values;
    const int32_t all_live = values[chain->loop->a] ? -1 : 0;
    for (size_t i = 0; i < chain->width; i++)
        key[i] = values[chain->columns[i]] & (all_live | chain->masks[i]);
    chain->hashes[chain->arrival_count++] = tuples_hash(&chain->keys, key, chain->width);
    chain->graph.edge_count++;
    if (chain->arrival_count == BATCH)
        look_up_arrivals(chain);
}

static Distribution *own(Chain *chain, Distribution *distribution)
{
    if (chain->owned_count == chain->owned_capacity)
        chain->owned = work_grow(chain->e->work, chain->owned, &chain->owned_capacity, chain->owned_count + 1,
                                 sizeof(Distribution *));
    return chain->owned[chain->owned_count++] = distribution;
}

/* Gives a state an edge for each row of the joint. */
static void add_edges(Chain *chain, uint32_t state, Joint *joint)
{
    Work *const work = chain->e->work;
    Graph *const graph = &chain->graph;
    const Factor *const only = joint->count == 1 ? joint->factors[0] : NULL;
    const bool is_shared = joint->count == 0 || (only != NULL && only->own_rows == NULL);
    Distribution *const chances = is_shared ? NULL : own(chain, blank_distribution(work, 0, joint->rows));
    graph->states[state] = (State){!is_shared     ? chances
                                   : only != NULL ? only->rows
                                                  : chain->e->certainty,
                                   .first_edge = (uint32_t)graph->edge_count};
    WORK_RESERVE(work, graph->edges, graph->edge_capacity, graph->edge_count + joint->rows);
    for (size_t row = 0; joint_next(joint); row++) {
        add_edge(chain);
        if (chances != NULL && chances->ways != NULL)
            mpz_mul(&chances->ways[row], joint->weight.ways, joint->weight.times);
        else if (chances != NULL)
            chances->p[row] = joint->weight.p < LEAST_CHANCE ? LEAST_CHANCE : joint->weight.p;
    }
    if (chances != NULL && chances->ways != NULL) {
        mpz_set(distribution_all_ways(chances), joint_all_ways(joint));
        work_weigh(work, chances->ways, joint->rows * (big_size(joint_all_ways(joint)) + 4));
    }
    work_spend(work, STATE_EFFORT + joint->rows * (EDGE_EFFORT + chain->width));
}

static bool has_ended(const Chain *chain, uint32_t state)
{
    return tuple_words(&chain->keys, state)[chain->goes_on] == 0;
}

static void play_round(Chain *chain, uint32_t state)
{
    Evaluator *const e = chain->e;
    const int32_t *const key = tuple_words(&chain->keys, state);
    for (size_t i = 0; i < chain->width; i++)
        e->values[chain->columns[i]] = key[i];
    const size_t factors = e->factor_count;
    run_code(e, &chain->loop->body);
    Joint joint;
    joint_start(&joint, e);
    for (size_t i = 0; i < chain->width; i++)
        joint_include(&joint, chain->columns[i], NULL);
    add_edges(chain, state, &joint);
    joint_finish(&joint);
    drop_factors(e, factors);
}

/* Gives whether there are no more states. */
static bool explore_until(Chain *chain, size_t edges)
{
    while (chain->graph.edge_count < edges) {
        if (chain->explored == chain->graph.state_count)
            look_up_arrivals(chain);
        if (chain->explored == chain->graph.state_count)
            return true;
        if (!has_ended(chain, chain->explored))
            play_round(chain, chain->explored);
        chain->explored++;
    }
    look_up_arrivals(chain);
    return false;
}

static Masses flow(const Chain *chain, bool exact)
{
    Work *const work = chain->e->work;
    Components components = find_components(work, &chain->graph);
    const uint32_t *cycle = NULL;
    if (find_closed_cycle(&chain->graph, &components, &cycle) > 0)
        give_up(chain->e);
    const Masses masses = flow_through(work, &chain->graph, &components, exact);
    components_free(work, &components);
    return masses;
}

static bool is_nearly_over(const Chain *chain)
{
    Masses masses = flow(chain, false);
    double mass = 0;
    for (uint32_t state = chain->explored; state < chain->graph.state_count; state++)
        mass += has_ended(chain, state) ? 0 : masses.p[state];
    masses_free(&masses);
    return mass < NEGLIGIBLE;
}

/* Results that have no end are left to the module's engine, which can cut them. */
static void explore(Chain *chain)
{
    bool was_nearly_over = false;
    for (size_t goal = chain->loop->is_counted ? SIZE_MAX : FIRST_SURVEY; !explore_until(chain, goal);
         goal *= GROWTH) {
        const bool is_now = is_nearly_over(chain);
        if (is_now && was_nearly_over)
            give_up(chain->e);
        was_nearly_over = is_now;
    }
}

static Distribution *endings(const Chain *chain)
{
    Work *const work = chain->e->work;
    Masses masses = flow(chain, work->options->exact);
    uint32_t *const states = work_alloc(work, chain->graph.state_count, sizeof *states);
    size_t count = 0;
    for (uint32_t state = 1; state < chain->graph.state_count; state++)
        if (has_ended(chain, state))
            states[count++] = state;
    Distribution *const rows = blank_distribution(work, chain->width, count);
    for (size_t i = 0; i < count; i++)
        memcpy(rows->values + i * chain->width, tuple_words(&chain->keys, states[i]),
               chain->width * sizeof(int32_t));
    masses_fill(&masses, states, rows);
    masses_free(&masses);
    work_free(work, states);
    return rows;
}

Distribution *solve_loop(Evaluator *e, const Instruction *loop, Joint *start, const Register *columns,
                         size_t width)
{
    Work *const work = e->work;
    Chain chain = {.e = e, .loop = loop, .columns = columns, .width = width, .explored = 1};
    chain.masks = work_alloc(work, (1 + BATCH) * width, sizeof(int32_t));
    chain.arrivals = chain.masks + width;
    for (size_t i = 0; i < width; i++) {
        chain.goes_on = columns[i] == loop->a ? i : chain.goes_on;
        chain.masks[i] = -1;
        for (size_t j = 0; j < loop->dying.count; j++)
            chain.masks[i] = loop->dying.items[j] == columns[i] ? 0 : chain.masks[i];
    }
    tuples_intern(work, &chain.keys, chain.masks, width + 1);
    WORK_RESERVE(work, chain.graph.states, chain.graph.state_capacity, 1);
    chain.graph.state_count = 1;
    add_edges(&chain, 0, start);
    explore(&chain);
    Distribution *const rows = endings(&chain);
    for (size_t i = 0; i < chain.owned_count; i++)
        discard_distribution(work, chain.owned[i]);
    tuples_free(work, &chain.keys);
    void *blocks[] = {chain.masks, chain.owned, chain.graph.states, chain.graph.edges};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        work_free(work, blocks[i]);
    return rows;
}
