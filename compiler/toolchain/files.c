/* Reads and writes whole files, so that a full disk or a kill never leaves half of one. */
#include "toolchain/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_AND_WRITE = 0666, PERMISSION_BITS = 0777, FIRST_GUESS = 4096 };

/* Closes a file without hiding the reason for an earlier failure. */
static bool finish(int file, bool is_sound)
{
    int reason = errno;
    bool closed = close(file) == 0;
    if (!is_sound)
        errno = reason;
    return is_sound && closed;
}

static bool discard(const char *path)
{
    int reason = errno;
    unlink(path);
    errno = reason;
    return false;
}

static char *read_all(Arena *arena, int file, size_t limit, size_t *length)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return NULL;
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size : FIRST_GUESS;
    if (S_ISREG(status.st_mode) && capacity > limit) {
        errno = EFBIG;
        return NULL;
    }
    char *bytes = arena_alloc(arena, capacity + 1);
    for (*length = 0; *length <= limit;) {
        if (*length > capacity) {
            capacity = 2 * capacity + FIRST_GUESS;
            bytes = memcpy(arena_alloc(arena, capacity + 1), bytes, *length);
        }
        ssize_t count = read(file, bytes + *length, capacity + 1 - *length);
        if (count == 0)
            return bytes;
        if (count < 0 && errno != EINTR)
            return NULL;
        *length += count > 0 ? (size_t)count : 0;
    }
    errno = EFBIG;
    return NULL;
}

char *read_whole_file(Arena *arena, const char *path, size_t limit, size_t *length)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    char *bytes = read_all(arena, file, limit, length);
    return finish(file, bytes != NULL) ? bytes : NULL;
}

char *read_file_or_input(Arena *arena, const char *path, size_t limit, size_t *length)
{
    return strcmp(path, "-") == 0 ? read_all(arena, STDIN_FILENO, limit, length)
                                  : read_whole_file(arena, path, limit, length);
}

static bool write_all(int file, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(file, bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool create_file(const char *path, const char *bytes, size_t length)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, READ_AND_WRITE);
    if (file < 0)
        return false;
    return finish(file, write_all(file, bytes, length)) || discard(path);
}

/* Opens a new file in the folder of `path`, under a name that no other run has. */
static int open_beside(Arena *arena, const char *path, const char **temporary)
{
    int folder_length = (int)(file_name(path) - path);
    for (int attempt = 0;; attempt++) {
        *temporary = arena_format(arena, "%.*s.ramrod-%ld-%d", folder_length, path, (long)getpid(), attempt);
        int file = open(*temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, READ_AND_WRITE);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

bool replace_file(Arena *arena, const char *path, const char *bytes, size_t length)
{
    struct stat old;
    char target[PATH_MAX];
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        int device = open(path, O_WRONLY | O_CLOEXEC);
        return device >= 0 && finish(device, write_all(device, bytes, length));
    }
    if (exists && access(path, W_OK) != 0)
        return false;
    if (exists && realpath(path, target) != NULL)
        path = target;

    const char *temporary = NULL;
    int file = open_beside(arena, path, &temporary);
    if (file < 0)
        return false;
    /* Some file systems have no permissions to keep, which is no reason to fail. */
    if (exists)
        (void)fchmod(file, old.st_mode & PERMISSION_BITS);
    bool is_written = write_all(file, bytes, length) && (!exists || fdatasync(file) == 0);
    return (finish(file, is_written) && rename(temporary, path) == 0) || discard(temporary);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool make_folders(Arena *arena, const char *path, mode_t mode)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/'))
        (void)mkdir(arena_copy(arena, path, (size_t)(slash - path)), mode);
    if (mkdir(path, mode) == 0)
        return true;
    int reason = errno == EEXIST ? ENOTDIR : errno;
    if (is_folder(path))
        return true;
    errno = reason;
    return false;
}

void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (folder == NULL)
        return;
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder))
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(file_name(path), '.');
    return dot != NULL && strcasecmp(dot, ending) == 0;
}

bool is_web_page(const char *path)
{
    return has_ending(path, ".html") || has_ending(path, ".htm");
}

const char *file_stem(Arena *arena, const char *path)
{
    const char *name = file_name(path);
    const char *dot = strrchr(name, '.');
    return arena_copy(arena, name, dot != NULL && dot > name ? (size_t)(dot - name) : strlen(name));
}
