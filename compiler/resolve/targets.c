/* Follows names and addresses to places, among the things that the layer being applied can see. */
#include "resolve/targets.h"

#include "resolve/parts.h"

#include <string.h>

typedef LIST(const Place *) PlaceList;

typedef struct {
    Resolver *resolver;
    const Node *key;
    bool is_deep;        /* A roll may be named without the option round it, and a unit without its group. */
    const Place *holder; /* Whose parts are being visited. */
    PlaceList found;
    const Place *hidden; /* One that has been removed, or that an unrelated layer added. */
    Suggestion suggestion;
} Search;

static Span key_span(const Node *key)
{
    if (key->kind == NODE_ROW || key->kind == NODE_CHART_ROW)
        return key->items.items[0]->span;
    return key->name.span.source != NULL ? key->name.span : key->span;
}

static bool is_reference(const Node *key)
{
    return key->kind == NODE_NAME || key->kind == NODE_ADDRESS;
}

static void consider(Search *search, const Place *place)
{
    if (is_visible(search->resolver, place))
        PUSH(search->resolver->c->arena, search->found, place);
    else
        search->hidden = place;
}

static void match_part(void *context, Node *part)
{
    Search *search = context;
    if (stands_for(search->key, part))
        consider(search, part_place(search->resolver, search->holder, part, part));
}

static bool holds_names(const Node *part)
{
    return part->kind == NODE_GROUP || part->kind == NODE_CHOOSE || part->kind == NODE_ROLL ||
           (part->body != NULL && has_key(part));
}

static void visit_parts(Search *search, const Place *holder, PartVisitor *visit)
{
    const Place *outer = search->holder;
    search->holder = holder;
    if (holder->node != NULL)
        each_part(holder->node, visit, search);
    search->holder = outer;
}

static void match_deeper(void *context, Node *part)
{
    Search *search = context;
    if (!holds_names(part))
        return;
    const Place *place = part_place(search->resolver, search->holder, part, part);
    visit_parts(search, place, match_part);
    visit_parts(search, place, match_deeper);
}

static void search_within(Search *search, const Place *holder)
{
    size_t known = search->found.count;
    visit_parts(search, holder, match_part);
    if (search->found.count == known && search->is_deep)
        visit_parts(search, holder, match_deeper);
    /* An unrelated layer may have replaced the holder with one that lacks it, which is a conflict. */
    const Place *gone = part_place(search->resolver, holder, search->key, NULL);
    if (search->found.count == known && is_visible(search->resolver, gone))
        PUSH(search->resolver->c->arena, search->found, gone);
}

static void suggest(Search *search, const Node *part)
{
    bool comparable = is_reference(search->key) || part_class(search->key) == part_class(part);
    if (comparable && has_key(part) && (part->flags & FLAG_REMOVED) == 0)
        suggestion_consider(&search->suggestion, part_name(search->resolver->c->arena, part), key_span(part));
}

static void suggest_part(void *context, Node *part)
{
    Search *search = context;
    if (part->kind != NODE_PARAMETER)
        suggest(search, part);
    if (search->is_deep && holds_names(part))
        each_part(part, suggest_part, search);
}

static bool explain_hidden(const Search *search, Diagnostic *error)
{
    Compilation *c = search->resolver->c;
    const Edit *edit = search->hidden != NULL ? last_edit(search->hidden) : NULL;
    if (edit == NULL)
        return false;
    const char *title = edit->layer->header->name.text;
    if (layer_sees(search->resolver->layer, edit->layer))
        add_note(c, error, edit->span, "\"%s\" removed it here", title);
    else
        add_note(c, error, edit->span, "\"%s\" has one, but this file does not use that one", title);
    return true;
}

typedef struct {
    const Node *key;
    Text names;
    size_t count;
} Listing;

static void list_part(void *context, Node *part)
{
    enum { MOST_LISTED = 12 };
    Listing *listing = context;
    bool comparable = is_reference(listing->key) || is_expression(listing->key) ||
                      part_class(listing->key) == part_class(part) ||
                      (is_hook(listing->key) && is_hook(part));
    if (!comparable || !has_key(part) || (part->flags & FLAG_REMOVED) != 0 || listing->count++ > MOST_LISTED)
        return;
    text_format(&listing->names, "%s%s", listing->count > 1 ? ", " : "",
                listing->count > MOST_LISTED ? "..." : part_step(listing->names.arena, part));
}

static void report_missing_part(Search *search, const Place *holder)
{
    Compilation *c = search->resolver->c;
    const Node *key = search->key;
    const char *name = part_name(c->arena, key);
    const char *address = place_address(c->arena, holder);
    Diagnostic *error =
        is_reference(key) || is_expression(key)
            ? report_error(c, key_span(key), "%s has nothing called \"%s\"", address, name)
            : report_error(c, key_span(key), "%s has no %s \"%s\"", address, part_noun(key), name);
    if (explain_hidden(search, error) || holder->node == NULL)
        return;
    search->suggestion.wanted = name;
    if (key->name.key != NULL || is_hook(key) || key->kind == NODE_SCORE)
        each_part(holder->node, suggest_part, search);
    /* Parameters come last, as the least likely to be meant. */
    EACH (const Node, item, holder->node->items)
        if (item->kind == NODE_PARAMETER)
            suggest(search, item);
    if (add_suggestion(c, error, &search->suggestion))
        return;
    Listing listing = {.key = key, .names = {.arena = c->arena}};
    each_part(holder->node, list_part, &listing);
    if (listing.count > 0)
        add_hint(c, error, "it has: %s", text_string(&listing.names));
    if (!search->is_deep && !is_reference(key) && !is_expression(key))
        add_hint(c, error, "to put in a new one, use \"add to\"");
}

static void report_missing_declaration(Search *search)
{
    Compilation *c = search->resolver->c;
    const Node *key = search->key;
    const char *name = part_name(c->arena, key);
    Diagnostic *error = NULL;
    if (is_reference(key))
        error = report_error(c, key_span(key), "there is nothing called \"%s\"", name);
    else if (key->name.key == NULL)
        error = report_error(c, key->span, "there is no %s", part_noun(key));
    else
        error = report_error(c, key_span(key), "there is no %s called \"%s\"", part_noun(key), name);
    if (explain_hidden(search, error) || key->name.key == NULL)
        return;
    const Node bare_name = {.kind = NODE_NAME, .name = key->name};
    search->suggestion.wanted = name;
    EACH (const History, history, search->resolver->histories) {
        const Node *declared = history->place.node;
        if (declared == NULL || !is_visible(search->resolver, &history->place))
            continue;
        if (stands_for(&bare_name, declared))
            add_note(c, error, key_span(declared), "there is a %s of that name", part_noun(declared));
        suggest(search, declared);
        if (search->is_deep && declared->kind == NODE_SIDE)
            each_part(declared, suggest_part, search);
    }
    add_suggestion(c, error, &search->suggestion);
}

static const Place *only_match(Search *search, const Place *holder)
{
    Compilation *c = search->resolver->c;
    if (search->found.count == 1) {
        const Node *const key = search->key;
        const Name name = key->kind == NODE_ADDRESS ? key->items.items[0]->name : key->name;
        PUSH(c->arena, search->resolver->aims, ((Aim){name, search->found.items[0]->key}));
        return search->found.items[0];
    }
    if (search->found.count == 0) {
        if (holder == NULL)
            report_missing_declaration(search);
        else if (!is_damaged(holder))
            report_missing_part(search, holder);
        return NULL;
    }
    Diagnostic *error = report_error(c, key_span(search->key), "\"%s\" could mean more than one thing",
                                     part_name(c->arena, search->key));
    for (size_t i = 0; i < 2; i++) {
        const Place *place = search->found.items[i];
        add_note(c, error, key_span(place->key), "%s the %s %s", i == 0 ? "it could be" : "or",
                 part_noun(place->key), place_address(c->arena, place));
    }
    add_hint(c, error, "say which by its kind, label or full address, or replace the whole declaration");
    return NULL;
}

static const Place *find_within(Resolver *resolver, const Place *holder, const Node *key, bool is_deep)
{
    Search search = {.resolver = resolver, .key = key, .is_deep = is_deep};
    search_within(&search, holder);
    return only_match(&search, holder);
}

const Place *find_entry(Resolver *resolver, const Place *holder, const Node *key)
{
    return find_within(resolver, holder, key, is_reference(key));
}

const Place *entry_place(Resolver *resolver, const Place *holder, const Node *key)
{
    Node *node = holder->node != NULL ? find_part(holder->node, key) : NULL;
    return part_place(resolver, holder, node != NULL ? node : key, node);
}

static void search_sides(Search *search)
{
    search->is_deep = true;
    EACH (const History, history, search->resolver->histories)
        if (history->place.key->kind == NODE_SIDE)
            search_within(search, &history->place);
}

/* Where declarations of several kinds share the name, the next step may tell them apart. */
static void narrow_by_step(Search *search, const Node *step)
{
    PlaceList fitting = {0};
    EACH (const Place, place, search->found) {
        Search probe = {.resolver = search->resolver, .key = step, .is_deep = true};
        search_within(&probe, place);
        if (probe.found.count > 0)
            PUSH(search->resolver->c->arena, fitting, place);
    }
    if (fitting.count > 0)
        search->found = fitting;
    else
        search->found.count = 1;
}

static const Place *find_head(Resolver *resolver, const Node *name, const Node *next_step)
{
    Search search = {.resolver = resolver, .key = name};
    EACH (const History, history, resolver->histories) {
        const Node *key = history->place.key;
        const char *word = key->name.key != NULL ? key->name.key : part_name(resolver->c->arena, key);
        if (strcmp(word, name->name.key) == 0 && history->place.node != NULL)
            consider(&search, &history->place);
    }
    if (search.found.count == 0)
        search_sides(&search);
    if (search.found.count > 1 && next_step != NULL)
        narrow_by_step(&search, next_step);
    return only_match(&search, NULL);
}

/* Follows the first `count` steps of an address. */
static const Place *follow(Resolver *resolver, const NodeList *steps, size_t count)
{
    const Place *place = find_head(resolver, steps->items[0], steps->count > 1 ? steps->items[1] : NULL);
    for (size_t i = 1; i < count && place != NULL; i++)
        place = find_within(resolver, place, steps->items[i], true);
    return place;
}

const Place *find_holder(Resolver *resolver, const Node *address)
{
    return follow(resolver, &address->items, address->items.count - 1);
}

static const Place *find_in_forces(Resolver *resolver, const Node *subject)
{
    if (subject->extra != NULL) {
        const Place *holder = find_holder(resolver, subject->extra);
        return holder != NULL ? find_within(resolver, holder, subject, true) : NULL;
    }
    Search search = {.resolver = resolver, .key = subject};
    search_sides(&search);
    return only_match(&search, NULL);
}

const Place *find_target(Resolver *resolver, const Node *subject)
{
    if (subject->kind == NODE_ADDRESS)
        return follow(resolver, &subject->items, subject->items.count);
    if (subject->kind == NODE_UNIT || subject->kind == NODE_GROUP)
        return find_in_forces(resolver, subject);
    Search search = {.resolver = resolver, .key = subject};
    consider(&search, declaration_place(resolver, subject, resolver->layer->in_scenario));
    if (search.found.count == 0 && resolver->layer->in_scenario)
        consider(&search, declaration_place(resolver, subject, false));
    return only_match(&search, NULL);
}
