/* What rule books say that a unit is, where the language asks in another way: `troops is destroyed`. */
#include "check/checker.h"

#include <string.h>

static bool is_one_of(const char *key, const char *const *words)
{
    while (*words != NULL && strcmp(key, *words) != 0)
        words++;
    return *words != NULL;
}

/* The question that is meant, or NULL. */
static const char *question_meant(Checker *k, const char *unit, const Node *word)
{
    static const char *const lost[] = {"destroyed", "eliminated", "killed", "dead", "lost", NULL};
    static const char *const friendly[] = {"friendly", "friend", NULL};
    static const char *const hostile[] = {"hostile", "enemy", NULL};
    const Family *const units = family_of(k->rules, RR_FAMILY_UNIT);
    const char *const key = word->name.key, *const written = span_text(k->arena, word->span);
    const Field *const field = find_field(units, key);
    const Builtin *const property = find_property(k, units, key);
    if (field != NULL ? field->type.kind == RR_TYPE_FLAG : property != NULL && property->result == 'f')
        return arena_format(k->arena, "%s.%s", unit, written);
    if (is_one_of(key, lost))
        return arena_format(k->arena, "%s.removed", unit);
    if (is_one_of(key, friendly) || is_one_of(key, hostile))
        return arena_format(k->arena, "%s is in troops.%s, where troops is the unit that asks", unit,
                            is_one_of(key, friendly) ? "friends" : "enemies");
    return NULL;
}

/* Whether a unit can be this, as it can be a troop, a side or a grade. */
static bool describes_units(Checker *k, const char *key)
{
    const MemberList *const named = table_get(&k->members, key);
    for (size_t i = 0; named != NULL && i < named->count; i++) {
        const Type type = member_type(named->items[i]->family);
        if (is_a(k, type, RR_FAMILY_UNIT))
            return true;
        EACH (const Field, field, family_of(k->rules, RR_FAMILY_UNIT)->fields) {
            if (same_type(field->type, type))
                return true;
        }
    }
    return false;
}

Expr *reject_unit_word(Checker *k, const Expr *unit, const Node *word)
{
    if (word->kind != NODE_NAME || k->damage.to_names || names_a_non_member(k, word->name.key) ||
        describes_units(k, word->name.key))
        return NULL;
    const char *const question = question_meant(k, node_text(k->arena, unit->node), word);
    return question == NULL ? NULL
                            : reject(k, word, arena_format(k->arena, "write: %s", question),
                                     "\"is\" does not ask this of a unit");
}
