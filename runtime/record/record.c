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

static bool starts_with(Slice line, const char *prefix)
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
    rr_append(&record->text, "%s", prefix);
    rr_append_bytes(&record->text, words.start, words.length);
    const Slice line = trimmed((Slice){record->text.bytes + start, record->text.length - start});
    record->heading_check =
        check_with(record->heading_lines++ == 0 ? FNV_START : record->heading_check, line);
    rr_shorten(&record->text, start + line.length);
    rr_append(&record->text, "\n");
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
    rr_append_bytes(&record->rules, line.start, line.length);
    rr_append(&record->rules, "\n");
}

void rr_record_begin(RrRecord *record, const char *rules, uint64_t seed, uint64_t number)
{
    *record = (RrRecord){.seed = seed, .number = number};
    add_number_line(record, TITLE, RR_RECORD_VERSION);
    add_number_line(record, "seed ", seed);
    add_number_line(record, "game ", number);
    for (Slice text = {rules, strlen(rules)}; text.length > 0;)
        add_rules_line(record, take_line(&text));
}

static void add_step(RrRecord *record, Slice words)
{
    const uint32_t before =
        record->count > 0 ? record->steps[record->count - 1].check : record->heading_check;
    const uint32_t check = check_with(before, words);
    rr_append(&record->text, "%04" PRIx32 " ", (check ^ check >> 16) & 0xffff);
    record->steps = rr_reserve(record->steps, record->count + 1, &record->capacity, sizeof *record->steps);
    record->steps[record->count++] = (RrStep){record->text.length, words.length, check};
    rr_append_bytes(&record->text, words.start, words.length);
    rr_append_bytes(&record->text, "\n", 1);
}

void rr_record_add(RrRecord *record, const char *step)
{
    add_step(record, (Slice){step, strlen(step)});
}

void rr_record_cut(RrRecord *record, size_t count)
{
    if (count < record->count) {
        rr_shorten(&record->text, record->steps[count].start - CHECK_WIDTH);
        record->count = count;
    }
}

void rr_record_free(RrRecord *record)
{
    free(record->text.bytes);
    free(record->rules.bytes);
    free(record->steps);
    *record = (RrRecord){0};
}

const char *rr_record_step(const RrRecord *record, size_t step, RrBuffer *buffer)
{
    rr_shorten(buffer, 0);
    rr_append_bytes(buffer, record->text.bytes + record->steps[step].start, record->steps[step].length);
    return buffer->bytes;
}

static Slice without_preamble(Slice text)
{
    if (starts_with(text, BYTE_ORDER_MARK))
        text = after(text, strlen(BYTE_ORDER_MARK));
    while (text.length > 0 && isspace((unsigned char)text.start[0]))
        text = after(text, 1);
    return text;
}

bool rr_is_record(const char *text, size_t length)
{
    return starts_with(without_preamble((Slice){text, length}), TITLE);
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
    if (!starts_with(reader->line, prefix) || rest.length == 0 || rest.length >= sizeof digits)
        return false;
    memcpy(digits, rest.start, rest.length);
    errno = 0;
    *number = strtoull(digits, NULL, 10);
    return errno == 0 && strspn(digits, "0123456789") == rest.length;
}

static bool read_heading(Reader *reader)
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
    rr_record_begin(reader->record, "", seed, number);
    for (next_line(reader); starts_with(reader->line, "|"); next_line(reader))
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
    rr_record_cut(record, record->count - 1);
    return false;
}

bool rr_record_read(RrRecord *record, const char *text, size_t length, RrRecordFault *fault)
{
    *record = (RrRecord){0};
    Reader reader = {.record = record, .fault = fault, .rest = {text, length}};
    if (starts_with(reader.rest, BYTE_ORDER_MARK))
        reader.rest = after(reader.rest, strlen(BYTE_ORDER_MARK));
    if (!read_heading(&reader))
        return false;
    if (!read_step(&reader))
        return refuse_heading(&reader);
    for (next_line(&reader); reader.line.length > 0; next_line(&reader)) {
        if (read_step(&reader))
            continue;
        record->was_torn = reader.rest.length == 0 && text[length - 1] != '\n';
        if (!record->was_torn)
            return refuse(&reader,
                          "this record is damaged: this line has been changed, or one before it is missing",
                          "to keep the game up to here, delete this line and all after it");
    }
    return true;
}
