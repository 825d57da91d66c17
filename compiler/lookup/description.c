/* Gathers a name's declaration, prose, modifiers and hooks. */
#include "lookup/description.h"

#include "lookup/spelling.h"
#include "model/modifiers.h"
#include "resolve/parts.h"

const char *meaning_heading(Arena *arena, const Index *index, const Meaning *meaning)
{
    const char *const type = written_type(arena, meaning->type);
    const Node *const node = meaning->node;
    Text text = {.arena = arena};
    text_format(&text, "%s ", meaning->noun);
    if (meaning->builtin != NULL)
        text_add(&text, builtin_signature(arena, index->rules, meaning->builtin));
    else if (meaning->procedure != NULL)
        text_add(&text, written_signature(arena, meaning->procedure));
    else
        text_add(&text, written_name(arena, meaning->name.text));
    if (meaning->member != NULL && node != NULL && node->subject != NULL)
        text_format(&text, ": %s", written_node(arena, node->subject));
    else if (type != NULL && meaning->member == NULL && meaning->sort != SORT_TYPE)
        text_format(&text, ": %s", type);
    if (meaning->field != NULL && meaning->field->initial->kind != EXPR_ERROR)
        text_format(&text, " = %s%s%s", constant_text(arena, index->rules, meaning->field->initial),
                    meaning->field->lapses ? " each turn" : "",
                    is_secret_field(meaning->field) ? ", secret" : "");
    else if (node != NULL && node->value != NULL &&
             (part_class(node) == NODE_LET || node->kind == NODE_SETTING || node->kind == NODE_PARAMETER))
        text_format(&text, " = %s", written_node(arena, node->value));
    return text_string(&text);
}

static StringList member_values(Arena *arena, const Ruleset *rules, const Member *member)
{
    StringList lines = {0};
    const Family *const holder = holder_of_fields(rules, member->family);
    for (size_t i = 0; member->values != NULL && i < holder->fields.count; i++) {
        const Field *const field = holder->fields.items[i];
        const Expr *const value = member->values[i];
        const bool is_stated = value != field->initial && value->node != member->node &&
                               value->kind != EXPR_ERROR && value->node != field->initial->node;
        if (is_stated)
            PUSH(arena, lines,
                 arena_format(arena, "%s: %s", written_name(arena, field->name.text),
                              constant_text(arena, rules, value)));
    }
    for (size_t i = 0; member->specials != NULL && i < rules->specials.count; i++) {
        if (member->specials[i])
            PUSH(arena, lines,
                 arena_format(arena, "has %s", quoted_name(arena, rules->specials.items[i]->name.text)));
    }
    return lines;
}

static const char *line_from(Arena *arena, const Node *node, const Node *rule)
{
    const char *const place = span_place(arena, node->span);
    return rule == NULL ? arena_format(arena, "%s  # %s", written_node(arena, node), place)
                        : arena_format(arena, "%s  # %s %s, %s", written_node(arena, node), part_noun(rule),
                                       quoted_name(arena, rule->name.text), place);
}

static void add_modifiers(Arena *arena, const Stmt *let, Description *description)
{
    const ModifierList *const lists[] = {&let->size_modifiers, &let->score_modifiers, &let->modifiers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH_MODIFIER_IN_ORDER (modifier, *lists[i])
            PUSH(arena, description->modifiers,
                 line_from(arena, modifier->node, modifier->rule != NULL ? modifier->rule->node : NULL));
    }
}

static bool is_at(const Address *address, const Node *node)
{
    return node != NULL && address->node != NULL && address->node->span.source == node->span.source &&
           address->node->span.start == node->span.start && address->node->kind == node->kind;
}

/* An `ignore` of one of its modifiers bears on a value too. */
static bool is_hooked_on(const PlacedHook *placed, const Address *address)
{
    const Address *const hooked = placed->address;
    const size_t last = address->count - 1;
    return placed->hook->kind != NODE_MODIFY &&
           (hooked == address ||
            (placed->hook->kind == NODE_IGNORE && address->stmt != NULL &&
             hooked->count == address->count + 1 && hooked->steps[0].key == address->steps[0].key &&
             hooked->steps[last].key == address->steps[last].key));
}

Description describe_meaning(Arena *arena, const Index *index, const Meaning *meaning)
{
    const Node *const node = meaning->node;
    Description description = {.heading = meaning_heading(arena, index, meaning),
                               .prose = node != NULL ? node->prose : NULL};
    if (meaning->member != NULL)
        description.values = member_values(arena, index->rules, meaning->member);
    if (meaning->sort == SORT_RULE) {
        EACH (const Node, hook, node->items)
            PUSH(arena, description.hooks, written_node(arena, hook));
    }
    const Procedure *const reader = meaning->field != NULL ? meaning->field->reader : NULL;
    if (reader != NULL && reader->body.count > 0)
        add_modifiers(arena, reader->body.items[0], &description);
    const Node *const roll = node != NULL && node->kind == NODE_TABLE ? node->value : NULL;
    EACH (const Address, address, index->addresses) {
        if (!is_at(address, node) && !is_at(address, roll))
            continue;
        if (address->stmt != NULL && address->stmt->kind == STMT_LET) {
            add_modifiers(arena, address->stmt, &description);
            description.roll = address->stmt->variable->is_roll && address->count > 1 ? address : NULL;
        }
        EACH (const PlacedHook, placed, index->hooks) {
            if (is_hooked_on(placed, address))
                PUSH(arena, description.hooks, line_from(arena, placed->hook, placed->rule));
        }
    }
    return description;
}
