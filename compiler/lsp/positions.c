/* Counts UTF-16 units, and lines a source up with the text that it was made from. */
#include "lsp/positions.h"

#include "libraries/unicode.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* The size of what source_from_bytes takes for a line end here, or 0. */
static size_t source_line_end(const char *text)
{
    static const char *const ends[] = {"\n", "\r\n",     "\r\r\n",       "\r",          "\f",
                                       "\v", "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};
    for (size_t i = 0; (*text < ' ' || *text > '~') && i < COUNT_OF(ends); i++) {
        if (starts_with(text, ends[i]))
            return strlen(ends[i]);
    }
    return 0;
}

const EditorText *editor_text(Arena *arena, const char *text, size_t length)
{
    EditorText *const made = NEW(arena, EditorText);
    *made = (EditorText){.text = text, .length = length};
    PUSH(arena, made->lines, 0);
    PUSH(arena, made->source_lines, 0);
    for (size_t at = 0, line_start = 0; at < length; at++) {
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
            PUSH(arena, made->lines, (uint32_t)at + 1);
        const size_t size = at >= line_start ? source_line_end(text + at) : 0;
        if (size > 0) {
            line_start = at + size;
            PUSH(arena, made->source_lines, (uint32_t)line_start);
        }
    }
    return made;
}

static size_t line_holding(const uint32_t *starts, size_t count, size_t byte)
{
    size_t low = 0;
    while (count - low > 1) {
        const size_t middle = low + (count - low) / 2;
        if (starts[middle] <= byte)
            low = middle;
        else
            count = middle;
    }
    return low;
}

static int64_t utf16_units(char byte)
{
    return (unsigned char)byte >= 0xF0 ? 2 : starts_character(byte);
}

bool read_position(const EditorText *text, const Json *position, size_t *byte)
{
    const Json *const line = json_member(position, "line", JSON_KIND_WHOLE);
    const Json *const character = json_member(position, "character", JSON_KIND_WHOLE);
    if (line == NULL || character == NULL || line->whole < 0 || character->whole < 0)
        return false;
    size_t at = line->whole < (int64_t)text->lines.count ? text->lines.items[line->whole] : text->length;
    for (int64_t units = 0; at < text->length && text->text[at] != '\n' && text->text[at] != '\r'; at++) {
        units += utf16_units(text->text[at]);
        if (units > character->whole)
            break;
    }
    *byte = at;
    return true;
}

void add_position(Json *to, const char *key, const EditorText *text, size_t byte)
{
    const size_t line = line_holding(text->lines.items, text->lines.count, byte);
    int64_t units = 0;
    for (size_t at = text->lines.items[line]; at < byte; at++)
        units += utf16_units(text->text[at]);
    Json *const position = json_add_object(to, key);
    json_add_whole(position, "line", (int64_t)line);
    json_add_whole(position, "character", units);
}

/* How many characters of a source come from these bytes of one line. */
static size_t source_characters(Arena *arena, const char *text, size_t length)
{
    if (count_characters(text, length) == length)
        return length;
    Arena *const scratch = arena_new(arena);
    Text kept = {.arena = scratch};
    for (size_t at = 0; at < length; at += character_size(text + at)) {
        if (!starts_with(text + at, BYTE_ORDER_MARK))
            text_add_bytes(&kept, text + at, character_size(text + at));
    }
    const char *const composed = composed_text(scratch, text_string(&kept));
    const size_t count = count_characters(composed, strlen(composed));
    arena_free(scratch);
    return count;
}

uint32_t source_offset(Arena *arena, const EditorText *text, const Source *source, size_t byte)
{
    const size_t line = line_holding(text->source_lines.items, text->source_lines.count, byte);
    if (line >= source->line_starts.count)
        return (uint32_t)source->length;
    const size_t start = text->source_lines.items[line];
    size_t offset = source->line_starts.items[line];
    for (size_t count = source_characters(arena, text->text + start, byte - start);
         count > 0 && offset < source->length && source->text[offset] != '\n'; count--)
        offset += character_size(source->text + offset);
    return (uint32_t)offset;
}

/* The last byte of the line that has no more than the offset's characters before it, so that an accent
 * stays with its letter. */
static size_t editor_byte(Arena *arena, const EditorText *text, const Source *source, uint32_t offset)
{
    const Position position = span_position((Span){source, offset, offset});
    if ((size_t)position.line > text->source_lines.count)
        return text->length;
    const size_t start = text->source_lines.items[position.line - 1], wanted = (size_t)position.column - 1;
    const char *const line = text->text + start;
    size_t low = 0, high = 0;
    while (start + high < text->length && source_line_end(line + high) == 0)
        high++;
    while (low < high) {
        size_t middle = low + (high - low + 1) / 2;
        while (middle < high && !starts_character(line[middle]))
            middle++;
        if (source_characters(arena, line, middle) <= wanted) {
            low = middle;
            continue;
        }
        for (high = middle - 1; high > low && !starts_character(line[high]);)
            high--;
    }
    return start + low;
}

void add_range(Json *to, const char *key, const EditorText *text, Span span)
{
    Json *const range = json_add_object(to, key);
    const uint32_t end = span.end > span.start ? span.end : span.start;
    add_position(range, "start", text,
                 span.source ? editor_byte(to->arena, text, span.source, span.start) : 0);
    add_position(range, "end", text, span.source ? editor_byte(to->arena, text, span.source, end) : 0);
}
