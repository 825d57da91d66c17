/* The names of files, taken apart without a look at the disk. */
#ifndef RAMROD_SUPPORT_PATHS_H
#define RAMROD_SUPPORT_PATHS_H

#include "base/text.h"

/* What follows the last slash. */
const char *file_name(const char *path);
/* All up to that: empty, or ending in a slash. */
const char *file_folder(Arena *arena, const char *path);
/* The name without its ending. */
const char *file_stem(Arena *arena, const char *path);
/* Whether the name ends so, in any letter case. */
bool has_ending(const char *path, const char *ending);
bool is_web_page(const char *path);
/* Without any `.`, doubled slash or `..` that can be cancelled. */
const char *tidy_path(Arena *arena, const char *path);

#endif
