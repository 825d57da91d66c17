/* The rows of boxes that a roster gives each unit. */
#ifndef RAMROD_PRINT_SHEET_ROSTER_BOXES_H
#define RAMROD_PRINT_SHEET_ROSTER_BOXES_H

#include "model/model.h"

typedef struct BoxRules BoxRules;

BoxRules *find_box_rules(Arena *arena, const Ruleset *rules);
/* How many times the rules can add one to that field, or take one away, before the unit is lost or has none
 * left. 0 if the field is no such tally. */
int32_t box_count(const BoxRules *box_rules, const Member *unit, const Field *field);

#endif
