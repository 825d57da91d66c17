/* What the files that trace a procedure share. */
#ifndef RAMROD_DIFF_ODDS_TRACER_H
#define RAMROD_DIFF_ODDS_TRACER_H

#include "diff/odds/flow.h"

typedef struct {
    const Variable *variable;
    Flow flow;
} Binding;

/* What has been put in a field. */
typedef struct {
    const Input *input;
    TermList terms;
} Store;

typedef struct {
    Flows flows;
    const Ruleset *rules;
    InputUsage *usage;
    LIST(Binding) bindings;
    Flow result;    /* Of the procedure in hand. */
    InputList sums; /* Those that have been added to so far. */
    LIST(Store) stores;
    size_t visits;
} Tracer;

static const Flow LOOSE = {.is_loose = true};

Flow trace_expression(Tracer *tracer, const Expr *expr);
Flow trace_builtin(Tracer *tracer, const Expr *expr);
/* For a procedure that a built-in calls of its own accord. */
Flow trace_unasked(Tracer *tracer, const Procedure *procedure, Flow first, Flow rest);
void note_caveat(const Tracer *tracer, const char *reason);

#endif
