/* Looks for a named file in each folder in turn, on the disk or through the compilation's reader. */
#include "resolve/search.h"

#include "toolchain/files.h"
#include "toolchain/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

const char *tidy_path(Arena *arena, const char *path)
{
    StringList steps = {0};
    for (const char *at = path; *at != '\0'; at += strspn(at, "/")) {
        const char *step = arena_copy(arena, at, strcspn(at, "/"));
        at += strlen(step);
        if (strcmp(step, "..") == 0 && steps.count > 0 && strcmp(steps.items[steps.count - 1], "..") != 0)
            steps.count--;
        else if (*step != '\0' && strcmp(step, ".") != 0)
            PUSH(arena, steps, step);
    }
    Text tidy = {.arena = arena};
    for (size_t i = 0; i < steps.count; i++)
        text_format(&tidy, "%s%s", i > 0 || *path == '/' ? "/" : "", steps.items[i]);
    return text_string(&tidy);
}

void search_beside(Arena *arena, FileSearch *search, const char *path)
{
    PUSH(arena, search->folders, arena_copy(arena, path, (size_t)(file_name(path) - path)));
    size_t own_folders = search->folders.count;
    for (const char *at = getenv("RAMROD_PATH"); at != NULL && *at != '\0'; at += strspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (length > 0)
            PUSH(arena, search->folders, arena_format(arena, "%.*s/", (int)length, at));
        at += length;
    }
    const char *installed = installed_rules_folder(arena);
    PUSH(arena, search->folders, arena_format(arena, "%s/", installed));
    PUSH(arena, search->folders,
         arena_format(arena, "%.*sexamples/", (int)(file_name(installed) - installed), installed));
    search->libraries = search->folders.count - own_folders;
}

/* Only the command line may name a pipe or a device: one named by a stranger's file could block for ever. */
static bool is_on_disk(const char *path, bool from_command_line)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    return S_ISREG(status.st_mode) || (from_command_line && !S_ISDIR(status.st_mode));
}

/* Gives no path if there is no such file. One on the disk is read later, once it has been chosen. */
static FoundFile try_path(Compilation *c, const FileSearch *search, const char *path)
{
    FoundFile found = {.path = path};
    if (c->reader.read != NULL) {
        found.identity = found.path = tidy_path(c->arena, path);
        found.bytes = c->reader.read(c->reader.context, c->arena, found.path, &found.length);
        return found.bytes != NULL ? found : (FoundFile){0};
    }
    if (!is_on_disk(path, search->span.source == NULL))
        return (FoundFile){0};
    char *real = realpath(path, NULL);
    found.identity = real != NULL ? arena_copy(c->arena, real, strlen(real)) : path;
    free(real);
    return found;
}

static FoundFile locate(Compilation *c, const FileSearch *search)
{
    const char *endings[] = {search->ending, ""};
    FoundFile last_resort = {0};
    for (size_t place = 0; place < search->folders.count; place++) {
        for (size_t i = ends_with(search->name, search->ending) ? 1 : 0; i < 2; i++) {
            const char *start = *search->name == '/' ? "" : search->folders.items[place];
            FoundFile found =
                try_path(c, search, arena_format(c->arena, "%s%s%s", start, search->name, endings[i]));
            if (found.path == NULL)
                continue;
            found.is_from_library = place + search->libraries >= search->folders.count;
            if (search->avoid == NULL || strcmp(found.identity, search->avoid) != 0)
                return found;
            last_resort = found;
        }
    }
    return last_resort;
}

static void consider_folder(Arena *arena, const FileSearch *search, const char *folder,
                            Suggestion *suggestion)
{
    const char *within = arena_copy(arena, search->name, (size_t)(file_name(search->name) - search->name));
    DIR *listing = opendir(arena_format(arena, "%s%s.", *within == '/' ? "" : folder, within));
    if (listing == NULL)
        return;
    size_t dropped = ends_with(search->name, search->ending) ? 0 : strlen(search->ending);
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        if (!ends_with(entry->d_name, search->ending))
            continue;
        int length = (int)(strlen(entry->d_name) - dropped);
        suggestion_consider(suggestion, arena_format(arena, "%s%.*s", within, length, entry->d_name),
                            (Span){0});
    }
    closedir(listing);
}

static void report_missing(Compilation *c, const FileSearch *search)
{
    if (search->span.source == NULL && is_folder(search->name)) {
        report_error(c, search->span, "\"%s\" is a folder, not a file", search->name);
        return;
    }
    Diagnostic *error = report_error(c, search->span, "cannot find the file \"%s\"", search->name);
    Suggestion suggestion = {.wanted = search->name};
    Text folders = {.arena = c->arena};
    EACH (const char, folder, search->folders) {
        if (c->reader.read == NULL)
            consider_folder(c->arena, search, folder, &suggestion);
        text_format(&folders, "%s%s", folders.length > 0 ? ", " : "",
                    *folder != '\0' ? folder : "this folder");
    }
    if (!add_suggestion(c, error, &suggestion) && search->folders.count > 1 && *search->name != '/')
        add_hint(c, error, "it was looked for in %s", text_string(&folders));
}

FoundFile find_file(Compilation *c, const FileSearch *search)
{
    FoundFile found = locate(c, search);
    if (found.path == NULL && search->may_be_newer) {
        FileReader reader = c->reader;
        c->reader = (FileReader){0};
        found = locate(c, search);
        c->reader = reader;
    }
    if (found.path == NULL)
        report_missing(c, search);
    if (found.path == NULL || found.bytes != NULL)
        return found;
    found.bytes = read_whole_file(c->arena, found.path, (size_t)SOURCE_LIMIT_MEGABYTES << 20, &found.length);
    if (found.bytes == NULL && errno == EFBIG)
        report_error(c, search->span, "\"%s\" is too large: the limit is %d MB", found.path,
                     SOURCE_LIMIT_MEGABYTES);
    else if (found.bytes == NULL)
        report_error(c, search->span, "cannot read \"%s\": %s", found.path, strerror(errno));
    return found;
}
