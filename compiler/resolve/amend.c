/* The meaning of a plain declaration, and of `change`, `add to`, `replace` and `remove`. */
#include "resolve/amend.h"

#include "resolve/edits.h"
#include "resolve/parts.h"
#include "resolve/restate.h"
#include "resolve/targets.h"

typedef void EntryAction(Resolver *resolver, const Place *holder, const Node *entry);

static bool has_too_many_edits(const Resolver *resolver)
{
    return resolver->edit_count > MAX_EDITS;
}

static bool is_kind(const Place *place, NodeKind kind)
{
    return (place->node != NULL ? place->node : place->key)->kind == kind;
}

/* A table's modifiers may be written among its rows, and belong to its roll. */
static const Place *holder_of(Resolver *resolver, const Place *place, const Node *entry)
{
    if (entry->kind == NODE_MODIFIER && place->node != NULL && place->node->kind == NODE_TABLE)
        return entry_place(resolver, place, place->node->value);
    return place;
}

/* A variant may repeat a procedure's parameters or a chart's heading, for the sake of its reader. */
static bool is_restated(const Place *holder, const Node *entry)
{
    bool is_heading = entry->kind == NODE_CHART_ROW && entry->items.items[0]->kind == NODE_BLANK;
    return (is_heading || entry->kind == NODE_PARAMETER) && holder->node != NULL &&
           node_equal(find_part(holder->node, entry), entry);
}

static void act_on_list(Resolver *resolver, const Place *place, const NodeList *entries, EntryAction *act)
{
    EACH (const Node, entry, *entries)
        if (!has_too_many_edits(resolver) && !is_restated(place, entry))
            act(resolver, holder_of(resolver, place, entry), entry);
}

static void act_on_entries(Resolver *resolver, const Place *place, const Node *given, EntryAction *act)
{
    act_on_list(resolver, place, &given->items, act);
    if (given->kind == NODE_TABLE && given->value != NULL)
        act_on_list(resolver, place, &given->value->items, act);
    if (given->body != NULL)
        act_on_list(resolver, place, &given->body->items, act);
}

/* What follows an address belongs to the statement itself. */
static const Node *given_by(const Node *statement)
{
    return statement->subject->kind == NODE_ADDRESS ? statement : statement->subject;
}

static bool replaces_whole(const Node *statement)
{
    return statement->kind == NODE_REPLACE && statement->subject->kind != NODE_ADDRESS;
}

/* After a bare address, the parser cannot know that `pace: 9"` is a field and not a row or an option. */
static const Place *find_amended(Resolver *resolver, const Node *statement)
{
    const Place *place = find_target(resolver, statement->subject);
    if (place == NULL || (is_damaged(place) && !replaces_whole(statement)))
        return NULL;
    if (statement->items.count == 0 || node_class(place->key) != CLASS_THING ||
        place->key->kind == NODE_FIELDS || place->key->kind == NODE_GRID)
        return place;
    Compilation *c = resolver->c;
    const char *name = node_text(c->arena, statement->subject);
    add_hint(c, report_error(c, statement->subject->span, "say what %s is, before its name", name),
             "as in: change %s %s { ... }", part_noun(place->key), name);
    return NULL;
}

/* ---- Declaring and adding ---- */

static Span name_span(const Node *node)
{
    return node->name.span.source != NULL ? node->name.span : node->span;
}

static void add_entry(Resolver *resolver, const Place *holder, const Node *entry)
{
    Compilation *c = resolver->c;
    if (!check_fit(resolver, holder, entry))
        return;
    const Place *place = entry_place(resolver, holder, entry);
    if (!is_visible(resolver, place)) {
        put(resolver, EDIT_ADD, place, entry);
    } else if (is_statement(entry) && !has_key(entry)) {
        put(resolver, EDIT_ADD, part_place(resolver, holder, entry, NULL), entry);
    } else {
        Diagnostic *error =
            report_error(c, name_span(entry), "%s already has the %s \"%s\"", place_address(c->arena, holder),
                         part_noun(entry), part_name(c->arena, entry));
        add_note(c, error, name_span(place->key), "it is here");
        if (is_hook(entry) && entry->name.key == NULL)
            add_hint(c, error, "to have both, give the new one a label");
        else if (place->key->span.source != entry->span.source)
            add_hint(c, error, "to alter it, use \"change\"");
    }
}

static void note_declared(Resolver *resolver, const Place *place)
{
    place->history->layer = resolver->layer;
    place->history->order = resolver->declared++;
}

static bool is_vacant(const Place *place)
{
    return place->node == NULL || (place->node->flags & FLAG_REMOVED) != 0;
}

static bool adds_up(const Node *declaration)
{
    return declaration->kind == NODE_FIELDS || declaration->kind == NODE_VICTORY;
}

static void add_block(Resolver *resolver, const Node *block, const char *prose)
{
    const Place *place = declaration_place(resolver, block, false);
    Node *empty = NEW(resolver->c->arena, Node);
    *empty = (Node){
        .kind = block->kind, .span = block->span, .name = block->name, .changed_by = block->changed_by};
    if (is_vacant(place)) {
        note_declared(resolver, place);
        put(resolver, EDIT_OPEN, place, empty);
    } else {
        log_edit(resolver, EDIT_OPEN, place, empty, block->span);
    }
    place->node->flags |= block->flags & FLAG_DAMAGED;
    add_prose(resolver, place->node, prose);
    act_on_entries(resolver, place, block, add_entry);
}

static void report_redeclared(Resolver *resolver, const Place *place, const Node *declaration)
{
    Compilation *c = resolver->c;
    const char *noun = part_noun(place->node);
    Diagnostic *error = declaration->name.key == NULL || declaration->kind == NODE_EACH_TURN
                            ? report_error(c, name_span(declaration), "the %s is already declared", noun)
                            : report_error(c, name_span(declaration), "the %s \"%s\" is already declared",
                                           noun, declaration->name.text);
    add_note(c, error, name_span(place->node), "the first is here");
    if (place->history->layer != resolver->layer)
        add_hint(c, error, "start with \"change\" to alter some of it, or with \"replace\" to swap it all");
}

static void declare(Resolver *resolver, const Node *declaration)
{
    if (adds_up(declaration)) {
        add_block(resolver, declaration, declaration->prose);
        return;
    }
    const Place *place = declaration_place(resolver, declaration, resolver->layer->in_scenario);
    bool overrides = (declaration->kind == NODE_BOARD || declaration->kind == NODE_TURNS) &&
                     resolver->layer->header->kind == NODE_SCENARIO &&
                     place->history->layer != resolver->layer;
    if (is_visible(resolver, place) && !overrides) {
        if (!has_flag(declaration, FLAG_DAMAGED) && !is_damaged(place))
            report_redeclared(resolver, place, declaration);
        resolver->has_lost_names = true;
        return;
    }
    if (is_vacant(place) || overrides)
        note_declared(resolver, place);
    put(resolver, EDIT_DECLARE, place, declaration);
}

static void add(Resolver *resolver, const Node *statement)
{
    const Node *given = given_by(statement);
    if (adds_up(given)) {
        add_block(resolver, given, statement->prose);
        return;
    }
    const Place *place = find_amended(resolver, statement);
    if (place == NULL)
        return;
    const Node *value =
        given->kind == NODE_TABLE && given->value != NULL ? given->value->value : given->value;
    if (value != NULL || given->condition != NULL || given->kind == NODE_DIE ||
        (given != statement && given->subject != NULL)) {
        Diagnostic *error = report_error(resolver->c, statement->span,
                                         "\"add to\" only puts in new entries, between { and }");
        add_hint(resolver->c, error, "to alter what is there, use \"change\"");
        return;
    }
    add_prose(resolver, place->node, statement->prose);
    act_on_entries(resolver, place, given, add_entry);
}

/* ---- Changing ---- */

static void change_entry(Resolver *resolver, const Place *holder, const Node *entry);

static bool has_default(Resolver *resolver, const char *family, const Node *field)
{
    Node *block = node_new(resolver->c->arena, NODE_FIELDS, field->span);
    block->name = (Name){.text = family, .key = family};
    return is_visible(resolver, entry_place(resolver, declaration_place(resolver, block, false), field));
}

/* A troop has every field, even those that it leaves at their defaults, and the checker catches a misspelt
 * one. Only among a weapon's entries would a misspelling pass for a new band. */
static bool is_implied(Resolver *resolver, const Place *holder, const Node *entry)
{
    bool takes_away = entry->kind == NODE_HAS_ENTRY && (entry->flags & FLAG_NEGATED) != 0;
    const NodeKind kind = holder->key->kind;
    if (is_list_line(entry) || entry->kind == NODE_TOTAL)
        return kind != NODE_FIELDS && kind != NODE_ARMY;
    if (kind == NODE_WEAPON)
        return entry->kind == NODE_FIELD && has_default(resolver, "weapon", entry);
    bool is_list = kind == NODE_FIELDS || kind == NODE_KIND || kind == NODE_DECK;
    bool has_fields = kind == NODE_MEMBER || (node_class(holder->key) == CLASS_THING && !is_list);
    return has_fields && (entry->kind == NODE_FIELD || takes_away);
}

/* Whether a `change` of it leaves alone the entries that it does not name. */
static bool merges(const Place *place, const Node *given)
{
    if (!is_kind(place, given->kind) && part_class(given) == NODE_LET)
        return false;
    const NodeClass class = node_class(given);
    return class == CLASS_THING || class == CLASS_CALLABLE || class == CLASS_BEHAVIOUR ||
           given->kind == NODE_MEMBER || part_class(given) == NODE_LET;
}

static void change_slot(Resolver *resolver, const Place *place, Slot slot, const Node *value)
{
    if (value != NULL)
        put(resolver, EDIT_CHANGE, slot_place(resolver, place, slot), value);
}

static bool has_formula(const Place *place)
{
    const Node *node = place->node;
    return node == NULL || part_class(node) == NODE_LET || node->kind == NODE_PARAMETER ||
           node->kind == NODE_SCORE || node->kind == NODE_SETTING || node->kind == NODE_FIELD ||
           node->kind == NODE_SCORES || node->kind == NODE_BOARD || node->kind == NODE_TURNS ||
           (node->kind == NODE_PROCEDURE && node->body == NULL);
}

static void change_value(Resolver *resolver, const Place *place, const Node *value)
{
    Compilation *c = resolver->c;
    if (place->node != NULL && place->node->kind == NODE_TABLE) {
        change_value(resolver, entry_place(resolver, place, place->node->value), value);
    } else if (has_formula(place)) {
        bool states_type =
            place->node != NULL && place->node->kind == NODE_FIELD && place->node->extra != NULL;
        change_slot(resolver, place, states_type ? SLOT_EXTRA : SLOT_VALUE, value);
    } else {
        Diagnostic *error = report_error(c, value->span, "the %s %s has no single value to change",
                                         part_noun(place->node), place_address(c->arena, place));
        if (place->parent != NULL)
            add_hint(c, error, "write the new one in full, as in: change %s { %s: ... }",
                     place_address(c->arena, place->parent), part_step(c->arena, place->node));
        else
            add_hint(c, error, "write the new one in full, after \"replace\"");
    }
}

static void change_node(Resolver *resolver, const Place *place, const Node *given)
{
    if (!merges(place, given)) {
        put(resolver, EDIT_CHANGE, place, given);
        return;
    }
    add_prose(resolver, place->node, given->prose);
    if (place->node != NULL)
        place->node->flags |= given->flags & FLAG_SECRET;
    change_slot(resolver, place, SLOT_SUBJECT, given->subject);
    if (given->kind == NODE_SPECIAL)
        change_slot(resolver, place, SLOT_EXTRA, given->extra);
    const Node *value =
        given->kind == NODE_TABLE && given->value != NULL ? given->value->value : given->value;
    if (value != NULL && part_class(given) == NODE_PROCEDURE)
        change_value(resolver, place, value);
    else
        change_slot(resolver, place, SLOT_VALUE, value);
    act_on_entries(resolver, place, given, change_entry);
}

static void change_entry(Resolver *resolver, const Place *holder, const Node *entry)
{
    if (!has_key(entry)) {
        Diagnostic *error =
            report_error(resolver->c, entry->span,
                         "\"change\" finds things by name or label, and this %s has none", part_noun(entry));
        add_hint(resolver->c, error, "use \"add to\" to put it in, or \"replace\" to write out all of %s",
                 place_address(resolver->c->arena, holder));
        return;
    }
    const Place *place = is_implied(resolver, holder, entry) ? entry_place(resolver, holder, entry)
                                                             : find_entry(resolver, holder, entry);
    if (place != NULL)
        change_node(resolver, place, entry);
}

static void change_address(Resolver *resolver, const Place *place, const Node *statement)
{
    bool takes_condition = place->node == NULL || is_kind(place, NODE_NEED) || is_kind(place, NODE_OPTION) ||
                           is_kind(place, NODE_WINS);
    const Node *value = statement->value != NULL ? statement->value : statement->condition;
    if (value != NULL && takes_condition)
        change_slot(resolver, place,
                    place->node == NULL && value == statement->value ? SLOT_VALUE : SLOT_CONDITION, value);
    else if (value != NULL)
        change_value(resolver, place, value);
    act_on_entries(resolver, place, statement, change_entry);
}

/* The rules keep their own board for their examples, so a scenario's change to it makes one of its own. */
static const Place *own_place(Resolver *resolver, const Place *place)
{
    const Place *own =
        place->parent == NULL ? declaration_place(resolver, place->key, resolver->layer->in_scenario) : place;
    if (own != place)
        note_declared(resolver, own);
    return own;
}

/* `change Guards.pace = 8"` is `change troop Guards { pace: 8" }`, and so reaches a field that is inherited.
 * False if the statement is not of that sort. */
static bool change_inherited(Resolver *resolver, const Node *statement)
{
    Node *value = statement->value != NULL ? statement->value : statement->condition;
    const NodeList *steps = &statement->subject->items;
    if (statement->subject->kind != NODE_ADDRESS || value == NULL || steps->count < 2)
        return false;
    const Place *holder = find_holder(resolver, statement->subject);
    if (holder == NULL)
        return true;
    Node *field = NEW(resolver->c->arena, Node);
    *field = (Node){.kind = NODE_FIELD,
                    .span = statement->span,
                    .name = steps->items[steps->count - 1]->name,
                    .value = value,
                    .prose = statement->prose,
                    .changed_by = statement->changed_by};
    /* One that an unrelated layer has stated is still inherited, as far as this layer knows. */
    const Place *stated = entry_place(resolver, holder, steps->items[steps->count - 1]);
    if (!is_implied(resolver, holder, field) || (stated->node != NULL && is_visible(resolver, stated)))
        return false;
    change_entry(resolver, holder, field);
    return true;
}

static void change(Resolver *resolver, const Node *statement)
{
    const Place *place = change_inherited(resolver, statement) ? NULL : find_amended(resolver, statement);
    if (place == NULL)
        return;
    if (statement->subject->kind == NODE_ADDRESS) {
        change_address(resolver, place, statement);
        add_prose(resolver, place->node, statement->prose);
    } else {
        change_node(resolver, own_place(resolver, place), statement->subject);
    }
}

/* ---- Replacing and removing ---- */

/* What stands at an address, with the statement's entries in place of its own. */
static Node *refilled(Resolver *resolver, const Place *place, const Node *statement)
{
    NodeList entries = statement->body != NULL ? statement->body->items : statement->items;
    Node *node = node_clone(resolver->c->arena, place->node != NULL ? place->node : place->key);
    node->flags &= ~(uint32_t)FLAG_REMOVED;
    node->span = statement->span;
    node->changed_by = statement->changed_by;
    if (statement->condition != NULL || (statement->value != NULL && part_class(node) != NODE_LET)) {
        report_error(resolver->c, statement->span, "to give this a new value or condition, use \"change\"");
        return NULL;
    }
    if (statement->value != NULL)
        node->value = statement->value;
    EACH (const Node, entry, entries)
        if (!(node->kind == NODE_PROCEDURE && is_statement(entry)) && !check_fit(resolver, place, entry))
            return NULL;
    if (node->kind == NODE_PROCEDURE)
        node->value = NULL;
    if (node->body != NULL || node->kind == NODE_PROCEDURE) {
        node->body = node_new(resolver->c->arena, NODE_BLOCK, statement->span);
        node->body->items = entries;
    } else {
        node->items = entries;
    }
    return node;
}

static void replace(Resolver *resolver, const Node *statement)
{
    const Place *place = find_amended(resolver, statement);
    if (place == NULL)
        return;
    Node *node = statement->subject->kind == NODE_ADDRESS
                     ? refilled(resolver, place, statement)
                     : node_clone(resolver->c->arena, statement->subject);
    if (node == NULL)
        return;
    if (node->kind == NODE_UNIT || node->kind == NODE_GROUP)
        node->extra = NULL;
    if (statement->prose != NULL)
        node->prose = statement->prose;
    place = own_place(resolver, place);
    /* An example starts from the position of the file that wrote it. */
    if (node->kind == NODE_EXAMPLE)
        note_declared(resolver, place);
    put(resolver, EDIT_REPLACE, place, node);
}

static void restate(Resolver *resolver, const Node *statement)
{
    if (statement->subject->kind != NODE_EXAMPLE) {
        add_hint(resolver->c, report_error(resolver->c, statement->span, "only an example can be restated"),
                 "to alter anything else, use \"change\"");
        return;
    }
    const Place *place = find_amended(resolver, statement);
    /* One that other variants disagree about, or have removed, has nothing left to restate. */
    const Node *node =
        place == NULL || is_vacant(place) ? NULL : restated(resolver->c, place->node, statement->subject);
    if (node != NULL)
        put(resolver, EDIT_CHANGE, place, node);
}

static void remove_place(Resolver *resolver, const Place *place, Span span)
{
    if (place == NULL)
        return;
    if (place->parent != NULL && place->node != NULL && place->parent->node->value == place->node)
        report_error(resolver->c, span, "a table cannot do without its roll");
    else
        take_out(resolver, place, span);
}

static void remove_whole(Resolver *resolver, const Node *statement)
{
    remove_place(resolver, find_target(resolver, statement->subject), statement->span);
}

static void remove_entries(Resolver *resolver, const Node *statement)
{
    const Place *holder = find_target(resolver, statement->subject);
    EACH (const Node, key, statement->items)
        if (holder != NULL && !has_too_many_edits(resolver))
            remove_place(resolver, find_entry(resolver, holder, key), key->span);
}

/* ---- A layer ---- */

typedef void Action(Resolver *resolver, const Node *statement);

/* What a damaged amendment is aimed at is not as its author meant it to be. */
static void pass_on_damage(Resolver *resolver, const Node *statement)
{
    const Place *place = find_target(resolver, statement->subject);
    if (place != NULL && place->history->place.node != NULL)
        place->history->place.node->flags |= FLAG_DAMAGED;
}

static void apply_each(Resolver *resolver, NodeKind kind, Action *act)
{
    EACH (const Node, statement, resolver->layer->statements)
        if (statement->kind == kind && (!has_flag(statement, FLAG_DAMAGED) || replaces_whole(statement)) &&
            !has_too_many_edits(resolver))
            act(resolver, statement);
}

/* Each kind of statement has its turn, so that their order within a file does not matter. */
void apply_layer(Resolver *resolver, const Layer *layer)
{
    resolver->layer = layer;
    apply_each(resolver, NODE_DELETE_FROM, remove_entries);
    apply_each(resolver, NODE_DELETE, remove_whole);
    const size_t errors = resolver->c->error_count;
    EACH (const Node, statement, layer->statements)
        if (node_class(statement) != CLASS_AMENDMENT && !has_too_many_edits(resolver))
            declare(resolver, statement);
    apply_each(resolver, NODE_REPLACE, replace);
    EACH (const Node, statement, layer->statements)
        if (node_class(statement) == CLASS_AMENDMENT && has_flag(statement, FLAG_DAMAGED))
            pass_on_damage(resolver, statement);
    apply_each(resolver, NODE_ADD, add);
    resolver->has_lost_names |= resolver->c->error_count > errors;
    apply_each(resolver, NODE_CHANGE, change);
    apply_each(resolver, NODE_RESTATE, restate);
    resolver->has_lost_names |= has_too_many_edits(resolver);
}
