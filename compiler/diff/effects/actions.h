/* The procedures that a player knows as things that happen in a game, and the figures that tell how one went.
 */
#ifndef RAMROD_DIFF_EFFECTS_ACTIONS_H
#define RAMROD_DIFF_EFFECTS_ACTIONS_H

#include "diff/changes/reach.h"
#include "diff/odds/trial.h"

/* The unit that acts, and the one that it acts against. */
typedef enum { ROLE_ACTOR, ROLE_OPPONENT, ROLES } Role;

/* In the order of their interest to a player. */
typedef enum {
    STAKE_VICTOR,  /* The chance that the actor is the one whom the dice single out. */
    STAKE_GAIN,    /* What a count of a unit's, such as its hits, gains on average. */
    STAKE_REMOVAL, /* The chance that a unit is removed. */
    STAKE_AMOUNT,  /* The mean of the result. */
    STAKE_OUTCOME, /* The chance of one result. */
    STAKE_STATE,   /* The chance that a field ends with one value, or that a unit ends with a special. */
    STAKE_KINDS
} StakeKind;

typedef struct {
    StakeKind kind;
    Role role;
    size_t reading; /* Its place among the action's. */
    Type type;
    int32_t value; /* Of which it is the chance. */
    bool is_new;   /* A field that the old version lacks, most likely there only to keep track of a rule. */
} Stake;

/* An occasion on which the action is taken. */
typedef struct {
    Situation situation;
    RrUnit units[ROLES];
    const char
        *parties[ROLES];      /* The troop, with any grade, of each; in a scenario, only the actor's side. */
    StringList circumstances; /* "at 6"" */
} Occasion;

typedef struct {
    const Procedure *procedures[VERSIONS];
    const Procedure *asked[VERSIONS]; /* The same, or the queries that give the victor. */
    const Variable *victor;           /* Or NULL. */
    const Variable *parties[ROLES];   /* The first unit parameters, or NULL. */
    const Field *foe;                 /* With only one: the field that holds its opponent, or NULL. */
    bool is_inner;                    /* Another action calls it. */
    bool depends_on_caller;           /* Only its callers know with what it can be called. */
    LIST(Reading) readings;           /* Their owners are roles. */
    LIST(Stake) stakes;
    LIST(Occasion *) occasions;
    uint64_t calls[VERSIONS]; /* In the games that were played. */
} Action;

typedef LIST(Action *) ActionList;

/* Those that some change can reach. */
ActionList find_actions(const Versions *versions, const Reach *reach);
/* Copies the call that is about to be made in a game of that version. */
Occasion *new_occasion(Arena *arena, const Versions *versions, const Action *action, VersionIndex which,
                       const RrGame *game, const RrValue *arguments);
/* What `odds --of` would ask, as "victor is attacker", to learn who wins; NULL if the procedure has no such.
 */
const char *victor_question(Arena *arena, const Procedure *procedure);

#endif
