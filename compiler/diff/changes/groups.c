/* Gathers changes by where they lie and by the names that they use. */
#include "diff/changes/groups.h"

#include "diff/changes/reach.h"
#include "resolve/parts.h"

#include <string.h>

static bool names_it(void *context, const Node *node)
{
    const Node *const definition = context;
    if (node->name.key == NULL || node == definition)
        return false;
    const bool declares_items =
        definition->kind == NODE_FIELDS || definition->kind == NODE_KIND || definition->kind == NODE_DECK;
    for (size_t i = 0; declares_items && i < definition->items.count; i++)
        if (strcmp(definition->items.items[i]->name.key, node->name.key) == 0)
            return true;
    return definition->kind != NODE_FIELDS && definition->name.key != NULL &&
           strcmp(definition->name.key, node->name.key) == 0;
}

bool makes_use_of(const Node *user, const Node *definition)
{
    return user != NULL && definition != NULL && find_node(user, names_it, (void *)definition) != NULL;
}

bool concerns_only_tactics(const Versions *versions, const Change *change)
{
    VersionIndex which = change->holder == NULL && change->nodes[NEWER] == NULL ? OLD : NEWER;
    const Version *version = &versions->of[which];
    EACH (const Procedure, procedure, version->rules->procedures)
        if (procedure->node == change->declaration && version->is_tactics_only[procedure->index])
            return true;
    return is_for_the_computer(change->declaration);
}

bool is_substantial_group(const ChangeGroup *group)
{
    EACH (const Change, change, group->changes)
        if (is_substantial(change))
            return true;
    return false;
}

static VersionIndex version_with(const Change *change)
{
    return change->nodes[NEWER] != NULL ? NEWER : OLD;
}

static bool is_step(const Node *node)
{
    return is_statement(node) && node->kind != NODE_NEED;
}

static bool have_same_texts(const Change *a, const Change *b)
{
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        if (strcmp(a->texts[which] != NULL ? a->texts[which] : "",
                   b->texts[which] != NULL ? b->texts[which] : "") != 0)
            return false;
    return true;
}

static bool belongs_with(const Change *change, const Change *first)
{
    const Node *const node = changed_node(change, NEWER), *const lead = changed_node(first, NEWER);
    if (change->is_order || first->is_order || is_only_wording(first) || change->holder == NULL)
        return false;
    if (lead->kind == NODE_SPECIAL)
        return is_added_or_removed(first) && first->kind == change->kind && node->kind == NODE_OPTION &&
               makes_use_of(node, lead);
    if (first->holder == NULL)
        return false;
    if (change->holder->kind == NODE_UNIT && first->holder->kind == NODE_UNIT)
        return node->kind == lead->kind && strcmp(node->name.key, lead->name.key) == 0 &&
               have_same_texts(change, first);
    const NodeKind top = change->declaration->kind;
    return change->declaration == first->declaration &&
           (top == NODE_CHART || top == NODE_DECK || top == NODE_RULE || top == NODE_SPECIAL ||
            top == NODE_AREA || (is_step(node) && is_step(lead)) ||
            (node->kind == NODE_ROW && lead->kind == NODE_ROW) ||
            (node->kind == NODE_OPTION && lead->kind == NODE_OPTION && change->kind == first->kind));
}

static ChangeGroup *add_group(Arena *arena, ChangeGroups *groups, Change *change)
{
    ChangeGroup *const group = NEW(arena, ChangeGroup);
    PUSH(arena, group->changes, change);
    PUSH(arena, *groups, group);
    return group;
}

/* What a procedure or chart takes has changed, so that its text and its callers' can only change with it. */
static bool has_other_parameters(const Change *change)
{
    const Node *const old = change->old_declaration, *const newer = change->declaration;
    return old != NULL && (change->holder != NULL || change->kind == CHANGE_CHANGED) &&
           node_class(newer) == CLASS_CALLABLE && old->items.count != newer->items.count;
}

static bool cannot_be_parted(const Change *change, const Change *other)
{
    return has_other_parameters(other) && (change->declaration == other->declaration ||
                                           (change->kind == CHANGE_CHANGED && !change->is_order &&
                                            makes_use_of(change->nodes[NEWER], other->declaration)));
}

static void join_or_start_group(Arena *arena, ChangeGroups *groups, Change *change)
{
    EACH (ChangeGroup, group, *groups) {
        const Change *const first = group->changes.items[0];
        if (belongs_with(change, first) || cannot_be_parted(change, first) ||
            cannot_be_parted(first, change)) {
            PUSH(arena, group->changes, change);
            return;
        }
    }
    add_group(arena, groups, change);
}

static bool serves(const Change *helper, const Change *user)
{
    const VersionIndex which = version_with(helper);
    if (!is_for_the_computer(helper->declaration))
        return !is_substantial(helper) && !user->is_order && !is_for_the_computer(user->declaration) &&
               makes_use_of(user->nodes[which], helper->nodes[which]);
    /* The computer's advice on a choice comes and goes with the choice, or with the call that leads to it. */
    const Node *const address = helper->holder != NULL ? helper->nodes[which]->subject : NULL;
    if (!is_added_or_removed(helper) || address == NULL || address->kind != NODE_ADDRESS || user->is_order)
        return false;
    return (user->kind == helper->kind && makes_use_of(address, user->nodes[which])) ||
           (makes_use_of(user->nodes[which], address->items.items[0]) &&
            !makes_use_of(user->nodes[other_version(which)], address->items.items[0]));
}

/* Moves those of the loose changes that serve the group, at any remove, into it. */
static void gather_helpers(Arena *arena, ChangeGroup *group, ChangeList *loose)
{
    for (size_t i = 0; i < group->changes.count + group->helpers.count; i++) {
        const Change *const user = i < group->changes.count ? group->changes.items[i]
                                                            : group->helpers.items[i - group->changes.count];
        size_t left = 0;
        for (size_t j = 0; j < loose->count; j++) {
            if (serves(loose->items[j], user))
                PUSH(arena, group->helpers, loose->items[j]);
            else
                loose->items[left++] = loose->items[j];
        }
        loose->count = left;
    }
}

/* The place of the first that nothing else among them uses, leaving tactics to the last. */
static size_t outermost(const Versions *versions, const ChangeList *loose)
{
    size_t best = 0;
    for (size_t i = loose->count; i-- > 0;) {
        if (concerns_only_tactics(versions, loose->items[i]))
            continue;
        if (concerns_only_tactics(versions, loose->items[best]) ||
            !serves(loose->items[i], loose->items[best]))
            best = i;
    }
    return best;
}

ChangeGroups group_changes(const Versions *versions)
{
    Arena *const arena = versions->arena;
    ChangeGroups groups = {0};
    ChangeList loose = {0}, wordings = {0};
    EACH (Change, change, versions->changes.rules)
        if (is_added_or_removed(change) && changed_node(change, NEWER)->kind == NODE_SPECIAL)
            add_group(arena, &groups, change);
    EACH (Change, change, versions->changes.rules) {
        stop_if_cancelled(versions->c);
        if (is_only_wording(change))
            PUSH(arena, wordings, change);
        else if (!is_substantial(change) || concerns_only_tactics(versions, change))
            PUSH(arena, loose, change);
        else if (!is_added_or_removed(change) || changed_node(change, NEWER)->kind != NODE_SPECIAL)
            join_or_start_group(arena, &groups, change);
    }
    EACH (ChangeGroup, group, groups)
        gather_helpers(arena, group, &loose);
    while (loose.count > 0) {
        stop_if_cancelled(versions->c);
        const size_t place = outermost(versions, &loose);
        if (concerns_only_tactics(versions, loose.items[place])) {
            ChangeGroup *const group = add_group(arena, &groups, loose.items[0]);
            *group = (ChangeGroup){.changes = loose, .is_tactics = true};
            break;
        }
        ChangeGroup *const group = add_group(arena, &groups, loose.items[place]);
        memmove(loose.items + place, loose.items + place + 1, (--loose.count - place) * sizeof *loose.items);
        gather_helpers(arena, group, &loose);
    }
    EACH (Change, change, wordings)
        add_group(arena, &groups, change);
    return groups;
}
