/* Finds the installed rules and the user's cache. */
#include "toolchain/folders.h"

#include "toolchain/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void drop_last_name(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash != NULL)
        *slash = '\0';
}

const char *installed_rules_folder(Arena *arena)
{
    char folder[PATH_MAX] = "";
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) < 0)
        return "/usr/local/share/ramrod/rules";
    drop_last_name(folder);

    /* In a build folder, `rules` is a link to the source tree's. */
    char linked[PATH_MAX];
    if (realpath(arena_format(arena, "%s/rules", folder), linked) != NULL && is_folder(linked))
        return arena_copy(arena, linked, strlen(linked));
    drop_last_name(folder);
    return arena_format(arena, "%s/share/ramrod/rules", folder);
}

static const char *wanted_cache_folder(Arena *arena)
{
    const char *caches = getenv("XDG_CACHE_HOME");
    if (caches != NULL && caches[0] == '/')
        return arena_format(arena, "%s/ramrod", caches);
    const char *home = getenv("HOME");
    return home != NULL && home[0] == '/' ? arena_format(arena, "%s/.cache/ramrod", home) : NULL;
}

const char *private_cache_folder(Arena *arena)
{
    const char *folder = wanted_cache_folder(arena);
    struct stat status;
    if (folder == NULL)
        return NULL;
    if (stat(folder, &status) != 0 && (!make_folders(arena, folder, S_IRWXU) || stat(folder, &status) != 0))
        return NULL;
    /* What lies here is run, so no one else may be able to put it there. */
    bool is_private = status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
    return S_ISDIR(status.st_mode) && is_private ? folder : NULL;
}
