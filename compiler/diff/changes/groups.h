/* The changes as a player would count them: each with the others that belong to it, and the definitions that
 * are there only to serve it. */
#ifndef RAMROD_DIFF_CHANGES_GROUPS_H
#define RAMROD_DIFF_CHANGES_GROUPS_H

#include "diff/changes/versions.h"

typedef struct {
    ChangeList changes; /* There is at least one, and the first gives the group its name. */
    ChangeList helpers;
    bool is_tactics; /* It concerns only how the computer plays. */
} ChangeGroup;

typedef LIST(ChangeGroup *) ChangeGroups;

/* Each change to the rules is in just one. */
ChangeGroups group_changes(const Versions *versions);
/* Whether it can alter play. */
bool is_substantial_group(const ChangeGroup *group);
/* Whether any name within `user` is that of the definition, or of a member or field that it declares. */
bool makes_use_of(const Node *user, const Node *definition);
bool concerns_only_tactics(const Versions *versions, const Change *change);

#endif
