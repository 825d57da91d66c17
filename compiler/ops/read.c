/* Gives an editor the text of a file, just as the compiler would see it. */
#include "ops/operation.h"
#include "support/files.h"

static RamrodStatus read_text(Operation *op, const void *context)
{
    const RamrodReadRequest *const request = context;
    Compilation *const c = op->c;
    size_t length = 0;
    const char *const bytes = read_source_file(c, request->path, (Span){0}, &length);
    const Source *const source = bytes != NULL ? source_from_bytes(c, request->path, bytes, length) : NULL;
    if (source == NULL)
        return fail(op, c);
    give_answer(op, RAMROD_TEXT, arena_copy(op->arena, source->text, source->length));
    return RAMROD_DONE;
}

const RamrodResult *ramrod_read(const RamrodHost *host, const RamrodReadRequest *request)
{
    return run_operation(host, read_text, request);
}
