/* The table, drawn in text. */
#ifndef RAMROD_PLAY_MAP_H
#define RAMROD_PLAY_MAP_H

#include "play/screen.h"
#include "ramrod_module.h"

/* A letter for the side that the unit started on and its place in that side, such as "B3". Gives `text`. */
const char *rr_unit_tag(const RrGame *game, RrUnit unit, char *text, size_t size);
/* Draws nothing if no unit has a position and there is no board. `marked` may be RR_NONE. */
void rr_show_map(RrScreen *screen, const RrGame *game, RrUnit marked);

#endif
