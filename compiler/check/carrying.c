/* Units that ride in others. Units get the field `carrier` when the rules first ask for it, so other rules
 * pay nothing for it, and an author's own field of that name keeps its meaning. */
#include "check/checker.h"

#include <string.h>

Field *field_or_carrier(Checker *k, const Family *family, const char *key)
{
    Field *const field = find_field(family, key);
    if (field != NULL || family->index != RR_FAMILY_UNIT || strcmp(key, "carrier") != 0)
        return field;
    Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    Expr *const nobody = new_constant(k, member_type(units), RR_NONE, k->rules->resolved->header);
    return k->rules->carrier = add_late_field(k, units, plain_name(k, key), nobody);
}

bool require_carrier(Checker *k, const Node *use)
{
    const Field *const field = field_or_carrier(k, family_of(k->rules, RR_FAMILY_UNIT), "carrier");
    if (field == k->rules->carrier)
        return true;
    Diagnostic *const error =
        report_fault(k, use->span, "units have no passengers, since \"carrier\" is a field of your own");
    add_note(k->c, error, field->name.span, "it is declared here");
    add_hint(k->c, error, "delete that, or give it another name, to use the built-in one");
    return false;
}

/* Where nothing of the author's has such a name, this could only mean the built-in one. */
static bool asks_about_riding(void *context, const Node *node)
{
    const Checker *const k = context;
    const char *const key = node->name.key;
    if (node->kind != NODE_DOT || (strcmp(key, "carrier") != 0 && strcmp(key, "passengers") != 0))
        return false;
    EACH (Family, family, k->rules->families) {
        if (find_field(family, key) != NULL ||
            (family->index != RR_FAMILY_TROOP && find_member(k, family, key) != NULL))
            return false;
    }
    return true;
}

void admit_carrier_column(Checker *k)
{
    EACH (Node, declaration, k->rules->resolved->declarations) {
        if (k->rules->carrier == NULL && find_node(declaration, asks_about_riding, k) != NULL)
            field_or_carrier(k, family_of(k->rules, RR_FAMILY_UNIT), "carrier");
    }
}

/* The carrier that stands on the table by itself, or NULL if the carriers go round in a circle. */
static const Member *outermost_carrier(const Ruleset *rules, const Member *unit)
{
    for (size_t depth = 0; depth < unit->family->members.count; depth++) {
        if (carrier_of(rules, unit) == NULL)
            return unit;
        unit = carrier_of(rules, unit);
    }
    return NULL;
}

void seat_passengers(Checker *k)
{
    EACH (Member, unit, family_of(k->rules, RR_FAMILY_UNIT)->members) {
        if (carrier_of(k->rules, unit) == NULL)
            continue;
        const Member *const carrier = outermost_carrier(k->rules, unit);
        if (carrier == NULL) {
            reject(k, unit->values[k->rules->carrier->index]->node, "one of them has to stand on the table",
                   "\"%s\" would be riding in itself", unit->name.text);
            return;
        }
        EACH (Entry, entry, unit->entries) {
            if (entry->field->index == RR_FIELD_AT && !is_none(entry->value))
                reject(k, entry->node, "leave this out", "a passenger starts wherever its carrier is");
        }
        if (starts_hidden(carrier_of(k->rules, unit)) && !starts_hidden(unit))
            reject(k, unit->values[k->rules->carrier->index]->node, "write \"secret\" before this unit too",
                   "\"%s\" would give away its hidden carrier", unit->name.text);
        unit->values[RR_FIELD_AT] = carrier->values[RR_FIELD_AT];
        unit->values[RR_FIELD_FACING] = carrier->values[RR_FIELD_FACING];
    }
}
