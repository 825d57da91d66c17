/* Applies one layer's declarations and variant statements. */
#ifndef RAMROD_RESOLVE_AMEND_H
#define RAMROD_RESOLVE_AMEND_H

#include "resolve/history.h"

void apply_layer(Resolver *resolver, const Layer *layer);

#endif
