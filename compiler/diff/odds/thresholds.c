/* The arithmetic of terms, forwards and back. */
#include "diff/odds/thresholds.h"

#include <math.h>

enum { MOST_TERMS = 32, MOST_THRESHOLDS = 256 };

static void add_term(Arena *arena, TermList *terms, Term term)
{
    for (size_t i = 0; i < terms->count; i++) {
        const Term *known = &terms->items[i];
        if (known->input == term.input && known->scale == term.scale && known->offset == term.offset)
            return;
    }
    if (terms->count < MOST_TERMS && isnormal(term.scale) && isfinite(term.offset))
        PUSH(arena, *terms, term);
}

TermList plain_term(Arena *arena, Input *input)
{
    TermList terms = {0};
    if (is_amount(type_of_input(input)))
        add_term(arena, &terms, (Term){input, 1, 0});
    return terms;
}

TermList either_terms(Arena *arena, TermList a, TermList b)
{
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    TermList terms = {0};
    for (size_t i = 0; i < a.count + b.count; i++)
        add_term(arena, &terms, i < a.count ? a.items[i] : b.items[i - a.count]);
    return terms;
}

static Term calculate_term(Term term, RrOperation operation, double operand)
{
    if (operation == RR_ADD || operation == RR_SUBTRACT)
        return (Term){term.input, term.scale, term.offset + (operation == RR_ADD ? operand : -operand)};
    double factor = operation == RR_MULTIPLY || operand == 0 ? operand : 1 / operand;
    return (Term){term.input, term.scale * factor, term.offset * factor};
}

TermList calculate_terms(Arena *arena, TermList terms, RrOperation operation, Numbers operands)
{
    TermList results = {0};
    for (size_t i = 0; i < operands.count; i++)
        for (size_t j = 0; j < terms.count; j++)
            add_term(arena, &results, calculate_term(terms.items[j], operation, operands.items[i]));
    return operands.count > 0 ? results : terms;
}

static void note_threshold(Arena *arena, Numbers *thresholds, double threshold)
{
    if (fabs(threshold) < RR_LARGEST && thresholds->count < MOST_THRESHOLDS)
        insert_number(arena, thresholds, (int64_t)threshold);
}

/* Rounding may put the step anywhere between the input that gives the cut and the one that gives the next
 * value, so both are noted. */
void note_thresholds(Arena *arena, VersionIndex which, TermList terms, Numbers cuts)
{
    static const double NOISE = 1e-6;
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = &terms.items[i];
        for (size_t j = 0; j < cuts.count; j++) {
            double at = (cuts.items[j] - term->offset) / term->scale;
            double next = at + 1 / term->scale;
            note_threshold(arena, &term->input->thresholds[which], floor(fmin(at, next) + NOISE));
            note_threshold(arena, &term->input->thresholds[which], ceil(fmax(at, next) - NOISE) - 1);
        }
    }
}
