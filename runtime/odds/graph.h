/* The states that a call can pause in, and the answers that lead from one to another. */
#ifndef RAMROD_ODDS_GRAPH_H
#define RAMROD_ODDS_GRAPH_H

#include "odds/distribution.h"

typedef struct {
    /* NULL where play goes no further: at an outcome, or in a state that is not yet explored or is cut. */
    const Distribution *distribution;
    uint32_t first_edge; /* There is one for each answer. */
    int32_t site;        /* Of its request. */
} State;

/* State 0 is the first. */
typedef struct {
    State *states;
    uint32_t *edges;
    size_t state_count, edge_count;
    size_t state_capacity, edge_capacity;
} Graph;

static inline size_t edge_count(const Graph *graph, uint32_t state)
{
    return graph->states[state].distribution == NULL ? 0 : graph->states[state].distribution->count;
}

static inline const uint32_t *edges_of(const Graph *graph, uint32_t state)
{
    return graph->edges + graph->states[state].first_edge;
}

/* The strongly connected components that the first state leads to. */
typedef struct {
    uint32_t *order; /* Each component's states lie together, after all that they lead to. */
    size_t count;
    uint32_t *component; /* By state: a number that only its component has. */
} Components;

Components find_components(Work *work, const Graph *graph);
void components_free(Work *work, Components *components);

#endif
