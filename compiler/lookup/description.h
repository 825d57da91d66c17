/* What there is to say about a name. */
#ifndef RAMROD_LOOKUP_DESCRIPTION_H
#define RAMROD_LOOKUP_DESCRIPTION_H

#include "lookup/index.h"

typedef struct {
    const char *heading;  /* Much as it is declared, with its type. */
    const char *prose;    /* Or NULL. */
    StringList values;    /* Of a member: those that differ from the defaults, and its specials. */
    StringList modifiers; /* In the order that they act, each with where it comes from. */
    StringList hooks;     /* All the others that are on it. */
    const Address *roll;  /* If it is a roll or a table. */
} Description;

const char *meaning_heading(Arena *arena, const Index *index, const Meaning *meaning);
Description describe_meaning(Arena *arena, const Index *index, const Meaning *meaning);

#endif
