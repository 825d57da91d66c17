/* Runs an operation's work, and keeps its result apart from the memory that it worked in. */
#include "ops/operation.h"

#include "libraries/json_text.h"
#include "libraries/unicode.h"
#include "support/files.h"

#include <string.h>

struct Outbox {
    RamrodResult result; /* First, so that a result leads back to its memory. */
    Arena *arena;        /* NULL for a result that took none. */
    LIST(RamrodFile) files;
    LIST(RamrodMessage) messages;
    Text report;
};

#define NO_MEMORY "out of memory; one set of rules may take up to 900 MB"
_Static_assert(ARENA_LIMIT_MEGABYTES == 900, "the message states the limit");

static const Outbox OUT_OF_MEMORY = {
    .result = {.status = RAMROD_OUT_OF_MEMORY,
               .messages = &(const RamrodMessage){.is_error = true, .text = NO_MEMORY},
               .message_count = 1,
               .report = "ramrod: error: " NO_MEMORY "\n"}};
static const Outbox CANCELLED = {.result = {.status = RAMROD_CANCELLED, .report = ""}};

typedef struct {
    Operation op;
    Arena *home;
    OperationWork *work;
    const void *request;
} Run;

static void run_work(void *context)
{
    Run *const run = context;
    Operation *const op = &run->op;
    op->arena = arena_new(run->home);
    Arena *const kept = arena_new(op->arena);
    Outbox *const outbox = op->outbox = NEW(kept, Outbox);
    outbox->arena = outbox->report.arena = kept;
    op->c = compilation_new(op->arena);
    op->c->progress = &op->progress;
    const RamrodFiles overlay = op->host->overlay;
    for (size_t i = 0; i < overlay.count; i++)
        overlay_file(op->c, overlay.items[i].path, overlay.items[i].bytes, overlay.items[i].length);

    op->c->outputs = word_list(op->host->outputs);
    const char *const encoding = op->c->encoding = op->host->encoding;

    if (encoding != NULL && !text_add_decoded(&(Text){.arena = op->arena}, encoding, "", 0))
        outbox->result.status =
            refuse(op, "iconv --list names them all, such as windows-1250, koi8-r and macintosh",
                   "there is no encoding called \"%s\"", encoding);
    else
        outbox->result.status = run->work(op, run->request);
    outbox->result.files = (RamrodFiles){outbox->files.items, outbox->files.count};
    outbox->result.messages = outbox->messages.items;
    outbox->result.message_count = outbox->messages.count;
    outbox->result.report = text_string(&outbox->report);
    arena_detach(kept);
}

const RamrodResult *run_operation_in(Arena *home, const RamrodHost *host, OperationWork *work,
                                     const void *request)
{
    Run run = {
        .op = {.host = host, .progress = {.label = "", .watch = host->watch, .context = host->context}},
        .home = home,
        .work = work,
        .request = request};
    const WorkEnding ending = home != NULL ? arena_run(home, run_work, &run) : WORK_OUT_OF_MEMORY;
    arena_free(run.op.arena);
    if (ending == WORK_FINISHED)
        return &run.op.outbox->result;
    return ending == WORK_CANCELLED ? &CANCELLED.result : &OUT_OF_MEMORY.result;
}

const RamrodResult *run_operation(const RamrodHost *host, OperationWork *work, const void *request)
{
    Arena *const home = arena_new(NULL);
    const RamrodResult *const result = run_operation_in(home, host, work, request);
    arena_free(home);
    return result;
}

void ramrod_result_free(const RamrodResult *result)
{
    if (result != NULL)
        arena_free(((const Outbox *)result)->arena);
}

void give_answer(Operation *op, RamrodFormat format, const char *text)
{
    op->outbox->result.answers[format] = arena_text(op->outbox->arena, text);
}

void give_json(Operation *op, const Json *json)
{
    op->outbox->result.answers[RAMROD_JSON] = json_to_text(op->outbox->arena, json, JSON_INDENTED);
}

void give_file(Operation *op, RamrodFile file)
{
    Arena *const kept = op->outbox->arena;
    const RamrodFile copy = {arena_text(kept, file.path), arena_copy(kept, file.bytes, file.length),
                             file.length};
    PUSH(kept, op->outbox->files, copy);
}

void give_failed_game(Operation *op, uint64_t number)
{
    op->outbox->result.failed_game = number;
}

static RamrodPlace place_of(Arena *kept, Span span)
{
    if (span.source == NULL)
        return (RamrodPlace){0};
    const Position start = span_position(span), end = span_position((Span){span.source, span.end, span.end});
    return (RamrodPlace){arena_text(kept, span.source->path), start.line, start.column, end.line, end.column};
}

static RamrodMessage message_of(Arena *kept, const Diagnostic *diagnostic)
{
    RamrodRemark *const remarks = NEW_ARRAY(kept, RamrodRemark, diagnostic->remarks.count);
    for (size_t i = 0; i < diagnostic->remarks.count; i++) {
        const Remark *const remark = &diagnostic->remarks.items[i];
        remarks[i] = (RamrodRemark){place_of(kept, remark->span), arena_text(kept, remark->text)};
    }
    return (RamrodMessage){.is_error = diagnostic->severity == SEVERITY_ERROR,
                           .name = arena_text(kept, diagnostic->name),
                           .place = place_of(kept, diagnostic->span),
                           .text = arena_text(kept, diagnostic->message),
                           .remarks = remarks,
                           .remark_count = diagnostic->remarks.count};
}

void give_messages(Operation *op, Compilation *c, Giving giving)
{
    Outbox *const outbox = op->outbox;
    if (giving != GIVE_UNREPORTED)
        add_diagnostics(&outbox->report, c, giving == GIVE_ALL, op->host->colours_report);
    EACH (const Diagnostic, diagnostic, c->diagnostics) {
        if (giving != GIVE_ERRORS || diagnostic->severity == SEVERITY_ERROR)
            PUSH(outbox->arena, outbox->messages, message_of(outbox->arena, diagnostic));
    }
    c->diagnostics.count = c->error_count = c->warning_count = 0;
    c->reported = (Table){0};
}

void give_misreadings(Operation *op, Compilation *c)
{
    static const char *const names[] = {"two-readings", "listed-twice", "shared-name", "outdated-plan",
                                        "open-choice"};
    size_t kept = 0;
    EACH (Diagnostic, warning, c->diagnostics) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (warning->name != NULL && strcmp(warning->name, names[i]) == 0)
                c->diagnostics.items[kept++] = warning;
        }
    }
    c->diagnostics.count = c->warning_count = kept;
    give_messages(op, c, GIVE_ALL);
}

RamrodStatus fail(Operation *op, Compilation *c)
{
    give_messages(op, c, GIVE_ERRORS);
    return RAMROD_FAILED;
}

RamrodStatus refuse(Operation *op, const char *hint, const char *format, ...)
{
    Compilation *const c = compilation_within(op->c);
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *const error = report_error(c, (Span){0}, "%s", arena_vformat(c->arena, format, arguments));
    va_end(arguments);
    if (hint != NULL)
        add_hint(c, error, "%s", hint);
    return fail(op, c);
}

void give_warning(Operation *op, const char *format, ...)
{
    Compilation *const c = compilation_within(op->c);
    va_list arguments;
    va_start(arguments, format);
    report_warning(c, NULL, (Span){0}, "%s", arena_vformat(c->arena, format, arguments));
    va_end(arguments);
    give_messages(op, c, GIVE_ALL);
}

void give_file_message(Operation *op, Severity severity, const char *path, int32_t line, const char *text,
                       const char *hint)
{
    Outbox *const outbox = op->outbox;
    RamrodRemark *const remark = NEW(outbox->arena, RamrodRemark);
    remark->text = arena_text(outbox->arena, hint);
    const RamrodMessage message = {.is_error = severity == SEVERITY_ERROR,
                                   .place = {arena_text(outbox->arena, path), line, 1, line, 1},
                                   .text = arena_text(outbox->arena, text),
                                   .remarks = remark,
                                   .remark_count = hint != NULL};
    PUSH(outbox->arena, outbox->messages, message);
    const char *const error = op->host->colours_report ? "\033[1;31merror:\033[0m" : "error:";
    text_format(&outbox->report, "%s%s: %s %s\n", path, line > 0 ? arena_format(op->arena, ":%d", line) : "",
                message.is_error ? error : "warning:", text);
    if (hint != NULL)
        text_format(&outbox->report, "      = %s\n", hint);
}

/* With no capacity, the list is copied before anything is added to it. */
StringList word_list(RamrodWords words)
{
    return (StringList){.items = (const char **)words.items, .count = words.count};
}

RulesRequest rules_request(RamrodRules rules)
{
    return (RulesRequest){rules.path, word_list(rules.variants), word_list(rules.settings)};
}
