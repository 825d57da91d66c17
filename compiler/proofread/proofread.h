/* The proofreader: warns of what is legal in checked rules, but looks like a mistake. */
#ifndef RAMROD_PROOFREAD_PROOFREAD_H
#define RAMROD_PROOFREAD_PROOFREAD_H

#include "model/model.h"

void proofread(Compilation *c, const Ruleset *rules);
/* Only of choices that one side can see the other make, which would skew a win rate. */
void proofread_choices(Compilation *c, const Ruleset *rules);

#endif
