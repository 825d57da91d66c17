/* Turns the bytes of a file, as any editor or spreadsheet saves them, into composed UTF-8 with \n line ends.
 */
#include "support/compilation.h"

#include "libraries/unicode.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
} Bytes;

typedef struct {
    const char *mark;
    size_t length;
    const char *meaning;
} Signature;

#define SIGNATURE(mark, meaning) \
    { \
        mark, sizeof(mark) - 1, meaning \
    }

static const Signature DOCUMENTS[] = {
    SIGNATURE("{\\rtf", "a rich text (RTF) file"),
    SIGNATURE("PK\x03\x04", "a Word, Excel or OpenDocument file"),
    SIGNATURE("\xD0\xCF\x11\xE0", "a Word or Excel file"),
    SIGNATURE("%PDF-", "a PDF file"),
    SIGNATURE("\x1F\x8B", "a compressed file"),
    SIGNATURE("<!DOCTYPE", "a web page"),
    SIGNATURE("<!doctype", "a web page"),
    SIGNATURE("<html", "a web page"),
    SIGNATURE("<?xml", "an XML file"),
    {0},
};

static const Signature BYTE_ORDER_MARKS[] = {
    SIGNATURE("\xEF\xBB\xBF", "UTF-8"),    SIGNATURE("\xFF\xFE\0\0", "UTF-32LE"),
    SIGNATURE("\0\0\xFE\xFF", "UTF-32BE"), SIGNATURE("\xFF\xFE", "UTF-16LE"),
    SIGNATURE("\xFE\xFF", "UTF-16BE"),     {0},
};

static const Signature *find_signature(const Signature *signature, Bytes in)
{
    for (; signature->mark != NULL; signature++)
        if (in.length >= signature->length && memcmp(in.bytes, signature->mark, signature->length) == 0)
            return signature;
    return NULL;
}

static bool is_control(int32_t character)
{
    return (character < ' ' && character != '\n' && character != '\t') ||
           (character >= 0x7F && character < 0xA0);
}

/* How many bytes at the start are ASCII, with no odd control among them. */
static size_t clean_length(Bytes in)
{
    size_t length = 0;
    while (length < in.length && isascii(in.bytes[length]) && !is_control(in.bytes[length]))
        length++;
    return length;
}

static bool is_clean_ascii(Bytes in)
{
    return clean_length(in) == in.length;
}

/* With no mark, UTF-16 shows itself by its zero bytes. A Windows file has few pairs of bytes that happen to
 * be UTF-8, so a file with more good pairs than bad is damaged UTF-8, and is refused rather than misread. */
static const char *guess_encoding(Bytes in)
{
    size_t zeros[2] = {0}, good = 0, bad = 0;
    for (size_t i = 0; i < in.length;) {
        size_t size = isascii(in.bytes[i]) ? 1 : read_character(in.bytes + i, in.length - i, &(int32_t){0});
        zeros[i % 2] += in.bytes[i] == '\0';
        good += size > 1;
        bad += size == 0;
        i += size > 0 ? size : 1;
    }
    if (zeros[1] > in.length / 4 && zeros[1] > 4 * zeros[0])
        return "UTF-16LE";
    if (zeros[0] > in.length / 4 && zeros[0] > 4 * zeros[1])
        return "UTF-16BE";
    return bad > good ? "WINDOWS-1252" : "UTF-8";
}

/* Converts as much as it can, and says whether that was all. */
static bool convert(Arena *arena, const char *encoding, Bytes *text)
{
    Text decoded = {.arena = arena};
    const bool is_whole = text_add_decoded(&decoded, encoding, text->bytes, text->length);
    *text = (Bytes){text_string(&decoded), decoded.length};
    return is_whole;
}

/* Makes every kind of line end \n and every kind of space plain, and stops at the first thing that is not
 * text. */
static bool copy_plain_text(Bytes in, Text *out)
{
    enum { END_OF_DOS_FILE = 0x1A, NEXT_LINE = 0x85, LINE_BREAK = 0x2028, PARAGRAPH = 0x2029, MARK = 0xFEFF };
    for (size_t i = 0, size = 0; i < in.length; i += size) {
        size = clean_length((Bytes){in.bytes + i, in.length - i});
        text_add_bytes(out, in.bytes + i, size);
        if (size > 0)
            continue;
        int32_t character;
        size = read_character(in.bytes + i, in.length - i, &character);
        if (size == 0)
            return false;
        size_t returns = 0;
        while (i + returns < in.length && returns < 2 && in.bytes[i + returns] == '\r')
            returns++;
        if (returns > 0 && i + returns < in.length && in.bytes[i + returns] == '\n')
            size = returns + 1;
        if (character == MARK || (character == END_OF_DOS_FILE && i + 1 == in.length))
            continue;
        if (character == '\r' || character == '\f' || character == '\v' || character == NEXT_LINE ||
            character == LINE_BREAK || character == PARAGRAPH)
            text_add(out, "\n");
        else if (character_class(character) == CHARACTER_SPACE)
            text_add(out, " ");
        else if (is_control(character))
            return false;
        else
            text_add_bytes(out, in.bytes + i, size);
    }
    return true;
}

/* Composing is slow, and most lines have no need of it. */
static Source *composed_source(Arena *arena, const char *path, const Text *text)
{
    Text composed = {.arena = arena};
    for (size_t at = 0; at < text->length;) {
        Bytes line = {text->bytes + at, strcspn(text->bytes + at, "\n")};
        line.length += at + line.length < text->length;
        if (is_clean_ascii(line))
            text_add_bytes(&composed, line.bytes, line.length);
        else
            text_add(&composed, composed_text(arena, arena_copy(arena, line.bytes, line.length)));
        at += line.length;
    }
    return (Source *)source_from_text(arena, path, text_string(&composed), composed.length);
}

/* The place just after the part of a file that could be read. */
static Span after_text(Compilation *c, const char *path, const char *text)
{
    uint32_t length = (uint32_t)strlen(text);
    return (Span){source_from_text(c->arena, path, text, length), length, length};
}

static const Source *decode(Compilation *c, const char *path, Bytes in)
{
    const Signature *mark = find_signature(BYTE_ORDER_MARKS, in);
    /* The shipped rules are UTF-8, whatever the user's files are. */
    const bool is_named =
        mark == NULL && c->encoding != NULL && !copy_plain_text(in, &(Text){.arena = c->arena});
    const char *encoding = mark != NULL ? mark->meaning : is_named ? c->encoding : guess_encoding(in);
    bool whole = strcmp(encoding, "UTF-8") == 0 || convert(c->arena, encoding, &in);
    Text text = {.arena = c->arena};
    if (copy_plain_text(in, &text) && whole) {
        Source *const source = composed_source(c->arena, path, &text);
        source->encoding = is_named || !starts_with(encoding, "UTF-") ? encoding : NULL;
        return source;
    }
    Diagnostic *error = report_error(c, after_text(c, path, text_string(&text)), "this is not plain text");
    add_hint(c, error, "the file is damaged here, mixes two encodings, or is not a text file at all");
    add_hint(c, error, "retype the next character, or save the file again as plain text (UTF-8)");
    if (mark == NULL && c->encoding == NULL && !starts_with(encoding, "UTF-"))
        add_hint(c, error, "or name its encoding, as in --encoding windows-1250");
    return NULL;
}

const Source *source_from_bytes(Compilation *c, const char *path, const char *bytes, size_t length)
{
    Bytes in = {bytes, length};
    path = arena_copy(c->arena, path, strlen(path));
    const Signature *document = find_signature(DOCUMENTS, in);
    if (document != NULL) {
        Diagnostic *error =
            report_error(c, after_text(c, path, ""), "this is %s, not plain text", document->meaning);
        add_hint(c, error, "use Save As, and choose Plain Text for rules or CSV for a spreadsheet");
        return NULL;
    }
    if (length > (size_t)SOURCE_LIMIT_MEGABYTES << 20) {
        Diagnostic *error = report_error(
            c, after_text(c, path, ""), "this file is too large: the limit is %d MB", SOURCE_LIMIT_MEGABYTES);
        add_hint(c, error, "split it, and bring the parts in with: use \"file\"");
        return NULL;
    }
    if (is_clean_ascii(in))
        return source_from_text(c->arena, path, arena_copy(c->arena, bytes, length), length);
    return decode(c, path, in);
}
