/* Thinks up changes to a doctrine, at random. Most are bad, and trial games find out which. */
#ifndef RAMROD_SEARCH_PROPOSALS_H
#define RAMROD_SEARCH_PROPOSALS_H

#include "search/doctrine.h"
#include "search/survey.h"

typedef enum {
    RR_ADD_HABIT,
    RR_ALTER_HABIT,
    RR_DROP_HABIT,
    RR_SWITCH_PLAN,
    RR_SWITCH_TACTICS
} RrProposalKind;

/* It still makes sense after other changes to the doctrine. */
typedef struct {
    RrProposalKind kind;
    RrHabit habit, old;
    int32_t number; /* Of the plan or the tactics. */
} RrProposal;

typedef struct {
    const RrModule *module;
    RrSide side;
    const RrDoctrine *doctrine;
    const RrDoctrine *rival; /* Another side's, whose habits may suit this one too. */
    const RrSurvey *survey;  /* It must hold an occasion. */
    int32_t turn;            /* The one that trials start in, or 0 for whole games. */
    bool may_switch_plan, may_switch_tactics,
        may_stray;         /* The last is to move where the plan does not say. */
    bool is_general;       /* The enemy is only guessed at, so habits must not be fitted to its every step. */
    int32_t switches_made; /* At 0 it goes through every other plan and tactics before anything else. */
    RrRandom random;
} RrProposer;

RrProposal rr_next_proposal(RrProposer *proposer);
void rr_adopt(RrDoctrine *doctrine, const RrProposal *proposal);
/* Gives a side with no tactics something better than chance to start from: it closes with the enemy, faces
 * it, and takes a target when it may. If it `must_close`, it can never learn to stand far off. */
void rr_add_common_sense(RrDoctrine *doctrine, const RrModule *module, const RrSurvey *survey,
                         bool must_close);

#endif
