/* Reads the place that a request is about, and writes places in any file. */
#include "lsp/call.h"

#include "libraries/unicode.h"
#include "lsp/uri.h"
#include "support/files.h"

#include <string.h>

const char *text_member(const Json *object, const char *key)
{
    const Json *const member = json_member(object, key, JSON_KIND_TEXT);
    return member != NULL ? member->text : NULL;
}

void refuse_call(Call *call, ErrorCode error, const char *complaint)
{
    call->error = error;
    call->complaint = complaint;
}

const char *uri_of_identity(const Call *call, const char *identity)
{
    const Document *const document = document_with_identity(call->workspace, identity);
    return document != NULL ? document->uri : uri_of_path(call->arena, identity);
}

static bool is_utf8(const char *bytes, size_t length)
{
    size_t at = 0;
    for (size_t size = 1; at < length && size > 0 && bytes[at] != '\0'; at += size)
        size = read_character(bytes + at, length - at, &(int32_t){0});
    return at == length;
}

/* An editor drops the mark at the start of a file. In other encodings, the source is the best guide. */
static const EditorText *text_on_disk(Call *call, const char *identity, const Source *source)
{
    size_t length = 0;
    const char *bytes = read_file(call->files, identity, (size_t)SOURCE_LIMIT_MEGABYTES << 20, &length);
    if (bytes == NULL || !is_utf8(bytes, length))
        bytes = source->text;
    skip_prefix(&bytes, "\xEF\xBB\xBF");
    return editor_text(call->arena, bytes, strlen(bytes));
}

void add_range_in_file(Call *call, Json *to, const char *key, const char *identity, Span span)
{
    const Document *const document = document_with_identity(call->workspace, identity);
    const EditorText *text = document != NULL ? document->text : table_get(&call->texts, identity);
    if (text == NULL) {
        text =
            span.source != NULL ? text_on_disk(call, identity, span.source) : editor_text(call->arena, "", 0);
        table_put(call->arena, &call->texts, identity, (void *)text);
    }
    add_range(to, key, text, span);
}

void add_location(Call *call, Json *to, const char *key, const char *identity, Span span)
{
    Json *const location = json_add_object(to, key);
    json_add_text(location, "uri", uri_of_identity(call, identity));
    add_range_in_file(call, location, "range", identity, span);
}

const Mention *mention_at_position(Call *call)
{
    const Index *const index = call->analysis != NULL ? index_of(call->analysis) : NULL;
    return index != NULL ? best_mention(mentions_at(index, call->arena, call->source, call->offset)) : NULL;
}
