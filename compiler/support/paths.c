/* Takes paths apart. */
#include "support/paths.h"

#include <string.h>
#include <strings.h>

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *file_folder(Arena *arena, const char *path)
{
    return arena_copy(arena, path, (size_t)(file_name(path) - path));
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
