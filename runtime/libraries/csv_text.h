/* CSV as text. libcsv stands behind this. */
#ifndef RAMROD_LIBRARIES_CSV_TEXT_H
#define RAMROD_LIBRARIES_CSV_TEXT_H

#include "base/text.h"

/* Each is told the offset at which its cell or row ends, and gives false once it has heard enough. */
typedef struct {
    bool (*cell)(void *context, const char *bytes, size_t length, size_t end);
    bool (*row)(void *context, size_t end);
    void *context;
} CsvListener;

/* Empty lines are rows too, and spaces round a cell are dropped. False if a quote is left open. */
bool read_csv(Arena *arena, const char *text, size_t length, char separator, const CsvListener *listener);
/* In double quotes, with any of its own doubled. */
const char *csv_quoted(Arena *arena, const char *text);

#endif
