/* The points, facings and runs that a plan suggests. The module tries them in order against the rules, so a
 * first round holds only the best, and a second all that might do instead. */
#include "game/plans.h"

#include "battlefield/grid.h"
#include "battlefield/known_moves.h"
#include "battlefield/move.h"
#include "battlefield/route.h"

enum { MOST_RUNS = 16 };

static const RrAngle SWERVES[] = {30, -30, 60, -60, 90, -90};

/* A unit stops short of another, to leave them both room to turn, unless it cannot fight from there. */
static RrLength stride_for(RrGame *game, RrUnit unit, const Intent *intent, RrLength allowance)
{
    if (intent->target == RR_NONE || has_grid(game))
        return allowance;
    const RrLength gap = rr_distance(game, spot_of(game, unit), spot_of(game, intent->target));
    const bool are_friends = game->side[unit] == game->side[intent->target];
    if (!are_friends && step_kind(game, unit) == RR_PLAN_ATTACK && orders_at(game, unit)->stalls > 1)
        return allowance;
    const RrLength room = are_friends
                              ? spacing_of(game, unit)
                              : rr_max(rr_max(game->base[unit].width, game->base[unit].depth), RR_INCH);
    return rr_max(0, rr_min(allowance, gap - room / 2));
}

/* What a unit that is held up may do about it. */
typedef enum { KEEP_ON, SWERVE, STEP_ASIDE } Manner;

/* A route steps aside for whoever is in the way, which in a crowd goes nowhere. So a unit that is held up
 * takes whichever line gains most ground, or waits its turn, and steps aside only once waiting has failed. */
static RrPoint find_way(Going *going, MovePurpose purpose)
{
    const RrPoint start = going->game->at[going->unit];
    const RrLength allowance = purpose.allowance;
    Vector aim;
    double whole = 0;
    RrPoint best = rr_follow_way(going, purpose.goal, allowance, &whole, &aim);
    const double length = lesser(distance_between(vector_of(start), aim), allowance);
    double most = apart(start, best);
    if (purpose.manner == KEEP_ON || most >= length / 2)
        return best;
    const RrAngle bearing = rr_bearing_of(minus(aim, vector_of(start)));
    const double spacing = spacing_of(going->game, going->unit);
    for (size_t i = 0; i < sizeof SWERVES / sizeof *SWERVES; i++) {
        const double ahead = direction_of(SWERVES[i]).y;
        if (most >= length * ahead / 2 && most >= spacing / 8)
            return best;
        const bool steps_aside = ahead < 0.1;
        if (steps_aside && purpose.manner != STEP_ASIDE)
            return best;
        const RrPoint end = rr_slide(going, direction_of(bearing + SWERVES[i]),
                                     steps_aside ? spacing : length * ahead, allowance);
        if (steps_aside && apart(start, end) >= lesser(spacing, allowance) / 2)
            return end;
        const double gain =
            apart(start, end) * ahead <= most ? 0 : whole - rr_way_length(going, end, purpose.goal);
        best = gain > most ? end : best;
        most = greater(gain, most);
    }
    return best;
}

static RrPoint way_toward(RrGame *game, RrUnit unit, RrPoint goal, RrLength allowance, Manner manner)
{
    return has_grid(game)
               ? rr_route(game, unit, bare_spot(goal), allowance)
               : rr_recall_move(game, unit, (MovePurpose){goal, allowance, (int32_t)manner}, find_way);
}

/* One that has long been stuck looks for a way round only now and then. */
static Manner manner_of(RrGame *game, RrUnit unit)
{
    const int32_t stalls = orders_at(game, unit)->stalls;
    return stalls == 0 ? SWERVE : stalls == 1 || stalls % 3 == 0 ? STEP_ASIDE : KEEP_ON;
}

/* A unit does not stop at a waypoint if its way to the next goes by it. */
static RrPoint best_move(RrGame *game, RrUnit unit, const Intent *intent, RrLength allowance)
{
    if (intent->stance == STANCE_STAY)
        return game->at[unit];
    const RrPlanStep *step = step_in_hand(game, unit);
    const int32_t leg = orders_at(game, unit)->now.leg;
    if (leg < step->goal_count - 1 && apart(game->at[unit], intent->goal) < allowance) {
        const RrPoint next = rr_goal_point(game, unit, &step->goals[leg + 1]);
        const RrPoint beyond = way_toward(game, unit, next, allowance, KEEP_ON);
        if (rr_passes_by(game, unit, game->at[unit], beyond, &step->goals[leg]))
            return beyond;
    }
    return way_toward(game, unit, intent->goal, stride_for(game, unit, intent, allowance),
                      manner_of(game, unit));
}

static void sort_by_way_left(RrGame *game, RrUnit unit, RrCandidates *list, RrPoint goal)
{
    Going going;
    start_going(&going, game, unit);
    double left[RR_MAX_SUGGESTIONS];
    for (int32_t i = 0; i < list->count; i++) {
        const RrPoint point = list->values[i];
        const double length = rr_way_length(&going, point, goal);
        int32_t place = i;
        for (; place > 0 && left[place - 1] > length; place--) {
            left[place] = left[place - 1];
            list->values[place] = list->values[place - 1];
        }
        left[place] = length;
        list->values[place] = point;
    }
}

bool rr_plan_moves(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrLength allowance)
{
    enum { SHARES = 4 };
    list->count = 0;
    if (round > 2)
        return false;
    const Intent intent = rr_course_of(game, unit);
    const RrPoint best = best_move(game, unit, &intent, allowance);
    const RrPoint start = game->at[unit];
    if (round == 0) {
        rr_add_candidate(list, best);
    } else if (round == 1) {
        for (int32_t share = SHARES - 1; share > 0; share--)
            rr_add_candidate(list, rr_toward(game, bare_spot(start), bare_spot(best),
                                             saturated(apart(start, best) * share / SHARES)));
    } else {
        list->count = rr_suggest_moves(game, unit, allowance, list->values);
        if (!has_grid(game))
            rr_add_candidate(list, rr_along(game, bare_spot(start), game->facing[unit], allowance));
        sort_by_way_left(game, unit, list,
                         intent.stance == STANCE_STAY ? start
                         : has_grid(game)             ? best
                                                      : intent.goal);
    }
    return true;
}

/* For rules that turn a unit before they say how far it may go. */
static RrPoint look_ahead(RrGame *game, RrUnit unit, const Intent *intent)
{
    return best_move(game, unit, intent, saturated(spacing_of(game, unit) * (has_grid(game) ? 1.5 : 2)));
}

/* RR_NONE if the plan leaves it to the tactics. */
static RrAngle wanted_facing(RrGame *game, RrUnit unit, bool leads, bool is_advised)
{
    const RrSpot here = spot_of(game, unit);
    const bool attacks = step_kind(game, unit) == RR_PLAN_ATTACK;
    if (is_advised && !leads && !attacks)
        return RR_NONE;
    const Intent intent = rr_intent_of(game, unit);
    if (leads && intent.stance != STANCE_STAY && intent.stance != STANCE_ENGAGED) {
        const RrPoint ahead = look_ahead(game, unit, &intent);
        return rr_bearing(game, here, bare_spot(same_point(ahead, here.at) ? intent.goal : ahead));
    }
    if (intent.stance != STANCE_STAY && (attacks || leads))
        return rr_bearing(game, here, bare_spot(intent.goal));
    if (is_advised)
        return RR_NONE;
    const RrUnit foe = rr_nearest_foe(game, unit, here.at);
    return foe == RR_NONE ? game->facing[unit] : rr_bearing(game, here, spot_of(game, foe));
}

bool rr_plan_facings(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrAngle most, bool leads,
                     bool is_advised)
{
    enum { SHARES = 4 };
    list->count = 0;
    const RrAngle wanted = round == 0 ? wanted_facing(game, unit, leads, is_advised) : RR_NONE;
    if (wanted == RR_NONE)
        return false;
    const RrAngle own = game->facing[unit];
    const RrAngle turn = rr_max(-most, rr_min(turn_between(own, wanted), most));
    for (int32_t share = SHARES; share >= 0; share--) {
        const RrAngle facing = compass_angle(own + turn * share / SHARES);
        rr_add_candidate(list,
                         rr_as_option(has_grid(game) ? rr_grid_facing(&game->module->grid, facing) : facing));
    }
    return true;
}

bool rr_plan_runs(RrGame *game, RrCandidates *list, int32_t round, RrUnit unit, RrPattern range,
                  RrLength scale)
{
    list->count = 0;
    if (round > 0 || range.low > range.high)
        return false;
    const Intent intent = rr_course_of(game, unit);
    const RrPoint end = best_move(game, unit, &intent, saturated(greater(0, (double)range.high * scale)));
    const Ray way = ray_between(vector_of(game->at[unit]), vector_of(end));
    const double ahead = dot(way.direction, direction_of(game->facing[unit]));
    const double run = ahead < direction_of(61).y ? 0 : way.length * ahead / scale + 0.5;
    const int32_t longest = rr_max(range.low, rr_min(saturated(run), range.high));
    const int64_t width = (int64_t)longest - range.low;
    const int64_t runs = width < MOST_RUNS ? width : MOST_RUNS;
    for (int64_t i = 0; i < runs; i++)
        rr_add_candidate(list, rr_as_option((int32_t)(longest - width * i / runs)));
    rr_add_candidate(list, rr_as_option(range.low));
    return true;
}
