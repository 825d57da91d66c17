/* The files of rules round the one that is being edited, and which of them lean on which. */
#ifndef RAMROD_OPS_PROJECT_H
#define RAMROD_OPS_PROJECT_H

#include "support/compilation.h"

typedef struct Project Project;

/* It has the given files, those beside them and one folder up, and those in and below the given folders. It
 * is read through `files`, and lasts as long. */
Project *find_project(const Compilation *files, StringList paths, StringList folders);
/* The file through which this one is checked: if other rules `use` it, the outermost of them; or else itself.
 */
const char *root_of(Project *project, const char *identity);
/* The roots of it, and of all that lean on it at any remove. */
StringList roots_leaning_on(Project *project, const char *identity);
/* The path of the rules or roster that is named at the offset, or NULL. */
const char *file_named_at(const Compilation *files, const Source *source, uint32_t offset);

#endif
