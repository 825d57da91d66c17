/* Makes, lists and removes folders by POSIX. */
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool platform_make_folders(const char *path, bool are_private)
{
    const mode_t mode = are_private ? S_IRWXU : S_IRWXU | S_IRWXG | S_IRWXO;
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        char above[PATH_MAX];
        snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        (void)mkdir(above, mode);
    }
    if (mkdir(path, mode) == 0)
        return true;
    const int reason = errno == EEXIST ? ENOTDIR : errno;
    const bool is_there = platform_file_facts(path).kind == FILE_FOLDER;
    errno = reason;
    return is_there;
}

char *platform_make_fresh_folder(const char *start)
{
    static const char blanks[] = "XXXXXX";
    const size_t size = strlen(start) + sizeof blanks;
    char *const path = malloc(size);
    if (path != NULL && snprintf(path, size, "%s%s", start, blanks) > 0 && mkdtemp(path) != NULL)
        return path;
    free(path);
    return NULL;
}

char *platform_list_folder(const char *path)
{
    DIR *const folder = opendir(path);
    if (folder == NULL)
        return NULL;
    char *names = calloc(1, 1);
    size_t length = 0;
    for (const struct dirent *entry; names != NULL && (entry = readdir(folder)) != NULL;) {
        const size_t size = strlen(entry->d_name) + 1;
        char *const longer = realloc(names, length + size + 1);
        if (longer == NULL) {
            free(names);
        } else {
            memcpy(longer + length, entry->d_name, size);
            longer[length += size] = '\0';
        }
        names = longer;
    }
    closedir(folder);
    return names;
}

void platform_remove(const char *path)
{
    DIR *const folder = unlink(path) != 0 ? opendir(path) : NULL;
    if (folder == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}
