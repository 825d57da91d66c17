/* Says which item of an old list became which of a new one. */
#ifndef RAMROD_DIFF_CHANGES_PAIRING_H
#define RAMROD_DIFF_CHANGES_PAIRING_H

#include "diff/changes/compare.h"

#define UNPAIRED SIZE_MAX

typedef struct {
    const NodeList *lists[VERSIONS];
    size_t *partners[VERSIONS]; /* For each item, its index in the other list. */
} Pairing;

/* For declarations, entries, modifiers and rows, which are known by their keys. */
Pairing pair_entries(const Comparison *comparison, const NodeList *old, const NodeList *newer);
/* For statements, which are known first by their order. */
Pairing pair_statements(const Comparison *comparison, const NodeList *old, const NodeList *newer);

#endif
