/* Finds addresses in the text of the rules in force, so that a mistake hides none, and takes their types from
 * the model where it has them. */
#include "lookup/addresses.h"

#include "lookup/spelling.h"
#include "resolve/parts.h"

#include <string.h>

enum { HOOK_TRIGGERS = HOOK_BEFORE | HOOK_AFTER };

static const char *const HOOK_WORDS[] = {"modify", "before", "after", "allow",
                                         "forbid", "ignore", "score", "try"};

typedef struct {
    Arena *arena;
    AddressList addresses;
    Table statements, procedures; /* By Node: its first Stmt, and the Procedure that holds that. */
    const Procedure *visited;
} Lister;

static void note_statement(void *context, Stmt *stmt)
{
    Lister *const lister = context;
    if ((stmt->kind == STMT_LET || stmt->kind == STMT_CHOOSE) && stmt->label != NULL &&
        table_get_for(&lister->statements, stmt->node) == NULL) {
        table_put_for(lister->arena, &lister->statements, stmt->node, stmt);
        table_put_for(lister->arena, &lister->procedures, stmt->node, lister->visited);
    }
}

static Address *add_step(Lister *lister, const Address *within, Name name, const char *noun, uint32_t hooks)
{
    Address *const address = NEW(lister->arena, Address);
    memcpy(address->steps, within->steps, sizeof address->steps);
    address->steps[within->count] = name;
    address->count = within->count + 1;
    address->noun = noun;
    address->hooks = hooks;
    address->procedure = within->procedure;
    PUSH(lister->arena, lister->addresses, address);
    return address;
}

static Address *add_word(Lister *lister, const Address *within, const char *word, const char *noun,
                         uint32_t hooks)
{
    return add_step(lister, within, (Name){.text = word, .key = word}, noun, hooks);
}

static Address *add_node(Lister *lister, const Address *within, const Node *node, uint32_t hooks)
{
    Address *const address = add_step(lister, within, node->name, part_noun(node), hooks);
    address->node = node;
    address->stmt = table_get_for(&lister->statements, node);
    if (address->stmt != NULL) {
        address->procedure = table_get_for(&lister->procedures, node);
        address->type = address->stmt->variable != NULL ? address->stmt->variable->type : (Type){0};
    }
    return address;
}

static void add_modifiers(Lister *lister, const Address *value)
{
    const Stmt *const let = value->stmt;
    if (let == NULL)
        return;
    const ModifierList *const lists[] = {&let->size_modifiers, &let->score_modifiers, &let->modifiers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const Modifier, modifier, *lists[i]) {
            const bool is_labelled = modifier->node->name.key != NULL || modifier->rule == NULL;
            const Node *const named = is_labelled ? modifier->node : modifier->rule->node;
            if (named->name.key != NULL)
                add_step(lister, value, named->name, "modifier", HOOK_IGNORE)->node = named;
        }
    }
}

static void add_value(Lister *lister, const Address *owner, const Node *node)
{
    const Address *const value = add_node(lister, owner, node, HOOK_MODIFY | HOOK_TRIGGERS);
    const Stmt *const let = value->stmt;
    if (let != NULL && let->variable->is_roll) {
        if (!let->variable->is_mixed)
            add_word(lister, value, "dice", "number of dice", HOOK_MODIFY)->type.kind = RR_TYPE_NUMBER;
        if (let->variable->counts_each_die)
            add_word(lister, value, "needs", "score needed", HOOK_MODIFY)->type =
                (Type){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_NUMBER};
    }
    add_modifiers(lister, value);
}

static void add_choice(Lister *lister, const Address *owner, const Node *node)
{
    Address *const choice =
        add_node(lister, owner, node, HOOK_TRIGGERS | HOOK_ALLOW | HOOK_FORBID | HOOK_SCORE);
    if (choice->type.kind != RR_TYPE_MEMBER && choice->type.kind != RR_TYPE_NOTHING)
        choice->hooks |= HOOK_TRY;
    EACH (const Node, option, node->items)
        add_node(lister, choice, option, HOOK_ALLOW | HOOK_FORBID | HOOK_SCORE);
    if (has_flag(node, FLAG_MAY))
        add_word(lister, choice, "none", "declining", HOOK_SCORE);
}

static void add_places(Lister *lister, Address *owner, const Node *node)
{
    for (Child child = {.parent = node}; next_child(&child);) {
        const Node *const part = child.node;
        if (part->kind == NODE_NEED && owner->procedure != NULL)
            owner->hooks |= HOOK_ALLOW;
        if (part->kind == NODE_LET || part->kind == NODE_ROLL)
            add_value(lister, owner, part);
        else if (part->kind == NODE_CHOOSE)
            add_choice(lister, owner, part);
        else if (part->kind == NODE_PHASE)
            add_node(lister, owner, part, HOOK_TRIGGERS);
        else if (part->kind == NODE_NEED && part->name.key != NULL)
            add_node(lister, owner, part, HOOK_ALLOW);
        if (!is_expression(part))
            add_places(lister, owner, part);
    }
}

static void add_procedure(Lister *lister, const Ruleset *rules, const Procedure *procedure)
{
    const Node *const node = procedure->node;
    bool is_asked = false;
    EACH (const Procedure, asked, rules->movement)
        is_asked |= procedure == asked;
    if (procedure == rules->stepping && rules->grid.kind == RR_GRID_NONE)
        return;
    Address *const owner =
        add_node(lister, &(Address){.procedure = procedure}, node, is_asked ? 0 : HOOK_TRIGGERS);
    owner->type = procedure->result;
    if (is_callable(procedure) || is_asked)
        owner->hooks |= HOOK_FORBID;
    if (node->body == NULL && node->kind != NODE_TABLE && node->kind != NODE_CHART) {
        owner->hooks |= HOOK_MODIFY;
        add_modifiers(lister, owner);
    }
    add_places(lister, owner, node);
}

static void add_fields(Lister *lister, const Family *family)
{
    const Address owner = {.steps = {family->name}, .count = family->index != RR_FAMILY_GAME};
    bool has_bands = false;
    EACH (const Field, field, family->fields) {
        if (field->node != NULL && field->type.kind != RR_TYPE_SET) {
            Address *const address = add_node(lister, &owner, field->node, HOOK_MODIFY);
            address->type = field->type;
            address->stmt = NULL;
        }
        has_bands |= field->is_band;
    }
    if (has_bands && find_field(family, "bands") == NULL)
        add_word(lister, &owner, "bands", "every band", HOOK_MODIFY)->type =
            (Type){.kind = RR_TYPE_PATTERN, .of = RR_TYPE_LENGTH};
}

AddressList list_addresses(Arena *arena, const Ruleset *rules)
{
    Lister lister = {.arena = arena};
    Table owners = {0};
    EACH (const Procedure, procedure, rules->procedures) {
        if (procedure->kind == PROCEDURE_READER || procedure->kind == PROCEDURE_QUERY)
            continue;
        lister.visited = procedure;
        visit_procedure(&(Visitor){note_statement, NULL, &lister, false}, procedure);
        table_put_for(arena, &owners, procedure->node, procedure);
    }
    EACH (const Node, node, rules->resolved->declarations) {
        const Procedure *const procedure = table_get_for(&owners, node);
        if (procedure != NULL && procedure->kind != PROCEDURE_EXAMPLE)
            add_procedure(&lister, rules, procedure);
        else if (node->kind == NODE_RULE || node->kind == NODE_SPECIAL)
            add_places(&lister, add_node(&lister, &(Address){0}, node, HOOK_IGNORE), node);
        table_put_for(arena, &owners, node, NULL);
    }
    /* Those that are left are built in. */
    EACH (const Procedure, procedure, rules->procedures) {
        if (table_get_for(&owners, procedure->node) == procedure &&
            (procedure->kind == PROCEDURE_TURN || find_procedure(rules, procedure->name.key) == procedure))
            add_procedure(&lister, rules, procedure);
    }
    EACH (const Family, family, rules->families)
        add_fields(&lister, family);
    return lister.addresses;
}

const char *address_text(Arena *arena, const Address *address)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < address->count; i++) {
        const Name step = address->steps[i];
        text_format(&text, "%s%s", i > 0 ? "." : "",
                    step.span.source == NULL ? step.text : written_name(arena, step.text));
    }
    return text_string(&text);
}

StringList hook_verbs(Arena *arena, uint32_t hooks)
{
    StringList words = {0};
    for (size_t i = 0; i < COUNT_OF(HOOK_WORDS); i++) {
        if ((hooks & 1U << i) != 0)
            PUSH(arena, words, HOOK_WORDS[i]);
    }
    return words;
}

uint32_t hook_called(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(HOOK_WORDS); i++) {
        if (strcmp(HOOK_WORDS[i], key) == 0)
            return 1U << i;
    }
    return 0;
}
