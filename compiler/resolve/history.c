/* Keeps the log of edits, and finds in it what a layer can see and where two layers conflict. */
#include "resolve/history.h"

#include "resolve/parts.h"

const Place *declaration_place(Resolver *resolver, const Node *key, bool in_scenario)
{
    Arena *arena = resolver->c->arena;
    bool apart = in_scenario && (key->kind == NODE_BOARD || key->kind == NODE_TURNS);
    const char *name = key->name.key != NULL ? key->name.key : "";
    const char *text = arena_format(arena, "%d %d %s", (int)part_class(key), (int)apart, name);
    History *history = table_get(&resolver->by_key, text);
    if (history == NULL) {
        history = NEW(arena, History);
        history->place = (Place){.history = history, .key = key};
        table_put(arena, &resolver->by_key, text, history);
        PUSH(arena, resolver->histories, history);
    }
    return &history->place;
}

static Place *place_within(Resolver *resolver, const Place *parent)
{
    Place *place = NEW(resolver->c->arena, Place);
    *place = (Place){.history = parent->history, .parent = parent, .depth = parent->depth + 1};
    return place;
}

const Place *part_place(Resolver *resolver, const Place *parent, const Node *key, Node *node)
{
    Place *place = place_within(resolver, parent);
    place->key = key;
    place->node = node;
    return place;
}

const Place *slot_place(Resolver *resolver, const Place *parent, Slot slot)
{
    Place *place = place_within(resolver, parent);
    place->slot = slot;
    place->node = parent->node != NULL ? parent->node->slots[slot] : NULL;
    return place;
}

const char *place_address(Arena *arena, const Place *place)
{
    if (place->key == NULL)
        return place_address(arena, place->parent);
    const char *step = part_step(arena, place->key);
    return place->parent == NULL ? step
                                 : arena_format(arena, "%s.%s", place_address(arena, place->parent), step);
}

static bool same_step(const Place *a, const Place *b)
{
    if (a->key == NULL || b->key == NULL)
        return a->key == b->key && a->slot == b->slot;
    return stands_for(a->key, b->key) || (b->key->kind != a->key->kind && stands_for(b->key, a->key));
}

/* Whether `inner` is `outer` or lies within it. Both are in one history. */
static bool covers(const Place *outer, const Place *inner)
{
    if (inner->depth < outer->depth)
        return false;
    while (inner->depth > outer->depth)
        inner = inner->parent;
    for (; inner->parent != NULL; inner = inner->parent, outer = outer->parent)
        if (!same_step(outer, inner))
            return false;
    return true;
}

/* What an edit left at a place that it covers. */
static const Node *outcome_at(const Edit *edit, const Place *place)
{
    if (place->depth == edit->place->depth)
        return edit->outcome;
    const Node *holder = outcome_at(edit, place->parent);
    if (holder == NULL)
        return NULL;
    return place->key != NULL ? find_part(holder, place->key) : holder->slots[place->slot];
}

/* Whether a layer that knew of an edit has since set that place itself. The layer must be one that `viewer`
 * sees, and must not see `unaware_of`; either may be NULL. */
static bool is_overruled(const Edit *edit, const Place *place, const Layer *viewer, const Layer *unaware_of)
{
    const History *history = place->history;
    for (size_t i = edit->number + 1; i < history->edits.count; i++) {
        const Edit *later = history->edits.items[i];
        if (later->kind != EDIT_OPEN && layer_sees(later->layer, edit->layer) &&
            (viewer == NULL || layer_sees(viewer, later->layer)) &&
            (unaware_of == NULL || !layer_sees(later->layer, unaware_of)) && covers(later->place, place))
            return true;
    }
    return false;
}

bool is_visible(const Resolver *resolver, const Place *place)
{
    for (size_t i = place->history->edits.count; i-- > 0;) {
        const Edit *edit = place->history->edits.items[i];
        if (!layer_sees(resolver->layer, edit->layer))
            continue;
        if (covers(edit->place, place)) {
            if (outcome_at(edit, place) != NULL && !is_overruled(edit, place, resolver->layer, NULL))
                return true;
        } else if (edit->kind != EDIT_REMOVE && covers(place, edit->place) &&
                   !is_overruled(edit, edit->place, resolver->layer, NULL)) {
            return true;
        }
    }
    return false;
}

const Edit *last_edit(const Place *place)
{
    for (size_t i = place->history->edits.count; i-- > 0;) {
        const Edit *edit = place->history->edits.items[i];
        if (edit->place->depth == place->depth && covers(edit->place, place))
            return edit;
    }
    return NULL;
}

static void check_repeat(Resolver *resolver, const Edit *earlier, const Edit *edit)
{
    if (earlier == NULL || earlier->layer != edit->layer || earlier->kind != edit->kind ||
        (edit->kind != EDIT_CHANGE && edit->kind != EDIT_REPLACE) ||
        node_equal(earlier->outcome, edit->outcome))
        return;
    Diagnostic *error = report_error(resolver->c, edit->span, "this file %s %s twice", edit_verb(edit->kind),
                                     place_address(resolver->c->arena, edit->place));
    add_note(resolver->c, error, earlier->span, "the first time is here");
}

void log_edit(Resolver *resolver, EditKind kind, const Place *place, const Node *outcome, Span span)
{
    if (kind != EDIT_DECLARE && ++resolver->edit_count == MAX_EDITS + 1)
        report_error(resolver->c, span, "too many changes: the limit is %d", MAX_EDITS);
    Edit *edit = NEW(resolver->c->arena, Edit);
    *edit = (Edit){kind, resolver->layer, place, outcome, span, place->history->edits.count};
    check_repeat(resolver, last_edit(place), edit);
    PUSH(resolver->c->arena, place->history->edits, edit);
}

const char *edit_verb(EditKind kind)
{
    static const char *const verbs[] = {
        [EDIT_DECLARE] = "declares", [EDIT_OPEN] = "adds to",     [EDIT_ADD] = "adds",
        [EDIT_CHANGE] = "changes",   [EDIT_REPLACE] = "replaces", [EDIT_REMOVE] = "removes"};
    return verbs[kind];
}

/* Setting one part of something does not settle whether the whole of it is removed. */
static bool in_conflict(const Edit *outer, const Edit *inner)
{
    const Place *disputed = outer->kind == EDIT_REMOVE ? outer->place : inner->place;
    return covers(outer->place, inner->place) &&
           !node_equal(outcome_at(outer, inner->place), inner->outcome) &&
           !is_overruled(outer, disputed, NULL, NULL) &&
           !is_overruled(inner, inner->place, NULL, outer->layer);
}

static void report_conflict(Compilation *c, const Edit *first, const Edit *second)
{
    /* An example that two variants rewrite holds for neither of them together, and is no reason not to play.
     */
    Node *declaration = first->place->history->place.node;
    if (declaration->kind == NODE_EXAMPLE && first->kind != EDIT_DECLARE) {
        declaration->flags |= FLAG_REMOVED;
        return;
    }
    const char *one = first->layer->header->name.text;
    const char *other = second->layer->header->name.text;
    const Edit *outer = first->place->depth <= second->place->depth ? first : second;
    const char *address = place_address(c->arena, outer->place);
    Diagnostic *error =
        report_error(c, second->span, "\"%s\" and \"%s\" disagree about %s", one, other, address);
    add_note(c, error, first->span, "\"%s\" %s %s here", one, edit_verb(first->kind),
             place_address(c->arena, first->place));
    add_hint(c, error, "to settle it, write a variant that has a \"use\" line for each file and itself %s %s",
             outer->kind == EDIT_CHANGE ? "changes" : "replaces or removes", address);
}

void report_conflicts(const Resolver *resolver)
{
    EACH (const History, history, resolver->histories) {
        EACH (const Edit, second, history->edits) {
            for (size_t i = 0; i < second->number && second->kind != EDIT_OPEN; i++) {
                const Edit *first = history->edits.items[i];
                if (first->kind == EDIT_OPEN || layer_sees(second->layer, first->layer))
                    continue;
                if (in_conflict(first, second) || in_conflict(second, first)) {
                    report_conflict(resolver->c, first, second);
                    break;
                }
            }
        }
    }
}
