/* What players take to the table. */
#ifndef RAMROD_PRINT_SHEET_SHEET_H
#define RAMROD_PRINT_SHEET_SHEET_H

#include "model/model.h"
#include "print/english/measures.h"

/* The reference sheet and, for a scenario, its briefing, map and rosters. `in_full` spells out even the
 * steps that the author's prose describes. */
const char *sheet_page(Arena *arena, const Ruleset *rules, RrMeasure measure, bool in_full);
/* Every unit of a scenario as CSV, in a form that reads back the same. */
const char *roster_csv(Arena *arena, const Ruleset *rules);

#endif
