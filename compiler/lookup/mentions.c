/* Goes through the text for the names that are no expression, or that the checker never reached: addresses,
 * types, specials, entries, and all that a variant aims at. */
#include "lookup/indexer.h"

#include "resolve/parts.h"

#include <string.h>

typedef struct {
    Index *index;
    const Node *declaration; /* At the top of the file. */
    const Node *rule;        /* Or tactics. */
    const Family *family;    /* Whose fields the entries here give. */
} Walk;

static bool mention_globals(const Walk *walk, Name name, Sort sort, const Family *family)
{
    bool found = false;
    const MeaningList namesakes = globals_called(walk->index, name.key);
    EACH (const Meaning, meaning, namesakes) {
        const Family *const own = meaning->field != NULL ? meaning->field->family : meaning->type.family;
        /* A band is a field of weapons, and a member too. */
        const bool is_band =
            sort == SORT_MEMBER && family == NULL && meaning->field != NULL && meaning->field->is_band;
        if (is_band || (meaning->sort == sort && (family == NULL || own == family))) {
            add_mention(walk->index, name, meaning);
            found = true;
        }
    }
    return found;
}

static bool mention_members(const Walk *walk, Name name, RrBuiltInFamily which)
{
    return mention_globals(walk, name, SORT_MEMBER, family_of(walk->index->rules, which));
}

static bool mention_field(const Walk *walk, Name name, const Family *family)
{
    const Field *const field =
        family != NULL ? find_field(holder_of_fields(walk->index->rules, family), name.key) : NULL;
    if (field != NULL)
        add_mention(walk->index, name, meaning_of_field(walk->index, field));
    return field != NULL;
}

static bool names_local(void *key, const Node *node)
{
    const NodeKind kind = node->kind;
    return (kind == NODE_PARAMETER || kind == NODE_LET || kind == NODE_ROLL || kind == NODE_FOR ||
            kind == NODE_CHOOSE || kind == NODE_QUERY) &&
           same_text(node->name.key, key);
}

static bool names_area(void *key, const Node *node)
{
    return node->kind == NODE_AREA && same_text(node->name.key, key);
}

/* ---- Addresses ---- */

static uint32_t hook_of(const Node *node)
{
    static const struct {
        NodeKind kind;
        HookBit hook;
    } hooks[] = {{NODE_MODIFY, HOOK_MODIFY}, {NODE_BEFORE, HOOK_BEFORE}, {NODE_AFTER, HOOK_AFTER},
                 {NODE_ALLOW, HOOK_ALLOW},   {NODE_FORBID, HOOK_FORBID}, {NODE_IGNORE, HOOK_IGNORE},
                 {NODE_SCORE, HOOK_SCORE},   {NODE_TRY, HOOK_TRY}};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (hooks[i].kind == node->kind)
            return hooks[i].hook;
    }
    return 0;
}

static void mention_holder(const Walk *walk, const Node *name, const Procedure *procedure)
{
    if (name == NULL || procedure == NULL)
        return;
    EACH (const Variable, parameter, procedure->parameters) {
        if (same_text(parameter->name.key, name->name.key)) {
            add_mention(walk->index, name->name, meaning_of_variable(walk->index, parameter));
            return;
        }
    }
    const Node *const local = find_node(procedure->node, names_local, (void *)name->name.key);
    if (local != NULL)
        add_mention(walk->index, name->name, meaning_of_node(walk->index, local));
}

static void mention_steps(const Walk *walk, const Node *written, const Address *address)
{
    for (size_t i = 0; i < address->count; i++) {
        const Name name = written->items.items[i]->name, step = address->steps[i];
        const bool is_last = i + 1 == address->count;
        if (same_text(name.key, step.key))
            add_mention(
                walk->index, name,
                declare_meaning(walk->index, (Meaning){SORT_LABEL, is_last ? address->noun : "built in", step,
                                                       is_last ? address->node : NULL,
                                                       .type = is_last ? address->type : (Type){0}}));
        else
            mention_members(walk, name, same_text(step.key, "unit") ? RR_FAMILY_TROOP : RR_FAMILY_WEAPON);
    }
}

/* If the whole address is wrong, as much of it as is right. */
static void mention_address(const Walk *walk, const Node *written, const Node *hook)
{
    Index *const index = walk->index;
    StringList keys = {0};
    for (size_t i = 0; i < written->items.count && i < MOST_STEPS; i++)
        PUSH(index->arena, keys, written->items.items[i]->name.key);
    AddressList found = {0};
    for (; keys.count > 0 && found.count == 0; keys.count--)
        found = addresses_called(index, index->arena, keys);
    bool is_suited = false;
    EACH (const Address, address, found)
        is_suited |= (address->hooks & hook_of(hook)) != 0;
    EACH (const Address, address, found) {
        if (is_suited && (address->hooks & hook_of(hook)) == 0)
            continue;
        mention_steps(walk, written, address);
        const Node *const general = walk->rule != NULL ? walk->rule->extra : NULL;
        mention_holder(walk, hook->extra != NULL ? hook->extra : general, address->procedure);
    }
}

/* ---- Other names ---- */

static void mention_arguments(const Walk *walk, const Node *call)
{
    const Procedure *const procedure = find_procedure(walk->index->rules, call->name.key);
    EACH (const Node, argument, call->items) {
        if (argument->kind == NODE_ARGUMENT || argument->kind == NODE_PARAMETER)
            mention_holder(walk, argument, procedure);
    }
}

static void mention_bare_name(const Walk *walk, const Node *node, const Node *parent)
{
    const Name name = node->name;
    const bool is_subject = parent->subject == node;
    const Node *const area = walk->declaration->kind == NODE_EXAMPLE
                                 ? find_node(walk->declaration, names_area, (void *)name.key)
                                 : NULL;
    if (is_subject && (parent->kind == NODE_TROOP || parent->kind == NODE_UNIT))
        mention_members(walk, name, RR_FAMILY_TROOP);
    else if (is_subject && parent->kind == NODE_AREA)
        mention_members(walk, name, RR_FAMILY_TERRAIN);
    else if (is_subject && parent->kind == NODE_TACTICS)
        mention_globals(walk, name, SORT_TACTICS, NULL);
    else if (is_subject && (parent->kind == NODE_PARAMETER || parent->kind == NODE_LET))
        mention_globals(walk, name, SORT_TYPE, NULL);
    else if (parent->extra == node && parent->kind == NODE_MODIFIER)
        mention_globals(walk, name, SORT_RULE, NULL);
    else if (area != NULL)
        add_mention(walk->index, name, meaning_of_node(walk->index, area));
    else if (parent->kind == NODE_GIVE_CHOICES || parent->kind == NODE_GIVE_DICE)
        (void)(mention_globals(walk, name, SORT_MEMBER, NULL) ||
               mention_globals(walk, name, SORT_VALUE, NULL));
    else if ((parent->kind == NODE_RESULT || parent->kind == NODE_CHART_ROW) &&
             checked_type(walk->index, node).kind == RR_TYPE_NOTHING &&
             mention_members(walk, name, RR_FAMILY_OUTCOME))
        return;
    else if (checked_type(walk->index, node).kind != RR_TYPE_NOTHING)
        mention_globals(walk, name, SORT_VALUE, NULL);
    else if (find_node(walk->declaration->body, names_local, (void *)name.key) == NULL ||
             parent->kind == NODE_CALL)
        (void)((parent->kind == NODE_ASSIGN &&
                mention_field(walk, name, family_of(walk->index->rules, RR_FAMILY_GAME))) ||
               (parent->kind == NODE_DICE && mention_globals(walk, name, SORT_VALUE, NULL)) ||
               mention_globals(walk, name, SORT_TYPE, NULL) || mention_globals(walk, name, SORT_VALUE, NULL));
}

static bool declares_name(const Node *node)
{
    const NodeKind kind = node->kind;
    if (kind == NODE_FOR || kind == NODE_QUERY)
        return true;
    return has_key(node) && !is_expression(node) && node_class(node) != CLASS_HEADER &&
           node_class(node) != CLASS_IMPORT && kind != NODE_FIELDS && kind != NODE_UNITS_FROM &&
           kind != NODE_EACH_TURN;
}

static void mention_own_name(const Walk *walk, const Node *node, const Node *parent)
{
    const Ruleset *const rules = walk->index->rules;
    const NodeKind kind = node->kind;
    if (kind == NODE_NAME)
        mention_bare_name(walk, node, parent);
    else if (kind == NODE_DOT)
        mention_field(walk, node->name, checked_type(walk->index, node->subject).family);
    else if (kind == NODE_CALL)
        mention_globals(walk, node->name, SORT_PROCEDURE, NULL);
    else if (kind == NODE_HAS || kind == NODE_HAS_ENTRY || kind == NODE_GAINS)
        mention_globals(walk, node->name, SORT_RULE, NULL);
    else if (kind == NODE_TOTAL || (kind == NODE_FIELD && !mention_field(walk, node->name, walk->family) &&
                                    (parent->kind == NODE_SIDE || parent->kind == NODE_GROUP)))
        mention_field(walk, node->name, family_of(rules, RR_FAMILY_UNIT));
    else if (kind != NODE_FIELD && declares_name(node))
        meaning_of_node(walk->index, node);
}

static const Family *family_of_entries(const Walk *walk, const Node *node)
{
    const bool is_named = node->kind == NODE_FIELDS || node->kind == NODE_KIND || node->kind == NODE_DECK;
    const Family *found = NULL;
    EACH (const Family, family, walk->index->rules->families) {
        const bool is_authors = node->kind == NODE_KIND || node->kind == NODE_DECK;
        if ((family->node != NULL) == is_authors &&
            same_text(family->name.key, is_named ? node->name.key : part_noun(node)))
            found = family;
    }
    return found;
}

static bool mention_listed(void *context, const Node *node)
{
    const Walk *const walk = context;
    if (node->name.key != NULL && mentions_of_name(walk->index, node->name) == NULL)
        (void)(mention_members(walk, node->name, RR_FAMILY_TROOP) ||
               mention_globals(walk, node->name, SORT_RULE, NULL) ||
               mention_globals(walk, node->name, SORT_MEMBER, NULL) ||
               mention_field(walk, node->name, family_of(walk->index->rules, RR_FAMILY_UNIT)) ||
               mention_globals(walk, node->name, SORT_VALUE, NULL));
    return false;
}

static void walk_node(Walk walk, const Node *node, const Node *parent)
{
    if (node->kind == NODE_ADDRESS) {
        if (hook_of(parent) != 0 || (parent->kind == NODE_DELETE_FROM && parent->subject != node))
            mention_address(&walk, node, parent);
        return;
    }
    if (is_list_line(node)) {
        for (Child child = {.parent = node}; next_child(&child);)
            find_node(child.node, mention_listed, &walk);
        return;
    }
    if (node->kind == NODE_COLUMN) {
        const Name use = node->value != NULL ? node->value->name : node->name;
        if (mentions_of_name(walk.index, use) == NULL)
            mention_field(&walk, use, family_of(walk.index->rules, RR_FAMILY_UNIT));
        return;
    }
    if (node->name.key != NULL && mentions_of_name(walk.index, node->name) == NULL)
        mention_own_name(&walk, node, parent);
    /* A variant may repeat a procedure's parameters. */
    if (node->kind == NODE_CALL ||
        (node_class(node) == CLASS_CALLABLE && parent->kind != NODE_REPLACE && node != parent))
        mention_arguments(&walk, node);
    if (node_class(node) == CLASS_THING)
        walk.family = family_of_entries(&walk, node);
    if (node->kind == NODE_RULE || node->kind == NODE_SPECIAL) {
        const MeaningList namesakes = globals_called(walk.index, node->name.key);
        EACH (const Meaning, meaning, namesakes)
            walk.rule = meaning->sort == SORT_RULE ? meaning->node : walk.rule;
    }
    for (Child child = {.parent = node}; next_child(&child);)
        walk_node(walk, child.node, node);
}

/* The name has the meanings of the one that it picked out. */
static void mention_aim(Index *index, Aim aim)
{
    if (!same_text(aim.name.key, aim.target->name.key))
        return;
    const MentionList *const found = mentions_of_name(index, aim.target->name);
    const MentionList known = found != NULL ? *found : (MentionList){0};
    EACH (const Mention, mention, known) {
        if (same_text(mention->meaning->name.key, aim.name.key))
            add_mention(index, aim.name, mention->meaning);
    }
}

static void place_hooks(Index *index, const Node *rule)
{
    EACH (const Node, hook, rule->items) {
        StringList keys = {0};
        EACH (const Node, step, hook->subject->items)
            PUSH(index->arena, keys, step->name.key);
        const AddressList found = addresses_called(index, index->arena, keys);
        EACH (const Address, address, found) {
            PlacedHook *const placed = NEW(index->arena, PlacedHook);
            *placed = (PlacedHook){rule, hook, address};
            if ((address->hooks & hook_of(hook)) != 0)
                PUSH(index->arena, index->hooks, placed);
        }
    }
}

void mention_unchecked_names(Index *index)
{
    const ResolvedRules *const resolved = index->rules->resolved;
    EACH (const SyntaxFile, file, resolved->files) {
        EACH (const Node, node, file->declarations)
            walk_node((Walk){index, .declaration = node}, node, node);
    }
    /* Rosters, and hooks that a variant has added by address, are found only among the rules in force. */
    EACH (const Node, node, resolved->declarations) {
        if (node->kind == NODE_SIDE || node->kind == NODE_SPECIAL)
            walk_node((Walk){index, .declaration = node}, node, node);
    }
    for (size_t i = 0; i < resolved->aims.count; i++)
        mention_aim(index, resolved->aims.items[i]);
    EACH (const Rule, rule, index->rules->rules)
        place_hooks(index, rule->node);
}
