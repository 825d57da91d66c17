/* Looks round for files of rules, and reads just enough of them to find their imports. */
#include "ops/project.h"

#include "parser.h"
#include "resolve/search.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* An editor may be opened on a whole home folder. */
enum { MOST_LOOKED_AT = 20000, MOST_FILES = 1000, DEEPEST_FOLDER = 4 };

typedef struct {
    const char *identity;
    Span span;
    bool is_use;
} Import;

typedef LIST(Import *) ImportList;

typedef struct {
    const char *identity;
    const Source *source; /* NULL if it is not text. */
    ImportList imports;
    bool has_imports_read, is_rules;
} ProjectFile;

struct Project {
    Compilation *c;
    LIST(ProjectFile *) files;
    Table seen;
    size_t looked_at;
};

static ImportList read_imports(Compilation *c, const Source *source, bool *is_rules)
{
    ImportList imports = {0};
    Compilation *const scratch = compilation_within(c);
    const Token *first = NULL, *previous = scan_tokens(scratch, source);
    for (const Token *token = previous; token != NULL; previous = token, token = token->following) {
        first = first == NULL && token->kind == T_WORD ? token : first;
        const bool is_roster = is_word(previous, "from"), is_use = is_word(previous, "use");
        const bool is_base = (is_word(previous, "of") || is_word(previous, "using")) && imports.count == 0 &&
                             !is_word(first, "rules");
        if ((token->kind != T_QUOTED && (token->kind != T_WORD || is_roster)) ||
            !(is_roster || is_use || is_base))
            continue;
        FileSearch search = {.name = name_of(&(Parser){.c = scratch}, token).text,
                             .ending = is_roster ? ".csv" : ".rules",
                             .span = token->span,
                             .avoid = file_identity(scratch->arena, source->path)};
        search_beside(scratch->arena, &search, source->path);
        const FoundFile found = scratch->error_count < MOST_FILES && imports.count < MOST_FILES
                                    ? find_file(scratch, &search)
                                    : (FoundFile){0};
        if (found.path != NULL) {
            Import *const import = NEW(c->arena, Import);
            *import = (Import){arena_text(c->arena, found.identity), token->span, is_use};
            PUSH(c->arena, imports, import);
        }
    }
    *is_rules = first != NULL && is_word(first, "rules");
    compilation_free(scratch);
    return imports;
}

const char *file_named_at(const Compilation *files, const Source *source, uint32_t offset)
{
    const ImportList imports = read_imports(compilation_within(files), source, &(bool){0});
    EACH (const Import, import, imports) {
        if (import->span.start <= offset && offset <= import->span.end)
            return import->identity;
    }
    return NULL;
}

static bool is_new(Project *project, const char *key)
{
    const bool was_seen = table_get(&project->seen, key) != NULL;
    table_put(project->c->arena, &project->seen, key, project);
    return !was_seen;
}

static void add_file(Project *project, const char *path)
{
    Compilation *const c = project->c;
    const char *const identity = file_identity(c->arena, path);
    if (project->files.count == MOST_FILES || file_kind(c, path) != FILE_PLAIN || !is_new(project, identity))
        return;
    size_t length = 0;
    const char *const bytes = read_source_file(c, path, (Span){0}, &length);
    ProjectFile *const file = NEW(c->arena, ProjectFile);
    *file =
        (ProjectFile){identity, .source = bytes != NULL ? source_from_bytes(c, path, bytes, length) : NULL};
    PUSH(c->arena, project->files, file);
}

static int by_text(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void add_folder(Project *project, const char *folder, int32_t depth)
{
    Arena *const arena = project->c->arena;
    if (!is_new(project, arena_format(arena, "%d %s", depth, folder)))
        return;
    const StringList names = files_in(project->c, folder);
    if (names.count > 1)
        qsort((void *)names.items, names.count, sizeof *names.items, by_text);
    for (size_t i = 0; i < names.count && project->looked_at++ < MOST_LOOKED_AT; i++) {
        const char *const name = names.items[i], *const path = arena_format(arena, "%s%s", folder, name);
        if (has_ending(name, ".rules"))
            add_file(project, path);
        else if (depth > 0 && *name != '.' && file_kind(project->c, path) == FILE_FOLDER)
            add_folder(project, arena_format(arena, "%s/", path), depth - 1);
    }
}

Project *find_project(const Compilation *files, StringList paths, StringList folders)
{
    Compilation *const c = compilation_within(files);
    Project *const project = NEW(c->arena, Project);
    project->c = c;
    EACH (const char, path, paths) {
        if (!has_ending(path, ".csv"))
            add_file(project, path);
    }
    EACH (const char, path, paths) {
        const char *const folder = file_folder(c->arena, path);
        add_folder(project, folder, 0);
        if (strlen(folder) > 1)
            add_folder(project, file_folder(c->arena, arena_copy(c->arena, folder, strlen(folder) - 1)), 0);
    }
    EACH (const char, folder, folders)
        add_folder(project, arena_format(c->arena, "%s%s", folder, ends_with(folder, "/") ? "" : "/"),
                   DEEPEST_FOLDER);
    return project;
}

static const Import *import_of(Project *project, ProjectFile *file, const char *identity)
{
    if (file->source == NULL || strstr(file->source->text, file_stem(project->c->arena, identity)) == NULL)
        return NULL;
    if (!file->has_imports_read)
        file->imports = read_imports(project->c, file->source, &file->is_rules);
    file->has_imports_read = true;
    EACH (const Import, import, file->imports) {
        if (strcmp(import->identity, identity) == 0)
            return import;
    }
    return NULL;
}

/* Rules come before a scenario or variant, which may change what it uses. A roster is checked by any. */
static const ProjectFile *user_of(Project *project, const char *identity, bool must_be_rules)
{
    const ProjectFile *found = NULL;
    EACH (ProjectFile, file, project->files) {
        const Import *const import = import_of(project, file, identity);
        if (import != NULL && (import->is_use || has_ending(identity, ".csv")) &&
            (file->is_rules || !must_be_rules) && (found == NULL || (file->is_rules && !found->is_rules)))
            found = file;
    }
    return found;
}

const char *root_of(Project *project, const char *identity)
{
    Table climbed = {0};
    const char *root = identity;
    for (const ProjectFile *user; (user = user_of(project, root, root != identity)) != NULL;
         root = user->identity) {
        /* A circle of imports is reported from any file in it. */
        if (table_get(&climbed, user->identity) != NULL)
            return identity;
        table_put(project->c->arena, &climbed, user->identity, project);
    }
    return root;
}

StringList roots_leaning_on(Project *project, const char *identity)
{
    Arena *const arena = project->c->arena;
    StringList reached = {0}, roots = {0};
    Table is_reached = {0}, is_root = {0};
    PUSH(arena, reached, identity);
    for (size_t i = 0; i < reached.count; i++) {
        const char *const root = root_of(project, reached.items[i]);
        if (table_get(&is_root, root) == NULL && !has_ending(root, ".csv"))
            PUSH(arena, roots, root);
        table_put(arena, &is_root, root, project);
        EACH (ProjectFile, file, project->files) {
            if (table_get(&is_reached, file->identity) == NULL &&
                import_of(project, file, reached.items[i]) != NULL) {
                table_put(arena, &is_reached, file->identity, file);
                PUSH(arena, reached, file->identity);
            }
        }
    }
    return roots;
}
