/* Changes the declarations: where each kind of entry goes, and what is kept of the one before. */
#include "resolve/edits.h"

#include "resolve/parts.h"

#include <string.h>

static bool fits_thing(NodeKind holder, NodeKind entry)
{
    const bool is_list = holder == NODE_KIND || holder == NODE_DECK;
    const bool is_force = holder == NODE_SIDE || holder == NODE_GROUP;
    if (entry == NODE_MEMBER)
        return !is_force && holder != NODE_TROOP && holder != NODE_UNIT;
    if (entry == NODE_TOTAL || entry == NODE_LIMIT || entry == NODE_NEED)
        return is_force || holder == NODE_ARMY || holder == NODE_FIELDS;
    if (entry == NODE_OFFER)
        return holder == NODE_TROOP || holder == NODE_FIELDS;
    if (entry == NODE_UNIT || entry == NODE_GROUP || entry == NODE_ARMY)
        return is_force;
    return entry == NODE_FIELD || (entry == NODE_HAS_ENTRY && !is_list);
}

static bool fits_callable(NodeKind holder, NodeKind entry)
{
    if (holder == NODE_CHART)
        return entry == NODE_CHART_ROW;
    return entry == NODE_NEED || entry == NODE_PARAMETER || (entry == NODE_ROW && holder == NODE_TABLE);
}

static bool fits(const Node *holder, const Node *entry)
{
    const NodeKind outer = holder->kind, kind = entry->kind;
    if (node_class(holder) == CLASS_THING || outer == NODE_MEMBER)
        return fits_thing(outer, kind);
    if (node_class(holder) == CLASS_CALLABLE)
        return fits_callable(outer, kind);
    if (part_class(holder) == NODE_LET || outer == NODE_SCORE)
        return kind == NODE_MODIFIER;
    if (outer == NODE_CHOOSE && holder->value == NULL)
        return kind == NODE_OPTION;
    if (outer == NODE_RULE || outer == NODE_SPECIAL)
        return is_hook(entry);
    if (outer == NODE_TACTICS)
        return kind == NODE_SCORE || kind == NODE_TRY;
    if (outer == NODE_PLAN)
        return kind == NODE_PLAN_LINE;
    if (outer == NODE_VICTORY)
        return part_class(entry) == NODE_WINS;
    if (outer == NODE_EXAMPLE && (kind == NODE_UNIT || kind == NODE_GROUP || kind == NODE_AREA))
        return true;
    return holder->body != NULL && is_statement(entry);
}

bool check_fit(Resolver *resolver, const Place *holder, const Node *entry)
{
    Compilation *c = resolver->c;
    if (holder->node == NULL || fits(holder->node, entry))
        return true;
    Diagnostic *error = report_error(c, entry->span, "this %s cannot go in the %s %s", part_noun(entry),
                                     part_noun(holder->node), place_address(c->arena, holder));
    if (holder->node->kind == NODE_PROCEDURE)
        add_hint(
            c, error,
            "a procedure takes new needs; for more, replace it or write a rule with \"before\" or \"after\"");
    return false;
}

/* A new need follows the old ones and the values that it reads, and so comes before any dice. */
static void insert_need(Arena *arena, NodeList *statements, Node *need)
{
    size_t at = 0;
    for (size_t i = 0; i < statements->count; i++) {
        const Node *statement = statements->items[i];
        if (statement->kind == NODE_NEED ||
            (statement->kind == NODE_LET && mentions(need, statement->name.key)))
            at = i + 1;
    }
    PUSH(arena, *statements, need);
    memmove(statements->items + at + 1, statements->items + at,
            (statements->count - 1 - at) * sizeof(Node *));
    statements->items[at] = need;
}

/* Turns `procedure p() = value` into one with a body, which can take a need. */
static void give_body(Arena *arena, Node *procedure)
{
    Node *result = node_new(arena, NODE_RESULT, procedure->value->span);
    result->value = procedure->value;
    if (result->value->kind == NODE_NAME)
        result->value->flags |= FLAG_PARENTHESISED;
    procedure->value = NULL;
    procedure->body = node_new(arena, NODE_BLOCK, result->span);
    PUSH(arena, procedure->body->items, result);
}

static void insert(Arena *arena, Node *holder, Node *entry)
{
    if (holder->kind == NODE_PROCEDURE && holder->body == NULL && entry->kind != NODE_PARAMETER)
        give_body(arena, holder);
    if (holder->body == NULL || entry->kind == NODE_PARAMETER)
        PUSH(arena, holder->items, entry);
    else if (entry->kind == NODE_NEED)
        insert_need(arena, &holder->body->items, entry);
    else
        PUSH(arena, holder->body->items, entry);
}

/* For a change that leaves no new node of its own to carry the mark. */
static void mark_changed(const Resolver *resolver, Node *node)
{
    if (node != NULL && resolver->layer->header->kind != NODE_RULES)
        node->changed_by = resolver->layer->header;
}

void put(Resolver *resolver, EditKind kind, const Place *place, const Node *node)
{
    Node *copy = node_clone(resolver->c->arena, node);
    Node *holder = place->parent != NULL ? place->parent->node : NULL;
    log_edit(resolver, kind, place, node, node->span);
    if (place->key == NULL) {
        if (holder != NULL)
            holder->slots[place->slot] = copy;
        mark_changed(resolver, holder);
    } else if (place->node != NULL) {
        if (kind == EDIT_CHANGE && copy->prose == NULL)
            copy->prose = place->node->prose;
        if (kind == EDIT_CHANGE)
            copy->flags |= place->node->flags & FLAG_SECRET;
        *place->node = *copy;
    } else if (place->parent == NULL) {
        place->history->place.node = copy;
    } else if (holder != NULL) {
        insert(resolver->c->arena, holder, copy);
    }
}

void take_out(Resolver *resolver, const Place *place, Span span)
{
    log_edit(resolver, EDIT_REMOVE, place, NULL, span);
    if (place->node != NULL)
        place->node->flags |= FLAG_REMOVED;
    if (place->parent != NULL)
        mark_changed(resolver, place->parent->node);
}

void add_prose(Resolver *resolver, Node *node, const char *prose)
{
    if (node != NULL && prose != NULL)
        node->prose =
            node->prose == NULL ? prose : arena_format(resolver->c->arena, "%s\n%s", node->prose, prose);
}
