/* Reads types: the specifiers that start a declaration, and the declarators that build on them. */
#include "wasm/parser.h"

#include "wasm/wasm.h"

#include <string.h>

enum { MOST_PARAMETERS = 900 };

/* One step from a name toward its specifiers. */
typedef struct {
    TypeKind kind;
    uint64_t length;
    Symbols parameters;
} Derivation;

typedef LIST(Derivation) Derivations;

/* How often each word of a basic type was said. */
typedef struct {
    uint32_t chars, shorts, ints, longs, signs;
    bool is_unsigned;
} IntegerWords;

static bool names_type(const Token *token)
{
    return token->kind == TOKEN_NAME && token->name->symbol != NULL &&
           token->name->symbol->kind == SYMBOL_TYPE;
}

bool c_starts_type(const Token *token)
{
    switch (token->kind) {
    case KEYWORD_ALIGNAS:
    case KEYWORD_ATTRIBUTE:
    case KEYWORD_BOOL:
    case KEYWORD_CHAR:
    case KEYWORD_DOUBLE:
    case KEYWORD_ENUM:
    case KEYWORD_EXTERN:
    case KEYWORD_INT:
    case KEYWORD_LONG:
    case KEYWORD_NORETURN:
    case KEYWORD_QUALIFIER:
    case KEYWORD_SHORT:
    case KEYWORD_SIGNED:
    case KEYWORD_STATIC:
    case KEYWORD_STRUCT:
    case KEYWORD_TYPEDEF:
    case KEYWORD_UNION:
    case KEYWORD_UNSIGNED:
    case KEYWORD_VOID:
        return true;
    default:
        return names_type(token);
    }
}

/* ---- Attributes ---- */

static void read_attribute(Parser *p, Declared *declared)
{
    static const char *const MERE_HINTS[] = {"cold", "const", "hot", "pure", "unused"};
    const char *const name =
        p->token.kind == KEYWORD_QUALIFIER ? c_take(p).name->text : c_expect_name(p)->text;
    for (size_t i = 0; i < COUNT_OF(MERE_HINTS); i++) {
        if (strcmp(name, MERE_HINTS[i]) == 0)
            return;
    }
    if (strcmp(name, "always_inline") == 0)
        declared->inlining = INLINE_ALWAYS;
    else if (strcmp(name, "noinline") == 0)
        declared->inlining = INLINE_NEVER;
    else if (strcmp(name, "noreturn") == 0)
        declared->never_returns = true;
    else
        C_REJECT(p, "the attribute %s is not supported", name);
}

static bool accept_qualifier(Parser *p, Declared *declared)
{
    if (!c_accept(p, KEYWORD_ATTRIBUTE))
        return c_accept(p, KEYWORD_QUALIFIER);
    c_expect(p, '(');
    c_expect(p, '(');
    do
        read_attribute(p, declared);
    while (c_accept(p, ','));
    c_expect(p, ')');
    c_expect(p, ')');
    return true;
}

static uint32_t read_alignment(Parser *p)
{
    c_expect(p, '(');
    const int64_t alignment = c_starts_type(&p->token) ? c_type_name(p)->alignment : c_constant_integer(p);
    if (alignment < 0 || alignment > WASM_DATA_ALIGNMENT || (alignment & (alignment - 1)) != 0)
        C_REJECT(p, "an alignment must be a power of two, up to %d", WASM_DATA_ALIGNMENT);
    c_expect(p, ')');
    return (uint32_t)alignment;
}

/* ---- Structs, unions and enums ---- */

static void read_members(Parser *p, Type *type)
{
    const Declared specifiers = c_specifiers(p);
    if (p->token.kind == ';' && c_is_record(specifiers.type)) {
        c_add_member(p->unit, p->token.at, type, NULL, specifiers.type, specifiers.alignment);
    } else {
        do {
            const Declared member = c_declarator(p, specifiers);
            if (p->token.kind == ':')
                C_REJECT(p, "bit-fields are not supported");
            if (member.name == NULL)
                c_expected(p, "a name");
            c_add_member(p->unit, p->token.at, type, member.name->text, member.type, member.alignment);
        } while (c_accept(p, ','));
    }
    c_expect(p, ';');
}

static Name *read_tag(Parser *p)
{
    return p->token.kind == '{' ? NULL : c_expect_name(p);
}

static const Type *read_record(Parser *p, TypeKind kind)
{
    Name *const name = read_tag(p);
    const bool is_declared_here = p->token.kind == '{' || p->token.kind == ';';
    Type *type;
    if (name != NULL && name->tag != NULL && (!is_declared_here || name->tag->scope == p->scope)) {
        type = (Type *)name->tag->type;
        if (type->kind != kind)
            C_REJECT(p, "%s is the tag of another kind of type", name->text);
    } else {
        type = NEW(p->unit->arena, Type);
        *type = (Type){.kind = kind, .record = NEW(p->unit->arena, Record)};
        if (name != NULL)
            c_bind(p, &name->tag, c_new_symbol(p, SYMBOL_TYPE, name, type));
    }
    if (!c_accept(p, '{'))
        return type;
    if (type->record->is_begun)
        C_REJECT(p, "%s is defined twice", name->text);
    type->record->is_begun = true;
    while (p->token.kind != '}') {
        if (!c_accept_static_assertion(p))
            read_members(p, type);
    }
    c_complete_record(p->unit, c_take(p).at, type);
    return type;
}

static const Type *read_enum(Parser *p)
{
    Name *const tag = read_tag(p);
    if (!c_accept(p, '{')) {
        if (tag->tag == NULL || tag->tag->type->kind != C_INTEGER)
            C_REJECT(p, "there is no enum %s", tag->text);
        return tag->tag->type;
    }
    const Type *type = &c_unsigned;
    int64_t value = 0;
    do {
        Name *const name = c_expect_name(p);
        value = c_accept(p, '=') ? c_constant_integer(p) : value;
        if (value < INT32_MIN || value > INT32_MAX)
            C_REJECT(p, "%s does not fit an int", name->text);
        type = value < 0 ? &c_int : type;
        c_bind(p, &name->symbol, c_new_symbol(p, SYMBOL_ENUMERATOR, name, &c_int));
        name->symbol->value = (int32_t)value++;
    } while (c_accept(p, ',') && p->token.kind != '}');
    c_expect(p, '}');
    if (tag != NULL)
        c_bind(p, &tag->tag, c_new_symbol(p, SYMBOL_TYPE, tag, type));
    return type;
}

/* ---- Specifiers ---- */

static bool accept_integer_word(Parser *p, IntegerWords *words)
{
    words->is_unsigned |= p->token.kind == KEYWORD_UNSIGNED;
    switch (p->token.kind) {
    case KEYWORD_CHAR:
        words->chars++;
        break;
    case KEYWORD_SHORT:
        words->shorts++;
        break;
    case KEYWORD_INT:
        words->ints++;
        break;
    case KEYWORD_LONG:
        words->longs++;
        break;
    case KEYWORD_SIGNED:
    case KEYWORD_UNSIGNED:
        words->signs++;
        break;
    default:
        return false;
    }
    c_take(p);
    return true;
}

static const Type *integer_type(Parser *p, IntegerWords words)
{
    if (words.chars + words.shorts + (words.longs > 0) > 1 || words.chars + words.ints > 1 ||
        words.longs > 2 || words.signs > 1)
        C_REJECT(p, "these words do not make a type");
    const uint32_t size = words.chars > 0 ? 1 : words.shorts > 0 ? 2 : words.longs == 2 ? 8 : 4;
    return c_integer_type(size, words.is_unsigned);
}

static const Type *read_other_type(Parser *p)
{
    const Token token = c_take(p);
    switch (token.kind) {
    case KEYWORD_VOID:
        return &c_void;
    case KEYWORD_BOOL:
        return &c_bool;
    case KEYWORD_DOUBLE:
        return &c_double;
    case KEYWORD_STRUCT:
        return read_record(p, C_STRUCT);
    case KEYWORD_UNION:
        return read_record(p, C_UNION);
    case KEYWORD_ENUM:
        return read_enum(p);
    default:
        return token.name->symbol->type;
    }
}

Declared c_specifiers(Parser *p)
{
    Declared declared = {0};
    IntegerWords words = {0};
    bool is_integer = false;
    c_descend(p->unit, p->token.at);
    while (c_starts_type(&p->token)) {
        const TokenKind kind = p->token.kind;
        if (kind == TOKEN_NAME && (is_integer || declared.type != NULL))
            break;
        if (kind == KEYWORD_TYPEDEF || kind == KEYWORD_STATIC || kind == KEYWORD_EXTERN)
            declared.storage = c_take(p).kind;
        else if (c_accept(p, KEYWORD_NORETURN))
            declared.never_returns = true;
        else if (c_accept(p, KEYWORD_ALIGNAS))
            declared.alignment = read_alignment(p);
        else if (accept_integer_word(p, &words))
            is_integer = true;
        else if (accept_qualifier(p, &declared))
            continue;
        else if (declared.type != NULL)
            C_REJECT(p, "these words do not make a type");
        else
            declared.type = read_other_type(p);
    }
    c_ascend(p->unit);
    if (is_integer && declared.type != NULL)
        C_REJECT(p, declared.type == &c_double ? "long double is not supported"
                                               : "these words do not make a type");
    if (is_integer)
        declared.type = integer_type(p, words);
    if (declared.type == NULL)
        c_expected(p, "a type");
    return declared;
}

/* ---- Declarators ---- */

static Symbols read_parameters(Parser *p)
{
    Symbols parameters = {0};
    if (p->token.kind == KEYWORD_VOID && p->ahead.kind == ')')
        c_take(p);
    if (c_accept(p, ')'))
        return parameters;
    do {
        if (p->token.kind == TOKEN_ELLIPSIS)
            C_REJECT(p, "functions with a varying number of arguments are not supported");
        if (parameters.count == MOST_PARAMETERS)
            C_REJECT(p, "this function has too many parameters");
        const Declared declared = c_declarator(p, c_specifiers(p));
        const Type *type = declared.type;
        if (type->kind == C_ARRAY || type->kind == C_FUNCTION)
            type = c_pointer_to(p->unit, type->kind == C_ARRAY ? type->target : type);
        if (type->size == 0)
            C_REJECT(p, "the size of a parameter must be known");
        PUSH(p->unit->arena, parameters, c_new_symbol(p, SYMBOL_LOCAL, declared.name, type));
    } while (c_accept(p, ','));
    c_expect(p, ')');
    return parameters;
}

static uint64_t read_length(Parser *p)
{
    if (c_accept(p, ']'))
        return 0;
    const int64_t length = c_constant_integer(p);
    if (length <= 0)
        C_REJECT(p, "an array needs at least one element");
    c_expect(p, ']');
    return (uint64_t)length;
}

static void read_derivations(Parser *p, Declared *declared, Derivations *derivations)
{
    Arena *const arena = p->unit->arena;
    size_t pointers = 0;
    c_descend(p->unit, p->token.at);
    while (p->token.kind == '*' || p->token.kind == KEYWORD_QUALIFIER || p->token.kind == KEYWORD_ATTRIBUTE)
        pointers += !accept_qualifier(p, declared) && c_accept(p, '*');
    if (p->token.kind == TOKEN_NAME) {
        declared->name = c_take(p).name;
    } else if (p->token.kind == '(' && p->ahead.kind != ')' && !c_starts_type(&p->ahead)) {
        c_take(p);
        read_derivations(p, declared, derivations);
        c_expect(p, ')');
    }
    while (p->token.kind == '[' || p->token.kind == '(') {
        const Derivation suffix = c_take(p).kind == '['
                                      ? (Derivation){.kind = C_ARRAY, .length = read_length(p)}
                                      : (Derivation){.kind = C_FUNCTION, .parameters = read_parameters(p)};
        PUSH(arena, *derivations, suffix);
    }
    for (; pointers > 0; pointers--)
        PUSH(arena, *derivations, (Derivation){.kind = C_POINTER});
    c_ascend(p->unit);
}

static const Type *derive(Parser *p, const Type *from, const Derivation *derivation)
{
    if (derivation->kind == C_POINTER)
        return c_pointer_to(p->unit, from);
    if (derivation->kind == C_ARRAY)
        return c_array_of(p->unit, p->token.at, from, derivation->length);
    if (from->kind == C_ARRAY || (from->size == 0 && from->kind != C_VOID))
        C_REJECT(p, "a function cannot return this type");
    Type *const type = NEW(p->unit->arena, Type);
    *type = (Type){.kind = C_FUNCTION,
                   .target = from,
                   .length = (uint32_t)derivation->parameters.count,
                   .parameters = derivation->parameters.items};
    return type;
}

Declared c_declarator(Parser *p, Declared specifiers)
{
    Declared declared = specifiers;
    Derivations derivations = {0};
    read_derivations(p, &declared, &derivations);
    while (p->token.kind == KEYWORD_ATTRIBUTE)
        accept_qualifier(p, &declared);
    while (derivations.count > 0)
        declared.type = derive(p, declared.type, &derivations.items[--derivations.count]);
    return declared;
}

const Type *c_type_name(Parser *p)
{
    const Declared declared = c_declarator(p, c_specifiers(p));
    if (declared.name != NULL)
        C_REJECT(p, "expected a type alone, without the name %s", declared.name->text);
    return declared.type;
}
