/* Between the protocol's positions and a source's offsets. The protocol counts lines and UTF-16 units in the
 * text as the editor holds it, while a source has been composed and has plain line ends. */
#ifndef RAMROD_LSP_POSITIONS_H
#define RAMROD_LSP_POSITIONS_H

#include "base/json.h"
#include "support/compilation.h"

/* A file as an editor holds it, in sound UTF-8. */
typedef struct {
    const char *text;
    size_t length;
    LIST(uint32_t) lines;        /* Where the protocol's lines start. */
    LIST(uint32_t) source_lines; /* Where a source's do, for which more characters end a line. */
} EditorText;

/* The text, which has a zero after it, is not copied. */
const EditorText *editor_text(Arena *arena, const char *text, size_t length);

/* The byte at a position, or the nearest that there is. False if it is no position. */
bool read_position(const EditorText *text, const Json *position, size_t *byte);
void add_position(Json *to, const char *key, const EditorText *text, size_t byte);

/* For these, the source was made from the text. */
uint32_t source_offset(Arena *arena, const EditorText *text, const Source *source, size_t byte);
void add_range(Json *to, const char *key, const EditorText *text, Span span);

#endif
