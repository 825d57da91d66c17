/* The module cache. Loading a damaged library would crash the program, so each ends with a checksum, and
 * each arrives by renaming, so that runs can share the folder with no lock. */
#include "toolchain/cache.h"

#include "toolchain/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { STORES_PER_CLEARING = 32, SECONDS_A_DAY = 24 * 60 * 60, DAYS_KEPT = 30 };

static bool ends_with_its_checksum(int file, size_t length)
{
    XXH64_hash_t checksum = 0;
    if (length <= sizeof checksum)
        return false;
    char *bytes = mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        return false;
    checksum = XXH3_64bits(bytes, length - sizeof checksum);
    bool matches = memcmp(bytes + length - sizeof checksum, &checksum, sizeof checksum) == 0;
    munmap(bytes, length);
    return matches;
}

bool cache_holds(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    struct stat status;
    bool is_sound = fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
                    ends_with_its_checksum(file, (size_t)status.st_size);
    close(file);
    return is_sound;
}

/* A folder here is where a run was compiling when it was killed. */
static void remove_if_stale(const char *path, time_t now)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    time_t last_used = status.st_atime > status.st_mtime ? status.st_atime : status.st_mtime;
    time_t days = (now - last_used) / SECONDS_A_DAY;
    if (S_ISDIR(status.st_mode) && days >= 1)
        remove_folder(path);
    else if (days >= DAYS_KEPT)
        unlink(path);
}

static void clear_out(Arena *arena, const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL)
        return;
    time_t now = time(NULL);
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (strstr(entry->d_name, "ramrod-") != NULL)
            remove_if_stale(arena_format(arena, "%s/%s", folder, entry->d_name), now);
    }
    closedir(listing);
}

void cache_store(Arena *arena, const char *folder, const char *path, const char *bytes, size_t length)
{
    XXH64_hash_t checksum = XXH3_64bits(bytes, length);
    char *sealed = memcpy(arena_alloc(arena, length + sizeof checksum), bytes, length);
    memcpy(sealed + length, &checksum, sizeof checksum);
    if (!replace_file(arena, path, sealed, length + sizeof checksum) || checksum % STORES_PER_CLEARING == 0)
        clear_out(arena, folder);
}
