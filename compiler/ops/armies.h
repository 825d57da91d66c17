/* Holds a scenario's armies against their lists, for `check` and the editor. */
#ifndef RAMROD_OPS_ARMIES_H
#define RAMROD_OPS_ARMIES_H

#include "model/model.h"

/* The rules are sound, and were checked `with_armies`. Only limits need a module. */
void check_armies(Compilation *c, const Ruleset *rules);

#endif
