/* The C for types and constants. */
#include "emit/emitter.h"
#include "ramrod_inline.h"

#include <inttypes.h>

/* Whether play can change its fields. Those of the other families are in constant tables. */
bool is_in_state(const Family *family)
{
    return family->index == RR_FAMILY_GAME || family->index == RR_FAMILY_UNIT ||
           family->index == RR_FAMILY_SIDE || family->index == RR_FAMILY_GROUP ||
           family->index == RR_FAMILY_AREA || family->kind == FAMILY_CELLS;
}

int32_t member_count(const Family *family)
{
    return (int32_t)family->members.count + family->spares;
}

const char *c_type(Type type)
{
    static const char *const names[] = {
        [RR_TYPE_NOTHING] = "void",      [RR_TYPE_NUMBER] = "RrNumber", [RR_TYPE_HALVES] = "RrHalves",
        [RR_TYPE_LENGTH] = "RrLength",   [RR_TYPE_ANGLE] = "RrAngle",   [RR_TYPE_FLAG] = "RrFlag",
        [RR_TYPE_MEMBER] = "RrMember",   [RR_TYPE_POINT] = "RrPoint",   [RR_TYPE_SIZE] = "RrSize",
        [RR_TYPE_PATTERN] = "RrPattern", [RR_TYPE_DICE] = "RrDice",     [RR_TYPE_SET] = "RrSet",
        [RR_TYPE_DECIMAL] = "RrDecimal"};
    if (type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_UNIT)
        return "RrUnit";
    return type.kind == RR_TYPE_MEMBER && type.family->index == RR_FAMILY_SIDE ? "RrSide" : names[type.kind];
}

int32_t slots_of(const Emitter *e, Type type)
{
    if (type.kind == RR_TYPE_SET)
        return 2 * e->set_words;
    return is_whole(type) ? 1 : type.kind == RR_TYPE_DICE ? 4 : 2;
}

const char *type_initialiser(Emitter *e, Type type)
{
    static const char *const kinds[] = {SPELT(RR_TYPE_NOTHING), SPELT(RR_TYPE_NUMBER), SPELT(RR_TYPE_HALVES),
                                        SPELT(RR_TYPE_LENGTH),  SPELT(RR_TYPE_ANGLE),  SPELT(RR_TYPE_FLAG),
                                        SPELT(RR_TYPE_MEMBER),  SPELT(RR_TYPE_POINT),  SPELT(RR_TYPE_SIZE),
                                        SPELT(RR_TYPE_PATTERN), SPELT(RR_TYPE_DICE),   SPELT(RR_TYPE_SET),
                                        SPELT(RR_TYPE_DECIMAL)};
    if (type.family != NULL)
        return code(e, "{%s, 0, %d}", kinds[type.kind], type.family->index);
    if (type.of != RR_TYPE_NOTHING)
        return code(e, "{%s, %s, 0}", kinds[type.kind], kinds[type.of]);
    return code(e, "{%s, 0, 0}", kinds[type.kind]);
}

/* Of an RrValue. */
const char *value_member(Type type)
{
    static const char *const members[] = {[RR_TYPE_POINT] = "point",
                                          [RR_TYPE_SIZE] = "size",
                                          [RR_TYPE_PATTERN] = "pattern",
                                          [RR_TYPE_DICE] = "dice"};
    return is_whole(type) || type.kind == RR_TYPE_SET ? "whole" : members[type.kind];
}

const char *value_initialiser(Emitter *e, Type type, const char *text)
{
    return code(e, type.kind == RR_TYPE_SET ? "{.%s = rr_count(%s)}" : "{.%s = %s}", value_member(type),
                text);
}

const char *set_initialiser(Emitter *e, const RrWord *words)
{
    int32_t count = e->set_words;
    while (count > 1 && words[count - 1] == 0)
        count--;
    Text text = {.arena = e->arena};
    for (int32_t i = 0; i < count; i++)
        text_format(&text, "%s%#" PRIx64, i == 0 ? "" : ", ", words[i]);
    return code(e, "{{%s}}", text_string(&text));
}

static const char *amount_code(Emitter *e, RrTypeKind kind, int32_t amount)
{
    if (amount == RR_NONE)
        return "RR_NONE";
    if (amount == RR_LARGEST || amount == -RR_LARGEST)
        return amount < 0 ? "-RR_LARGEST" : "RR_LARGEST";
    if (kind == RR_TYPE_FLAG)
        return amount ? "true" : "false";
    const int32_t unit = e->rules->is_metric ? RR_CENTIMETRE : RR_INCH;
    if (kind == RR_TYPE_LENGTH && amount != 0 && amount % unit == 0)
        return code(e, "%" PRId32 " * %s", amount / unit, e->rules->is_metric ? "RR_CENTIMETRE" : "RR_INCH");
    return code(e, "%" PRId32, amount);
}

const char *constant_initialiser(Emitter *e, const Expr *constant)
{
    const RrValue value = constant->constant;
    const Type type = constant->type;
    if (type.kind == RR_TYPE_SET) {
        RrWord *const words = NEW_ARRAY(e->arena, RrWord, (size_t)e->set_words);
        EACH (Expr, item, constant->items) {
            if (item->kind == EXPR_CONSTANT && !is_none(item))
                rr_words_add(words, item->constant.whole);
        }
        return set_initialiser(e, words);
    }
    if (type.kind == RR_TYPE_MEMBER && !is_none(constant))
        return e->families[type.family->index].members[value.whole];
    if (is_whole(type))
        return amount_code(e, type.kind, value.whole);
    if (type.kind == RR_TYPE_DICE)
        return code(e, "{%s, %" PRId32 ", %" PRId32 ", %" PRId32 "}",
                    amount_code(e, RR_TYPE_NUMBER, value.dice.count), value.dice.die, value.dice.scale,
                    value.dice.bonus);
    const RrTypeKind of = type.kind == RR_TYPE_PATTERN ? type.of : RR_TYPE_LENGTH;
    return code(e, "{%s, %s}", amount_code(e, of, value.point.x), amount_code(e, of, value.point.y));
}

const char *constant_code(Emitter *e, const Expr *constant)
{
    const char *const initialiser = constant_initialiser(e, constant);
    /* The commas in a long set must not split the arguments of a macro. */
    if (constant->type.kind == RR_TYPE_SET)
        return code(e, "((RrSet)%s)", initialiser);
    return is_whole(constant->type) ? initialiser : code(e, "(%s)%s", c_type(constant->type), initialiser);
}

/* RR_NONE or RR_DEFAULT as a value of this type. */
const char *marker_of(Emitter *e, Type type, const char *marker)
{
    if (is_whole(type))
        return marker;
    return code(e, type.kind == RR_TYPE_DICE ? "((%s){%s, 0, 0, 0})" : "((%s){%s, 0})", c_type(type), marker);
}

/* What is given when nothing is said. */
const char *nothing_of(Emitter *e, Type type)
{
    if (type.kind == RR_TYPE_NOTHING)
        return "";
    if (type.kind == RR_TYPE_FLAG)
        return "false";
    return type.kind == RR_TYPE_SET ? "RR_EMPTY" : marker_of(e, type, "RR_NONE");
}

/* Where a value of this type would hold a marker. */
const char *first_part(Emitter *e, Type type, const char *text)
{
    static const char *const parts[] = {
        [RR_TYPE_POINT] = "x", [RR_TYPE_SIZE] = "width", [RR_TYPE_PATTERN] = "low", [RR_TYPE_DICE] = "count"};
    return is_whole(type) ? bracketed(e, text) : code(e, "%s.%s", bracketed(e, text), parts[type.kind]);
}
