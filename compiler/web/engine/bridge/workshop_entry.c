/* The workshop's engine, which has every operation and the language server. */
#include "lsp/server.h"
#include "web/engine/bridge/bridge.h"
#include "web/engine/system/host.h"

FROM_WORKER(languageMessage) void worker_language_message(void *context, const char *message, size_t length);

const BridgedOperation *operation_named(const char *name)
{
    const BridgedOperation *const found = operation_among(workshop_operations, name);
    return found != NULL ? found : operation_among(table_operations, name);
}

static void send_language_message(void *context, const char *message, size_t length)
{
    worker_language_message(context, message, length);
}

static void pass_to_server(void *context)
{
    static LspServer *server;
    const Call *const call = context;
    const char *const message = take_text(call->arena, call->length);
    if (server == NULL && (server = lsp_open(send_language_message, NULL)) == NULL)
        arena_abandon(call->arena, WORK_OUT_OF_MEMORY);
    if (lsp_receive(server, message, (size_t)call->length) != LSP_RUNNING) {
        lsp_close(server);
        server = NULL;
    }
}

FOR_HOST(tellLanguageServer) bool tell_language_server(int32_t length)
{
    return run_on_held_text(pass_to_server, length);
}
