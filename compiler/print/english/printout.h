/* What all parts of a sheet share: the rules indexed by name, and the marks on what variants changed. */
#ifndef RAMROD_PRINT_ENGLISH_PRINTOUT_H
#define RAMROD_PRINT_ENGLISH_PRINTOUT_H

#include "core/english.h"
#include "model/model.h"
#include "print/english/html.h"
#include "print/english/measures.h"

/* A procedure, table or chart, the turn, a named value or a setting. */
typedef struct {
    const Node *node;
    bool is_wanted;    /* It matters in its own right, or something on the sheet mentions it. */
    bool rolls;        /* It may throw dice. */
    bool acts;         /* It may throw dice, make a choice or change something. */
    bool is_test;      /* It gives yes or no, and does nothing else. */
    const Node *phase; /* The one that uses it most directly; the turn, or a rule; or NULL. */
    Html html;
} Topic;

typedef struct {
    const Node *rule, *node;
} Hook;

typedef LIST(Hook) HookList;

typedef struct {
    Arena *arena;
    const Ruleset *rules;
    RrMeasure measure;
    bool in_full, hides_changes;
    LIST(Topic *) topics;
    const Node *own_rules;    /* The first statement of a scenario that uses no rules but its own, or NULL. */
    Topic *turn;              /* NULL if the rules have none. */
    Table procedures, values; /* Of topics. */
    Table built_in_calls;     /* By Node. */
    Table nouns; /* For each loop and choice, by address in memory: the family that it runs through. */
    Table types; /* By Node: the Type of each field that is read or sum of sets, and of what each modifier is
                    on. */
    Table lapsing; /* The names of the fields that go back each turn. */
    Table hooks;   /* A HookList for the first name of each address. */
    /* The first statements of the files whose changes have been marked so far. */
    LIST(const Node *) changers;
    /* Whose secrets may be shown: one side's, none for NULL, or all. */
    const Member *reader;
    bool shows_all_secrets;
    /* Only for a sheet: */
    struct Readings *readings;
    Table unused; /* The nodes and members that its scenario cannot use. */
} Printout;

Printout *printout_new(Arena *arena, const Ruleset *rules, RrMeasure measure, bool in_full);
/* The name of the family whose members a loop or choice names, or NULL. */
const char *noun_of(const Printout *printout, const Node *statement);
/* Empty if nothing hooks that name. */
HookList hooks_on(const Printout *printout, const char *key);
/* Whether it goes with the briefing. A scenario that is its own rules has them all on the reference sheet. */
bool is_in_scenario(const Printout *printout, const Node *declaration);

bool is_unused(const Printout *printout, const void *node_or_member);
/* Whether the reader may not see where a unit starts, or what a field starts as. */
bool hides_place(const Printout *printout, const Member *unit);
bool hides_value(const Printout *printout, const Member *member, const Field *field);

/* The member that a constant is, or NULL for none. */
const Member *member_held(const Expr *value);

/* A name, with spaces for its underscores. */
const char *spoken_name(Arena *arena, const char *name);
/* Whether it is one of the words, which spaces part. */
bool is_among(const char *word, size_t length, const char *words);
Html name_html(Arena *arena, Name name);
Html capitalised(Arena *arena, Html html);
Html heading_html(Arena *arena, Name name);
/* An author's own words, with their lengths converted. Empty for NULL. */
Html prose_html(const Printout *printout, const char *prose);
void add_paragraph(Text *out, const Printout *printout, const char *prose);
/* A dash for none. */
Html constant_html(const Printout *printout, const Expr *constant);

/* The dagger that stands for one file's changes. */
Html changer_symbol(Printout *printout, const Node *changer);
/* The file that changed something in `node`, unless it is the one that wrote all of `whole`. */
const Node *changer_within(const Node *node, const Node *whole);
/* The words with a change's mark, or as they are if `changer` is NULL. */
Html marked(Printout *printout, const Node *changer, Html html);
/* NULL for a built-in, which the rules may still call when a scenario has a procedure of its name. */
Topic *topic_called(const Printout *printout, const Node *call);

#endif
