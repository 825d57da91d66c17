/* Runs an `example`, answering its dice and choices from its own text. */
#ifndef RAMROD_ODDS_EXAMPLE_H
#define RAMROD_ODDS_EXAMPLE_H

#include "base/arena.h"
#include "base/progress.h"
#include "ramrod_module.h"

/* Gives why it failed, or an error of the kind RR_ERROR_NONE. If it is cancelled, that means nothing. It
 * abandons the arena's work if memory runs out, and otherwise leaves nothing there. */
RrError rr_run_example(Arena *arena, const RrModule *module, int32_t example, RrProgress *progress);

#endif
