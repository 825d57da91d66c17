/* Follows the calls in which enemies meet, and says when something comes of one. */
#include "sim/fights.h"

static bool find_enemies(const RrGame *game, const RrEvent *call, RrFight *fight)
{
    const RrProcedureInfo *const procedure = &game->module->procedures[call->index];
    RrSide first_side = RR_NONE;
    for (int32_t i = 0; i < procedure->parameter_count; i++) {
        const RrType type = procedure->parameters[i].type;
        if (type.kind != RR_TYPE_MEMBER || type.family != RR_FAMILY_UNIT || call->values[i].whole == RR_NONE)
            continue;
        const RrUnit unit = call->values[i].whole;
        const RrSide side = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_SIDE).whole;
        if (side == RR_NONE || side == first_side)
            continue;
        const bool is_enemy = first_side != RR_NONE;
        fight->units[is_enemy] = unit;
        fight->places[is_enemy] = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_AT).point;
        if (is_enemy)
            return true;
        first_side = side;
    }
    return false;
}

static bool is_blow(const RrEvent *event)
{
    return event->kind == RR_EVENT_DICE || event->kind == RR_EVENT_CARD || event->kind == RR_EVENT_REMOVAL ||
           (event->kind == RR_EVENT_CHANGE && event->family == RR_FAMILY_UNIT &&
            event->index >= RR_BUILT_IN_FIELDS);
}

const RrFight *rr_find_fight(RrFightFinder *finder, const RrGame *game, const RrEvent *event)
{
    RrMeeting *const innermost = finder->count > 0 ? &finder->meetings[finder->count - 1] : NULL;
    if (event->kind == RR_EVENT_CALL) {
        RrMeeting meeting = {.depth = ++finder->depth};
        if (finder->count < RR_DEEPEST_FIGHT && find_enemies(game, event, &meeting.fight))
            finder->meetings[finder->count++] = meeting;
    } else if (event->kind == RR_EVENT_RESULT) {
        finder->count -= innermost != NULL && innermost->depth == finder->depth;
        finder->depth--;
    } else if (innermost != NULL && !innermost->is_counted && is_blow(event)) {
        innermost->is_counted = true;
        return &innermost->fight;
    }
    return NULL;
}
