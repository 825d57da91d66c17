/* Cells share the places in a small table, as if the grid were wrapped round on itself. */
#include "battlefield/cell_ground.h"

#include "battlefield/terrain.h"

#include <stdlib.h>
#include <string.h>

enum { WRAP = 32, NEIGHBOURHOOD = 3 * 3 };

typedef struct {
    Cell cell;
    uint64_t edition; /* It is known if this is the table's. */
    CellGround ground;
    uint32_t sides_known;
    Crossings sides[NEIGHBOURHOOD];
} KnownCellGround;

struct KnownGround {
    uint64_t edition; /* 0 until it is first checked. */
    RrSize board;
    KnownCellGround cells[WRAP][WRAP];
    RrWord areas[];
};

KnownGround *rr_known_ground_new(int32_t area_words)
{
    return calloc(1, sizeof(KnownGround) + (size_t)area_words * sizeof(RrWord));
}

void rr_check_known_ground(const RrGame *game)
{
    KnownGround *known = game->battlefield->known_ground;
    const size_t size = (size_t)game->battlefield->area_words * sizeof *known->areas;
    if (known->edition > 0 && same_size(known->board, game->core->board) &&
        (size == 0 || memcmp(known->areas, game->areas, size) == 0))
        return;
    known->edition++;
    known->board = game->core->board;
    if (size > 0)
        memcpy(known->areas, game->areas, size);
}

static KnownCellGround *look_up(const RrGame *game, Cell cell)
{
    KnownGround *table = game->battlefield->known_ground;
    KnownCellGround *known = &table->cells[(uint64_t)cell.row % WRAP][(uint64_t)cell.column % WRAP];
    if (known->edition == table->edition && same_cell(known->cell, cell))
        return known;
    const RrPoint centre = rr_cell_centre(&game->module->grid, cell);
    const bool is_on_board = rr_cell_on_board(game, cell);
    known->cell = cell;
    known->edition = table->edition;
    known->ground =
        (CellGround){centre, is_on_board, is_on_board ? rr_terrains_at(game, vector_of(centre)) : 0};
    known->sides_known = 0;
    return known;
}

CellGround rr_ground_of(const RrGame *game, Cell cell)
{
    return look_up(game, cell)->ground;
}

static Crossings sides_crossed(const RrGame *game, const KnownCellGround *from, Cell to)
{
    return rr_sides_crossed(game, vector_of(from->ground.centre),
                            vector_of(rr_cell_centre(&game->module->grid, to)));
}

Crossings rr_sides_between(const RrGame *game, Cell from, Cell to)
{
    KnownCellGround *known = look_up(game, from);
    const int64_t up = to.row - from.row, across = to.column - from.column;
    if (llabs(up) > 1 || llabs(across) > 1)
        return sides_crossed(game, known, to);
    const int64_t side = (up + 1) * 3 + across + 1;
    if ((known->sides_known >> side & 1) == 0) {
        known->sides[side] = sides_crossed(game, known, to);
        known->sides_known |= 1U << side;
    }
    return known->sides[side];
}
