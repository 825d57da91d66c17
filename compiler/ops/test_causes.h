/* Which change of a variant has made an inherited example fail. */
#ifndef RAMROD_OPS_TEST_CAUSES_H
#define RAMROD_OPS_TEST_CAUSES_H

#include "resolve/resolve.h"

typedef struct {
    const Node *example;
    /* The statement, or else the --set, that fails it; both are NULL if no one change was shown to. */
    const Node *statement;
    const char *setting;
} Failure;

typedef LIST(Failure *) FailureList;

/* A cause is tested, by running the examples without it or with it alone. */
void find_failure_causes(Compilation *c, const RulesRequest *request, const ResolvedRules *rules,
                         FailureList failures);

#endif
