/* Rules between the two versions, in which a change can be tried by itself. */
#ifndef RAMROD_DIFF_CHANGES_MIXTURE_H
#define RAMROD_DIFF_CHANGES_MIXTURE_H

#include "diff/changes/versions.h"

/* The new version with those changes undone, under its own names and without its examples. A definition that
 * changes nothing by being there is kept, or brought back, for whatever uses it. The result may not be sound.
 */
const ResolvedRules *undo_changes(Arena *arena, const Versions *versions, const ChangeList *undone);

#endif
