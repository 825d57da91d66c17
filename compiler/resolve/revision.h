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

/* The revisions from which git may have taken a file that it handed to a driver. It names none of them. */
typedef struct BlobOrigin BlobOrigin;

/* Git gives a hash of noughts for a file that is only in the work tree. */
bool is_work_tree_blob(const char *hash);
/* NULL if no recent revision has that hash at that path. Under `git diff --relative` the path lacks its
 * start, which this puts back. */
BlobOrigin *find_blob_origin(const Compilation *c, const char **path, const char *hash, const char *copy);
/* Makes `c` read each file as those revisions have it. */
void read_from_origin(Compilation *c, BlobOrigin *origin);
/* Whether they disagreed about any file that has been read. */
bool is_origin_in_doubt(const BlobOrigin *origin);
/* The rules files that git tracks, in and below the current folder. */
StringList tracked_rules(const Compilation *c);

#endif
