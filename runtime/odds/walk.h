/* Explores the graph of a call, breadth first, by giving each paused state each of its answers. */
#ifndef RAMROD_ODDS_WALK_H
#define RAMROD_ODDS_WALK_H

#include "odds/graph.h"
#include "odds/requests.h"
#include "odds/trial.h"

enum { WALK_BATCH = 32 };

/* Where an answer led, until it is looked up. */
typedef struct {
    size_t start, length; /* Of its key. */
    uint32_t hash;
    int32_t site;
} Arrival;

typedef struct {
    Trial *trial;
    Graph graph;
    Requests requests;
    /* A state's key is its request, its stack, and each word of the game that differs from the start, as a
     * place and a value. An outcome's is RR_NONE and what was observed. */
    Tuples keys;
    Arrival arrivals[WALK_BATCH];
    int32_t *key; /* The keys of the arrivals, with room for one more. */
    size_t arrival_count, key_words, key_capacity, longest_key;
    size_t game_words; /* 0 if the call cannot change the game. */
    uint32_t explored; /* The states before this one. */
    size_t answers_done, edge_goal;
} Walk;

void walk_start(Walk *walk, Trial *trial);
/* Goes on until the graph has that many edges, or too many states. True if nothing is left to explore. */
bool walk_until(Walk *walk, size_t edges);
/* What was observed there, or NULL if the state is not an outcome. */
const int32_t *walk_outcome(const Walk *walk, uint32_t state);
/* The site of the loop that goes round these states. */
int32_t walk_find_loop(Walk *walk, const uint32_t *states, size_t count);

#endif
