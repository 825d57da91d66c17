/* Cells as the members of a family, column by column, and sets of them. */
#include "battlefield/grid.h"

#include <stdio.h>
#include <string.h>

/* A line that runs along the side of a hex is in it, as it is in an area of cells. */
#define HEX_SLACK 4.0

static CellNumbers numbers_at(const RrGrid *grid, RrPoint point)
{
    CellNumbers numbers = {0, 0};
    numbers_of_centre(grid, rr_snap(grid, point), &numbers);
    return numbers;
}

RrNumber rr_column_at(const RrGame *game, RrPoint point)
{
    return (RrNumber)numbers_at(&game->module->grid, point).column;
}

RrNumber rr_row_at(const RrGame *game, RrPoint point)
{
    return (RrNumber)numbers_at(&game->module->grid, point).row;
}

RrPoint rr_centre_of_cell(const RrGame *game, RrMember cell)
{
    const int32_t rows = game->module->cells.rows;
    return rr_cell(&game->module->grid, cell / rows + 1, cell % rows + 1);
}

RrMember rr_cell_holding(RrGame *game, RrPoint point, int32_t site)
{
    const RrCellsInfo *const cells = &game->module->cells;
    const CellNumbers numbers = numbers_at(&game->module->grid, point);
    if (numbers.column < 1 || numbers.row < 1 || !rr_on_board(game, point))
        return RR_NONE;
    if (numbers.column <= cells->columns && numbers.row <= cells->rows)
        return (RrMember)((numbers.column - 1) * cells->rows + numbers.row - 1);
    char message[sizeof game->error.message];
    snprintf(message, sizeof message, "with no board, only the first %d columns and %d rows are cells",
             cells->columns, cells->rows);
    rr_fail_with(game, RR_ERROR_NO_POSITION, site, message,
                 "give a board, as in: board: 40 hexes x 30 hexes");
}

static void clear(const RrGame *game, RrWord *found)
{
    memset(found, 0, (size_t)game->module->set_words * sizeof *found);
}

static void include(RrGame *game, Cell cell, RrWord *found, int32_t site)
{
    const RrMember member = rr_cell_holding(game, rr_cell_centre(&game->module->grid, cell), site);
    if (member != RR_NONE)
        rr_words_add(found, member);
}

void rr_neighbours(RrGame *game, RrPoint point, RrWord *found, int32_t site)
{
    Step steps[MOST_STEPS];
    const int32_t count = rr_grid_steps(&game->module->grid, steps);
    clear(game, found);
    count_steps(game, 2);
    for (int32_t i = 0; i < count; i++)
        include(game, cell_after(cell_of(game, point), &steps[i]), found, site);
}

void rr_every_cell(const RrGame *game, RrWord *found)
{
    const int32_t count = game->module->cells.columns * game->module->cells.rows;
    clear(game, found);
    count_steps(game, count / 4);
    for (RrMember cell = 0; cell < count; cell++) {
        if (rr_on_board(game, rr_centre_of_cell(game, cell)))
            rr_words_add(found, cell);
    }
}

/* How far a cell reaches to either side of a line that runs that way through its centre. */
static double reach_across(const RrGrid *grid, Vector direction)
{
    if (grid->kind == RR_GRID_SQUARES)
        return grid->cell * (fabs(direction.x) + fabs(direction.y)) / 2 - HEX_SLACK;
    double reach = 0;
    for (RrAngle corner = 30; corner < 180; corner += 60)
        reach = greater(reach, fabs(cross(direction, direction_of(corner))));
    return reach * grid->cell * CORNER_RADIUS + HEX_SLACK;
}

void rr_cells_between(RrGame *game, RrPoint from, RrPoint to, RrWord *found, int32_t site)
{
    const RrGrid *const grid = &game->module->grid;
    clear(game, found);
    /* Each end must be a cell that is known, or off the board, for all between them to be. */
    rr_cell_holding(game, from, site);
    rr_cell_holding(game, to, site);
    const Ray ray = ray_between(vector_of(rr_snap(grid, from)), vector_of(rr_snap(grid, to)));
    const double reach = reach_across(grid, ray.direction), nearest = grid->cell / 4.0;
    const CellNumbers one = numbers_at(grid, from), other = numbers_at(grid, to);
    const RrCellsInfo *const cells = &game->module->cells;
    const int32_t west = rr_max(1, (int32_t)(one.column < other.column ? one.column : other.column));
    const int32_t east =
        rr_min(cells->columns, (int32_t)(one.column < other.column ? other.column : one.column));
    for (RrMember cell = (west - 1) * cells->rows; cell < east * cells->rows; cell++) {
        const RrPoint centre = rr_centre_of_cell(game, cell);
        const Vector offset = minus(vector_of(centre), ray.origin);
        const double along = dot(ray.direction, offset);
        count_steps(game, cell % 4 == 0);
        if (along > nearest && along < ray.length - nearest && fabs(cross(ray.direction, offset)) < reach &&
            rr_on_board(game, centre))
            rr_words_add(found, cell);
    }
}
