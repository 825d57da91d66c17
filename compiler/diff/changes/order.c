/* Members have the order of their declarations, in whatever file, and triggers that of their rules' names. */
#include "diff/changes/order.h"

#include "model/builtins.h"
#include "resolve/parts.h"

#include <string.h>

static void add_order(Versions *versions, Change order, const char *plural)
{
    Arena *const arena = versions->arena;
    Change *const change = NEW(arena, Change);
    *change = order;
    change->kind = CHANGE_CHANGED;
    change->is_order = true;
    change->noun = arena_format(arena, "order of %s", plural);
    change->path = order.path != NULL ? order.path : plural;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        Text names = {.arena = arena};
        EACH (const char, name, order.sequences[which])
            text_format(&names, "%s%s", names.length > 0 ? ", " : "", name);
        change->texts[which] = text_string(&names);
        change->spans[which] = order.nodes[which]->span;
    }
    PUSH(arena, versions->changes.rules, change);
}

/* ---- Members ---- */

typedef struct {
    const Versions *versions;
    const Family *family; /* Of the new version. */
    bool is_observed;
} Observation;

static bool are_swapped(const Versions *versions, const Member *one, const Member *other)
{
    const Member *const old_one = other_member(versions, NEWER, one);
    const Member *const old_other = other_member(versions, NEWER, other);
    return old_one != NULL && old_other != NULL && !one->is_spare && !other->is_spare &&
           (old_one->index < old_other->index) != (one->index < other->index);
}

static const Member *listed_member(const Family *family, const Expr *item)
{
    return item->kind == EXPR_CONSTANT && !is_none(item) ? family->members.items[item->constant.whole] : NULL;
}

/* A set that is written out can show only the order of its own members. */
static void go_through(Observation *observation, const Expr *set)
{
    if (set == NULL || set->type.kind != RR_TYPE_SET || set->type.family != observation->family)
        return;
    observation->is_observed |= set->kind != EXPR_SET;
    for (size_t i = 1; set->kind == EXPR_SET && i < set->items.count && !observation->is_observed; i++) {
        for (size_t j = 0; j < i; j++) {
            const Member *const one = listed_member(observation->family, set->items.items[i]);
            const Member *const other = listed_member(observation->family, set->items.items[j]);
            observation->is_observed |=
                one == NULL || other == NULL || are_swapped(observation->versions, one, other);
        }
    }
}

static void observe_statement(void *observation, Stmt *stmt)
{
    if (stmt->kind == STMT_FOR &&
        (stmt->values.count > 0 || stmt->value->node == NULL || stmt->value->node->kind != NODE_LIST))
        go_through(observation, stmt->value);
    if (stmt->kind == STMT_CHOOSE)
        go_through(observation, stmt->choice->source);
}

static void observe_expression(void *observation, Expr *expr)
{
    if (expr->kind == EXPR_QUERY && (expr->query == QUERY_FIRST || expr->query == QUERY_MOST ||
                                     expr->query == QUERY_LEAST || expr_effects(expr) != 0))
        go_through(observation, expr->search.source);
    if (is_builtin(expr, "random"))
        go_through(observation, expr->items.items[0]);
}

/* Of two bands that hold a range and end together, the first is taken. */
static bool can_tie(const Ruleset *rules, const Member *one, const Member *other)
{
    const Family *const weapons = family_of(rules, RR_FAMILY_WEAPON);
    const Field *const fields[] = {find_field(weapons, one->name.key), find_field(weapons, other->name.key)};
    EACH (const Member, weapon, weapons->members) {
        const Expr *const a = weapon->values[fields[0]->index], *const b = weapon->values[fields[1]->index];
        if (!is_none(a) && !is_none(b) && a->constant.pattern.high == b->constant.pattern.high)
            return true;
    }
    return false;
}

static bool is_order_observed(const Versions *versions, const Family *family)
{
    const Ruleset *const rules = versions->of[NEWER].rules;
    /* The same seed draws another card from a deck in another order. */
    Observation observation = {versions, family, family->kind == FAMILY_DECK || family->is_ranked};
    visit_rules(&(Visitor){observe_statement, observe_expression, &observation, true}, rules);
    for (size_t i = 0; family->index == RR_FAMILY_BAND && i < family->members.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Member *const one = family->members.items[i], *const other = family->members.items[j];
            observation.is_observed |= are_swapped(versions, one, other) && can_tie(rules, one, other);
        }
    }
    return observation.is_observed;
}

/* Bands take their order from the weapons and the entries that first name them. */
static NodeList old_order_of_bands(const Versions *versions)
{
    NodeList order = {0};
    EACH (const Member, old, family_of(versions->of[OLD].rules, RR_FAMILY_WEAPON)->members) {
        const Member *const weapon = other_member(versions, OLD, old);
        if (weapon == NULL)
            continue;
        PUSH(versions->arena, order, (Node *)weapon->node);
        EACH (const Node, old_entry, old->node->items)
            EACH (Node, entry, weapon->node->items)
                if (is_counterpart(versions, OLD, old_entry->name.key, entry->name.key))
                    PUSH(versions->arena, order, entry);
    }
    return order;
}

static void compare_members(Versions *versions, const Family *family)
{
    Arena *const arena = versions->arena;
    Change order = {.family = family->name.key};
    const Family *old_family = NULL;
    const Member *last = NULL;
    bool is_reordered = false;
    EACH (const Member, member, family->members) {
        const Member *const old = other_member(versions, NEWER, member);
        if (old == NULL || member->is_spare || member->node == NULL || old->node == NULL)
            continue;
        PUSH(arena, order.sequences[NEWER], member->name.text);
        if (!is_reordered && last != NULL && are_swapped(versions, last, member)) {
            is_reordered = true;
            old_family = old->family;
            order.nodes[OLD] = order.old_declaration = old->node;
            order.nodes[NEWER] = order.declaration = member->node;
        }
        last = member;
    }
    if (!is_reordered || !is_order_observed(versions, family))
        return;
    EACH (const Member, old, old_family->members) {
        const Member *const member = other_member(versions, OLD, old);
        if (member == NULL || member->is_spare || member->node == NULL)
            continue;
        PUSH(arena, order.sequences[OLD], old->name.text);
        PUSH(arena, order.old_order, (Node *)member->node);
    }
    if (family->index == RR_FAMILY_BAND)
        order.old_order = old_order_of_bands(versions);
    if (family->kind == FAMILY_BUILT_IN) {
        add_order(versions, order, arena_format(arena, "%ss", family->name.text));
        return;
    }
    order.holder = order.declaration = family->node;
    order.old_declaration = old_family->node;
    order.path = family->name.text;
    add_order(versions, order, family->kind == FAMILY_DECK ? "cards" : "members");
}

static bool is_ordered_in_one_list(const Family *family)
{
    return family->kind == FAMILY_OPTIONS || family->kind == FAMILY_FACES || family->kind == FAMILY_CELLS ||
           family->index == RR_FAMILY_UNIT || family->index == RR_FAMILY_GROUP ||
           family->index == RR_FAMILY_SIDE;
}

/* ---- Triggers ---- */

typedef struct {
    const Node *rules[VERSIONS], *hooks[VERSIONS];
    size_t old_place;
} Trigger;

typedef LIST(Trigger *) TriggerList;

static const char *trigger_name(Arena *arena, const TriggerList *all, const Trigger *trigger,
                                VersionIndex which)
{
    const Node *const rule = trigger->rules[which], *const hook = trigger->hooks[which];
    size_t siblings = 0, number = 0;
    EACH (const Trigger, other, *all) {
        siblings += other->rules[which] == rule;
        number += other->rules[which] == rule && other->old_place <= trigger->old_place;
    }
    if (siblings == 1)
        return rule->name.text;
    return hook->name.text != NULL ? hook->name.text
                                   : arena_format(arena, "%s (%zu)", rule->name.text, number);
}

/* The triggers at one place, in their old order and in their new one. */
static void compare_triggers(Versions *versions, const TriggerList lists[VERSIONS], const char *place)
{
    Arena *const arena = versions->arena;
    size_t first = 0;
    while (first < lists[OLD].count && lists[OLD].items[first] == lists[NEWER].items[first])
        first++;
    if (first == lists[OLD].count)
        return;
    const Trigger *const moved = lists[NEWER].items[first];
    Change order = {.path = place,
                    .nodes = {moved->hooks[OLD], moved->hooks[NEWER]},
                    .holder = moved->rules[NEWER],
                    .declaration = moved->rules[NEWER],
                    .old_declaration = moved->rules[OLD]};
    for (VersionIndex which = OLD; which < VERSIONS; which++)
        EACH (const Trigger, trigger, lists[which])
            PUSH(arena, order.sequences[which], trigger_name(arena, &lists[OLD], trigger, which));
    EACH (const Trigger, trigger, lists[OLD]) {
        PUSH(arena, order.old_order, (Node *)trigger->rules[NEWER]);
        PUSH(arena, order.old_order, (Node *)trigger->hooks[NEWER]);
    }
    add_order(versions, order, "triggers");
}

static const char *place_of(Arena *arena, const Node *hook)
{
    Node unlabelled = *hook;
    unlabelled.name = (Name){0};
    return part_name(arena, &unlabelled);
}

static void find_trigger_orders(Versions *versions)
{
    Arena *const arena = versions->arena;
    Table by_hook = {0}, by_place = {0};
    StringList places = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        EACH (const Node, rule, versions->of[which].rules->resolved->declarations) {
            EACH (const Node, hook, rule->items) {
                const Node *const newer = which == OLD ? table_get_for(&versions->changes.hooks, hook) : hook;
                Trigger *trigger = which == NEWER ? table_get_for(&by_hook, hook) : NULL;
                if (newer == NULL || (newer->kind != NODE_BEFORE && newer->kind != NODE_AFTER) ||
                    (which == NEWER && trigger == NULL))
                    continue;
                const char *const place = place_of(arena, newer), *const key = name_key(arena, place);
                TriggerList *lists = table_get(&by_place, key);
                if (lists == NULL) {
                    table_put(arena, &by_place, key, lists = NEW_ARRAY(arena, TriggerList, VERSIONS));
                    PUSH(arena, places, place);
                }
                if (which == OLD) {
                    table_put_for(arena, &by_hook, newer, trigger = NEW(arena, Trigger));
                    trigger->old_place = lists[OLD].count;
                }
                trigger->rules[which] = rule;
                trigger->hooks[which] = hook;
                PUSH(arena, lists[which], trigger);
            }
        }
    }
    EACH (const char, place, places)
        compare_triggers(versions, table_get(&by_place, name_key(arena, place)), place);
}

void find_new_orders(Versions *versions)
{
    EACH (const Family, family, versions->of[NEWER].rules->families)
        if (!is_ordered_in_one_list(family))
            compare_members(versions, family);
    find_trigger_orders(versions);
}
