/* The rows of boxes that rosters and cards give each unit. */
#ifndef RAMROD_PRINT_SHEET_ROSTER_BOXES_H
#define RAMROD_PRINT_SHEET_ROSTER_BOXES_H

#include "base/text.h"
#include "print/sheet/readings.h"

/* A figure with more than this is listed on its own, and not among its like. */
enum { MOST_BOXES_OF_A_FIGURE = 3 };

typedef struct BoxRules BoxRules;

/* The rules' queries are those of check/removal_queries.h. */
BoxRules *find_box_rules(Arena *arena, const Ruleset *rules, Readings *readings);
/* How many times the rules can add one to that field of a unit or troop, or take one away, before the unit is
 * lost or has none left. 0 if the field is no such tally. */
int32_t box_count(BoxRules *box_rules, const Member *unit, const Field *field);
/* Boxes go in fives, or in a bunch for each figure that has several. */
void add_boxes(Text *out, size_t figures, int32_t each);

#endif
