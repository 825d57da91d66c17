/* Gives the language server any bytes as a message, and then as a document that is asked about. */
#include "files.h"

#include "libraries/json_text.h"
#include "lsp/server.h"

#include <string.h>

static void hear(void *context, const char *message, size_t length)
{
    Compilation *c = context;
    insist(c, json_from_text(c->arena, message, length) != NULL, "the server sends only JSON");
}

static void tell(LspServer *server, const char *message)
{
    lsp_receive(server, message, strlen(message));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A hover may compile the rules, which is too slow to fuzz. */
    static const char *const methods[] = {"completion",    "definition",     "documentHighlight",
                                          "prepareRename", "documentSymbol", "formatting",
                                          "codeAction"};
    Compilation *c = compilation_new(NULL);
    LspServer *server = lsp_open(hear, c);
    tell(server, "{\"id\":0,\"method\":\"initialize\"}");
    Json *opening = json_new(c->arena, JSON_KIND_OBJECT);
    json_add_text(opening, "method", "textDocument/didOpen");
    Json *document = json_add_object(json_add_object(opening, "params"), "textDocument");
    json_add_text(document, "uri", "file:///no/such/a.rules");
    json_add_text(document, "text", arena_copy(c->arena, (const char *)data, size));
    tell(server, json_to_text(c->arena, opening, JSON_ONE_LINE));
    const char *position = arena_format(c->arena, "{\"line\":%zu,\"character\":%zu}", size % 23, size % 41);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        tell(server, arena_format(c->arena,
                                  "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"position\":%s,"
                                  "\"range\":{\"start\":{\"line\":0,\"character\":0},\"end\":%s},"
                                  "\"textDocument\":{\"uri\":\"file:///no/such/a.rules\"}}}",
                                  methods[i], position, position));
    lsp_receive(server, (const char *)data, size);
    lsp_close(server);
    compilation_free(c);
    return 0;
}
