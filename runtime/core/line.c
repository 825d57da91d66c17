/* Builds a line of text in a buffer of fixed size. */
#include "core/line.h"

#include <stdarg.h>
#include <stdio.h>

RrLine rr_line(char *text, size_t size)
{
    text[0] = '\0';
    return (RrLine){.text = text, .size = size};
}

/* Drops a last character of several bytes, which the cut may have split. */
static void cut(RrLine *line)
{
    size_t length = line->size - 1;
    while (length > 0 && ((unsigned char)line->text[length - 1] & 0xc0) == 0x80)
        length--;
    if (length > 0 && (unsigned char)line->text[length - 1] >= 0xc0)
        length--;
    line->text[length] = '\0';
    line->length = length;
    line->is_cut = true;
}

void rr_put(RrLine *line, const char *format, ...)
{
    if (line->is_cut)
        return;
    const size_t room = line->size - line->length;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(line->text + line->length, room, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < room)
        line->length += (size_t)length;
    else
        cut(line);
}
