/* What could be typed next. */
#ifndef RAMROD_LOOKUP_COMPLETION_H
#define RAMROD_LOOKUP_COMPLETION_H

#include "lookup/index.h"

typedef struct {
    const char *name;
    const char *written; /* With any quotes. */
    Sort sort;
    const char *detail, *prose; /* Either may be NULL. */
} Completion;

typedef struct {
    Span replaced;
    LIST(Completion) choices; /* The likeliest first. They are not narrowed down by what has been typed. */
} Completions;

/* The index, which was made from this source, may be NULL. Imports are looked for through `c`. */
Completions complete_at(Compilation *c, const Index *index, const Source *source, uint32_t offset);

#endif
