/* The documents that the editor has open, and the analysis of each, which is kept until an edit outdates it.
 */
#ifndef RAMROD_LSP_WORKSPACE_H
#define RAMROD_LSP_WORKSPACE_H

#include "lsp/positions.h"
#include "ops/analysis.h"
#include "ops/project.h"

typedef struct {
    Arena *arena;
    const char *uri, *path, *identity;
    const EditorText *text;
    int64_t version;
    const char *root;   /* The file through which it is checked; see settle_roots. */
    Analysis *analysis; /* Shared by all with that root. NULL if it is out of date. */
    bool is_published;
} Document;

typedef struct {
    Arena *arena;
    Arena *roots; /* Holds the documents' roots; NULL if they have to be found again. */
    LIST(Document *) documents;
    StringList folders;
} Workspace;

/* NULL if it is not open. */
Document *document_with_identity(const Workspace *workspace, const char *identity);
/* Opens it, or gives it new text. */
void put_document(Workspace *workspace, Arena *scratch, const char *uri, const char *text, int64_t version);
void close_document(Workspace *workspace, Document *document);
/* For when any file may have changed. */
void forget_analyses(Workspace *workspace);

/* A compilation in `scratch` whose overlay is the open documents. */
Compilation *open_files(const Workspace *workspace, Arena *scratch);
Project *project_of(const Workspace *workspace, const Compilation *files);
/* NULL for a roster that no rules read. */
Analysis *analysis_of(Workspace *workspace, Arena *scratch, Document *document);

#endif
