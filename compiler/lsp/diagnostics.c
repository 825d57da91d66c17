/* A document's messages, and their quick fixes. */
#include "lsp/call.h"

#include <string.h>

enum { MOST_PUBLISHED = 200, MOST_FROM_OTHER_FILES = 5, MOST_FIXED_AT_ONCE = 4 };

static void add_diagnostic(Call *call, Json *list, const Diagnostic *diagnostic, Span shown_at)
{
    const Span span = diagnostic->span;
    const bool is_elsewhere = span.source != NULL && !same_source(span.source, call->source);
    Json *const item = json_add_object(list, NULL);
    add_range(item, "range", call->document->text, shown_at);
    json_add_whole(item, "severity", diagnostic->severity == SEVERITY_ERROR ? 1 : 2);
    json_add_text(item, "source", "ramrod");
    if (diagnostic->name != NULL)
        json_add_text(item, "code", diagnostic->name);
    Json *const related = json_add_list(item, "relatedInformation");
    Text message = {.arena = call->arena};
    if (is_elsewhere)
        text_format(&message, "in %s: ", span_place(call->arena, span));
    if (span_landmark(span) != NULL)
        text_format(&message, "%s: ", span_landmark(span));
    text_add(&message, diagnostic->message);
    for (size_t i = !is_elsewhere; i <= diagnostic->remarks.count; i++) {
        const Remark remark = i > 0 ? diagnostic->remarks.items[i - 1] : (Remark){span, diagnostic->message};
        const char *const identity = analysed_identity(call->analysis, remark.span.source);
        if (identity != NULL) {
            Json *const note = json_add_object(related, NULL);
            add_location(call, note, "location", identity, remark.span);
            json_add_text(note, "message", remark.text);
        }
        if (i > 0 && identity == NULL)
            text_format(&message, "\n%s", remark.text);
        else if (i > 0 && !call->client->takes_related_places)
            text_format(&message, "\n%s (%s)", remark.text, span_place(call->arena, remark.span));
    }
    json_add_text(item, "message", text_string(&message));
}

static Span place_in_document(const Call *call, const Diagnostic *diagnostic)
{
    Span span = diagnostic->span;
    for (size_t i = 0; !same_source(span.source, call->source) && i < diagnostic->remarks.count; i++)
        span = diagnostic->remarks.items[i].span;
    return same_source(span.source, call->source) ? span : (Span){0};
}

/* Where the document's first statement names its base, or else itself. Nowhere if it is only a part. */
static Span own_header(const Call *call)
{
    const Ruleset *const rules = call->analysis->rules;
    const Node *const header = rules != NULL ? rules->resolved->header : NULL;
    if (header == NULL || !same_source(header->span.source, call->source))
        return (Span){0};
    return header->value != NULL ? header->value->span : header->span;
}

void add_diagnostics_of_document(Call *call, Json *list)
{
    if (call->analysis == NULL)
        return;
    size_t from_others = 0;
    EACH (const Diagnostic, diagnostic, call->analysis->c->diagnostics) {
        Span span = place_in_document(call, diagnostic);
        /* An error anywhere keeps the rules from running, so it is shown at the top. */
        if (span.source == NULL && diagnostic->severity == SEVERITY_ERROR &&
            from_others++ < MOST_FROM_OTHER_FILES)
            span = own_header(call);
        if ((span.source != NULL || diagnostic->span.source == NULL) && list->members.count < MOST_PUBLISHED)
            add_diagnostic(call, list, diagnostic, span);
    }
}

static void add_fixes(Call *call, Json *actions, const Diagnostic *diagnostic)
{
    const FixList fixes = quick_fixes(call->files, call->analysis, diagnostic);
    for (size_t i = 0; i < fixes.count; i++) {
        Json *const action = json_add_object(actions, NULL);
        json_add_text(action, "title", fixes.items[i].title);
        json_add_text(action, "kind", "quickfix");
        add_diagnostic(call, json_add_list(action, "diagnostics"), diagnostic, diagnostic->span);
        add_text_edit(call, json_add_object(json_add_object(action, "edit"), "changes"),
                      call->document->identity, fixes.items[i].edit);
    }
}

void answer_code_action(Call *call)
{
    const Json *const range = json_member(call->params, "range", JSON_KIND_OBJECT);
    const EditorText *const text = call->document->text;
    size_t first = 0, last = 0;
    if (!read_position(text, json_member(range, "start", JSON_KIND_OBJECT), &first) ||
        !read_position(text, json_member(range, "end", JSON_KIND_OBJECT), &last)) {
        refuse_call(call, INVALID_PARAMETERS, "this needs a range");
        return;
    }
    const uint32_t start = source_offset(call->arena, text, call->source, first);
    const uint32_t end = source_offset(call->arena, text, call->source, last);
    Json *const actions = json_add_list(call->reply, "result");
    for (size_t i = 0, tried = 0; call->analysis != NULL && i < call->analysis->c->diagnostics.count; i++) {
        const Diagnostic *const diagnostic = call->analysis->c->diagnostics.items[i];
        const Span span = diagnostic->span;
        if (same_source(span.source, call->source) && span.start <= end && span.end >= start &&
            tried++ < MOST_FIXED_AT_ONCE)
            add_fixes(call, actions, diagnostic);
    }
}
