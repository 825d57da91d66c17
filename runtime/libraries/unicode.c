/* Steps through text and measures it. */
#include "libraries/unicode.h"

#include <ctype.h>
#include <string.h>

size_t character_size(const char *text)
{
    const size_t size = read_character(text, strnlen(text, sizeof(int32_t)), &(int32_t){0});
    return size > 0 ? size : 1;
}

size_t count_characters(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += isascii(text[i]) || starts_character(text[i]);
    return count;
}

size_t text_width(const char *text, size_t length)
{
    size_t width = 0;
    for (size_t i = 0; i < length;) {
        int32_t character = 0;
        const size_t size = isascii(text[i]) ? 0 : read_character(text + i, length - i, &character);
        width += size > 0 ? (size_t)character_width(character) : 1;
        i += size > 0 ? size : 1;
    }
    return width;
}

int32_t display_width(const char *text)
{
    return (int32_t)text_width(text, strlen(text));
}
