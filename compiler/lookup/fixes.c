/* Reads edits out of hints, by the few ways in which hints are worded. */
#include "lookup/fixes.h"

#include "lookup/spelling.h"
#include "support/paths.h"
#include "syntax/reader.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Span span;
    const char *written;
    FixList fixes;
} Fixer;

static void add_fix(Fixer *fixer, const char *title, uint32_t start, uint32_t end, const char *text)
{
    PUSH(fixer->arena, fixer->fixes, ((Fix){title, {{fixer->span.source, start, end}, text}}));
}

static void add_replacement(Fixer *fixer, const char *text)
{
    add_fix(fixer, arena_format(fixer->arena, "Change to %s", text), fixer->span.start, fixer->span.end,
            text);
}

/* NULL unless the hint has both. */
static const char *between(Arena *arena, const char *hint, const char *before, const char *after)
{
    const char *const start = strstr(hint, before);
    const char *const end = start != NULL ? strstr(start + strlen(before), after) : NULL;
    return end != NULL ? arena_copy(arena, start + strlen(before), (size_t)(end - start) - strlen(before))
                       : NULL;
}

static void add_suggested_name(Fixer *fixer, const char *name)
{
    const bool is_quoted = quote_size(fixer->written) > 0;
    if (has_ending(fixer->span.source->path, ".csv"))
        add_replacement(fixer, name);
    else if (strchr(fixer->written, '{') == NULL)
        add_replacement(fixer,
                        is_quoted ? quoted_name(fixer->arena, name) : written_name(fixer->arena, name));
}

/* A hint that ends with the author's own word, mended, as in `write: result hits`. */
static void add_mended(Fixer *fixer, const char *hint)
{
    static const char *const leads[] = {"write: ", "its procedure: ", "say which, as in "};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        const char *const lead = strstr(hint, leads[i]), *const text =
                                                             lead != NULL ? lead + strlen(leads[i]) : "";
        const bool is_word = isalpha((unsigned char)*fixer->written) || quote_size(fixer->written) > 0;
        const char *const quoted = arena_format(fixer->arena, "\"%s\"", fixer->written);
        if (is_word && (ends_with(text, fixer->written) || ends_with(text, quoted)))
            add_replacement(fixer, text);
    }
}

static void read_hint(Fixer *fixer, const char *hint)
{
    Arena *const arena = fixer->arena;
    const Source *const source = fixer->span.source;
    const char *found = between(arena, hint, "did you mean \"", "\"?");
    if (found != NULL)
        add_suggested_name(fixer, found);
    if ((found = between(arena, hint, "write \"", "\" in place of this")) != NULL ||
        (found = between(arena, hint, "write \"", "\" here, and not")) != NULL)
        add_replacement(fixer, found);
    if (strcmp(hint, "write yes or no") == 0)
        add_replacement(fixer, tolower((unsigned char)*fixer->written) == 't' ? "yes" : "no");
    if (strstr(hint, "\"rounded up\" or \"rounded down\"") != NULL) {
        const char *const condition = strstr(fixer->written, " if ");
        const uint32_t end =
            condition != NULL ? fixer->span.start + (uint32_t)(condition - fixer->written) : fixer->span.end;
        add_fix(fixer, "Round up", end, end, " rounded up");
        add_fix(fixer, "Round down", end, end, " rounded down");
    }
    add_mended(fixer, hint);
    if (skip_prefix(&hint, "declare it, as in: ") || skip_prefix(&hint, "declare it with a default, as in: "))
        add_fix(fixer, arena_format(arena, "Add %s", hint), (uint32_t)source->length,
                (uint32_t)source->length,
                arena_format(arena, "%s\n%s\n", ends_with(source->text, "\n") ? "" : "\n", hint));
}

FixList possible_fixes(Arena *arena, const Diagnostic *diagnostic)
{
    Fixer fixer = {arena, diagnostic->span, .written = span_text(arena, diagnostic->span)};
    const Source *const source = fixer.span.source;
    if (source == NULL)
        return fixer.fixes;
    read_hint(&fixer, diagnostic->message);
    for (size_t i = 0; i < diagnostic->remarks.count; i++)
        read_hint(&fixer, diagnostic->remarks.items[i].text);
    if (diagnostic->name != NULL) {
        const uint32_t line = source->line_starts.items[span_position(fixer.span).line - 1];
        const uint32_t end = line + (uint32_t)strcspn(source->text + line, "\n");
        add_fix(&fixer, arena_format(arena, "Allow %s on this line", diagnostic->name), end, end,
                arena_format(arena, "  # allow: %s", diagnostic->name));
    }
    return fixer.fixes;
}
