/* Lays a rules file out in the house style. */
#include "syntax/format.h"
#include "libraries/unicode.h"
#include "ops/operation.h"
#include "support/files.h"

#include <string.h>

/* In Windows-1252 this is a space, which tidying makes plain. In other encodings it is a letter. */
static const char DOUBTFUL_BYTE = '\xA0';

/* The file's own encoding may only have been guessed, so its bytes are kept and not our reading of them. */
static bool encode_as_before(Compilation *c, const Source *source, const char *text, Text *out)
{
    if (!text_add_encoded(out, source->encoding, text))
        return false;
    const Source *const again =
        source_from_bytes(compilation_within(c), source->path, out->bytes, out->length);
    return again != NULL && strcmp(again->text, text) == 0;
}

static RamrodStatus format_file(Operation *op, const void *context)
{
    const char *const path = ((const RamrodFormatRequest *)context)->path;
    Compilation *const c = op->c;
    begin_activity(c, RR_READING, path, 0);
    size_t length = 0;
    const char *const bytes = read_source_file(c, path, (Span){0}, &length);
    const Source *const source = bytes != NULL ? source_from_bytes(c, path, bytes, length) : NULL;
    const char *const text = source != NULL ? format_source(c, source) : NULL;
    if (text == NULL)
        return fail(op, c);

    Text tidy = {.arena = c->arena};
    if (source->encoding == NULL)
        text_add(&tidy, text);
    else if ((c->encoding == NULL && memchr(bytes, DOUBTFUL_BYTE, length) != NULL) ||
             !encode_as_before(c, source, text, &tidy))
        return refuse(op, "save it as UTF-8, or name its encoding, as in --encoding windows-1252",
                      "%s is not Unicode, and tidying it might change a letter, so it is left as it is",
                      path);
    give_answer(op, RAMROD_TEXT, text);
    give_file(op, (RamrodFile){path, tidy.bytes, tidy.length});
    return tidy.length == length && memcmp(tidy.bytes, bytes, length) == 0 ? RAMROD_DONE : RAMROD_NEGATIVE;
}

const RamrodResult *ramrod_format(const RamrodHost *host, const RamrodFormatRequest *request)
{
    return run_operation(host, format_file, request);
}
