/* Turns words such as `firer=Regulars target.in_cover=yes turn=5` into a game and a procedure's arguments. */
#ifndef RAMROD_CLI_SITUATION_H
#define RAMROD_CLI_SITUATION_H

#include "ramrod_module.h"
#include "resolve/resolve.h"

typedef struct {
    RrGame *game; /* The caller frees it. */
    RrValue *arguments;
    RrUnit *units; /* By parameter: the unit that it names, or RR_NONE. */
    int32_t procedure;
} Situation;

/* Each word is NAME=VALUE. False, with errors reported to `c` and nothing to free, if any is wrong. */
bool prepare_situation(Compilation *c, const RrModule *module, int32_t procedure, StringList words,
                       Situation *situation);
/* What to add to the words to cure an error, such as a unit with no position; or else the error's own hint.
 */
const char *situation_hint(Arena *arena, const Situation *situation, const RrError *error);

#endif
