/* Questions that let a roster ask the module how much a unit can take. */
#ifndef RAMROD_CHECK_REMOVAL_QUERIES_H
#define RAMROD_CHECK_REMOVAL_QUERIES_H

#include "model/model.h"

/* Adds to the queries of sound rules one for each place where a unit is removed on some condition. It takes
 * the unit, and its `original` is the procedure that does the removing. It gives
 *   0 if the condition next to the removal fails,
 *   1 if that holds but one further out fails,
 *   2 if all hold that can be told from the unit alone, and
 *   3 if there are no others. */
void add_removal_queries(Compilation *c, Ruleset *rules);

#endif
