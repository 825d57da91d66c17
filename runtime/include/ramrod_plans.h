/* Battle plans in play: what generated modules call, and what a player may change. docs/plans.md says what
 * each step means. A plan only ranks the options of choices, so it can never break a rule. */
#ifndef RAMROD_PLANS_H
#define RAMROD_PLANS_H

#include "ramrod_options.h"

typedef struct {
    int32_t plan;     /* Or RR_NONE. */
    RrFlag is_new;    /* Its units have yet to be given their lines. */
    RrFlag is_due;    /* It is to be reviewed at the side's next choice. */
    RrFlag has_lines; /* Any unit had one at the last review. */
    int32_t checked;  /* The last turn in which its units' progress was measured. */
} RrSidePlan;

/* How far along its line a unit is. A step past the last means holding its ground. */
typedef struct {
    int32_t line, step, leg;
} RrPlanPlace;

typedef struct {
    RrPlanPlace now;   /* Its line is RR_NONE if the unit is left to the tactics. */
    RrPlanPlace usual; /* Where it goes back to when a line with an `if` lets it go. */
    RrPoint station;   /* Its own place at the destination, or in a screen its distance to the right. */
    RrPoint last_at;   /* At the last review. */
    RrLength nearest;  /* The nearest that it has been to its station. */
    RrLength to_go;    /* By its waypoints, if it has company. */
    RrLength press_to; /* An attacker does not stop until it is this near. */
    int32_t stalls;    /* Turns on end in which it has hardly moved. */
    RrFlag is_told, is_settled, waits, has_fought;
} RrOrders;

static inline RrSidePlan *rr_side_plan(RrGame *g, RrSide side)
{
    return (RrSidePlan *)(void *)((char *)g + RR_STATE_OFFSET + g->module->side_plans) + side;
}

/* ---- For players. A change lasts for this game only, and counts from the side's next choice. ---- */

/* RR_NONE if the side has no plans. */
int32_t rr_first_plan(const RrModule *module, RrSide side);
int32_t rr_current_plan(RrGame *game, RrSide side);
/* False, and nothing changes, unless the plan is one of the side's or RR_NONE. */
bool rr_switch_plan(RrGame *game, RrSide side, int32_t plan);
/* Puts all who follow a line of the side's plan at one of its steps, or past the last. False if there is no
 * such step, or the plan has yet to begin. */
bool rr_switch_step(RrGame *game, RrSide side, int32_t line, int32_t step);
/* NULL if the unit is left to the tactics. */
const RrOrders *rr_orders_of(RrGame *game, RrUnit unit);

/* ---- For generated code ---- */

/* As each turn starts: chooses each unit's line, and ends the steps that are over. */
void rr_review_plans(RrGame *game);
/* An RrPlanStepKind, and the point that the unit is making for. Both are none for a unit with no line. */
RrMember rr_plan_step(RrGame *game, RrUnit unit);
RrPoint rr_plan_goal(RrGame *game, RrUnit unit);
bool rr_plan_stays(RrGame *game, RrUnit unit);
RrUnit rr_consult_plan(RrGame *game, RrSide side, RrUnit unit);

static inline bool rr_is_declared_side(const RrGame *g, RrSide side)
{
    return side >= 0 && side < g->module->declared_sides;
}

/* The unit, if the side's plan has a say in a choice for it, or else RR_NONE. */
RR_INLINE RrUnit rr_if_planned(RrGame *g, RrSide side, RrUnit unit)
{
    if (!rr_is_declared_side(g, side))
        return RR_NONE;
    const RrSidePlan *plan = rr_side_plan(g, side);
    return plan->is_due || (plan->has_lines && unit != RR_NONE) ? rr_consult_plan(g, side, unit) : RR_NONE;
}

/* Settles whether the plan is to weigh the options, given the deed among them that concerns more than one
 * unit, or else RR_DEED_IDLE. */
RR_INLINE void rr_heed_plan(RrGame *g, RrChoice *choice, RrUnit planned, RrDeed deed)
{
    choice->is_weighed = planned != RR_NONE || choice->for_caller || deed == RR_DEED_ABIDE ||
                         (deed != RR_DEED_IDLE && rr_is_declared_side(g, choice->side) &&
                          rr_side_plan(g, choice->side)->has_lines);
}

/* RR_DEED_GO, together with the ground that it gains. */
int32_t rr_deed_of_going(RrGame *game, RrUnit unit, RrPoint destination);
/* Offers what was proposed, scored by the unit's plan and then by the tactics. `unit` is RR_NONE if there is
 * no plan to heed. */
void rr_weigh_options(RrGame *game, RrChoice *choice, RrUnit unit, bool are_units);
void rr_note_target(RrGame *game, RrUnit unit, RrUnit target);

/* What a plan suggests for an open choice, best first. Each gives false when it has no more rounds. The
 * move in round 0 is sure to be legal. */
bool rr_plan_moves(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrLength allowance);
/* `leads` says that a move follows, and `is_advised` that the tactics have a view. */
bool rr_plan_facings(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrAngle most, bool leads,
                     bool is_advised);
/* How far to go straight ahead, in multiples of `scale`. */
bool rr_plan_runs(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrPattern range,
                  RrLength scale);

#endif
