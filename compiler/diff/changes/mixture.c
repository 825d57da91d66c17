/* Copies the new version's tree, taking the old version's nodes wherever a change is undone. */
#include "diff/changes/mixture.h"

#include "diff/changes/compare.h"
#include "diff/changes/groups.h"
#include "diff/changes/reach.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Changes *changes;
    Table edits;         /* By a node of the new version: the change that added or altered it. */
    ChangeList removals; /* Those to bring back. */
    ChangeList orders;
    Table hollow; /* The rules and specials, of either version, that keep only their names. */
} Mixer;

static Node *copy_new(Mixer *mixer, const Node *node);

static void apply_renames(const Mixer *mixer, const Node *declaration, Node *node)
{
    EACH (const Rename, rename, mixer->changes->renames) {
        const bool is_in_scope =
            rename->scope == NULL || node_class(declaration) == CLASS_BEHAVIOUR ||
            node->kind == NODE_ARGUMENT ||
            (declaration->name.key != NULL && strcmp(declaration->name.key, rename->scope) == 0);
        if (is_in_scope && node->name.key != NULL && strcmp(node->name.key, rename->names[OLD].key) == 0) {
            node->name = rename->names[NEWER];
            break;
        }
    }
    for (Child child = {.parent = node}; next_child(&child);)
        apply_renames(mixer, declaration, child.node);
}

static Node *copy_old(const Mixer *mixer, const Change *change)
{
    Node *const copy = node_clone(mixer->arena, change->nodes[OLD]);
    apply_renames(mixer, change->declaration, copy);
    if (table_get_for(&mixer->hollow, change->nodes[OLD]) != NULL)
        copy->items = (NodeList){0};
    return copy;
}

/* The nodes that the order names take each other's places. */
static void restore_order(Arena *arena, const Change *order, NodeList *list)
{
    Table named = {0}, listed = {0};
    EACH (const Node, node, order->old_order)
        table_put_for(arena, &named, node, node);
    EACH (const Node, node, *list)
        table_put_for(arena, &listed, node, node);
    size_t place = 0;
    EACH (Node, node, order->old_order) {
        if (table_get_for(&listed, node) == NULL)
            continue;
        table_put_for(arena, &listed, node, NULL);
        while (table_get_for(&named, list->items[place]) == NULL)
            place++;
        list->items[place++] = node;
    }
}

static NodeList copy_list(Mixer *mixer, const Node *holder, HolderPart part, NodeList list)
{
    NodeList ordered = {0}, copy = {0};
    EACH (Node, node, list)
        PUSH(mixer->arena, ordered, node);
    for (size_t i = 0; i < mixer->orders.count && ordered.count > 1; i++)
        restore_order(mixer->arena, mixer->orders.items[i], &ordered);
    for (size_t i = 0; i <= ordered.count; i++) {
        EACH (const Change, removal, mixer->removals)
            if (removal->holder == holder && removal->part == part && removal->position == i)
                PUSH(mixer->arena, copy, copy_old(mixer, removal));
        Node *const node = i < ordered.count && ordered.items[i]->kind != NODE_EXAMPLE
                               ? copy_new(mixer, ordered.items[i])
                               : NULL;
        if (node != NULL)
            PUSH(mixer->arena, copy, node);
    }
    return copy;
}

static Node *copy_block(Mixer *mixer, const Node *holder, HolderPart part, Node *const *block)
{
    const NodeList statements = copy_list(mixer, holder, part, statements_of(block));
    if (statements.count == 0 && (*block == NULL || part == IN_OTHERWISE))
        return *block != NULL && statements_of(block).count == 0 ? *block : NULL;
    if (*block != NULL && (*block)->kind != NODE_BLOCK && statements.count == 1)
        return statements.items[0];
    Node *const copy = node_new(mixer->arena, NODE_BLOCK, holder->span);
    copy->items = statements;
    return copy;
}

/* NULL if the old version lacks it. */
static Node *copy_new(Mixer *mixer, const Node *node)
{
    const Change *const edit = table_get_for(&mixer->edits, node);
    if (edit != NULL && !edit->is_head)
        return edit->nodes[OLD] != NULL ? copy_old(mixer, edit) : NULL;
    if (is_expression(node))
        return (Node *)node;
    Node *const copy = edit != NULL ? copy_old(mixer, edit) : NEW(mixer->arena, Node);
    if (edit == NULL)
        *copy = *node;
    if (table_get_for(&mixer->hollow, node) != NULL)
        copy->items = (NodeList){0};
    else if (head_of(node).items.count == 0)
        copy->items = copy_list(mixer, node, AMONG_ITEMS, node->items);
    if (node->kind == NODE_TABLE)
        copy->value = copy_new(mixer, node->value);
    copy->body = copy_block(mixer, node, IN_BODY, &node->body);
    copy->otherwise = copy_block(mixer, node, IN_OTHERWISE, &node->otherwise);
    return copy;
}

static bool has_hooks(const Node *node)
{
    return node->kind == NODE_RULE || node->kind == NODE_SPECIAL;
}

static void undo(Mixer *mixer, Change *change)
{
    const Node *const newer = change->nodes[NEWER];
    if (change->is_order)
        PUSH(mixer->arena, mixer->orders, change);
    else if (newer == NULL)
        PUSH(mixer->arena, mixer->removals, change);
    else if (change->nodes[OLD] == NULL && has_hooks(newer))
        table_put_for(mixer->arena, &mixer->hollow, newer, newer);
    else if (change->nodes[OLD] != NULL || newer->kind != NODE_TROOP)
        table_put_for(mixer->arena, &mixer->edits, newer, change);
    EACH (Change, follower, change->followers)
        undo(mixer, follower);
}

/* Brings back each removed definition that the old text in use refers to. */
static void restore_definitions(Mixer *mixer, ChangeList in_use)
{
    Table restored = {0};
    EACH (const Change, change, in_use)
        table_put_for(mixer->arena, &restored, change, change);
    for (size_t i = 0; i < in_use.count; i++) {
        EACH (Change, removal, mixer->changes->rules) {
            const Node *const node = removal->nodes[OLD];
            if (removal->kind != CHANGE_REMOVED || table_get_for(&restored, removal) != NULL ||
                (is_substantial(removal) && !has_hooks(node) && node->kind != NODE_TROOP) ||
                !makes_use_of(in_use.items[i]->nodes[OLD], node))
                continue;
            table_put_for(mixer->arena, &restored, removal, removal);
            PUSH(mixer->arena, mixer->removals, removal);
            if (has_hooks(node))
                table_put_for(mixer->arena, &mixer->hollow, node, node);
            else
                PUSH(mixer->arena, in_use, removal);
        }
    }
}

const ResolvedRules *undo_changes(Arena *arena, const Versions *versions, const ChangeList *undone)
{
    Mixer mixer = {.arena = arena, .changes = &versions->changes};
    ChangeList substantial = {0};
    EACH (Change, change, *undone) {
        if (!is_substantial(change))
            continue;
        undo(&mixer, change);
        PUSH(arena, substantial, change);
    }
    restore_definitions(&mixer, substantial);
    ResolvedRules *const mixture = NEW(arena, ResolvedRules);
    *mixture = *versions->of[NEWER].rules->resolved;
    mixture->declarations = copy_list(&mixer, NULL, AMONG_ITEMS, mixture->declarations);
    return mixture;
}
