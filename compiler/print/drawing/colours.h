/* The colour in which each side is drawn. */
#ifndef RAMROD_PRINT_DRAWING_COLOURS_H
#define RAMROD_PRINT_DRAWING_COLOURS_H

#include "model/model.h"

/* A side takes the colour that its field `colour` or its own name states, or else one that is still free. */
const char *side_colour(Arena *arena, const Ruleset *rules, RrSide side);
/* The same, from a word for each side that may name a colour. */
const char *pick_colour(Arena *arena, const char *const *wishes, RrSide count, RrSide side);

#endif
