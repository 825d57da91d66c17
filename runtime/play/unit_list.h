/* Lists the units and the state of the game for a person. */
#ifndef RAMROD_PLAY_UNIT_LIST_H
#define RAMROD_PLAY_UNIT_LIST_H

#include "game/secrets.h"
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
/* In a view, these put "?" and "3 unseen" for what it has left out. */
void rr_put_field_value(RrLine *line, const RrGame *game, int32_t family, RrMember member, int32_t field);
void rr_put_known_hand(RrLine *line, const RrGame *game, const RrDeckInfo *deck, RrSide holder);
/* The secret fields and the hands of the side that is to choose, if it is that side's view. */
void rr_show_own_secrets(RrScreen *screen, const RrGame *view);

#endif
