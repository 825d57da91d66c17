/* Says what is wrong with the address of each hook that found no place. */
#include "check/checker.h"

static void report_unknown_owner(Checker *k, const Hook *hook)
{
    const Name name = address_of(hook)->items[0]->name;
    const bool wants_rule = hook->node->kind == NODE_IGNORE && key_at(hook, 1) == NULL;
    Diagnostic *const error = report_missing(k, name.span, "there is no %s called \"%s\"",
                                             wants_rule ? "rule or special" : "procedure", name.text);
    Suggestion suggestion = {.wanted = name.text};
    EACH (Draft, draft, k->drafts) {
        if (is_callable(&draft->procedure) && naming_in(&draft->procedure, name.key) != NULL) {
            add_hint(k->c, error, "an address starts with its procedure: %s.%s", draft->procedure.name.text,
                     name.text);
            return;
        }
        suggestion_consider(&suggestion, draft->procedure.name.text, draft->procedure.name.span);
    }
    EACH (Rule, rule, k->rules->rules)
        suggestion_consider(&suggestion, rule->name.text, rule->name.span);
    if (table_get(&k->settings, name.key) != NULL)
        add_hint(k->c, error, "a setting is fixed before play; name it with \"let\" to modify it");
    else if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error,
                 "an address starts with a procedure, as in volley.fire, or is a field such as unit.pace");
}

static const char *sought_by(const Hook *hook)
{
    const NodeKind kind = hook->node->kind;
    if (kind == NODE_MODIFY || kind == NODE_IGNORE)
        return "roll or value";
    if (kind == NODE_BEFORE || kind == NODE_AFTER)
        return "roll, value, choice or phase";
    return kind == NODE_ALLOW ? "need or choice" : "choice";
}

static const char *usage_of(const Hook *hook)
{
    const NodeKind kind = hook->node->kind;
    if (kind == NODE_MODIFY)
        return "modify takes a roll or a let, as in volley.fire, or its dice or needs, as in "
               "volley.fire.dice";
    if (kind == NODE_IGNORE)
        return "ignore takes a rule, a special, or a modifier such as volley.fire.\"Long range\"";
    if (kind == NODE_ALLOW)
        return "allow takes a procedure, a labelled need, or an option such as act.order.charge";
    if (kind == NODE_FORBID)
        return "forbid takes a procedure, a choice, or an option such as act.order.charge";
    if (kind == NODE_TRY)
        return "try takes a choice of a point, an angle, a length or a number";
    if (kind == NODE_SCORE)
        return "tactics score a choice, as in act.target, or an option, as in act.order.charge";
    return "a trigger goes before or after a procedure, a roll, a let, a choice or a phase";
}

/* Reports the part of the address at `depth` if nothing has that name there, and says whether it did. */
static bool report_missing_place(Checker *k, const Owner *owner, const Hook *hook, size_t depth)
{
    const char *const within = depth == 1 ? NULL : key_at(hook, 1);
    const Name name = address_of(hook)->items[depth]->name;
    Suggestion suggestion = {.wanted = name.text};
    EACH (Place, place, owner->places) {
        if (same_key(place->within, within) && same_key(place->name.key, name.key))
            return false;
        if (same_key(place->within, within))
            suggestion_consider(&suggestion, place->name.text, place->name.span);
    }
    const char *const parent = address_of(hook)->items[depth - 1]->name.text;
    Diagnostic *const error = report_fault(k, name.span, "\"%s\" has no %s called \"%s\"", parent,
                                           depth == 1 ? sought_by(hook) : "part", name.text);
    if (!add_suggestion(k->c, error, &suggestion))
        add_hint(k->c, error, "%s", usage_of(hook));
    return true;
}

/* A rule's places are found only where its triggers are woven in, and `ignore` may name any rule's label. */
static bool may_have_lost_place(const Checker *k, const Draft *draft, const Hook *hook)
{
    return k->damage.exists && (k->damage.to_names || draft == NULL || !draft->procedure.is_sound ||
                                hook->node->kind == NODE_IGNORE);
}

static void report_unused(Checker *k, const Owner *owner, const Hook *hook)
{
    const char *const key = owner->name.key;
    const Draft *draft = table_get(&k->procedures, key);
    draft = draft != NULL ? draft : table_get(&k->values, key);
    const size_t parts = address_of(hook)->count;
    if (draft == NULL && table_get(&k->rule_names, key) == NULL)
        report_unknown_owner(k, hook);
    else if (!may_have_lost_place(k, draft, hook) &&
             (parts < 2 || !report_missing_place(k, owner, hook, 1)) && (draft == NULL || !draft->failed) &&
             (parts < 3 || !report_missing_place(k, owner, hook, 2)))
        reject(k, hook->node->subject, usage_of(hook), "this address does not suit what is done with it");
}

void report_unused_hooks(Checker *k)
{
    for (size_t i = 0; i < k->all_owners.count && !k->gave_up; i++) {
        const Owner *const owner = k->all_owners.items[i];
        EACH (Hook, hook, owner->hooks) {
            if (!hook->used)
                report_unused(k, owner, hook);
        }
    }
}
