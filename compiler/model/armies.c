/* Which options a unit has taken: whatever it is declared with beyond its troop. */
#include "model/armies.h"

#include <string.h>

const Member *troop_of_unit(const Ruleset *rules, const Member *unit)
{
    const Expr *const troop = unit->values[RR_FIELD_TROOP];
    return is_none(troop) ? rules->plain_troop : troop->type.family->members.items[troop->constant.whole];
}

OfferList offers_to(const Ruleset *rules, const Member *unit)
{
    const Member *const troop = troop_of_unit(rules, unit);
    return rules->lists
        ->by_troop[troop == rules->plain_troop ? troop->family->members.count : (size_t)troop->index];
}

int32_t times_held(const Ruleset *rules, const Member *holder, Listed listed)
{
    if (listed.special != NULL)
        return holder->specials[listed.special->special_index];
    if (listed.field != NULL) {
        const Expr *const value = holder->values[listed.field->index];
        return is_none(value) ? 0 : value->constant.whole;
    }
    int32_t count = 0;
    EACH (const Field, field, family_of(rules, RR_FAMILY_UNIT)->fields) {
        const Expr *const value = holder->values[field->index];
        if (field->type.family == listed.member->family)
            count += value->kind == EXPR_SET ? times_in_set(value, listed.member)
                                             : value->constant.whole == listed.member->index;
    }
    return count;
}

int32_t times_taken(const Ruleset *rules, const Member *unit, const Pick *pick)
{
    const int64_t more = (int64_t)times_held(rules, unit, pick->listed) -
                         times_held(rules, troop_of_unit(rules, unit), pick->listed);
    return more < 0 ? 0 : more > RR_LARGEST ? RR_LARGEST : (int32_t)more;
}

bool is_price(const Field *field)
{
    return strcmp(field->name.key, "cost") == 0 || strcmp(field->name.key, "points") == 0;
}
