/* What the files that follow plans share. */
#ifndef RAMROD_GAME_PLANS_H
#define RAMROD_GAME_PLANS_H

#include "battlefield/battlefield.h"
#include "core/state.h"
#include "ramrod_plans.h"

typedef enum {
    STANCE_STAY,
    STANCE_GO,
    STANCE_CLOSE,  /* It is attacking, and may stop to fight. */
    STANCE_ENGAGED /* An enemy bars its way, or its target is at hand. */
} Stance;

/* What a unit's step asks of it at this moment. */
typedef struct {
    Stance stance;
    RrPoint goal;
    RrUnit target; /* The unit that stands at the goal, or RR_NONE. */
    bool may_charge;
} Intent;

static inline RrOrders *orders_at(RrGame *game, RrUnit unit)
{
    return (RrOrders *)rr_state_at(game, game->module->orders) + unit;
}

static inline bool is_on_table(const RrGame *game, RrUnit unit)
{
    return rr_words_have(game->in_play, unit) && has_position(game, unit);
}

static inline double apart(RrPoint a, RrPoint b)
{
    return distance_between(vector_of(a), vector_of(b));
}

/* The room that a unit takes up among others, which is the scale of all that is near or far for it. */
static inline RrLength spacing_of(const RrGame *game, RrUnit unit)
{
    if (has_grid(game))
        return game->module->grid.cell;
    return rr_max(rr_max(game->base[unit].width, game->base[unit].depth), 2 * RR_INCH);
}

static inline bool may_have_plan(const RrGame *game, RrSide side)
{
    return game->module->plan_count > 0 && rr_is_declared_side(game, side);
}

/* For a declared unit, and a side that has lines. A unit that has changed sides has left its line behind. */
static inline bool has_line_from(RrGame *game, RrSide side, RrUnit unit)
{
    return orders_at(game, unit)->now.line != RR_NONE && game->side[unit] == side &&
           rr_starting_member(game->module, unit, RR_FIELD_SIDE) == side;
}

/* False if it is left to the tactics, or is no unit. */
static inline bool has_line(RrGame *game, RrUnit unit)
{
    return unit >= 0 && unit < game->module->declared_units && may_have_plan(game, game->side[unit]) &&
           rr_side_plan(game, game->side[unit])->has_lines && has_line_from(game, game->side[unit], unit);
}

/* The step of a unit that has a line, or NULL once it is past the last. */
static inline const RrPlanStep *step_in_hand(RrGame *game, RrUnit unit)
{
    const RrPlanPlace *now = &orders_at(game, unit)->now;
    const RrPlanLine *line =
        &game->module->plans[rr_side_plan(game, game->side[unit])->plan].lines[now->line];
    return now->step < line->step_count ? &line->steps[now->step] : NULL;
}

static inline RrPlanStepKind step_kind(RrGame *game, RrUnit unit)
{
    const RrPlanStep *step = step_in_hand(game, unit);
    return step == NULL ? RR_PLAN_HOLD : step->kind;
}

/* plan_goals.c */
bool rr_goal_has(const RrPlanGoal *goal, RrUnit unit);
/* The nearest of a goal's units on the table, other than `unit` itself, or RR_NONE. */
RrUnit rr_nearest_in_goal(const RrGame *game, RrUnit unit, const RrPlanGoal *goal);
/* Where a unit that is on the table heads for. Its own place, if the goal is units and all are away. */
RrPoint rr_goal_point(const RrGame *game, RrUnit unit, const RrPlanGoal *goal);
/* Whether a straight move takes the unit by a waypoint. */
bool rr_passes_by(const RrGame *game, RrUnit unit, RrPoint from, RrPoint to, const RrPlanGoal *waypoint);
RrUnit rr_nearest_foe(const RrGame *game, RrUnit unit, RrPoint from);
/* Takes no heed of enemies in the way, so that the unit either stays or goes. */
Intent rr_course_of(RrGame *game, RrUnit unit);
Intent rr_intent_of(RrGame *game, RrUnit unit);

#endif
