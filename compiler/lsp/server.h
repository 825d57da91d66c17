/* The language server: one JSON message in, and any number out. It has no input or output of its own, so
 * `ramrod lsp` and the workshop run the same one. docs/editors.md lists what it answers. */
#ifndef RAMROD_LSP_SERVER_H
#define RAMROD_LSP_SERVER_H

#include <stddef.h>

typedef struct LspServer LspServer;

/* Takes one whole message, as UTF-8 with no header and a zero after it. It lasts only as long as the call. */
typedef void LspSend(void *context, const char *message, size_t length);

typedef enum {
    LSP_RUNNING,
    LSP_EXITED,         /* It was told to shut down, and then to exit. */
    LSP_EXITED_ABRUPTLY /* It was told only to exit. */
} LspState;

/* NULL if memory is short. */
LspServer *lsp_open(LspSend *send, void *context);
/* Takes any bytes. All that they call for has been sent by the time that it returns. */
LspState lsp_receive(LspServer *server, const char *message, size_t length);
void lsp_close(LspServer *server);

#endif
