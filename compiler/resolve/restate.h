/* `restate example`, which keeps an example's position and dice, and gives it new answers. */
#ifndef RAMROD_RESOLVE_RESTATE_H
#define RAMROD_RESOLVE_RESTATE_H

#include "syntax/tree.h"

/* An example's lines that ask what this one does, as they are written. */
const char *lines_to_restate(Arena *arena, const Node *example, const Node *line);
/* The example, with each line of `given` in place of the one that asks the same. NULL after an error. */
const Node *restated(Compilation *c, const Node *example, const Node *given);

#endif
