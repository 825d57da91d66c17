/* One pass over two trees, given the renames that are known so far. */
#ifndef RAMROD_DIFF_CHANGES_COMPARE_H
#define RAMROD_DIFF_CHANGES_COMPARE_H

#include "diff/changes/changes.h"

typedef struct {
    const Compilation *c;
    const Changes *known;
    const Node *declaration; /* The one being compared, in the new version if it is there. */
    const Node *old_declaration;
    const Table *open_names; /* Those that may stand for more than one member, or for any value. */
    ChangeList found;
    Table hooks; /* As in Changes. */
} Comparison;

void compare_declarations(Comparison *comparison, const ResolvedRules *const versions[VERSIONS]);
/* Equal, but for layout, renames, and the order of the chances in an example. */
bool alike(const Comparison *comparison, const Node *old, const Node *newer);
bool names_alike(const Comparison *comparison, const Node *old, const Node *newer);
/* A node without the statements and entries that are compared one by one. */
Node head_of(const Node *node);
/* An `else if` is a block of one statement. */
NodeList statements_of(Node *const *block);

#endif
