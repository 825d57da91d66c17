/* Reads numbers, characters and strings. */
#include "wasm/parser.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_A_DIGIT = 16 };

static uint32_t digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (uint32_t)(c - '0');
    const char small = (char)(c | 0x20);
    return small >= 'a' && small <= 'f' ? (uint32_t)(small - 'a' + 10) : NOT_A_DIGIT;
}

static const Expr *read_double(Parser *p, const char *text)
{
    char *end;
    const double number = strtod(text, &end);
    if (*end != '\0')
        C_REJECT(p, "%s is not an integer or a double", text);
    return c_constant(p, &c_double, wasm_bits_of(number));
}

static bool skip_either(const char **text, const char *small, const char *capital)
{
    return skip_prefix(text, small) || skip_prefix(text, capital);
}

/* The first type that holds it, of those that its suffix and base allow. */
static const Type *type_of_integer(uint64_t value, bool is_decimal, bool is_unsigned, bool is_wide)
{
    if (!is_wide && !is_unsigned && value <= INT32_MAX)
        return &c_int;
    if (!is_wide && (is_unsigned || !is_decimal) && value <= UINT32_MAX)
        return &c_unsigned;
    return !is_unsigned && value <= INT64_MAX ? &c_int64 : &c_uint64;
}

static const Expr *read_number(Parser *p, const char *text)
{
    const char *next = text;
    const uint32_t base = skip_either(&next, "0x", "0X") ? 16 : text[0] == '0' ? 8 : 10;
    if (strpbrk(text, base == 16 ? ".pP" : ".eE") != NULL)
        return read_double(p, text);
    const bool has_digits = digit_value(*next) < base;
    uint64_t value = 0;
    for (uint32_t digit; (digit = digit_value(*next)) < base; next++) {
        if (value > UINT32_MAX && value > (UINT64_MAX - digit) / base)
            C_REJECT(p, "%s is too large", text);
        value = value * base + digit;
    }
    bool is_unsigned = false, is_wide = false;
    if (*next != '\0') {
        is_unsigned = skip_either(&next, "u", "U");
        is_wide = skip_either(&next, "ll", "LL");
        if (!is_wide)
            skip_either(&next, "l", "L");
        is_unsigned = is_unsigned || skip_either(&next, "u", "U");
    }
    if (!has_digits || *next != '\0')
        C_REJECT(p, "%s is not an integer or a double", text);
    /* An #if does all its arithmetic in the widest types. */
    is_wide |= p->preprocessor == NULL;
    return c_constant(p, type_of_integer(value, base == 10, is_unsigned, is_wide), (int64_t)value);
}

const Expr *c_number_literal(Parser *p)
{
    Text *const text = &p->unit->scratch;
    c_spend(p->unit, p->token.at, p->token.length / 16);
    text_shorten(text, 0);
    text_add_bytes(text, p->token.text, p->token.length);
    const Expr *const number = read_number(p, text_string(text));
    c_take(p);
    return number;
}

/* `*text` is just after the backslash. The closing quote stops a run of digits. */
static char read_escape(Parser *p, const char **text)
{
    static const char LETTERS[] = "abfnrtv\\'\"?", MEANINGS[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *const letter = strchr(LETTERS, **text);
    if (letter != NULL) {
        ++*text;
        return MEANINGS[letter - LETTERS];
    }
    const uint32_t base = skip_prefix(text, "x") ? 16 : 8;
    uint32_t value = 0, digits = 0;
    for (; digit_value(**text) < base && (base == 16 || digits < 3) && value <= UINT8_MAX; digits++)
        value = value * base + digit_value(*(*text)++);
    if (digits == 0 || value > UINT8_MAX)
        C_REJECT(p, "this escape is not supported");
    return (char)value;
}

static void add_unquoted(Parser *p, Text *bytes)
{
    const char *next = p->token.text + 1;
    const char *const end = p->token.text + p->token.length - 1;
    c_spend(p->unit, p->token.at, p->token.length);
    for (const char *backslash; (backslash = memchr(next, '\\', (size_t)(end - next))) != NULL;) {
        text_add_bytes(bytes, next, (size_t)(backslash - next));
        next = backslash + 1;
        const char escaped = read_escape(p, &next);
        text_add_bytes(bytes, &escaped, 1);
    }
    text_add_bytes(bytes, next, (size_t)(end - next));
}

const Expr *c_character_literal(Parser *p)
{
    Text bytes = {.arena = p->unit->arena};
    add_unquoted(p, &bytes);
    if (bytes.length != 1)
        C_REJECT(p, "a character must be one byte");
    c_take(p);
    return c_constant(p, &c_int, (int8_t)bytes.bytes[0]);
}

const Expr *c_string_literal(Parser *p)
{
    Text bytes = {.arena = p->unit->arena};
    if (p->token.kind != TOKEN_STRING)
        c_expected(p, "a string");
    for (; p->token.kind == TOKEN_STRING; c_take(p))
        add_unquoted(p, &bytes);
    const Type *const type = c_array_of(p->unit, p->token.at, &c_char, bytes.length + 1);
    Symbol *const symbol = c_new_symbol(p, SYMBOL_DATA, NULL, type);
    symbol->bytes = text_string(&bytes);
    symbol->is_defined = true;
    return c_node(p, (Expr){.kind = C_VARIABLE, .type = type, .symbol = symbol});
}
