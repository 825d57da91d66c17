/* Runs an `example`, answering its dice and choices from its own text. */
#ifndef RAMROD_ODDS_EXAMPLE_H
#define RAMROD_ODDS_EXAMPLE_H

#include "base/progress.h"
#include "ramrod_module.h"

/* Gives why it failed, or an error of the kind RR_ERROR_NONE. If it is cancelled, that means nothing. */
RrError rr_run_example(const RrModule *module, int32_t example, RrProgress *progress);

#endif
