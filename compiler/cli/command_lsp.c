/* ramrod lsp: carries the language server's messages over standard input and output. */
#include "cli/command.h"
#include "cli/output.h"
#include "lsp/server.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_HEADER = 1024, MESSAGE_LIMIT_MEGABYTES = 64 };

static void send_message(void *context, const char *message, size_t length)
{
    (void)context;
    printf("Content-Length: %zu\r\n\r\n%s", length, message);
    fflush(stdout);
}

typedef enum { HEADERS_READ, HEADERS_DAMAGED, INPUT_ENDED } Headers;

static Headers read_headers(uint64_t *length)
{
    static const char name[] = "Content-Length:";
    bool has_length = false;
    for (char line[LONGEST_HEADER]; fgets(line, sizeof line, stdin) != NULL;) {
        line[strcspn(line, "\r\n")] = '\0';
        if (*line == '\0' && has_length)
            return HEADERS_READ;
        if (*line != '\0' && strchr(line, ':') == NULL)
            return HEADERS_DAMAGED;
        if (strncasecmp(line, name, strlen(name)) != 0)
            continue;
        const char *const value = line + strlen(name);
        has_length = parse_whole_number(value + strspn(value, " \t"), length);
        if (!has_length || *length > (uint64_t)MESSAGE_LIMIT_MEGABYTES << 20)
            return HEADERS_DAMAGED;
    }
    return INPUT_ENDED;
}

static void close_server(void *server)
{
    lsp_close(server);
}

static ExitStatus run_lsp(Invocation *call)
{
    if (is_terminal(stdin))
        fputs("This is for an editor to start. Ctrl-D leaves it.\n", stderr);
    LspServer *const server = arena_own(call->arena, lsp_open(send_message, NULL), close_server);
    LspState state = LSP_RUNNING;
    Headers headers = HEADERS_READ;
    for (uint64_t length = 0; state == LSP_RUNNING && (headers = read_headers(&length)) == HEADERS_READ;) {
        Arena *const scratch = arena_new(call->arena);
        char *const message = arena_alloc(scratch, (size_t)length + 1);
        if (fread(message, 1, (size_t)length, stdin) == length)
            state = lsp_receive(server, message, (size_t)length);
        arena_free(scratch);
    }
    if (headers == HEADERS_DAMAGED)
        return print_error("a message must start with a Content-Length of at most %d MB, and an empty line",
                           MESSAGE_LIMIT_MEGABYTES);
    return state == LSP_EXITED ? EXIT_OK : EXIT_NEGATIVE;
}

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "serve an editor with messages, completion and more as you type",
    .details = "It speaks the Language Server Protocol on standard input and output.",
    .example = "ramrod lsp",
    .options =
        (const CommandOption[]){
            {"stdio", NULL, "change nothing; some editors add this", 0, false},
            {0},
        },
    .run = run_lsp,
};
