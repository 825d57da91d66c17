/* Gathers units into the lines that declared them. */
#include "print/map/forces.h"

#include "print/english/printout.h"

#include <string.h>

bool is_profile_field(const Field *field)
{
    const char *const key = field->name.key;
    return strcmp(key, "arrives") != 0 && strcmp(key, "deploy") != 0 && strcmp(key, "symbol") != 0 &&
           field->node != NULL;
}

bool has_position(const Member *unit)
{
    return !is_none(unit->values[RR_FIELD_AT]);
}

bool stands_on_table(const Ruleset *rules, const Member *unit)
{
    return has_position(unit) && carrier_of(rules, unit) == NULL;
}

static const Member *area_in(const Member *unit, const Field *field)
{
    if (field == NULL || field->type.kind != RR_TYPE_MEMBER || field->type.family->index != RR_FAMILY_AREA)
        return NULL;
    return member_held(unit->values[field->index]);
}

UnitLineList unit_lines(Arena *arena, const Ruleset *rules)
{
    const Family *const family = family_of(rules, RR_FAMILY_UNIT);
    /* These are the fields of common/reinforcements. */
    const Field *const arrives = find_field(family, "arrives"), *const deploy = find_field(family, "deploy");
    const bool has_turns = arrives != NULL && arrives->type.kind == RR_TYPE_NUMBER;
    UnitLineList lines = {0};
    UnitLine *line = NULL;
    EACH (Member, unit, family->members) {
        if (line == NULL || line->first->node != unit->node) {
            line = NEW(arena, UnitLine);
            *line = (UnitLine){.units = &family->members.items[unit->index],
                               .first = unit,
                               .side = member_held(unit->values[RR_FIELD_SIDE]),
                               .troop = member_held(unit->values[RR_FIELD_TROOP]),
                               .turn = has_turns ? unit->values[arrives->index]->constant.whole : RR_NONE,
                               .zone = area_in(unit, deploy)};
            PUSH(arena, lines, line);
        }
        line->count++;
    }
    return lines;
}

const char *line_name(Arena *arena, const UnitLine *line)
{
    const Name name = line->count == 1 ? line->first->name : line->first->node->name;
    const char *const spoken = name.quoted ? name.text : spoken_name(arena, name.text);
    return line->count == 1 ? spoken : arena_format(arena, "%s × %zu", spoken, line->count);
}
