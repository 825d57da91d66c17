/* The proofreader: warns of what is legal in checked rules, but looks like a mistake. */
#ifndef RAMROD_PROOFREAD_PROOFREAD_H
#define RAMROD_PROOFREAD_PROOFREAD_H

#include "model/model.h"

void proofread(Compilation *c, const Ruleset *rules);

#endif
