/* Lists what rules offer to a scenario or a variant. */
#include "lookup/offer.h"
#include "ops/compile.h"
#include "ops/operation.h"

static RamrodStatus show_rules(Operation *op, const void *context)
{
    const RamrodShowRequest *const request = context;
    if (request->rules.path == NULL)
        return refuse(op, NULL, "there is no file of rules to show");
    const RulesRequest wanted = rules_request(request->rules);
    CheckedNodes checked = {0};
    const Ruleset *const rules = compile_rules(op->c, &wanted, &(CheckOptions){.checked = &checked});
    if (rules == NULL)
        return fail(op, op->c);
    Json *const offer = describe_offer(op->arena, rules, &checked);
    Suggestion suggestion = {.wanted = request->name};
    if (request->name != NULL && !narrow_offer(op->arena, offer, &suggestion)) {
        Diagnostic *const error =
            report_error(op->c, (Span){0}, "\"%s\" has nothing called \"%s\"", rules->title, request->name);
        if (!add_suggestion(op->c, error, &suggestion))
            add_hint(op->c, error, "leave out the name to see all that there is");
        return fail(op, op->c);
    }
    if (request->formats[RAMROD_TEXT])
        give_answer(op, RAMROD_TEXT, offer_text(op->arena, offer, request->name != NULL));
    if (request->formats[RAMROD_JSON])
        give_json(op, offer);
    return RAMROD_DONE;
}

const RamrodResult *ramrod_show(const RamrodHost *host, const RamrodShowRequest *request)
{
    return run_operation(host, show_rules, request);
}
