/* A change is a cause of a figure only if making it alone, or undoing it alone, moves that figure. */
#ifndef RAMROD_DIFF_ODDS_TESTED_CAUSES_H
#define RAMROD_DIFF_ODDS_TESTED_CAUSES_H

#include "diff/odds/findings.h"

/* Of the situation that is set up. With no measure, the figure is whether the call is allowed and works. */
ChangeNumbers test_causes(Editions *editions, const Measurements *measurements, const Measure *measure,
                          bool has_stand_in);

#endif
