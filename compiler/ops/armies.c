/* Runs the module that adds armies up, and reports those that break their lists. */
#include "ops/armies.h"

#include "army/audit.h"
#include "ops/compile.h"

static const Node *first_limit(const Ruleset *rules)
{
    EACH (const Army, army, rules->lists->armies) {
        EACH (const Limit, limit, army->limits) {
            if (limit->node != NULL)
                return limit->node;
        }
    }
    return NULL;
}

void check_armies(Compilation *c, const Ruleset *rules)
{
    const Node *const limit = first_limit(rules);
    if (limit != NULL) {
        /* An editor keeps `c` for long, and has no more use for the module. */
        Compilation *const inner = compilation_within(c);
        const RrModule *const module = load_rules(inner, rules, SHORT_JOB);
        if (module != NULL)
            report_broken_limits(c, audit_armies(inner->arena, rules, module));
        EACH (const Diagnostic, diagnostic, inner->diagnostics) {
            if (diagnostic->severity == SEVERITY_ERROR)
                report_warning(c, "army-list", limit->span, "the armies could not be added up: %s",
                               diagnostic->message);
        }
        compilation_free(inner);
    }
    report_wrong_options(c, rules);
}
