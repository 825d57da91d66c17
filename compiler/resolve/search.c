/* Looks for a named file in each folder in turn, on the disk or through the compilation's reader. */
#include "resolve/search.h"

#include "support/files.h"
#include "support/folders.h"

#include <stdlib.h>
#include <string.h>

void search_beside(Arena *arena, FileSearch *search, const char *path)
{
    PUSH(arena, search->folders, file_folder(arena, path));
    size_t own_folders = search->folders.count;
    for (const char *at = getenv("RAMROD_PATH"); at != NULL && *at != '\0'; at += strspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (length > 0)
            PUSH(arena, search->folders, arena_format(arena, "%.*s/", (int)length, at));
        at += length;
    }
    const char *installed = installed_rules_folder(arena);
    PUSH(arena, search->folders, arena_format(arena, "%s/", installed));
    PUSH(arena, search->folders, arena_format(arena, "%sexamples/", file_folder(arena, installed)));
    /* The manual names the shipped files as they lie in the source tree. */
    if (starts_with(search->name, "rules/") || starts_with(search->name, "examples/"))
        PUSH(arena, search->folders, file_folder(arena, installed));
    search->libraries = search->folders.count - own_folders;
}

/* Only the command line may name a pipe or a device: one named by a stranger's file could block for ever. */
static bool may_read(FileKind kind, const FileSearch *search)
{
    return kind == FILE_PLAIN || (kind == FILE_STREAM && search->span.source == NULL);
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
    if (!may_read(file_kind(c, path), search))
        return (FoundFile){0};
    found.identity = file_identity(c->arena, path);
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

static void consider_folder(const Compilation *c, const FileSearch *search, const char *folder,
                            Suggestion *suggestion)
{
    Arena *const arena = c->arena;
    const char *const within = file_folder(arena, search->name);
    const StringList names = files_in(c, arena_format(arena, "%s%s", *within == '/' ? "" : folder, within));
    const size_t dropped = ends_with(search->name, search->ending) ? 0 : strlen(search->ending);
    EACH (const char, name, names) {
        if (ends_with(name, search->ending))
            suggestion_consider(suggestion,
                                arena_format(arena, "%s%.*s", within, (int)(strlen(name) - dropped), name),
                                (Span){0});
    }
}

static void report_missing(Compilation *c, const FileSearch *search)
{
    if (search->span.source == NULL && file_kind(c, search->name) == FILE_FOLDER) {
        report_error(c, search->span, "\"%s\" is a folder, not a file", search->name);
        return;
    }
    Diagnostic *error = report_error(c, search->span, "cannot find the file \"%s\"", search->name);
    Suggestion suggestion = {.wanted = search->name};
    Text folders = {.arena = c->arena};
    EACH (const char, folder, search->folders) {
        if (c->reader.read == NULL)
            consider_folder(c, search, folder, &suggestion);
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
    else if (found.bytes == NULL)
        found.bytes = read_source_file(c, found.path, search->span, &found.length);
    return found;
}
