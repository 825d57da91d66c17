/* Writes and reads the lines of a record. Each step starts with a check of all that comes before it, so
 * damage is found where it lies, and a record that stops anywhere is still whole as far as it goes. */
#include "record/record.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char TITLE[] = "ramrod record ";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const uint32_t FNV_START = 2166136261U;
static const uint32_t FNV_PRIME = 16777619U;
enum { CHECK_WIDTH = 5 }; /* Four hexadecimal digits and a space. */

typedef struct {
    const char *start;
    size_t length;
} Slice;

/* Editors and mail change the ends of lines, so those are no part of a record. */
static Slice trimmed(Slice line)
{
    while (line.length > 0 && isspace((unsigned char)line.start[line.length - 1]))
        line.length--;
    return line;
}

/* Takes the next line off the front of the text. */
static Slice take_line(Slice *text)
{
    const char *end = memchr(text->start, '\n', text->length);
    const Slice line = {text->start, end != NULL ? (size_t)(end - text->start) + 1 : text->length};
    *text = (Slice){text->start + line.length, text->length - line.length};
    return trimmed(line);
}

static bool has_prefix(Slice line, const char *prefix)
{
    return line.length >= strlen(prefix) && memcmp(line.start, prefix, strlen(prefix)) == 0;
}

static Slice after(Slice line, size_t count)
{
    return count < line.length ? (Slice){line.start + count, line.length - count} : (Slice){line.start, 0};
}

static uint32_t check_with(uint32_t check, Slice line)
{
    for (size_t i = 0; i < line.length; i++)
        check = (check ^ (unsigned char)line.start[i]) * FNV_PRIME;
    return (check ^ '\n') * FNV_PRIME;
}

static void add_heading_line(RrRecord *record, const char *prefix, Slice words)
{
    const size_t start = record->text.length;
    text_add(&record->text, prefix);
    text_add_bytes(&record->text, words.start, words.length);
    const Slice line = trimmed((Slice){record->text.bytes + start, record->text.length - start});
    record->heading_check =
        check_with(record->heading_lines++ == 0 ? FNV_START : record->heading_check, line);
    text_shorten(&record->text, start + line.length);
    text_add(&record->text, "\n");
    record->heading_length = record->text.length;
}

static void add_number_line(RrRecord *record, const char *prefix, uint64_t number)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number);
    add_heading_line(record, prefix, (Slice){digits, (size_t)length});
}

static void add_rules_line(RrRecord *record, Slice line)
{
    add_heading_line(record, "| ", line);
    text_add_bytes(&record->rules, line.start, line.length);
    text_add(&record->rules, "\n");
}

RrRecord *rr_record_new(Arena *arena, const char *rules, uint64_t seed, uint64_t number)
{
    RrRecord *record = NEW(arena, RrRecord);
    *record = (RrRecord){.text = {.arena = arena}, .rules = {.arena = arena}, .seed = seed, .number = number};
    add_number_line(record, TITLE, RR_RECORD_VERSION);
    add_number_line(record, "seed ", seed);
    add_number_line(record, "game ", number);
    for (Slice text = {rules, strlen(rules)}; text.length > 0;)
        add_rules_line(record, take_line(&text));
    return record;
}

static void add_step(RrRecord *record, Slice words)
{
    const size_t count = record->steps.count;
    const uint32_t check =
        check_with(count > 0 ? record->steps.items[count - 1].check : record->heading_check, words);
    /* The step counts only once its line is there too. */
    PUSH(record->text.arena, record->steps,
         ((RrStep){record->text.length + CHECK_WIDTH, words.length, check}));
    record->steps.count = count;
    text_format(&record->text, "%04" PRIx32 " %.*s\n", (check ^ check >> 16) & 0xffff, (int)words.length,
                words.start);
    record->steps.count++;
}

void rr_record_add(RrRecord *record, const char *step)
{
    add_step(record, (Slice){step, strlen(step)});
}

void rr_record_cut(RrRecord *record, size_t count)
{
    if (count < record->steps.count) {
        text_shorten(&record->text, record->steps.items[count].start - CHECK_WIDTH);
        record->steps.count = count;
    }
}

const char *rr_record_step(const RrRecord *record, size_t step, Text *buffer)
{
    text_shorten(buffer, 0);
    text_add_bytes(buffer, record->text.bytes + record->steps.items[step].start,
                   record->steps.items[step].length);
    return buffer->bytes;
}

static Slice without_preamble(Slice text)
{
    if (has_prefix(text, BYTE_ORDER_MARK))
        text = after(text, strlen(BYTE_ORDER_MARK));
    while (text.length > 0 && isspace((unsigned char)text.start[0]))
        text = after(text, 1);
    return text;
}

bool rr_is_record(const char *text, size_t length)
{
    return has_prefix(without_preamble((Slice){text, length}), TITLE);
}

typedef struct {
    RrRecord *record;
    RrRecordFault *fault;
    Slice rest, line; /* The line is empty at the end of the text. */
    int32_t line_number;
} Reader;

static void next_line(Reader *reader)
{
    reader->line.length = 0;
    while (reader->line.length == 0 && reader->rest.length > 0) {
        reader->line = take_line(&reader->rest);
        reader->line_number++;
    }
}

static bool refuse(Reader *reader, const char *message, const char *hint)
{
    *reader->fault = (RrRecordFault){.line = reader->line_number, .hint = hint};
    snprintf(reader->fault->message, sizeof reader->fault->message, "%s", message);
    return false;
}

static bool refuse_heading(Reader *reader)
{
    if (reader->rest.length == 0)
        return refuse(reader, "this record is damaged: it is cut short before the game starts",
                      "look for another copy of it");
    return refuse(reader, "this record is damaged: its heading or its rules have been changed, here or above",
                  "a record cannot be edited; look for another copy of it");
}

static bool read_number(const Reader *reader, const char *prefix, uint64_t *number)
{
    char digits[24] = "";
    const Slice rest = after(reader->line, strlen(prefix));
    if (!has_prefix(reader->line, prefix) || rest.length == 0 || rest.length >= sizeof digits)
        return false;
    memcpy(digits, rest.start, rest.length);
    errno = 0;
    *number = strtoull(digits, NULL, 10);
    return errno == 0 && strspn(digits, "0123456789") == rest.length;
}

static bool read_heading(Reader *reader, Arena *arena)
{
    uint64_t version = 0;
    uint64_t seed = 0;
    uint64_t number = 0;
    next_line(reader);
    if (!read_number(reader, TITLE, &version))
        return refuse(reader, "this is not a game record",
                      "a record is plain UTF-8 text, written by ramrod play --record FILE");
    if (version != RR_RECORD_VERSION)
        return refuse(reader, "this record is in a format that this Ramrod does not know",
                      "it may come from a newer release");
    next_line(reader);
    if (!read_number(reader, "seed ", &seed))
        return refuse_heading(reader);
    next_line(reader);
    if (!read_number(reader, "game ", &number))
        return refuse_heading(reader);
    reader->record = rr_record_new(arena, "", seed, number);
    for (next_line(reader); has_prefix(reader->line, "|"); next_line(reader))
        add_rules_line(reader->record, after(reader->line, 2));
    return reader->record->rules.length > 0 || refuse_heading(reader);
}

static bool read_step(Reader *reader)
{
    RrRecord *record = reader->record;
    const size_t start = record->text.length;
    if (reader->line.length <= CHECK_WIDTH || memchr(reader->line.start, '\0', reader->line.length) != NULL)
        return false;
    add_step(record, after(reader->line, CHECK_WIDTH));
    if (memcmp(record->text.bytes + start, reader->line.start, CHECK_WIDTH) == 0)
        return true;
    rr_record_cut(record, record->steps.count - 1);
    return false;
}

static bool read_steps(Reader *reader, bool ends_in_mid_line)
{
    if (!read_step(reader))
        return refuse_heading(reader);
    for (next_line(reader); reader->line.length > 0; next_line(reader)) {
        if (read_step(reader))
            continue;
        reader->record->was_torn = reader->rest.length == 0 && ends_in_mid_line;
        if (!reader->record->was_torn)
            return refuse(reader,
                          "this record is damaged: this line has been changed, or one before it is missing",
                          "to keep the game up to here, delete this line and all after it");
    }
    return true;
}

RrRecord *rr_record_read(Arena *arena, const char *text, size_t length, RrRecordFault *fault)
{
    Reader reader = {.fault = fault, .rest = {text, length}};
    if (has_prefix(reader.rest, BYTE_ORDER_MARK))
        reader.rest = after(reader.rest, strlen(BYTE_ORDER_MARK));
    return read_heading(&reader, arena) && read_steps(&reader, text[length - 1] != '\n') ? reader.record
                                                                                         : NULL;
}
