/* Square and hex grids. Hexes stand in columns that run north, every second one half a hex higher. */
#include "battlefield/grid.h"

#include "battlefield/sift.h"

#include <stdlib.h>

enum { LONGEST_WALK = 1 << 16 };

/* Rounds down. A cell is a micrometre at least, so no count of them on a table is too large for this. */
static inline int64_t cells_in(double count)
{
    int64_t whole = (int64_t)count;
    return whole - ((double)whole > count);
}

static Cell hex_at(double size, Vector point)
{
    double column = (point.x / size - CORNER_RADIUS) / COLUMN_PITCH;
    double row = point.y / size - 0.5 - column / 2;
    double whole_column = (double)cells_in(column + 0.5);
    double whole_row = (double)cells_in(row + 0.5);
    double whole_sum = (double)cells_in(column + row + 0.5);
    /* Of the three axes of a hex grid, the one that was rounded most is taken from the other two. */
    double column_error = fabs(whole_column - column);
    double row_error = fabs(whole_row - row);
    double sum_error = fabs(whole_sum - column - row);
    if (column_error > row_error && column_error > sum_error)
        whole_column = whole_sum - whole_row;
    else if (row_error > sum_error)
        whole_row = whole_sum - whole_column;
    return (Cell){(int64_t)whole_column, (int64_t)whole_row};
}

Cell rr_cell_at(const RrGrid *grid, Vector point)
{
    if (grid->kind == RR_GRID_HEXES)
        return hex_at(grid->cell, point);
    return (Cell){cells_in(point.x / grid->cell), cells_in(point.y / grid->cell)};
}

KnownCell *rr_known_cells_new(const RrGrid *grid)
{
    KnownCell *known = malloc(sizeof *known << KNOWN_CELL_BITS);
    KnownCell corner = {{0, 0}, rr_cell_at(grid, (Vector){0, 0})};
    for (int32_t i = 0; known != NULL && i < 1 << KNOWN_CELL_BITS; i++)
        known[i] = corner;
    return known;
}

static Vector exact_centre(const RrGrid *grid, Cell cell)
{
    Vector place = {(double)cell.column, (double)cell.row};
    if (grid->kind == RR_GRID_HEXES)
        return times((Vector){CORNER_RADIUS + place.x * COLUMN_PITCH, 0.5 + place.y + place.x / 2},
                     grid->cell);
    return times((Vector){place.x + 0.5, place.y + 0.5}, grid->cell);
}

RrPoint rr_cell_centre(const RrGrid *grid, Cell cell)
{
    return nearest_point(exact_centre(grid, cell));
}

RrPoint rr_cell(const RrGrid *grid, RrNumber column, RrNumber row)
{
    Cell cell = {(int64_t)column - 1, (int64_t)row - 1};
    if (grid->kind == RR_GRID_HEXES)
        cell.row -= (cell.column - (cell.column % 2 != 0)) / 2;
    return rr_cell_centre(grid, cell);
}

RrPoint rr_snap(const RrGrid *grid, RrPoint point)
{
    if (grid->kind == RR_GRID_NONE)
        return point;
    return rr_cell_centre(grid, rr_cell_at(grid, vector_of(point)));
}

bool rr_cell_on_board(const RrGame *game, Cell cell)
{
    RrSize board = game->core->board;
    Vector centre = exact_centre(&game->module->grid, cell);
    return board.width == RR_NONE ||
           (centre.x > 0 && centre.y > 0 && centre.x < board.width && centre.y < board.depth);
}

int32_t rr_grid_steps(const RrGrid *grid, Step steps[MOST_STEPS])
{
    static const Cell hexes[] = {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}};
    static const Cell squares[] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
    int32_t count = 0;
    if (grid->kind == RR_GRID_HEXES) {
        for (; count < 6; count++)
            steps[count] = (Step){hexes[count], ONE_CELL};
        return count;
    }
    for (int32_t i = 0; i < 8; i += grid->diagonal < 2 * ONE_CELL ? 1 : 2)
        steps[count++] = (Step){squares[i], i % 2 == 0 ? ONE_CELL : grid->diagonal};
    return count;
}

RrAngle rr_grid_facing(const RrGrid *grid, RrAngle bearing)
{
    Step steps[MOST_STEPS];
    RrAngle pitch = 360 / rr_grid_steps(grid, steps);
    return compass_angle((int64_t)(compass_angle(bearing) + pitch / 2) / pitch * pitch);
}

/* Each step is one of the two that lie either side of the line: whichever strays less from it. */
RrPoint rr_grid_walk(const RrGrid *grid, RrPoint from, Vector direction, RrLength length)
{
    Step steps[MOST_STEPS];
    int32_t count = rr_grid_steps(grid, steps);
    int32_t left = rr_bearing_of(direction) * count / 360;
    const Step *either[2] = {&steps[left], &steps[(left + 1) % count]};
    Cell cell = rr_cell_at(grid, vector_of(from));
    Vector origin = exact_centre(grid, cell);
    int64_t spent = 0;
    for (int32_t taken = 0; taken < LONGEST_WALK; taken++) {
        const Step *best = NULL;
        double least_stray = HUGE_VAL;
        for (int i = 0; i < 2; i++) {
            double stray =
                fabs(cross(direction, minus(exact_centre(grid, cell_after(cell, either[i])), origin)));
            if (length_of_cells(grid, spent + either[i]->cells) <= length && stray < least_stray - NOISE) {
                best = either[i];
                least_stray = stray;
            }
        }
        if (best == NULL)
            break;
        cell = cell_after(cell, best);
        spent += best->cells;
    }
    return rr_cell_centre(grid, cell);
}

RrUnit rr_next_in_cell(const RrGame *game, Cell cell, RrUnit from)
{
    const RrGrid *grid = &game->module->grid;
    UnitSift sift;
    sift_units(&sift, game, box_around(exact_centre(grid, cell), grid->cell * CORNER_RADIUS));
    for (int32_t word = from / WORD_BITS; word < game->module->set_words; word++) {
        for (RrWord near = units_near(&sift, word, game->in_play[word]); near != 0;) {
            RrUnit unit = take_first(&near, word);
            if (unit >= from && same_cell(cell_of(game, game->at[unit]), cell))
                return unit;
        }
    }
    return RR_NONE;
}

RrUnit rr_cell_occupant(const RrGame *game, Cell cell, RrUnit except)
{
    EACH_UNIT_IN_CELL (unit, game, cell, 0) {
        if (unit != except && takes_up_room(game, unit))
            return unit;
    }
    return RR_NONE;
}
