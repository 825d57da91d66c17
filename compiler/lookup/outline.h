/* The named parts of a file, as a tree. */
#ifndef RAMROD_LOOKUP_OUTLINE_H
#define RAMROD_LOOKUP_OUTLINE_H

#include "lookup/index.h"

typedef struct Heading Heading;
typedef LIST(Heading *) HeadingList;

struct Heading {
    const char *name; /* Never blank. */
    const char *noun;
    Sort sort;
    Span whole, named; /* The second lies within the first. */
    HeadingList parts;
};

HeadingList outline_file(Arena *arena, const SyntaxFile *file);

#endif
