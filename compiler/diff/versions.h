/* The two versions that are compared, and what a thing in one of them is in the other. */
#ifndef RAMROD_DIFF_VERSIONS_H
#define RAMROD_DIFF_VERSIONS_H

#include "diff/changes.h"
#include "model/model.h"

typedef struct {
    Compilation *c;
    RulesRequest request;
    const Ruleset *rules;
    const Member ***counterparts; /* By family and member. */
    const bool *advisers;         /* See find_advisers. */
    const RrModule *module;       /* NULL until odds are wanted. */
} Version;

typedef struct {
    Arena *arena;
    Version of[VERSIONS];
    Changes changes;
} Versions;

static inline Age other_age(Age age)
{
    return age == OLD ? NEWER : OLD;
}

/* Given the rules of both, finds the changes and what corresponds to what. */
void match_versions(Versions *versions);

/* Each takes something from the version of that age, and gives NULL if the other has nothing like it. */
const Procedure *other_procedure(const Versions *versions, Age age, const Procedure *procedure);
const Family *other_family(const Versions *versions, Age age, const Family *family);
const Member *other_member(const Versions *versions, Age age, const Member *member);
const Field *other_field(const Versions *versions, Age age, const Field *field);
const Rule *other_special(const Versions *versions, Age age, const Rule *special);
/* Whether `key`, in the version of that age, is what the other calls `other_key`. */
bool is_counterpart(const Versions *versions, Age age, const char *key, const char *other_key);
bool types_correspond(const Versions *versions, Age age, Type type, Type other);

bool is_built_in_family(Type type, RrBuiltInFamily family);
/* The troop of a unit, or a troop itself; NULL for a unit that has none. */
const Member *troop_of(const Ruleset *rules, const Member *member);
/* With its side's or group's name in front, if it is a unit whose own would not be enough. */
const char *member_address(Arena *arena, const Ruleset *rules, const Member *member);

#endif
