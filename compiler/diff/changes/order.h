/* The orders that play can observe, though no one list in the text holds them. */
#ifndef RAMROD_DIFF_CHANGES_ORDER_H
#define RAMROD_DIFF_CHANGES_ORDER_H

#include "diff/changes/versions.h"

/* Adds a change for each family whose members, and each place whose triggers, now come in another order. */
void find_new_orders(Versions *versions);

#endif
