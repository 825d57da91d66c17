/* Works back from a comparison, through the arithmetic before it, to the values of an input on either side.
 * This only suggests what to try: no survey is called complete on the strength of it. */
#ifndef RAMROD_DIFF_ODDS_THRESHOLDS_H
#define RAMROD_DIFF_ODDS_THRESHOLDS_H

#include "diff/odds/inputs.h"

/* The value input * scale + offset, rounding aside. */
typedef struct {
    Input *input;
    double scale, offset;
} Term;

/* Flows share these, so a list is never added to once it has been handed on. */
typedef LIST(Term) TermList;

TermList plain_term(Arena *arena, Input *input);
TermList either_terms(Arena *arena, TermList a, TermList b);
/* Each term with each operand. If there are none, the operand is taken to make no difference. */
TermList calculate_terms(Arena *arena, TermList terms, RrOperation operation, Numbers operands);
/* Notes where each term's input takes it from being up to one of the cuts to being over it. */
void note_thresholds(Arena *arena, VersionIndex which, TermList terms, Numbers cuts);

#endif
