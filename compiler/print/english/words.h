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
    Table diced;           /* The locals that hang on its dice. */
    int32_t pronouns;      /* How many are in use. */
} Voice;

/* ---- words.c ---- */

/* `procedure` gives the parameters, and may be NULL. */
Voice voice_in(Printout *printout, const Node *declaration, const Node *procedure);
bool declares_a_unit(const Node *parameter);
void declare_local(Voice *voice, Name name);
/* A name that would read badly goes by the noun instead, if that is free and not NULL. Says whether it did.
 */
bool declare_as(Voice *voice, Name name, const char *noun);
Html phrase(const Voice *voice, const char *format, ...) __attribute__((format(printf, 2, 3)));
Html value_words(Voice *voice, const Node *value);
/* "firer's", "Americans'", "the British". */
Html owner_words(Voice *voice, const Node *owner);
/* Whether the words end in a plural. */
bool is_plural(Html words);
/* The setting or outermost `let` that a node names, or NULL. */
Topic *named_value(const Voice *voice, const Node *node);
/* As in `grade.line`. */
bool only_qualifies(const Voice *voice, const Node *dot);
/* The value in brackets, if it is a sum or the like. */
Html operand_words(Voice *voice, const Node *value);
/* "5+", "9–11", "4 or less" */
Html pattern_words(Voice *voice, const Node *pattern);
/* An item's words, for each one, as in "a, b or c". */
Html list_words(Voice *voice, const NodeList *items, size_t first, const char *last_joint);

/* The name of a procedure, which brings it onto the sheet; NULL if the rules have none such. */
Html mention_procedure(Voice *voice, Name name);

/* In a victory line, a plain formula is better read in place than looked up. Gives it, with the voice for it,
 * or else NULL. */
const Node *open_formula(Voice *voice, const Node *call, Voice *inner);

/* A name that reads as `first` the first time and as "it" after that. */
typedef struct {
    Name name;
    Html before;
} Pronoun;

Pronoun begin_pronoun(Voice *voice, Name name);
/* If the words never use the name, they are given back as they are. */
Html end_pronoun(Voice *voice, Pronoun pronoun, Html words, Html first);
/* "Blue's units that are in woods"; `condition` may be NULL. */
Html selection_words(Voice *voice, Name name, const Node *set, const Node *condition);

/* ---- calls.c ---- */

Html call_words(Voice *voice, const Node *call);
/* A call as a thing to do: "shoot for firer against target". */
Html order_words(Voice *voice, const Node *call);
/* NULL if it is no built-in that gives a flag. */
Html built_in_test_words(Voice *voice, const Node *call, bool holds);
const Node *argument_value(const Node *argument);

/* ---- clauses.c ---- */

/* The words for its holding, or else for its not holding. */
Html condition_words(Voice *voice, const Node *condition, bool holds);
bool is_connective(const Node *node);

/* ---- prose_coverage.c ---- */

/* Whether a label says all that its condition does. */
bool label_covers(Voice *voice, const char *label, const Node *condition);

typedef enum { FIGURES_NONE, FIGURES_TOLD, FIGURES_UNTOLD } Figures;

/* Whether the text gives every number, length and angle in the node. Those below `least` don't count. */
Figures figures_told(Voice *voice, const char *text, const Node *node, int64_t least);

bool prose_tells_hook(Voice *voice, const char *prose, const Node *hook);
/* A NodeTest. */
bool throws_dice(void *context, const Node *node);
/* Declares the block's values, and notes those that hang on dice. */
void note_locals(Voice *voice, const Node *block);
/* Whether the statement has a table in it, a change, or a figure that the prose leaves out. */
bool must_be_spelt(Voice *voice, const char *prose, const Node *node);
/* That, or it has to do with dice. */
bool needs_telling(Voice *voice, const Node *node);
/* As `let band = band(...)` and a last `result losses` do. */
bool goes_without_saying(const Voice *voice, const Node *block, size_t place);
/* Whether a step is spelt out beside prose. Those after it have been put into words already. */
bool is_told(Voice *voice, const Node *block, size_t place);
bool gives_outcome(const Voice *voice, const Node *statement);

/* ---- needs.c ---- */

/* The needs among the statements, as a paragraph; empty if there are none. */
Html needs_html(Voice *voice, const Node *body);

/* ---- steps.c ---- */

/* A procedure's needs and steps, leaving out those that its prose makes needless. */
Html body_html(Voice *voice, const Node *body);
/* A trigger's steps, to follow a colon. */
Html steps_words(Voice *voice, const Node *block);
/* The rows of a table or an `on`, under a heading. */
Html rows_html(Voice *voice, Html heading, const NodeList *rows, const Node *otherwise);

/* ---- hooks.c ---- */

/* The modifiers on a roll or let, its own and those of the rules, as a table; empty if it has none. */
Html modifiers_html(Voice *voice, const Node *named);
bool is_modified(const Voice *voice, const Node *named);
/* What a rule or a special does. */
Html rule_html(Printout *printout, const Node *rule);
/* The rules that waive a need; empty if there are none. */
Html exceptions_words(const Voice *voice, const Node *need);
/* The rules that have a say in a procedure other than by its modifiers; empty if there are none. */
Html see_also_html(const Voice *voice);

#endif
