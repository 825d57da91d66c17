/* What the two halves of the tree printer share. */
#ifndef RAMROD_SYNTAX_WRITER_H
#define RAMROD_SYNTAX_WRITER_H

#include "syntax/reader.h"

/* From the loosest to the tightest, as in the grammar. */
typedef enum {
    ANY,
    CONDITIONAL,
    EITHER,
    BOTH,
    NEGATION,
    COMPARISON,
    SUM,
    PRODUCT,
    FACTOR,
    UNARY,
    COUNTED,
    POOL,
    POSTFIX
} Level;

typedef struct {
    Text text;
    int depth;
    LIST(size_t) columns; /* The widths of the chart that is being written. */
} Writer;

static inline void put(Writer *w, const char *text)
{
    text_add(&w->text, text);
}

/* unparse.c */
/* In parentheses if it had them, or is looser than is wanted. */
void write_node(Writer *w, const Node *node, Level wanted);
void write_template(Writer *w, const Node *node, const char *template);

/* unparse_values.c */
Level level_of(const Node *node);
/* False for a kind of node that has a template. */
bool write_value(Writer *w, const Node *node);
void write_pattern(Writer *w, const Node *node);
void write_modifier_operation(Writer *w, const Node *node);

#endif
