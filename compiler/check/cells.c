/* Reads each cell of a roster as the type of its field. The value takes the cell's place in the tree, so that
 * flat text, records and the diff see only units that might have been typed. */
#include "check/checker.h"
#include "roster/roster.h"
#include "roster/sheet.h"
#include "support/paths.h"

#include <string.h>

enum { SHORT_WORD = 6 };

typedef struct {
    Checker *k;
    const Family *units;
    CellForm *forms; /* By the field's index. */
} CellReader;

static CellForm form_of_range(const Node *range)
{
    if (range->subject == NULL)
        return CELL_UP_TO;
    return range->value == NULL && !has_flag(range, FLAG_EXCLUSIVE) ? CELL_OR_MORE : CELL_ANY;
}

/* A bare 5 is 5+ or `up to 5`, as the rules write that field. If they write it both ways, it is neither. */
static CellForm form_of_pattern(const Checker *k, const Field *field)
{
    CellForm form = field->type.of == RR_TYPE_NUMBER ? CELL_OR_MORE : CELL_ANY;
    bool is_known = false;
    EACH (Node, declaration, k->rules->resolved->declarations) {
        if (declaration->kind != NODE_TROOP &&
            (declaration->kind != NODE_FIELDS || strcmp(declaration->name.key, "unit") != 0))
            continue;
        EACH (Node, entry, declaration->items) {
            const Node *const value = entry->extra != NULL ? entry->extra : entry->value;
            if (entry->kind != NODE_FIELD || strcmp(entry->name.key, field->name.key) != 0)
                continue;
            if (value->kind == NODE_BINARY && value->op == OP_OR)
                return CELL_ANY;
            if (value->kind != NODE_RANGE)
                continue;
            if (is_known && form != form_of_range(value))
                return CELL_ANY;
            form = form_of_range(value);
            is_known = true;
        }
    }
    return form;
}

static CellForm form_of(const Checker *k, const Field *field)
{
    const RrTypeKind kind = field->type.kind;
    if (kind == RR_TYPE_PATTERN)
        return form_of_pattern(k, field);
    if (is_count(field->type))
        return CELL_NUMBER;
    if (kind == RR_TYPE_SET)
        return CELL_SET;
    return kind == RR_TYPE_FLAG ? CELL_FLAG : kind == RR_TYPE_SIZE ? CELL_SIZE : CELL_ANY;
}

/* A column of colours headed "Coat" or "Facings" is no slip for a cost or a facing. */
static bool could_hold(const Field *field, const Node *cell)
{
    static const char *const compass[] = {"north", "east", "south", "west"};
    bool is_figure = strpbrk(cell->name.key, "0123456789") != NULL;
    for (size_t i = 0; i < COUNT_OF(compass); i++)
        is_figure = is_figure || strcmp(cell->name.key, compass[i]) == 0;
    return field == NULL || is_figure ||
           !(is_amount(field->type) || field->type.kind == RR_TYPE_SIZE ||
             field->type.kind == RR_TYPE_PATTERN);
}

static void report_unread_column(const CellReader *reader, const Node *entry)
{
    Checker *const k = reader->k;
    const Name heading = entry->value->subject->name;
    const char *const word = line_word(k->arena, heading.text);
    Suggestion near = {.wanted = entry->name.text};
    EACH (Field, field, reader->units->fields)
        suggestion_consider(&near, field->name.text, field->name.span);
    suggestion_consider(&near, role_word(COLUMN_NAME), (Span){0});
    suggestion_consider(&near, role_word(COLUMN_HAS), (Span){0});
    if (near.best != NULL && near.best_distance <= (strlen(near.best) > SHORT_WORD ? 2U : 1U) &&
        could_hold(find_field(reader->units, name_key(k->arena, near.best)), entry->value)) {
        Diagnostic *const error =
            report_missing(k, heading.span, "a unit has no field called \"%s\"", entry->name.text);
        add_suggestion(k->c, error, &near);
        add_hint(k->c, error,
                 "say so in braces after \"units from\": column %s is %s; or else: column %s is text", word,
                 near.best, word);
        return;
    }
    Diagnostic *const warning =
        report_warning(k->c, "unread-column", heading.span,
                       "no rule reads the column \"%s\", so it is only printed", heading.text);
    add_hint(k->c, warning, "if that is right, say so: units from \"%s\" { column %s is text }",
             file_name(heading.span.source->path), word);
    add_hint(k->c, warning, "in place of text, write ignored, name, troop, group or a field%s%s",
             near.best != NULL ? ", such as " : "", near.best != NULL ? near.best : "");
}

static bool lacks_its_unit(const Field *field, const Node *value)
{
    const RrTypeKind kind = field->type.kind;
    return (kind == RR_TYPE_LENGTH || kind == RR_TYPE_SIZE || kind == RR_TYPE_ANGLE) && value->number != 0 &&
           literal_parts(value) != 0;
}

/* False if the entry is no field after all, or has a mistake. */
static bool read_cell(const CellReader *reader, Node *unit, Node *entry)
{
    Checker *const k = reader->k;
    const Node *const cell = entry->value;
    const Field *const field = find_field(reader->units, entry->name.key);
    const bool must_be_field = entry->name.quoted || entry->name.span.source != cell->span.source;
    if (field == NULL && !must_be_field && !is_layout_entry(k, entry)) {
        report_unread_column(reader, entry);
        add_unit_text(k->arena, unit, cell->subject->name, cell->name);
        return false;
    }
    CellForm form = field != NULL ? reader->forms[field->index] : CELL_ANY;
    if ((form == CELL_FLAG || form == CELL_SET) && names_a_value(k, cell))
        form = CELL_ANY;
    Compilation trial = {.arena = k->arena};
    Node *const value = value_of_cell(&trial, cell, entry->name, form);
    if (has_errors(&trial)) {
        report_fault(k, cell->span, "%s", trial.diagnostics.items[0]->message)->remarks =
            trial.diagnostics.items[0]->remarks;
        return false;
    }
    if (field != NULL && lacks_its_unit(field, value)) {
        add_hint(k->c,
                 report_fault(k, cell->span, "expected %s, but this is a number",
                              describe_type(k->arena, field->type)),
                 "say what its numbers are in: units from \"%s\" { column %s is %s in %s }",
                 file_name(cell->span.source->path), line_word(k->arena, cell->subject->name.text),
                 field_word(k->arena, field->name),
                 field->type.kind == RR_TYPE_ANGLE ? "degrees"
                 : k->metric_lengths > 0           ? "cm"
                                                   : "inches");
        return false;
    }
    entry->value = value;
    return true;
}

static void read_cells_within(const CellReader *reader, Node *node)
{
    size_t kept = 0;
    for (size_t i = 0; i < node->items.count; i++) {
        Node *const item = node->items.items[i];
        if (item->kind != NODE_FIELD || !has_flag(item->value, FLAG_CELL) || read_cell(reader, node, item))
            node->items.items[kept++] = item;
    }
    node->items.count = kept;
    for (Child child = {.parent = node}; next_child(&child);)
        read_cells_within(reader, child.node);
}

void read_roster_cells(Checker *k)
{
    if (k->rules->resolved->rosters.count == 0)
        return;
    admit_carrier_column(k);
    CellReader reader = {.k = k, .units = family_of(k->rules, RR_FAMILY_UNIT)};
    reader.forms = NEW_ARRAY(k->arena, CellForm, reader.units->fields.count);
    EACH (Field, field, reader.units->fields)
        reader.forms[field->index] = form_of(k, field);
    EACH (Node, declaration, k->rules->resolved->declarations)
        read_cells_within(&reader, declaration);
}
