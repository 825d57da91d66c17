/* Finds the errors in rules, and what the proofreader doubts. */
#include "ops/armies.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "proofread/proofread.h"
#include "support/files.h"

typedef struct {
    Operation *op;
    const RamrodCheckRequest *request;
    size_t errors, warnings;
    Table said;
} Check;

static Json *add_place(Json *list, Span span)
{
    Json *const entry = json_add_object(list, NULL);
    json_add_text(entry, "file", span.source != NULL ? span.source->path : NULL);
    if (span.source == NULL) {
        json_add_null(entry, "line");
        json_add_null(entry, "column");
    } else {
        json_add_whole(entry, "line", span_position(span).line);
        json_add_whole(entry, "column", span_position(span).column);
    }
    return entry;
}

static void add_message(Json *messages, const Diagnostic *diagnostic)
{
    Json *const entry = add_place(messages, diagnostic->span);
    json_add_text(entry, "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
    json_add_text(entry, "name", diagnostic->name);
    json_add_text(entry, "message", diagnostic->message);
    Json *const notes = json_add_list(entry, "notes");
    for (size_t i = 0; i < diagnostic->remarks.count; i++)
        json_add_text(add_place(notes, diagnostic->remarks.items[i].span), "message",
                      diagnostic->remarks.items[i].text);
}

/* Files that lean on one base would each repeat what is wrong with it. */
static void drop_repeats(Check *check, Compilation *c)
{
    Arena *const arena = check->op->arena;
    size_t kept = 0;
    EACH (Diagnostic, diagnostic, c->diagnostics) {
        const Source *const source = diagnostic->span.source;
        char *const key =
            arena_format(arena, "%s %u %s", source != NULL ? file_identity(c->arena, source->path) : "",
                         diagnostic->span.start, diagnostic->message);
        if (table_get(&check->said, key) == NULL)
            c->diagnostics.items[kept++] = diagnostic;
        else
            --*(diagnostic->severity == SEVERITY_ERROR ? &c->error_count : &c->warning_count);
        table_put(arena, &check->said, key, key);
    }
    c->diagnostics.count = kept;
}

static void check_file(Check *check, const char *path, Json *messages)
{
    const RamrodCheckRequest *const request = check->request;
    Compilation *const c = compilation_within(check->op->c);
    const RulesRequest wanted = rules_request((RamrodRules){path, request->variants, request->settings});
    const Ruleset *const rules = compile_rules(c, &wanted, &(CheckOptions){.with_armies = true});
    if (rules != NULL) {
        proofread(c, rules);
        check_armies(c, rules);
    }
    if (rules != NULL && request->formats[RAMROD_TEXT])
        give_answer(check->op, RAMROD_TEXT, flat_text(c, rules->resolved));

    drop_repeats(check, c);
    for (size_t i = 0; request->formats[RAMROD_JSON] && i < c->diagnostics.count; i++)
        add_message(messages, c->diagnostics.items[i]);
    check->errors += c->error_count;
    check->warnings += c->warning_count;
    give_messages(check->op, c, request->formats[RAMROD_JSON] ? GIVE_UNREPORTED : GIVE_ALL);
    compilation_free(c);
}

static RamrodStatus check_files(Operation *op, const void *context)
{
    Check check = {.op = op, .request = context};
    const RamrodWords paths = check.request->paths;
    if (check.request->formats[RAMROD_TEXT] && paths.count > 1)
        return refuse(op, NULL, "--flat prints one file of rules, so it takes one file");
    Json *const messages = json_new(op->arena, JSON_KIND_LIST);
    for (size_t i = 0; i < paths.count; i++)
        check_file(&check, paths.items[i], messages);

    if (check.request->formats[RAMROD_JSON]) {
        Json *const json = json_new(op->arena, JSON_KIND_OBJECT);
        json_add_whole(json, "errors", (int64_t)check.errors);
        json_add_whole(json, "warnings", (int64_t)check.warnings);
        json_add_list(json, "messages")->members = messages->members;
        give_json(op, json);
    }
    return check.errors > 0 ? RAMROD_FAILED : RAMROD_DONE;
}

const RamrodResult *ramrod_check(const RamrodHost *host, const RamrodCheckRequest *request)
{
    return run_operation(host, check_files, request);
}
