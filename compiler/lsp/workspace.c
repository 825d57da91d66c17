/* Keeps the open documents, and decides which analyses an edit outdates. */
#include "lsp/workspace.h"

#include "lsp/uri.h"
#include "support/files.h"

#include <string.h>
#include <strings.h>

Document *document_with_identity(const Workspace *workspace, const char *identity)
{
    EACH (Document, document, workspace->documents) {
        if (same_text(document->identity, identity))
            return document;
    }
    return NULL;
}

static void forget_analysis(Workspace *workspace, Analysis *analysis)
{
    EACH (Document, document, workspace->documents) {
        if (document->analysis == analysis) {
            document->analysis = NULL;
            document->is_published = false;
        }
    }
    if (analysis != NULL)
        compilation_free(analysis->c);
}

void forget_analyses(Workspace *workspace)
{
    EACH (Document, document, workspace->documents)
        forget_analysis(workspace, document->analysis);
    arena_free(workspace->roots);
    workspace->roots = NULL;
}

/* The lines that may make another file a part of this one. */
static const char *import_lines(Arena *arena, const char *text)
{
    Text lines = {.arena = arena};
    for (const char *line = text; *line != '\0'; line += strspn(line, "\r\n")) {
        const size_t length = strcspn(line, "\r\n");
        bool may_import = strncasecmp(line + strspn(line, " \t"), "use", strlen("use")) == 0;
        for (size_t at = 0; at < length && !may_import; at++)
            may_import = (line[at] == 'u' || line[at] == 'U') &&
                         strncasecmp(line + at, "units from", strlen("units from")) == 0;
        text_add_bytes(&lines, line, may_import ? length : 0);
        line += length;
    }
    return text_string(&lines);
}

void put_document(Workspace *workspace, Arena *scratch, const char *uri, const char *text, int64_t version)
{
    /* It is made in memory that is about to go, so that a lack of memory leaves all as it was. */
    Arena *const arena = arena_new(scratch);
    const char *const path = path_of_uri(arena, uri);
    Document made = {arena,
                     arena_text(arena, uri),
                     path,
                     file_identity(arena, path),
                     editor_text(arena, arena_text(arena, text), strlen(text)),
                     .version = version};
    Document *document = document_with_identity(workspace, made.identity);
    if (document == NULL ||
        strcmp(import_lines(scratch, text), import_lines(scratch, document->text->text)) != 0)
        forget_analyses(workspace);
    EACH (const Document, other, workspace->documents) {
        if (other == document ||
            (other->analysis != NULL && analysed_source(other->analysis, made.identity) != NULL))
            forget_analysis(workspace, other->analysis);
    }
    Document *const kept = NEW(arena, Document);
    *kept = made;
    size_t place = 0;
    while (place < workspace->documents.count && workspace->documents.items[place] != document)
        place++;
    if (document == NULL) {
        PUSH(workspace->arena, workspace->documents, kept);
    } else {
        kept->root = document->root;
        workspace->documents.items[place] = kept;
        arena_free(document->arena);
    }
    arena_adopt(workspace->arena, arena);
}

void close_document(Workspace *workspace, Document *document)
{
    forget_analyses(workspace);
    size_t kept = 0;
    EACH (Document, other, workspace->documents) {
        if (other != document)
            workspace->documents.items[kept++] = other;
    }
    workspace->documents.count = kept;
    arena_free(document->arena);
}

Compilation *open_files(const Workspace *workspace, Arena *scratch)
{
    Compilation *const files = compilation_new(scratch);
    EACH (const Document, document, workspace->documents)
        overlay_file(files, document->path, document->text->text, document->text->length);
    return files;
}

Project *project_of(const Workspace *workspace, const Compilation *files)
{
    StringList paths = {0};
    EACH (const Document, document, workspace->documents)
        PUSH(files->arena, paths, document->path);
    return find_project(files, paths, workspace->folders);
}

static void settle_roots(Workspace *workspace, Arena *scratch)
{
    Compilation *const files = open_files(workspace, scratch);
    Project *const project = project_of(workspace, files);
    Arena *const roots = arena_new(scratch);
    EACH (Document, document, workspace->documents) {
        const char *const root = root_of(project, document->identity);
        document->root = arena_text(roots, root == document->identity ? document->path : root);
    }
    arena_adopt(workspace->arena, roots);
    workspace->roots = roots;
    compilation_free(files);
}

Analysis *analysis_of(Workspace *workspace, Arena *scratch, Document *document)
{
    if (workspace->roots == NULL)
        settle_roots(workspace, scratch);
    if (document->analysis != NULL || has_ending(document->root, ".csv"))
        return document->analysis;
    EACH (const Document, other, workspace->documents) {
        if (other->analysis != NULL && same_text(other->analysis->path, document->root) &&
            analysed_source(other->analysis, document->identity) != NULL)
            return document->analysis = other->analysis;
    }
    const Compilation *const files = open_files(workspace, scratch);
    Analysis *analysis = analyse_file(files, document->root);
    /* A mistake in the root may have kept it from reading its part. */
    if (analysed_source(analysis, document->identity) == NULL && !same_text(document->root, document->path) &&
        !has_ending(document->path, ".csv"))
        analysis = analyse_file(files, document->path);
    arena_adopt(workspace->arena, analysis->c->arena);
    return document->analysis = analysis;
}
