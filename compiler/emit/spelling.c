/* Makes an author's text fit to stand in C: as a name, a string or a comment, and never as code. */
#include "emit/emitter.h"
#include "libraries/unicode.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 40, LONGEST_COMMENT = 300, WIDEST_LIST = 100 };

const char *code(Emitter *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const text = arena_vformat(e->arena, format, arguments);
    va_end(arguments);
    return text;
}

static bool is_letter_or_digit(char byte)
{
    return (unsigned char)byte < 0x80 && isalnum((unsigned char)byte);
}

/* Small letters and digits, with single underscores between them. */
const char *c_word(Emitter *e, const char *text)
{
    char word[LONGEST_WORD + 2];
    size_t length = 0;
    for (const char *next = text; *next != '\0' && length < LONGEST_WORD; next++) {
        if (!is_letter_or_digit(*next))
            continue;
        if (length > 0 && !is_letter_or_digit(next[-1]))
            word[length++] = '_';
        word[length++] = (char)tolower((unsigned char)*next);
    }
    return length == 0 ? "x" : arena_copy(e->arena, word, length);
}

const char *c_capitals(Emitter *e, const char *word)
{
    char *const capitals = arena_text(e->arena, word);
    for (char *next = capitals; *next != '\0'; next++)
        *next = (char)toupper((unsigned char)*next);
    return capitals;
}

/* The words of C and C++, the macros of some compilers, and what every module calls its own things. */
static const char reserved[] =
    " alignas alignof asm auto bool break case catch char class const constexpr continue default defined "
    "delete do"
    " double else enum explicit export extern false float for friend goto i386 if inline int linux long "
    "memcpy"
    " mutable namespace new nullptr offsetof operator private protected public register restrict return "
    "short signed"
    " sizeof static static_assert struct switch template this thread_local throw true try typedef typeof "
    "union unix"
    " unsigned using va_arg va_copy va_end va_list va_start virtual void volatile while alloca"
    " g areas start troops_by_field troop_parents band_of reach_of lapse clear_table form_group winners "
    "points_of"
    " announces caller given ";

static bool is_reserved(Emitter *e, const char *word)
{
    return ends_with(word, "_t") || strstr(reserved, code(e, " %s ", word)) != NULL;
}

/* The word, or one like it that is neither in `taken` nor the name of something in the whole module. */
const char *claim_name(Emitter *e, Table *taken, const char *word)
{
    if (isdigit((unsigned char)word[0]) || starts_with(word, "rr_") || strcmp(word, "rr") == 0)
        word = code(e, "the_%s", word);
    if (is_reserved(e, word))
        word = code(e, "%s_", word);
    int32_t *last = table_get(taken, word);
    const char *name = word;
    if (last == NULL) {
        last = NEW(e->arena, int32_t);
        *last = 1;
    }
    while (table_get(taken, name) != NULL || table_get(&e->globals, name) != NULL)
        name = code(e, "%s_%d", word, ++*last);
    table_put(e->arena, taken, word, last);
    table_put(e->arena, taken, name, last);
    return name;
}

/* Accented Latin, Greek and Cyrillic can be read as they are; the rest of Unicode can reorder a line.
 * These all take two bytes. */
static bool starts_with_plain_letter(const char *text)
{
    enum { AFTER_NO_BREAK_SPACE = 0xA1, LAST_CYRILLIC = 0x4FF };
    int32_t character;
    return read_character(text, 2, &character) == 2 && character >= AFTER_NO_BREAK_SPACE &&
           character <= LAST_CYRILLIC;
}

const char *c_string(Emitter *e, const char *text)
{
    if (text == NULL)
        return "NULL";
    Text out = {.arena = e->arena};
    text_add(&out, "\"");
    for (const char *next = text; *next != '\0'; next++) {
        const unsigned char byte = (unsigned char)*next;
        if (starts_with_plain_letter(next))
            text_add_bytes(&out, next++, 2);
        else if (byte == '"' || byte == '\\' || (byte == '?' && next > text && next[-1] == '?'))
            text_format(&out, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            text_format(&out, "\\%03o", byte);
        else
            text_add_bytes(&out, next, 1);
    }
    text_add(&out, "\"");
    return text_string(&out);
}

const char *c_comment(Emitter *e, const char *text)
{
    Text out = {.arena = e->arena};
    text_add(&out, "/* ");
    const char *next = text;
    for (; *next != '\0' && out.length < LONGEST_COMMENT; next++) {
        const unsigned char byte = (unsigned char)*next;
        const bool is_safe =
            byte > ' ' && byte <= '~' && strchr("*\\", byte) == NULL && (byte != '?' || next[1] != '?');
        if (starts_with_plain_letter(next))
            text_add_bytes(&out, next++, 2);
        else if (is_safe)
            text_add_bytes(&out, next, 1);
        else if (out.bytes[out.length - 1] != ' ')
            text_add(&out, " ");
    }
    text_add(&out, *next != '\0' ? "... */" : " */");
    return text_string(&out);
}

/* Our binary operators all have spaces round them. */
static bool has_operator(const char *text)
{
    int32_t depth = 0;
    for (const char *next = text; *next != '\0'; next++) {
        depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
        if (*next == ' ' && depth == 0)
            return true;
    }
    return false;
}

const char *bracketed(Emitter *e, const char *text)
{
    return has_operator(text) ? code(e, "(%s)", text) : text;
}

const char *negated(Emitter *e, const char *text)
{
    if (text[0] != '!' || has_operator(text))
        return code(e, "!%s", bracketed(e, text));
    return text[1] == '(' && text[strlen(text) - 1] == ')' ? arena_copy(e->arena, text + 2, strlen(text) - 3)
                                                           : text + 1;
}

/* A name or a number, which can be repeated at no cost. */
bool is_simple(const char *text)
{
    while (is_letter_or_digit(*text) || *text == '_')
        text++;
    return *text == '\0';
}

/* Adds to a list with commas, folding it into lines. `column` starts at 0. */
void add_item(Text *list, size_t *column, const char *item)
{
    const size_t length = strlen(item) + 2;
    if (*column > 0 && *column + length > WIDEST_LIST) {
        text_add(list, ",\n        ");
        *column = 0;
    } else if (*column > 0) {
        text_add(list, ", ");
    }
    text_add(list, item);
    *column += length;
}
