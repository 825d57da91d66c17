/* The meaning of a plain declaration, and of `change`, `add to`, `replace` and `remove`. */
#include "resolve/amend.h"

#include "resolve/edits.h"
#include "resolve/parts.h"
#include "resolve/targets.h"

typedef void EntryAction(Ledger *ledger, const Place *holder, const Node *entry);

static bool is_exhausted(const Ledger *ledger)
{
    return ledger->edit_count > MAX_EDITS;
}

static bool is_kind(const Place *place, NodeKind kind)
{
    return (place->node != NULL ? place->node : place->key)->kind == kind;
}

/* A table's modifiers may be written among its rows, and belong to its roll. */
static const Place *holder_of(Ledger *ledger, const Place *place, const Node *entry)
{
    if (entry->kind == NODE_MODIFIER && place->node != NULL && place->node->kind == NODE_TABLE)
        return entry_place(ledger, place, place->node->value);
    return place;
}

/* A variant may repeat a procedure's parameters or a chart's heading, for the sake of its reader. */
static bool is_restated(const Place *holder, const Node *entry)
{
    bool is_heading = entry->kind == NODE_CHART_ROW && entry->items.items[0]->kind == NODE_BLANK;
    return (is_heading || entry->kind == NODE_PARAMETER) && holder->node != NULL &&
           node_equal(find_part(holder->node, entry), entry);
}

static void act_on_list(Ledger *ledger, const Place *place, const NodeList *entries, EntryAction *act)
{
    EACH (const Node, entry, *entries)
        if (!is_exhausted(ledger) && !is_restated(place, entry))
            act(ledger, holder_of(ledger, place, entry), entry);
}

static void act_on_entries(Ledger *ledger, const Place *place, const Node *given, EntryAction *act)
{
    act_on_list(ledger, place, &given->items, act);
    if (given->kind == NODE_TABLE && given->value != NULL)
        act_on_list(ledger, place, &given->value->items, act);
    if (given->body != NULL)
        act_on_list(ledger, place, &given->body->items, act);
}

/* What follows an address belongs to the statement itself. */
static const Node *given_by(const Node *statement)
{
    return statement->subject->kind == NODE_ADDRESS ? statement : statement->subject;
}

/* After a bare address, the parser cannot know that `pace: 9"` is a field and not a row or an option. */
static const Place *find_amended(Ledger *ledger, const Node *statement)
{
    const Place *place = find_target(ledger, statement->subject);
    bool is_whole_replacement = statement->kind == NODE_REPLACE && statement->subject->kind != NODE_ADDRESS;
    if (place == NULL || (is_damaged(place) && !is_whole_replacement))
        return NULL;
    if (statement->items.count == 0 || node_class(place->key) != CLASS_THING ||
        place->key->kind == NODE_FIELDS || place->key->kind == NODE_GRID)
        return place;
    Compilation *c = ledger->c;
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

static void add_entry(Ledger *ledger, const Place *holder, const Node *entry)
{
    Compilation *c = ledger->c;
    if (!check_fit(ledger, holder, entry))
        return;
    const Place *place = entry_place(ledger, holder, entry);
    if (!is_visible(ledger, place)) {
        put(ledger, EDIT_ADD, place, entry);
    } else if (is_statement(entry) && !has_key(entry)) {
        put(ledger, EDIT_ADD, part_place(ledger, holder, entry, NULL), entry);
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

static void claim(Ledger *ledger, const Place *place)
{
    place->account->layer = ledger->layer;
    place->account->order = ledger->declared++;
}

static bool is_vacant(const Place *place)
{
    return place->node == NULL || (place->node->flags & FLAG_REMOVED) != 0;
}

static bool adds_up(const Node *declaration)
{
    return declaration->kind == NODE_FIELDS || declaration->kind == NODE_VICTORY;
}

static void add_block(Ledger *ledger, const Node *block, const char *prose)
{
    const Place *place = declaration_place(ledger, block, false);
    Node *shell = NEW(ledger->c->arena, Node);
    *shell = (Node){
        .kind = block->kind, .span = block->span, .name = block->name, .changed_by = block->changed_by};
    if (is_vacant(place)) {
        claim(ledger, place);
        put(ledger, EDIT_OPEN, place, shell);
    } else {
        log_edit(ledger, EDIT_OPEN, place, shell, block->span);
    }
    place->node->flags |= block->flags & FLAG_DAMAGED;
    add_prose(ledger, place->node, prose);
    act_on_entries(ledger, place, block, add_entry);
}

static void report_redeclared(Ledger *ledger, const Place *place, const Node *declaration)
{
    Compilation *c = ledger->c;
    const char *noun = part_noun(place->node);
    Diagnostic *error = declaration->name.key == NULL || declaration->kind == NODE_EACH_TURN
                            ? report_error(c, name_span(declaration), "the %s is already declared", noun)
                            : report_error(c, name_span(declaration), "the %s \"%s\" is already declared",
                                           noun, declaration->name.text);
    add_note(c, error, name_span(place->node), "the first is here");
    if (place->account->layer != ledger->layer)
        add_hint(c, error, "start with \"change\" to alter some of it, or with \"replace\" to swap it all");
}

static void declare(Ledger *ledger, const Node *declaration)
{
    if (adds_up(declaration)) {
        add_block(ledger, declaration, declaration->prose);
        return;
    }
    const Place *place = declaration_place(ledger, declaration, ledger->layer->in_scenario);
    bool overrides = (declaration->kind == NODE_BOARD || declaration->kind == NODE_TURNS) &&
                     ledger->layer->header->kind == NODE_SCENARIO && place->account->layer != ledger->layer;
    if (is_visible(ledger, place) && !overrides) {
        if (!has_flag(declaration, FLAG_DAMAGED) && !is_damaged(place))
            report_redeclared(ledger, place, declaration);
        ledger->has_lost_names = true;
        return;
    }
    if (is_vacant(place) || overrides)
        claim(ledger, place);
    put(ledger, EDIT_DECLARE, place, declaration);
}

static void add(Ledger *ledger, const Node *statement)
{
    const Node *given = given_by(statement);
    if (adds_up(given)) {
        add_block(ledger, given, statement->prose);
        return;
    }
    const Place *place = find_amended(ledger, statement);
    if (place == NULL)
        return;
    const Node *value =
        given->kind == NODE_TABLE && given->value != NULL ? given->value->value : given->value;
    if (value != NULL || given->condition != NULL || given->kind == NODE_DIE ||
        (given != statement && given->subject != NULL)) {
        Diagnostic *error =
            report_error(ledger->c, statement->span, "\"add to\" only puts in new entries, between { and }");
        add_hint(ledger->c, error, "to alter what is there, use \"change\"");
        return;
    }
    add_prose(ledger, place->node, statement->prose);
    act_on_entries(ledger, place, given, add_entry);
}

/* ---- Changing ---- */

static void change_entry(Ledger *ledger, const Place *holder, const Node *entry);

static bool has_default(Ledger *ledger, const char *family, const Node *field)
{
    Node *block = node_new(ledger->c->arena, NODE_FIELDS, field->span);
    block->name = (Name){.text = family, .key = family};
    return is_visible(ledger, entry_place(ledger, declaration_place(ledger, block, false), field));
}

/* A troop has every field, even those that it leaves at their defaults, and the checker catches a misspelt
 * one. Only among a weapon's entries would a misspelling pass for a new band. */
static bool is_inherited(Ledger *ledger, const Place *holder, const Node *entry)
{
    bool takes_away = entry->kind == NODE_HAS_ENTRY && (entry->flags & FLAG_NEGATED) != 0;
    switch (holder->key->kind) {
    case NODE_WEAPON:
        return entry->kind == NODE_FIELD && has_default(ledger, "weapon", entry);
    case NODE_TROOP:
    case NODE_UNIT:
    case NODE_GROUP:
    case NODE_SIDE:
    case NODE_AREA:
    case NODE_TERRAIN:
    case NODE_MEMBER:
    case NODE_GRID:
        return entry->kind == NODE_FIELD || takes_away;
    default:
        return false;
    }
}

/* Whether a `change` of it leaves alone the entries that it does not name. */
static bool merges(const Place *place, const Node *given)
{
    if (!is_kind(place, given->kind) && part_class(given) == NODE_LET)
        return false;
    return (given->kind >= NODE_FIELDS && given->kind <= NODE_UNIT) || given->kind == NODE_MEMBER ||
           (given->kind >= NODE_PROCEDURE && given->kind <= NODE_VICTORY) || part_class(given) == NODE_LET;
}

static void change_slot(Ledger *ledger, const Place *place, Slot slot, const Node *value)
{
    if (value != NULL)
        put(ledger, EDIT_CHANGE, slot_place(ledger, place, slot), value);
}

static bool has_formula(const Place *place)
{
    const Node *node = place->node;
    return node == NULL || part_class(node) == NODE_LET || node->kind == NODE_PARAMETER ||
           node->kind == NODE_SCORE || node->kind == NODE_SETTING || node->kind == NODE_FIELD ||
           node->kind == NODE_SCORES || node->kind == NODE_BOARD || node->kind == NODE_TURNS ||
           (node->kind == NODE_PROCEDURE && node->body == NULL);
}

static void change_value(Ledger *ledger, const Place *place, const Node *value)
{
    Compilation *c = ledger->c;
    if (place->node != NULL && place->node->kind == NODE_TABLE) {
        change_value(ledger, entry_place(ledger, place, place->node->value), value);
    } else if (has_formula(place)) {
        bool states_type =
            place->node != NULL && place->node->kind == NODE_FIELD && place->node->extra != NULL;
        change_slot(ledger, place, states_type ? SLOT_EXTRA : SLOT_VALUE, value);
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

static void change_node(Ledger *ledger, const Place *place, const Node *given)
{
    if (!merges(place, given)) {
        put(ledger, EDIT_CHANGE, place, given);
        return;
    }
    add_prose(ledger, place->node, given->prose);
    change_slot(ledger, place, SLOT_SUBJECT, given->subject);
    if (given->kind == NODE_SPECIAL)
        change_slot(ledger, place, SLOT_EXTRA, given->extra);
    const Node *value =
        given->kind == NODE_TABLE && given->value != NULL ? given->value->value : given->value;
    if (value != NULL && part_class(given) == NODE_PROCEDURE)
        change_value(ledger, place, value);
    else
        change_slot(ledger, place, SLOT_VALUE, value);
    act_on_entries(ledger, place, given, change_entry);
}

static void change_entry(Ledger *ledger, const Place *holder, const Node *entry)
{
    if (!has_key(entry)) {
        Diagnostic *error =
            report_error(ledger->c, entry->span,
                         "\"change\" finds things by name or label, and this %s has none", part_noun(entry));
        add_hint(ledger->c, error, "use \"add to\" to put it in, or \"replace\" to write out all of %s",
                 place_address(ledger->c->arena, holder));
        return;
    }
    const Place *place = is_inherited(ledger, holder, entry) ? entry_place(ledger, holder, entry)
                                                             : find_entry(ledger, holder, entry);
    if (place != NULL)
        change_node(ledger, place, entry);
}

static void change_address(Ledger *ledger, const Place *place, const Node *statement)
{
    bool takes_condition = place->node == NULL || is_kind(place, NODE_NEED) || is_kind(place, NODE_OPTION) ||
                           is_kind(place, NODE_WINS);
    const Node *value = statement->value != NULL ? statement->value : statement->condition;
    if (value != NULL && takes_condition)
        change_slot(ledger, place,
                    place->node == NULL && value == statement->value ? SLOT_VALUE : SLOT_CONDITION, value);
    else if (value != NULL)
        change_value(ledger, place, value);
    act_on_entries(ledger, place, statement, change_entry);
}

/* The rules keep their own board for their examples, so a scenario's change to it makes one of its own. */
static const Place *own_place(Ledger *ledger, const Place *place)
{
    const Place *own =
        place->parent == NULL ? declaration_place(ledger, place->key, ledger->layer->in_scenario) : place;
    if (own != place)
        claim(ledger, own);
    return own;
}

/* `change Guards.pace = 8"` is `change troop Guards { pace: 8" }`, and so reaches a field that is inherited.
 * False if the statement is not of that sort. */
static bool change_inherited(Ledger *ledger, const Node *statement)
{
    Node *value = statement->value != NULL ? statement->value : statement->condition;
    const NodeList *steps = &statement->subject->items;
    if (statement->subject->kind != NODE_ADDRESS || value == NULL || steps->count < 2)
        return false;
    const Place *holder = find_holder(ledger, statement->subject);
    if (holder == NULL)
        return true;
    Node *field = NEW(ledger->c->arena, Node);
    *field = (Node){.kind = NODE_FIELD,
                    .span = statement->span,
                    .name = steps->items[steps->count - 1]->name,
                    .value = value,
                    .prose = statement->prose,
                    .changed_by = statement->changed_by};
    /* One that an unrelated layer has stated is still inherited, as far as this layer knows. */
    const Place *stated = entry_place(ledger, holder, steps->items[steps->count - 1]);
    if (!is_inherited(ledger, holder, field) || (stated->node != NULL && is_visible(ledger, stated)))
        return false;
    change_entry(ledger, holder, field);
    return true;
}

static void change(Ledger *ledger, const Node *statement)
{
    const Place *place = change_inherited(ledger, statement) ? NULL : find_amended(ledger, statement);
    if (place == NULL)
        return;
    if (statement->subject->kind == NODE_ADDRESS) {
        change_address(ledger, place, statement);
        add_prose(ledger, place->node, statement->prose);
    } else {
        change_node(ledger, own_place(ledger, place), statement->subject);
    }
}

/* ---- Replacing and removing ---- */

/* What stands at an address, with the statement's entries in place of its own. */
static Node *refilled(Ledger *ledger, const Place *place, const Node *statement)
{
    NodeList entries = statement->body != NULL ? statement->body->items : statement->items;
    Node *node = node_clone(ledger->c->arena, place->node != NULL ? place->node : place->key);
    node->flags &= ~(uint32_t)FLAG_REMOVED;
    node->span = statement->span;
    node->changed_by = statement->changed_by;
    if (statement->condition != NULL || (statement->value != NULL && part_class(node) != NODE_LET)) {
        report_error(ledger->c, statement->span, "to give this a new value or condition, use \"change\"");
        return NULL;
    }
    if (statement->value != NULL)
        node->value = statement->value;
    EACH (const Node, entry, entries)
        if (!(node->kind == NODE_PROCEDURE && is_statement(entry)) && !check_fit(ledger, place, entry))
            return NULL;
    if (node->kind == NODE_PROCEDURE)
        node->value = NULL;
    if (node->body != NULL || node->kind == NODE_PROCEDURE) {
        node->body = node_new(ledger->c->arena, NODE_BLOCK, statement->span);
        node->body->items = entries;
    } else {
        node->items = entries;
    }
    return node;
}

static void replace(Ledger *ledger, const Node *statement)
{
    const Place *place = find_amended(ledger, statement);
    if (place == NULL)
        return;
    Node *node = statement->subject->kind == NODE_ADDRESS ? refilled(ledger, place, statement)
                                                          : node_clone(ledger->c->arena, statement->subject);
    if (node == NULL)
        return;
    if (node->kind == NODE_UNIT || node->kind == NODE_GROUP)
        node->extra = NULL;
    if (statement->prose != NULL)
        node->prose = statement->prose;
    place = own_place(ledger, place);
    /* An example starts from the position of the file that wrote it. */
    if (node->kind == NODE_EXAMPLE)
        claim(ledger, place);
    put(ledger, EDIT_REPLACE, place, node);
}

static void remove_place(Ledger *ledger, const Place *place, Span span)
{
    if (place == NULL)
        return;
    if (place->parent != NULL && place->node != NULL && place->parent->node->value == place->node)
        report_error(ledger->c, span, "a table cannot do without its roll");
    else
        take_out(ledger, place, span);
}

static void remove_whole(Ledger *ledger, const Node *statement)
{
    remove_place(ledger, find_target(ledger, statement->subject), statement->span);
}

static void remove_entries(Ledger *ledger, const Node *statement)
{
    const Place *holder = find_target(ledger, statement->subject);
    EACH (const Node, key, statement->items)
        if (holder != NULL && !is_exhausted(ledger))
            remove_place(ledger, find_entry(ledger, holder, key), key->span);
}

/* ---- A layer ---- */

typedef void Action(Ledger *ledger, const Node *statement);

static void apply_each(Ledger *ledger, NodeKind kind, Action *act)
{
    EACH (const Node, statement, ledger->layer->statements)
        if (statement->kind == kind && !has_flag(statement, FLAG_DAMAGED) && !is_exhausted(ledger))
            act(ledger, statement);
}

/* Each kind of statement has its turn, so that their order within a file does not matter. */
void apply_layer(Ledger *ledger, const Layer *layer)
{
    ledger->layer = layer;
    apply_each(ledger, NODE_DELETE_FROM, remove_entries);
    apply_each(ledger, NODE_DELETE, remove_whole);
    const size_t errors = ledger->c->error_count;
    EACH (const Node, statement, layer->statements)
        if (node_class(statement) != CLASS_AMENDMENT && !is_exhausted(ledger))
            declare(ledger, statement);
    apply_each(ledger, NODE_REPLACE, replace);
    apply_each(ledger, NODE_ADD, add);
    ledger->has_lost_names |= ledger->c->error_count > errors;
    apply_each(ledger, NODE_CHANGE, change);
    ledger->has_lost_names |= is_exhausted(ledger);
}
