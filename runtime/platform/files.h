/* Files and folders. After a failure, errno says why. Text that is given back is the caller's to free. */
#ifndef RAMROD_PLATFORM_FILES_H
#define RAMROD_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { FILE_MISSING, FILE_PLAIN, FILE_FOLDER, FILE_STREAM /* A pipe or a device. */ } FileKind;

typedef struct {
    FileKind kind;
    bool is_private; /* Only this user can write to it. */
    int64_t days_unused;
} FileFacts;

FileFacts platform_file_facts(const char *path);
/* Even by a link that leads nowhere. */
bool platform_name_is_taken(const char *path);
bool platform_is_same_file(const char *first, const char *second);
bool platform_may_write(const char *path);
/* With every link followed. NULL if there is no such file. */
char *platform_real_path(const char *path);

/* The bytes with a zero after them, or NULL. A file longer than `limit` fails with EFBIG. With no path, it
 * reads standard input. */
char *platform_read_file(const char *path, size_t limit, size_t *length);
/* The file has either its old contents or all of the new ones, whatever happens. It keeps its permissions,
 * a link is followed, and a device or pipe is simply written to. */
bool platform_replace_file(const char *path, const char *bytes, size_t length);
/* Fails with EEXIST if the name is taken, and leaves nothing behind if it cannot write it all. */
bool platform_create_file(const char *path, const char *bytes, size_t length);

/* A file that is added to over a long time, by one writer. */
typedef int32_t OpenFile;
enum { NO_OPEN_FILE = -1 };

/* Fails with EWOULDBLOCK if another writer has it. */
OpenFile platform_open_alone(const char *path);
/* Gives how many of the bytes were written. */
size_t platform_append(OpenFile file, const char *bytes, size_t length);
bool platform_shorten(OpenFile file, size_t length);
void platform_close(OpenFile file);

/* Makes a folder and any that are missing above it. */
bool platform_make_folders(const char *path, bool are_private);
/* Makes a private folder, whose name is `start` with some letters added, and gives that name. */
char *platform_make_fresh_folder(const char *start);
/* The names in a folder, each ending with a zero, and then an empty one. */
char *platform_list_folder(const char *path);
/* Removes a file, or a folder that holds only files. */
void platform_remove(const char *path);

#endif
