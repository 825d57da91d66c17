/* Files on the host's disk: a page's project and shipped rules, or node's real ones. */
#include "platform/files.h"

#include "platform/programs.h"
#include "web/engine/system/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* After a failure, each gives minus errno. */
FROM_HOST(fileKind) int32_t host_file_kind(const char *path);
FROM_HOST(realPath) int32_t host_real_path(const char *path);
FROM_HOST(programPath) int32_t host_program_path(void);
FROM_HOST(readFile) int32_t host_read_file(const char *path, size_t limit);
FROM_HOST(listFolder) int32_t host_list_folder(const char *path);
FROM_HOST(mayWrite) int32_t host_may_write(const char *path);
FROM_HOST(replaceFile) int32_t host_replace_file(const char *path, const char *bytes, size_t length);
FROM_HOST(createFile) int32_t host_create_file(const char *path, const char *bytes, size_t length);
FROM_HOST(makeFolders) int32_t host_make_folders(const char *path);
FROM_HOST(remove) int32_t host_remove(const char *path);
FROM_HOST(open) int32_t host_open(const char *path);
FROM_HOST(append) int32_t host_append(OpenFile file, const char *bytes, size_t length);
FROM_HOST(shorten) int32_t host_shorten(OpenFile file, size_t length);
FROM_HOST(close) int32_t host_close(OpenFile file);

_Static_assert(EACCES == 2 && EEXIST == 20 && EFBIG == 22 && EIO == 29 && EISDIR == 31 && ELOOP == 32 &&
                   ENAMETOOLONG == 37 && ENOENT == 44 && ENOSPC == 51 && ENOTDIR == 54 && EROFS == 69,
               "the host knows these numbers");

static bool succeeded(int32_t answer)
{
    if (answer < 0)
        errno = -answer;
    return answer >= 0;
}

static char *taken(int32_t length)
{
    char *const bytes = succeeded(length) ? calloc(1, (size_t)length + 1) : NULL;
    if (bytes != NULL)
        host_take(bytes);
    return bytes;
}

FileFacts platform_file_facts(const char *path)
{
    const int32_t kind = host_file_kind(path);
    return (FileFacts){.kind = succeeded(kind) ? (FileKind)kind : FILE_MISSING};
}

bool platform_name_is_taken(const char *path)
{
    return platform_file_facts(path).kind != FILE_MISSING;
}

bool platform_is_same_file(const char *first, const char *second)
{
    char *const one = platform_real_path(first), *const other = platform_real_path(second);
    const bool is_same = one != NULL && other != NULL && strcmp(one, other) == 0;
    free(one);
    free(other);
    return is_same;
}

bool platform_may_write(const char *path)
{
    return succeeded(host_may_write(path));
}

char *platform_real_path(const char *path)
{
    return taken(host_real_path(path));
}

char *platform_program_path(void)
{
    return taken(host_program_path());
}

char *platform_read_file(const char *path, size_t limit, size_t *length)
{
    const int32_t answer = host_read_file(path, limit);
    *length = answer > 0 ? (size_t)answer : 0;
    return taken(answer);
}

bool platform_replace_file(const char *path, const char *bytes, size_t length)
{
    return succeeded(host_replace_file(path, bytes, length));
}

bool platform_create_file(const char *path, const char *bytes, size_t length)
{
    return succeeded(host_create_file(path, bytes, length));
}

OpenFile platform_open_alone(const char *path)
{
    const int32_t file = host_open(path);
    return succeeded(file) ? file : NO_OPEN_FILE;
}

size_t platform_append(OpenFile file, const char *bytes, size_t length)
{
    const int32_t written = host_append(file, bytes, length);
    return succeeded(written) ? (size_t)written : 0;
}

bool platform_shorten(OpenFile file, size_t length)
{
    return succeeded(host_shorten(file, length));
}

void platform_close(OpenFile file)
{
    host_close(file);
}

/* Only the cache of modules asks for privacy, and here that is in memory. */
bool platform_make_folders(const char *path, bool are_private)
{
    (void)are_private;
    return succeeded(host_make_folders(path));
}

char *platform_list_folder(const char *path)
{
    return taken(host_list_folder(path));
}

void platform_remove(const char *path)
{
    host_remove(path);
}
