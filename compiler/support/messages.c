/* Writes errors and warnings, each with its line and a caret. */
#include "support/compilation.h"

#include "libraries/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 50, CONTEXT_BYTES = 120 };

typedef struct {
    const char *error, *warning, *note, *bold, *plain;
} Palette;

static const Palette COLOURS = {"\033[1;31m", "\033[1;35m", "\033[1;36m", "\033[1m", "\033[0m"};
static const Palette NO_COLOURS = {"", "", "", "", ""};

static size_t character_start(const char *text, size_t offset)
{
    while (offset > 0 && !starts_character(text[offset]))
        offset--;
    return offset;
}

static void add_repeated(Text *out, const char *piece, size_t count)
{
    while (count-- > 0)
        text_add(out, piece);
}

/* A long line is cut down to what lies near the span, and a tab is one space, so that the caret lines up. */
static void add_excerpt(Text *out, Span span, const char *ink, const Palette *palette)
{
    const char *text = span.source->text;
    int32_t line = span_position(span).line;
    size_t line_start = span.source->line_starts.items[line - 1];
    size_t line_end = line_start + strcspn(text + line_start, "\n");
    size_t start = span.start < line_end ? span.start : line_end;
    size_t from =
        start - line_start > CONTEXT_BYTES ? character_start(text, start - CONTEXT_BYTES / 2) : line_start;
    size_t to = line_end - start > CONTEXT_BYTES ? character_start(text, start + CONTEXT_BYTES) : line_end;
    size_t end = span.end < to ? span.end : to;
    if (from == to)
        return;
    const char *cut = from > line_start ? "..." : "";
    text_format(out, "%5d | %s", line, cut);
    for (size_t i = from; i < to; i++)
        text_add_bytes(out, text[i] == '\t' ? " " : text + i, 1);
    text_format(out, "%s\n%*s | ", to < line_end ? "..." : "", snprintf(NULL, 0, "%5d", line), "");
    add_repeated(out, " ", strlen(cut) + text_width(text + from, start - from));
    size_t width = end > start ? text_width(text + start, end - start) : 0;
    text_format(out, "%s^", ink);
    add_repeated(out, "~", width > 1 ? width - 1 : 0);
    text_format(out, "%s\n", palette->plain);
}

static void add_message(Text *out, Span span, const char *label, const char *message, const char *ink,
                        const Palette *palette)
{
    Position position = span_position(span);
    if (span.source != NULL)
        text_format(out, "%s%s:%d:%d: ", palette->bold, span.source->path, position.line, position.column);
    else
        text_add(out, "ramrod: ");
    text_format(out, "%s%s:%s ", ink, label, palette->plain);
    if (span_landmark(span) != NULL)
        text_format(out, "%s: ", span_landmark(span));
    text_format(out, "%s\n", message);
    if (span.source != NULL)
        add_excerpt(out, span, ink, palette);
}

static void add_diagnostic(Text *out, const Diagnostic *diagnostic, const Palette *palette)
{
    if (diagnostic->severity == SEVERITY_ERROR)
        add_message(out, diagnostic->span, "error", diagnostic->message, palette->error, palette);
    else
        add_message(out, diagnostic->span, "warning",
                    diagnostic->name != NULL
                        ? arena_format(out->arena, "%s [%s]", diagnostic->message, diagnostic->name)
                        : diagnostic->message,
                    palette->warning, palette);
    for (size_t i = 0; i < diagnostic->remarks.count; i++) {
        const Remark *remark = &diagnostic->remarks.items[i];
        if (remark->span.source != NULL)
            add_message(out, remark->span, "note", remark->text, palette->note, palette);
        else
            text_format(out, "      = %s\n", remark->text);
    }
}

typedef struct {
    const Diagnostic *diagnostic;
    size_t order;
} Numbered;

static int by_place(const void *first, const void *second)
{
    const Numbered *a = first, *b = second;
    Span here = a->diagnostic->span, there = b->diagnostic->span;
    int files =
        strcmp(here.source != NULL ? here.source->path : "", there.source != NULL ? there.source->path : "");
    if (files != 0)
        return files;
    if (here.start != there.start)
        return here.start < there.start ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

void add_diagnostics(Text *out, const Compilation *c, bool with_warnings, bool colour)
{
    if (c->error_count == 0 && (!with_warnings || c->warning_count == 0))
        return;
    Numbered *sorted = NEW_ARRAY(c->arena, Numbered, c->diagnostics.count);
    for (size_t i = 0; i < c->diagnostics.count; i++)
        sorted[i] = (Numbered){c->diagnostics.items[i], i};
    qsort(sorted, c->diagnostics.count, sizeof *sorted, by_place);

    /* Warnings have only the room that the errors leave. */
    size_t room[] = {[SEVERITY_ERROR] = MOST_PRINTED,
                     [SEVERITY_WARNING] = c->error_count < MOST_PRINTED ? MOST_PRINTED - c->error_count : 0};
    size_t left_out = 0;
    for (size_t i = 0; i < c->diagnostics.count; i++) {
        Severity severity = sorted[i].diagnostic->severity;
        if (severity == SEVERITY_WARNING && !with_warnings)
            continue;
        if (room[severity] == 0) {
            left_out++;
            continue;
        }
        room[severity]--;
        add_diagnostic(out, sorted[i].diagnostic, colour ? &COLOURS : &NO_COLOURS);
    }
    if (left_out > 0)
        text_format(out, "... and %zu more; put these right first\n", left_out);
}
