/* Choices, as generated modules put them; see ramrod_generated.h. A module offers each legal option with its
 * score. For a computer player only the best so far are kept; for the caller, all of them. */
#ifndef RAMROD_CHOICES_H
#define RAMROD_CHOICES_H

#include "ramrod_battlefield.h"
#include "ramrod_options.h"
#include "ramrod_values.h"

/* The score of declining, for tactics that have a view of the choice and none of that. */
#define RR_LAST_RESORT RR_NONE

#define RR_HAS_GUIDE(g) (RR_CAN_PAUSE && (g)->guide != NULL)

RR_INLINE bool rr_person_present(const RrGame *g, RrSide side)
{
    return RR_CAN_PAUSE && g->players[side] != RR_PLAYER_CALLER &&
           (g->players[side] == RR_PLAYER_PERSON || g->asks_dice);
}

/* Until rr_decide, the rules are only wondering. A choice `has_limit` if it is of a move or a facing. */
RR_INLINE RrChoice rr_begin_choice(RrGame *g, RrSide side, bool needs_person, int32_t site, RrUnit unit,
                                   bool has_limit)
{
    const bool for_caller =
        RR_CAN_PAUSE && (needs_person || g->answered || g->players[side] <= RR_PLAYER_CALLER);
    g->quiet++;
    /* An example gives its choices itself, and its table may lack what tactics look for. */
    const bool is_example = RR_CAN_PAUSE && g->players[side] == RR_PLAYER_PERSON && !g->core->playing;
    const int32_t tactics = is_example ? RR_PLAYER_RANDOM : for_caller ? 0 : g->players[side];
    RrChoice choice = {side, tactics, 0, 0, RR_NONE, for_caller, needs_person, false, false, 0};
    if (RR_HAS_GUIDE(g))
        rr_guide_choice(g, &choice, site, unit, has_limit);
    return choice;
}

/* Whether an option is worth checking, given the most that the first tactics could score it. A listener is
 * told how many options there were, so then all are. */
RR_INLINE bool rr_could_win(const RrGame *g, const RrChoice *choice, int32_t most)
{
    return choice->for_caller || choice->is_weighed || choice->tactics != 0 || most >= choice->best ||
           (RR_CAN_PAUSE && g->listener != NULL);
}

/* It has no branch on the score, which the processor could not foresee. */
RR_INLINE void rr_offer(RrGame *g, RrChoice *choice, RrPoint value, int32_t score)
{
    const int32_t place = choice->kept & -(int32_t)(choice->for_caller | (score <= choice->best));
    g->options[place].value.point = value;
    if (RR_CAN_PAUSE)
        g->options[place].score = score;
    choice->kept = place + (choice->for_caller | (score >= choice->best));
    choice->best = rr_max(choice->best, score);
    choice->offered++;
}

/* Options that a plan is to weigh are all kept until rr_weigh_options, each with its deed in its spare half.
 */
RR_INLINE void rr_propose(RrGame *g, RrChoice *choice, RrMember option, int32_t score, int32_t deed)
{
    if (!choice->is_weighed) {
        rr_offer(g, choice, rr_as_option(option), score);
        return;
    }
    g->options[choice->offered].value.point = (RrPoint){option, deed};
    g->options[choice->offered++].score = score;
}

static inline bool rr_is_offered(const RrGame *g, const RrChoice *choice, RrPoint value)
{
    for (int32_t i = 0; i < choice->kept; i++) {
        if (rr_same_point(g->options[i].value.point, value))
            return true;
    }
    return false;
}

static inline RrPoint rr_answer_given(const RrGame *g, int32_t site)
{
    return g->module->sites[site].type.kind == RR_TYPE_POINT ? g->answer.point
                                                             : rr_as_option(g->answer.whole);
}

/* Members are shown in the order of their declaration, with declining last. */
static inline void rr_sort_options(RrOption *options, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        const RrOption option = options[i];
        int32_t place = i;
        for (; place > 0 && (uint32_t)options[place - 1].value.whole > (uint32_t)option.value.whole; place--)
            options[place] = options[place - 1];
        options[place] = option;
    }
}

static inline RrPoint rr_put_to_caller(RrGame *g, const RrChoice *choice, RrUnit unit, bool open,
                                       const char *refusal, int32_t site)
{
    if (g->answered) {
        g->answered = false;
        if (rr_is_offered(g, choice, rr_answer_given(g, site)))
            return rr_answer_given(g, site);
        if (refusal == NULL)
            refusal = "that is not one of the options";
    }
    if (!open)
        rr_sort_options(g->options, choice->kept);
    g->request.kind = RR_REQUEST_CHOICE;
    g->request.site = site;
    g->request.side = choice->side;
    g->request.unit = unit;
    g->request.option_count = choice->kept;
    g->request.options = g->options;
    g->request.open = open;
    g->request.needs_person = choice->needs_person;
    g->request.refusal = refusal;
    g->waiting = true;
    return rr_as_option(RR_NONE);
}

/* Gives the choice made, or RR_NONE if there was none to make or it has been put to the caller. */
RR_INLINE RrPoint rr_conclude(RrGame *g, const RrChoice *choice, RrUnit unit, bool open, const char *refusal,
                              int32_t site)
{
    g->quiet--;
    if (choice->offered == 0)
        return rr_as_option(RR_NONE);
    RrPoint chosen;
    if (RR_HAS_GUIDE(g) && (choice->is_guided || !choice->for_caller)) {
        chosen = rr_guide_decision(g, choice);
    } else if (choice->for_caller) {
        chosen = rr_put_to_caller(g, choice, unit, open, refusal, site);
        if (g->waiting)
            return chosen;
    } else {
        /* Drawing even among one is quicker than a branch that cannot be foreseen. */
        const uint32_t pick = rr_random_below(&g->choice_random, (uint32_t)choice->kept);
        chosen = g->options[pick].value.point;
    }
    RR_LOG(g, .kind = RR_EVENT_CHOICE, .site = site, .member = choice->side, .count = choice->offered,
           .value = {.point = chosen});
    return chosen;
}

RR_INLINE RrMember rr_decide(RrGame *g, const RrChoice *choice, RrUnit unit, int32_t site)
{
    return rr_conclude(g, choice, unit, false, NULL, site).x;
}

/* Members that are offered in order need no list: the best so far can be bits in a register. */
#if RR_HAS_LANES && RR_SET_WORDS == 1

RR_INLINE void rr_offer_member(RrGame *g, RrChoice *choice, RrMember member, int32_t score)
{
    (void)g;
    RrWord bit = (RrWord)1 << member;
    /* Written in C, this either branches on the score or is twice as long. */
    __asm__("cmp %[best], %[score]; cmovg %[none], %[members]; cmovl %[none], %[bit]; cmovg %[score], %[best]"
            : [best] "+&r"(choice->best), [members] "+&r"(choice->best_members), [bit] "+&r"(bit)
            : [score] "r"(score), [none] "r"((RrWord)0)
            : "cc");
    choice->best_members |= bit;
    choice->offered = 1;
}

RR_INLINE RrMember rr_decide_member(RrGame *g, const RrChoice *choice, RrUnit unit, int32_t site)
{
    (void)unit;
    (void)site;
    g->quiet--;
    if (choice->offered == 0)
        return RR_NONE;
    const RrWord best = choice->best_members;
    if ((best & (best - 1)) == 0) {
        rr_skip_random(&g->choice_random);
        return rr_lowest_bit(best);
    }
    const uint32_t pick = rr_random_below(&g->choice_random, (uint32_t)__builtin_popcountll(best));
    return rr_lowest_bit(__builtin_ia32_pdep_di((RrWord)1 << pick, best));
}

#else

#define rr_offer_member(g, choice, member, score) rr_offer(g, choice, rr_as_option(member), score)
#define rr_decide_member rr_decide

#endif

/* ---- Open choices: of a point, an angle, a number or a length ---- */

RR_INLINE void rr_begin_candidates(RrCandidates *candidates)
{
    candidates->round = RR_ROUND_START;
    candidates->ceiling = RR_LARGEST;
    candidates->refusal = NULL;
}

/* The caller sees every tactics' list, so that a record holds a choice wherever any player had one. */
static inline bool rr_next_round_for_caller(RrGame *g, const RrChoice *choice, RrCandidates *candidates,
                                            int32_t site)
{
    if (candidates->round == RR_ROUND_START && g->answered) {
        candidates->round = RR_ROUND_ANSWER;
        rr_add_candidate(candidates, rr_answer_given(g, site));
        return true;
    }
    if (candidates->round == RR_ROUND_ANSWER && choice->offered > 0)
        return false;
    if (candidates->round == 0 && choice->best > -RR_LARGEST)
        candidates->ceiling = choice->best - 1;
    const int32_t next = rr_max(candidates->round + 1, 0);
    candidates->round = next < g->module->tactics_count ? next : RR_ROUND_USUAL;
    return true;
}

RR_INLINE bool rr_next_round(RrGame *g, const RrChoice *choice, RrCandidates *candidates, int32_t site)
{
    candidates->count = 0;
    if (candidates->round == RR_ROUND_USUAL)
        return false;
    if (choice->for_caller)
        return rr_next_round_for_caller(g, choice, candidates, site);
    const bool is_first =
        candidates->round == RR_ROUND_START || (RR_CAN_PAUSE && candidates->round == RR_ROUND_GUIDED);
    candidates->round = is_first && choice->tactics >= 0 ? choice->tactics : RR_ROUND_USUAL;
    return choice->offered == 0;
}

/* For a move or a facing, where a guide may have the first round. */
RR_INLINE bool rr_next_round_within(RrGame *g, const RrChoice *choice, RrCandidates *candidates, int32_t site,
                                    int32_t limit)
{
    if (!RR_CAN_PAUSE || !choice->is_guided || candidates->round != RR_ROUND_START)
        return rr_next_round(g, choice, candidates, site);
    candidates->round = RR_ROUND_GUIDED;
    candidates->count = 0;
    rr_guide_candidates(g, candidates, limit);
    return true;
}

/* Gives whether the candidate may stand, and keeps the reason if it is the caller's answer and may not. */
RR_INLINE bool rr_passes(RrCandidates *candidates, const char *refusal)
{
    if (candidates->round == RR_ROUND_ANSWER)
        candidates->refusal = refusal;
    return refusal == NULL;
}

/* The same, given the site of a condition that fails, or 0. */
RR_INLINE bool rr_meets(const RrGame *g, RrCandidates *candidates, int32_t unmet)
{
    return unmet == 0 || rr_passes(candidates, g->module->sites[unmet].label);
}

RR_INLINE void rr_offer_candidate(RrGame *g, RrChoice *choice, RrCandidates *candidates, RrPoint value,
                                  int32_t score)
{
    if (RR_CAN_PAUSE && candidates->round == RR_ROUND_GUIDED) {
        score = RR_LARGEST;
        candidates->count = 0;
    }
    if (!choice->for_caller || !rr_is_offered(g, choice, value))
        rr_offer(g, choice, value, rr_min(score, candidates->ceiling));
}

/* Whether the plan is to suggest more. It gives way to a guide that has candidates of its own. */
RR_INLINE bool rr_awaits_plan(const RrGame *g, const RrChoice *choice)
{
    return !g->answered && choice->offered == 0 &&
           !(RR_CAN_PAUSE && choice->is_guided && !choice->for_caller);
}

RR_INLINE void rr_offer_planned(RrGame *g, RrChoice *choice, RrCandidates *list, RrPoint value)
{
    rr_offer(g, choice, value, RR_LARGEST - 1);
    list->ceiling = RR_LARGEST - 2;
}

RR_INLINE RrPoint rr_decide_openly(RrGame *g, const RrChoice *choice, const RrCandidates *candidates,
                                   RrUnit unit, int32_t site)
{
    return rr_conclude(g, choice, unit, true, candidates->refusal, site);
}

/* The ends of a range, and at most `most` round values between them: multiples of `unit` if it is long
 * enough. */
static inline void rr_spread(RrCandidates *candidates, RrPattern range, int32_t unit, int32_t most)
{
    const int64_t width = (int64_t)range.high - range.low;
    if (width < 0)
        return;
    const int64_t round = width >= 2 * (int64_t)unit ? unit : rr_max(unit / 4, 1);
    const int64_t step = round * (1 + width / round / (most + 1));
    rr_add_candidate(candidates, rr_as_option(range.low));
    for (int64_t value = (rr_divide_rounding(range.low, step, false) + 1) * step; value < range.high;
         value += step)
        rr_add_candidate(candidates, rr_as_option((int32_t)value));
    if (width > 0)
        rr_add_candidate(candidates, rr_as_option(range.high));
}

static inline void rr_spread_facings(const RrGame *g, RrCandidates *candidates, RrUnit unit, RrAngle most)
{
    RrAngle facings[RR_MAX_SUGGESTIONS];
    const int32_t count = rr_suggest_facings(g, unit, most, facings);
    for (int32_t i = 0; i < count; i++)
        rr_add_candidate(candidates, rr_as_option(facings[i]));
}

/* How far apart two facings are, from 0 to 180 degrees. */
RR_INLINE RrAngle rr_angle_between(RrAngle a, RrAngle b)
{
    const RrAngle apart = rr_abs((int32_t)(((int64_t)a - b) % 360));
    return rr_min(apart, 360 - apart);
}

RR_INLINE const char *rr_range_refusal(int32_t value, RrPattern range)
{
    return rr_fits(value, range) ? NULL : "that is outside the range allowed";
}

RR_INLINE const char *rr_facing_refusal(RrGame *g, RrUnit unit, RrAngle facing, RrAngle most)
{
    if (rr_angle_between(g->facing[unit], facing) > most)
        return "it cannot turn that far";
    return rr_place_refusal(g, unit, g->at[unit], facing, (RrSize){RR_DEFAULT, 0});
}

RR_INLINE const char *rr_zone_refusal(RrGame *g, RrUnit unit, RrPoint at, RrMember area)
{
    if (!rr_in_area(g, (RrSpot){.at = at, .unit = RR_NONE}, area))
        return "that is outside the area allowed";
    return rr_place_refusal(g, unit, at, RR_DEFAULT, (RrSize){RR_DEFAULT, 0});
}

RR_INLINE const char *rr_around_refusal(const RrGame *g, RrSpot centre, RrPoint at, RrLength radius)
{
    if (!rr_on_board(g, at))
        return "that is off the table";
    return rr_is_within(g, centre, (RrSpot){.at = at, .unit = RR_NONE}, radius) ? NULL : "that is too far";
}

#endif
