/* A choice while its options are being gathered, which modules and the runtime's plans both do. */
#ifndef RAMROD_OPTIONS_H
#define RAMROD_OPTIONS_H

#include "ramrod_inline.h"

typedef struct {
    RrSide side;
    int32_t tactics; /* Whose scores count, or RR_PLAYER_RANDOM. */
    int32_t kept, offered, best;
    bool for_caller, needs_person;
    /* The game's guide has a view of it. If it is `for_caller` too, the guide is shown every option. */
    bool is_guided;
    bool is_weighed;     /* By a plan. */
    RrWord best_members; /* See rr_offer_member. */
} RrChoice;

/* Candidates come in rounds: the guide's, the caller's answer, each tactics' `try` list, and the usual
 * suggestions. */
enum { RR_ROUND_GUIDED = -4, RR_ROUND_START = -3, RR_ROUND_ANSWER = -2, RR_ROUND_USUAL = -1 };

typedef struct {
    int32_t round; /* One of the above, or the tactics whose list it is. */
    int32_t count;
    int32_t ceiling; /* Keeps the first tactics' own list on top of what the caller is shown. */
    const char *refusal;
    RrPoint values[RR_MAX_SUGGESTIONS];
} RrCandidates;

/* Options travel as points, with anything else in the first half. */
static inline RrPoint rr_as_option(int32_t whole)
{
    return (RrPoint){whole, 0};
}

static inline void rr_add_candidate(RrCandidates *candidates, RrPoint value)
{
    if (value.x != RR_NONE && candidates->count < RR_MAX_SUGGESTIONS)
        candidates->values[candidates->count++] = value;
}

/* These pass the word on to the game's guide, which it must have. */
void rr_guide_turn(RrGame *game);
void rr_guide_choice(RrGame *game, RrChoice *choice, int32_t site, RrUnit unit, bool has_limit);
void rr_guide_candidates(RrGame *game, RrCandidates *candidates, int32_t limit);
RrPoint rr_guide_decision(RrGame *game, const RrChoice *choice);

#endif
