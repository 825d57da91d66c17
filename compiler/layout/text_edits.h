/* Small changes to the text of one file, made so that its comments and layout stay. */
#ifndef RAMROD_LAYOUT_TEXT_EDITS_H
#define RAMROD_LAYOUT_TEXT_EDITS_H

#include "syntax/tree.h"

typedef struct {
    uint32_t start, end;
    const char *text;
} TextEdit;

/* Start with an arena and a source. The edits must not overlap. */
typedef struct {
    Arena *arena;
    const Source *source;
    LIST(TextEdit) edits;
} TextEdits;

void replace_text(TextEdits *edits, Span span, const char *text);
/* As the last thing within a declaration's braces, which it gets if it has none. */
void add_within(TextEdits *edits, const Node *declaration, const char *entry);
/* On a line of its own, after the line that holds the offset. */
void add_line_after(TextEdits *edits, uint32_t offset, const char *line);
/* With its prose, and with its lines if it has them to itself. */
void remove_declaration(TextEdits *edits, const Node *declaration);

/* All the edits as one, of whole lines. There must be some. */
TextEdit joined_edits(const TextEdits *edits);

#endif
