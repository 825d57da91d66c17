/* Any one part of the rules in the English of the sheets, for whatever quotes rules outside a sheet.
 *
 *     Printout *printout = excerpt_printout(arena, rules);     one for each version of the rules
 *     Html html = excerpt(printout, declaration, part);        "<b>−1</b> if range is long"
 *     const char *text = plain_text(arena, html);              "−1 if range is long"
 *
 * `declaration` is one of rules->resolved->declarations, and `part` is that or any node inside it. Words
 * begin in lower case and have no full stop, so that they can go inside a sentence; see `capitalised`.
 * plain_text is in html.h. name_html and constant_html, in printout.h, word a name and a checked value. */
#ifndef RAMROD_PRINT_ENGLISH_EXCERPTS_H
#define RAMROD_PRINT_ENGLISH_EXCERPTS_H

#include "print/english/printout.h"

/* Its words spell out every step, and have no daggers for changes. */
Printout *excerpt_printout(Arena *arena, const Ruleset *rules);

/* For a part that is       it gives, leaving out the part's own label and prose,
 *   a value or pattern       half of firer's figures, rounded up
 *   a modifier               −1 if target is in cover
 *   a hook                   a unit may not charge if it is disordered
 *   a need                   target is within 12" of firer
 *   a statement or block     if target's hits are 15+, remove target
 *   a row                    5–6: remove target
 *   a field's entry          pace 6"
 *   a `has` entry            has “Salvo”
 *   a victory line           each side scores 1 for each of its units
 *   a whole declaration      its steps, hooks, entries or value */
Html excerpt(Printout *printout, const Node *declaration, const Node *part);
/* A value that is yes or no, as a clause that says that it holds, or that it does not. */
Html condition_excerpt(Printout *printout, const Node *declaration, const Node *condition, bool holds);
/* What a modifier, or a `modify` hook, does without its condition: "−1", "halve, rounding up". */
Html operation_excerpt(Printout *printout, const Node *declaration, const Node *modifier);

#endif
