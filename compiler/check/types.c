/* Types, and the names that authors write for them. */
#include "check/checker.h"

#include <string.h>

Type member_type(Family *family)
{
    return (Type){.kind = RR_TYPE_MEMBER, .family = family};
}

Type set_type(Family *family)
{
    return (Type){.kind = RR_TYPE_SET, .family = family};
}

Type built_in_type(const Checker *k, RrBuiltInFamily which)
{
    return member_type(family_of(k->rules, which));
}

bool is_a(const Checker *k, Type type, RrBuiltInFamily which)
{
    return same_type(type, built_in_type(k, which));
}

/* Held in one whole number. */
bool is_scalar(Type type)
{
    return is_amount(type) || type.kind == RR_TYPE_FLAG || type.kind == RR_TYPE_MEMBER ||
           type.kind == RR_TYPE_NOTHING;
}

/* Units, groups or sides. */
bool is_force(const Family *family)
{
    return family->index == RR_FAMILY_UNIT || family->index == RR_FAMILY_GROUP ||
           family->index == RR_FAMILY_SIDE;
}

bool changes_in_play(const Family *family)
{
    return is_force(family) || family->index == RR_FAMILY_GAME || family->index == RR_FAMILY_AREA ||
           family->kind == FAMILY_CELLS;
}

static const struct {
    const char *name;
    Type type;
} plain_types[] = {
    {"number", {.kind = RR_TYPE_NUMBER}},
    {"halves", {.kind = RR_TYPE_HALVES}},
    {"decimal", {.kind = RR_TYPE_DECIMAL}},
    {"length", {.kind = RR_TYPE_LENGTH}},
    {"angle", {.kind = RR_TYPE_ANGLE}},
    {"flag", {.kind = RR_TYPE_FLAG}},
    {"point", {.kind = RR_TYPE_POINT}},
    {"size", {.kind = RR_TYPE_SIZE}},
    {"pattern", {.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER}},
    {"dice", {.kind = RR_TYPE_DICE, .of = RR_TYPE_NUMBER}},
};

bool find_built_in_type(const Checker *k, const char *key, Type *type)
{
    EACH (Family, family, k->rules->families) {
        if (family->node == NULL && family->index != RR_FAMILY_GAME && family->kind != FAMILY_OPTIONS &&
            strcmp(family->name.key, key) == 0) {
            *type = member_type(family);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(plain_types); i++) {
        if (strcmp(plain_types[i].name, key) == 0) {
            *type = plain_types[i].type;
            return true;
        }
    }
    if (k->rules->grid.kind != RR_GRID_NONE && (strcmp(key, "cell") == 0 || strcmp(key, "cells") == 0)) {
        *type = strcmp(key, "cell") == 0 ? member_type(k->rules->cells) : set_type(k->rules->cells);
        return true;
    }
    /* "units" is a set of them, and so for the other built-in sets. */
    const Builtin *const everything = next_builtin(BUILTIN_VALUE, key, NULL);
    const Type set = everything == NULL ? NO_TYPE : type_of_letter(k->rules, everything->result);
    if (set.kind == RR_TYPE_SET)
        *type = set;
    return set.kind == RR_TYPE_SET;
}

bool find_type(Checker *k, const Node *name, Type *type)
{
    const bool is_built_in = find_built_in_type(k, name->name.key, type);
    Family *const family = table_get(&k->types, name->name.key);
    /* The built-in procedures mean the built-in types, whatever the author has hidden them with. */
    const bool is_in_built_in =
        k->frame.draft != NULL && k->frame.draft->is_built_in && k->frame.triggers == 0;
    if (family == NULL || (is_built_in && (is_in_built_in || gives_way(k, name, family->node))))
        return is_built_in;
    *type = member_type(family);
    return true;
}

Type check_type(Checker *k, const Node *name)
{
    Type type = NO_TYPE;
    if (name->kind != NODE_NAME) {
        reject(k, name, "types are number, length, flag, unit and so on", "expected the name of a type");
    } else if (!find_type(k, name, &type)) {
        Diagnostic *const error =
            report_missing(k, name->span, "there is no type called \"%s\"", name->name.text);
        Suggestion suggestion = {.wanted = name->name.text};
        for (size_t i = 0; i < COUNT_OF(plain_types); i++)
            suggestion_consider(&suggestion, plain_types[i].name, (Span){0});
        EACH (Family, family, k->rules->families)
            suggestion_consider(&suggestion, family->name.text, family->name.span);
        if (!add_suggestion(k->c, error, &suggestion))
            add_hint(k->c, error,
                     "types are number, length, flag, point, unit, side, weapon, troop, or a kind");
    } else if (has_flag(name, FLAG_SET_OF) && type.kind != RR_TYPE_SET) {
        if (type.kind != RR_TYPE_MEMBER)
            reject(k, name, "a set holds units, sides, areas or the members of a kind",
                   "there are no sets of this");
        type = type.kind == RR_TYPE_MEMBER ? set_type(type.family) : NO_TYPE;
    }
    if (type.family == k->rules->cells)
        require_cells(k, name);
    return type;
}
