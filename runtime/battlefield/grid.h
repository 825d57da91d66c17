/* Cells of a square or hex grid, and the steps between them. */
#ifndef RAMROD_BATTLEFIELD_GRID_H
#define RAMROD_BATTLEFIELD_GRID_H

#include "battlefield/battlefield.h"
#include "core/cell_numbers.h"

#include <stdlib.h>

typedef struct {
    Cell offset;
    RrHalves cells; /* What it counts as. */
} Step;

enum { MOST_STEPS = 8, ONE_CELL = 2 };

static inline Cell cell_after(Cell cell, const Step *step)
{
    return (Cell){cell.column + step->offset.column, cell.row + step->offset.row};
}

static inline bool same_cell(Cell a, Cell b)
{
    return a.column == b.column && a.row == b.row;
}

/* The same grid, with a diagonal step as one square. */
static inline RrGrid with_even_steps(RrGrid grid)
{
    grid.diagonal = 2;
    return grid;
}

/* Where terrain and sight take a spot to be. */
static inline Vector standing_point(const RrGame *game, RrSpot spot)
{
    return vector_of(has_grid(game) ? rr_snap(&game->module->grid, spot.at) : spot.at);
}

Cell rr_cell_at(const RrGrid *grid, Vector point);
/* To be released with free. NULL if memory is short. */
KnownCell *rr_known_cells_new(const RrGrid *grid);

/* As rr_cell_at, and quicker for the same few centres that a game asks about again and again. */
static inline Cell cell_of(const RrGame *game, RrPoint point)
{
    uint64_t mixed = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y) * 0x9e3779b97f4a7c15U;
    KnownCell *known = &game->battlefield->known_cells[mixed >> (64 - KNOWN_CELL_BITS)];
    if (!same_point(known->at, point))
        *known = (KnownCell){point, rr_cell_at(&game->module->grid, vector_of(point))};
    return known->cell;
}

RrPoint rr_cell_centre(const RrGrid *grid, Cell cell);
bool rr_cell_on_board(const RrGame *game, Cell cell);

/* In half cells. */
static inline int64_t cells_apart(const RrGrid *grid, Cell from, Cell to)
{
    int64_t across = llabs(to.column - from.column);
    int64_t up = llabs(to.row - from.row);
    if (grid->kind == RR_GRID_HEXES)
        return across + up + llabs(to.column - from.column + to.row - from.row);
    int64_t diagonals = across < up ? across : up;
    return diagonals * grid->diagonal + llabs(across - up) * ONE_CELL;
}

static inline RrLength length_of_cells(const RrGrid *grid, int64_t halves)
{
    return saturated((double)halves * grid->cell / ONE_CELL);
}

/* Writes the steps that the grid allows, clockwise from north, and gives how many there are. */
int32_t rr_grid_steps(const RrGrid *grid, Step steps[MOST_STEPS]);
/* The direction of the step that is nearest to that bearing. */
RrAngle rr_grid_facing(const RrGrid *grid, RrAngle bearing);
/* Steps along a line for as long as `length` lasts. */
RrPoint rr_grid_walk(const RrGrid *grid, RrPoint from, Vector direction, RrLength length);
/* The first unit in play in that cell, from `from` on, or RR_NONE. */
RrUnit rr_next_in_cell(const RrGame *game, Cell cell, RrUnit from);

#define EACH_UNIT_IN_CELL(unit, game, cell, from) \
    for (RrUnit unit = rr_next_in_cell(game, cell, from); (unit) != RR_NONE; \
         (unit) = rr_next_in_cell(game, cell, (unit) + 1))

/* The first that takes up room there, other than `except`, or RR_NONE. */
RrUnit rr_cell_occupant(const RrGame *game, Cell cell, RrUnit except);

#endif
