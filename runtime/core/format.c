/* Writes the values of a game, with the names of its members. */
#include "core/dice.h"
#include "core/english.h"
#include "core/state.h"
#include "core/values.h"

#include <inttypes.h>
#include <string.h>

/* Whether another unit has the same name and, unless the field is RR_NONE, starts with the same value of it.
 */
static bool has_namesake(const RrModule *module, RrUnit unit, int32_t field)
{
    const char *const *names = module->families[RR_FAMILY_UNIT].members;
    for (RrUnit other = 0; other < module->declared_units; other++) {
        if (other != unit && strcmp(names[other], names[unit]) == 0 &&
            (field == RR_NONE || rr_starting_member(module, other, (RrBuiltInField)field) ==
                                     rr_starting_member(module, unit, (RrBuiltInField)field)))
            return true;
    }
    return false;
}

static void put_plain_member(RrLine *line, const RrModule *module, int32_t family, RrMember member)
{
    const RrFamilyInfo *info = rr_family(module, family);
    if (!rr_is_member(module, family, member))
        rr_put(line, "none");
    else if (info->members == NULL || info->members[member] == NULL)
        rr_put(line, "the %s", info->name);
    else
        rr_put(line, "%s", info->members[member]);
}

/* A unit keeps one name all through a game, so namesakes are told apart by where they started. */
static void put_unit(RrLine *line, const RrGame *game, RrUnit unit)
{
    const RrModule *module = game->module;
    if (unit >= module->declared_units) {
        const RrMember troop = rr_get(game, RR_FAMILY_UNIT, unit, RR_FIELD_TROOP).whole;
        if (troop == RR_NONE)
            rr_put(line, "the unit");
        else
            put_plain_member(line, module, RR_FAMILY_TROOP, troop);
        return;
    }
    put_plain_member(line, module, RR_FAMILY_UNIT, unit);
    if (!has_namesake(module, unit, RR_NONE))
        return;
    const RrMember group = rr_starting_member(module, unit, RR_FIELD_GROUP);
    rr_put(line, " (");
    put_plain_member(line, module, RR_FAMILY_SIDE, rr_starting_member(module, unit, RR_FIELD_SIDE));
    if (group != RR_NONE && has_namesake(module, unit, RR_FIELD_SIDE)) {
        rr_put(line, ", ");
        put_plain_member(line, module, RR_FAMILY_GROUP, group);
    }
    rr_put(line, ")");
}

void rr_put_member(RrLine *line, const RrGame *game, int32_t family, RrMember member)
{
    if (family == RR_FAMILY_UNIT && rr_is_member(game->module, family, member))
        put_unit(line, game, member);
    else
        put_plain_member(line, game->module, family, member);
}

RrNotation rr_notation(const RrModule *module, RrValueStyle style)
{
    return (RrNotation){.style = style, .is_metric = module->is_metric, .grid = module->grid};
}

void rr_put_styled(RrLine *line, const RrGame *game, RrValueStyle style, RrType type, RrValue value)
{
    const RrModule *module = game->module;
    if (type.kind == RR_TYPE_SET) {
        rr_put(line, "%" PRId32 " %s%s", value.whole, module->families[type.family].name,
               rr_plural(value.whole));
    } else if (value.whole == RR_NONE || !rr_is_sound(module, type, value)) {
        rr_put(line, "none");
    } else if (type.kind == RR_TYPE_MEMBER) {
        rr_put_member(line, game, type.family, value.whole);
    } else {
        RrNotation notation = rr_notation(module, style);
        if (type.kind == RR_TYPE_DICE && value.dice.count != 0 && value.dice.die < 0)
            notation.die_name = rr_die_info(module, value.dice.die)->name;
        rr_write_value(line, &notation, type.kind, type.of, value);
    }
}

void rr_put_value(RrLine *line, const RrGame *game, RrType type, RrValue value)
{
    rr_put_styled(line, game, RR_AS_MESSAGE, type, value);
}

const char *rr_format(const RrGame *game, RrType type, RrValue value, char *text, size_t size)
{
    if (size > 0) {
        RrLine line = rr_line(text, size);
        rr_put_value(&line, game, type, value);
    }
    return text;
}

void rr_say(RrGame *game, int32_t site, const RrType *types, const RrValue *values)
{
    if (!rr_is_logging(game))
        return;
    char text[1024];
    RrLine line = rr_line(text, sizeof text);
    const char *rest = game->module->sites[site].label;
    for (;;) {
        const char *open = strchr(rest, '{');
        const char *close = open != NULL ? strchr(open, '}') : NULL;
        if (close == NULL)
            break;
        rr_put(&line, "%.*s", (int)(open - rest), rest);
        rr_put_value(&line, game, *types++, *values++);
        rest = close + 1;
    }
    rr_put(&line, "%s", rest);
    rr_log(game, &(RrEvent){.kind = RR_EVENT_SAY, .site = site, .text = text});
}
