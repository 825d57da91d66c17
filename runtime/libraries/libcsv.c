/* Reads and quotes CSV through libcsv. */
#include "libraries/csv_text.h"

#include <csv.h>
#include <string.h>

typedef struct {
    const CsvListener *listener;
    size_t offset;
    bool is_wanted;
} Reading;

static void end_cell(void *bytes, size_t length, void *context)
{
    Reading *const reading = context;
    reading->is_wanted &= reading->listener->cell(reading->listener->context, bytes, length, reading->offset);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    Reading *const reading = context;
    reading->is_wanted &= reading->listener->row(reading->listener->context, reading->offset);
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

static void release_parser(void *parser)
{
    csv_free(parser);
}

/* Libcsv gives no positions, so it is fed a byte at a time. */
bool read_csv(Arena *arena, const char *text, size_t length, char separator, const CsvListener *listener)
{
    Arena *const scratch = arena_new(arena);
    struct csv_parser *const parser = NEW(scratch, struct csv_parser);
    csv_init(parser, CSV_REPALL_NL);
    arena_own(scratch, parser, release_parser);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_space_func(parser, is_space);
    csv_set_blk_size(parser, length + 1);
    Reading reading = {.listener = listener, .is_wanted = true};
    for (; reading.offset < length && reading.is_wanted; reading.offset++) {
        if (csv_parse(parser, text + reading.offset, 1, end_cell, end_row, &reading) != 1)
            arena_abandon(arena, WORK_OUT_OF_MEMORY);
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool is_closed = csv_fini(parser, end_cell, end_row, &reading) == 0;
    arena_free(scratch);
    return is_closed;
}

const char *csv_quoted(Arena *arena, const char *text)
{
    const size_t size = csv_write(NULL, 0, text, strlen(text));
    char *const quoted = arena_alloc(arena, size + 1);
    csv_write(quoted, size, text, strlen(text));
    return quoted;
}
