/* What players take to the table. */
#ifndef RAMROD_PRINT_SHEET_SHEET_H
#define RAMROD_PRINT_SHEET_SHEET_H

#include "model/model.h"
#include "print/english/measures.h"

/* The pages take their figures from the rules' module, which has the queries of check/removal_queries.h. */

/* The reference sheet and, for a scenario, its briefing, map and rosters. `in_full` leaves nothing out:
 * neither the steps that prose describes, nor what the scenario cannot use. */
const char *sheet_page(Arena *arena, const Ruleset *rules, const RrModule *module, RrMeasure measure,
                       bool in_full);
/* The same for both sides to read: if the rules have secrets, it has no page that is meant for only one. */
const char *shared_sheet_page(Arena *arena, const Ruleset *rules, const RrModule *module);
/* A card for each unit or, if there are none, for each troop. */
const char *cards_page(Arena *arena, const Ruleset *rules, const RrModule *module, RrMeasure measure);
/* Every unit of a scenario as CSV, in a form that reads back the same. */
const char *roster_csv(Arena *arena, const Ruleset *rules);
/* The same for these units, with only the fields that pass the test, if there is one. */
const char *units_csv(Arena *arena, const Ruleset *rules, MemberList units, bool (*is_wanted)(const Field *));
/* The units that were not destroyed, as they are now, but with no place on the table. */
const char *survivors_csv(Arena *arena, const Ruleset *rules, const RrGame *game);

#endif
