/* What the checks of limits and of options share. */
#ifndef RAMROD_CHECK_ARMIES_H
#define RAMROD_CHECK_ARMIES_H

#include "check/checker.h"
#include "model/armies.h"

/* listed.c */
/* All NULL after an error. */
Listed check_listed(Checker *k, Name name);
/* The field of units that holds their price, or NULL. */
Field *price_field(const Checker *k);

#endif
