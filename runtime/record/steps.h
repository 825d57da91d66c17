/* The words of a record's steps. Values are exact, and owe nothing to how a report shows them. */
#ifndef RAMROD_RECORD_STEPS_H
#define RAMROD_RECORD_STEPS_H

#include "base/text.h"
#include "core/run.h"
#include "record/corrections.h"

/* Adds nothing, and gives false, for an event that a record does not hold. */
bool rr_write_step(Text *step, const RrGame *game, const RrEvent *event);
/* Answers the game's request from a step. False if the step is about something else. */
bool rr_answer_from_step(RrGame *game, const char *step, Text *scratch);

typedef enum {
    RR_MODE_PLAY,
    RR_MODE_UMPIRE,  /* A choice with one answer is not asked. */
    RR_MODE_RESOLVER /* There is no map and no sequence of play, only the calls that people make. */
} RrMode;

const char *rr_mode_name(RrMode mode);

/* Who is at the table, which decides who is asked what. */
typedef struct {
    bool is_human[RR_MAX_SIDES];
    bool has_table_dice;
    RrMode mode;
} RrCompany;

/* `names` has one for each side, as --players would take it. */
void rr_write_company(Text *step, const RrCompany *company, const char *const *names, int32_t sides);
/* Gives the players as --players would take them, or NULL if the step is about something else. */
const char *rr_read_company(const char *step, RrCompany *company);

/* Says which plan a side follows from here on; `plan` may be RR_NONE. */
void rr_write_plan(Text *step, const RrModule *module, RrSide side, int32_t plan);
/* Switches the side to that plan. False if the step is about something else. */
bool rr_follow_plan_from_step(RrGame *game, const char *step, Text *scratch);

/* Each of these readers gives false if the step is about something else. */

typedef struct {
    int32_t family; /* Of units, groups or sides. */
    RrMember member;
    const char *words;
} RrOrder;

typedef LIST(RrOrder) RrOrderList;

void rr_write_order(Text *step, const RrModule *module, const RrOrderList *subjects, const char *words);
/* Adds an order for each of its subjects, in the arena of `scratch`. */
bool rr_read_order(const RrModule *module, const char *step, Text *scratch, RrOrderList *orders);

void rr_write_correction(Text *step, const RrModule *module, const RrCorrection *correction);
bool rr_read_correction(const RrModule *module, const char *step, Text *scratch, RrCorrection *correction);

typedef struct {
    int32_t procedure;
    RrValue arguments[RR_MAX_ARGUMENTS];
} RrCall;

void rr_write_call(Text *step, const RrModule *module, const RrCall *call);
bool rr_read_call(const RrModule *module, const char *step, Text *scratch, RrCall *call);

#endif
