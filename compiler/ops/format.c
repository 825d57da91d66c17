/* Lays a rules file out in the house style. */
#include "syntax/format.h"
#include "ops/operation.h"
#include "support/files.h"

#include <string.h>

static RamrodStatus format_file(Operation *op, const void *context)
{
    const RamrodFormatRequest *const request = context;
    Compilation *const c = op->c;
    begin_activity(c, RR_READING, request->path, 0);
    size_t length = 0;
    const char *const bytes = read_source_file(c, request->path, (Span){0}, &length);
    const Source *const source = bytes != NULL ? source_from_bytes(c, request->path, bytes, length) : NULL;
    const char *const text = source != NULL ? format_source(c, source) : NULL;
    if (text == NULL)
        return fail(op, c);
    give_answer(op, RAMROD_TEXT, text);
    return strlen(text) == length && memcmp(text, bytes, length) == 0 ? RAMROD_DONE : RAMROD_NEGATIVE;
}

const RamrodResult *ramrod_format(const RamrodHost *host, const RamrodFormatRequest *request)
{
    return run_operation(host, format_file, request);
}
