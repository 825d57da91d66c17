/* Reads files out of git, which it runs directly and never through a shell. */
#include "resolve/revision.h"

#include "platform/programs.h"
#include "support/files.h"
#include "support/folders.h"

#include <stdlib.h>
#include <string.h>

/* A little over what a source may be, so that the usual message refuses a larger one. */
static const size_t MOST_BYTES = ((size_t)SOURCE_LIMIT_MEGABYTES << 20) + 4096;

typedef struct {
    const char *top; /* Of the work tree, ending in a slash. */
    const char *commit;
} Revision;

static ProgramResult run_git(Arena *arena, const char *const *words, const char *question)
{
    const ProgramResult answer =
        platform_run(&(ProgramCall){.words = words, .input = question, .most_output = MOST_BYTES});
    arena_own(arena, answer.output, free);
    if (answer.ending == PROGRAM_NO_MEMORY)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    return answer;
}

static const char *first_line(ProgramResult answer)
{
    answer.output[strcspn(answer.output, "\n")] = '\0';
    return answer.output;
}

static const char *read_blob(const Revision *revision, Arena *arena, const char *within, size_t *length)
{
    if (strchr(within, '\n') != NULL)
        return NULL;
    const char *words[] = {
        "git", "-C", revision->top, "cat-file", "--batch=%(objecttype)", "--follow-symlinks", NULL};
    const ProgramResult answer =
        run_git(arena, words, arena_format(arena, "%s:%s\n", revision->commit, within));
    const char heading[] = "blob\n";
    /* The contents lie between the heading and a last line end. */
    if (answer.length < sizeof heading || !starts_with(answer.output, heading))
        return NULL;
    *length = answer.length - sizeof heading;
    return answer.output + strlen(heading);
}

static const char *read_from_disk(Arena *arena, const char *path, size_t *length)
{
    const bool is_plain = platform_file_facts(path).kind == FILE_PLAIN;
    return is_plain ? own_text(arena, platform_read_file(path, MOST_BYTES, length)) : NULL;
}

static const char *read_revision(void *context, Arena *arena, const char *path, size_t *length)
{
    const Revision *revision = context;
    const char *absolute = absolute_path(arena, path);
    if (!starts_with(absolute, revision->top))
        return read_from_disk(arena, path, length);
    const char *bytes = read_blob(revision, arena, absolute + strlen(revision->top), length);
    /* The installed rules may happen to lie, untracked, within a repository. */
    if (bytes == NULL && starts_with(path, tidy_path(arena, installed_rules_folder(arena))))
        return read_from_disk(arena, path, length);
    return bytes;
}

static const char *find_commit(Compilation *c, const char *top, const char *name)
{
    /* As in git, no revision at all means what is staged. */
    if (*name == '\0')
        return name;
    const char *wanted = arena_format(c->arena, "%s^{commit}", name);
    const char *words[] = {"git",  "-C", top, "rev-parse", "--verify", "--quiet", "--end-of-options",
                           wanted, NULL};
    const ProgramResult answer = run_git(c->arena, words, NULL);
    if (answer.ending == PROGRAM_SUCCEEDED)
        return first_line(answer);
    add_hint(c, report_error(c, (Span){0}, "git knows no revision called \"%s\"", name),
             "git log --oneline lists them");
    return NULL;
}

static const char *read_at_revision(Compilation *c, const char *revision_name, const char *path)
{
    const char *folder = *path == '/' ? file_folder(c->arena, path) : ".";
    const char *words[] = {"git", "-C", folder, "rev-parse", "--show-toplevel", NULL};
    const ProgramResult top = run_git(c->arena, words, NULL);
    if (top.ending != PROGRAM_SUCCEEDED) {
        report_error(c, (Span){0}, "there is no file \"%s:%s\", and %s", revision_name, path,
                     top.ending != PROGRAM_NOT_FOUND ? "git finds no repository here to read a revision from"
                                                     : "git is not installed");
        return NULL;
    }
    Revision *revision = NEW(c->arena, Revision);
    revision->top = arena_format(c->arena, "%s/", strcmp(first_line(top), "/") == 0 ? "" : first_line(top));
    revision->commit = find_commit(c, revision->top, revision_name);
    if (revision->commit == NULL)
        return NULL;
    c->reader = (FileReader){read_revision, revision};
    /* Git counts a path from the top of the repository, and most people from where they stand. */
    size_t length = 0;
    const char *from_top = arena_format(c->arena, "%s%s", revision->top, path);
    bool is_from_top = *path != '/' && !starts_with(path, "./") && !starts_with(path, "../") &&
                       strcmp(absolute_path(c->arena, path), tidy_path(c->arena, from_top)) != 0 &&
                       read_blob(revision, c->arena, path, &length) != NULL;
    return is_from_top ? from_top : path;
}

const char *follow_revision(Compilation *c, const char *name)
{
    /* A revision such as main@{12:30} may hold a colon of its own. */
    const char *colon = name + strcspn(name, ":{");
    if (*colon == '{' && strchr(colon, '}') != NULL)
        colon = strchr(colon, '}');
    colon = strchr(colon, ':');
    if (colon == NULL || c->reader.read != NULL || file_kind(c, name) != FILE_MISSING ||
        file_kind(c, arena_format(c->arena, "%s.rules", name)) != FILE_MISSING)
        return name;
    return read_at_revision(c, arena_copy(c->arena, name, (size_t)(colon - name)), colon + 1);
}

bool read_copy_as(Compilation *c, const char *copy, const char *path)
{
    size_t length = 0;
    const char *const bytes = read_source_file(c, copy, (Span){0}, &length);
    if (bytes != NULL)
        overlay_file(c, path, bytes, length);
    return bytes != NULL;
}
