/* When two units may be in one place: as the rules' `sharing` allows, or in a stack on a grid. */
#ifndef RAMROD_BATTLEFIELD_STACKS_H
#define RAMROD_BATTLEFIELD_STACKS_H

#include "battlefield/battlefield.h"

/* It is enough that the rules allow it one way round. */
static inline bool may_share(const RrGame *game, RrUnit one, RrUnit other)
{
    const RrModule *const module = game->module;
    return module->sharing != NULL &&
           (module->sharing((RrGame *)game, one, other) || module->sharing((RrGame *)game, other, one));
}

static inline bool may_hold_several(const RrGame *game)
{
    return game->module->sharing != NULL || game->module->grid.stacking > 0;
}

/* A unit in the cell that leaves no room there for `unit`, or RR_NONE. */
RrUnit rr_cell_obstacle(const RrGame *game, Cell cell, RrUnit unit);
/* Whether the unit may go by all who are in a cell that has no room for it. */
bool rr_may_pass_through(RrGame *game, Cell cell, RrUnit unit, RrUnit obstacle);
/* Whether two units in play are in one cell, or have bases that overlap. */
bool rr_stand_together(const RrGame *game, RrUnit one, RrUnit other);

#endif
