/* To state a value that held already, or to stop stating it, is no change. */
#ifndef RAMROD_DIFF_CHANGES_RESTATED_H
#define RAMROD_DIFF_CHANGES_RESTATED_H

#include "diff/changes/versions.h"

void drop_restatements(Versions *versions);

#endif
