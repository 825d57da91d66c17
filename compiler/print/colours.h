/* The colour in which each side is drawn. */
#ifndef RAMROD_PRINT_COLOURS_H
#define RAMROD_PRINT_COLOURS_H

#include "check/model.h"

/* A side takes the colour that its field `colour` or its own name states, or else one that is still free. */
const char *side_colour(Arena *arena, const Ruleset *rules, RrSide side);
const char *module_side_colour(Arena *arena, const RrModule *module, RrSide side);

#endif
