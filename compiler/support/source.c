/* Places in a source: its lines and columns, and the comments that silence warnings. */
#include "support/compilation.h"

#include "libraries/unicode.h"
#include "support/paths.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { COUNT_INTERVAL = 64 };

static uint32_t characters_before(const Source *source, uint32_t offset)
{
    uint32_t rest = offset % COUNT_INTERVAL;
    return source->character_counts.items[offset / COUNT_INTERVAL] +
           (uint32_t)count_characters(source->text + offset - rest, rest);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* What follows `words`, or NULL if the text does not start with them. */
static const char *after(const char *text, const char *words)
{
    text = skip_blanks(text);
    return strncasecmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

static void allow_names(Arena *arena, Source *source, const char *names, size_t line)
{
    while (names != NULL) {
        const char *start = skip_blanks(names), *end = start;
        while (isalnum((unsigned char)*end) || *end == '-' || *end == '_')
            end++;
        const char *key = name_key(arena, arena_format(arena, "%zu %.*s", line, (int)(end - start), start));
        table_put(arena, &source->allowed, key, source);
        names = after(end, ",");
    }
}

/* Works upward, so that a comment on a line of its own knows the next line of rules. */
static void find_allowances(Arena *arena, Source *source)
{
    const char *end = source->text + source->length;
    size_t line_of_rules = source->line_starts.count;
    for (size_t line = source->line_starts.count; line > 0; line--) {
        const char *start = source->text + source->line_starts.items[line - 1];
        if (*skip_blanks(start) != '#')
            line_of_rules = line;
        for (const char *at = start; (at = memchr(at, '#', (size_t)(end - at))) != NULL;) {
            at++;
            allow_names(arena, source, after(at, "allow:"), line_of_rules);
            allow_names(arena, source, after(at, "allow in file:"), 0);
        }
        end = start;
    }
}

const Source *source_from_text(Arena *arena, const char *path, const char *text, size_t length)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .text = text, .length = length};
    PUSH(arena, source->line_starts, 0);
    for (const char *at = text; (at = memchr(at, '\n', length - (size_t)(at - text))) != NULL;)
        PUSH(arena, source->line_starts, (uint32_t)(++at - text));
    uint32_t characters = 0;
    PUSH(arena, source->character_counts, 0);
    for (size_t i = 0; i + COUNT_INTERVAL <= length; i += COUNT_INTERVAL) {
        characters += (uint32_t)count_characters(text + i, COUNT_INTERVAL);
        PUSH(arena, source->character_counts, characters);
    }
    find_allowances(arena, source);
    return source;
}

bool span_allows(Span span, const char *warning)
{
    if (span.source == NULL || span.source->allowed.count == 0)
        return false;
    char here[128], everywhere[128];
    snprintf(here, sizeof here, "%d %s", span_position(span).line, warning);
    snprintf(everywhere, sizeof everywhere, "0 %s", warning);
    return table_get(&span.source->allowed, here) != NULL ||
           table_get(&span.source->allowed, everywhere) != NULL;
}

Position span_position(Span span)
{
    const Source *source = span.source;
    if (source == NULL)
        return (Position){0};
    uint32_t offset = span.start < source->length ? span.start : (uint32_t)source->length;
    size_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    uint32_t column =
        characters_before(source, offset) - characters_before(source, source->line_starts.items[low]);
    return (Position){.line = (int32_t)low + 1, .column = (int32_t)column + 1};
}

const char *span_landmark(Span span)
{
    size_t low = 0, high = span.source != NULL ? span.source->landmarks.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (span.source->landmarks.items[middle].start <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? span.source->landmarks.items[low - 1].name : NULL;
}

const char *span_text(Arena *arena, Span span)
{
    if (span.source == NULL || span.end <= span.start)
        return "";
    return arena_copy(arena, span.source->text + span.start, span.end - span.start);
}

const char *span_place(Arena *arena, Span span)
{
    if (span.source == NULL)
        return "built in";
    return arena_format(arena, "%s:%d", file_name(span.source->path), span_position(span).line);
}
