/* Where a unit's step sends it, as the table stands now. */
#include "game/plans.h"

#include "battlefield/move.h"

bool rr_goal_has(const RrPlanGoal *goal, RrUnit unit)
{
    for (int32_t i = 0; i < goal->unit_count; i++) {
        if (goal->units[i] == unit)
            return true;
    }
    return false;
}

static inline RrUnit nearest_in_goal_to(const RrGame *game, RrUnit except, RrPoint point,
                                        const RrPlanGoal *goal)
{
    RrUnit nearest = RR_NONE;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < goal->unit_count; i++) {
        const RrUnit other = goal->units[i];
        if (other == except || !is_on_table(game, other))
            continue;
        const double square = squared_distance(vector_of(point), vector_of(game->at[other]));
        nearest = square < least ? other : nearest;
        least = lesser(square, least);
    }
    return nearest;
}

RrUnit rr_nearest_in_goal(const RrGame *game, RrUnit unit, const RrPlanGoal *goal)
{
    return nearest_in_goal_to(game, unit, game->at[unit], goal);
}

static RrUnit search_for_foe(const RrGame *game, RrUnit unit, RrPoint from)
{
    const RrWord *friends = (const RrWord *)rr_state_view(game, game->module->layout.of_side) +
                            (size_t)game->side[unit] * (size_t)game->module->set_words;
    RrUnit nearest = RR_NONE;
    double least = HUGE_VAL;
    for (int32_t word = 0; word < game->module->set_words; word++) {
        for (RrWord units = game->in_play[word] & ~friends[word]; units != 0;) {
            const RrUnit other = take_first(&units, word);
            if (!has_position(game, other) || game->side[other] == RR_NONE)
                continue;
            const double square = squared_distance(vector_of(from), vector_of(game->at[other]));
            nearest = square < least ? other : nearest;
            least = lesser(square, least);
        }
    }
    return nearest;
}

/* A unit's intent is worked out for its order, again for its facing, and again for its move. */
RrUnit rr_nearest_foe(const RrGame *game, RrUnit unit, RrPoint from)
{
    UnitIndex *index = &game->battlefield->units;
    if (!index->is_current)
        return search_for_foe(game, unit, from);
    KnownFoe *known = &index->nearest_foe;
    if (known->changes != index->changes || known->side != game->side[unit] ||
        !same_point(known->from, from) ||
        (known->foe != RR_NONE && !rr_words_have(game->in_play, known->foe)))
        *known = (KnownFoe){index->changes, from, game->side[unit], search_for_foe(game, unit, from)};
    return known->foe;
}

RrPoint rr_goal_point(const RrGame *game, RrUnit unit, const RrPlanGoal *goal)
{
    if (goal->area != RR_NONE)
        return rr_snap(&game->module->grid, rr_area_centre(game, goal->area));
    if (goal->unit_count == 0)
        return rr_snap(&game->module->grid, goal->at);
    const RrUnit nearest = rr_nearest_in_goal(game, unit, goal);
    return game->at[nearest == RR_NONE ? unit : nearest];
}

bool rr_passes_by(const RrGame *game, RrUnit unit, RrPoint from, RrPoint to, const RrPlanGoal *waypoint)
{
    const Vector centre = vector_of(rr_goal_point(game, unit, waypoint));
    const Ray move = ray_between(vector_of(from), vector_of(to));
    const double along = greater(0, lesser(move.length, dot(move.direction, minus(centre, move.origin))));
    const Vector closest = ray_point(&move, along);
    if (waypoint->area != RR_NONE && rr_in_area(game, bare_spot(nearest_point(closest)), waypoint->area))
        return true;
    return distance_between(closest, centre) <
           spacing_of(game, unit) * (waypoint->unit_count > 0 ? 1.5 : 0.5);
}

static inline bool is_at_hand(const RrGame *game, RrUnit unit, RrUnit other)
{
    const RrLength spacing = spacing_of(game, unit);
    /* No base reaches further from its centre than the spacing of its unit. */
    const double most = 2.0 * spacing + spacing_of(game, other);
    return squared_distance(vector_of(game->at[unit]), vector_of(game->at[other])) <= most * most &&
           rr_is_within(game, spot_of(game, unit), spot_of(game, other), spacing);
}

/* Whether an enemy is at hand, and within 45° of the way to the goal. */
static bool bars_the_way(const RrGame *game, RrUnit unit, RrUnit foe, RrPoint goal)
{
    if (foe == RR_NONE || !is_at_hand(game, unit, foe))
        return false;
    const Vector at = vector_of(game->at[unit]);
    return dot(ray_between(at, vector_of(goal)).direction,
               ray_between(at, vector_of(game->at[foe])).direction) > direction_of(45).y;
}

static Intent staying(const RrGame *game, RrUnit unit)
{
    return (Intent){STANCE_STAY, game->at[unit], RR_NONE, false};
}

static Intent travelling(RrGame *game, RrUnit unit, const RrPlanStep *step)
{
    const RrOrders *orders = orders_at(game, unit);
    const RrPlanGoal *goal = &step->goals[orders->now.leg];
    const bool has_station = orders->now.leg == step->goal_count - 1 && orders->station.x != RR_NONE;
    const RrPoint point = has_station ? orders->station : rr_goal_point(game, unit, goal);
    const bool stays = orders->waits || orders->is_settled || same_point(point, game->at[unit]);
    return (Intent){stays ? STANCE_STAY : STANCE_GO, point, rr_nearest_in_goal(game, unit, goal), false};
}

static Intent attacking(RrGame *game, RrUnit unit, const RrPlanGoal *goal)
{
    const RrUnit target = rr_nearest_in_goal(game, unit, goal);
    return target == RR_NONE ? staying(game, unit) : (Intent){STANCE_GO, game->at[target], target, false};
}

/* A screen stands before whichever of its charges is nearest to the enemy, and at most half way to them. */
static Intent screening(RrGame *game, RrUnit unit, const RrPlanGoal *goal)
{
    const RrUnit nearest = rr_nearest_in_goal(game, unit, goal);
    const RrUnit foe = nearest == RR_NONE ? RR_NONE : rr_nearest_foe(game, unit, game->at[nearest]);
    if (foe == RR_NONE)
        return staying(game, unit);
    const RrUnit foremost = nearest_in_goal_to(game, unit, game->at[foe], goal);
    const Ray front = ray_between(vector_of(game->at[foremost]), vector_of(game->at[foe]));
    const double spacing = spacing_of(game, unit);
    const RrLength right = orders_at(game, unit)->station.x == RR_NONE ? 0 : orders_at(game, unit)->station.x;
    const Vector post =
        plus(ray_point(&front, lesser(spacing / 2 + spacing_of(game, foremost), front.length / 2)),
             times(right_of(front.direction), right));
    const RrPoint place = rr_snap(&game->module->grid, rr_drawn_onto_board(game, unit, post));
    return (Intent){apart(game->at[unit], place) <= spacing / 2 ? STANCE_STAY : STANCE_GO, place, RR_NONE,
                    false};
}

static Intent following(const RrGame *game, RrUnit unit, const RrPlanGoal *goal)
{
    const RrUnit leader = rr_nearest_in_goal(game, unit, goal);
    if (leader == RR_NONE)
        return staying(game, unit);
    return (Intent){is_at_hand(game, unit, leader) ? STANCE_STAY : STANCE_GO, game->at[leader], leader,
                    false};
}

Intent rr_course_of(RrGame *game, RrUnit unit)
{
    const RrPlanStep *step = step_in_hand(game, unit);
    if (step == NULL)
        return staying(game, unit);
    switch (step->kind) {
    case RR_PLAN_ADVANCE:
    case RR_PLAN_WITHDRAW:
        return travelling(game, unit, step);
    case RR_PLAN_ATTACK:
        return attacking(game, unit, step->goals);
    case RR_PLAN_SCREEN:
        return screening(game, unit, step->goals);
    case RR_PLAN_FOLLOW:
        return following(game, unit, step->goals);
    case RR_PLAN_HOLD:
        break;
    }
    return staying(game, unit);
}

Intent rr_intent_of(RrGame *game, RrUnit unit)
{
    const Intent course = rr_course_of(game, unit);
    const RrPlanStepKind kind = step_kind(game, unit);
    if (course.stance == STANCE_STAY || (kind != RR_PLAN_ADVANCE && kind != RR_PLAN_ATTACK))
        return course;
    const RrUnit foe = rr_nearest_foe(game, unit, game->at[unit]);
    if ((kind == RR_PLAN_ATTACK && is_at_hand(game, unit, course.target)) ||
        bars_the_way(game, unit, foe, course.goal))
        return (Intent){STANCE_ENGAGED, course.goal, course.target, true};
    if (kind == RR_PLAN_ADVANCE)
        return course;
    const RrLength press_to = orders_at(game, unit)->press_to;
    const bool may_stop = press_to == RR_LARGEST ||
                          rr_is_within(game, spot_of(game, unit), spot_of(game, course.target), press_to);
    return (Intent){may_stop ? STANCE_CLOSE : STANCE_GO, course.goal, course.target, foe == course.target};
}

RrMember rr_plan_step(RrGame *game, RrUnit unit)
{
    return has_line(game, unit) ? (RrMember)step_kind(game, unit) : RR_NONE;
}

RrPoint rr_plan_goal(RrGame *game, RrUnit unit)
{
    if (!has_line(game, unit) || !is_on_table(game, unit))
        return (RrPoint){RR_NONE, 0};
    return rr_course_of(game, unit).goal;
}

bool rr_plan_stays(RrGame *game, RrUnit unit)
{
    return unit != RR_NONE && rr_course_of(game, unit).stance == STANCE_STAY;
}
