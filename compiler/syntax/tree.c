/* Making, copying and comparing syntax trees. */
#include "syntax/tree.h"

#include <string.h>

Node *node_new(Arena *arena, NodeKind kind, Span span)
{
    Node *node = NEW(arena, Node);
    node->kind = kind;
    node->span = span;
    return node;
}

Node *node_clone(Arena *arena, const Node *node)
{
    if (node == NULL)
        return NULL;
    Node *copy = NEW(arena, Node);
    *copy = *node;
    for (size_t i = 0; i < NODE_SLOTS; i++)
        copy->slots[i] = node->slots[i] != NULL ? node_clone(arena, node->slots[i]) : NULL;
    copy->items = (NodeList){0};
    EACH (Node, item, node->items)
        PUSH(arena, copy->items, node_clone(arena, item));
    return copy;
}

const Node *find_node(const Node *root, NodeTest *test, void *context)
{
    const Node *found = root != NULL && test(context, root) ? root : NULL;
    for (Child child = {.parent = root}; found == NULL && next_child(&child);)
        found = find_node(child.node, test, context);
    return found;
}

static bool same_name(Name a, Name b)
{
    return a.key == NULL || b.key == NULL ? a.key == b.key : strcmp(a.key, b.key) == 0;
}

bool node_same_operator(const Node *a, const Node *b)
{
    const uint32_t layout = FLAG_PARENTHESISED | FLAG_METRIC | FLAG_PLURAL | FLAG_IN_SCENARIO;
    if (a->kind != b->kind || a->op != b->op || a->rounding != b->rounding || a->number != b->number ||
        ((a->flags ^ b->flags) & ~layout) != 0)
        return false;
    /* `result hits` may declare an outcome, which `result (hits)` never does. */
    return a->kind != NODE_RESULT || a->value == NULL || b->value == NULL || a->value->kind != NODE_NAME ||
           has_flag(a->value, FLAG_PARENTHESISED) == has_flag(b->value, FLAG_PARENTHESISED);
}

bool node_equal(const Node *a, const Node *b)
{
    if (a == NULL || b == NULL)
        return a == b;
    if (!node_same_operator(a, b) || !same_name(a->name, b->name) || a->items.count != b->items.count)
        return false;
    for (size_t i = 0; i < NODE_SLOTS; i++)
        if (!node_equal(a->slots[i], b->slots[i]))
            return false;
    for (size_t i = 0; i < a->items.count; i++)
        if (!node_equal(a->items.items[i], b->items.items[i]))
            return false;
    return true;
}
