/* Marks the nodes and names that each change concerns, and looks for the marks in the checked procedures,
 * where every hook has been woven in. */
#include "diff/changes/reach.h"

#include "model/builtins.h"
#include "resolve/parts.h"

#include <string.h>

/* Keys that no name has, for whatever looks at bands, at units, or at the size of a grid's cells. */
static const char BANDS[] = "\nbands", UNITS[] = "\nunits", CELLS[] = "\ncells";

typedef LIST(size_t) Indexes;

typedef struct {
    const Versions *versions;
    Table names, nodes; /* The Indexes of the changes that concern each. */
    bool **flags;
    bool *found; /* For the procedure in hand. */
} Search;

bool is_substantial(const Change *change)
{
    if (change->kind == CHANGE_CHANGED)
        return true;
    if (is_only_wording(change))
        return false;
    const Node *node = change->nodes[change->kind == CHANGE_ADDED ? NEWER : OLD];
    if (change->holder != NULL)
        return change->holder->kind != NODE_FIELDS;
    return (node->kind == NODE_TROOP && node->subject != NULL) || node->kind == NODE_RULE ||
           node->kind == NODE_SPECIAL || node->kind == NODE_AREA || node->kind == NODE_GRID ||
           node->kind == NODE_SIDE || node->kind == NODE_BOARD || node->kind == NODE_TURNS ||
           node->kind == NODE_EACH_TURN || node->kind == NODE_VICTORY || is_for_the_computer(node);
}

/* ---- Marking ---- */

/* False if it was marked already. */
static bool mark(Search *search, const char *key, size_t change)
{
    Arena *arena = search->versions->arena;
    Indexes *changes = table_get(&search->names, key);
    if (changes == NULL)
        table_put(arena, &search->names, key, changes = NEW(arena, Indexes));
    if (changes->count > 0 && changes->items[changes->count - 1] == change)
        return false;
    PUSH(arena, *changes, change);
    return true;
}

static void mark_node(Search *search, const Node *node, size_t change)
{
    Arena *arena = search->versions->arena;
    Indexes *changes = table_get_for(&search->nodes, node);
    if (changes == NULL)
        table_put_for(arena, &search->nodes, node, changes = NEW(arena, Indexes));
    PUSH(arena, *changes, change);
}

static void mark_tree(Search *search, const Node *node, size_t change)
{
    if (node == NULL)
        return;
    mark_node(search, node, change);
    for (Child child = {.parent = node}; next_child(&child);)
        mark_tree(search, child.node, change);
}

static void mark_entries(Search *search, const Node *node, size_t change)
{
    if (is_field_or_has(node))
        mark(search, node->name.key, change);
    EACH (const Node, entry, node->items)
        mark_entries(search, entry, change);
}

static void mark_setting(Search *search, const Ruleset *rules, const Node *setting, size_t change);

static void mark_users(Search *search, const Ruleset *rules, const Node *node, const char *key, size_t change)
{
    if (node->kind == NODE_SETTING && mentions(node, key))
        mark_setting(search, rules, node, change);
    if ((node->kind == NODE_DIE || node->kind == NODE_FIELD || node->kind == NODE_DECK) &&
        mentions(node, key))
        mark(search, node->name.key, change);
    if (node_class(node) == CLASS_THING || node->kind == NODE_MEMBER)
        EACH (const Node, entry, node->items)
            mark_users(search, rules, entry, key, change);
    if (node->kind == NODE_WEAPON && mentions(node, key))
        mark(search, BANDS, change);
}

/* A setting, or a constant `let`, is folded into the fields and other settings that use it. */
static void mark_setting(Search *search, const Ruleset *rules, const Node *setting, size_t change)
{
    if (mark(search, setting->name.key, change))
        EACH (const Node, declaration, rules->resolved->declarations)
            mark_users(search, rules, declaration, setting->name.key, change);
}

/* For whatever goes through the members of a family. */
static const char *order_key(const Search *search, const char *family)
{
    return arena_format(search->versions->arena, "\norder of %s", family);
}

static void mark_change(Search *search, VersionIndex which, const Change *change, size_t index)
{
    const Node *node = change->nodes[which];
    const Node *declaration = change->declaration;
    const Ruleset *rules = search->versions->of[which].rules;
    if (change->family != NULL)
        mark(search, strcmp(change->family, "band") == 0 ? BANDS : order_key(search, change->family), index);
    EACH (const Node, hook, change->old_order)
        if (is_hook(hook))
            mark_node(search, hook, index);
    if (declaration->kind == NODE_SETTING || declaration->kind == NODE_LET)
        mark_setting(search, rules, declaration, index);
    else if (declaration->kind == NODE_DIE || declaration->kind == NODE_DECK ||
             declaration->kind == NODE_KIND)
        mark(search, declaration->name.key, index);
    else if (declaration->kind == NODE_GRID)
        mark(search, CELLS, index);

    if (part_class(declaration) == NODE_PROCEDURE || declaration->kind == NODE_LET)
        mark_node(search, declaration, index);
    else if (declaration->kind == NODE_RULE || declaration->kind == NODE_SPECIAL)
        mark_tree(search, is_hook(node) || change->holder == NULL ? node : change->holder, index);
    else if (declaration->kind == NODE_VICTORY)
        mark_tree(search, node, index);
    else if (change->is_head && (node->kind == NODE_TROOP || node->kind == NODE_UNIT))
        mark(search, UNITS, index);
    else if (is_field_or_has(node) || node->kind == NODE_TROOP)
        mark_entries(search, node, index);

    if (declaration->kind == NODE_WEAPON && node->kind == NODE_FIELD)
        mark(search, BANDS, index);
}

/* ---- Looking ---- */

static void meet_changes(Search *search, const Indexes *changes)
{
    for (size_t i = 0; changes != NULL && i < changes->count; i++)
        search->found[changes->items[i]] = true;
}

static void meet(Search *search, const char *key)
{
    meet_changes(search, key != NULL ? table_get(&search->names, key) : NULL);
}

static void meet_names(Search *search, const Node *node)
{
    if (node == NULL || !is_expression(node))
        return;
    meet(search, node->kind == NODE_CELLS ? CELLS : node->name.key);
    for (Child child = {.parent = node}; next_child(&child);)
        meet_names(search, child.node);
}

static void meet_callee(Search *search, const Procedure *callee)
{
    const bool *flags = search->flags[callee->index];
    for (size_t i = 0; flags != NULL && i < search->versions->changes.rules.count; i++)
        search->found[i] |= flags[i];
}

static void meet_expression(void *context, Expr *expr)
{
    Search *search = context;
    meet_changes(search, table_get_for(&search->nodes, expr->node));
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_SET)
        meet_names(search, expr->node);
    if (expr->type.kind == RR_TYPE_SET && expr->type.family != NULL)
        meet(search, order_key(search, expr->type.family->name.key));
    if (expr->type.kind == RR_TYPE_MEMBER && expr->type.family->is_ranked) {
        meet(search, order_key(search, expr->type.family->name.key));
        meet(search, expr->type.family->name.key);
    }
    if (expr->field != NULL)
        meet(search, expr->field->name.key);
    if (expr->field != NULL && expr->field->special != NULL)
        meet(search, expr->field->special->name.key);
    if (expr->kind == EXPR_HAS)
        meet(search, expr->rule->name.key);
    if (expr->die != NULL)
        meet(search, expr->die->name.key);
    if (expr->kind == EXPR_VARIABLE && is_built_in_family(expr->type, RR_FAMILY_UNIT))
        meet(search, UNITS);
    if (expr->kind == EXPR_BUILTIN && (expr->builtin->traits & TRAIT_BANDS) != 0)
        meet(search, BANDS);
    if (expr->kind == EXPR_BUILTIN && expr->builtin->form == BUILTIN_INTERNAL)
        meet_names(search, expr->node);
    if (expr->kind == EXPR_FIELD && expr->type.kind == RR_TYPE_DICE)
        EACH (const Change, change, search->versions->changes.rules)
            meet(search, change->declaration->kind == NODE_DIE ? change->declaration->name.key : NULL);
}

static void meet_statement(void *context, Stmt *stmt)
{
    Search *search = context;
    meet_changes(search, table_get_for(&search->nodes, stmt->node));
    const ModifierList *lists[] = {&stmt->modifiers, &stmt->size_modifiers, &stmt->score_modifiers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (const Modifier, modifier, *lists[i])
            meet_changes(search, table_get_for(&search->nodes, modifier->node));
}

static bool **search_procedures(Search *search, const Version *version)
{
    const Ruleset *rules = version->rules;
    Arena *arena = search->versions->arena;
    search->flags = NEW_ARRAY(arena, bool *, rules->procedures.count);
    EACH (const Procedure, procedure, rules->procedures) {
        search->found = NEW_ARRAY(arena, bool, search->versions->changes.rules.count + 1);
        meet_changes(search, table_get_for(&search->nodes, procedure->node));
        visit_procedure(&(Visitor){meet_statement, meet_expression, search, false}, procedure);
        EACH (const Procedure, callee, procedure->callees)
            if (!version->is_tactics_only[callee->index])
                meet_callee(search, callee);
        search->flags[procedure->index] = search->found;
    }
    return search->flags;
}

Reach find_reach(const Versions *versions)
{
    Search search = {.versions = versions};
    for (size_t i = 0; i < versions->changes.rules.count; i++) {
        const Change *change = versions->changes.rules.items[i];
        for (VersionIndex which = OLD; which < VERSIONS && is_substantial(change); which++)
            if (change->nodes[which] != NULL)
                mark_change(&search, which, change, i);
    }
    Reach reach;
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        reach.flags[which] = search_procedures(&search, &versions->of[which]);
    return reach;
}

bool change_reaches(const Reach *reach, const Procedure *const procedures[VERSIONS], size_t change)
{
    return reach->flags[OLD][procedures[OLD]->index][change] ||
           reach->flags[NEWER][procedures[NEWER]->index][change];
}
