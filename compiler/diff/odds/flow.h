/* What the tracer knows of a value: the inputs that it comes from, and the constants that it may equal. */
#ifndef RAMROD_DIFF_ODDS_FLOW_H
#define RAMROD_DIFF_ODDS_FLOW_H

#include "diff/odds/thresholds.h"

typedef struct {
    InputList inputs;
    Numbers constants; /* For a pattern, its cuts. */
    TermList terms;    /* How it may follow from the inputs that are amounts. */
    bool is_loose;     /* It may have other values besides. */
} Flow;

/* Flows live in the scratch arena, and what is learnt of inputs in the versions' own. */
typedef struct {
    Arena *scratch;
    const Versions *versions;
    VersionIndex which;
} Flows;

/* On which side of a constant a comparison cuts. */
typedef enum { CUT_BELOW = 1 << 0, CUT_ABOVE = 1 << 1, CUT_ROUND = CUT_BELOW | CUT_ABOVE } Cut;

Flow input_flow(const Flows *flows, Input *input);
Flow constant_flow(const Flows *flows, const Expr *constant);
/* The values that the field has in every troop, unit, weapon or whatever its owners are. */
Flow stated_flow(const Flows *flows, const Field *field);
Flow either_flow(const Flows *flows, Flow a, Flow b);
/* For a value that is used in a way that the tracer cannot follow. It opens the inputs. */
Flow loosen_flow(Flow flow);
/* The ends of the pattern in which `end` stands, as cuts. */
Flow as_cuts(const Flows *flows, Flow end, Cut cut);
Flow calculate_flow(const Flows *flows, Flow a, RrOperation operation, Flow b);
Flow negated_flow(const Flows *flows, Flow flow);
Flow absolute_flow(const Flows *flows, Flow flow);
Flow percent_flow(const Flows *flows, Flow part, Flow whole);
/* Notes that values of that type are told apart by how they lie to the other's. */
void compare_flow(const Flows *flows, Flow flow, Type type, Flow other, Cut cut);
void compare_share_flow(const Flows *flows, Flow part, Flow percent, Flow whole);
/* For the lesser or greater of the two. */
Flow limit_flow(const Flows *flows, Flow a, Flow b);

#endif
