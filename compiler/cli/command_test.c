/* ramrod test: runs the examples in rules files. */
#include "cli/output.h"
#include "odds/example.h"
#include "ops/compile.h"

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

static ExitStatus run_examples(Compilation *c, const char *path, const Ruleset *rules)
{
    if (rules->examples.count == 0) {
        printf("%s: no examples\n", path);
        return EXIT_OK;
    }
    const RrModule *module = load_rules(c, rules, SHORT_JOB);
    if (module == NULL)
        return print_errors(c);
    int32_t failed = 0;
    for (int32_t i = 0; i < module->example_count; i++) {
        RrError error = rr_run_example(module, i, NULL);
        if (error.kind != RR_ERROR_NONE) {
            report_failure(c, rules, module, i, &error);
            failed++;
        }
    }
    old_print_diagnostics(c, stdout, false, wants_colour(stdout));
    int32_t passed = module->example_count - failed;
    printf("%s: %d example%s passed", path, passed, passed == 1 ? "" : "s");
    if (failed > 0)
        printf(", %d failed", failed);
    putchar('\n');
    return failed > 0 ? EXIT_NEGATIVE : EXIT_OK;
}

static ExitStatus test_file(const Invocation *call, Compilation *c, const char *path)
{
    RulesRequest request = old_rules_request(call, path);
    const Ruleset *rules = compile_rules(c, &request, &(CheckOptions){.with_examples = true});
    return rules != NULL ? run_examples(c, path, rules) : print_errors(c);
}

static ExitStatus run_test(Invocation *call)
{
    return for_each_file(call, test_file);
}

const Command test_command = {
    .name = "test",
    .operands = "FILE...",
    .summary = "run the examples that rules declare or inherit",
    .details = "Each failure is shown with its line, what was expected and what was found.\n"
               "The exit status is 1 if any example fails.",
    .example = "ramrod test rules/duel.rules",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .reads_rules = true,
    .run = run_test,
};
