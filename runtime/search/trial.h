/* Trial games: the computer plays on in a copy of the game, with each side following a doctrine. */
#ifndef RAMROD_SEARCH_TRIAL_H
#define RAMROD_SEARCH_TRIAL_H

#include "ramrod_plans.h"
#include "search/doctrine.h"
#include "search/evaluator.h"
#include "search/seat.h"
#include "search/survey.h"

/* With no tactics to say how the others play, search has to work that out too. */
static inline bool rr_plays_itself(const RrModule *module, const RrSeat *seat)
{
    return seat->is_unaided || module->tactics_count == 0;
}

/* How far a side has got with a plan that only search knows it to be following. */
typedef struct {
    RrSidePlan state;
    RrOrders *orders; /* For every declared unit. */
} RrOwnPlan;

/* What trials that are compared have in common. */
typedef struct {
    const RrSeat *seats;
    RrSide side;                  /* The one that search plays, which knows only what that side knows. */
    const RrGame *position;       /* Waiting on a choice of that side's; NULL for whole games. */
    const RrDoctrine *doctrines;  /* One for each side. */
    const RrOwnPlan *own_plan;    /* May be NULL. */
    RrSide judged;                /* Whose fortunes count. */
    const RrEvaluator *evaluator; /* If not NULL, trials stop once `horizon` turns have started. */
    int32_t horizon;
} RrOutlook;

typedef struct {
    uint64_t luck;              /* The same luck gives the same dice, as far as trials do the same things. */
    const RrDoctrine *doctrine; /* If not NULL, it takes the place of the judged side's. */
    const RrOption *answer;     /* If not NULL, to the choice in hand. */
    const RrHabit *sequel; /* If not NULL, for the next choice, provided that is a move of the same side's. */
    RrSurvey *survey;      /* If not NULL, it is told of the judged side's choices. */
    RrCourse *course;      /* If not NULL, it is filled in. */

    double worth; /* From 0 to 1, or below 0 if the rules failed or refused the answer. */
    int64_t work; /* In nanoseconds of a typical machine, but counted, and so the same on all. */
    int32_t turns;
    bool had_sequel;
} RrTrial;

/* A fault in the rules is no reason to prefer a course or to shun it: the author should meet it. */
static inline double rr_gain_over(const RrTrial *trial, const RrTrial *baseline)
{
    return trial->worth < 0 || baseline->worth < 0 ? 0 : trial->worth - baseline->worth;
}

/* Where trials are played, one at a time. */
typedef struct RrTrialTable RrTrialTable;

/* NULL if memory is short. */
RrTrialTable *rr_trial_table_new(const RrModule *module);
void rr_trial_table_free(RrTrialTable *table);

void rr_play_trial(RrTrialTable *table, const RrOutlook *outlook, RrTrial *trial);

/* The choice that a position waits on. */
typedef struct {
    RrRequest request;
    int32_t turn;
    RrPoint start; /* Where its unit stands, if it is of a point; or else none. */
} RrQuestion;

/* The options are copied to `room`. */
RrQuestion rr_question_in(RrTrialTable *table, const RrOutlook *outlook, RrOption *room);
/* The options that the trial would pick among in that choice. Gives how many, which
 * is 0 if the rules fail. */
int32_t rr_options_by_doctrine(RrTrialTable *table, const RrOutlook *outlook, RrTrial trial,
                               RrOption *options);
/* Notes how the side's plan stands once it has given that answer. */
void rr_keep_own_plan(RrTrialTable *table, const RrOutlook *outlook, RrPoint answer, RrOwnPlan *own_plan);

#endif
