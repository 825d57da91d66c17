/* Writes values as an author would. */
#include "core/dice.h"
#include "core/line.h"
#include "core/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* To two places, without the zeros at the end. */
static void put_quotient(RrLine *line, int64_t dividend, int64_t divisor)
{
    const int64_t hundredths = (llabs(dividend) * 100 + divisor / 2) / divisor;
    rr_put(line, "%s%" PRId64, dividend < 0 && hundredths != 0 ? "-" : "", hundredths / 100);
    if (hundredths % 10 != 0)
        rr_put(line, ".%02" PRId64, hundredths % 100);
    else if (hundredths % 100 != 0)
        rr_put(line, ".%" PRId64, hundredths % 100 / 10);
}

static void put_measure(RrLine *line, const RrModule *module, RrLength length)
{
    put_quotient(line, length, module->is_metric ? RR_CENTIMETRE : RR_INCH);
    rr_put(line, "%s", module->is_metric ? "cm" : "\"");
}

static void put_length(RrLine *line, const RrModule *module, RrLength length)
{
    const RrGrid *grid = &module->grid;
    if (grid->kind == RR_GRID_NONE || (int64_t)length * 2 % grid->cell != 0) {
        put_measure(line, module, length);
        return;
    }
    put_quotient(line, length, grid->cell);
    if (grid->kind == RR_GRID_HEXES)
        rr_put(line, length == grid->cell ? " hex" : " hexes");
    else
        rr_put(line, length == grid->cell ? " square" : " squares");
}

static void put_halves(RrLine *line, RrHalves halves)
{
    rr_put(line, "%s", halves < 0 ? "-" : "");
    if (llabs(halves) != 1)
        rr_put(line, "%lld", llabs(halves) / 2);
    rr_put(line, "%s", halves % 2 != 0 ? "½" : "");
}

static void put_scalar(RrLine *line, const RrModule *module, RrTypeKind kind, int32_t value)
{
    if (kind == RR_TYPE_LENGTH)
        put_length(line, module, value);
    else if (kind == RR_TYPE_HALVES)
        put_halves(line, value);
    else
        rr_put(line, "%" PRId32 "%s", value, kind == RR_TYPE_ANGLE ? "°" : "");
}

static void put_pattern(RrLine *line, const RrModule *module, RrTypeKind of, RrPattern pattern)
{
    const bool has_low = pattern.low > -RR_LARGEST;
    const bool has_high = pattern.high < RR_LARGEST;
    if (!has_low) {
        rr_put(line, has_high ? "up to " : "anything");
        if (has_high)
            put_scalar(line, module, of, pattern.high);
    } else if (!has_high && of == RR_TYPE_LENGTH && pattern.low % 100 == 1) {
        rr_put(line, "over ");
        put_scalar(line, module, of, pattern.low - 1);
    } else {
        put_scalar(line, module, of, pattern.low);
        if (!has_high) {
            rr_put(line, "+");
        } else if (pattern.high != pattern.low) {
            rr_put(line, pattern.low < 0 || pattern.high < 0 ? " to " : "-");
            put_scalar(line, module, of, pattern.high);
        }
    }
}

static void put_dice(RrLine *line, const RrModule *module, RrTypeKind of, RrDice dice)
{
    if (dice.count == 0 || dice.scale == 0) {
        put_scalar(line, module, of, dice.bonus);
        return;
    }
    if (dice.count != 1)
        rr_put(line, "%" PRId32 "%s", dice.count, dice.die < 0 ? " " : "");
    if (dice.die < 0)
        rr_put(line, "%s", rr_die_info(module, dice.die)->name);
    else
        rr_put(line, "d%" PRId32, dice.die);
    if (of == RR_TYPE_LENGTH && (dice.scale == RR_INCH || dice.scale == RR_CENTIMETRE)) {
        rr_put(line, dice.scale == RR_INCH ? "\"" : "cm");
    } else if (dice.scale != (of == RR_TYPE_HALVES ? 2 : 1)) {
        rr_put(line, " x ");
        put_scalar(line, module, of, dice.scale);
    }
    if (dice.bonus != 0) {
        rr_put(line, dice.bonus < 0 ? " - " : " + ");
        put_scalar(line, module, of, abs(dice.bonus));
    }
}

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

static void put_point(RrLine *line, const RrModule *module, RrPoint point)
{
    rr_put(line, "(");
    put_measure(line, module, point.x);
    rr_put(line, ", ");
    put_measure(line, module, point.y);
    rr_put(line, ")");
}

static void put_size(RrLine *line, const RrModule *module, RrSize size)
{
    put_measure(line, module, size.width);
    if (size.depth != 0) {
        rr_put(line, " x ");
        put_measure(line, module, size.depth);
    }
}

void rr_put_value(RrLine *line, const RrGame *game, RrType type, RrValue value)
{
    const RrModule *module = game->module;
    if (type.kind == RR_TYPE_SET)
        rr_put(line, "%" PRId32 " %s%s", value.whole, module->families[type.family].name,
               value.whole == 1 ? "" : "s");
    else if (value.whole == RR_NONE || !rr_is_sound(module, type, value))
        rr_put(line, "none");
    else if (type.kind == RR_TYPE_FLAG)
        rr_put(line, value.whole ? "yes" : "no");
    else if (type.kind == RR_TYPE_MEMBER)
        rr_put_member(line, game, type.family, value.whole);
    else if (type.kind == RR_TYPE_POINT)
        put_point(line, module, value.point);
    else if (type.kind == RR_TYPE_SIZE)
        put_size(line, module, value.size);
    else if (type.kind == RR_TYPE_PATTERN)
        put_pattern(line, module, type.of, value.pattern);
    else if (type.kind == RR_TYPE_DICE)
        put_dice(line, module, type.of, value.dice);
    else
        put_scalar(line, module, type.kind, value.whole);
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
