/* ramrod check: reports the errors in rules, and what the proofreader doubts. */
#include "cli/compile.h"
#include "cli/output.h"
#include "proofread/proofread.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const Invocation *call;
    json_t *messages; /* NULL without --json. */
    size_t errors, warnings;
    Table said;
} Check;

static json_t *place_json(Span span)
{
    if (span.source == NULL)
        return json_pack("{snsnsn}", "file", "line", "column");
    Position position = span_position(span);
    return json_pack("{sosisi}", "file", json_words(span.source->path), "line", position.line, "column",
                     position.column);
}

static json_t *diagnostic_json(const Diagnostic *diagnostic)
{
    json_t *notes = json_array();
    for (size_t i = 0; i < diagnostic->remarks.count; i++) {
        json_t *note = place_json(diagnostic->remarks.items[i].span);
        json_object_set_new(note, "message", json_words(diagnostic->remarks.items[i].text));
        json_array_append_new(notes, note);
    }
    json_t *entry = place_json(diagnostic->span);
    json_object_update_new(entry, json_pack("{ssss?soso}", "severity",
                                            diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                                            "name", diagnostic->name, "message",
                                            json_words(diagnostic->message), "notes", notes));
    return entry;
}

/* Files that lean on one base would each repeat what is wrong with it. */
static void drop_repeats(Check *check, Compilation *c)
{
    Arena *arena = check->call->arena;
    size_t kept = 0;
    EACH (Diagnostic, diagnostic, c->diagnostics) {
        const Source *source = diagnostic->span.source;
        char path[PATH_MAX] = "";
        if (source != NULL && realpath(source->path, path) == NULL)
            snprintf(path, sizeof path, "%s", source->path);
        char *key = arena_format(arena, "%s %u %s", path, diagnostic->span.start, diagnostic->message);
        if (table_get(&check->said, key) == NULL)
            c->diagnostics.items[kept++] = diagnostic;
        else
            --*(diagnostic->severity == SEVERITY_ERROR ? &c->error_count : &c->warning_count);
        table_put(arena, &check->said, key, key);
    }
    c->diagnostics.count = kept;
}

static void check_file(Check *check, const char *path)
{
    Compilation *c = compilation_new();
    RulesRequest request = rules_request(check->call, path);
    const Ruleset *rules = compile_rules(c, &request, NULL);
    if (rules != NULL)
        proofread(c, rules);
    if (rules != NULL && has_option(check->call, "flat"))
        fputs(flat_text(c, rules->resolved), stdout);

    drop_repeats(check, c);
    if (check->messages == NULL) {
        print_diagnostics(c, stderr, true, wants_colour(stderr));
    } else {
        EACH (Diagnostic, diagnostic, c->diagnostics)
            json_array_append_new(check->messages, diagnostic_json(diagnostic));
    }
    check->errors += c->error_count;
    check->warnings += c->warning_count;
    compilation_free(c);
}

static ExitStatus run_check(const Invocation *call)
{
    if (has_option(call, "flat") && (call->operands.count > 1 || has_option(call, "json")))
        return print_error("--flat prints one file of rules, so it takes one file and no --json");
    Check check = {.call = call, .messages = has_option(call, "json") ? json_array() : NULL};
    EACH (const char, path, call->operands)
        check_file(&check, path);

    if (check.messages != NULL)
        print_json(json_pack("{sIsIso}", "errors", (json_int_t)check.errors, "warnings",
                             (json_int_t)check.warnings, "messages", check.messages));
    else if (check.errors + check.warnings == 0 && is_terminal(stderr))
        fputs("No errors or warnings.\n", stderr);
    if (check.errors > 0)
        return EXIT_ERROR;
    return check.warnings > 0 && has_option(call, "strict") ? EXIT_NEGATIVE : EXIT_OK;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "find the mistakes in rules, and warn of what looks like one",
    .details = "A comment such as `# allow: NAME` silences a warning where you mean what you wrote.",
    .example = "ramrod check club.rules --strict",
    .options =
        (const CommandOption[]){
            {"strict", NULL, "exit with 1 if there are warnings", 0, false},
            {"flat", NULL, "print the rules in force, after variants, as one file", 0, false},
            {"json", NULL, "give the messages as JSON, for an editor", 0, false},
            {0},
        },
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_check,
};
