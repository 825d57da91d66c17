/* The text by which a change is shown. */
#ifndef RAMROD_DIFF_CHANGES_EXCERPTS_H
#define RAMROD_DIFF_CHANGES_EXCERPTS_H

#include "syntax/tree.h"

/* All of it, without its own prose. */
const char *whole_excerpt(Arena *arena, const Node *node);
/* Without the label or name that its address already gives. */
const char *value_excerpt(Arena *arena, const Node *node);
/* Up to its opening brace. */
const char *head_excerpt(Arena *arena, const Node *node);
/* On one line with single spaces, so that wrapping it anew is no change. Empty if there is none. */
const char *plain_prose(Arena *arena, const char *prose);

#endif
