/* A plan's say in a choice of orders or of targets. It sorts the options into those that suit the unit's step
 * and those that don't, and the tactics choose among the best sort that there is. */
#include "game/plans.h"

#include "battlefield/route.h"

/* The ground that an option gains is kept beside its deed, in millimetres. */
enum { DEEDS = 16, MOST_GAIN = 10000000 };
_Static_assert((int)RR_DEED_CARRY < DEEDS, "a deed must fit beside its gain");

typedef struct {
    RrGame *game;
    RrSide side;
    RrUnit unit;
    Intent intent;
    bool attacks, can_move;
} Weighing;

/* Three figures in one, each of which counts only if those before it are equal. */
typedef int64_t Merit;

enum { LEANING_BITS = 8, SCORE_BITS = 32 };

static Merit merit(int32_t suits, int32_t score, int32_t leaning)
{
    return (((int64_t)suits << SCORE_BITS) + score - INT32_MIN) << LEANING_BITS | leaning;
}

static int32_t score_of(Merit figures)
{
    return (int32_t)((int64_t)(uint32_t)(figures >> LEANING_BITS) + INT32_MIN);
}

int32_t rr_deed_of_going(RrGame *game, RrUnit unit, RrPoint destination)
{
    if (destination.x == RR_NONE || same_point(destination, game->at[unit]))
        return RR_DEED_IDLE;
    const RrPoint goal = rr_course_of(game, unit).goal;
    Going going;
    start_going(&going, game, unit);
    const double ground =
        rr_way_length(&going, game->at[unit], goal) - rr_way_length(&going, destination, goal);
    return saturated(greater(0, lesser(ground / RR_MILLIMETRE, MOST_GAIN))) * DEEDS + RR_DEED_GO;
}

static RrDeed deed_of(const RrOption *option)
{
    return (RrDeed)((uint32_t)option->value.point.y % DEEDS);
}

static int32_t gain_of(const RrOption *option)
{
    return (int32_t)((uint32_t)option->value.point.y / DEEDS);
}

static Merit merit_of_staying(const RrOption *option)
{
    static const struct {
        int32_t suits, leaning;
    } merits[DEEDS] = {[RR_DEED_FIGHT] = {1, 3},
                       [RR_DEED_IDLE] = {1, 2},
                       [RR_DEED_MOVE] = {1, 1},
                       [RR_DEED_PREPARE] = {1, 0}};
    return merit(merits[deed_of(option)].suits, option->score, merits[deed_of(option)].leaning);
}

/* The tactics may stop a unit to form up or reload, but not for two turns running. */
static Merit merit_of_going(const Weighing *weighing, const RrOption *option)
{
    const Stance stance = weighing->intent.stance;
    const bool may_stop = stance != STANCE_GO || !weighing->can_move;
    const int32_t score = option->score;
    switch (deed_of(option)) {
    case RR_DEED_MOVE:
        return merit(2, rr_max(score, 0), stance == STANCE_ENGAGED ? 1 : 3);
    case RR_DEED_GO:
        return gain_of(option) > 0 ? merit(2, rr_max(score, 0), 3) : merit(0, score, 0);
    case RR_DEED_SHIFT:
        return merit(weighing->can_move ? 1 : 2, rr_max(score, 0), 3);
    case RR_DEED_DRIFT:
        return merit(stance == STANCE_ENGAGED || !weighing->can_move ? 2 : 0, score, 0);
    case RR_DEED_CHARGE:
        return merit(weighing->intent.may_charge || !weighing->can_move ? 2 : 0, score, 5);
    case RR_DEED_FIGHT:
        return merit(may_stop ? 2 : 1, score, 4);
    case RR_DEED_PREPARE:
        return merit(may_stop || orders_at(weighing->game, weighing->unit)->stalls == 0 ? 2 : 1, score, 0);
    case RR_DEED_IDLE:
    case RR_DEED_ABIDE:
    case RR_DEED_ACTIVATE:
    case RR_DEED_CARRY:
        break;
    }
    /* An attacker that stood in vain may only need to turn, or to close up. */
    const bool has_stood_in_vain =
        weighing->attacks && orders_at(weighing->game, weighing->unit)->stalls % 2 == 1;
    return merit(stance == STANCE_GO || has_stood_in_vain ? 1 : 2, score, 2);
}

/* Picking a target where it stands is the tactics' affair, unless the plan names one. */
static Merit merit_of_target(const Weighing *weighing, const RrOption *option)
{
    const RrUnit target = option->value.whole;
    if (target != RR_NONE && weighing->attacks &&
        rr_goal_has(step_in_hand(weighing->game, weighing->unit)->goals, target))
        return merit(2, option->score, 0);
    const bool strays = deed_of(option) == RR_DEED_CHARGE && weighing->intent.stance != STANCE_ENGAGED;
    return merit(strays ? 0 : 1, option->score, target != RR_NONE);
}

/* Where not every unit gets a turn, one that has been kept waiting with somewhere to go comes first. */
static Merit merit_of_turn(const Weighing *weighing, const RrOption *option)
{
    RrGame *game = weighing->game;
    const RrUnit unit = rr_if_planned(game, weighing->side, option->value.whole);
    const bool is_going = unit != RR_NONE && !rr_plan_stays(game, unit);
    const int32_t stalls = is_going ? orders_at(game, unit)->stalls : 0;
    /* One that is simply stuck must not take every turn. */
    return merit(1 + stalls % 2, option->score, is_going);
}

RR_INLINE Merit merit_of(const Weighing *weighing, const RrOption *option, bool are_units)
{
    RrGame *game = weighing->game;
    if (deed_of(option) == RR_DEED_CARRY && game->side[option->value.whole] == weighing->side)
        return merit(rr_orders_of(game, option->value.whole) == NULL, option->score, 0);
    if (deed_of(option) == RR_DEED_ACTIVATE)
        return merit_of_turn(weighing, option);
    if (deed_of(option) == RR_DEED_ABIDE)
        return merit(1, option->score, rr_current_plan(game, weighing->side) != RR_NONE);
    if (weighing->unit == RR_NONE)
        return merit(1, option->score, 0);
    if (are_units)
        return merit_of_target(weighing, option);
    return weighing->intent.stance == STANCE_STAY ? merit_of_staying(option)
                                                  : merit_of_going(weighing, option);
}

/* Only the option that gains most ground counts as gaining any. */
static void size_up(Weighing *weighing, RrOption *options, int32_t count, bool are_units)
{
    uint32_t deeds = 0;
    int32_t most_gain = 0;
    for (int32_t i = 0; i < count; i++) {
        deeds |= 1U << deed_of(&options[i]);
        most_gain = rr_max(most_gain, gain_of(&options[i]));
    }
    weighing->can_move = (deeds >> RR_DEED_MOVE & 1) != 0 || most_gain > 0;
    for (int32_t i = 0; most_gain > 0 && i < count; i++) {
        if (gain_of(&options[i]) < most_gain)
            options[i].value.point.y = (int32_t)deed_of(&options[i]);
    }
    if ((deeds >> RR_DEED_CHARGE & 1) != 0 || !are_units)
        weighing->intent = rr_intent_of(weighing->game, weighing->unit);
    weighing->attacks = step_kind(weighing->game, weighing->unit) == RR_PLAN_ATTACK;
}

/* A caller is shown them all, with the plan's choice on top and the rest in the tactics' order. */
static void keep_all(const Weighing *weighing, RrChoice *choice, bool are_units)
{
    RrOption *options = weighing->game->options;
    Merit best = -1;
    for (int32_t i = 0; i < choice->offered; i++) {
        const Merit own = merit_of(weighing, &options[i], are_units);
        best = own > best ? own : best;
    }
    choice->best = rr_max(score_of(best), -RR_LARGEST);
    for (RrOption *option = options; option < options + choice->offered; option++) {
        const bool is_best = merit_of(weighing, option, are_units) == best;
        option->value.point.y = 0;
        option->score = is_best ? choice->best : rr_min(option->score, choice->best - 1);
    }
    choice->kept = choice->offered;
}

static void keep_best(const Weighing *weighing, RrChoice *choice, bool are_units)
{
    RrOption *options = weighing->game->options;
    Merit best = -1;
    int32_t kept = 0;
    for (int32_t i = 0, count = choice->offered; i < count; i++) {
        const Merit own = count > 1 ? merit_of(weighing, &options[i], are_units) : 0;
        kept = own > best ? 0 : kept;
        options[kept] = (RrOption){.value.point = rr_as_option(options[i].value.whole)};
        kept += own >= best;
        best = own > best ? own : best;
    }
    choice->kept = kept;
}

void rr_weigh_options(RrGame *game, RrChoice *choice, RrUnit unit, bool are_units)
{
    Weighing weighing = {.game = game, .side = choice->side, .unit = choice->offered > 1 ? unit : RR_NONE};
    if (weighing.unit != RR_NONE)
        size_up(&weighing, game->options, choice->offered, are_units);
    if (choice->for_caller)
        keep_all(&weighing, choice, are_units);
    else
        keep_best(&weighing, choice, are_units);
}

void rr_note_target(RrGame *game, RrUnit unit, RrUnit target)
{
    if (has_line(game, unit) && step_kind(game, unit) == RR_PLAN_ATTACK &&
        rr_goal_has(step_in_hand(game, unit)->goals, target))
        orders_at(game, unit)->has_fought = true;
}
