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

static ProgramResult find_top(Arena *arena, const char *folder)
{
    const char *words[] = {"git", "-C", folder, "rev-parse", "--show-toplevel", NULL};
    return run_git(arena, words, NULL);
}

static const char *folder_of_top(Arena *arena, ProgramResult top)
{
    return arena_format(arena, "%s/", strcmp(first_line(top), "/") == 0 ? "" : first_line(top));
}

static bool holds_rules(const Revision *revision, Arena *arena, const char *path)
{
    const char *within = absolute_path(arena, path);
    size_t length = 0;
    return skip_prefix(&within, revision->top) &&
           (read_blob(revision, arena, within, &length) != NULL ||
            read_blob(revision, arena, arena_format(arena, "%s.rules", within), &length) != NULL);
}

static const char *read_at_revision(Compilation *c, const char *revision_name, const char *path)
{
    const ProgramResult top = find_top(c->arena, *path == '/' ? file_folder(c->arena, path) : ".");
    if (top.ending != PROGRAM_SUCCEEDED) {
        report_error(c, (Span){0}, "there is no file \"%s:%s\", and %s", revision_name, path,
                     top.ending != PROGRAM_NOT_FOUND ? "git finds no repository here to read a revision from"
                                                     : "git is not installed");
        return NULL;
    }
    Revision *revision = NEW(c->arena, Revision);
    revision->top = folder_of_top(c->arena, top);
    revision->commit = find_commit(c, revision->top, revision_name);
    if (revision->commit == NULL)
        return NULL;
    c->reader = (FileReader){read_revision, revision};
    /* Git counts a path from the top of the repository, and most people from where they stand. */
    const char *from_top = arena_format(c->arena, "%s%s", revision->top, path);
    bool is_from_top = *path != '/' && !starts_with(path, "./") && !starts_with(path, "../") &&
                       strcmp(absolute_path(c->arena, path), tidy_path(c->arena, from_top)) != 0 &&
                       holds_rules(revision, c->arena, from_top);
    if (is_from_top || holds_rules(revision, c->arena, path))
        return is_from_top ? from_top : path;
    /* Only imports may come from elsewhere: today's file would pass for the old one. */
    add_hint(c,
             report_error(c, (Span){0}, "cannot find the file \"%s\" in %s", path,
                          *revision_name != '\0' ? revision_name : "what is staged"),
             "a revision holds only the files that git tracked then, within %s", revision->top);
    return NULL;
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

/* ---- The files that git hands to a driver ---- */

/* A question to git must fit in a pipe. */
enum { LONGEST_QUESTION = 4000 };

struct BlobOrigin {
    const char *top;
    StringList commits;    /* An empty one is what is staged. */
    bool may_be_work_tree; /* Git lent the work tree's own file. */
    bool is_in_doubt;
};

bool is_work_tree_blob(const char *hash)
{
    return hash[strspn(hash, "0")] == '\0';
}

static void add_pieces(Arena *arena, StringList *pieces, ProgramResult answer, char separator)
{
    for (char *at = answer.output, *end;
         answer.ending == PROGRAM_SUCCEEDED &&
         (end = memchr(at, separator, answer.length - (size_t)(at - answer.output))) != NULL;
         at = end + 1) {
        *end = '\0';
        PUSH(arena, *pieces, at);
    }
}

StringList tracked_rules(const Compilation *c)
{
    const char *words[] = {"git", "ls-files", "-z", "--", "*.rules", NULL};
    StringList paths = {0};
    add_pieces(c->arena, &paths, run_git(c->arena, words, NULL), '\0');
    return paths;
}

/* For each commit, the file's hash, or "" if it has none. There are fewer if git fails. */
static StringList hashes_of(Arena *arena, const char *top, StringList commits, const char *within)
{
    const char *words[] = {"git", "-C", top, "cat-file", "--batch-check=%(objectname)", NULL};
    StringList hashes = {0};
    for (size_t next = 0; next < commits.count && strchr(within, '\n') == NULL;) {
        Text question = {.arena = arena};
        do
            text_format(&question, "%s:%s\n", commits.items[next++], within);
        while (next < commits.count &&
               question.length + strlen(commits.items[next]) + strlen(within) < LONGEST_QUESTION);
        add_pieces(arena, &hashes, run_git(arena, words, text_string(&question)), '\n');
    }
    for (size_t i = 0; i < hashes.count; i++)
        hashes.items[i] = ends_with(hashes.items[i], " missing") ? "" : hashes.items[i];
    return hashes;
}

BlobOrigin *find_blob_origin(const Compilation *c, const char **path, const char *hash, const char *copy)
{
    Arena *const arena = c->arena;
    const ProgramResult top = find_top(arena, ".");
    if (top.ending != PROGRAM_SUCCEEDED)
        return NULL;
    BlobOrigin *const origin = NEW(arena, BlobOrigin);
    origin->top = folder_of_top(arena, top);
    StringList commits = {0}, paths = {0};
    PUSH(arena, commits, "");
    const char *words[] = {"git", "rev-list", "--all", "--max-count=1000", NULL};
    add_pieces(arena, &commits, run_git(arena, words, NULL), '\n');
    PUSH(arena, paths, *path);
    const StringList tracked = tracked_rules(c);
    EACH (const char, longer, tracked)
        if (ends_with(longer, arena_format(arena, "/%s", *path)))
            PUSH(arena, paths, longer);
    EACH (const char, candidate, paths) {
        const StringList hashes = hashes_of(arena, origin->top, commits, candidate);
        for (size_t i = 0; i < hashes.count && i < commits.count; i++)
            if (strcmp(hashes.items[i], hash) == 0)
                PUSH(arena, origin->commits, commits.items[i]);
        if (origin->commits.count == 0)
            continue;
        *path = candidate;
        origin->may_be_work_tree = strcmp(copy, candidate) == 0;
        return origin;
    }
    return NULL;
}

static const char *read_origin(void *context, Arena *arena, const char *path, size_t *length)
{
    BlobOrigin *const origin = context;
    const char *const bytes =
        read_revision(&(Revision){origin->top, origin->commits.items[0]}, arena, path, length);
    const char *within = absolute_path(arena, path);
    if (origin->is_in_doubt || !skip_prefix(&within, origin->top))
        return bytes;
    const StringList hashes = hashes_of(arena, origin->top, origin->commits, within);
    EACH (const char, hash, hashes)
        origin->is_in_doubt |= strcmp(hash, hashes.items[0]) != 0;
    size_t length_now = 0;
    const char *const now =
        origin->may_be_work_tree && bytes != NULL ? read_from_disk(arena, path, &length_now) : NULL;
    origin->is_in_doubt |= now != NULL && (length_now != *length || memcmp(now, bytes, length_now) != 0);
    return bytes;
}

void read_from_origin(Compilation *c, BlobOrigin *origin)
{
    c->reader = (FileReader){read_origin, origin};
}

bool is_origin_in_doubt(const BlobOrigin *origin)
{
    return origin->is_in_doubt;
}
