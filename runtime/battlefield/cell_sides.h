/* Terrain that lies along the sides of cells. */
#ifndef RAMROD_BATTLEFIELD_CELL_SIDES_H
#define RAMROD_BATTLEFIELD_CELL_SIDES_H

#include "battlefield/battlefield.h"

/* The terrains of the sides that a line crosses, if it passes each corner in its way on the one hand, or on
 * the other. What stops it must stop it both ways: a line slips past the end of a wall. */
typedef struct {
    RrWord left, right;
} Crossings;

/* The side between two neighbouring centres. */
Body rr_side_between(const RrGrid *grid, RrPoint one, RrPoint other);
Crossings rr_sides_crossed(const RrGame *game, Vector from, Vector to);
bool rr_crosses_sides_of(const Area *area, Vector from, Vector to);
bool rr_sides_block_sight(const RrGame *game, Vector from, Vector to);

#endif
