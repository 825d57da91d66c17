/* Finds what a word of an army list names. It may be in the singular or the plural. */
#include "check/armies.h"

#include <string.h>

Field *price_field(const Checker *k)
{
    const Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    Field *const fields[] = {find_field(units, "cost"), find_field(units, "points")};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i] != NULL && is_count(fields[i]->type))
            return fields[i];
    }
    return NULL;
}

static bool is_found(Listed listed)
{
    return listed.special != NULL || listed.member != NULL || listed.field != NULL;
}

static bool holds_equipment(const Field *field)
{
    return field->node != NULL && field->type.family != NULL && !changes_in_play(field->type.family) &&
           field->type.family->index != RR_FAMILY_TROOP;
}

static Listed find_listed(const Checker *k, const char *key)
{
    const Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    Member *member = find_member(k, family_of(k->rules, RR_FAMILY_TROOP), key);
    Rule *const rule = table_get(&k->rule_names, key);
    if (member == NULL && rule != NULL && rule->is_special)
        return (Listed){.special = rule};
    EACH (const Field, field, units->fields) {
        if (member == NULL && holds_equipment(field))
            member = find_member(k, field->type.family, key);
    }
    if (member != NULL)
        return (Listed){.member = member};
    Field *const field = find_field(units, key);
    if (field != NULL && (is_count(field->type) || field->type.kind == RR_TYPE_FLAG))
        return (Listed){.field = field};
    const bool is_points = strcmp(key, "points") == 0 || strcmp(key, "pts") == 0;
    return (Listed){.field = is_points ? price_field(k) : NULL};
}

static void report_unlisted(Checker *k, Name name)
{
    Diagnostic *const error = report_missing(
        k, name.span, "no troop, special, equipment or field of a unit is called \"%s\"", name.text);
    Suggestion suggestion = {.wanted = name.text};
    EACH (const Member, troop, family_of(k->rules, RR_FAMILY_TROOP)->members)
        suggestion_consider(&suggestion, troop->name.text, troop->name.span);
    EACH (const Rule, special, k->rules->specials)
        suggestion_consider(&suggestion, special->name.text, special->name.span);
    EACH (const Field, field, family_of(k->rules, RR_FAMILY_UNIT)->fields) {
        suggestion_consider(&suggestion, field->name.text, field->name.span);
        for (size_t i = 0; holds_equipment(field) && i < field->type.family->members.count; i++) {
            const Name other = field->type.family->members.items[i]->name;
            suggestion_consider(&suggestion, other.text, other.span);
        }
    }
    const MemberList *const namesakes = table_get(&k->members, name.key);
    const Family *const family = namesakes != NULL ? namesakes->items[0]->family : NULL;
    if (strcmp(name.key, "points") == 0 || strcmp(name.key, "pts") == 0)
        add_hint(k->c, error, "give units a price: unit { cost: 0 }");
    else if (strcmp(name.key, "group") == 0)
        add_hint(k->c, error, "a limit on every group goes in: group { at most 1 Guns }");
    else if (family != NULL && !changes_in_play(family))
        add_hint(k->c, error, "give units a field to hold it: unit { %ss: set of %s }", family->name.text,
                 family->name.text);
    else if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "put a name with spaces in quotes; or declare it, as in: special \"%s\" { }",
                 name.text);
}

static Listed find_in_any_number(const Checker *k, Name name)
{
    static const struct {
        const char *written, *declared;
    } endings[] = {{"", ""},     {"s", ""},    {"", "s"},      {"es", ""},
                   {"ies", "y"}, {"y", "ies"}, {"men", "man"}, {"man", "men"}};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (!ends_with(name.key, endings[i].written))
            continue;
        const int stem = (int)(strlen(name.key) - strlen(endings[i].written));
        const Listed listed =
            find_listed(k, arena_format(k->arena, "%.*s%s", stem, name.key, endings[i].declared));
        if (is_found(listed))
            return listed;
    }
    return (Listed){0};
}

Listed check_listed(Checker *k, Name name)
{
    Listed listed = find_in_any_number(k, name);
    /* As in `may replace one Rifle`. Only here can it be told from a name that starts so. */
    if (!is_found(listed) && !name.quoted && starts_with(name.key, "one "))
        listed = find_in_any_number(k, plain_name(k, name.key + strlen("one ")));
    if (!is_found(listed))
        report_unlisted(k, name);
    return listed;
}

NodeList whole_names(Checker *k, NodeList words)
{
    enum { MOST_WORDS = 5 };
    NodeList names = {0};
    for (size_t first = 0, taken = 1; first < words.count; first += taken) {
        Node *name = words.items[first];
        const char *text = name->name.text;
        taken = 1;
        for (size_t i = 1; i < MOST_WORDS && first + i < words.count && words.items[first + i]->op != OP_OR;
             i++) {
            text = arena_format(k->arena, "%s %s", text, words.items[first + i]->name.text);
            if (is_found(find_in_any_number(k, plain_name(k, text)))) {
                name = node_clone(k->arena, name);
                name->name.text = text;
                name->name.key = name_key(k->arena, text);
                taken = i + 1;
            }
        }
        PUSH(k->arena, names, name);
    }
    return names;
}
