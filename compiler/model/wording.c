/* Types and constants in the words that an author would use. */
#include "model/model.h"

#include "core/values.h"

#include <string.h>

const char *describe_type(Arena *arena, Type type)
{
    static const char *const plain[] = {
        [RR_TYPE_NOTHING] = "nothing", [RR_TYPE_NUMBER] = "a number", [RR_TYPE_HALVES] = "a number in halves",
        [RR_TYPE_LENGTH] = "a length", [RR_TYPE_ANGLE] = "an angle",  [RR_TYPE_FLAG] = "yes or no",
        [RR_TYPE_POINT] = "a point",   [RR_TYPE_SIZE] = "a size",     [RR_TYPE_DECIMAL] = "a decimal",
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

const char *constant_text(Arena *arena, const Ruleset *rules, const Expr *constant)
{
    const RrValue value = constant->constant;
    const Type type = constant->type;
    if (is_none(constant))
        return "none";
    if (type.kind == RR_TYPE_MEMBER)
        return type.family->members.items[value.whole]->name.text;
    if (type.kind == RR_TYPE_SET) {
        Text text = {.arena = arena};
        EACH (Expr, item, constant->items) {
            const char *const count = count_before(arena, constant, item, "x");
            if (count != NULL)
                text_format(&text, "%s%s%s", text.length == 0 ? "" : ", ", count,
                            constant_text(arena, rules, item));
        }
        return arena_format(arena, "[%s]", text_string(&text));
    }
    RrNotation notation = {.style = RR_AS_AUTHOR, .is_metric = rules->is_metric, .die_name = ""};
    if (type.kind == RR_TYPE_POINT)
        notation.grid = rules->grid;
    if (type.kind == RR_TYPE_DICE && value.dice.count != 0 && value.dice.die < 0)
        notation.die_name = rules->dice.items[-value.dice.die - 1]->name.text;
    const size_t size = RR_VALUE_SIZE + strlen(notation.die_name);
    RrLine line = rr_line(arena_alloc(arena, size), size);
    return rr_write_value(&line, &notation, type.kind, type.of, value);
}
