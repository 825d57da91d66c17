/* What the checker's files on dice and their patterns share. */
#ifndef RAMROD_CHECK_DICE_H
#define RAMROD_CHECK_DICE_H

#include "check/checker.h"
#include "model/dice.h"

/* alternatives.c */
/* The operands of a run of one operator, in order. */
NodeList operands_of(Checker *k, const Node *node, Operator op);
/* Whether an `or` joins values into one pattern, and not conditions. */
bool joins_values(Checker *k, const Node *either, Type expected);
/* Makes one range of `skill or less` and of `Line or better`, wherever the word means nothing else. */
NodeList with_open_ends(Checker *k, NodeList patterns, Type of);
bool is_open_end(Checker *k, const Node *word, Type of);
Expr *check_alternatives(Checker *k, NodeList patterns, Type of, const Node *node);
/* The range that a bare number stands for among scores like `model`; otherwise the node itself. */
const Node *as_score(Checker *k, const Node *node, const Node *model);
const Node *as_score_in_field(Checker *k, const Node *node, const Field *field);

/* dice.c, faces.c, mixed_pools.c */
Expr *check_handful(Checker *k, const Node *node);
Expr *require_pool(Checker *k, const Node *node, const char *example);
Expr *check_stepped(Checker *k, const Node *call);
Expr *check_die_size(Checker *k, const Node *call);
Expr *check_beating(Checker *k, const Node *call);
Expr *check_pairs(Checker *k, const Node *call);
bool is_mixed_pool(const Node *node);
Expr *check_mixed_each(Checker *k, const Node *each);
Expr *check_mixed_keep(Checker *k, const Node *call, Expr *kept, RrKeep keep);

/* dice_modifiers.c */
RrOperation dice_operation(Checker *k, const Node *modifier);
/* `roll` may be NULL, and `type` is that of what is modified. */
void check_dice_modifier(Checker *k, Modifier *modifier, Variable *roll, Type type);
/* Before any modifier asks about the roll's faces. */
void foresee_modifier(Variable *roll, const Node *modifier);
/* Reports a modifier of a roll with `each` that asks about that roll's faces. */
bool refuses_own_faces(Checker *k, const Variable *roll, const Node *modifier);
Expr *check_for_each(Checker *k, const Node *node, Type expected);

/* symbols.c */
void declare_faces(Checker *k, Die *die);
/* The name of the face that a list or sum of symbols stands for, or NULL if it is no such thing. */
const char *shared_face_name(Checker *k, const Node *node);
/* NULL unless it is several dice with words for faces. */
Expr *check_symbol_pool(Checker *k, const Node *node);
Expr *count_symbols(Checker *k, Variable *roll, const Node *wanted, const Node *call);
/* A member of another kind stands for the symbol of its name. These give NULL if that does not arise. */
Expr *symbol_pattern(Checker *k, Expr *value, Type face);
Expr *match_symbol(Checker *k, Expr *subject, Expr *value);

#endif
