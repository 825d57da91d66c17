/* Text that grows in an arena. */
#include "support/arena.h"

#include <stdio.h>
#include <string.h>

static void text_reserve(Text *text, size_t more)
{
    if (text->length + more < text->capacity)
        return;
    size_t needed = text->length + more + 1;
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    char *bytes = arena_alloc(text->arena, text->capacity);
    if (text->length > 0)
        memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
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

__attribute__((format(printf, 2, 0))) static void text_vformat(Text *text, const char *format,
                                                               va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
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
