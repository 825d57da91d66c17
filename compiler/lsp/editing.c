/* The requests that give edits: renaming and formatting. */
#include "lsp/call.h"

#include "libraries/unicode.h"
#include "ops/references.h"
#include "syntax/format.h"

#include <string.h>

/* With the line ends that the document has. */
static const char *as_typed(const Call *call, const char *text)
{
    if (strstr(call->document->text->text, "\r\n") == NULL)
        return text;
    Text typed = {.arena = call->arena};
    for (const char *at = text; *at != '\0'; at++)
        text_add_bytes(&typed, *at == '\n' ? "\r\n" : at, *at == '\n' ? 2 : 1);
    return text_string(&typed);
}

void add_text_edit(Call *call, Json *changes, const char *identity, TextEdit edit)
{
    const char *const uri = uri_of_identity(call, identity);
    const Json *const known = json_member(changes, uri, JSON_KIND_LIST);
    Json *const item = json_add_object(known != NULL ? (Json *)known : json_add_list(changes, uri), NULL);
    add_range_in_file(call, item, "range", identity, edit.span);
    json_add_text(item, "newText", as_typed(call, edit.text));
}

static const Mention *mention_to_rename(Call *call)
{
    const Mention *const mention = mention_at_position(call);
    if (mention == NULL)
        refuse_call(call, REQUEST_FAILED, "there is no name here to change");
    return mention;
}

void answer_prepare_rename(Call *call)
{
    const Mention *const mention = mention_to_rename(call);
    if (mention == NULL)
        return;
    const References references = find_references(call->files, NULL, call->analysis, mention);
    const char *const reason = reason_to_keep_name(call->arena, &references);
    if (reason != NULL) {
        refuse_call(call, REQUEST_FAILED, reason);
        return;
    }
    Json *const result = json_add_object(call->reply, "result");
    add_range(result, "range", call->document->text, mention->span);
    json_add_text(result, "placeholder", mention->meaning->name.text);
}

void answer_rename(Call *call)
{
    const char *const name = text_member(call->params, "newName");
    if (name == NULL) {
        refuse_call(call, INVALID_PARAMETERS, "this needs a new name");
        return;
    }
    /* A file that is not open may have changed since it was read. */
    if (call->analysis != NULL) {
        call->analysis = analyse_file(call->files, call->analysis->path);
        call->source = analysed_source(call->analysis, call->document->identity);
    }
    const Mention *const mention = mention_to_rename(call);
    if (mention == NULL)
        return;
    const References references =
        find_references(call->files, project_of(call->workspace, call->files), call->analysis, mention);
    const Renaming renaming = rename_references(call->files, &references, name);
    if (renaming.refusal != NULL) {
        refuse_call(call, REQUEST_FAILED, renaming.refusal);
        return;
    }
    Json *const changes = json_add_object(json_add_object(call->reply, "result"), "changes");
    for (size_t i = 0; i < references.places.count; i++)
        add_text_edit(call, changes, references.places.items[i]->identity, renaming.edits[i]);
}

/* One edit, from the first line that differs to the last, so that the cursor stays if it can. */
void answer_formatting(Call *call)
{
    const char *const tidy = format_source(compilation_within(call->files), call->source);
    if (tidy == NULL)
        return;
    const EditorText *const old = call->document->text;
    const char *const text = as_typed(call, tidy);
    Json *const edits = json_add_list(call->reply, "result");
    if (strcmp(text, old->text) == 0)
        return;
    size_t start = 0, old_end = old->length, end = strlen(text);
    for (size_t at = 0; text[at] == old->text[at]; at++)
        start = text[at] == '\n' ? at + 1 : start;
    for (size_t a = old_end, b = end; a > start && b > start && old->text[--a] == text[--b];) {
        if (text[b] == '\n') {
            old_end = a + 1;
            end = b + 1;
        }
    }
    Json *const edit = json_add_object(edits, NULL), *const range = json_add_object(edit, "range");
    add_position(range, "start", old, start);
    add_position(range, "end", old, old_end);
    json_add_text(edit, "newText", arena_copy(call->arena, text + start, end - start));
}
