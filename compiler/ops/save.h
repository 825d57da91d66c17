/* What may be written over. */
#ifndef RAMROD_OPS_SAVE_H
#define RAMROD_OPS_SAVE_H

#include "ops/operation.h"

/* Whether a result could be saved there at no cost to the user. False after a message. */
bool may_save_result(Operation *op, const char *path);

#endif
