/* The edits that a message's hints suggest. */
#ifndef RAMROD_LOOKUP_FIXES_H
#define RAMROD_LOOKUP_FIXES_H

#include "support/compilation.h"

typedef struct {
    Span span;
    const char *text;
} TextEdit;

typedef struct {
    const char *title;
    TextEdit edit;
} Fix;

typedef LIST(Fix) FixList;

/* Many hints are only examples, so each of these has still to be tried. */
FixList possible_fixes(Arena *arena, const Diagnostic *diagnostic);

#endif
