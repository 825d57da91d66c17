/* Runs the examples that rules declare or inherit. */
#include "odds/example.h"
#include "ops/compile.h"
#include "ops/operation.h"

static bool is_inside(Span inner, Span outer)
{
    return inner.source == outer.source && inner.start >= outer.start && inner.start < outer.end;
}

/* Whether a variant or scenario leans on the file that holds the example. */
static bool is_inherited(const ResolvedRules *resolved, Span example)
{
    bool is_past = false;
    EACH (const SyntaxFile, file, resolved->files) {
        if (is_past && file->header != NULL && file->header->kind != NODE_RULES)
            return true;
        is_past |= file->source == example.source;
    }
    return false;
}

/* A failure inside the rules is shown with the example that led to it. */
static void report_failure(Compilation *c, const Ruleset *rules, const RrModule *module, int32_t index,
                           const RrError *error)
{
    const RrExampleInfo *example = &module->examples[index];
    Span whole = rules->examples.items[index]->node->span;
    Span start = site_span(rules, module, example->site);
    Span place = error->site != 0 ? site_span(rules, module, error->site) : start;
    Diagnostic *failure = report_error(c, place, "example \"%s\" fails: %s", example->name, error->message);
    if (error->hint[0] != '\0')
        add_hint(c, failure, "%s", error->hint);
    if (error->other_site != 0)
        add_note(c, failure, site_span(rules, module, error->other_site), "%s",
                 error->kind == RR_ERROR_EXPECTATION ? "it was given to this" : "see this too");
    if (is_inherited(rules->resolved, whole))
        add_hint(c, failure, "if you meant to change this, add to your variant: remove example \"%s\"",
                 example->name);
    if (!is_inside(place, whole))
        add_note(c, failure, start, "the example is here");
}

static int32_t count_failures(Compilation *c, const Ruleset *rules, const RrModule *module)
{
    int32_t failed = 0;
    begin_activity(c, RR_CALCULATING, "examples", (uint64_t)module->example_count);
    for (int32_t i = 0; i < module->example_count; i++) {
        const RrError error = rr_run_example(c->arena, module, i, c->progress);
        c->progress->done++;
        stop_if_cancelled(c);
        if (error.kind != RR_ERROR_NONE) {
            report_failure(c, rules, module, i, &error);
            failed++;
        }
    }
    return failed;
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

    const int32_t failed = count_failures(c, rules, module), passed = module->example_count - failed;
    Text text = {.arena = c->arena};
    add_diagnostics(&text, c, false, op->host->colours_text);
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
