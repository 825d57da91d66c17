/* Checks the rules in force, and makes the model of them. */
#ifndef RAMROD_CHECK_CHECK_H
#define RAMROD_CHECK_CHECK_H

#include "model/model.h"

typedef struct ArgumentChecker ArgumentChecker;

/* What `odds` asks of a procedure. With an expression (from --of) or a set to be given, that takes a
 * PROCEDURE_QUERY, in which the set `attackers` becomes the parameters attackers1, attackers2... */
typedef struct {
    const char *procedure, *expression;
    StringList words;          /* Each NAME=VALUE. */
    ArgumentChecker **checker; /* Unless NULL, this gets what check_argument takes. */
    StringList jointly;        /* More expressions, after the first. */
} OddsQuery;

enum { MOST_JOINT_VALUES = 4 };
/* Of a query that has several expressions. Its result holds their values, as the four numbers of dice. */
ExprList joint_values(const Procedure *query);

/* What an expression came to. One in a hook is checked in each place where the hook applies. */
typedef struct {
    const Node *node;
    const Expr *expr;
} CheckedNode;

typedef LIST(CheckedNode) CheckedNodes;

typedef struct {
    CheckedNodes *checked; /* Unless NULL, every expression is added to it, for looking names up. */
    bool with_examples;
    bool with_armies; /* Keeps the queries that army lists need; see model/armies.h. */
    const OddsQuery *queries;
    size_t query_count;
} CheckOptions;

/* Gives a model whatever is wrong; see Ruleset.is_sound. `options` may be NULL. Examples are always checked,
 * but are kept only `with_examples`. */
Ruleset *check_rules(Compilation *c, const ResolvedRules *resolved, const CheckOptions *options);

/* The functions, such as `count`, that are not in model/builtins.h. NULL past the last. */
const char *special_form_name(size_t index);

/* The members that a word such as attackers=Guard,Line lists for a set parameter; false if it is for another.
 */
bool read_listed_members(Arena *arena, const Variable *parameter, const char *word, StringList *members);

/* The lets that an argument of `odds` uses, and that do nothing but give a value. Only the module can work
 * them out, so each must be supplied before the argument is checked. */
ProcedureList lets_in_argument(const ArgumentChecker *checker, const Node *node);
void supply_let(ArgumentChecker *checker, const Procedure *let, RrValue value);
/* False if it is no constant of that type. Any fault other than its type is reported. */
bool check_argument(ArgumentChecker *checker, Compilation *c, const Node *node, RrType wanted,
                    RrValue *value);

#endif
