/* All the places in a project that name one thing, and giving it another name. */
#ifndef RAMROD_OPS_REFERENCES_H
#define RAMROD_OPS_REFERENCES_H

#include "ops/analysis.h"
#include "ops/project.h"

typedef struct {
    const char *identity; /* Of its file. */
    const Mention *mention;
    bool is_declaration;
} Reference;

typedef struct {
    const Meaning *meaning;
    bool is_built_in;
    LIST(Reference *) places; /* By file and then position, each once. */
    LIST(Analysis *) analyses;
} References;

/* Things that one name stands for at once, such as the parameters that a special's `as` names, count as one.
 * With no project, it looks only in the analysis, which holds the mention. */
References find_references(const Compilation *files, Project *project, Analysis *analysis,
                           const Mention *mention);

/* Why it can have no other name, or NULL. */
const char *reason_to_keep_name(Arena *arena, const References *references);

typedef struct {
    const char *refusal; /* Or NULL. */
    TextEdit *edits;     /* One for each of the places. */
} Renaming;

/* The edits are tried first, and refused unless every name in the project then means what it did. */
Renaming rename_references(const Compilation *files, const References *references, const char *typed);

#endif
