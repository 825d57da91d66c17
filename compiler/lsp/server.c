/* Reads each message, and answers it. */
#include "lsp/server.h"

#include "libraries/json_text.h"
#include "lsp/positions.h"
#include "lsp/uri.h"
#include "ops/compile.h"
#include "proofread/proofread.h"
#include "support/files.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *uri, *path;
    const EditorText *text;
} Document;

struct LspServer {
    Arena *arena, *scratch;
    LspSend *send;
    void *context;
    LIST(Document *) documents;
    LspState state;
    bool is_shut_down;
    const char *message;
    size_t length;
};

static const char *text_at(const Json *object, const char *key)
{
    const Json *const member = json_member(object, key, JSON_KIND_TEXT);
    return member != NULL ? member->text : NULL;
}

static Json *new_message(const LspServer *server)
{
    Json *const message = json_new(server->scratch, JSON_KIND_OBJECT);
    json_add_text(message, "jsonrpc", "2.0");
    return message;
}

static void send_message(const LspServer *server, const Json *message)
{
    const char *const text = json_to_text(server->scratch, message, JSON_ONE_LINE);
    server->send(server->context, text, strlen(text));
}

static void publish(const LspServer *server, const Document *document)
{
    Compilation *const c = compilation_new(server->scratch);
    EACH (const Document, open, server->documents)
        overlay_file(c, open->path, open->text->text, open->text->length);
    const Ruleset *const rules = compile_rules(c, &(RulesRequest){.path = document->path}, NULL);
    if (rules != NULL)
        proofread(c, rules);
    Json *const message = new_message(server);
    json_add_text(message, "method", "textDocument/publishDiagnostics");
    Json *const params = json_add_object(message, "params");
    json_add_text(params, "uri", document->uri);
    Json *const list = json_add_list(params, "diagnostics");
    EACH (const Diagnostic, diagnostic, c->diagnostics) {
        if (diagnostic->span.source == NULL || strcmp(diagnostic->span.source->path, document->path) != 0)
            continue;
        Json *const item = json_add_object(list, NULL);
        add_range(item, "range", document->text, diagnostic->span);
        json_add_whole(item, "severity", diagnostic->severity == SEVERITY_ERROR ? 1 : 2);
        json_add_text(item, "message", diagnostic->message);
    }
    send_message(server, message);
    compilation_free(c);
}

/* With no text, the document is closed. */
static void put_document(LspServer *server, const char *uri, const char *text)
{
    for (size_t i = 0; i < server->documents.count; i++) {
        if (strcmp(server->documents.items[i]->uri, uri) == 0) {
            arena_free(server->documents.items[i]->arena);
            server->documents.items[i] = server->documents.items[--server->documents.count];
        }
    }
    if (text == NULL)
        return;
    Arena *const arena = arena_new(server->arena);
    Document *const document = NEW(arena, Document);
    *document = (Document){arena, arena_text(arena, uri), path_of_uri(arena, uri),
                           editor_text(arena, arena_text(arena, text), strlen(text))};
    PUSH(server->arena, server->documents, document);
    if (!has_ending(document->path, ".csv"))
        publish(server, document);
}

static void answer(LspServer *server, const char *method, Json *id)
{
    Json *const reply = new_message(server);
    PUSH(server->scratch, reply->members, id);
    if (strcmp(method, "initialize") == 0) {
        Json *const capabilities = json_add_object(json_add_object(reply, "result"), "capabilities");
        json_add_whole(capabilities, "textDocumentSync", 1);
    } else if (strcmp(method, "shutdown") == 0) {
        server->is_shut_down = true;
        json_add_null(reply, "result");
    } else {
        Json *const error = json_add_object(reply, "error");
        json_add_whole(error, "code", -32601);
        json_add_text(error, "message", "there is no such method");
    }
    send_message(server, reply);
}

static void handle(void *context)
{
    LspServer *const server = context;
    server->scratch = arena_new(server->arena);
    const Json *const message = json_from_text(server->scratch, server->message, server->length);
    const char *const method = text_at(message, "method");
    if (method == NULL)
        return;
    EACH (Json, member, message->members) {
        if (strcmp(member->key, "id") == 0)
            answer(server, method, member);
    }
    const Json *const params = json_member(message, "params", JSON_KIND_OBJECT);
    const Json *const document = json_member(params, "textDocument", JSON_KIND_OBJECT);
    const Json *const changes = json_member(params, "contentChanges", JSON_KIND_LIST);
    const char *const uri = text_at(document, "uri");
    if (strcmp(method, "exit") == 0)
        server->state = server->is_shut_down ? LSP_EXITED : LSP_EXITED_ABRUPTLY;
    else if (uri != NULL && changes != NULL && changes->members.count > 0)
        put_document(server, uri, text_at(changes->members.items[changes->members.count - 1], "text"));
    else if (uri != NULL && (ends_with(method, "/didOpen") || ends_with(method, "/didClose")))
        put_document(server, uri, text_at(document, "text"));
}

static void make_server(void *context)
{
    LspServer **const server = context;
    LspServer *const made = NEW((*server)->arena, LspServer);
    *made = **server;
    *server = made;
}

LspServer *lsp_open(LspSend *send, void *context)
{
    LspServer wanted = {.arena = arena_new(NULL), .send = send, .context = context}, *server = &wanted;
    if (wanted.arena != NULL && arena_run(wanted.arena, make_server, (void *)&server) == WORK_FINISHED)
        return server;
    arena_free(wanted.arena);
    return NULL;
}

LspState lsp_receive(LspServer *server, const char *message, size_t length)
{
    server->message = message;
    server->length = length;
    arena_run(server->arena, handle, server);
    arena_free(server->scratch);
    server->scratch = NULL;
    return server->state;
}

void lsp_close(LspServer *server)
{
    if (server != NULL)
        arena_free(server->arena);
}
