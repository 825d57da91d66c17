/* Finds the installed rules and the user's cache. */
#include "support/folders.h"

#include "platform/programs.h"
#include "support/files.h"

#include <stdlib.h>

const char *installed_rules_folder(Arena *arena)
{
    const char *const program = own_text(arena, platform_program_path());
    if (program == NULL)
        return "/usr/local/share/ramrod/rules";
    /* In a build folder, `rules` is a link to the source tree's. */
    const char *const folder = file_folder(arena, program);
    const char *const linked = arena_format(arena, "%srules", folder);
    if (platform_file_facts(linked).kind == FILE_FOLDER)
        return file_identity(arena, linked);
    return tidy_path(arena, arena_format(arena, "%s../share/ramrod/rules", folder));
}

const char *installed_blank_page(Arena *arena)
{
    const char *const program = own_text(arena, platform_program_path());
    if (program == NULL)
        return "/usr/local/share/ramrod/playable.html";
    const char *const folder = file_folder(arena, program);
    const char *const built = arena_format(arena, "%sweb/playable.html", folder);
    if (platform_file_facts(built).kind == FILE_PLAIN)
        return built;
    return tidy_path(arena, arena_format(arena, "%s../share/ramrod/playable.html", folder));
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
    const char *const folder = wanted_cache_folder(arena);
    if (folder == NULL)
        return NULL;
    FileFacts facts = platform_file_facts(folder);
    if (facts.kind == FILE_MISSING && platform_make_folders(folder, true))
        facts = platform_file_facts(folder);
    /* What lies here is run, so no one else may be able to put it there. */
    return facts.kind == FILE_FOLDER && facts.is_private ? folder : NULL;
}
