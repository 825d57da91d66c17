/* C's types, laid out and passed as clang does for wasm32. Types that differ only in name or qualifiers, such
 * as int and const long, are one here. */
#include "wasm/tree.h"

enum { MOST_TYPE_DEPTH = 64 };

#define SCALAR(of_kind, bytes, unsignedness) \
    { \
        .kind = of_kind, .size = bytes, .alignment = bytes, .pieces = 1, .is_unsigned = unsignedness \
    }

const Type c_void = {.kind = C_VOID};
const Type c_bool = SCALAR(C_BOOL, 1, true);
const Type c_char = SCALAR(C_INTEGER, 1, false);
const Type c_int = SCALAR(C_INTEGER, 4, false);
const Type c_unsigned = SCALAR(C_INTEGER, 4, true);
const Type c_int64 = SCALAR(C_INTEGER, 8, false);
const Type c_uint64 = SCALAR(C_INTEGER, 8, true);
const Type c_double = SCALAR(C_DOUBLE, 8, false);
static const Type BYTE = SCALAR(C_INTEGER, 1, true);
static const Type SHORT = SCALAR(C_INTEGER, 2, false);
static const Type UNSIGNED_SHORT = SCALAR(C_INTEGER, 2, true);

const Type *c_integer_type(uint32_t size, bool is_unsigned)
{
    static const Type *const BY_SIZE[][2] = {[1] = {&c_char, &BYTE},
                                             [2] = {&SHORT, &UNSIGNED_SHORT},
                                             [4] = {&c_int, &c_unsigned},
                                             [8] = {&c_int64, &c_uint64}};
    return BY_SIZE[size][is_unsigned];
}

const Type *c_pointer_to(Unit *unit, const Type *target)
{
    Type *const type = NEW(unit->arena, Type);
    *type = (Type)SCALAR(C_POINTER, 4, true);
    type->target = target;
    return type;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void check_part(Unit *unit, Position at, const Type *part, uint64_t whole_size)
{
    if (part->size == 0)
        c_fail(unit, at, "the size of a member or an element must be known");
    if (whole_size > C_MOST_BYTES)
        c_fail(unit, at, "this type is too large");
    if (part->depth == MOST_TYPE_DEPTH)
        c_fail(unit, at, "this type is nested too deeply");
}

const Type *c_array_of(Unit *unit, Position at, const Type *element, uint64_t length)
{
    check_part(unit, at, element, length > C_MOST_BYTES ? length : length * element->size);
    Type *const type = NEW(unit->arena, Type);
    *type = (Type){.kind = C_ARRAY,
                   .size = (uint32_t)length * element->size,
                   .alignment = element->alignment,
                   .length = (uint32_t)length,
                   .depth = element->depth + 1,
                   .pieces = (uint32_t)length * element->pieces,
                   .has_padding = element->has_padding,
                   .target = element};
    return type;
}

static uint32_t end_of(const Member *member)
{
    return member->offset + member->type->size;
}

/* Makes the names that `named` brings lead to `member`. */
static void add_names(Unit *unit, Position at, Record *record, const Member *named, Member *member)
{
    c_spend(unit, at, 1);
    if (named->name == NULL) {
        EACH (const Member, inner, named->type->record->members)
            add_names(unit, at, record, inner, member);
    } else if (table_get(&record->by_name, named->name) != NULL) {
        c_fail(unit, at, "there are two members called %s", named->name);
    } else {
        table_put(unit->arena, &record->by_name, named->name, member);
    }
}

void c_add_member(Unit *unit, Position at, Type *type, const char *name, const Type *of, uint32_t alignment)
{
    Record *const record = type->record;
    const size_t place = record->members.count;
    const uint32_t end = place > 0 && type->kind == C_STRUCT ? end_of(record->members.items[place - 1]) : 0;
    check_part(unit, at, of, (uint64_t)end + of->size);
    alignment = larger(alignment, of->alignment);
    Member *const member = NEW(unit->arena, Member);
    *member = (Member){name, of, c_align(end, alignment), (uint32_t)place};
    PUSH(unit->arena, record->members, member);
    add_names(unit, at, record, member, member);
    type->alignment = larger(type->alignment, alignment);
    type->depth = larger(type->depth, of->depth + 1);
}

void c_complete_record(Unit *unit, Position at, Type *type)
{
    uint32_t end = 0, filled = 0;
    EACH (const Member, member, type->record->members) {
        end = larger(end, end_of(member));
        filled += member->type->has_padding ? 0 : member->type->size;
        type->pieces += member->type->pieces;
    }
    if (end == 0)
        c_fail(unit, at, "a struct or a union needs a member");
    type->size = c_align(end, type->alignment);
    type->has_padding = type->kind == C_STRUCT && filled < type->size;
    if (type->kind == C_UNION)
        type->pieces = type->size / 4 + type->size % 4;
}

bool c_is_integer(const Type *type)
{
    return type->kind == C_INTEGER || type->kind == C_BOOL;
}

bool c_is_arithmetic(const Type *type)
{
    return c_is_integer(type) || type->kind == C_DOUBLE;
}

bool c_is_scalar(const Type *type)
{
    return c_is_arithmetic(type) || type->kind == C_POINTER;
}

bool c_is_record(const Type *type)
{
    return type->kind == C_STRUCT || type->kind == C_UNION;
}

ValueType c_value_type(const Type *type)
{
    if (!c_is_scalar(type))
        return VALUE_NONE;
    return type->kind == C_DOUBLE ? VALUE_F64 : type->size == 8 ? VALUE_I64 : VALUE_I32;
}

/* A record that is just one scalar, however it is wrapped, travels as that scalar. */
const Type *c_passed_as(const Type *type)
{
    const Type *inner = type;
    while (inner->kind == C_ARRAY || (c_is_record(inner) && inner->record->members.count == 1))
        inner = inner->kind == C_ARRAY ? inner->target : inner->record->members.items[0]->type;
    return c_is_scalar(inner) && inner->size == type->size ? inner : NULL;
}

uint32_t c_align(uint32_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}
