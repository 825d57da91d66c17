/* Lists the units and the state of the game for a person. */
#ifndef RAMROD_PLAY_UNIT_LIST_H
#define RAMROD_PLAY_UNIT_LIST_H

#include "play/screen.h"
#include "ramrod_module.h"

/* A line for each unit, with the fields that differ from its troop's. */
void rr_show_units(RrScreen *screen, const RrGame *game);
/* All of one unit's fields and specials. */
void rr_show_unit(RrScreen *screen, const RrGame *game, RrUnit unit);
void rr_show_areas(RrScreen *screen, const RrGame *game);
/* What the game has cost each side. */
void rr_show_losses(RrScreen *screen, const RrGame *game);
/* A unit is compared with its troop, and anything else with its own start. */
bool rr_is_as_usual(const RrGame *game, int32_t family, RrMember member, const RrFieldInfo *field);

#endif
