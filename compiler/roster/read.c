/* Makes the rows of a roster into the units and groups that a scenario would otherwise spell out. */
#include "roster/roster.h"
#include "roster/sheet.h"
#include "support/paths.h"

#include <string.h>

enum { DEEPEST_GROUP = 16 };

typedef struct {
    Compilation *c;
    Sheet sheet;
    Node top;     /* Its items are the side's. */
    Table groups; /* By the keys of their paths. */
} Roster;

static size_t find_column(const Sheet *sheet, ColumnRole role)
{
    size_t i = 0;
    while (i < sheet->columns.count && sheet->columns.items[i].role != role)
        i++;
    return i;
}

/* NULL if there is no such column, or its cell is empty. */
static const Cell *find_cell(const Sheet *sheet, CellList row, ColumnRole role)
{
    size_t i = find_column(sheet, role);
    return i < sheet->columns.count && row.items[i].text[0] != '\0' ? &row.items[i] : NULL;
}

static Node *named_node(Arena *arena, NodeKind kind, Name name)
{
    Node *node = node_new(arena, kind, name.span);
    node->name = name;
    return node;
}

static void add_field(Compilation *c, Node *unit, Name name, Node *value)
{
    if (value == NULL)
        return;
    Node *field = named_node(c->arena, NODE_FIELD, name);
    field->span = value->span;
    field->value = value;
    PUSH(c->arena, unit->items, field);
}

static void add_specials(Compilation *c, Node *unit, Cell cell, uint32_t flags)
{
    NameList names = cell_names(c->arena, cell, ",;\n");
    for (size_t i = 0; i < names.count; i++) {
        Node *entry = named_node(c->arena, NODE_HAS_ENTRY, names.items[i]);
        entry->flags = flags;
        PUSH(c->arena, unit->items, entry);
    }
}

static void add_position(Compilation *c, Node *unit, Node *x, Node *y)
{
    if (x == NULL || y == NULL) {
        report_error(c, (x != NULL ? x : y)->span, "a position needs both an x and a y");
        return;
    }
    Node *point = node_new(c->arena, NODE_POINT, x->span);
    point->subject = x;
    point->value = y;
    add_field(c, unit, (Name){"at", "at", x->span, false}, point);
}

void add_unit_text(Arena *arena, Node *unit, Name heading, Name text)
{
    enum { LONGEST_PROSE = 4000 };
    const char *const before = unit->prose != NULL ? unit->prose : "";
    if (strlen(before) < LONGEST_PROSE)
        unit->prose = arena_format(arena, "%s%s%s%s %s", before, *before != '\0' ? " · " : "", heading.text,
                                   has_ending(heading.text, "?") || has_ending(heading.text, ":") ? "" : ":",
                                   text.text);
}

static Node *unread_cell(Arena *arena, Cell cell, Column column)
{
    Node *const node = named_node(arena, NODE_NAME, cell_name(arena, cell));
    node->flags = FLAG_CELL | (cell.is_among_commas ? FLAG_AMONG_COMMAS : 0);
    node->subject = named_node(arena, NODE_NAME, column.heading);
    if (column.measure != NULL)
        node->extra = named_node(arena, NODE_NAME, (Name){column.measure, column.measure, cell.span, true});
    return node;
}

static void hide_if_ticked(Compilation *c, Node *unit, Cell cell, Column column)
{
    const Node *const value =
        value_of_cell(c, unread_cell(c->arena, cell, column), column.heading, CELL_FLAG);
    if (value != NULL && value->kind != NODE_FLAG)
        add_hint(c, report_error(c, cell.span, "expected yes or no"),
                 "leave it empty for a unit that is in plain view");
    else if (value != NULL && value->number != 0)
        unit->flags |= FLAG_SECRET;
}

static void add_cells(Compilation *c, const Sheet *sheet, CellList row, Node *unit)
{
    Node *values[COLUMN_ROLES] = {0};
    bool sound = true;
    for (size_t i = 0; i < sheet->columns.count; i++) {
        Column column = sheet->columns.items[i];
        ColumnRole role = row.items[i].text[0] != '\0' ? column.role : COLUMN_IGNORED;
        if (role == COLUMN_HAS || role == COLUMN_HAS_NO)
            add_specials(c, unit, row.items[i], role == COLUMN_HAS_NO ? FLAG_NEGATED : 0);
        if (role == COLUMN_COUNT || role == COLUMN_X || role == COLUMN_Y) {
            values[role] = cell_value(c, row.items[i], column.measure);
            sound = sound && values[role] != NULL;
        }
        if (role == COLUMN_FIELD)
            add_field(c, unit, column.name, unread_cell(c->arena, row.items[i], column));
        if (role == COLUMN_HIDDEN)
            hide_if_ticked(c, unit, row.items[i], column);
        if (role == COLUMN_TEXT)
            add_unit_text(c->arena, unit, column.heading, cell_name(c->arena, row.items[i]));
    }
    if (sound && (values[COLUMN_X] != NULL || values[COLUMN_Y] != NULL))
        add_position(c, unit, values[COLUMN_X], values[COLUMN_Y]);
    /* A count of one leaves the name without a number. */
    const Node *count = values[COLUMN_COUNT];
    unit->value =
        count != NULL && count->kind == NODE_NUMBER && count->number == 1 ? NULL : values[COLUMN_COUNT];
}

static Node *make_unit(Compilation *c, const Sheet *sheet, CellList row)
{
    const Cell *name = find_cell(sheet, row, COLUMN_NAME), *troop = find_cell(sheet, row, COLUMN_TROOP);
    if (name == NULL && troop == NULL) {
        size_t column = find_column(sheet, COLUMN_NAME);
        column = column < sheet->columns.count ? column : find_column(sheet, COLUMN_TROOP);
        add_hint(c, report_error(c, row.items[column].span, "this row has no name and no troop"),
                 "start a row that is not a unit with #");
        return NULL;
    }
    Node *unit = named_node(c->arena, NODE_UNIT, cell_name(c->arena, name != NULL ? *name : *troop));
    if (troop != NULL)
        unit->subject = named_node(c->arena, NODE_NAME, cell_name(c->arena, *troop));
    add_cells(c, sheet, row, unit);
    bool says_more = troop != NULL || unit->value != NULL || unit->items.count > 0 ||
                     find_cell(sheet, row, COLUMN_SIDE) != NULL ||
                     find_cell(sheet, row, COLUMN_GROUP) != NULL;
    if (!says_more && find_column(sheet, COLUMN_TROOP) < sheet->columns.count)
        add_hint(c, report_error(c, unit->span, "this row has a name and nothing else"),
                 "give the unit a troop, or start a row that is not a unit with #");
    return unit;
}

/* A group stands where its first unit does. */
static Node *find_group(Roster *roster, const Cell *cell)
{
    Arena *arena = roster->c->arena;
    NameList path = cell != NULL ? cell_names(arena, *cell, ">") : (NameList){0};
    Node *outer = &roster->top;
    if (path.count > DEEPEST_GROUP) {
        report_error(roster->c, cell->span, "these groups are nested too deeply: the limit is %d",
                     DEEPEST_GROUP);
        return outer;
    }
    const char *key = "";
    for (size_t i = 0; i < path.count; i++) {
        key = arena_format(arena, "%s\n%s", key, path.items[i].key);
        Node *group = table_get(&roster->groups, key);
        if (group == NULL) {
            group = named_node(arena, NODE_GROUP, path.items[i]);
            table_put(arena, &roster->groups, key, group);
            PUSH(arena, outer->items, group);
        }
        outer = group;
    }
    return outer;
}

NodeList read_roster(Compilation *c, const Source *source, NodeList lines, Name side)
{
    Roster roster = {.c = c, .sheet = read_sheet(c, source, lines)};
    const Sheet *sheet = &roster.sheet;
    size_t side_column = side.key != NULL ? find_column(sheet, COLUMN_SIDE) : sheet->columns.count;
    /* An empty cell is under the side above it, as in a sheet with merged cells. */
    const char *current = side_column < sheet->columns.count ? NULL : side.key;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        CellList row = sheet->rows.items[i];
        if (side_column < sheet->columns.count && row.items[side_column].text[0] != '\0')
            current = cell_name(c->arena, row.items[side_column]).key;
        if (side.key != NULL && current == NULL)
            report_error(c, row.items[side_column].span, "say which side this unit is on");
        if (side.key != NULL && (current == NULL || strcmp(current, side.key) != 0))
            continue;
        Node *unit = make_unit(c, sheet, row),
             *outer = find_group(&roster, find_cell(sheet, row, COLUMN_GROUP));
        if (unit != NULL)
            PUSH(c->arena, outer->items, unit);
    }
    return roster.top.items;
}

static void check_side(Compilation *c, Name name, NodeList sides)
{
    EACH (Node, side, sides)
        if (strcmp(side->name.key, name.key) == 0)
            return;
    Suggestion suggestion = {.wanted = name.text};
    EACH (Node, side, sides)
        suggestion_consider(&suggestion, side->name.text, side->name.span);
    add_suggestion(c, report_error(c, name.span, "there is no side called \"%s\"", name.text), &suggestion);
}

void check_roster_sides(Compilation *c, const Source *source, NodeList lines, NodeList declarations)
{
    NodeList sides = {0};
    EACH (Node, declaration, declarations)
        if (declaration->kind == NODE_SIDE)
            PUSH(c->arena, sides, declaration);
    Sheet sheet = read_sheet(c, source, lines);
    for (size_t i = 0; i < sheet.rows.count; i++) {
        const Cell *cell = find_cell(&sheet, sheet.rows.items[i], COLUMN_SIDE);
        if (cell != NULL)
            check_side(c, cell_name(c->arena, *cell), sides);
    }
}
