/* Reads and writes files by POSIX, so that a full disk or a kill never leaves half of one. */
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { READ_AND_WRITE = 0666, PERMISSION_BITS = 0777, FIRST_GUESS = 4096, SECONDS_A_DAY = 24 * 60 * 60 };

FileFacts platform_file_facts(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileFacts){.kind = FILE_MISSING};
    const time_t last_used = status.st_atime > status.st_mtime ? status.st_atime : status.st_mtime;
    const FileKind other = S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_STREAM;
    return (FileFacts){.kind = S_ISREG(status.st_mode) ? FILE_PLAIN : other,
                       .is_private =
                           status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0,
                       .days_unused = (time(NULL) - last_used) / SECONDS_A_DAY};
}

bool platform_name_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool platform_is_same_file(const char *first, const char *second)
{
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool platform_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

char *platform_real_path(const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? strdup(real) : NULL;
}

/* Closes a file without hiding the reason for an earlier failure. */
static bool finish(int file, bool is_sound)
{
    const int reason = errno;
    const bool closed = close(file) == 0;
    if (!is_sound)
        errno = reason;
    return is_sound && closed;
}

static bool discard(const char *path)
{
    const int reason = errno;
    unlink(path);
    errno = reason;
    return false;
}

/* Whatever comes of it, `*bytes` is to be freed. */
static bool read_all(int file, size_t limit, char **bytes, size_t *length)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size : FIRST_GUESS;
    const bool may_fit = !S_ISREG(status.st_mode) || capacity <= limit;
    for (*length = 0; may_fit && *length <= limit;) {
        if (*bytes == NULL || *length > capacity) {
            capacity += *bytes != NULL ? capacity + FIRST_GUESS : 0;
            char *const larger = realloc(*bytes, capacity + 1);
            if (larger == NULL)
                return false;
            *bytes = larger;
        }
        const ssize_t count = read(file, *bytes + *length, capacity + 1 - *length);
        if (count == 0) {
            (*bytes)[*length] = '\0';
            return true;
        }
        if (count < 0 && errno != EINTR)
            return false;
        *length += count > 0 ? (size_t)count : 0;
    }
    errno = EFBIG;
    return false;
}

char *platform_read_file(const char *path, size_t limit, size_t *length)
{
    const int file = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    char *bytes = NULL;
    if (file >= 0 && finish(file, read_all(file, limit, &bytes, length)))
        return bytes;
    free(bytes);
    return NULL;
}

size_t platform_append(OpenFile file, const char *bytes, size_t length)
{
    size_t done = 0;
    while (done < length) {
        const ssize_t count = write(file, bytes + done, length - done);
        if (count < 0 && errno != EINTR)
            break;
        done += count > 0 ? (size_t)count : 0;
    }
    return done;
}

bool platform_create_file(const char *path, const char *bytes, size_t length)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, READ_AND_WRITE);
    return file >= 0 && (finish(file, platform_append(file, bytes, length) == length) || discard(path));
}

/* Opens a new file in the folder of `path`, under a name that no other run has. */
static int open_beside(const char *path, char temporary[PATH_MAX])
{
    const char *const slash = strrchr(path, '/');
    const int folder_length = slash != NULL ? (int)(slash + 1 - path) : 0;
    for (int attempt = 0;; attempt++) {
        errno = ENAMETOOLONG;
        if (snprintf(temporary, PATH_MAX, "%.*s.ramrod-%ld-%d", folder_length, path, (long)getpid(),
                     attempt) >= PATH_MAX)
            return -1;
        const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, READ_AND_WRITE);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

bool platform_replace_file(const char *path, const char *bytes, size_t length)
{
    struct stat old;
    char target[PATH_MAX], temporary[PATH_MAX];
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const int device = open(path, O_WRONLY | O_CLOEXEC);
        return device >= 0 && finish(device, platform_append(device, bytes, length) == length);
    }
    if (exists && !platform_may_write(path))
        return false;
    if (exists && realpath(path, target) != NULL)
        path = target;

    const int file = open_beside(path, temporary);
    if (file < 0)
        return false;
    /* Some file systems have no permissions to keep, which is no reason to fail. */
    if (exists)
        (void)fchmod(file, old.st_mode & PERMISSION_BITS);
    const bool is_written =
        platform_append(file, bytes, length) == length && (!exists || fdatasync(file) == 0);
    return (finish(file, is_written) && rename(temporary, path) == 0) || discard(temporary);
}

OpenFile platform_open_alone(const char *path)
{
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return file;
    finish(file, false);
    return NO_OPEN_FILE;
}

bool platform_shorten(OpenFile file, size_t length)
{
    return ftruncate(file, (off_t)length) == 0;
}

void platform_close(OpenFile file)
{
    close(file);
}
