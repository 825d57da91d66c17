/* What the checked rules say of heights and of passengers. */
#ifndef RAMROD_MODEL_TABLE_H
#define RAMROD_MODEL_TABLE_H

#include "model/model.h"

bool has_heights(const Ruleset *rules);
bool blocks_sight(const Member *terrain);
/* An elevation or a height, as a constant. */
Expr height_constant(const Ruleset *rules, int32_t height);
/* The unit that this one starts in, or NULL. */
const Member *carrier_of(const Ruleset *rules, const Member *unit);

#endif
