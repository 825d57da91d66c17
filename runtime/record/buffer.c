/* Grows arrays and text. */
#include "record/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *rr_or_exit(void *memory)
{
    if (memory == NULL) {
        fputs("ramrod: error: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *rr_allocate(size_t count, size_t item_size)
{
    return rr_or_exit(calloc(count > 0 ? count : 1, item_size));
}

void *rr_reserve(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count <= *capacity)
        return items;
    *capacity = count * 2;
    return rr_or_exit(reallocarray(items, *capacity, item_size));
}

RrGame *rr_new_game_or_exit(const RrModule *module)
{
    return rr_or_exit(rr_game_new(module));
}

void rr_append_bytes(RrBuffer *buffer, const char *bytes, size_t length)
{
    buffer->bytes = rr_reserve(buffer->bytes, buffer->length + length + 1, &buffer->capacity, 1);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void rr_append(RrBuffer *buffer, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    rr_append_bytes(buffer, rr_or_exit(length < 0 ? NULL : text), (size_t)length);
    free(text);
}

void rr_shorten(RrBuffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}
