/* What a declaration is made of, and how each part is known: by its name or label, a row by its patterns,
 * and an unlabelled hook by its verb and address. Variants and the diff match parts in the same way. */
#ifndef RAMROD_RESOLVE_PARTS_H
#define RAMROD_RESOLVE_PARTS_H

#include "syntax/tree.h"

typedef void PartVisitor(void *context, Node *part);

/* Visits what lies directly within a node. A statement with no name hides nothing: its own are visited too.
 */
void each_part(const Node *node, PartVisitor *visit, void *context);
/* The first part that `key` stands for, or NULL. */
Node *find_part(const Node *node, const Node *key);

/* One kind for all those that share a name space, such as procedures, tables and charts. */
NodeKind part_class(const Node *part);
bool is_hook(const Node *node);
bool is_statement(const Node *node);
/* Whether it has a name, patterns or an address by which it can be picked out. */
bool has_key(const Node *part);
/* `key` is another version of the part, or a bare name, address or pattern. */
bool stands_for(const Node *key, const Node *part);
/* Whether the name stands as a value anywhere within the node. */
bool mentions(const Node *node, const char *key);

/* "modifier", "troop" */
const char *part_noun(const Node *part);
/* `long`, `Target in cover`, `9-11`, `modify volley.fire` */
const char *part_name(Arena *arena, const Node *part);
/* The same as one step of an address, in quotes if it needs them. */
const char *part_step(Arena *arena, const Node *part);

#endif
