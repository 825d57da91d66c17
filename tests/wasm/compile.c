/* Compiles a file of C to WebAssembly, for the tests: wasm_compile IN OUT [MACRO...] */
#include "wasm/wasm.h"

#include "base/text.h"

#include <stdio.h>

typedef struct {
    Arena *arena;
    char **arguments;
    bool succeeded;
} Job;

static void compile(void *context)
{
    Job *const job = context;
    Text text = {.arena = job->arena};
    FILE *const in = fopen(job->arguments[1], "rb");
    if (in == NULL)
        return;
    char piece[BUFSIZ];
    for (size_t length; (length = fread(piece, 1, sizeof piece, in)) > 0;)
        text_add_bytes(&text, piece, length);
    fclose(in);

    const WasmSource source = {job->arguments[1], text_string(&text), text.length,
                               (const char *const *)job->arguments + 3};
    const WasmModule module = wasm_compile(job->arena, &source);
    if (module.error != NULL) {
        fprintf(stderr, "%s\n", module.error);
        return;
    }
    FILE *const out = fopen(job->arguments[2], "wb");
    job->succeeded = out != NULL && fwrite(module.bytes, module.length, 1, out) == 1 && fclose(out) == 0;
}

int main(int count, char **arguments)
{
    Job job = {arena_new(NULL), arguments, false};
    if (count >= 3 && job.arena != NULL)
        arena_run(job.arena, compile, &job);
    arena_free(job.arena);
    return job.succeeded ? 0 : 1;
}
