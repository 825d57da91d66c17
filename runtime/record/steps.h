/* The words of a record's steps. Values are exact, and owe nothing to how a report shows them. */
#ifndef RAMROD_RECORD_STEPS_H
#define RAMROD_RECORD_STEPS_H

#include "base/text.h"
#include "ramrod_module.h"

/* Adds nothing, and gives false, for an event that a record does not hold. */
bool rr_write_step(Text *step, const RrGame *game, const RrEvent *event);
/* Answers the game's request from a step. False if the step is about something else. */
bool rr_answer_from_step(RrGame *game, const char *step, Text *scratch);

/* Who is at the table, which decides who is asked what. */
typedef struct {
    bool is_human[RR_MAX_SIDES];
    bool has_table_dice;
} RrCompany;

/* `names` has one for each side, as --players would take it. */
void rr_write_company(Text *step, const RrCompany *company, const char *const *names, int32_t sides);
/* Gives the players as --players would take them, or NULL if the step is about something else. */
const char *rr_read_company(const char *step, RrCompany *company);

/* Says which plan a side follows from here on; `plan` may be RR_NONE. */
void rr_write_plan(Text *step, const RrModule *module, RrSide side, int32_t plan);
/* Switches the side to that plan. False if the step is about something else. */
bool rr_follow_plan_from_step(RrGame *game, const char *step, Text *scratch);

#endif
