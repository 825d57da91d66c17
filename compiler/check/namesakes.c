/* A scenario may declare a name that its rules use for something else, such as a side called British. Where
 * that is sound as it stands, it keeps its meaning and draws a warning. Otherwise the rules are checked
 * again, with the scenario's names giving way to the rules' own. */
#include "check/checker.h"

#include <string.h>

static const char *const DIRECTIONS[] = {"north", "east", "south", "west"};

int32_t direction_called(const char *key)
{
    for (int32_t i = 0; i < (int32_t)COUNT_OF(DIRECTIONS); i++) {
        if (strcmp(key, DIRECTIONS[i]) == 0)
            return 90 * i;
    }
    return RR_NONE;
}

static bool is_of_scenario(const Node *node)
{
    return node != NULL && has_flag(node, FLAG_IN_SCENARIO);
}

/* The victory lines of rules and scenario make one block, in which the scenario's names are the likelier. */
static bool is_in_rules(const Checker *k, const Node *use)
{
    return !is_of_scenario(use) && use->span.source != NULL &&
           (k->frame.draft != NULL ? k->frame.draft->procedure.kind != PROCEDURE_QUERY
                                   : k->victory_progress != BEING_CHECKED) &&
           !k->is_argument;
}

bool rules_have_value(const Checker *k, const char *key)
{
    const MemberList *const members = table_get(&k->members, key);
    for (size_t i = 0; members != NULL && i < members->count; i++) {
        if (!is_of_scenario(members->items[i]->node))
            return true;
    }
    const Node *const bare = table_get(&k->bare_names, key);
    Type type;
    return (bare != NULL && !is_of_scenario(bare)) || find_built_in_type(k, key, &type) ||
           direction_called(key) != RR_NONE || next_builtin(BUILTIN_VALUE, key, NULL) != NULL;
}

bool gives_way(Checker *k, const Node *use, const Node *declaration)
{
    if (!is_of_scenario(declaration) || !is_in_rules(k, use))
        return false;
    if (k->precedence != NAMES_AS_WRITTEN || k->frame.is_bare_example)
        return true;
    PUSH(k->arena, k->clashes, ((Clash){use, declaration}));
    return false;
}

bool value_gives_way(Checker *k, const Node *use, const Node *declaration)
{
    return is_of_scenario(declaration) && rules_have_value(k, use->name.key) &&
           gives_way(k, use, declaration);
}

/* Names are read without regard to capitals, so North is easily taken for north. */
bool is_spelt_as_direction(Checker *k, const Node *use)
{
    const MemberList *const members = table_get(&k->members, use->name.key);
    const Member *const member = members != NULL ? members->items[0] : NULL;
    if (member == NULL || direction_called(use->name.key) == RR_NONE || member->node == NULL ||
        (member->family->index != RR_FAMILY_AREA && !is_force(member->family)) ||
        strcmp(use->name.text, use->name.key) != 0 || strcmp(member->name.text, use->name.text) == 0)
        return false;
    if (k->precedence == NAMES_AS_WRITTEN)
        PUSH(k->arena, k->clashes, ((Clash){use, member->node}));
    return k->precedence != NAMES_AS_WRITTEN;
}

/* The fields of rules and scenario make one block, and a flat file does not say whose each is. */
bool field_gives_way(Checker *k, const Node *use, const Field *field)
{
    if (field->node == NULL || !k->rules->is_scenario || !is_in_rules(k, use))
        return false;
    k->fields_hide_built_ins = true;
    return k->precedence == BUILT_INS_FIRST;
}

void warn_of_place_taken_for_direction(Checker *k, const Node *use)
{
    const Member *area = find_member(k, family_of(k->rules, RR_FAMILY_AREA), use->name.key);
    if (area == NULL || strcmp(area->name.text, use->name.text) != 0 ||
        strcmp(use->name.text, use->name.key) == 0)
        return;
    Diagnostic *const warning = report_warning(
        k->c, "shared-name", use->span, "this is the direction, and not the area \"%s\"", area->name.text);
    add_note(k->c, warning, area->name.span, "the area is here");
    add_hint(k->c, warning, "write area.%s for the area, or %s for the direction", use->name.text,
             use->name.key);
}

void warn_of_clashes(Checker *k)
{
    Table is_told = {0};
    for (size_t i = 0; i < k->clashes.count; i++) {
        const Clash clash = k->clashes.items[i];
        const Name name = clash.declaration->name;
        if (table_get_for(&is_told, clash.declaration) != NULL)
            continue;
        table_put_for(k->arena, &is_told, clash.declaration, k);
        Diagnostic *const warning =
            report_warning(k->c, "shared-name", name.span, "\"%s\" is also the name of %s", name.text,
                           direction_called(name.key) != RR_NONE ? "a direction" : "something in the rules");
        add_note(k->c, warning, clash.use->span, "here it is taken to mean the one that you declared");
        add_hint(k->c, warning, "if that is not meant, give it another name");
    }
}
