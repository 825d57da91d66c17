/* Runs the examples that rules declare or inherit. */
#include "odds/example.h"
#include "ops/compile.h"
#include "ops/operation.h"
#include "ops/test_causes.h"
#include "resolve/restate.h"

static bool is_inside(Span inner, Span outer)
{
    return inner.source == outer.source && inner.start >= outer.start && inner.start < outer.end;
}

static bool starts_at(void *span, const Node *node)
{
    const Span *const start = span;
    return (node->kind == NODE_EXPECT || node->kind == NODE_ODDS) && node->span.source == start->source &&
           node->span.start == start->start;
}

/* A failure inside the rules is shown with the example that led to it. */
static Diagnostic *report_failure(Compilation *c, const Ruleset *rules, const RrModule *module, int32_t index,
                                  const RrError *error)
{
    const RrExampleInfo *example = &module->examples[index];
    const Node *const whole = rules->examples.items[index]->node;
    Span start = site_span(rules, module, example->site);
    Span place = error->site != 0 ? site_span(rules, module, error->site) : start;
    Diagnostic *failure = report_error(c, place, "example \"%s\" fails: %s", example->name, error->message);
    if (error->hint[0] != '\0')
        add_hint(c, failure, "%s", error->hint);
    if (error->other_site != 0)
        add_note(c, failure, site_span(rules, module, error->other_site), "%s",
                 error->kind == RR_ERROR_EXPECTATION ? "it was given to this" : "see this too");
    if (!is_inside(place, whole->span))
        add_note(c, failure, start, "the example is here");
    return failure;
}

/* Says what has made an inherited example fail, and how to make it true again. */
static void explain_failure(Compilation *c, const ResolvedRules *rules, const Failure *failure,
                            Diagnostic *message)
{
    const Node *const example = failure->example;
    if (failure->statement != NULL)
        add_note(c, message, failure->statement->span, "this change makes it fail");
    if (failure->setting != NULL)
        add_hint(c, message, "it passes without --set %s", failure->setting);
    if (failure->setting != NULL || !is_inherited(rules, example->span))
        return;
    add_hint(c, message, "if you meant to change this, add to your variant: remove example \"%s\"",
             example->name.text);
    const Node *const line = find_node(example, starts_at, &message->span);
    if (line != NULL)
        add_hint(c, message, "or give the new answer in: restate example \"%s\" { %s }", example->name.text,
                 lines_to_restate(c->arena, example, line));
}

static int32_t count_failures(Compilation *c, const RulesRequest *request, const Ruleset *rules,
                              const RrModule *module)
{
    FailureList failures = {0};
    LIST(Diagnostic *) messages = {0};
    begin_activity(c, RR_CALCULATING, "examples", (uint64_t)module->example_count);
    for (int32_t i = 0; i < module->example_count; i++) {
        const RrError error = rr_run_example(c->arena, module, i, c->progress);
        c->progress->done++;
        stop_if_cancelled(c);
        if (error.kind == RR_ERROR_NONE)
            continue;
        Failure *const failure = NEW(c->arena, Failure);
        failure->example = rules->examples.items[i]->node;
        PUSH(c->arena, failures, failure);
        PUSH(c->arena, messages, report_failure(c, rules, module, i, &error));
    }
    find_failure_causes(c, request, rules->resolved, failures);
    for (size_t i = 0; i < failures.count; i++)
        explain_failure(c, rules->resolved, failures.items[i], messages.items[i]);
    return (int32_t)failures.count;
}

static RamrodStatus run_examples(Operation *op, const void *context)
{
    Compilation *const c = op->c;
    const RulesRequest wanted = rules_request(((const RamrodTestRequest *)context)->rules);
    const Ruleset *const rules = compile_rules(c, &wanted, &(CheckOptions){.with_examples = true});
    if (rules != NULL && rules->examples.count == 0) {
        give_answer(op, RAMROD_TEXT, arena_format(c->arena, "%s: no examples\n", wanted.path));
        return RAMROD_DONE;
    }
    const RrModule *const module = rules != NULL ? load_rules(c, rules, SHORT_JOB) : NULL;
    if (module == NULL)
        return fail(op, c);

    const int32_t failed = count_failures(c, &wanted, rules, module), passed = module->example_count - failed;
    Text text = {.arena = c->arena};
    /* A warning may say why an example failed. */
    add_diagnostics(&text, c, failed > 0, op->host->colours_text);
    text_format(&text, "%s: %d example%s passed", wanted.path, passed, passed == 1 ? "" : "s");
    if (failed > 0)
        text_format(&text, ", %d failed", failed);
    text_add(&text, "\n");
    give_answer(op, RAMROD_TEXT, text.bytes);
    give_messages(op, c, GIVE_UNREPORTED);
    return failed > 0 ? RAMROD_NEGATIVE : RAMROD_DONE;
}

const RamrodResult *ramrod_test(const RamrodHost *host, const RamrodTestRequest *request)
{
    return run_operation(host, run_examples, request);
}
