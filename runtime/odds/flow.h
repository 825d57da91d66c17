/* Carries chance from the first state of a graph to those where play goes no further. */
#ifndef RAMROD_ODDS_FLOW_H
#define RAMROD_ODDS_FLOW_H

#include "odds/numbers.h"

/* A chance of going on that is below this shows that the results have no end. */
#define NEGLIGIBLE 1e-12

/* Finds the states of a cycle that has no way out, giving how many there are, or 0. */
size_t find_closed_cycle(const Graph *graph, const Components *components, const uint32_t **states);
/* The graph must have no closed cycle. */
Masses flow_through(Work *work, const Graph *graph, const Components *components, bool exact);

#endif
