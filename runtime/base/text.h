/* Text that grows in an arena, and small jobs on strings. */
#ifndef RAMROD_BASE_TEXT_H
#define RAMROD_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

/* Start with (Text){.arena = arena}. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

typedef LIST(const char *) StringList;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_shorten(Text *text, size_t length);
/* Never NULL. */
const char *text_string(const Text *text);

char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
/* A copy; NULL for NULL. */
char *arena_text(Arena *arena, const char *text);

/* In these two the first letter mostly settles it, with no call. */
static inline bool same_string(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool starts_with(const char *text, const char *start)
{
    return *start == '\0' || (*text == *start && strncmp(text, start, strlen(start)) == 0);
}

/* Moves past the prefix, if it is there. */
bool skip_prefix(const char **text, const char *prefix);
bool ends_with(const char *text, const char *ending);

/* "10,000" */
const char *count_text(Arena *arena, uint64_t count);
/* Digits alone, with any commas that part the thousands. */
bool parse_whole_number(const char *text, uint64_t *number);
/* Quoted, if need be, so that a shell would take it as one word. */
const char *shell_word(Arena *arena, const char *text);

#endif
