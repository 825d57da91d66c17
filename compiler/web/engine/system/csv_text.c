/* Reads CSV through the host's Papa Parse. It comes back as tokens that end with a zero: c, an offset, a
 * space and the text for a cell; r and an offset for the end of a row; and q for a quote that is left open.
 */
#include "libraries/csv_text.h"

#include "web/engine/system/host.h"

#include <stdlib.h>
#include <string.h>

FROM_HOST(readCsv) int32_t host_read_csv(const char *text, size_t length, char separator);

bool read_csv(Arena *arena, const char *text, size_t length, char separator, const CsvListener *listener)
{
    Arena *const scratch = arena_new(arena);
    const char *token = take_text(scratch, host_read_csv(text, length, separator));
    bool is_wanted = true;
    for (; is_wanted && (*token == 'c' || *token == 'r'); token += strlen(token) + 1) {
        char *rest = NULL;
        const size_t end = strtoul(token + 1, &rest, 10);
        is_wanted = *token == 'r' ? listener->row(listener->context, end)
                                  : listener->cell(listener->context, rest + 1, strlen(rest + 1), end);
    }
    const bool is_closed = !is_wanted || *token != 'q';
    arena_free(scratch);
    return is_closed;
}

const char *csv_quoted(Arena *arena, const char *text)
{
    Text quoted = {.arena = arena};
    for (text_add(&quoted, "\""); *text != '\0'; text++)
        text_add_bytes(&quoted, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    text_add(&quoted, "\"");
    return quoted.bytes;
}
