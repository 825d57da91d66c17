/* Text that grows in an arena. */
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void text_reserve(Text *text, size_t more)
{
    if (text->length + more >= text->capacity)
        text->bytes = arena_grow(text->arena, text->bytes, text->length, more + 1, &text->capacity, 1);
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    text_reserve(text, length);
    if (length > 0)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

enum { BRIEF = 256, MOST_DIGITS = 21 };

/* Writes backward from `end`, and gives where the number starts. */
static const char *spelt_number(char *end, uint64_t size, bool is_negative)
{
    *--end = '\0';
    do
        *--end = (char)('0' + size % 10);
    while ((size /= 10) > 0);
    if (is_negative)
        *--end = '-';
    return end;
}

/* Nearly every format is a short one of %s, %d and %zu, for which vsnprintf is slow. Gives the length, or -1
 * for any other. */
static int format_plainly(char brief[BRIEF], const char *format, va_list arguments)
{
    int length = 0;
    while (*format != '\0' && length < BRIEF) {
        char digits[MOST_DIGITS];
        const char *part = NULL;
        if (*format != '%') {
            brief[length++] = *format++;
            continue;
        }
        if (format[1] == 's') {
            part = va_arg(arguments, const char *);
        } else if (format[1] == 'd') {
            const int64_t number = va_arg(arguments, int);
            part = spelt_number(digits + MOST_DIGITS, (uint64_t)(number < 0 ? -number : number), number < 0);
        } else if (format[1] == 'z' && format[2] == 'u') {
            part = spelt_number(digits + MOST_DIGITS, va_arg(arguments, size_t), false);
            format++;
        }
        if (part == NULL)
            return -1;
        for (format += 2; *part != '\0' && length < BRIEF;)
            brief[length++] = *part++;
    }
    return length < BRIEF ? length : -1;
}

__attribute__((format(printf, 2, 0))) static void text_vformat(Text *text, const char *format,
                                                               va_list arguments)
{
    char brief[BRIEF];
    va_list again;
    va_copy(again, arguments);
    int written = format_plainly(brief, format, again);
    va_end(again);
    if (written < 0) {
        va_copy(again, arguments);
        written = vsnprintf(brief, sizeof brief, format, again);
        va_end(again);
    }
    size_t length = written > 0 ? (size_t)written : 0;
    if (length < sizeof brief) {
        text_add_bytes(text, brief, length);
        return;
    }
    text_reserve(text, length);
    vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_shorten(Text *text, size_t length)
{
    if (length < text->length)
        text->bytes[text->length = length] = '\0';
}

const char *text_string(const Text *text)
{
    return text->bytes != NULL ? text->bytes : "";
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    Text text = {.arena = arena};
    text_vformat(&text, format, arguments);
    return text.bytes;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_text(Arena *arena, const char *text)
{
    return text != NULL ? arena_copy(arena, text, strlen(text)) : NULL;
}

bool skip_prefix(const char **text, const char *prefix)
{
    const bool is_there = starts_with(*text, prefix);
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

bool ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

const char *count_text(Arena *arena, uint64_t count)
{
    if (count < 1000)
        return arena_format(arena, "%" PRIu64, count);
    return arena_format(arena, "%s,%03" PRIu64, count_text(arena, count / 1000), count % 1000);
}

const char *shell_word(Arena *arena, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/%@";
    if (*text != '\0' && text[strspn(text, plain)] == '\0')
        return text;
    Text word = {.arena = arena};
    text_add(&word, "'");
    for (; *text != '\0'; text++) {
        if (*text == '\'')
            text_add(&word, "'\\''");
        else
            text_add_bytes(&word, text, 1);
    }
    text_add(&word, "'");
    return text_string(&word);
}

bool parse_whole_number(const char *text, uint64_t *number)
{
    size_t length = strlen(text);
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == ',' && i > 0 && (length - i) % 4 == 0)
            continue;
        if (!isdigit((unsigned char)text[i]) || __builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, (uint64_t)(text[i] - '0'), &value))
            return false;
    }
    *number = value;
    return length > 0;
}
