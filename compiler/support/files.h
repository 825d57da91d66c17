/* Files as a compilation sees them: the disk, under an overlay of text that has not been saved. */
#ifndef RAMROD_SUPPORT_FILES_H
#define RAMROD_SUPPORT_FILES_H

#include "platform/files.h"
#include "support/compilation.h"
#include "support/paths.h"

/* From now on `c` reads these bytes, which are not copied, in place of that file. */
void overlay_file(Compilation *c, const char *path, const char *bytes, size_t length);
FileKind file_kind(const Compilation *c, const char *path);
/* The bytes with a zero after them, or NULL, and then errno says why: EFBIG if it is longer than `limit`. */
const char *read_file(const Compilation *c, const char *path, size_t limit, size_t *length);
/* False, after an error, if the file is among the outputs. */
bool may_read_file(Compilation *c, const char *path);
/* Both of those for the text of rules or a roster, but NULL comes with an error at `named`. */
const char *read_source_file(Compilation *c, const char *path, Span named, size_t *length);
/* The names in a folder, which is empty or ends in a slash. */
StringList files_in(const Compilation *c, const char *folder);
/* What an errno means after a failure to write, such as "the disk is full". */
const char *writing_trouble(Arena *arena, int cause);

/* The same for every path to one file, whether or not it exists. */
const char *file_identity(Arena *arena, const char *path);
/* From the root, following the links in as much of its folder as exists. */
const char *absolute_path(Arena *arena, const char *path);
/* Takes over text from the platform. NULL stays so, unless its cause was a lack of memory. */
char *own_text(Arena *arena, char *text);

#endif
