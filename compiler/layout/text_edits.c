/* Finds the places for an entry, a line or a removal by looking at the text round a node. */
#include "layout/text_edits.h"

#include <stdlib.h>
#include <string.h>

static void add_edit(TextEdits *edits, uint32_t start, uint32_t end, const char *text)
{
    PUSH(edits->arena, edits->edits, ((TextEdit){start, end, text}));
}

void replace_text(TextEdits *edits, Span span, const char *text)
{
    add_edit(edits, span.start, span.end, text);
}

static uint32_t line_start(const char *text, uint32_t offset)
{
    while (offset > 0 && text[offset - 1] != '\n')
        offset--;
    return offset;
}

static uint32_t line_end(const char *text, uint32_t offset)
{
    return offset + (uint32_t)strcspn(text + offset, "\n");
}

static uint32_t before_blanks(const char *text, uint32_t offset)
{
    while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset;
}

static uint32_t after_blanks(const char *text, uint32_t offset)
{
    return offset + (uint32_t)strspn(text + offset, " \t");
}

static bool is_separator(char sign)
{
    return sign == ',' || sign == ';';
}

void add_within(TextEdits *edits, const Node *declaration, const char *entry)
{
    const char *const text = edits->source->text;
    const uint32_t brace = declaration->span.end - 1, gap = before_blanks(text, brace);
    if (text[brace] != '}') {
        add_edit(edits, brace + 1, brace + 1, arena_format(edits->arena, " { %s }", entry));
    } else if (text[gap - 1] == '\n') {
        add_edit(edits, gap, gap,
                 arena_format(edits->arena, "%.*s  %s\n", (int)(brace - gap), text + gap, entry));
    } else {
        const bool needs_comma = text[gap - 1] != '{' && !is_separator(text[gap - 1]);
        add_edit(edits, gap, brace, arena_format(edits->arena, "%s %s ", needs_comma ? "," : "", entry));
    }
}

void add_line_after(TextEdits *edits, uint32_t offset, const char *line)
{
    const char *const text = edits->source->text;
    const uint32_t end = line_end(text, offset);
    const bool is_empty = line_start(text, end) == end && text[end] == '\0';
    add_edit(edits, end, end, arena_format(edits->arena, is_empty ? "%s\n" : "\n%s", line));
}

void remove_declaration(TextEdits *edits, const Node *declaration)
{
    const char *const text = edits->source->text;
    uint32_t start = declaration->span.start, end = after_blanks(text, declaration->span.end);
    const uint32_t gap = before_blanks(text, start);
    const bool starts_line = gap == line_start(text, start), has_separator = is_separator(text[end]);
    if (has_separator)
        end = after_blanks(text, end + 1);
    if (starts_line) {
        uint32_t prose = gap;
        while (prose > 0 && starts_with(text + after_blanks(text, line_start(text, prose - 1)), "##"))
            prose = line_start(text, prose - 1);
        add_edit(edits, prose, gap, "");
    }
    if (starts_line && end == line_end(text, end)) {
        start = gap;
        end += text[end] == '\n';
    } else if (!starts_line && !has_separator && is_separator(text[gap - 1])) {
        start = gap - 1;
        end = declaration->span.end;
    }
    add_edit(edits, start, end, "");
}

static int by_place(const void *first, const void *second)
{
    const TextEdit *const a = first, *const b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->end != b->end ? (a->end < b->end ? -1 : 1) : strcmp(a->text, b->text);
}

TextEdit joined_edits(const TextEdits *edits)
{
    const char *const text = edits->source->text;
    TextEdit *const each = edits->edits.items;
    qsort(each, edits->edits.count, sizeof *each, by_place);
    Text joined = {.arena = edits->arena};
    const uint32_t start = line_start(text, each->start);
    uint32_t copied = start;
    for (const TextEdit *edit = each; edit < each + edits->edits.count; edit++) {
        text_format(&joined, "%.*s%s", (int)(edit->start - copied), text + copied, edit->text);
        copied = edit->end;
    }
    const uint32_t end = line_end(text, copied);
    text_add_bytes(&joined, text + copied, end - copied);
    return (TextEdit){start, end, joined.bytes};
}
