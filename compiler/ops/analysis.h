/* The operations that an editor needs. Unlike the others, they answer about text with mistakes in it, and an
 * analysis is kept to answer many questions. They work in the caller's arenas, under its arena_run. */
#ifndef RAMROD_OPS_ANALYSIS_H
#define RAMROD_OPS_ANALYSIS_H

#include "lookup/fixes.h"
#include "lookup/index.h"

typedef struct {
    const Source *source;
    const char *identity;
} AnalysedFile;

typedef struct {
    Compilation *c; /* It has the messages, and all of the memory. */
    const char *path;
    const Ruleset *rules; /* NULL if the file gives nothing to go on. */
    LIST(AnalysedFile *) files;
    CheckedNodes checked;
    const Index *index; /* See index_of. */
} Analysis;

/* In these, `files` is a compilation that lends its overlay, and holds the memory of what is given. */

/* Its messages are those of `ramrod check`. */
Analysis *analyse_file(const Compilation *files, const char *path);
/* Made when it is first wanted. NULL if there are no rules. */
const Index *index_of(Analysis *analysis);
/* These give NULL for a file that it did not read. */
const Source *analysed_source(const Analysis *analysis, const char *identity);
const char *analysed_identity(const Analysis *analysis, const Source *source);

/* Whether the file was installed with Ramrod. */
bool is_shipped(Arena *arena, const char *identity);
/* From now on `files` reads the source with these edits, which are in order and apart. */
void overlay_edited(Compilation *files, const Source *source, const TextEdit *edits, size_t count);
/* Those of a message's fixes that cure it. */
FixList quick_fixes(const Compilation *files, const Analysis *analysis, const Diagnostic *diagnostic);

#endif
