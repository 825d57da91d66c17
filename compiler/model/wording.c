/* Types and constants in the words that an author would use. */
#include "model/model.h"

#include <inttypes.h>
#include <string.h>

const char *describe_type(Arena *arena, Type type)
{
    static const char *const plain[] = {
        [RR_TYPE_NOTHING] = "nothing", [RR_TYPE_NUMBER] = "a number", [RR_TYPE_HALVES] = "a number in halves",
        [RR_TYPE_LENGTH] = "a length", [RR_TYPE_ANGLE] = "an angle",  [RR_TYPE_FLAG] = "yes or no",
        [RR_TYPE_POINT] = "a point",   [RR_TYPE_SIZE] = "a size",
    };
    if (type.kind == RR_TYPE_MEMBER) {
        if (type.family->kind == FAMILY_OPTIONS)
            return arena_format(arena, "an option of %s", type.family->name.text);
        const bool has_vowel = strchr("aeio", type.family->name.key[0]) != NULL;
        return arena_format(arena, "%s %s", has_vowel ? "an" : "a", type.family->name.text);
    }
    if (type.kind == RR_TYPE_SET)
        return type.family == NULL ? "a set" : arena_format(arena, "a set of %ss", type.family->name.text);
    if (type.kind == RR_TYPE_PATTERN)
        return type.of == RR_TYPE_LENGTH ? "a range of lengths" : "a pattern such as 4+";
    if (type.kind == RR_TYPE_DICE)
        return type.of == RR_TYPE_LENGTH ? "dice for a length" : "dice";
    return plain[type.kind];
}

static const char *length_text(Arena *arena, const Ruleset *rules, int32_t length)
{
    /* The rules' own unit, unless only the other shows it exactly. */
    const bool fits_inches = length % (RR_INCH / 200) == 0;
    const bool fits_centimetres = length % (RR_CENTIMETRE / 10) == 0;
    if (rules->is_metric ? fits_centimetres || !fits_inches : fits_centimetres && !fits_inches)
        return arena_format(arena, "%.7gcm", (double)length / RR_CENTIMETRE);
    return arena_format(arena, "%.7g\"", (double)length / RR_INCH);
}

static const char *amount_text(Arena *arena, const Ruleset *rules, RrTypeKind kind, int32_t amount)
{
    if (kind == RR_TYPE_LENGTH)
        return length_text(arena, rules, amount);
    if (kind == RR_TYPE_HALVES && amount % 2 != 0) {
        const int32_t whole = (amount < 0 ? -amount : amount) / 2;
        return arena_format(arena, "%s%.0" PRId32 "½", amount < 0 ? "-" : "", whole);
    }
    return arena_format(arena, "%" PRId32 "%s", kind == RR_TYPE_HALVES ? amount / 2 : amount,
                        kind == RR_TYPE_ANGLE ? "°" : "");
}

static const char *pattern_text(Arena *arena, const Ruleset *rules, RrTypeKind of, RrPattern pattern)
{
    const bool is_over = of == RR_TYPE_LENGTH && (pattern.low - 1) % 100 == 0;
    const char *const low = amount_text(arena, rules, of, pattern.low - is_over);
    const char *const high = amount_text(arena, rules, of, pattern.high);
    if (pattern.low == pattern.high)
        return high;
    if (pattern.low == -RR_LARGEST)
        return arena_format(arena, "up to %s", high);
    if (pattern.high == RR_LARGEST)
        return arena_format(arena, is_over ? "over %s" : "%s+", low);
    return arena_format(arena, pattern.low < 0 ? "%s to %s" : "%s-%s", low, high);
}

static const char *dice_text(Arena *arena, const Ruleset *rules, RrTypeKind of, RrDice dice)
{
    if (dice.count == 0)
        return amount_text(arena, rules, of, dice.bonus);
    Text text = {.arena = arena};
    if (dice.die < 0)
        text_format(&text, "%" PRId32 " %s", dice.count, rules->dice.items[-dice.die - 1]->name.text);
    else
        text_format(&text, "%.0" PRId32 "d%" PRId32, dice.count == 1 ? 0 : dice.count, dice.die);
    if (of == RR_TYPE_LENGTH && (dice.scale == RR_INCH || dice.scale == RR_CENTIMETRE))
        text_add(&text, dice.scale == RR_INCH ? "\"" : "cm");
    else if (dice.scale != 1)
        text_format(&text, " * %s", amount_text(arena, rules, of, dice.scale));
    if (dice.bonus != 0)
        text_format(&text, " %c %s", dice.bonus < 0 ? '-' : '+',
                    amount_text(arena, rules, of, dice.bonus < 0 ? -dice.bonus : dice.bonus));
    return text_string(&text);
}

const char *constant_text(Arena *arena, const Ruleset *rules, const Expr *constant)
{
    const RrValue value = constant->constant;
    if (is_none(constant))
        return "none";
    switch (constant->type.kind) {
    case RR_TYPE_FLAG:
        return value.whole ? "yes" : "no";
    case RR_TYPE_MEMBER:
        return constant->type.family->members.items[value.whole]->name.text;
    case RR_TYPE_POINT:
        return arena_format(arena, "(%s, %s)", length_text(arena, rules, value.point.x),
                            length_text(arena, rules, value.point.y));
    case RR_TYPE_SIZE:
        if (value.size.depth == 0)
            return length_text(arena, rules, value.size.width);
        return arena_format(arena, "%s x %s", length_text(arena, rules, value.size.width),
                            length_text(arena, rules, value.size.depth));
    case RR_TYPE_PATTERN:
        return pattern_text(arena, rules, constant->type.of, value.pattern);
    case RR_TYPE_DICE:
        return dice_text(arena, rules, constant->type.of, value.dice);
    case RR_TYPE_SET: {
        Text text = {.arena = arena};
        EACH (Expr, item, constant->items)
            text_format(&text, "%s%s", text.length == 0 ? "" : ", ", constant_text(arena, rules, item));
        return arena_format(arena, "[%s]", text_string(&text));
    }
    case RR_TYPE_NOTHING:
    case RR_TYPE_NUMBER:
    case RR_TYPE_HALVES:
    case RR_TYPE_LENGTH:
    case RR_TYPE_ANGLE:
        break;
    }
    return amount_text(arena, rules, constant->type.kind, value.whole);
}
