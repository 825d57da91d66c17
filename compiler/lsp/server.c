/* Reads each message, passes it to what answers it, and then publishes whatever messages it has outdated. */
#include "lsp/server.h"

#include "libraries/json_text.h"
#include "lsp/call.h"
#include "lsp/uri.h"
#include "ramrod.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DOCUMENTS = 1000, MOST_FOLDERS = 32, LONGEST_URI = 4096, LONGEST_ID = 200 };

struct LspServer {
    LspSend *send;
    void *context;
    Workspace workspace;
    Client client;
    LspState state;
    bool is_initialised, is_shut_down;
};

/* One piece of work, which a lack of memory may cut short. */
typedef struct {
    LspServer *server;
    Call call;
    const char *message;
    size_t length;
    char id[LONGEST_ID]; /* As JSON, while a request is waiting for its answer. */
} Job;

static Json *new_message(Arena *arena)
{
    Json *const message = json_new(arena, JSON_KIND_OBJECT);
    json_add_text(message, "jsonrpc", "2.0");
    return message;
}

static void send_message(const LspServer *server, const Json *message)
{
    const char *const text = json_to_text(message->arena, message, JSON_ONE_LINE);
    server->send(server->context, text, strlen(text));
}

static const Json *object_at(const Json *object, const char *key)
{
    return json_member(object, key, JSON_KIND_OBJECT);
}

/* ---- Starting and ending ---- */

static void add_folder(Workspace *workspace, const char *uri)
{
    if (uri != NULL && strlen(uri) < LONGEST_URI && workspace->folders.count < MOST_FOLDERS)
        PUSH(workspace->arena, workspace->folders, path_of_uri(workspace->arena, uri));
}

static void initialise(LspServer *server, Call *call)
{
    static const char capabilities[] =
        "{\"capabilities\": {\"positionEncoding\": \"utf-16\","
        " \"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
        " \"completionProvider\": {\"triggerCharacters\": [\".\"]}, \"hoverProvider\": true,"
        " \"definitionProvider\": true, \"referencesProvider\": true, \"documentHighlightProvider\": true,"
        " \"documentSymbolProvider\": true, \"documentFormattingProvider\": true,"
        " \"renameProvider\": {\"prepareProvider\": true},"
        " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]}},"
        " \"serverInfo\": {\"name\": \"ramrod\", \"version\": \"" RR_VERSION "\"}}";
    json_add_object(call->reply, "result")->members =
        json_from_text(call->arena, capabilities, strlen(capabilities))->members;
    const Json *const takes = object_at(object_at(call->params, "capabilities"), "textDocument");
    const Json *const formats = json_member(object_at(takes, "hover"), "contentFormat", JSON_KIND_LIST);
    for (size_t i = 0; formats != NULL && i < formats->members.count; i++) {
        const Json *const format = formats->members.items[i];
        server->client.takes_markdown |=
            format->kind == JSON_KIND_TEXT && same_text(format->text, "markdown");
    }
    const Json *const related =
        json_member(object_at(takes, "publishDiagnostics"), "relatedInformation", JSON_KIND_FLAG);
    server->client.takes_related_places = related != NULL && related->flag;
    const Json *const folders = json_member(call->params, "workspaceFolders", JSON_KIND_LIST);
    for (size_t i = 0; folders != NULL && i < folders->members.count; i++)
        add_folder(&server->workspace, text_member(folders->members.items[i], "uri"));
    add_folder(&server->workspace, text_member(call->params, "rootUri"));
    server->is_initialised = true;
}

/* ---- Requests ---- */

typedef enum { ABOUT_NOTHING, ABOUT_DOCUMENT, ABOUT_POSITION } Subject;

static const struct {
    const char *method;
    Subject subject;
    Answer *answer;
} REQUESTS[] = {
    {"textDocument/completion", ABOUT_POSITION, answer_completion},
    {"textDocument/hover", ABOUT_POSITION, answer_hover},
    {"textDocument/definition", ABOUT_POSITION, answer_definition},
    {"textDocument/references", ABOUT_POSITION, answer_references},
    {"textDocument/documentHighlight", ABOUT_POSITION, answer_highlight},
    {"textDocument/prepareRename", ABOUT_POSITION, answer_prepare_rename},
    {"textDocument/rename", ABOUT_POSITION, answer_rename},
    {"textDocument/documentSymbol", ABOUT_DOCUMENT, answer_outline},
    {"textDocument/formatting", ABOUT_DOCUMENT, answer_formatting},
    {"textDocument/codeAction", ABOUT_DOCUMENT, answer_code_action},
    {"ramrod/fileText", ABOUT_NOTHING, answer_file_text},
};

static Document *document_named(const Call *call)
{
    const char *const uri = text_member(object_at(call->params, "textDocument"), "uri");
    if (uri == NULL || strlen(uri) >= LONGEST_URI)
        return NULL;
    return document_with_identity(call->workspace, file_identity(call->arena, path_of_uri(call->arena, uri)));
}

static void take_document(Call *call, Document *document)
{
    call->document = document;
    call->files = open_files(call->workspace, call->arena);
    call->analysis = analysis_of(call->workspace, call->arena, document);
    call->source = call->analysis != NULL ? analysed_source(call->analysis, document->identity) : NULL;
    if (call->source == NULL)
        call->source = source_from_bytes(compilation_within(call->files), document->path,
                                         document->text->text, document->text->length);
}

/* False if there is nothing to answer about. */
static bool find_subject(Call *call, Subject subject)
{
    if (subject == ABOUT_NOTHING)
        return true;
    Document *const document = document_named(call);
    size_t byte = 0;
    if (document == NULL)
        refuse_call(call, INVALID_PARAMETERS, "that document is not open");
    else if (subject == ABOUT_POSITION &&
             !read_position(document->text, object_at(call->params, "position"), &byte))
        refuse_call(call, INVALID_PARAMETERS, "this needs a position");
    else
        take_document(call, document);
    if (call->source != NULL && document != NULL)
        call->offset = source_offset(call->arena, document->text, call->source, byte);
    return call->source != NULL;
}

static void answer_request(LspServer *server, Call *call, const char *method)
{
    const bool is_start = strcmp(method, "initialize") == 0;
    size_t place = 0;
    while (place < COUNT_OF(REQUESTS) && strcmp(REQUESTS[place].method, method) != 0)
        place++;
    if (server->is_shut_down || (is_start && server->is_initialised))
        refuse_call(call, INVALID_REQUEST,
                    server->is_shut_down ? "the server has been shut down"
                                         : "the server has started already");
    else if (is_start)
        initialise(server, call);
    else if (!server->is_initialised)
        refuse_call(call, NOT_INITIALISED, "the first request must be initialize");
    else if (strcmp(method, "shutdown") == 0)
        server->is_shut_down = true;
    else if (place == COUNT_OF(REQUESTS))
        refuse_call(call, NO_SUCH_METHOD, "there is no such method");
    else if (find_subject(call, REQUESTS[place].subject))
        REQUESTS[place].answer(call);
}

/* ---- Notifications ---- */

/* Whole texts are asked for, since one that is lost then does no lasting harm. Some editors send parts
 * anyway. */
static const char *changed_text(const Call *call, const Document *document, const Json *changes)
{
    const EditorText *text = document->text;
    Arena *held = NULL;
    EACH (const Json, change, changes->members) {
        const char *const put = text_member(change, "text");
        const Json *const range = object_at(change, "range");
        size_t start = 0, end = text->length;
        if (put == NULL ||
            (range != NULL && (!read_position(text, object_at(range, "start"), &start) ||
                               !read_position(text, object_at(range, "end"), &end) || end < start)))
            return NULL;
        Text changed = {.arena = arena_new(call->arena)};
        text_add_bytes(&changed, text->text, start);
        text_add(&changed, put);
        text_add(&changed, text->text + end);
        text = editor_text(changed.arena, text_string(&changed), changed.length);
        arena_free(held);
        held = changed.arena;
    }
    return text->text;
}

static Json *start_publishing(Json *message, const Document *document)
{
    json_add_text(message, "method", "textDocument/publishDiagnostics");
    Json *const params = json_add_object(message, "params");
    json_add_text(params, "uri", document->uri);
    json_add_whole(params, "version", document->version);
    return json_add_list(params, "diagnostics");
}

static void take_notice(LspServer *server, const Call *call, const char *method)
{
    Workspace *const workspace = &server->workspace;
    const Json *const about = object_at(call->params, "textDocument");
    const Json *const changes = json_member(call->params, "contentChanges", JSON_KIND_LIST);
    const Json *const version = json_member(about, "version", JSON_KIND_WHOLE);
    const char *const uri = text_member(about, "uri"), *text = NULL;
    Document *const document = document_named(call);
    if (strcmp(method, "textDocument/didOpen") == 0 && workspace->documents.count < MOST_DOCUMENTS) {
        text = text_member(about, "text");
    } else if (strcmp(method, "textDocument/didChange") == 0 && document != NULL && changes != NULL) {
        text = changed_text(call, document, changes);
    } else if (strcmp(method, "textDocument/didClose") == 0 && document != NULL) {
        Json *const message = new_message(call->arena);
        start_publishing(message, document);
        close_document(workspace, document);
        send_message(server, message);
    } else if (strcmp(method, "textDocument/didSave") == 0 ||
               strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        forget_analyses(workspace);
    }
    if (text != NULL && uri != NULL && strlen(uri) < LONGEST_URI)
        put_document(workspace, call->arena, uri, text, version != NULL ? version->whole : 0);
}

/* ---- Messages ---- */

static Json *member_called(const Json *message, const char *key)
{
    for (size_t i = 0; message != NULL && message->kind == JSON_KIND_OBJECT && i < message->members.count;
         i++) {
        if (strcmp(message->members.items[i]->key, key) == 0)
            return message->members.items[i];
    }
    return NULL;
}

static void send_reply(Job *job, Json *id)
{
    const Call *const call = &job->call;
    if (id != NULL)
        PUSH(call->arena, call->reply->members, id);
    else
        json_add_null(call->reply, "id");
    if (call->error != NO_ERROR) {
        Json *const error = json_add_object(call->reply, "error");
        json_add_whole(error, "code", call->error);
        json_add_text(error, "message", call->complaint);
    } else if (member_called(call->reply, "result") == NULL) {
        json_add_null(call->reply, "result");
    }
    send_message(job->server, call->reply);
    *job->id = '\0';
}

static void handle_message(void *context)
{
    Job *const job = context;
    LspServer *const server = job->server;
    Call *const call = &job->call;
    call->arena = arena_new(server->workspace.arena);
    const Json *const message = json_from_text(call->arena, job->message, job->length);
    const char *const method = text_member(message, "method");
    Json *const given = member_called(message, "id");
    Json *const id =
        given != NULL && (given->kind == JSON_KIND_WHOLE || given->kind == JSON_KIND_TEXT) ? given : NULL;
    call->params = object_at(message, "params");
    call->reply = new_message(call->arena);
    if (method == NULL &&
        (member_called(message, "result") != NULL || member_called(message, "error") != NULL))
        return;
    if (method == NULL || given != id) {
        refuse_call(call, message == NULL ? NOT_JSON : INVALID_REQUEST,
                    "a message is a JSON object with a method");
        send_reply(job, id);
    } else if (id != NULL) {
        const char *const written = json_to_text(call->arena, id, JSON_ONE_LINE);
        snprintf(job->id, sizeof job->id, "%s", strlen(written) < sizeof job->id ? written : "null");
        answer_request(server, call, method);
        send_reply(job, id);
    } else if (strcmp(method, "exit") == 0) {
        server->state = server->is_shut_down ? LSP_EXITED : LSP_EXITED_ABRUPTLY;
    } else if (server->is_initialised && !server->is_shut_down) {
        take_notice(server, call, method);
    }
}

static void publish(void *context)
{
    Job *const job = context;
    Call *const call = &job->call;
    call->arena = arena_new(call->workspace->arena);
    take_document(call, call->document);
    Json *const message = new_message(call->arena);
    add_diagnostics_of_document(call, start_publishing(message, call->document));
    send_message(job->server, message);
}

/* It says that memory ran out without taking any. */
static void run_job(Job *job, void (*work)(void *job))
{
    LspServer *const server = job->server;
    job->call.workspace = &server->workspace;
    job->call.client = &server->client;
    const WorkEnding ending = arena_run(server->workspace.arena, work, job);
    arena_free(job->call.arena);
    if (ending == WORK_FINISHED)
        return;
    char message[2 * LONGEST_ID];
    if (*job->id != '\0')
        snprintf(message, sizeof message,
                 "{\"jsonrpc\":\"2.0\",\"id\":%s,\"error\":{\"code\":%d,\"message\":\"out of memory\"}}",
                 job->id, INTERNAL_ERROR);
    else
        snprintf(message, sizeof message,
                 "{\"jsonrpc\":\"2.0\",\"method\":\"window/showMessage\","
                 "\"params\":{\"type\":1,\"message\":\"out of memory\"}}");
    server->send(server->context, message, strlen(message));
}

LspState lsp_receive(LspServer *server, const char *message, size_t length)
{
    if (server->state == LSP_RUNNING)
        run_job(&(Job){server, .message = message, .length = length}, handle_message);
    EACH (Document, document, server->workspace.documents) {
        if (!document->is_published)
            run_job(&(Job){server, .call.document = document}, publish);
        document->is_published = true;
    }
    return server->state;
}

LspServer *lsp_open(LspSend *send, void *context)
{
    LspServer *const server = malloc(sizeof *server);
    Arena *const arena = server != NULL ? arena_new(NULL) : NULL;
    if (arena == NULL) {
        free(server);
        return NULL;
    }
    *server = (LspServer){send, context, .workspace.arena = arena};
    return server;
}

void lsp_close(LspServer *server)
{
    if (server != NULL)
        arena_free(server->workspace.arena);
    free(server);
}
