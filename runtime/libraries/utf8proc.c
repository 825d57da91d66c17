/* Characters through utf8proc, and encodings through iconv. */
#include "libraries/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST_CHARACTER = 4 };

size_t read_character(const char *text, size_t length, int32_t *character)
{
    const utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, character);
    return size > 0 ? (size_t)size : 0;
}

void text_add_character(Text *text, int32_t character)
{
    utf8proc_uint8_t bytes[LONGEST_CHARACTER];
    text_add_bytes(text, (const char *)bytes, (size_t)utf8proc_encode_char(character, bytes));
}

bool starts_character(char byte)
{
    return utf8proc_utf8class[(unsigned char)byte] != 0;
}

int32_t character_width(int32_t character)
{
    return utf8proc_charwidth(character);
}

CharacterClass character_class(int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_ZS)
        return CHARACTER_SPACE;
    return category == UTF8PROC_CATEGORY_PD ? CHARACTER_DASH : CHARACTER_OTHER;
}

static const char *mapped_text(Arena *arena, const char *text, utf8proc_option_t options)
{
    utf8proc_uint8_t *mapped = NULL;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped, options);
    return arena_own(arena, mapped, free);
}

const char *composed_text(Arena *arena, const char *text)
{
    return mapped_text(arena, text, 0);
}

const char *folded_text(Arena *arena, const char *text)
{
    return mapped_text(arena, text, UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

static bool add_converted(Text *text, const char *to_encoding, const char *from_encoding, const char *bytes,
                          size_t length)
{
    size_t room = LONGEST_CHARACTER * (length + 1);
    char *from = (char *)bytes, *const start = arena_alloc(text->arena, room), *to = start;
    iconv_t converter = iconv_open(to_encoding, from_encoding);
    if ((intptr_t)converter == -1 && errno == ENOMEM)
        arena_abandon(text->arena, WORK_OUT_OF_MEMORY);
    if ((intptr_t)converter == -1)
        return false;
    iconv(converter, &from, &length, &to, &room);
    /* Some encodings hold their last character back, in case an accent follows. */
    iconv(converter, NULL, NULL, &to, &room);
    iconv_close(converter);
    text_add_bytes(text, start, (size_t)(to - start));
    return length == 0;
}

bool text_add_decoded(Text *text, const char *encoding, const char *bytes, size_t length)
{
    return add_converted(text, "UTF-8", encoding, bytes, length);
}

bool text_add_encoded(Text *bytes, const char *encoding, const char *text)
{
    return add_converted(bytes, encoding, "UTF-8", text, strlen(text));
}
