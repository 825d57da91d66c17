/* Finds counterparts by name, or by what they were renamed to. */
#include "diff/changes/versions.h"

#include "diff/changes/tactics_only.h"

#include <string.h>

bool is_counterpart(const Versions *versions, VersionIndex which, const char *key, const char *other_key)
{
    return which == OLD ? names_correspond(&versions->changes, key, other_key)
                        : names_correspond(&versions->changes, other_key, key);
}

/* Keeps the likeliest of the things that it is shown: one of the same name, or else one that was renamed. */
typedef struct {
    const Versions *versions;
    VersionIndex which;
    const char *key;
    const void *found;
} Finder;

static void consider(Finder *finder, const char *key, const void *thing)
{
    if (key != NULL && is_counterpart(finder->versions, finder->which, finder->key, key) &&
        (finder->found == NULL || strcmp(key, finder->key) == 0))
        finder->found = thing;
}

static const Ruleset *other_rules(const Versions *versions, VersionIndex which)
{
    return versions->of[other_version(which)].rules;
}

const Procedure *other_procedure(const Versions *versions, VersionIndex which, const Procedure *procedure)
{
    Finder finder = {versions, which, procedure->name.key, NULL};
    EACH (const Procedure, other, other_rules(versions, which)->procedures)
        if (other->kind == procedure->kind || (is_callable(other) && is_callable(procedure)))
            consider(&finder, other->name.key, other);
    return finder.found;
}

static const Family *other_family(const Versions *versions, VersionIndex which, const Family *family)
{
    if (family->index < RR_BUILT_IN_FAMILIES)
        return other_rules(versions, which)->families.items[family->index];
    Finder finder = {versions, which, family->name.key, NULL};
    EACH (const Family, other, other_rules(versions, which)->families)
        if (other->kind == family->kind)
            consider(&finder, other->name.key, other);
    return finder.found;
}

static bool stand_alike(const Versions *versions, VersionIndex which, const Member *member,
                        const Member *other)
{
    if (member == NULL || other == NULL)
        return member == other;
    return is_counterpart(versions, which, member->name.key, other->name.key) &&
           stand_alike(versions, which, member->parent, other->parent);
}

static const Member *find_other_member(const Versions *versions, VersionIndex which, const Member *member)
{
    const Family *family = other_family(versions, which, member->family);
    if (family == NULL || member->name.key == NULL)
        return NULL;
    bool is_scoped = family->index == RR_FAMILY_UNIT || family->index == RR_FAMILY_GROUP;
    const Member *in_step =
        (size_t)member->index < family->members.count ? family->members.items[member->index] : NULL;
    if (is_scoped && stand_alike(versions, which, member, in_step))
        return in_step;
    Finder finder = {versions, which, member->name.key, NULL};
    EACH (const Member, other, family->members)
        if (!is_scoped || stand_alike(versions, which, member, other))
            consider(&finder, other->name.key, other);
    return finder.found;
}

void match_versions(Versions *versions)
{
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        Version *version = &versions->of[which];
        version->is_tactics_only = find_tactics_only(versions->arena, version->rules);
        version->counterparts = NEW_ARRAY(versions->arena, const Member **, version->rules->families.count);
        EACH (const Family, family, version->rules->families) {
            const Member **others = NEW_ARRAY(versions->arena, const Member *, family->members.count + 1);
            EACH (const Member, member, family->members)
                others[member->index] = find_other_member(versions, which, member);
            version->counterparts[family->index] = others;
        }
    }
}

const Member *other_member(const Versions *versions, VersionIndex which, const Member *member)
{
    return versions->of[which].counterparts[member->family->index][member->index];
}

bool types_correspond(const Versions *versions, VersionIndex which, Type type, Type other)
{
    return type.kind == other.kind && type.of == other.of &&
           (type.family == NULL || other_family(versions, which, type.family) == other.family);
}

const Field *other_field(const Versions *versions, VersionIndex which, const Field *field)
{
    const Family *family = other_family(versions, which, field->family);
    if (family == NULL)
        return NULL;
    Finder finder = {versions, which, field->name.key, NULL};
    EACH (const Field, other, family->fields)
        if (types_correspond(versions, which, field->type, other->type))
            consider(&finder, other->name.key, other);
    return finder.found;
}

const Rule *other_special(const Versions *versions, VersionIndex which, const Rule *special)
{
    Finder finder = {versions, which, special->name.key, NULL};
    EACH (const Rule, other, other_rules(versions, which)->specials)
        consider(&finder, other->name.key, other);
    return finder.found;
}

bool is_built_in_family(Type type, RrBuiltInFamily family)
{
    return type.kind == RR_TYPE_MEMBER && type.family->index == (int32_t)family;
}

const Member *troop_of(const Ruleset *rules, const Member *member)
{
    if (member->family->index != RR_FAMILY_UNIT)
        return member;
    const Expr *troop = member->values[RR_FIELD_TROOP];
    return is_none(troop) ? NULL : family_of(rules, RR_FAMILY_TROOP)->members.items[troop->constant.whole];
}

static const Member *side_of(const Member *member)
{
    return member->parent != NULL ? side_of(member->parent) : member;
}

const char *member_address(Arena *arena, const Ruleset *rules, const Member *member)
{
    if (member->family->index != RR_FAMILY_UNIT || member->parent == NULL)
        return member->name.text;
    bool needs_side = false;
    bool needs_group = false;
    EACH (const Member, troop, family_of(rules, RR_FAMILY_TROOP)->members)
        needs_side |= strcmp(troop->name.key, member->name.key) == 0;
    EACH (const Member, unit, member->family->members) {
        bool is_namesake = unit != member && strcmp(unit->name.key, member->name.key) == 0;
        needs_side |= is_namesake;
        needs_group |= is_namesake && side_of(unit) == side_of(member);
    }
    const char *address = member->name.text;
    for (const Member *round = member->parent; round != NULL; round = round->parent)
        if (round->parent == NULL ? needs_side : needs_group)
            address = arena_format(arena, "%s.%s", round->name.text, address);
    return address;
}
