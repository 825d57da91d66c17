/* Applies one layer's declarations and variant statements. */
#ifndef RAMROD_RESOLVE_AMEND_H
#define RAMROD_RESOLVE_AMEND_H

#include "resolve/ledger.h"

void apply_layer(Ledger *ledger, const Layer *layer);

#endif
