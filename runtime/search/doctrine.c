/* Applies a doctrine's habits to a choice. */
#include "search/doctrine.h"

#include "battlefield/grid.h"
#include "game/plans.h"

/* If the best move or turn is not allowed, so many lesser ones are tried. */
enum { SHARES = 4 };

static bool is_placed(const RrGame *game, RrUnit unit)
{
    return unit >= 0 && game->side[unit] != RR_NONE && is_on_table(game, unit);
}

static int32_t field_of_unit(const RrGame *game, RrUnit unit, int32_t field)
{
    const size_t offset = game->module->families[RR_FAMILY_UNIT].fields[field].offset;
    return ((const int32_t *)rr_state_view(game, offset))[unit];
}

RrLength rr_range_of_foe(const RrGame *game, RrUnit unit)
{
    const RrUnit foe = is_placed(game, unit) ? rr_nearest_foe(game, unit, game->at[unit]) : RR_NONE;
    return foe == RR_NONE ? RR_LARGEST : saturated(apart(game->at[unit], game->at[foe]));
}

/* ---- Places ---- */

/* Its point is none if there is no such place just now. */
static RrSpot goal_of(const RrGame *game, const RrHabit *habit, RrUnit unit)
{
    RrUnit other = RR_NONE;
    switch (habit->aim) {
    case RR_AIM_AREA:
        return bare_spot(rr_area_centre(game, habit->detail));
    case RR_AIM_POINT:
        return bare_spot(habit->point);
    case RR_AIM_HERE:
        other = unit;
        break;
    case RR_AIM_FOE:
    case RR_AIM_AWAY:
        other = is_placed(game, unit) ? rr_nearest_foe(game, unit, game->at[unit]) : RR_NONE;
        break;
    case RR_AIM_UNIT:
        other = habit->detail;
        break;
    case RR_AIM_OPTION:
    case RR_AIM_OTHER_OPTION:
    case RR_AIM_LEAST:
    case RR_AIM_MOST:
    case RR_AIM_TROOP:
        break;
    }
    return is_placed(game, other) ? spot_of(game, other) : bare_spot((RrPoint){RR_NONE, 0});
}

static bool is_on_the_way(const RrGame *game, const RrHabit *habit, RrUnit unit)
{
    const RrSpot goal = goal_of(game, habit, unit);
    if (goal.at.x == RR_NONE || !is_placed(game, unit))
        return false;
    if (habit->aim == RR_AIM_AREA)
        return !rr_in_area(game, spot_of(game, unit), habit->detail);
    return habit->aim == RR_AIM_AWAY ||
           !rr_is_within(game, spot_of(game, unit), goal, habit->gap + spacing_of(game, unit) / 2);
}

/* ---- Which habits apply ---- */

static bool covers(const RrGame *game, const RrHabit *habit, RrUnit unit)
{
    switch (habit->scope) {
    case RR_FOR_ALL:
        return true;
    case RR_FOR_GROUP:
        return unit != RR_NONE && field_of_unit(game, unit, RR_FIELD_GROUP) == habit->who;
    case RR_FOR_TROOP:
        return unit != RR_NONE && field_of_unit(game, unit, RR_FIELD_TROOP) == habit->who;
    case RR_FOR_UNIT:
        break;
    }
    return unit == habit->who;
}

bool rr_find_leaning(RrLeaning *leaning, const RrDoctrine *doctrine, RrGame *game, int32_t site, RrUnit unit)
{
    leaning->game = game;
    leaning->site = site;
    leaning->unit = unit;
    leaning->count = 0;
    RrLength range = RR_NONE;
    for (const RrHabit *habit = doctrine->habits; habit < doctrine->habits + doctrine->habit_count; habit++) {
        if ((habit->site != site && habit->lead_site != site && habit->facing_site != site) ||
            game->core->turn < habit->first_turn || game->core->turn > habit->last_turn ||
            !covers(game, habit, unit))
            continue;
        if (habit->foe_range.low > 0 || habit->foe_range.high < RR_LARGEST) {
            range = range == RR_NONE ? rr_range_of_foe(game, unit) : range;
            if (!rr_fits(range, habit->foe_range))
                continue;
        }
        const bool has_goal = habit->aim != RR_AIM_UNIT || is_placed(game, habit->detail);
        if (habit->site == site ? has_goal : is_on_the_way(game, habit, unit))
            leaning->habits[leaning->count++] = habit;
    }
    return leaning->count > 0;
}

/* ---- Moves and facings ---- */

static RrPoint move_for(RrGame *game, const RrHabit *habit, RrUnit unit, RrSpot goal, RrLength allowance)
{
    allowance -= allowance / 4 * habit->quarters_unused;
    if (habit->veer != 0) {
        const RrAngle bearing = rr_bearing(game, spot_of(game, unit), goal) + habit->veer;
        return rr_advance(game, unit, bare_spot(rr_along(game, spot_of(game, unit), bearing, allowance)),
                          allowance);
    }
    if (habit->aim == RR_AIM_AWAY)
        return rr_retreat(game, unit, goal, allowance);
    if (goal.unit != RR_NONE)
        allowance = goal.unit == unit
                        ? 0
                        : rr_min(allowance, rr_distance(game, spot_of(game, unit), goal) - habit->gap);
    return allowance > 0 ? rr_route(game, unit, goal, allowance) : game->at[unit];
}

static RrAngle turn_for(const RrGame *game, const RrHabit *habit, RrUnit unit, RrSpot goal, RrAngle most)
{
    if (same_point(goal.at, game->at[unit]))
        return 0;
    const RrAngle bearing =
        rr_bearing(game, spot_of(game, unit), goal) + (habit->aim == RR_AIM_AWAY ? 180 : 0);
    return rr_max(-most, rr_min(turn_between(game->facing[unit], compass_angle(bearing)), most));
}

void rr_suggest_by_habit(const RrLeaning *leaning, RrCandidates *list, int32_t limit)
{
    RrGame *game = leaning->game;
    const RrHabit *habit = leaning->habits[0];
    const RrUnit unit = leaning->unit;
    const RrSpot goal = goal_of(game, habit, unit);
    if (goal.at.x == RR_NONE || !is_placed(game, unit) || limit < 0)
        return;
    if (game->module->sites[leaning->site].type.kind == RR_TYPE_POINT) {
        const RrSpot start = bare_spot(game->at[unit]);
        const RrPoint end = move_for(game, habit, unit, goal, limit);
        rr_add_candidate(list, end);
        for (int32_t share = SHARES - 1; share >= 0 && !same_point(end, start.at); share--)
            rr_add_candidate(list, rr_toward(game, start, bare_spot(end),
                                             saturated(apart(start.at, end) * share / SHARES)));
        return;
    }
    const RrAngle turn = turn_for(game, habit, unit, goal, limit);
    for (int32_t share = SHARES; share >= 0; share--) {
        const RrAngle facing = compass_angle(game->facing[unit] + turn * share / SHARES);
        rr_add_candidate(list,
                         rr_as_option(has_grid(game) ? rr_grid_facing(&game->module->grid, facing) : facing));
    }
}

/* ---- Other choices ---- */

static double liking_for_place(const RrLeaning *leaning, const RrHabit *habit, const RrOption *option)
{
    const RrGame *game = leaning->game;
    const bool is_point = game->module->sites[leaning->site].type.kind == RR_TYPE_POINT;
    if (!is_point && !is_placed(game, option->value.whole))
        return -HUGE_VAL;
    const RrSpot goal =
        goal_of(game, habit, is_point || habit->aim == RR_AIM_HERE ? leaning->unit : option->value.whole);
    const RrPoint place = is_point ? option->value.point : game->at[option->value.whole];
    if (goal.at.x == RR_NONE)
        return 0;
    return habit->aim == RR_AIM_AWAY ? apart(place, goal.at) : -apart(place, goal.at);
}

static double liking_for(const RrLeaning *leaning, const RrHabit *habit, const RrOption *option)
{
    const int32_t value = option->value.whole;
    if (habit->site != leaning->site)
        return value == habit->lead_option;
    switch (habit->aim) {
    case RR_AIM_OPTION:
        return value == habit->detail;
    case RR_AIM_OTHER_OPTION:
        return value != habit->detail;
    case RR_AIM_LEAST:
    case RR_AIM_MOST: {
        const bool is_field = value != RR_NONE && habit->detail != RR_NONE;
        const double amount = is_field ? field_of_unit(leaning->game, value, habit->detail) : value;
        return amount == RR_NONE ? -HUGE_VAL : habit->aim == RR_AIM_MOST ? amount : -amount;
    }
    case RR_AIM_TROOP:
        return value != RR_NONE && field_of_unit(leaning->game, value, RR_FIELD_TROOP) == habit->detail;
    case RR_AIM_HERE:
    case RR_AIM_FOE:
    case RR_AIM_AWAY:
    case RR_AIM_UNIT:
    case RR_AIM_AREA:
    case RR_AIM_POINT:
        break;
    }
    return value == RR_NONE ? -HUGE_VAL : liking_for_place(leaning, habit, option);
}

int32_t rr_narrow_by_habit(const RrLeaning *leaning, RrOption *options, int32_t count)
{
    for (int32_t round = 0; round <= leaning->count && count > 1; round++) {
        double best = -HUGE_VAL;
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++) {
            const double liking = round < leaning->count
                                      ? liking_for(leaning, leaning->habits[round], &options[i])
                                      : options[i].score;
            kept = liking > best ? 0 : kept;
            if (liking >= best)
                options[kept++] = options[i];
            best = greater(best, liking);
        }
        count = kept;
    }
    return count;
}
