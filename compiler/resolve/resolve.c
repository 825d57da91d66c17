/* Loads the layers, applies each in turn, and gathers what is left standing. */
#include "resolve/resolve.h"

#include "resolve/amend.h"
#include "resolve/settings.h"
#include "roster/roster.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const LayerList *layers;
    Table specials; /* The edit that removed each, by its key. */
} Removals;

static bool is_standing(const History *history)
{
    return history->place.node != NULL && (history->place.node->flags & FLAG_REMOVED) == 0;
}

/* A file that gives a special which it knows to be removed keeps its entry, for the checker to refuse. */
static bool goes_with_special(const Removals *removals, const Node *entry)
{
    const Edit *removal =
        entry->kind == NODE_HAS_ENTRY ? table_get(&removals->specials, entry->name.key) : NULL;
    if (removal == NULL)
        return false;
    EACH (const Layer, layer, *removals->layers)
        if (layer->header == entry->changed_by)
            return !layer_sees(layer, removal->layer);
    return true;
}

static void drop_removed(const Removals *removals, Node *node)
{
    size_t kept = 0;
    for (size_t i = 0; i < node->items.count; i++) {
        Node *item = node->items.items[i];
        if ((item->flags & FLAG_REMOVED) == 0 && !goes_with_special(removals, item))
            node->items.items[kept++] = item;
    }
    node->items.count = kept;
    for (Child child = {.parent = node}; next_child(&child);)
        drop_removed(removals, child.node);
}

static void drop_all_removed(Resolver *resolver, const LayerList *layers)
{
    Removals removals = {.layers = layers};
    EACH (const History, history, resolver->histories) {
        const Node *node = history->place.node;
        if (node != NULL && node->kind == NODE_SPECIAL && !is_standing(history))
            table_put(resolver->c->arena, &removals.specials, node->name.key,
                      (void *)last_edit(&history->place));
    }
    EACH (const History, history, resolver->histories)
        if (history->place.node != NULL)
            drop_removed(&removals, history->place.node);
}

static bool has_triggers(const Node *declaration)
{
    return declaration->kind == NODE_RULE || declaration->kind == NODE_SPECIAL;
}

static int by_order(const void *first, const void *second)
{
    return (*(History *const *)first)->order < (*(History *const *)second)->order ? -1 : 1;
}

static int by_name(const void *first, const void *second)
{
    const Node *a = *(Node *const *)first;
    const Node *b = *(Node *const *)second;
    int order = strcmp(a->name.key, b->name.key);
    return order != 0 ? order : (int)a->kind - (int)b->kind;
}

/* Sorts the rules and specials from `start` on among their own places, and leaves the rest where they are. */
static void sort_triggers(Arena *arena, NodeList *declarations, size_t start)
{
    NodeList sorted = {0};
    for (size_t i = start; i < declarations->count; i++)
        if (has_triggers(declarations->items[i]))
            PUSH(arena, sorted, declarations->items[i]);
    if (sorted.count < 2)
        return;
    qsort(sorted.items, sorted.count, sizeof *sorted.items, by_name);
    for (size_t i = start, next = 0; next < sorted.count; i++)
        if (has_triggers(declarations->items[i]))
            declarations->items[i] = sorted.items[next++];
}

static void mark_as_in_scenario(Node *node)
{
    node->flags |= FLAG_IN_SCENARIO;
    for (Child child = {.parent = node}; next_child(&child);)
        mark_as_in_scenario(child.node);
}

static void gather_declarations(Resolver *resolver, const LayerList *layers, ResolvedRules *rules)
{
    Arena *arena = resolver->c->arena;
    LIST(const History *) standing = {0};
    const History *last_turns = NULL;
    EACH (const History, history, resolver->histories) {
        if (!is_standing(history))
            continue;
        PUSH(arena, standing, history);
        if (history->place.node->kind == NODE_TURNS &&
            (last_turns == NULL || history->order > last_turns->order))
            last_turns = history;
    }
    if (standing.count > 1)
        qsort(standing.items, standing.count, sizeof *standing.items, by_order);
    for (size_t i = 0, next = 0; i < layers->count; i++) {
        const Layer *layer = layers->items[i];
        if (i + 1 < layers->count && layers->items[i + 1]->depth == layer->depth)
            continue;
        NodeKind kind = rules->tiers.count == 0 ? NODE_RULES : NODE_VARIANT;
        Tier tier = {layer->header, layer->in_scenario ? NODE_SCENARIO : kind, rules->declarations.count};
        for (; next < standing.count && standing.items[next]->layer->depth == layer->depth; next++) {
            Node *node = standing.items[next]->place.node;
            if (layer->in_scenario)
                mark_as_in_scenario(node);
            if (node->kind != NODE_TURNS || standing.items[next] == last_turns)
                PUSH(arena, rules->declarations, node);
        }
        sort_triggers(arena, &rules->declarations, tier.start);
        PUSH(arena, rules->tiers, tier);
    }
}

static bool is_amendment(const Edit *edit)
{
    if (edit->kind == EDIT_DECLARE)
        return edit->layer->header->kind == NODE_VARIANT;
    return edit->kind != EDIT_OPEN && (edit->kind != EDIT_ADD || edit->layer != edit->place->history->layer ||
                                       edit->layer->header->kind == NODE_VARIANT);
}

static void gather_amendments(const Resolver *resolver, ResolvedRules *rules)
{
    Arena *arena = resolver->c->arena;
    EACH (const History, history, resolver->histories) {
        EACH (const Edit, edit, history->edits) {
            if (!is_amendment(edit))
                continue;
            const Node *node = edit->place->node;
            Amendment *amendment = NEW(arena, Amendment);
            *amendment = (Amendment){.by = edit->layer->header,
                                     .span = edit->span,
                                     .verb = edit_verb(edit->kind == EDIT_DECLARE ? EDIT_ADD : edit->kind),
                                     .address = place_address(arena, edit->place),
                                     .declaration = is_standing(history) ? history->place.node : NULL};
            if (edit->kind == EDIT_REMOVE && node != NULL && (node->flags & FLAG_REMOVED) != 0)
                amendment->removed = node;
            PUSH(arena, rules->amendments, amendment);
        }
    }
}

ResolvedRules *resolve_rules(Compilation *c, const RulesRequest *request)
{
    return resolve_without(c, request, (NodeList){0});
}

ResolvedRules *resolve_without(Compilation *c, const RulesRequest *request, NodeList left_out)
{
    ResolvedRules *rules = NEW(c->arena, ResolvedRules);
    LayerList layers = load_layers(c, request, left_out, rules);
    if (layers.count == 0)
        return NULL;
    /* Once something is lost, whatever else fails may fail only for want of it. */
    Compilation silent = {.arena = c->arena};
    Resolver resolver = {.c = rules->is_incomplete ? &silent : c};
    EACH (const Layer, layer, layers) {
        apply_layer(&resolver, layer);
        rules->is_scenario |= layer->in_scenario;
        if (!layer->is_part)
            PUSH(c->arena, rules->files, layer->file);
    }
    report_conflicts(&resolver);
    rules->is_incomplete |= resolver.has_lost_names;
    drop_all_removed(&resolver, &layers);
    gather_declarations(&resolver, &layers, rules);
    gather_amendments(&resolver, rules);
    rules->aims = resolver.aims;
    for (size_t i = 0; i < rules->rosters.count; i++)
        check_roster_sides(rules->is_incomplete ? &silent : c, rules->rosters.items[i],
                           rules->roster_entries.items[i]->items, rules->declarations);
    EACH (const char, assignment, request->settings)
        apply_setting(c, rules, assignment);
    return rules;
}

bool is_inherited(const ResolvedRules *rules, Span span)
{
    bool is_past = false;
    EACH (const SyntaxFile, file, rules->files) {
        if (is_past && file->header != NULL && file->header->kind != NODE_RULES)
            return true;
        is_past |= file->source == span.source;
    }
    return false;
}

/* Whether an error points at the name, bare or in quotes. */
static bool concerns(Arena *arena, const Diagnostic *error, const char *key)
{
    const char *quoted = arena_format(arena, "\"%s\"", key);
    const char *text = error->span.source != NULL ? name_key(arena, span_text(arena, error->span)) : "";
    return strcmp(text, key) == 0 || strcmp(text, quoted) == 0;
}

void explain_removals(Compilation *c, const ResolvedRules *rules)
{
    EACH (Diagnostic, error, c->diagnostics) {
        EACH (const Amendment, amendment, rules->amendments) {
            const Node *removed = amendment->removed;
            if (error->severity == SEVERITY_ERROR && removed != NULL && removed->name.key != NULL &&
                concerns(c->arena, error, removed->name.key))
                add_note(c, error, amendment->span, "\"%s\" removed %s here", amendment->by->name.text,
                         amendment->address);
        }
    }
}
