/* A new habit is one occasion made general: it is for that unit or for those like it, in that turn or in
 * more, and prefers something that could have been chosen then. */
#include "search/proposals.h"

#include "core/state.h"
#include "ramrod_battlefield.h"

#include <string.h>

static const RrPattern ANY_RANGE = {0, RR_LARGEST};

static bool chance(RrProposer *proposer, int32_t percent)
{
    return rr_has_chance(&proposer->random, percent);
}

static int32_t one_of(RrProposer *proposer, int32_t count)
{
    return rr_one_of(&proposer->random, count);
}

static RrSize board_of(const RrModule *module)
{
    return ((const RrCore *)module->start)->board;
}

static RrLength longer_side(const RrModule *module)
{
    return rr_max(rr_max(board_of(module).width, board_of(module).depth), RR_INCH);
}

/* ---- When a habit applies ---- */

static void pick_scope(RrProposer *proposer, RrHabit *habit, const RrOccasion *occasion)
{
    const int32_t roll = occasion->unit == RR_NONE ? 0 : one_of(proposer, 100);
    const int32_t alone = proposer->module->declared_units > 64 || proposer->is_general ? 5 : 20;
    habit->scope = roll < (proposer->is_general ? 55 : 35)       ? RR_FOR_ALL
                   : roll >= 100 - alone                         ? RR_FOR_UNIT
                   : roll % 2 == 0 && occasion->group != RR_NONE ? RR_FOR_GROUP
                                                                 : RR_FOR_TROOP;
    habit->who = habit->scope == RR_FOR_GROUP   ? occasion->group
                 : habit->scope == RR_FOR_TROOP ? occasion->troop
                 : habit->scope == RR_FOR_UNIT  ? occasion->unit
                                                : RR_NONE;
}

/* In the middle of a game, what matters is what to do now. */
static void pick_turns(RrProposer *proposer, RrHabit *habit, const RrOccasion *occasion)
{
    const int32_t roll = one_of(proposer, 100);
    habit->first_turn = 0;
    habit->last_turn = RR_LARGEST;
    if (proposer->turn > 0) {
        habit->last_turn = roll < 60 ? proposer->turn + roll % 3 : RR_LARGEST;
        return;
    }
    if (proposer->is_general)
        return;
    if (roll >= 45 && roll < 80)
        habit->last_turn = occasion->turn;
    if (roll >= 70)
        habit->first_turn = occasion->turn - roll % 2;
}

static void pick_range(RrProposer *proposer, RrHabit *habit, const RrOccasion *occasion)
{
    const int32_t roll = occasion->foe_range == RR_LARGEST || (proposer->is_general && chance(proposer, 40))
                             ? 100
                             : one_of(proposer, 100);
    habit->foe_range = ANY_RANGE;
    if (roll < 20 || (roll < 90 && habit->aim == RR_AIM_AWAY))
        habit->foe_range.high = occasion->foe_range;
    else if (roll < 35)
        habit->foe_range.low = occasion->foe_range;
}

/* ---- What it prefers ---- */

static RrLength any_gap(RrProposer *proposer)
{
    return chance(proposer, 40) ? RR_INCH / 2 : one_of(proposer, longer_side(proposer->module) / 3);
}

/* One that is no kind of terrain must be there for some other reason, such as to be taken. */
static RrMember any_area(RrProposer *proposer)
{
    enum { TRIES = 4 };
    const int32_t areas = proposer->module->families[RR_FAMILY_AREA].count;
    RrMember area = one_of(proposer, areas);
    for (int32_t i = 1; i < TRIES && proposer->module->areas[area].terrain != RR_NONE; i++)
        area = one_of(proposer, areas);
    return area;
}

static void aim_at_place(RrProposer *proposer, RrHabit *habit)
{
    const RrModule *module = proposer->module;
    const int32_t areas = module->families[RR_FAMILY_AREA].count;
    const bool is_general = proposer->is_general && chance(proposer, 85);
    const int32_t roll = is_general ? 52 + one_of(proposer, 48) : one_of(proposer, 100);
    const RrSize board = board_of(module);
    if (roll < 30 && areas > 0) {
        habit->aim = RR_AIM_AREA;
        habit->detail = any_area(proposer);
    } else if (roll < 42 && board.width > 0 && board.depth > 0) {
        habit->aim = RR_AIM_POINT;
        const RrLength x = one_of(proposer, board.width);
        habit->point = rr_snap(&module->grid, (RrPoint){x, one_of(proposer, board.depth)});
    } else if (roll < 52 && module->declared_units > 0) {
        habit->aim = RR_AIM_UNIT;
        habit->detail = one_of(proposer, module->declared_units);
        habit->gap = any_gap(proposer);
    } else if (roll < 72) {
        habit->aim = RR_AIM_FOE;
        habit->gap = any_gap(proposer);
    } else {
        habit->aim = roll < 86 ? RR_AIM_AWAY : RR_AIM_HERE;
    }
}

/* One of the units' amounts, most often a count such as their hits. RR_NONE if it finds none. */
static int32_t any_field(RrProposer *proposer)
{
    enum { TRIES = 12 };
    const RrFamilyInfo *units = &proposer->module->families[RR_FAMILY_UNIT];
    for (int32_t i = 0; i < TRIES; i++) {
        const int32_t field = one_of(proposer, units->field_count);
        const RrTypeKind kind = units->fields[field].type.kind;
        const bool is_count = kind == RR_TYPE_NUMBER || kind == RR_TYPE_HALVES;
        if (is_count || ((kind == RR_TYPE_FLAG || kind == RR_TYPE_LENGTH) && chance(proposer, 25)))
            return field;
    }
    return RR_NONE;
}

static void aim_among_units(RrProposer *proposer, RrHabit *habit, const RrOccasion *occasion)
{
    const RrUnit other = occasion->other.x;
    const int32_t field = any_field(proposer);
    if (field != RR_NONE && chance(proposer, 60)) {
        habit->aim = chance(proposer, 50) ? RR_AIM_MOST : RR_AIM_LEAST;
        habit->detail = field;
    } else if (chance(proposer, 40)) {
        habit->aim = chance(proposer, 50) ? RR_AIM_HERE : RR_AIM_FOE;
    } else if (chance(proposer, 30)) {
        aim_at_place(proposer, habit);
    } else if (other != RR_NONE && (proposer->is_general || chance(proposer, 50))) {
        habit->aim = RR_AIM_TROOP;
        habit->detail = rr_starting_member(proposer->module, other, RR_FIELD_TROOP);
    }
}

static void pick_aim(RrProposer *proposer, RrHabit *habit, const RrOccasion *occasion)
{
    const RrType type = proposer->module->sites[occasion->site].type;
    const bool shuns = occasion->other.x == occasion->chosen.x && chance(proposer, 60);
    habit->aim = shuns ? RR_AIM_OTHER_OPTION : RR_AIM_OPTION;
    habit->detail = occasion->other.x;
    if (occasion->has_limit && type.kind != RR_TYPE_POINT && chance(proposer, 40)) {
        habit->aim = RR_AIM_FOE;
    } else if (occasion->has_limit || type.kind == RR_TYPE_POINT) {
        aim_at_place(proposer, habit);
    } else if (type.kind == RR_TYPE_MEMBER && type.family == RR_FAMILY_UNIT) {
        aim_among_units(proposer, habit, occasion);
    } else if (type.kind != RR_TYPE_MEMBER && chance(proposer, 60)) {
        habit->aim = chance(proposer, 50) ? RR_AIM_MOST : RR_AIM_LEAST;
        habit->detail = RR_NONE;
    }
    habit->facing_site = habit->aim == RR_AIM_HERE ? 0 : occasion->facing_site;
    if (occasion->has_limit && habit->aim != RR_AIM_HERE && chance(proposer, 50)) {
        habit->lead_site = occasion->lead_site;
        habit->lead_option = occasion->lead_option;
    }
}

/* ---- Proposals ---- */

static const RrOccasion *any_occasion(RrProposer *proposer)
{
    enum { TRIES = 8 };
    const RrOccasion *occasion = rr_any_occasion(proposer->survey, &proposer->random);
    for (int32_t i = 0; i < TRIES && proposer->turn > 0 && occasion->turn > proposer->turn + 1; i++)
        occasion = rr_any_occasion(proposer->survey, &proposer->random);
    return occasion;
}

/* All go for the nearest enemy, by whatever choices led to that move. */
static RrHabit closing_habit(const RrOccasion *occasion)
{
    return (RrHabit){.site = occasion->site,
                     .who = RR_NONE,
                     .last_turn = RR_LARGEST,
                     .foe_range = ANY_RANGE,
                     .aim = RR_AIM_FOE,
                     .gap = RR_INCH / 2,
                     .lead_site = occasion->lead_site,
                     .lead_option = occasion->lead_option,
                     .facing_site = occasion->facing_site};
}

static RrHabit new_habit(RrProposer *proposer)
{
    const RrOccasion *occasion = any_occasion(proposer);
    RrHabit habit = {.site = occasion->site};
    pick_aim(proposer, &habit, occasion);
    /* Units that the tactics never move are met only in other choices. */
    if (habit.lead_site != 0 && chance(proposer, 50))
        occasion = any_occasion(proposer);
    pick_scope(proposer, &habit, occasion);
    pick_turns(proposer, &habit, occasion);
    pick_range(proposer, &habit, occasion);
    return habit;
}

static bool is_move(const RrModule *module, const RrOccasion *occasion)
{
    return occasion->has_limit && module->sites[occasion->site].type.kind == RR_TYPE_POINT;
}

/* What a general would think of first, and chance would seldom hit on: sending the army or a group to some
 * area or at the enemy. */
static RrHabit new_march(RrProposer *proposer)
{
    enum { TRIES = 16 };
    const RrOccasion *occasion = any_occasion(proposer);
    for (int32_t i = 0; i < TRIES && !is_move(proposer->module, occasion); i++)
        occasion = rr_any_occasion(proposer->survey, &proposer->random);
    if (!is_move(proposer->module, occasion))
        return new_habit(proposer);
    RrHabit habit = closing_habit(occasion);
    if (proposer->module->families[RR_FAMILY_AREA].count > 0 && chance(proposer, 80)) {
        habit.aim = RR_AIM_AREA;
        habit.detail = any_area(proposer);
    }
    if (chance(proposer, 30))
        habit.lead_site = 0;
    occasion = any_occasion(proposer);
    if (chance(proposer, 50))
        pick_scope(proposer, &habit, occasion);
    if (proposer->turn == 0 && !proposer->is_general && chance(proposer, 50))
        habit.first_turn = occasion->turn;
    return habit;
}

static RrLength nudged(RrProposer *proposer, RrLength length, RrLength most)
{
    const RrLength step = longer_side(proposer->module) / 8;
    const int64_t moved = (int64_t)length + one_of(proposer, 2 * step + 1) - step;
    return moved < 0 ? 0 : moved > most ? most : (RrLength)moved;
}

static void nudge(RrProposer *proposer, RrHabit *habit)
{
    const RrModule *module = proposer->module;
    if (habit->aim == RR_AIM_POINT) {
        const RrLength x = nudged(proposer, habit->point.x, board_of(module).width - 1);
        const RrLength y = nudged(proposer, habit->point.y, board_of(module).depth - 1);
        habit->point = rr_snap(&module->grid, (RrPoint){x, y});
    } else if (habit->foe_range.high < RR_LARGEST) {
        habit->foe_range.high = nudged(proposer, habit->foe_range.high, RR_LARGEST);
    } else if (habit->foe_range.low > 0) {
        habit->foe_range.low = nudged(proposer, habit->foe_range.low, RR_LARGEST);
    } else if (habit->gap > 0) {
        habit->gap = nudged(proposer, habit->gap, longer_side(module));
    } else if (habit->last_turn < RR_LARGEST) {
        habit->last_turn += chance(proposer, 50) ? 1 : -1;
    } else {
        habit->first_turn += chance(proposer, 50) ? 1 : -1;
    }
}

static RrHabit varied(RrProposer *proposer, RrHabit habit)
{
    const RrOccasion *occasion = any_occasion(proposer);
    const int32_t roll = one_of(proposer, 100);
    if (roll < 35)
        pick_scope(proposer, &habit, occasion);
    else if (roll < 55)
        pick_turns(proposer, &habit, occasion);
    else if (roll < 70)
        pick_range(proposer, &habit, occasion);
    else
        nudge(proposer, &habit);
    return habit;
}

/* Goes through no plan, the plans and the tactics. False if that one is no change, or is not allowed. */
static bool propose_switch(const RrProposer *proposer, int32_t index, RrProposal *proposal)
{
    const RrModule *module = proposer->module;
    if (index > module->plan_count) {
        *proposal = (RrProposal){RR_SWITCH_TACTICS, .number = index - module->plan_count - 1};
        return proposer->may_switch_tactics && proposal->number != proposer->doctrine->tactics;
    }
    *proposal = (RrProposal){RR_SWITCH_PLAN, .number = index == 0 ? RR_NONE : index - 1};
    return proposer->may_switch_plan && proposal->number != proposer->doctrine->plan &&
           (index == 0 || module->plans[index - 1].side == proposer->side);
}

static RrProposal any_proposal(RrProposer *proposer)
{
    const RrDoctrine *doctrine = proposer->doctrine;
    const int32_t roll = one_of(proposer, 100);
    const int32_t changeable = doctrine->habit_count - doctrine->fixed_count;
    if (roll < 30 && changeable > 0) {
        const RrHabit *old = &doctrine->habits[doctrine->fixed_count + one_of(proposer, changeable)];
        const RrProposalKind kind = roll < 5 ? RR_DROP_HABIT : roll < 22 ? RR_ALTER_HABIT : RR_ADD_HABIT;
        return (RrProposal){kind, varied(proposer, *old), *old, 0};
    }
    if (roll >= 85 && proposer->rival->habit_count > 0)
        return (RrProposal){RR_ADD_HABIT,
                            .habit = proposer->rival->habits[one_of(proposer, proposer->rival->habit_count)]};
    return (RrProposal){RR_ADD_HABIT,
                        .habit = chance(proposer, 25) ? new_march(proposer) : new_habit(proposer)};
}

static bool strays(const RrProposer *proposer, const RrProposal *proposal)
{
    const RrTypeKind kind = proposer->module->sites[proposal->habit.site].type.kind;
    return kind == RR_TYPE_POINT || kind == RR_TYPE_ANGLE || kind == RR_TYPE_LENGTH;
}

RrProposal rr_next_proposal(RrProposer *proposer)
{
    const int32_t switches = 1 + proposer->module->plan_count + proposer->module->tactics_count;
    RrProposal proposal;
    while (proposer->switches_made < switches) {
        if (propose_switch(proposer, proposer->switches_made++, &proposal))
            return proposal;
    }
    if (chance(proposer, 15) && propose_switch(proposer, one_of(proposer, switches), &proposal))
        return proposal;
    proposal = any_proposal(proposer);
    if (!proposer->may_stray && strays(proposer, &proposal))
        proposal = (RrProposal){RR_SWITCH_PLAN, .number = proposer->doctrine->plan};
    return proposal;
}

void rr_adopt(RrDoctrine *doctrine, const RrProposal *proposal)
{
    RrHabit *const habits = doctrine->habits;
    const int32_t first = doctrine->fixed_count;
    int32_t old = first;
    while (old < doctrine->habit_count && memcmp(&habits[old], &proposal->old, sizeof *habits) != 0)
        old++;
    switch (proposal->kind) {
    case RR_ADD_HABIT:
        doctrine->habit_count += doctrine->habit_count < RR_MOST_HABITS;
        memmove(habits + first + 1, habits + first,
                (size_t)(doctrine->habit_count - first - 1) * sizeof *habits);
        habits[first] = proposal->habit;
        break;
    case RR_ALTER_HABIT:
        if (old < doctrine->habit_count)
            habits[old] = proposal->habit;
        break;
    case RR_DROP_HABIT:
        if (old < doctrine->habit_count)
            memmove(habits + old, habits + old + 1, (size_t)(--doctrine->habit_count - old) * sizeof *habits);
        break;
    case RR_SWITCH_PLAN:
        doctrine->plan = proposal->number;
        break;
    case RR_SWITCH_TACTICS:
        doctrine->tactics = proposal->number;
        break;
    }
}

/* ---- Common sense ---- */

static void append(RrDoctrine *doctrine, RrHabit habit)
{
    if (doctrine->habit_count < RR_MOST_HABITS / 2)
        doctrine->habits[doctrine->habit_count++] = habit;
}

/* The one that is made furthest from the enemy, since other ways to move may be open only near it. */
static const RrOccasion *approach_in(const RrSiteSample *sample)
{
    const RrOccasion *furthest = sample->kept;
    for (int32_t i = 1; i < sample->seen && i < RR_OCCASIONS_KEPT; i++)
        furthest = sample->kept[i].foe_range > furthest->foe_range ? &sample->kept[i] : furthest;
    return furthest;
}

void rr_add_common_sense(RrDoctrine *doctrine, const RrModule *module, const RrSurvey *survey,
                         bool must_close)
{
    for (int32_t i = 0; i < survey->site_count; i++) {
        const RrOccasion *occasion = approach_in(&survey->sites[i]);
        RrHabit habit = closing_habit(occasion);
        habit.foe_range.low = longer_side(module) / 5 * 2;
        if (is_move(module, occasion))
            append(doctrine, habit);
    }
    doctrine->fixed_count = must_close ? doctrine->habit_count : 0;
    for (int32_t i = 0; i < survey->site_count; i++) {
        const RrOccasion *occasion = survey->sites[i].kept;
        const RrType type = module->sites[occasion->site].type;
        RrHabit habit = closing_habit(occasion);
        habit.lead_site = 0;
        if (type.kind == RR_TYPE_MEMBER && type.family == RR_FAMILY_UNIT) {
            habit.aim = RR_AIM_OTHER_OPTION;
            habit.detail = RR_NONE;
        }
        if (occasion->has_limit || habit.aim == RR_AIM_OTHER_OPTION)
            append(doctrine, habit);
    }
}
