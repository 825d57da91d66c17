/* Finds the separator and the row of headings in a CSV file, and cuts the rest into cells. */
#include "roster/sheet.h"

#include "libraries/csv_text.h"
#include "support/paths.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CELLS = 200000, MOST_CELLS_IN_ALL = 400000, MOST_TITLE_ROWS = 50, LETTERS = 26 };

typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t cell_start;
    size_t cell_count, most_rows;
    CellList row;
    LIST(CellList) rows;
    char separator;
    bool quote_left_open;
} Grid;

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
    Cell cell = {trimmed(grid->arena, bytes, length),
                 {grid->source, grid->cell_start, (uint32_t)end},
                 grid->separator == ','};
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
    Grid grid = {.arena = arena, .source = source, .most_rows = most_rows, .separator = separator};
    grid.quote_left_open =
        !read_csv(arena, source->text, source->length, separator, &(CsvListener){end_cell, end_row, &grid});
    return grid;
}

/* How surely a row is the headings. One with a column that a unit can be named by scores MOST_CELLS or more.
 */
static uint64_t heading_score(Arena *arena, CellList row, const Table *lines)
{
    size_t known = 0, filled = 0;
    bool names_units = false;
    for (size_t i = 0; i < row.count; i++) {
        const Column column = column_described(arena, row.items[i], lines);
        const ColumnRole role = column.role;
        names_units = names_units || role == COLUMN_NAME || role == COLUMN_TROOP;
        known += column.line != NULL || (role != COLUMN_FIELD && role != COLUMN_IGNORED);
        filled += row.items[i].text[0] != '\0';
    }
    return names_units ? (uint64_t)known * MOST_CELLS + filled : filled < MOST_CELLS ? filled : 0;
}

typedef struct {
    char separator;
    size_t row;
    uint64_t score;
} Headings;

static Headings find_headings(Arena *arena, const Source *source, const Table *lines)
{
    Headings best = {0};
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        Grid grid = read_grid(arena, source, *separator, MOST_TITLE_ROWS);
        for (size_t row = 0; row < grid.rows.count; row++) {
            uint64_t score = heading_score(arena, grid.rows.items[row], lines);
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

static bool may_be_repeated(ColumnRole role)
{
    return role == COLUMN_IGNORED || role == COLUMN_TEXT || role == COLUMN_HAS;
}

static void read_columns(Compilation *c, Sheet *sheet, CellList headings, const Table *lines)
{
    Table seen = {0};
    while (headings.items[headings.count - 1].text[0] == '\0')
        headings.count--;
    for (size_t i = 0; i < headings.count; i++) {
        Column column = column_described(c->arena, headings.items[i], lines);
        const char *key =
            column.role == COLUMN_FIELD ? column.name.key : arena_format(c->arena, " %d", column.role);
        const Cell *const earlier = table_get(&seen, key);
        if (!may_be_repeated(column.role) && earlier != NULL) {
            add_hint(c,
                     report_error(c, column.heading.span, "an earlier column already gives the %s",
                                  column.name.text),
                     "say what one of them is in braces after \"units from\", as in: column %s is text",
                     line_word(c->arena, column.line != NULL ? earlier->text : column.heading.text));
            column.role = COLUMN_IGNORED;
        }
        table_put(c->arena, &seen, key, &headings.items[i]);
        PUSH(c->arena, sheet->columns, column);
    }
}

static bool says_total(Arena *arena, const Cell *cell)
{
    static const char *const WORDS[] = {
        "total", "totals", "total:", "totals:", "subtotal", "sub-total", "sub total", "grand total"};
    const char *const key = name_key(arena, cell->text);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(key, WORDS[i]) == 0)
            return true;
    return false;
}

/* Empty rows, comments, the ``` round pasted text, totals and the headings over again are no units. */
static bool describes_unit(Arena *arena, const Sheet *sheet, CellList row, CellList headings)
{
    const Cell *first = NULL, *label = NULL;
    size_t filled = 0, repeated = 0;
    bool has_troop = false;
    for (size_t i = 0; i < row.count; i++) {
        ColumnRole role = i < sheet->columns.count ? sheet->columns.items[i].role : COLUMN_FIELD;
        label = label != NULL || row.items[i].text[0] == '\0' ? label : &row.items[i];
        if (row.items[i].text[0] == '\0' || role == COLUMN_IGNORED || role == COLUMN_TEXT)
            continue;
        first = first != NULL ? first : &row.items[i];
        filled++;
        repeated += i < headings.count && strcmp(row.items[i].text, headings.items[i].text) == 0;
        has_troop = has_troop || role == COLUMN_TROOP;
    }
    if (first == NULL || (repeated == filled && filled > 1) ||
        (strchr("#`", first->text[0]) != NULL && !has_troop))
        return false;
    return has_troop || !(says_total(arena, first) || says_total(arena, label));
}

/* A note may have several lines, but not one that is cut up as a row would be. Prose has a space after its
 * commas, so those count only if there are enough for a whole row. */
static bool holds_a_row(const char *text, char separator, size_t columns)
{
    for (const char *line = strchr(text, '\n'); line != NULL; line = strchr(line + 1, '\n')) {
        size_t all = 0, tight = 0;
        for (const char *at = line + 1; *at != '\0' && *at != '\n'; at++) {
            all += *at == separator;
            tight += *at == separator && at[1] != ' ';
        }
        if (all + 1 >= columns || tight >= 2)
            return true;
    }
    return false;
}

static bool has_tight_separator(const char *text, char separator)
{
    const char *at = strchr(text, separator);
    while (at != NULL && at[1] == ' ')
        at = strchr(at + 1, separator);
    return at != NULL;
}

/* A quote mark that is left open is closed by the next inch mark, and takes the rows between for its own. */
static bool swallows_rows(Compilation *c, const Sheet *sheet, CellList row, char separator)
{
    for (size_t i = 0; i < row.count; i++) {
        const Cell cell = row.items[i];
        const char *const line_end = strchr(cell.text, '\n');
        if (line_end == NULL)
            continue;
        const ColumnRole role = i < sheet->columns.count ? sheet->columns.items[i].role : COLUMN_IGNORED;
        const bool has_separator = strchr(line_end, separator) != NULL;
        const bool may_be_prose = role == COLUMN_IGNORED || role == COLUMN_TEXT || role == COLUMN_FIELD;
        const bool ends_in_inches = isdigit((unsigned char)cell.text[strlen(cell.text) - 1]);
        const Span quote = {cell.span.source, cell.span.start, cell.span.start + 1};
        const char *const hint = "close the quote mark that opens it, or take it out";
        if (holds_a_row(cell.text, separator, sheet->columns.count) || (has_separator && !may_be_prose) ||
            (ends_in_inches && has_tight_separator(cell.text, separator))) {
            add_hint(c, report_error(c, quote, "the quotes round this cell run on into the next row"), "%s",
                     hint);
            return true;
        }
        if (ends_in_inches && strchr(cell.text, separator) != NULL)
            add_hint(
                c,
                report_warning(c, "two-readings", quote,
                               "this cell runs on into the next line, as far as what may be an inch mark"),
                "if that line is a row, %s", hint);
    }
    return false;
}

static void add_row(Compilation *c, Sheet *sheet, CellList row, char separator)
{
    for (size_t i = 0; i < row.count; i++) {
        Cell cell = row.items[i];
        if (i >= sheet->columns.count && cell.text[0] != '\0') {
            add_hint(c, report_error(c, cell.span, "this cell has no heading"),
                     "if a cell before it holds a \"%c\", put that cell in quotes", separator);
            return;
        }
    }
    Span end = row.items[row.count - 1].span;
    while (row.count < sheet->columns.count)
        PUSH(c->arena, row, ((Cell){.text = "", .span = {end.source, end.end, end.end}}));
    PUSH(c->arena, sheet->rows, row);
}

static void report_no_headings(Compilation *c, const Source *source)
{
    Diagnostic *const error = report_error(c, (Span){.source = source},
                                           "this roster has no row of headings with a name or a troop");
    add_hint(c, error, "one column must be headed \"name\" or \"troop\", as in: name,troop,figures");
    add_hint(c, error,
             "or say which is which: units from \"%s\" { column Regiment is name, column Type is troop }",
             file_name(source->path));
}

static Sheet cut_sheet(Compilation *c, const Source *source, NodeList lines, bool must_name_units)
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
    const Table index = index_lines(c, lines);
    if (c->error_count > errors_before)
        return sheet;
    const Headings found = find_headings(c->arena, source, &index);
    const bool lacks_names = must_name_units && found.score < MOST_CELLS;
    if (found.score == 0 || (lacks_names && lines.count == 0)) {
        report_no_headings(c, source);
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
    read_columns(c, &sheet, headings, &index);
    check_lines_are_used(c, &sheet, source, lines);
    if (lacks_names) {
        if (c->error_count == errors_before)
            report_no_headings(c, source);
        return sheet;
    }
    for (size_t i = found.row; i < grid.rows.count; i++)
        if (!swallows_rows(c, &sheet, grid.rows.items[i], found.separator) && i > found.row &&
            describes_unit(c->arena, &sheet, grid.rows.items[i], headings))
            add_row(c, &sheet, grid.rows.items[i], found.separator);
    if (sheet.rows.count == 0 && c->error_count == errors_before)
        report_error(c, headings.items[0].span, "there are no units under these headings");
    return sheet;
}

Sheet read_sheet(Compilation *c, const Source *source, NodeList lines)
{
    return cut_sheet(c, source, lines, true);
}

Sheet preview_sheet(Compilation *c, const Source *source, NodeList lines)
{
    return cut_sheet(c, source, lines, false);
}
