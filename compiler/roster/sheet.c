/* Finds the separator and the row of headings in a CSV file, and cuts the rest into cells. */
#include "roster/sheet.h"

#include "libraries/csv_text.h"
#include "syntax/reader.h"

#include <string.h>

enum { MOST_CELLS = 200000, MOST_CELLS_IN_ALL = 400000, MOST_TITLE_ROWS = 50, LETTERS = 26 };

typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t cell_start;
    size_t cell_count, most_rows;
    CellList row;
    LIST(CellList) rows;
    bool quote_left_open;
} Grid;

static const struct {
    const char *heading;
    ColumnRole role;
} HEADINGS[] = {
    {"", COLUMN_IGNORED},
    {"note", COLUMN_IGNORED},
    {"notes", COLUMN_IGNORED},
    {"comment", COLUMN_IGNORED},
    {"comments", COLUMN_IGNORED},
    {"remark", COLUMN_IGNORED},
    {"remarks", COLUMN_IGNORED},
    {"description", COLUMN_IGNORED},
    {"name", COLUMN_NAME},
    {"unit", COLUMN_NAME},
    {"unit_name", COLUMN_NAME},
    {"troop", COLUMN_TROOP},
    {"troop_type", COLUMN_TROOP},
    {"unit_type", COLUMN_TROOP},
    {"side", COLUMN_SIDE},
    {"group", COLUMN_GROUP},
    {"count", COLUMN_COUNT},
    {"has", COLUMN_HAS},
    {"specials", COLUMN_HAS},
    {"has_no", COLUMN_HAS_NO},
    {"x", COLUMN_X},
    {"y", COLUMN_Y},
};

/* Takes the unit of measure off the end of a heading such as "pace (cm)". */
static const char *take_measure(Arena *arena, char *key)
{
    char *open = strpbrk(key, "([");
    size_t length = open != NULL ? strcspn(open + 1, ")]") : 0;
    if (open == NULL || open[1 + length] == '\0' || open[2 + length] != '\0')
        return NULL;
    const char *measure = arena_copy(arena, open + 1, length);
    if (!is_unit_of_measure(measure))
        return NULL;
    while (open > key && open[-1] == ' ')
        open--;
    *open = '\0';
    return measure;
}

Column column_headed(Arena *arena, Cell heading)
{
    if (heading.text[0] == '"')
        return (Column){COLUMN_FIELD, cell_names(arena, heading, "").items[0], NULL};
    char *key = arena_format(arena, "%s", cell_name(arena, heading).key);
    Column column = {key[0] == '#' ? COLUMN_IGNORED : COLUMN_FIELD,
                     {key, key, heading.span, false},
                     take_measure(arena, key)};
    for (char *at = key; (at = strpbrk(at, " -")) != NULL;)
        *at = '_';
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        if (strcmp(key, HEADINGS[i].heading) == 0)
            column.role = HEADINGS[i].role;
    return column;
}

static bool is_lone_dash(Arena *arena, const char *text)
{
    return strlen(text) <= strlen("—") && strcmp(name_key(arena, text), "-") == 0;
}

/* People put a dash in a cell to show that they have left it empty. */
static const char *trimmed(Arena *arena, const char *bytes, size_t length)
{
    static const char BLANKS[] = " \t\n";
    while (length > 0 && strchr(BLANKS, bytes[length - 1]) != NULL)
        length--;
    const char *text = arena_copy(arena, bytes, length);
    text += strspn(text, BLANKS);
    return is_lone_dash(arena, text) ? "" : text;
}

static bool move_on(Grid *grid, size_t end)
{
    grid->cell_start = (uint32_t)end + 1;
    return ++grid->cell_count <= MOST_CELLS && grid->rows.count < grid->most_rows;
}

static bool end_cell(void *context, const char *bytes, size_t length, size_t end)
{
    Grid *grid = context;
    Cell cell = {trimmed(grid->arena, bytes, length), {grid->source, grid->cell_start, (uint32_t)end}};
    PUSH(grid->arena, grid->row, cell);
    return move_on(grid, end);
}

static bool end_row(void *context, size_t end)
{
    Grid *grid = context;
    PUSH(grid->arena, grid->rows, grid->row);
    grid->row = (CellList){0};
    return move_on(grid, end);
}

static Grid read_grid(Arena *arena, const Source *source, char separator, size_t most_rows)
{
    Grid grid = {.arena = arena, .source = source, .most_rows = most_rows};
    grid.quote_left_open =
        !read_csv(arena, source->text, source->length, separator, &(CsvListener){end_cell, end_row, &grid});
    return grid;
}

/* How surely a row is the headings: 0 unless it has a column that a unit can be named by. */
static size_t heading_score(Arena *arena, CellList row)
{
    size_t known = 0, filled = 0;
    bool names_units = false;
    for (size_t i = 0; i < row.count; i++) {
        ColumnRole role = column_headed(arena, row.items[i]).role;
        names_units = names_units || role == COLUMN_NAME || role == COLUMN_TROOP;
        known += role > COLUMN_IGNORED;
        filled += row.items[i].text[0] != '\0';
    }
    return names_units ? known * MOST_CELLS + filled : 0;
}

typedef struct {
    char separator;
    size_t row, score;
} Headings;

static Headings find_headings(Arena *arena, const Source *source)
{
    Headings best = {0};
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        Grid grid = read_grid(arena, source, *separator, MOST_TITLE_ROWS);
        for (size_t row = 0; row < grid.rows.count; row++) {
            size_t score = heading_score(arena, grid.rows.items[row]);
            if (score > best.score)
                best = (Headings){*separator, row, score};
        }
    }
    return best;
}

static const char *column_letters(Arena *arena, size_t column)
{
    const char *before = column >= LETTERS ? column_letters(arena, column / LETTERS - 1) : "";
    return arena_format(arena, "%s%c", before, (char)('A' + column % LETTERS));
}

/* Any message about a cell, from whatever stage, will say where a spreadsheet shows it. */
static void mark_cells(const Grid *grid, CellList headings, Source *source)
{
    Arena *arena = grid->arena;
    for (size_t row = 0; row < grid->rows.count; row++) {
        CellList cells = grid->rows.items[row];
        for (size_t i = 0; i < cells.count; i++) {
            const char *heading =
                i < headings.count && cells.items != headings.items ? headings.items[i].text : "";
            const char *place = arena_format(arena, "row %zu, column %s", row + 1, column_letters(arena, i));
            if (heading[0] != '\0')
                place = arena_format(arena, "%s (%s)", place, cell_name(arena, headings.items[i]).text);
            PUSH(arena, source->landmarks, ((Landmark){cells.items[i].span.start, place}));
        }
    }
}

static void read_columns(Compilation *c, Sheet *sheet, CellList headings)
{
    Table seen = {0};
    while (headings.items[headings.count - 1].text[0] == '\0')
        headings.count--;
    for (size_t i = 0; i < headings.count; i++) {
        Column column = column_headed(c->arena, headings.items[i]);
        const char *key =
            column.role == COLUMN_FIELD ? column.name.key : arena_format(c->arena, " %d", column.role);
        if (column.role != COLUMN_IGNORED && column.role != COLUMN_HAS && table_get(&seen, key) != NULL) {
            report_error(c, column.name.span, "an earlier column already gives the %s", column.name.text);
            column.role = COLUMN_IGNORED;
        }
        table_put(c->arena, &seen, key, sheet);
        PUSH(c->arena, sheet->columns, column);
    }
}

/* Empty rows, comments, the ``` round pasted text, totals and the headings over again are no units. */
static bool describes_unit(Arena *arena, const Sheet *sheet, CellList row, CellList headings)
{
    const Cell *first = NULL;
    size_t filled = 0, repeated = 0;
    bool has_troop = false;
    for (size_t i = 0; i < row.count; i++) {
        ColumnRole role = i < sheet->columns.count ? sheet->columns.items[i].role : COLUMN_FIELD;
        if (row.items[i].text[0] == '\0' || role == COLUMN_IGNORED)
            continue;
        first = first != NULL ? first : &row.items[i];
        filled++;
        repeated += i < headings.count && strcmp(row.items[i].text, headings.items[i].text) == 0;
        has_troop = has_troop || role == COLUMN_TROOP;
    }
    if (first == NULL || (repeated == filled && filled > 1) ||
        (strchr("#`", first->text[0]) != NULL && !has_troop))
        return false;
    const char *key = name_key(arena, first->text);
    return has_troop ||
           (strcmp(key, "total") != 0 && strcmp(key, "totals") != 0 && strcmp(key, "total:") != 0);
}

static void add_row(Compilation *c, Sheet *sheet, CellList row, char separator)
{
    for (size_t i = 0; i < row.count; i++) {
        Cell cell = row.items[i];
        const char *line_end = strchr(cell.text, '\n');
        if (i >= sheet->columns.count && cell.text[0] != '\0') {
            add_hint(c, report_error(c, cell.span, "this cell has no heading"),
                     "if a cell before it holds a \"%c\", put that cell in quotes", separator);
            return;
        }
        if (line_end != NULL && strchr(line_end, separator) != NULL &&
            sheet->columns.items[i].role != COLUMN_IGNORED) {
            report_error(c, cell.span, "the quotes round this cell run on into the next row");
            return;
        }
    }
    Span end = row.items[row.count - 1].span;
    while (row.count < sheet->columns.count)
        PUSH(c->arena, row, ((Cell){"", {end.source, end.end, end.end}}));
    PUSH(c->arena, sheet->rows, row);
}

Sheet read_sheet(Compilation *c, const Source *source)
{
    Sheet sheet = {0};
    size_t errors_before = c->error_count;
    if (c->cells_read > MOST_CELLS_IN_ALL) {
        add_hint(c,
                 report_error(c, (Span){.source = source},
                              "too much is read from rosters: the limit is %d cells in all",
                              MOST_CELLS_IN_ALL),
                 "a file counts each time that it is read, so give each side one of its own");
        return sheet;
    }
    Headings found = find_headings(c->arena, source);
    if (found.score == 0) {
        add_hint(c, report_error(c, (Span){.source = source}, "this roster has no row of headings"),
                 "one column must be headed \"name\" or \"troop\", as in: name,troop,figures");
        return sheet;
    }
    Source *marked = NEW(c->arena, Source);
    *marked = *source;
    Grid grid = read_grid(c->arena, marked, found.separator, SIZE_MAX);
    c->cells_read += grid.cell_count;
    if (grid.cell_count > MOST_CELLS) {
        report_error(c, (Span){.source = source}, "this roster is too large: the limit is %d cells",
                     MOST_CELLS);
        return sheet;
    }
    if (grid.quote_left_open) {
        report_error(c, (Span){source, grid.cell_start, grid.cell_start + 1},
                     "row %zu, column %s: this quote mark is never closed", grid.rows.count + 1,
                     column_letters(c->arena, grid.row.count));
        return sheet;
    }
    CellList headings = grid.rows.items[found.row];
    mark_cells(&grid, headings, marked);
    read_columns(c, &sheet, headings);
    for (size_t i = found.row + 1; i < grid.rows.count; i++)
        if (describes_unit(c->arena, &sheet, grid.rows.items[i], headings))
            add_row(c, &sheet, grid.rows.items[i], found.separator);
    if (sheet.rows.count == 0 && c->error_count == errors_before)
        report_error(c, headings.items[0].span, "there are no units under these headings");
    return sheet;
}
