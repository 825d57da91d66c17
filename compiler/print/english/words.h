/* Puts the rules' values, conditions and steps into the clipped English of a quick reference sheet. */
#ifndef RAMROD_PRINT_ENGLISH_WORDS_H
#define RAMROD_PRINT_ENGLISH_WORDS_H

#include "print/english/printout.h"

/* The place in the rules that is being put into words. */
typedef struct {
    Printout *printout;
    Arena *arena;
    const Node *declaration;
    const Node *procedure; /* The one whose parameters are in scope, or NULL. */

    const char *focus; /* The key of the unit that it is all about, which need not be named; or NULL. */
    Table locals;      /* What each is called. */
    Table mentioned;   /* The locals that the words so far refer to. */
    Table assigned;    /* The locals that a step changes. */
    bool has_rolls, is_excerpt;
    int32_t pronouns; /* How many are in use. */
} WordingContext;

/* ---- words.c ---- */

/* `procedure` gives the parameters, and may be NULL. */
WordingContext wording_in(Printout *printout, const Node *declaration, const Node *procedure);
bool declares_a_unit(const Node *parameter);
void declare_local(WordingContext *wording, Name name);
/* A name that would read badly goes by the noun instead, if that is free and not NULL. Says whether it did.
 */
bool declare_as(WordingContext *wording, Name name, const char *noun);
Html phrase(const WordingContext *wording, const char *format, ...) __attribute__((format(printf, 2, 3)));
Html value_words(WordingContext *wording, const Node *value);
/* "firer's", "Americans'", "the British". */
Html owner_words(WordingContext *wording, const Node *owner);
/* Whether the words end in a plural. */
bool is_plural(Html words);
/* An amount, yes or no. */
bool is_literal(const Node *node);
/* The setting or outermost `let` that a node names, or NULL. */
Topic *named_value(const WordingContext *wording, const Node *node);
/* As in `grade.line`. */
bool only_qualifies(const WordingContext *wording, const Node *dot);
/* The value in brackets, if it is a sum or the like. */
Html operand_words(WordingContext *wording, const Node *value);
/* "5+", "9–11", "4 or less" */
/* "for each point of unit's hits", without the amount before it. */
Html for_each_words(WordingContext *wording, const Node *node);
Html pattern_words(WordingContext *wording, const Node *pattern);
/* An item's words, for each one, as in "a, b or c". */
Html list_words(WordingContext *wording, const NodeList *items, size_t first, const char *last_joint);

/* The name of a procedure, which brings it onto the sheet; NULL if the rules have none such. */
Html mention_procedure(WordingContext *wording, Name name);

/* In a victory line, a plain formula is better read in place than looked up. Gives it, with the context for
 * it, or else NULL. */
const Node *open_formula(WordingContext *wording, const Node *call, WordingContext *inner);

/* A name that reads as `first` the first time and as "it" after that. */
typedef struct {
    Name name;
    Html before;
} Pronoun;

Pronoun begin_pronoun(WordingContext *wording, Name name);
/* If the words never use the name, they are given back as they are. */
Html end_pronoun(WordingContext *wording, Pronoun pronoun, Html words, Html first);
/* "Blue's units that are in woods"; `condition` may be NULL. */
Html selection_words(WordingContext *wording, Name name, const Node *set, const Node *condition);

/* ---- calls.c ---- */

Html call_words(WordingContext *wording, const Node *call);
/* Whether it calls a procedure that rolls, chooses or changes something. */
bool is_order(const WordingContext *wording, const Node *call);
/* A call as a thing to do: "carry out Shoot for firer against target". */
Html order_words(WordingContext *wording, const Node *call);
/* The arguments from `first` on, in brackets; empty if there are none. */
Html details_words(WordingContext *wording, const Node *procedure, const Node *call, size_t first);
/* NULL if it is no built-in that gives a flag. */
Html built_in_test_words(WordingContext *wording, const Node *call, bool holds);
const Node *argument_value(const Node *argument);

/* ---- clauses.c ---- */

/* The words for its holding, or else for its not holding. */
Html condition_words(WordingContext *wording, const Node *condition, bool holds);
bool is_connective(const Node *node);
/* Whether a flag of that name says what a unit has done, as `moved` does. */
bool is_deed_name(Html name);

/* ---- prose_coverage.c ---- */

/* The condition in words; NULL if the label has those very words, as "Target in cover" may. */
Html condition_beside(WordingContext *wording, const char *label, const Node *condition);
/* Dice, or any amount but nought. */
bool is_figure(const Node *node);
/* Whether it holds anything that prose cannot stand in for. */
bool must_be_spelt(WordingContext *wording, const Node *node);
/* The same for a block's steps, apart from its needs; or whether any has prose of its own. */
bool has_more_to_tell(WordingContext *wording, const Node *block);
/* Declares the block's values. */
void note_locals(WordingContext *wording, const Node *block);
/* As `let band = band(...)` does, a result that was just worked out, and a need that is listed at the top. */
bool goes_without_saying(const WordingContext *wording, const Node *block, size_t place);
bool gives_outcome(const WordingContext *wording, const Node *statement);

/* ---- needs.c ---- */

/* The needs among the statements, as a paragraph; empty if there are none. */
Html needs_html(WordingContext *wording, const Node *body);

/* ---- steps.c ---- */

/* A procedure's needs and, unless its prose can stand in for them all, its steps. */
Html body_html(WordingContext *wording, const Node *body);
/* One statement or block, without its own prose. */
Html step_words(WordingContext *wording, const Node *statement);
/* A trigger's steps, to follow a colon. */
Html steps_words(WordingContext *wording, const Node *block);
/* The rows of a table or an `on`, under a heading. */
Html rows_html(WordingContext *wording, Html heading, const NodeList *rows, const Node *otherwise);

/* ---- victory.c ---- */

/* "Blue wins at once if ..." */
Html victory_words(WordingContext *wording, const Node *line);

/* ---- modifiers.c ---- */

/* The key of one name in an address; empty past its end. */
const char *step_key(const Node *address, size_t place);
/* The name after `as`, or NULL. */
const Node *holder_of(const Hook *hook);
/* A value in halves is rounded to a half, and a length to less than can be measured. */
const char *modifier_rounding(const WordingContext *wording, const Node *modifier);
Html overriding_words(const WordingContext *wording, const Node *modifier);
/* "−1", "halve, round up", "re-roll failures" */
Html operation_words(WordingContext *wording, const Node *modifier);
/* That, with its condition. */
Html modifier_words(WordingContext *wording, const Node *modifier);
/* The modifiers on a roll or let, its own and those of the rules, as a table; empty if it has none. */
Html modifiers_html(WordingContext *wording, const Node *named);
bool is_modified(const WordingContext *wording, const Node *named);
/* The rules that waive that need or, with none, that have any other say that no table shows. */
Html rules_concerned(const WordingContext *wording, const Node *need);
/* The rules that have a say in a procedure other than by its modifiers; empty if there are none. */
Html see_also_html(const WordingContext *wording);

/* ---- hooks.c ---- */

WordingContext wording_in_hook(Printout *printout, Hook hook);
Html hook_words(WordingContext *wording, const Hook *hook);
/* What a rule or a special does: its prose, and every hook. */
Html rule_html(Printout *printout, const Node *rule);
/* A special's prose and the hooks that it cannot stand in for, on one line. */
Html special_in_brief(Printout *printout, const Node *special);

#endif
