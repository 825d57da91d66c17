/* Looks for a file in the overlay, and then on the disk. */
#include "support/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct Overlay {
    const char *identity, *bytes;
    size_t length;
    const Overlay *below;
};

char *own_text(Arena *arena, char *text)
{
    return text != NULL || errno == ENOMEM ? arena_own(arena, text, free) : NULL;
}

const char *absolute_path(Arena *arena, const char *path)
{
    const char *const name = file_name(path);
    const char *const folder =
        name == path ? "." : arena_copy(arena, path, name - path > 1 ? (size_t)(name - path) - 1 : 1);
    const char *real = own_text(arena, platform_real_path(folder));
    if (real == NULL)
        real = name != path && name != path + 1 ? absolute_path(arena, folder) : folder;
    return tidy_path(arena, arena_format(arena, "%s/%s", real, name));
}

const char *file_identity(Arena *arena, const char *path)
{
    const char *const real = own_text(arena, platform_real_path(path));
    return real != NULL ? real : absolute_path(arena, path);
}

void overlay_file(Compilation *c, const char *path, const char *bytes, size_t length)
{
    Overlay *const top = NEW(c->arena, Overlay);
    *top = (Overlay){file_identity(c->arena, path), bytes, length, c->overlay};
    c->overlay = top;
}

static const Overlay *find_in_overlay(const Compilation *c, const char *path)
{
    const Overlay *file = c->overlay;
    const char *const identity = file != NULL ? file_identity(c->arena, path) : NULL;
    while (file != NULL && strcmp(file->identity, identity) != 0)
        file = file->below;
    return file;
}

FileKind file_kind(const Compilation *c, const char *path)
{
    return find_in_overlay(c, path) != NULL ? FILE_PLAIN : platform_file_facts(path).kind;
}

const char *read_file(const Compilation *c, const char *path, size_t limit, size_t *length)
{
    const Overlay *const file = find_in_overlay(c, path);
    if (file == NULL)
        return own_text(c->arena, platform_read_file(path, limit, length));
    errno = EFBIG;
    *length = file->length;
    return file->length <= limit ? arena_copy(c->arena, file->bytes, file->length) : NULL;
}

bool may_read_file(Compilation *c, const char *path)
{
    EACH (const char, output, c->outputs) {
        if (platform_is_same_file(output, path) && platform_file_facts(path).kind == FILE_PLAIN) {
            add_hint(c,
                     report_error(c, (Span){0}, "%s is read by this command, and will not be written over",
                                  output),
                     "give the result a name of its own");
            return false;
        }
    }
    return true;
}

const char *writing_trouble(Arena *arena, int cause)
{
    if (cause == ENOMEM)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    if (cause == ENOSPC)
        return arena_format(arena, "the disk is full (%s)", strerror(cause));
    return cause == ENOENT ? "its folder does not exist" : strerror(cause);
}

const char *read_source_file(Compilation *c, const char *path, Span named, size_t *length)
{
    if (!may_read_file(c, path))
        return NULL;
    const char *const bytes = read_file(c, path, (size_t)SOURCE_LIMIT_MEGABYTES << 20, length);
    if (bytes == NULL && errno == EFBIG)
        report_error(c, named, "\"%s\" is too large: the limit is %d MB", path, SOURCE_LIMIT_MEGABYTES);
    else if (bytes == NULL)
        report_error(c, named, "cannot read \"%s\": %s", path, strerror(errno));
    return bytes;
}

StringList files_in(const Compilation *c, const char *folder)
{
    Arena *const arena = c->arena;
    StringList names = {0};
    const char *name = own_text(arena, platform_list_folder(arena_format(arena, "%s.", folder)));
    for (; name != NULL && *name != '\0'; name += strlen(name) + 1)
        PUSH(arena, names, name);
    for (const Overlay *file = c->overlay; file != NULL; file = file->below) {
        name = file_name(file->identity);
        const char *const path = arena_format(arena, "%s%s", folder, name);
        if (find_in_overlay(c, path) == file && !platform_name_is_taken(path))
            PUSH(arena, names, name);
    }
    return names;
}
