/* Reads files out of git, which it runs directly and never through a shell. */
#include "resolve/revision.h"

#include "resolve/search.h"
#include "toolchain/files.h"
#include "toolchain/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A little over what a source may be, so that the usual message refuses a larger one. */
static const size_t MOST_BYTES = ((size_t)SOURCE_LIMIT_MEGABYTES << 20) + 4096;

typedef struct {
    const char *top; /* Of the work tree, ending in a slash. */
    const char *commit;
} Revision;

typedef struct {
    const char *path, *bytes;
    size_t length;
} StandIn;

typedef struct {
    Text output;
    bool started, succeeded;
} GitAnswer;

static bool spawn_git(char *const *words, int input, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    bool started = posix_spawnp(child, "git", &actions, NULL, words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

/* The question must fit in a pipe, since it is written before git starts. */
static GitAnswer run_git(Arena *arena, const char *const *words, const char *question)
{
    GitAnswer answer = {.output = {.arena = arena}};
    int in[2];
    int out[2];
    if (strlen(question) > PIPE_BUF || pipe2(in, O_CLOEXEC) != 0)
        return answer;
    bool is_asked = write(in[1], question, strlen(question)) == (ssize_t)strlen(question);
    close(in[1]);
    if (is_asked && pipe2(out, O_CLOEXEC) == 0) {
        pid_t child = 0;
        answer.started = spawn_git((char *const *)words, in[0], out[1], &child);
        close(out[1]);
        char buffer[BUFSIZ];
        for (ssize_t count;
             answer.output.length < MOST_BYTES && (count = read(out[0], buffer, sizeof buffer)) > 0;)
            text_add_bytes(&answer.output, buffer, (size_t)count);
        close(out[0]);
        int status = 0;
        answer.succeeded = answer.started && waitpid(child, &status, 0) == child && status == 0;
    }
    close(in[0]);
    return answer;
}

static const char *first_line(const GitAnswer *answer)
{
    const char *text = text_string(&answer->output);
    return arena_copy(answer->output.arena, text, strcspn(text, "\n"));
}

static const char *read_blob(const Revision *revision, Arena *arena, const char *within, size_t *length)
{
    if (strchr(within, '\n') != NULL)
        return NULL;
    const char *words[] = {
        "git", "-C", revision->top, "cat-file", "--batch=%(objecttype)", "--follow-symlinks", NULL};
    GitAnswer answer = run_git(arena, words, arena_format(arena, "%s:%s\n", revision->commit, within));
    const char heading[] = "blob\n";
    /* The contents lie between the heading and a last line end. */
    if (answer.output.length < sizeof heading || strncmp(answer.output.bytes, heading, strlen(heading)) != 0)
        return NULL;
    *length = answer.output.length - sizeof heading;
    return answer.output.bytes + strlen(heading);
}

static const char *read_from_disk(Arena *arena, const char *path, size_t *length)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return read_whole_file(arena, path, MOST_BYTES, length);
}

/* Follows the links in as much of a path as is on the disk now. */
static const char *absolute_path(Arena *arena, const char *path)
{
    const char *name = file_name(path);
    const char *folder =
        name == path ? "." : arena_copy(arena, path, name - path > 1 ? (size_t)(name - path) - 1 : 1);
    char *real = realpath(folder, NULL);
    if (real != NULL)
        folder = arena_copy(arena, real, strlen(real));
    else if (name != path)
        folder = absolute_path(arena, folder);
    free(real);
    return tidy_path(arena, arena_format(arena, "%s/%s", folder, name));
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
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
    GitAnswer answer = run_git(c->arena, words, "");
    if (answer.succeeded)
        return first_line(&answer);
    add_hint(c, report_error(c, (Span){0}, "git knows no revision called \"%s\"", name),
             "git log --oneline lists them");
    return NULL;
}

static const char *read_at_revision(Compilation *c, const char *revision_name, const char *path)
{
    const char *folder = *path == '/' ? arena_copy(c->arena, path, (size_t)(file_name(path) - path)) : ".";
    const char *words[] = {"git", "-C", folder, "rev-parse", "--show-toplevel", NULL};
    GitAnswer top = run_git(c->arena, words, "");
    if (!top.succeeded) {
        report_error(c, (Span){0}, "there is no file \"%s:%s\", and %s", revision_name, path,
                     top.started ? "git finds no repository here to read a revision from"
                                 : "git is not installed");
        return NULL;
    }
    Revision *revision = NEW(c->arena, Revision);
    revision->top = arena_format(c->arena, "%s/", strcmp(first_line(&top), "/") == 0 ? "" : first_line(&top));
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
    if (colon == NULL || c->reader.read != NULL || access(name, F_OK) == 0 ||
        access(arena_format(c->arena, "%s.rules", name), F_OK) == 0)
        return name;
    return read_at_revision(c, arena_copy(c->arena, name, (size_t)(colon - name)), colon + 1);
}

static const char *read_stand_in(void *context, Arena *arena, const char *path, size_t *length)
{
    const StandIn *stand_in = context;
    if (strcmp(path, stand_in->path) != 0)
        return read_from_disk(arena, path, length);
    *length = stand_in->length;
    return stand_in->bytes;
}

bool read_copy_as(Compilation *c, const char *copy, const char *path)
{
    StandIn *stand_in = NEW(c->arena, StandIn);
    stand_in->path = tidy_path(c->arena, path);
    stand_in->bytes = read_whole_file(c->arena, copy, MOST_BYTES, &stand_in->length);
    if (stand_in->bytes == NULL)
        report_error(c, (Span){0}, "cannot read \"%s\": %s", copy, strerror(errno));
    c->reader = (FileReader){read_stand_in, stand_in};
    return stand_in->bytes != NULL;
}
