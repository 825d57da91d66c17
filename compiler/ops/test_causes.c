#include "ops/test_causes.h"

#include "odds/example.h"
#include "ops/compile.h"
#include "ops/operation.h"

#include <string.h>

/* Each trial compiles the rules again. */
enum { MOST_TRIALS = 80 };

typedef enum { NOT_RUN, PASSES, FAILS } Verdict;

typedef struct {
    Compilation *c;
    const RulesRequest *request;
    FailureList failures;
    int32_t trials;
} Search;

static bool is_explained(const Failure *failure)
{
    return failure->statement != NULL || failure->setting != NULL;
}

static bool may_go_on(const Search *search)
{
    EACH (const Failure, failure, search->failures) {
        if (!is_explained(failure))
            return search->trials < MOST_TRIALS;
    }
    return false;
}

/* A verdict for each failure. */
static Verdict *run_trial(Search *search, const RulesRequest *request, NodeList left_out)
{
    Verdict *const verdicts = NEW_ARRAY(search->c->arena, Verdict, search->failures.count);
    Compilation *const c = compilation_within(search->c);
    const ResolvedRules *const resolved = resolve_without(c, request, left_out);
    const Ruleset *const rules =
        has_errors(c) ? NULL : check_rules(c, resolved, &(CheckOptions){.with_examples = true});
    const RrModule *const module = rules != NULL && rules->is_sound ? load_rules(c, rules, SHORT_JOB) : NULL;
    search->trials += module != NULL;
    for (int32_t i = 0; module != NULL && i < module->example_count; i++) {
        for (size_t j = 0; j < search->failures.count; j++) {
            const Failure *const failure = search->failures.items[j];
            if (!is_explained(failure) &&
                strcmp(rules->examples.items[i]->name.key, failure->example->name.key) == 0)
                verdicts[j] =
                    rr_run_example(c->arena, module, i, c->progress).kind == RR_ERROR_NONE ? PASSES : FAILS;
        }
    }
    compilation_free(c);
    stop_if_cancelled(search->c);
    return verdicts;
}

static void undo_each_setting(Search *search)
{
    const StringList settings = search->request->settings;
    for (size_t i = 0; i < settings.count && may_go_on(search); i++) {
        RulesRequest request = {.path = search->request->path, .variants = search->request->variants};
        for (size_t j = 0; j < settings.count; j++) {
            if (j != i)
                PUSH(search->c->arena, request.settings, settings.items[j]);
        }
        const Verdict *const verdicts = run_trial(search, &request, (NodeList){0});
        for (size_t j = 0; j < search->failures.count; j++) {
            if (verdicts[j] == PASSES)
                search->failures.items[j]->setting = settings.items[i];
        }
    }
}

static void undo_each(Search *search, NodeList changes)
{
    for (size_t i = 0; i < changes.count && may_go_on(search); i++) {
        const Verdict *const verdicts =
            run_trial(search, search->request, (NodeList){.items = &changes.items[i], .count = 1});
        for (size_t j = 0; j < search->failures.count; j++) {
            if (verdicts[j] == PASSES)
                search->failures.items[j]->statement = changes.items[i];
        }
    }
}

/* Where two changes would each fail an example, to undo either is not enough. */
static void make_each(Search *search, NodeList changes)
{
    const Verdict *const with_none = may_go_on(search) ? run_trial(search, search->request, changes) : NULL;
    for (size_t i = 0; i < changes.count && may_go_on(search); i++) {
        NodeList others = {0};
        for (size_t j = 0; j < changes.count; j++) {
            if (j != i)
                PUSH(search->c->arena, others, changes.items[j]);
        }
        const Verdict *const verdicts = run_trial(search, search->request, others);
        for (size_t j = 0; j < search->failures.count; j++) {
            if (with_none[j] == PASSES && verdicts[j] == FAILS)
                search->failures.items[j]->statement = changes.items[i];
        }
    }
}

/* Other declarations do nothing until one of these uses them. */
static bool alters_play(const Node *statement)
{
    if (node_class(statement) == CLASS_AMENDMENT)
        return statement->subject->kind != NODE_EXAMPLE && !is_for_the_computer(statement->subject);
    return statement->kind == NODE_RULE || statement->kind == NODE_GRID;
}

void find_failure_causes(Compilation *c, const RulesRequest *request, const ResolvedRules *rules,
                         FailureList failures)
{
    Search search = {.c = c, .request = request, .failures = failures};
    undo_each_setting(&search);
    /* The last file is the likeliest, since those before it have had their examples run. */
    for (size_t i = rules->files.count; i-- > 0 && may_go_on(&search);) {
        const SyntaxFile *const file = rules->files.items[i];
        bool is_later = false;
        EACH (const Failure, failure, failures) {
            for (size_t j = 0; j < i; j++)
                is_later |=
                    !is_explained(failure) && rules->files.items[j]->source == failure->example->span.source;
        }
        NodeList changes = {0};
        EACH (Node, statement, file->declarations) {
            if (is_later && alters_play(statement))
                PUSH(c->arena, changes, statement);
        }
        undo_each(&search, changes);
        if (changes.count > 1)
            make_each(&search, changes);
    }
}
