/* Changes the trees in the ledger: where each kind of entry goes, and what is kept of the one before. */
#include "resolve/edits.h"

#include "resolve/parts.h"

#include <string.h>

static bool fits(const Node *holder, const Node *entry)
{
    NodeKind kind = entry->kind;
    switch (holder->kind) {
    case NODE_FIELDS:
    case NODE_WEAPON:
    case NODE_TERRAIN:
    case NODE_AREA:
    case NODE_GRID:
    case NODE_MEMBER:
        return kind == NODE_FIELD || kind == NODE_MEMBER || kind == NODE_HAS_ENTRY;
    case NODE_KIND:
    case NODE_DECK:
        return kind == NODE_FIELD || kind == NODE_MEMBER;
    case NODE_TROOP:
    case NODE_UNIT:
        return kind == NODE_FIELD || kind == NODE_HAS_ENTRY;
    case NODE_SIDE:
    case NODE_GROUP:
        return kind == NODE_FIELD || kind == NODE_HAS_ENTRY || kind == NODE_TOTAL || kind == NODE_UNIT ||
               kind == NODE_GROUP;
    case NODE_LET:
    case NODE_ROLL:
    case NODE_SCORE:
        return kind == NODE_MODIFIER;
    case NODE_CHOOSE:
        return holder->value == NULL ? kind == NODE_OPTION : holder->body != NULL && is_statement(entry);
    case NODE_RULE:
    case NODE_SPECIAL:
        return is_hook(entry);
    case NODE_TACTICS:
        return kind == NODE_SCORE || kind == NODE_TRY;
    case NODE_VICTORY:
        return part_class(entry) == NODE_WINS;
    case NODE_PROCEDURE:
        return kind == NODE_NEED || kind == NODE_PARAMETER;
    case NODE_TABLE:
        return kind == NODE_NEED || kind == NODE_PARAMETER || kind == NODE_ROW;
    case NODE_CHART:
        return kind == NODE_CHART_ROW;
    case NODE_EXAMPLE:
        return is_statement(entry) || kind == NODE_UNIT || kind == NODE_GROUP || kind == NODE_AREA;
    default:
        return holder->body != NULL && is_statement(entry);
    }
}

bool check_fit(Ledger *ledger, const Place *holder, const Node *entry)
{
    Compilation *c = ledger->c;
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
static void mark_changed(const Ledger *ledger, Node *node)
{
    if (node != NULL && ledger->layer->header->kind != NODE_RULES)
        node->changed_by = ledger->layer->header;
}

void put(Ledger *ledger, EditKind kind, const Place *place, const Node *node)
{
    Node *copy = node_clone(ledger->c->arena, node);
    Node *holder = place->parent != NULL ? place->parent->node : NULL;
    log_edit(ledger, kind, place, node, node->span);
    if (place->key == NULL) {
        if (holder != NULL)
            holder->slots[place->slot] = copy;
        mark_changed(ledger, holder);
    } else if (place->node != NULL) {
        if (kind == EDIT_CHANGE && copy->prose == NULL)
            copy->prose = place->node->prose;
        *place->node = *copy;
    } else if (place->parent == NULL) {
        place->account->place.node = copy;
    } else if (holder != NULL) {
        insert(ledger->c->arena, holder, copy);
    }
}

void take_out(Ledger *ledger, const Place *place, Span span)
{
    log_edit(ledger, EDIT_REMOVE, place, NULL, span);
    if (place->node != NULL)
        place->node->flags |= FLAG_REMOVED;
    if (place->parent != NULL)
        mark_changed(ledger, place->parent->node);
}

void add_prose(Ledger *ledger, Node *node, const char *prose)
{
    if (node != NULL && prose != NULL)
        node->prose =
            node->prose == NULL ? prose : arena_format(ledger->c->arena, "%s\n%s", node->prose, prose);
}
