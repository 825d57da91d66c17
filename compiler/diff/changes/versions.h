/* The two versions that are compared, and what a thing in one of them is in the other. */
#ifndef RAMROD_DIFF_CHANGES_VERSIONS_H
#define RAMROD_DIFF_CHANGES_VERSIONS_H

#include "diff/changes/changes.h"
#include "model/model.h"

typedef struct {
    RulesRequest request;
    const Ruleset *rules;
    const Member ***counterparts; /* By family and member. */
    const bool *is_tactics_only;  /* See find_tactics_only. */
    const RrModule *module;       /* NULL until odds are wanted. */
} Version;

typedef struct {
    const Compilation *c; /* Of the comparison itself, whose progress is never NULL. */
    Arena *arena;         /* That compilation's. */
    Version of[VERSIONS];
    Changes changes;
} Versions;

/* Given the rules of both and the renames, finds what corresponds to what. */
void match_versions(Versions *versions);

/* Each takes something from the version `which`, and gives NULL if the other has nothing like it. */
const Procedure *other_procedure(const Versions *versions, VersionIndex which, const Procedure *procedure);
const Member *other_member(const Versions *versions, VersionIndex which, const Member *member);
const Field *other_field(const Versions *versions, VersionIndex which, const Field *field);
const Rule *other_special(const Versions *versions, VersionIndex which, const Rule *special);
/* Whether `key`, in the version `which`, is what the other calls `other_key`. */
bool is_counterpart(const Versions *versions, VersionIndex which, const char *key, const char *other_key);
bool types_correspond(const Versions *versions, VersionIndex which, Type type, Type other);

bool is_built_in_family(Type type, RrBuiltInFamily family);
/* The troop of a unit, or a troop itself; NULL for a unit that has none. */
const Member *troop_of(const Ruleset *rules, const Member *member);
/* With its side's or group's name in front, if it is a unit whose own would not be enough. */
const char *member_address(Arena *arena, const Ruleset *rules, const Member *member);

#endif
