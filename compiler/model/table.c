#include "model/table.h"

bool has_heights(const Ruleset *rules)
{
    return rules->heights.type.kind != RR_TYPE_NOTHING;
}

bool blocks_sight(const Member *terrain)
{
    return terrain->values[find_field(terrain->family, "blocks_sight")->index]->constant.whole != 0;
}

Expr height_constant(const Ruleset *rules, int32_t height)
{
    return (Expr){.kind = EXPR_CONSTANT, .type = rules->heights.type, .constant.whole = height};
}

const Member *carrier_of(const Ruleset *rules, const Member *unit)
{
    const Expr *const carrier = rules->carrier == NULL ? NULL : unit->values[rules->carrier->index];
    if (carrier == NULL || carrier->kind != EXPR_CONSTANT || is_none(carrier))
        return NULL;
    return unit->family->members.items[carrier->constant.whole];
}
