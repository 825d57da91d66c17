/* Outlines a file from its text alone: the declarations, and within them all that has an address. */
#include "lookup/outline.h"

#include "lookup/spelling.h"
#include "resolve/parts.h"

#include <string.h>

static Sort sort_of(const Node *node)
{
    const NodeKind kind = node->kind;
    if (node_class(node) == CLASS_CALLABLE || kind == NODE_EACH_TURN)
        return SORT_PROCEDURE;
    if (kind == NODE_FIELDS || kind == NODE_KIND || kind == NODE_DECK)
        return SORT_TYPE;
    if (node_class(node) == CLASS_THING || kind == NODE_MEMBER || kind == NODE_OPTION)
        return SORT_MEMBER;
    if (kind == NODE_RULE || kind == NODE_SPECIAL || kind == NODE_TACTICS)
        return kind == NODE_TACTICS ? SORT_TACTICS : SORT_RULE;
    if (part_class(node) == NODE_LET || kind == NODE_CHOOSE || node_class(node) == CLASS_PARTICULAR)
        return node_class(node) == CLASS_PARTICULAR ? SORT_VALUE : SORT_LOCAL;
    return kind == NODE_FIELD ? SORT_FIELD : SORT_LABEL;
}

static bool is_heading(const Node *node, const Node *parent)
{
    const NodeKind kind = node->kind;
    if (kind == NODE_FIELD)
        return sort_of(parent) == SORT_TYPE;
    return has_key(node) && !is_expression(node) && kind != NODE_PARAMETER && kind != NODE_ROW &&
           kind != NODE_CHART_ROW && kind != NODE_HAS_ENTRY && kind != NODE_MODIFIER &&
           node_class(node) != CLASS_IMPORT;
}

static Heading *add_heading(Arena *arena, HeadingList *list, const Node *node, Span whole)
{
    const char *const name = node->kind == NODE_ADDRESS ? written_node(arena, node) : part_name(arena, node);
    const Span named = node->name.span;
    const bool is_within = named.source != NULL && named.start >= whole.start && named.end <= whole.end;
    Heading *const heading = NEW(arena, Heading);
    *heading = (Heading){name[strspn(name, " \t")] != '\0' ? name : "\"\"", part_noun(node), sort_of(node),
                         whole, .named = is_within ? named : (Span){whole.source, whole.start, whole.start}};
    PUSH(arena, *list, heading);
    return heading;
}

static void add_parts(Arena *arena, HeadingList *list, const Node *node)
{
    for (Child child = {.parent = node}; node->kind != NODE_EXAMPLE && next_child(&child);) {
        if (is_heading(child.node, node))
            add_parts(arena, &add_heading(arena, list, child.node, child.node->span)->parts, child.node);
        else if (!is_expression(child.node))
            add_parts(arena, list, child.node);
    }
}

HeadingList outline_file(Arena *arena, const SyntaxFile *file)
{
    HeadingList list = {0};
    EACH (const Node, node, file->declarations) {
        if (node_class(node) == CLASS_AMENDMENT && node->subject != NULL) {
            const char *const text = span_text(arena, node->span);
            add_heading(arena, &list, node->subject, node->span)->noun =
                arena_copy(arena, text, strcspn(text, " "));
        } else if (is_heading(node, node)) {
            add_parts(arena, &add_heading(arena, &list, node, node->span)->parts, node);
        }
    }
    return list;
}
