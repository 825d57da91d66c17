/* JSON as text. Jansson stands behind this. */
#ifndef RAMROD_LIBRARIES_JSON_TEXT_H
#define RAMROD_LIBRARIES_JSON_TEXT_H

#include "base/json.h"

typedef enum {
    JSON_INDENTED, /* By two spaces, and ending with a line end. */
    JSON_ONE_LINE  /* With no spaces. */
} JsonLayout;

/* A real has fifteen digits, which is all that a double can promise. A byte that is not UTF-8, as in some
 * file names, becomes a question mark. */
const char *json_to_text(Arena *arena, const Json *json, JsonLayout layout);
/* NULL unless the text is one list or object. */
Json *json_from_text(Arena *arena, const char *text, size_t length);

#endif
