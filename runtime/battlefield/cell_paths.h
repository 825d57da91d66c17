/* Moves on a grid, by the cheapest path through cells. */
#ifndef RAMROD_BATTLEFIELD_CELL_PATHS_H
#define RAMROD_BATTLEFIELD_CELL_PATHS_H

#include "battlefield/terrain.h"

/* Room for one search, to be released with free. NULL if memory is short. */
CellPaths *rr_cell_paths_new(void);
/* A running count, which nothing that is remembered between searches has any bearing on. */
int64_t rr_cells_searched(const RrGame *game);

/* These stand in for their namesakes in ramrod_battlefield.h. */
const char *rr_cell_move_refusal(Going *going, RrPoint to, RrLength allowance, RrLength *cost);
RrPoint rr_cell_advance(Going *going, RrPoint goal, RrLength allowance);
RrPoint rr_cell_retreat(Going *going, RrSpot threat, RrLength allowance);
RrPoint rr_cell_straight_back(Going *going, RrSpot threat, RrLength length);
RrPoint rr_cell_route(Going *going, RrPoint goal, RrLength allowance);
RrPoint rr_cell_contact(const RrGame *game, RrUnit unit, RrUnit target);
int32_t rr_cell_suggest_moves(Going *going, RrLength allowance, RrPoint *points);

#endif
