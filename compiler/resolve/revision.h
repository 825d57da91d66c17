/* Readers that give a compilation its files from somewhere other than where they now lie. */
#ifndef RAMROD_RESOLVE_REVISION_H
#define RAMROD_RESOLVE_REVISION_H

#include "support/compilation.h"

/* If the name is no file's and has the form REVISION:PATH, this makes `c` read the files of the git
 * repository as they were then. Gives the path to ask for, or NULL after an error. It only ever reads the
 * repository. */
const char *follow_revision(Compilation *c, const char *name);
/* Makes `c` read `copy` in place of `path`, so that a temporary copy finds the imports of its original. */
bool read_copy_as(Compilation *c, const char *copy, const char *path);

#endif
