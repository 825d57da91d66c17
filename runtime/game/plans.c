/* Keeps each unit's place in its side's plan. That depends only on the course of the game, never on who made
 * the choices, so a record that names the plan shows the same steps. */
#include "game/plans.h"

#include "battlefield/move.h"
#include "battlefield/route.h"
#include "ramrod_secrets.h"

#include <stdio.h>

enum { LONGEST_NEWS = 400, STATION_TRIES = 8 };

/* The units at one step of one line. */
typedef struct {
    RrGame *game;
    const RrOrders *orders; /* Of all units. */
    const RrPlanInfo *plan;
    const RrPlanLine *line;
    int32_t line_number, step_number;
    int32_t count, present; /* With and without those in reserve. */
    int32_t untold;         /* Of those present. */
    int32_t next_step;      /* The next that any of the line's units is at, or RR_LARGEST. */
    double spread;          /* How far apart so many may be, and still be together. */
} Company;

static const RrPlanPlace NO_PLACE = {RR_NONE, 0, 0};

int32_t rr_first_plan(const RrModule *module, RrSide side)
{
    for (int32_t plan = 0; plan < module->plan_count; plan++) {
        if (module->plans[plan].side == side)
            return plan;
    }
    return RR_NONE;
}

int32_t rr_current_plan(RrGame *game, RrSide side)
{
    return may_have_plan(game, side) ? rr_side_plan(game, side)->plan : RR_NONE;
}

bool rr_switch_plan(RrGame *game, RrSide side, int32_t plan)
{
    const RrModule *module = game->module;
    const bool is_its_own = plan >= 0 && plan < module->plan_count && module->plans[plan].side == side;
    if (!may_have_plan(game, side) || (plan != RR_NONE && !is_its_own))
        return false;
    if (rr_side_plan(game, side)->plan != plan)
        *rr_side_plan(game, side) = (RrSidePlan){.plan = plan, .is_new = true, .is_due = true};
    return true;
}

void rr_set_plan(RrGame *game, RrSide side, int32_t plan)
{
    if (rr_switch_plan(game, side, plan))
        game->plans[side] = plan;
}

const RrOrders *rr_orders_of(RrGame *game, RrUnit unit)
{
    return has_line(game, unit) ? orders_at(game, unit) : NULL;
}

static void begin_at(RrGame *game, RrUnit unit, RrPlanPlace place)
{
    RrOrders *orders = orders_at(game, unit);
    *orders = (RrOrders){.now = place,
                         .usual = orders->usual,
                         .station = {RR_NONE, 0},
                         .last_at = {RR_NONE, 0},
                         .nearest = RR_LARGEST,
                         .press_to = RR_LARGEST};
}

bool rr_switch_step(RrGame *game, RrSide side, int32_t line, int32_t step)
{
    if (rr_current_plan(game, side) == RR_NONE || rr_side_plan(game, side)->is_new)
        return false;
    const RrPlanInfo *plan = &game->module->plans[rr_current_plan(game, side)];
    if (line < 0 || line >= plan->line_count || step < 0 || step > plan->lines[line].step_count)
        return false;
    for (int32_t i = 0; i < plan->lines[line].unit_count; i++) {
        const RrUnit unit = plan->lines[line].units[i];
        if (orders_at(game, unit)->now.line == line)
            begin_at(game, unit, (RrPlanPlace){line, step, 0});
    }
    rr_side_plan(game, side)->is_due = true;
    return true;
}

/* ---- Whose line is whose ---- */

static bool holds(RrGame *game, int32_t condition)
{
    return condition != RR_NONE && game->module->plan_test(game, condition);
}

static bool is_gone(const RrGame *game, RrUnit unit)
{
    return !rr_words_have(game->in_play, unit) &&
           !rr_words_have(rr_state_view(game, game->module->layout.reserve), unit);
}

static bool outranks(const RrPlanInfo *plan, int32_t line, int32_t other)
{
    return other == RR_NONE || plan->lines[line].precedence > plan->lines[other].precedence ||
           (plan->lines[line].precedence == plan->lines[other].precedence && line < other);
}

static void give_usual_lines(RrGame *game, const RrPlanInfo *plan)
{
    for (RrUnit unit = 0; unit < game->module->declared_units; unit++) {
        if (rr_starting_member(game->module, unit, RR_FIELD_SIDE) == plan->side)
            *orders_at(game, unit) = (RrOrders){.now = NO_PLACE, .usual = NO_PLACE};
    }
    for (int32_t number = 0; number < plan->line_count; number++) {
        const RrPlanLine *line = &plan->lines[number];
        for (int32_t i = 0; line->condition == RR_NONE && i < line->unit_count; i++) {
            if (outranks(plan, number, orders_at(game, line->units[i])->now.line))
                begin_at(game, line->units[i], (RrPlanPlace){number, 0, 0});
        }
    }
}

static bool has_any_left(const RrGame *game, const RrUnit *units, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (!is_gone(game, units[i]))
            return true;
    }
    return false;
}

/* Lines let go of their units before any take over, so that the order in which they are written is no matter.
 * False if there is no need to look for lines that take over. */
static bool heed_conditions(RrGame *game, const RrPlanInfo *plan, bool takes_over)
{
    bool may_take_over = false;
    for (int32_t number = 0; number < plan->line_count; number++) {
        const RrPlanLine *line = &plan->lines[number];
        if (line->condition == RR_NONE || !has_any_left(game, line->units, line->unit_count))
            continue;
        if (holds(game, line->condition) != takes_over) {
            may_take_over = true;
            continue;
        }
        for (int32_t i = 0; i < line->unit_count; i++) {
            RrOrders *orders = orders_at(game, line->units[i]);
            if (!takes_over && orders->now.line == number) {
                begin_at(game, line->units[i], orders->usual);
                may_take_over = true;
            } else if (takes_over && outranks(plan, number, orders->now.line)) {
                if (orders->now.line == RR_NONE || plan->lines[orders->now.line].condition == RR_NONE)
                    orders->usual = orders->now;
                begin_at(game, line->units[i], (RrPlanPlace){number, 0, 0});
            }
        }
    }
    return may_take_over;
}

/* ---- One company ---- */

static inline bool is_at_step(const Company *company, RrUnit unit)
{
    const RrPlanPlace *now = &company->orders[unit].now;
    return now->step == company->step_number && now->line == company->line_number &&
           company->game->side[unit] == company->plan->side;
}

/* Goes through those on the table: for (int32_t i = 0; next_present(company, &i, &unit);) */
static inline bool next_present(const Company *company, int32_t *place, RrUnit *unit)
{
    while (*place < company->line->unit_count) {
        *unit = company->line->units[(*place)++];
        if (is_on_table(company->game, *unit) && is_at_step(company, *unit))
            return true;
    }
    return false;
}

static Company muster(RrGame *game, const RrPlanInfo *plan, int32_t line, int32_t step)
{
    Company company = {.game = game,
                       .orders = orders_at(game, 0),
                       .plan = plan,
                       .line = &plan->lines[line],
                       .line_number = line,
                       .step_number = step,
                       .next_step = RR_LARGEST};
    RrLength widest = 0;
    for (int32_t i = 0; i < company.line->unit_count; i++) {
        const RrUnit unit = company.line->units[i];
        const RrOrders *orders = &company.orders[unit];
        if (is_gone(game, unit) || orders->now.line != line)
            continue;
        if (orders->now.step > step)
            company.next_step = rr_min(company.next_step, orders->now.step);
        if (!is_at_step(&company, unit))
            continue;
        const bool is_present = is_on_table(game, unit);
        company.count++;
        company.present += is_present;
        company.untold += is_present && !orders->is_told;
        widest = rr_max(widest, spacing_of(game, unit));
    }
    company.spread = 1.25 * sqrt(company.present) * widest;
    return company;
}

static const RrPlanGoal *end_of(const RrPlanStep *step)
{
    return &step->goals[step->goal_count - 1];
}

static bool is_journey(const RrPlanStep *step)
{
    return step->kind == RR_PLAN_ADVANCE || step->kind == RR_PLAN_WITHDRAW;
}

/* A unit keeps its place in the company, drawn in as far as it must be to stand at the destination. */
static RrPoint station_for(const Company *company, RrUnit unit, Vector middle, const RrPlanGoal *goal)
{
    RrGame *game = company->game;
    const RrPoint centre = rr_goal_point(game, unit, goal);
    const Ray offset = ray_between(middle, vector_of(game->at[unit]));
    Going going;
    start_going(&going, game, unit);
    for (int32_t share = STATION_TRIES; share > 0; share--) {
        const double length = lesser(offset.length, company->spread * 0.75) * share / STATION_TRIES;
        const Vector place = plus(vector_of(centre), times(offset.direction, length));
        const RrPoint station = rr_snap(&game->module->grid, rr_drawn_onto_board(game, unit, place));
        if ((goal->area == RR_NONE || rr_in_area(game, bare_spot(station), goal->area)) &&
            rr_closed_terrains(&going, rr_terrains_at(game, vector_of(station))) == 0)
            return station;
    }
    return centre;
}

static void give_stations(const Company *company, const RrPlanStep *step)
{
    RrGame *game = company->game;
    if (step->kind != RR_PLAN_SCREEN && (!is_journey(step) || end_of(step)->unit_count > 0))
        return;
    /* Every unit has its station by the time that it is told of the step. */
    if (step->kind != RR_PLAN_SCREEN && company->untold == 0)
        return;
    Vector middle = {0, 0};
    RrUnit unit = RR_NONE;
    for (int32_t i = 0; next_present(company, &i, &unit);)
        middle = plus(middle, times(vector_of(game->at[unit]), 1.0 / company->present));
    for (int32_t i = 0, file = 0; next_present(company, &i, &unit); file++) {
        RrOrders *orders = orders_at(game, unit);
        const double files_right = file - (company->present - 1) / 2.0;
        if (step->kind == RR_PLAN_SCREEN)
            orders->station = (RrPoint){saturated(files_right * 1.25 * spacing_of(game, unit)), 0};
        else if (orders->station.x == RR_NONE)
            orders->station = station_for(company, unit, middle, end_of(step));
    }
}

/* A unit has settled when it is at its station, or is among the others and can get no nearer. */
static void measure_journey(const Company *company, const RrPlanStep *step, RrUnit unit)
{
    RrGame *game = company->game;
    RrOrders *orders = orders_at(game, unit);
    const RrPoint at = game->at[unit];
    const RrPoint from = orders->last_at.x == RR_NONE ? at : orders->last_at;
    const RrLength spacing = spacing_of(game, unit);
    while (orders->now.leg < step->goal_count - 1) {
        const RrPlanGoal *waypoint = &step->goals[orders->now.leg];
        const bool is_kept_off =
            orders->stalls > 1 && apart(at, rr_goal_point(game, unit, waypoint)) < 1.5 * spacing;
        if (!is_kept_off && !rr_passes_by(game, unit, from, at, waypoint))
            return;
        orders->now.leg++;
    }
    if (end_of(step)->unit_count > 0) {
        const RrUnit other = rr_nearest_in_goal(game, unit, end_of(step));
        const RrLength reach = orders->stalls > 0 ? saturated(company->spread) : spacing;
        orders->is_settled =
            other != RR_NONE && rr_is_within(game, spot_of(game, unit), spot_of(game, other), reach);
        return;
    }
    const RrLength left = saturated(apart(at, orders->station));
    const bool is_held_up = !orders->waits && left > orders->nearest - spacing / 8;
    const bool has_tried = company->present > 1 || orders->stalls > 1;
    orders->is_settled = left <= spacing / 4 || (is_held_up && has_tried && left <= company->spread);
    orders->nearest = rr_min(orders->nearest, left);
}

/* An attacker that stood for a turn and did nothing to its target gets a third nearer before it stops again.
 */
static void measure_attack(RrGame *game, const RrPlanStep *step, RrUnit unit)
{
    RrOrders *orders = orders_at(game, unit);
    const RrUnit target = rr_nearest_in_goal(game, unit, end_of(step));
    orders->stalls = orders->has_fought ? 0 : orders->stalls;
    if (target != RR_NONE && orders->stalls > 0)
        orders->press_to = rr_distance(game, spot_of(game, unit), spot_of(game, target)) / 3 * 2;
    else if (orders->has_fought)
        orders->press_to = RR_LARGEST;
    orders->has_fought = false;
}

static void measure(const Company *company, const RrPlanStep *step, bool is_new_turn)
{
    RrGame *game = company->game;
    RrUnit unit = RR_NONE;
    for (int32_t i = 0; next_present(company, &i, &unit);) {
        RrOrders *orders = orders_at(game, unit);
        if (orders->last_at.x != RR_NONE && !is_new_turn)
            continue;
        const bool has_stalled = orders->last_at.x != RR_NONE && !orders->waits &&
                                 apart(orders->last_at, game->at[unit]) < spacing_of(game, unit) / 8.0;
        orders->stalls = has_stalled ? orders->stalls + 1 : 0;
        if (is_journey(step))
            measure_journey(company, step, unit);
        else if (step->kind == RR_PLAN_ATTACK)
            measure_attack(game, step, unit);
        orders->last_at = game->at[unit];
    }
}

static bool is_achieved(const Company *company, const RrPlanStep *step)
{
    RrGame *game = company->game;
    if (step->kind == RR_PLAN_HOLD)
        return false;
    const RrPlanGoal *goal = end_of(step);
    if (goal->unit_count > 0 && !has_any_left(game, goal->units, goal->unit_count))
        return true;
    RrUnit unit = RR_NONE;
    for (int32_t i = 0; is_journey(step) && next_present(company, &i, &unit);) {
        const RrOrders *orders = orders_at(game, unit);
        const bool is_inside = orders->now.leg == step->goal_count - 1 && goal->area != RR_NONE &&
                               rr_in_area(game, spot_of(game, unit), goal->area);
        if (!orders->is_settled && !is_inside)
            return false;
    }
    return is_journey(step);
}

static double still_to_go(RrGame *game, const RrPlanStep *step, RrUnit unit)
{
    RrPoint from = game->at[unit];
    Going going;
    start_going(&going, game, unit);
    double length = 0;
    for (int32_t leg = orders_at(game, unit)->now.leg; leg < step->goal_count; leg++) {
        const RrPoint to = rr_goal_point(game, unit, &step->goals[leg]);
        length += rr_way_length(&going, from, to);
        from = to;
    }
    return length;
}

/* The leaders wait for the hindmost, but never for one that is stuck, which may be stuck behind them. */
static void keep_together(const Company *company, const RrPlanStep *step)
{
    RrGame *game = company->game;
    double hindmost = 0;
    RrUnit unit = RR_NONE;
    for (int32_t i = 0; company->present > 1 && next_present(company, &i, &unit);) {
        RrOrders *orders = orders_at(game, unit);
        orders->to_go = saturated(still_to_go(game, step, unit));
        hindmost = orders->stalls == 0 ? greater(hindmost, orders->to_go) : hindmost;
    }
    for (int32_t i = 0; next_present(company, &i, &unit);) {
        /* Nobody waits on a crossing. */
        orders_at(game, unit)->waits =
            orders_at(game, unit)->to_go + 1.5 * company->spread < hindmost &&
            (rr_terrains_at(game, vector_of(game->at[unit])) & game->battlefield->cancelling) == 0;
    }
}

static void tell_of_step(const Company *company, const char *text)
{
    RrGame *game = company->game;
    RrUnit unit = RR_NONE;
    RrUnit last = RR_NONE;
    for (int32_t i = 0; next_present(company, &i, &unit);) {
        last = orders_at(game, unit)->is_told ? last : unit;
        orders_at(game, unit)->is_told = true;
    }
    if (game->listener == NULL)
        return;
    char news[LONGEST_NEWS];
    const char *who =
        company->untold == 1 ? game->module->families[RR_FAMILY_UNIT].members[last] : company->line->subject;
    snprintf(news, sizeof news, "%s, by plan %s: %s", who, company->plan->name, text);
    rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY, .text = news});
}

/* Units in reserve keep to the timetable, but have the rest of their line still to do when they arrive.
 * Gives whether the step is over. */
static bool review_step(const Company *company, bool is_new_turn)
{
    RrGame *game = company->game;
    const RrPlanStep *step = &company->line->steps[company->step_number];
    const bool is_time = holds(game, step->until);
    if (!is_time && step->kind != RR_PLAN_HOLD) {
        give_stations(company, step);
        measure(company, step, is_new_turn);
    }
    if (!is_time && !is_achieved(company, step)) {
        if (step->kind == RR_PLAN_ADVANCE)
            keep_together(company, step);
        return false;
    }
    for (int32_t i = 0; i < company->line->unit_count; i++) {
        const RrUnit unit = company->line->units[i];
        if (is_at_step(company, unit) && (is_time ? !is_gone(game, unit) : is_on_table(game, unit)))
            begin_at(game, unit, (RrPlanPlace){company->line_number, company->step_number + 1, 0});
    }
    return true;
}

/* RR_LARGEST if no unit follows the line. */
static int32_t earliest_step(RrGame *game, const RrPlanInfo *plan, int32_t line)
{
    int32_t earliest = RR_LARGEST;
    for (int32_t i = 0; i < plan->lines[line].unit_count; i++) {
        const RrUnit unit = plan->lines[line].units[i];
        const RrPlanPlace *now = &orders_at(game, unit)->now;
        earliest = now->line == line ? rr_min(earliest, now->step) : earliest;
    }
    return earliest;
}

/* Gives whether any unit follows it. */
static bool review_line(RrGame *game, const RrPlanInfo *plan, int32_t number, bool is_new_turn)
{
    const int32_t earliest = earliest_step(game, plan, number);
    const RrPlanLine *line = &plan->lines[number];
    for (int32_t step = earliest; step <= line->step_count;) {
        const Company company = muster(game, plan, number, step);
        const bool is_over =
            step < line->step_count && company.count > 0 && review_step(&company, is_new_turn);
        if (!is_over && company.untold > 0)
            tell_of_step(&company, step < line->step_count ? line->steps[step].text : "hold this ground");
        step = is_over ? step + 1 : company.next_step;
    }
    return earliest != RR_LARGEST;
}

static void review_lines(RrGame *game, RrSidePlan *state)
{
    const RrPlanInfo *plan = &game->module->plans[state->plan];
    if (state->is_new)
        give_usual_lines(game, plan);
    const bool is_new_turn = state->checked != game->core->turn;
    state->is_new = false;
    state->has_lines = true; /* The conditions may ask about them. */
    state->checked = game->core->turn;
    if (heed_conditions(game, plan, false))
        heed_conditions(game, plan, true);
    bool has_lines = false;
    for (int32_t line = 0; line < plan->line_count; line++)
        has_lines |= review_line(game, plan, line, is_new_turn);
    state->has_lines = has_lines;
}

static void review(RrGame *game, RrSide side)
{
    RrSidePlan *state = rr_side_plan(game, side);
    state->is_due = false;
    if (state->plan == RR_NONE)
        return;
    rr_veil(game, side);
    review_lines(game, state);
    rr_unveil(game);
}

void rr_review_plans(RrGame *game)
{
    for (RrSide side = 0; game->core->playing && side < game->module->declared_sides; side++)
        review(game, side);
}

RrUnit rr_consult_plan(RrGame *game, RrSide side, RrUnit unit)
{
    const RrSidePlan *state = rr_side_plan(game, side);
    if (RR_RARELY(state->is_due) && game->core->playing)
        review(game, side);
    const bool is_declared = unit >= 0 && unit < game->module->declared_units;
    return state->has_lines && is_declared && has_line_from(game, side, unit) && is_on_table(game, unit)
               ? unit
               : RR_NONE;
}
