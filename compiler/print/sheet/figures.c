/* The module's readings as tables and cards show them, and the note that says what they allow for. */
#include "print/sheet/parts.h"

#include <string.h>

bool is_blank(const Expr *value)
{
    const RrTypeKind kind = value->type.kind;
    if (is_none(value))
        return true;
    if (kind == RR_TYPE_SET)
        return value->items.count == 0;
    return (is_amount(value->type) || kind == RR_TYPE_FLAG || kind == RR_TYPE_SIZE) &&
           value->constant.whole == 0;
}

const Expr *value_of(const Printout *printout, const Member *member, const Field *field)
{
    return read_field(printout->readings, member, field, NULL)->value;
}

bool reads_alike(const Printout *printout, const Member *a, const Member *b, const Field *field)
{
    if (hides_value(printout, a, field) || hides_value(printout, b, field))
        return true;
    return strcmp(constant_html(printout, value_of(printout, a, field)),
                  constant_html(printout, value_of(printout, b, field))) == 0;
}

static bool is_signed(const Printout *printout, const Field *field)
{
    const bool is_of_units = field->family->index == RR_FAMILY_UNIT;
    const Family *const holders = is_of_units ? family_of(printout->rules, RR_FAMILY_TROOP) : field->family;
    EACH (const Member, member, holders->members) {
        const Expr *const value = member->values[field->index];
        if (is_count(field->type) && !is_none(value) && value->constant.whole < 0)
            return true;
    }
    return false;
}

Html figure_html(const Printout *printout, const Member *member, const Field *field, const Member *bearer)
{
    if (hides_value(printout, member, field))
        return "?";
    const Reading *const reading = read_field(printout->readings, member, field, bearer);
    const Expr *const value = reading->value;
    const bool has_sign = !is_none(value) && is_signed(printout, field);
    if (is_blank(value) && !has_sign)
        return "–";
    return arena_format(printout->arena, "%s%s%s", has_sign && value->constant.whole > 0 ? "+" : "",
                        constant_html(printout, value), reading->is_unmodified ? "*" : "");
}

Html marked_figure_html(Printout *printout, const Member *member, const Field *field)
{
    const Expr *const stated = member->values[field->index];
    const Node *changer = NULL;
    for (const Member *giver = member; giver != NULL && changer == NULL; giver = giver->parent) {
        EACH (const Entry, entry, giver->entries)
            changer = entry->value == stated ? changer_within(entry->node, member->node) : changer;
    }
    if (stated == field->initial && !is_blank(stated))
        changer = changer_within(field->node, member->node);
    EACH (const Modifier, modifier, read_field(printout->readings, member, field, NULL)->applied)
        changer = modifier->node->changed_by != NULL ? modifier->node->changed_by : changer;
    return marked(printout, changer, figure_html(printout, member, field, NULL));
}

Html named_figure_html(const Printout *printout, const Member *member, const Field *field)
{
    const Expr *const value = value_of(printout, member, field);
    const Html name = name_html(printout->arena, field->name);
    if (field->type.kind == RR_TYPE_FLAG)
        return arena_format(printout->arena, "%s%s", is_blank(value) ? "not " : "", name);
    return arena_format(printout->arena, "%s: %s", name,
                        is_blank(value) ? (is_none(value) ? "none" : constant_html(printout, value))
                                        : figure_html(printout, member, field, NULL));
}

Html starting_values_html(const Printout *printout, const Member *member)
{
    Text out = {.arena = printout->arena};
    EACH (const Field, field, member->family->fields) {
        const bool is_drawn =
            member->family->index == RR_FAMILY_SIDE && strcmp(field->name.key, "colour") == 0;
        if (field->node != NULL && !is_drawn && !hides_value(printout, member, field) &&
            (!is_blank(value_of(printout, member, field)) || !is_blank(member->values[field->index]) ||
             !is_blank(field->initial))) {
            add_joined(&out, " · ", named_figure_html(printout, member, field));
            if (read_field(printout->readings, member, field, NULL)->applied.count > 0)
                text_format(&out, " (%s before any rule)",
                            constant_html(printout, member->values[field->index]));
        }
    }
    return text_string(&out);
}

typedef struct {
    Text names;
    Table listed;
} RuleNames;

static void list_rule(RuleNames *list, const Rule *rule)
{
    if (table_get_for(&list->listed, rule) == NULL)
        add_joined(&list->names, ", ", name_html(list->names.arena, rule->name));
    table_put_for(list->names.arena, &list->listed, rule, rule);
}

/* What the note under a table has to say. */
typedef struct {
    const Printout *printout;
    RuleNames included, others;
    Table applied; /* By the modifier's node. */
    Text stated;
    bool has_unmodified;
} Note;

static void note_reading(Note *note, const Member *member, const Field *field, const Reading *reading)
{
    Arena *const arena = note->printout->arena;
    bool may_pass = false;
    note->has_unmodified |= reading->is_unmodified;
    EACH (const Modifier, modifier, reading->applied) {
        list_rule(&note->included, modifier->rule);
        table_put_for(arena, &note->applied, modifier->node, modifier);
        may_pass |= modifier->own_condition != NULL;
    }
    /* Once its condition fails, a player needs the figure beneath. */
    if (may_pass)
        add_joined(&note->stated, ", ",
                   arena_format(arena, "%s %s %s", name_html(arena, member->name),
                                name_html(arena, field->name),
                                constant_html(note->printout, member->values[field->index])));
}

/* `holder` is the unit or troop in question, or NULL for any. */
static bool may_yet_apply(const Note *note, const Modifier *modifier, const Member *holder)
{
    const Rule *const rule = modifier->rule;
    const Expr *const condition = modifier->condition;
    if ((condition != NULL && condition->kind == EXPR_CONSTANT && !condition->constant.whole) ||
        is_unused(note->printout, modifier->node))
        return false;
    if (rule->is_special && !rule->is_gained && holder != NULL && !holder->specials[rule->special_index])
        return false;
    return table_get_for(&note->applied, modifier->node) == NULL;
}

void add_modifier_note(Text *out, const Printout *printout, const MemberList *members, const Family *fields,
                       const Member *bearer)
{
    Arena *const arena = printout->arena;
    Note note = {.printout = printout,
                 .included.names.arena = arena,
                 .others.names.arena = arena,
                 .stated.arena = arena};
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Field, field, fields->fields) {
            const ModifierList modifiers = modifiers_on(field);
            for (size_t i = 0; modifiers.count > 0 && i < members->count; i++) {
                const Member *const member = members->items[i];
                const Reading *const reading = read_field(printout->readings, member, field, bearer);
                if (is_blank(reading->value) && is_blank(member->values[field->index]))
                    continue;
                if (pass == 0)
                    note_reading(&note, member, field, reading);
                EACH (const Modifier, modifier, modifiers) {
                    if (pass == 1 && may_yet_apply(&note, modifier,
                                                   member->family->index == RR_FAMILY_UNIT ? member : bearer))
                        list_rule(&note.others, modifier->rule);
                }
            }
        }
    }
    if (note.included.names.length > 0)
        text_format(out, "<p class=\"note\">These figures already allow for %s.</p>\n",
                    text_string(&note.included.names));
    if (note.stated.length > 0)
        text_format(
            out, "<p class=\"note\">They are for the start of the game. Before any rule, they are: %s.</p>\n",
            text_string(&note.stated));
    if (note.has_unmodified)
        text_add(out, "<p class=\"note\">* Before any rule that modifies it.</p>\n");
    if (note.others.names.length > 0)
        text_format(out, "<p class=\"note\">See also %s.</p>\n", text_string(&note.others.names));
}
