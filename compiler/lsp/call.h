/* One message in hand, and what the files that answer messages share. */
#ifndef RAMROD_LSP_CALL_H
#define RAMROD_LSP_CALL_H

#include "lsp/workspace.h"

typedef enum {
    NO_ERROR = 0,
    NOT_JSON = -32700,
    INVALID_REQUEST = -32600,
    NO_SUCH_METHOD = -32601,
    INVALID_PARAMETERS = -32602,
    INTERNAL_ERROR = -32603,
    NOT_INITIALISED = -32002,
    REQUEST_FAILED = -32803
} ErrorCode;

/* What the editor has said that it can take. */
typedef struct {
    bool takes_markdown, takes_related_places;
} Client;

typedef struct {
    Arena *arena; /* It lasts until the message has been answered. */
    Workspace *workspace;
    const Client *client;
    const Json *params;
    Json *reply; /* If nothing adds a "result" to it, that is null. */
    ErrorCode error;
    const char *complaint;
    /* For a request about a document. */
    Document *document;
    Compilation *files;
    Analysis *analysis;   /* May be NULL. */
    const Source *source; /* The analysis's own if it has one. NULL if the document is not text. */
    uint32_t offset;      /* Of the request's position, if it has one. */
    Table texts;          /* By identity, the EditorText of files that are not open. */
} Call;

typedef void Answer(Call *call);

/* places.c */
/* NULL unless it is there, and is text. */
const char *text_member(const Json *object, const char *key);
void refuse_call(Call *call, ErrorCode error, const char *complaint);
const char *uri_of_identity(const Call *call, const char *identity);
/* For a span in any file, open or not. */
void add_range_in_file(Call *call, Json *to, const char *key, const char *identity, Span span);
void add_location(Call *call, Json *to, const char *key, const char *identity, Span span);
/* NULL if there is no name at the position. */
const Mention *mention_at_position(Call *call);

/* diagnostics.c */
/* Of the call's document. */
void add_diagnostics_of_document(Call *call, Json *list);
Answer answer_code_action;

/* reading.c */
Answer answer_completion, answer_hover, answer_definition, answer_references, answer_highlight,
    answer_outline, answer_file_text;

/* editing.c */
void add_text_edit(Call *call, Json *changes, const char *identity, TextEdit edit);
Answer answer_prepare_rename, answer_rename, answer_formatting;

#endif
