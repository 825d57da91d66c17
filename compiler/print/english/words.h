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
    const char *prose;     /* What its author has already said of it, or NULL. */
    const char *focus;     /* The key of the unit that it is all about, which need not be named; or NULL. */
    Table locals;          /* What each is called. */
    Table mentioned;       /* The locals that the words so far refer to. */
    Table from_dice;       /* The locals that hang on its dice. */
    int32_t pronouns;      /* How many are in use. */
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
/* A call as a thing to do: "shoot for firer against target". */
Html order_words(WordingContext *wording, const Node *call);
/* NULL if it is no built-in that gives a flag. */
Html built_in_test_words(WordingContext *wording, const Node *call, bool holds);
const Node *argument_value(const Node *argument);

/* ---- clauses.c ---- */

/* The words for its holding, or else for its not holding. */
Html condition_words(WordingContext *wording, const Node *condition, bool holds);
bool is_connective(const Node *node);

/* ---- prose_coverage.c ---- */

/* Whether a label says all that its condition does. */
bool label_covers(WordingContext *wording, const char *label, const Node *condition);

typedef enum { FIGURES_NONE, FIGURES_TOLD, FIGURES_UNTOLD } Figures;

/* Whether the text gives every number, length and angle in the node. Those below `least` don't count. */
Figures figures_told(WordingContext *wording, const char *text, const Node *node, int64_t least);

bool prose_tells_hook(WordingContext *wording, const char *prose, const Node *hook);
/* A NodeTest. */
bool throws_dice(void *context, const Node *node);
/* Declares the block's values, and notes those that hang on dice. */
void note_locals(WordingContext *wording, const Node *block);
/* Whether the statement has a table in it, a change, or a figure that the prose leaves out. */
bool must_be_spelt(WordingContext *wording, const char *prose, const Node *node);
/* That, or it has to do with dice. */
bool needs_spelling_out(WordingContext *wording, const Node *node);
/* As `let band = band(...)` and a last `result losses` do. */
bool goes_without_saying(const WordingContext *wording, const Node *block, size_t place);
/* Whether a step is spelt out beside prose. Those after it have been put into words already. */
bool is_told(WordingContext *wording, const Node *block, size_t place);
bool gives_outcome(const WordingContext *wording, const Node *statement);

/* ---- needs.c ---- */

/* The needs among the statements, as a paragraph; empty if there are none. */
Html needs_html(WordingContext *wording, const Node *body);

/* ---- steps.c ---- */

/* A procedure's needs and steps, leaving out those that its prose makes needless. */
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

/* ---- hooks.c ---- */

WordingContext wording_in_hook(Printout *printout, Hook hook);
Html hook_words(WordingContext *wording, const Hook *hook);
/* "−1", "halve, round up", "re-roll failures" */
Html operation_words(WordingContext *wording, const Node *modifier);
/* That, with its condition. */
Html modifier_words(WordingContext *wording, const Node *modifier);
/* The modifiers on a roll or let, its own and those of the rules, as a table; empty if it has none. */
Html modifiers_html(WordingContext *wording, const Node *named);
bool is_modified(const WordingContext *wording, const Node *named);
/* What a rule or a special does. */
Html rule_html(Printout *printout, const Node *rule);
/* The rules that waive that need or, with none, that have any other say that no table shows. */
Html rules_concerned(const WordingContext *wording, const Node *need);
/* The rules that have a say in a procedure other than by its modifiers; empty if there are none. */
Html see_also_html(const WordingContext *wording);

#endif
