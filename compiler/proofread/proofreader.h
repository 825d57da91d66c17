/* What the proofreader's checks share. It reasons in two ways: facts.c bounds what can happen, to show that
 * something never does, and situations.c finds one case, to show that something can. */
#ifndef RAMROD_PROOFREAD_PROOFREADER_H
#define RAMROD_PROOFREAD_PROOFREADER_H

#include "model/modifiers.h"
#include "proofread/values.h"

/* What is known at some place in a procedure: a chain, newest first, that is never changed. NULL stands for
 * a place that cannot be reached. */
typedef struct Facts Facts;

typedef struct Headings Headings;

/* What has been learnt of a variable, field, procedure, force or piece of text. */
typedef struct {
    Values values; /* Of a variable; a procedure's result; the arguments given to a chart's parameter. */
    bool has_values;
    const Stmt *let;     /* That gives a variable its value. */
    const Expr *meaning; /* What an EXPR_WITH's variable stands for. */
    int32_t readings;    /* Of a variable, field or outcome. */
    Values stated[2];    /* A field's values in declarations: both ends, for patterns and dice. */
    bool has_stated;
    MemberList units;         /* Of a side or group, with those of the groups inside it. */
    Headings *headings;       /* Of a statement of rows. */
    bool amends, is_amended;  /* Of a file. */
    bool was_tried, can_hold; /* A condition or row, in any of the places that it is woven into. */
} Notes;

typedef enum { UNREACHABLE_CONDITION, UNREACHABLE_ROW, UNREACHABLE_RESULT } UnreachableKind;

/* A condition, row or result that could not hold where it was met. */
typedef struct {
    const Node *node;
    const Expr *subject; /* What it tests, if its values say why; else NULL. */
    Values values;
    UnreachableKind kind;
} Unreachable;

typedef struct {
    Compilation *c;
    Arena *arena;
    const Ruleset *rules;
    Table settings, notes;
    const Source *turns_source; /* The file that states the last turn. */
    LIST(Unreachable) unreachables;
    const Facts *no_facts;
    int32_t depth;      /* Of the calls and definitions being looked into. */
    int32_t steps_left; /* In the present search for a situation. */
} Proofreader;

/* proofread.c */
Notes *notes_on(Proofreader *p, const void *thing);
/* As an author would write it: 4", or "up to 3", or "routs or stands". */
const char *range_text(Proofreader *p, Type type, int64_t low, int64_t high);
const char *values_text(Proofreader *p, Type type, Values values);

/* estimate.c */
typedef enum { END_LOW, END_HIGH } End;

bool is_outcome(Type type);
Values values_of(Proofreader *p, const Facts *facts, const Expr *expr);
Values values_of_let(Proofreader *p, const Facts *facts, const Stmt *let);
/* Where one end of a pattern may lie. */
Values end_of_pattern(Proofreader *p, const Facts *facts, const Expr *pattern, End end);
Values faces_of(Proofreader *p, const Facts *facts, const Expr *dice);
Values modified(Values values, RrOperation operation, Values amount);

/* facts.c */
const Facts *empty_facts(Arena *arena);
/* These give NULL if it contradicts what is known. A NULL condition always holds. */
const Facts *assume(Proofreader *p, const Facts *facts, const Expr *condition, bool truth);
const Facts *assume_values(Proofreader *p, const Facts *facts, const Expr *subject, Values values);
/* Keeps only what no change to the game or to a variable can touch. */
const Facts *after_change(Proofreader *p, const Facts *facts);
bool recall(const Facts *facts, const Expr *subject, Values *values);
bool same_expr(const Expr *a, const Expr *b);
/* What a stand-in variable means, or else the expression itself. */
const Expr *meaning_of(Proofreader *p, const Expr *expr);

/* situations.c */
typedef enum { LEAN_LOW = -1, LEAN_HIGH = 1 } Lean;

/* One case that the rules allow, built up as values are worked out in it. */
typedef struct {
    const Facts *facts;
    int32_t modifiers_left; /* How many more may be brought in. */
    bool wanted_more;
    LIST(const char *) reasons;
} Situation;

/* Starts a search with the plainest situation. */
Situation first_situation(Proofreader *p, const Facts *facts);
/* What can be rolled in a situation that pushes it one way. These give NO_VALUES if they cannot tell. */
Values outcome_in(Proofreader *p, Situation *situation, const Expr *expr, Lean lean);
Values modified_in(Proofreader *p, Situation *situation, Values plain, const ModifierList *modifiers,
                   Lean lean);
Values pattern_end_in(Proofreader *p, Situation *situation, const Expr *pattern, End end, Lean lean);
/* Starts the next situation to try, each with room for one more modifier than the last. `tries` starts at 0.
 */
bool next_situation(Proofreader *p, Situation *situation, int32_t *tries, const Facts *facts);
/* " with "Long range" and "Moved"", or nothing. */
const char *situation_text(Proofreader *p, const Situation *situation);

/* flow.c walks each procedure, and calls these checks with what is known at each place. */
void follow_rules(Proofreader *p);
void check_row_overlaps(Proofreader *p, const Stmt *rows);
void check_row_coverage(Proofreader *p, const Facts *facts, const Stmt *rows, const Expr *subject);
void check_chart_call(Proofreader *p, const Facts *facts, const Expr *call);
void check_roll_test(Proofreader *p, const Facts *facts, const Expr *test);
void check_pool(Proofreader *p, const Facts *facts, const Stmt *let);
void check_pool_wording(Proofreader *p, const Facts *facts, const Stmt *let);
void check_bonuses(Proofreader *p, const ModifierList *modifiers);

/* The checks that stand alone. */
void check_bands(Proofreader *p);
void check_unit_names(Proofreader *p);
void check_stated_totals(Proofreader *p);
void check_plans_can_be_followed(Proofreader *p);
void check_ways(Proofreader *p);
void check_grants(Proofreader *p);
void check_unused_names(Proofreader *p);
bool may_be_left_over(Proofreader *p, Name name);
void check_unused_lets(Proofreader *p);
void check_outcome_names(Proofreader *p);
void check_prose_figures(Proofreader *p);
void check_open_choices(Proofreader *p);
void check_readings(Proofreader *p);
void check_kept_dice_wording(Proofreader *p);

#endif
