/* What the checks of limits and of options share. */
#ifndef RAMROD_CHECK_ARMIES_H
#define RAMROD_CHECK_ARMIES_H

#include "check/checker.h"
#include "model/armies.h"

/* listed.c */
/* All NULL after an error. */
Listed check_listed(Checker *k, Name name);
/* The words of a limit, with those joined that make one name, as Heavy Cavalry may. */
NodeList whole_names(Checker *k, NodeList words);
/* The field of units that holds their price, or NULL. */
Field *price_field(const Checker *k);

#endif
