/* Starts and ends a compilation, and collects its errors and warnings. */
#include "support/compilation.h"

Compilation *compilation_new(Arena *parent)
{
    Arena *const arena = arena_new(parent);
    Compilation *const c = NEW(arena, Compilation);
    c->arena = arena;
    return c;
}

void share_surroundings(Compilation *c, const Compilation *other)
{
    c->progress = other->progress;
    c->overlay = other->overlay;
    c->outputs = other->outputs;
    c->encoding = other->encoding;
}

Compilation *compilation_within(const Compilation *outer)
{
    Compilation *const c = compilation_new(outer->arena);
    share_surroundings(c, outer);
    return c;
}

void compilation_free(Compilation *c)
{
    if (c != NULL)
        arena_free(c->arena);
}

void begin_activity(const Compilation *c, RrActivity activity, const char *label, uint64_t total)
{
    if (c->progress == NULL)
        return;
    c->progress->activity = activity;
    c->progress->label = label;
    c->progress->done = 0;
    c->progress->total = total;
    stop_if_cancelled(c);
}

void stop_if_cancelled(const Compilation *c)
{
    if (!rr_may_go_on(c->progress))
        arena_abandon(c->arena, WORK_CANCELLED);
}

static Diagnostic *report(Compilation *c, Diagnostic wanted)
{
    Diagnostic *diagnostic = NEW(c->arena, Diagnostic);
    *diagnostic = wanted;
    if (wanted.severity == SEVERITY_WARNING && span_allows(wanted.span, wanted.name))
        return diagnostic;
    const char *path = wanted.span.source != NULL ? wanted.span.source->path : "";
    const char *key = arena_format(c->arena, "%s:%u:%s", path, wanted.span.start, wanted.message);
    if (table_get(&c->reported, key) != NULL)
        return diagnostic;
    table_put(c->arena, &c->reported, key, diagnostic);
    PUSH(c->arena, c->diagnostics, diagnostic);
    if (wanted.severity == SEVERITY_ERROR)
        c->error_count++;
    else
        c->warning_count++;
    return diagnostic;
}

Diagnostic *report_error(Compilation *c, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(c->arena, format, arguments);
    va_end(arguments);
    return report(c, (Diagnostic){.severity = SEVERITY_ERROR, .span = span, .message = message});
}

Diagnostic *report_warning(Compilation *c, const char *name, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(c->arena, format, arguments);
    va_end(arguments);
    return report(c,
                  (Diagnostic){.severity = SEVERITY_WARNING, .name = name, .span = span, .message = message});
}

void add_hint(Compilation *c, Diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Remark hint = {.text = arena_vformat(c->arena, format, arguments)};
    va_end(arguments);
    PUSH(c->arena, diagnostic->remarks, hint);
}

void add_note(Compilation *c, Diagnostic *diagnostic, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Remark note = {.span = span, .text = arena_vformat(c->arena, format, arguments)};
    va_end(arguments);
    PUSH(c->arena, diagnostic->remarks, note);
}

bool has_errors(const Compilation *c)
{
    return c->error_count > 0;
}
