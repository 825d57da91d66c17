/* Whole files, read and written. These print nothing: after a failure, errno says why. */
#ifndef RAMROD_TOOLCHAIN_FILES_H
#define RAMROD_TOOLCHAIN_FILES_H

#include "support/arena.h"

#include <stdbool.h>
#include <sys/types.h>

/* The bytes with a zero after them, or NULL. A file longer than `limit` fails with EFBIG. */
char *read_whole_file(Arena *arena, const char *path, size_t limit, size_t *length);
/* The same, where "-" is standard input. */
char *read_file_or_input(Arena *arena, const char *path, size_t limit, size_t *length);
/* The file has either its old contents or all of the new ones, whatever happens. It keeps its permissions,
 * a link is followed, and a device or pipe is simply written to. */
bool replace_file(Arena *arena, const char *path, const char *bytes, size_t length);
/* Fails with EEXIST if the name is taken, and leaves nothing behind if it cannot write it all. */
bool create_file(const char *path, const char *bytes, size_t length);
/* Makes a folder and any that are missing above it. */
bool make_folders(Arena *arena, const char *path, mode_t mode);
bool is_folder(const char *path);
/* Not a folder, a pipe or a device. */
bool is_plain_file(const char *path);
bool is_same_file(const char *first, const char *second);
/* Removes a folder that holds only files. */
void remove_folder(const char *path);
/* What follows the last slash. */
const char *file_name(const char *path);
/* Whether the name ends so, in any letter case. */
bool has_ending(const char *path, const char *ending);
bool is_web_page(const char *path);
/* The name without its ending. */
const char *file_stem(Arena *arena, const char *path);

#endif
