/* What lies in each cell and along its sides. Paths go over the same cells again and again, so this is
 * remembered beside the game, for as long as its areas and its board stay the same. */
#ifndef RAMROD_BATTLEFIELD_CELL_GROUND_H
#define RAMROD_BATTLEFIELD_CELL_GROUND_H

#include "battlefield/cell_sides.h"
#include "battlefield/grid.h"

typedef struct {
    RrPoint centre;
    bool is_on_board;
    RrWord terrains;
} CellGround;

/* To be released with free. NULL if memory is short. */
KnownGround *rr_known_ground_new(int32_t area_words);

/* Forgets all that no longer holds. It comes before any run of the two questions below. */
void rr_check_known_ground(const RrGame *game);
CellGround rr_ground_of(const RrGame *game, Cell cell);
Crossings rr_sides_between(const RrGame *game, Cell from, Cell to);

#endif
