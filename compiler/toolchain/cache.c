/* The module cache. Loading a damaged library would crash the program, so each ends with a checksum, and
 * each arrives by renaming, so that runs can share the folder with no lock. */
#include "toolchain/cache.h"

#include "libraries/hash.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

enum { STORES_PER_CLEARING = 32, DAYS_KEPT = 30 };

/* It takes in the name, so that one module copied over another is not run in its place. */
static uint64_t checksum_of(const char *path, const char *bytes, size_t length)
{
    return hash_bytes(bytes, length, hash_bytes(file_name(path), strlen(file_name(path)), 0));
}

bool cache_holds(const char *path)
{
    size_t length = 0;
    char *const bytes = platform_file_facts(path).kind == FILE_PLAIN
                            ? platform_read_file(path, LARGEST_MODULE, &length)
                            : NULL;
    bool is_sound = bytes != NULL && length > sizeof(uint64_t);
    if (is_sound) {
        const uint64_t checksum = checksum_of(path, bytes, length - sizeof checksum);
        is_sound = memcmp(bytes + length - sizeof checksum, &checksum, sizeof checksum) == 0;
    }
    free(bytes);
    return is_sound;
}

static void clear_out(Arena *arena, const char *folder)
{
    const char *name = own_text(arena, platform_list_folder(folder));
    for (; name != NULL && *name != '\0'; name += strlen(name) + 1) {
        if (strstr(name, "ramrod-") == NULL)
            continue;
        const char *const path = arena_format(arena, "%s/%s", folder, name);
        const FileFacts facts = platform_file_facts(path);
        /* A folder here is where a run was compiling when it was killed. */
        if (facts.days_unused >= (facts.kind == FILE_FOLDER ? 1 : DAYS_KEPT))
            platform_remove(path);
    }
}

void cache_store(Arena *arena, const char *folder, const char *path, const char *bytes, size_t length)
{
    const uint64_t checksum = checksum_of(path, bytes, length);
    char *const sealed = memcpy(arena_alloc(arena, length + sizeof checksum), bytes, length);
    memcpy(sealed + length, &checksum, sizeof checksum);
    if (!platform_replace_file(path, sealed, length + sizeof checksum) || checksum % STORES_PER_CLEARING == 0)
        clear_out(arena, folder);
}
