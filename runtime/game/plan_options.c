/* A plan's say in a choice of orders or of targets. It sorts the options into those that suit the unit's step
 * and those that don't, and the tactics choose among the best sort that there is. */
#include "game/plans.h"

#include "battlefield/route.h"

/* The ground that an option gains is kept beside its deed, in millimetres. */
enum { DEEDS = RR_DEED_CARRY + 1, MOST_GAIN = 10000000 };

typedef struct {
    RrGame *game;
    RrSide side;
    RrUnit unit;
    Intent intent;
    const RrPlanGoal *targets; /* Those that it is to attack, if the options are units. */
    bool can_move;
} Weighing;

typedef struct {
    int32_t suits, score, leaning; /* Each counts only if those before it are equal. */
} Merit;

int32_t rr_deed_of_going(RrGame *game, RrUnit unit, RrPoint destination)
{
    if (destination.x == RR_NONE || same_point(destination, game->at[unit]))
        return RR_DEED_IDLE;
    const RrPoint goal = rr_intent_of(game, unit).goal;
    const double ground =
        rr_way_length(game, unit, game->at[unit], goal) - rr_way_length(game, unit, destination, goal);
    return saturated(greater(0, lesser(ground / RR_MILLIMETRE, MOST_GAIN))) * DEEDS + RR_DEED_GO;
}

static RrDeed deed_of(const RrOption *option)
{
    return (RrDeed)(option->value.point.y % DEEDS);
}

static int32_t gain_of(const RrOption *option)
{
    return option->value.point.y / DEEDS;
}

static bool gets_on(const RrOption *option)
{
    return deed_of(option) == RR_DEED_MOVE || gain_of(option) > 0;
}

static Merit merit_of_staying(const RrOption *option)
{
    static const Merit merits[DEEDS] = {[RR_DEED_FIGHT] = {1, 0, 3},
                                        [RR_DEED_IDLE] = {1, 0, 2},
                                        [RR_DEED_MOVE] = {1, 0, 1},
                                        [RR_DEED_PREPARE] = {1, 0, 0}};
    return (Merit){merits[deed_of(option)].suits, option->score, merits[deed_of(option)].leaning};
}

/* The tactics may stop a unit to form up or reload, but not for two turns running. */
static Merit merit_of_going(const Weighing *weighing, const RrOption *option)
{
    const Stance stance = weighing->intent.stance;
    const bool may_stop = stance != STANCE_GO || !weighing->can_move;
    const int32_t score = option->score;
    switch (deed_of(option)) {
    case RR_DEED_MOVE:
        return (Merit){2, rr_max(score, 0), stance == STANCE_ENGAGED ? 1 : 3};
    case RR_DEED_GO:
        return gain_of(option) > 0 ? (Merit){2, rr_max(score, 0), 3} : (Merit){0, score, 0};
    case RR_DEED_SHIFT:
        return (Merit){weighing->can_move ? 1 : 2, rr_max(score, 0), 3};
    case RR_DEED_DRIFT:
        return (Merit){stance == STANCE_ENGAGED || !weighing->can_move ? 2 : 0, score, 0};
    case RR_DEED_CHARGE:
        return (Merit){weighing->intent.may_charge || !weighing->can_move ? 2 : 0, score, 5};
    case RR_DEED_FIGHT:
        return (Merit){may_stop ? 2 : 1, score, 4};
    case RR_DEED_PREPARE:
        return (Merit){may_stop || orders_at(weighing->game, weighing->unit)->stalls == 0 ? 2 : 1, score, 0};
    case RR_DEED_IDLE:
    case RR_DEED_ABIDE:
    case RR_DEED_ACTIVATE:
    case RR_DEED_CARRY:
        break;
    }
    /* An attacker that stood in vain may only need to turn, or to close up. */
    const bool has_stood_in_vain = rr_plan_step(weighing->game, weighing->unit) == RR_PLAN_ATTACK &&
                                   orders_at(weighing->game, weighing->unit)->stalls % 2 == 1;
    return (Merit){stance == STANCE_GO || has_stood_in_vain ? 1 : 2, score, 2};
}

/* Picking a target where it stands is the tactics' affair, unless the plan names one. */
static Merit merit_of_target(const Weighing *weighing, const RrOption *option)
{
    const RrUnit target = option->value.whole;
    if (target != RR_NONE && weighing->targets != NULL && rr_goal_has(weighing->targets, target))
        return (Merit){2, option->score, 0};
    const bool strays = deed_of(option) == RR_DEED_CHARGE && weighing->intent.stance != STANCE_ENGAGED;
    return (Merit){strays ? 0 : 1, option->score, target != RR_NONE};
}

/* Where not every unit gets a turn, one that has been kept waiting with somewhere to go comes first. */
static Merit merit_of_turn(const Weighing *weighing, const RrOption *option)
{
    RrGame *game = weighing->game;
    const RrUnit unit = rr_if_planned(game, weighing->side, option->value.whole);
    const bool is_going = unit != RR_NONE && !rr_plan_stays(game, unit);
    const int32_t stalls = is_going ? orders_at(game, unit)->stalls : 0;
    /* One that is simply stuck must not take every turn. */
    return (Merit){1 + stalls % 2, option->score, is_going};
}

static Merit merit_of(const Weighing *weighing, const RrOption *option, bool are_units)
{
    RrGame *game = weighing->game;
    if (deed_of(option) == RR_DEED_CARRY && game->side[option->value.whole] == weighing->side)
        return (Merit){rr_orders_of(game, option->value.whole) == NULL, option->score, 0};
    if (deed_of(option) == RR_DEED_ACTIVATE)
        return merit_of_turn(weighing, option);
    if (deed_of(option) == RR_DEED_ABIDE)
        return (Merit){1, option->score, rr_current_plan(game, weighing->side) != RR_NONE};
    if (weighing->unit == RR_NONE)
        return (Merit){1, option->score, 0};
    if (are_units)
        return merit_of_target(weighing, option);
    return weighing->intent.stance == STANCE_STAY ? merit_of_staying(option)
                                                  : merit_of_going(weighing, option);
}

static bool beats(Merit a, Merit b)
{
    if (a.suits != b.suits)
        return a.suits > b.suits;
    return a.score != b.score ? a.score > b.score : a.leaning > b.leaning;
}

void rr_weigh_options(RrGame *game, RrChoice *choice, RrUnit unit, bool are_units)
{
    const int32_t count = choice->offered;
    RrOption *options = game->options;
    Weighing weighing = {.game = game, .side = choice->side, .unit = count > 1 ? unit : RR_NONE};
    bool charges = false;
    int32_t most_gain = 0;
    for (int32_t i = 0; i < count; i++) {
        weighing.can_move = weighing.can_move || gets_on(&options[i]);
        charges = charges || deed_of(&options[i]) == RR_DEED_CHARGE;
        most_gain = rr_max(most_gain, gain_of(&options[i]));
    }
    if (weighing.unit != RR_NONE && (charges || !are_units))
        weighing.intent = rr_intent_of(game, unit);
    if (are_units && rr_plan_step(game, unit) == RR_PLAN_ATTACK)
        weighing.targets = rr_step_in_hand(game, unit)->goals;
    Merit best = {-1, 0, 0};
    for (int32_t i = 0; i < count; i++) {
        if (gain_of(&options[i]) < most_gain)
            options[i].value.point.y = (int32_t)deed_of(&options[i]);
        const Merit merit = merit_of(&weighing, &options[i], are_units);
        best = beats(merit, best) ? merit : best;
    }
    /* A caller is shown them all, with the plan's choice on top and the rest in the tactics' order. */
    const int32_t top = rr_max(best.score, -RR_LARGEST);
    for (int32_t i = 0; i < count; i++) {
        const RrOption option = options[i];
        const bool is_best = !beats(best, merit_of(&weighing, &option, are_units));
        if (is_best || choice->for_caller)
            options[choice->kept++] = (RrOption){.value.point = rr_as_option(option.value.whole),
                                                 .score = is_best ? top : rr_min(option.score, top - 1)};
    }
    choice->best = top;
}

void rr_note_target(RrGame *game, RrUnit unit, RrUnit target)
{
    if (rr_plan_step(game, unit) == RR_PLAN_ATTACK && rr_goal_has(rr_step_in_hand(game, unit)->goals, target))
        orders_at(game, unit)->has_fought = true;
}
