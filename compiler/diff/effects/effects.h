/* What each change does by itself to a figure that a player cares about, and to who wins the battle. */
#ifndef RAMROD_DIFF_EFFECTS_EFFECTS_H
#define RAMROD_DIFF_EFFECTS_EFFECTS_H

#include "diff/changes/groups.h"
#include "diff/effects/actions.h"
#include "diff/odds/findings.h"

typedef struct {
    const ChangeGroup *group;
    const Action *action;
    const Stake *stake;
    double values[VERSIONS];   /* Without the change, and with it. Lengths are in micrometres. */
    double size;               /* For ranking alone. */
    bool is_allowed[VERSIONS]; /* On any of the occasions that it is about. */
    const Occasion *occasion;  /* For bare rules, the one such. */
    /* For a scenario: how often in a battle it makes a difference, and to whose units, if not both sides'. */
    double frequency;
    const char *side;
} ChangeEffect;

typedef struct {
    const ChangeGroup *group;
    WinRateShifts rates; /* None if it cannot be played by itself. */
    bool is_undone;      /* It cannot be made alone, so it was taken out of the new version instead. */
} WinShare;

typedef struct {
    ChangeGroups groups;
    LIST(ChangeEffect) largest; /* At most one for a group, the largest first. */
    uint64_t trial_games;       /* Of each version, from which the occasions come; 0 for bare rules. */
    LIST(WinShare) shares;      /* With --games. */
} Effects;

/* Both versions must be loaded. */
void find_largest_effects(Editions *editions, const Reach *reach, const ActionList *actions, int32_t effort,
                          Effects *effects);
/* Makes the group's changes alone or, failing that, undoes them alone. False if neither is sound. */
bool isolate_group(Editions *editions, const ChangeGroup *group, Contrast *contrast, bool *is_undone);

#endif
