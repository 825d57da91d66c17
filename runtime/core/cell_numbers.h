/* The column and row by which people know a cell. */
#ifndef RAMROD_CORE_CELL_NUMBERS_H
#define RAMROD_CORE_CELL_NUMBERS_H

#include "ramrod_module.h"

/* For hexes whose centres are 1 apart: the distance between columns, and from a centre to a corner. */
#define COLUMN_PITCH 0.8660254037844386
#define CORNER_RADIUS 0.5773502691896258

/* They count from 1 in the south-west. */
typedef struct {
    int64_t column, row;
} CellNumbers;

/* False unless so many cells come to a whole number of them, to within a micrometre. */
static inline bool is_whole_cells(const RrGrid *grid, double cells, int64_t *whole)
{
    *whole = (int64_t)(cells < 0 ? cells - 0.5 : cells + 0.5);
    const double error = (cells - (double)*whole) * grid->cell;
    return error > -1 && error < 1;
}

/* False unless the point is the centre of a cell. */
static inline bool numbers_of_centre(const RrGrid *grid, RrPoint point, CellNumbers *numbers)
{
    if (grid->kind == RR_GRID_NONE)
        return false;
    const bool is_hex = grid->kind == RR_GRID_HEXES;
    const double x = (double)point.x / grid->cell, y = (double)point.y / grid->cell;
    const bool in_column =
        is_whole_cells(grid, is_hex ? (x - CORNER_RADIUS) / COLUMN_PITCH + 1 : x + 0.5, &numbers->column);
    return is_whole_cells(grid, is_hex && numbers->column % 2 == 0 ? y : y + 0.5, &numbers->row) && in_column;
}

#endif
