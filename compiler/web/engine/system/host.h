/* What the engine asks of JavaScript; src/engine/system answers. A function that has bytes to give returns
 * how many there are, and holds them until they are taken, so that JavaScript never allocates. */
#ifndef RAMROD_WEB_ENGINE_SYSTEM_HOST_H
#define RAMROD_WEB_ENGINE_SYSTEM_HOST_H

#include "base/text.h"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))
#define FOR_HOST(name) __attribute__((export_name(#name)))

FROM_HOST(take) void host_take(char *room);

/* The bytes that are held, with a zero after them. */
static inline char *take_text(Arena *arena, int32_t length)
{
    char *const text = arena_alloc(arena, (size_t)length + 1);
    host_take(text);
    return text;
}

#endif
