/* Lays a table of odds out as grids of figures, and writes it as text, CSV or JSON. */
#include "base/extremes.h"
#include "libraries/unicode.h"
#include "ops/odds_table.h"
#include "roster/roster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Measures ---- */

static size_t cell_count(const OddsTable *table)
{
    return table->sweep.combinations * table->versions.count;
}

/* As in one set of odds: numbers from the least, and names as they were declared. */
static int compare_results(const void *left, const void *right)
{
    const OddsRow *const a = ((const Measure *)left)->result, *const b = ((const Measure *)right)->result;
    for (size_t i = 0; i < MOST_JOINT_VALUES && a->parts[i].text != NULL && b->parts[i].text != NULL; i++)
        if (a->parts[i].order != b->parts[i].order)
            return a->parts[i].order < b->parts[i].order ? -1 : 1;
    return strcmp(a->result, b->result);
}

void list_measures(Arena *arena, OddsTable *table)
{
    static const OddsRow yes = {.result = "yes", .parts = {{"yes", .order = 1}}};
    bool has_mean = false, is_flag = false;
    for (size_t i = 0; i < cell_count(table); i++) {
        const OddsReport *const odds = &table->cells[i].odds;
        has_mean |= odds->has_mean;
        is_flag |= odds->is_flag;
        table->unit = odds->unit != NULL ? odds->unit : table->unit;
    }
    Table known = {0};
    if (has_mean)
        PUSH(arena, table->measures, ((Measure){"mean", NULL}));
    if (is_flag && !has_mean) {
        PUSH(arena, table->measures, ((Measure){yes.result, &yes}));
        table_put(arena, &known, yes.result, table);
    }
    const size_t leading = table->measures.count;
    for (size_t i = 0; i < cell_count(table); i++) {
        const OddsReport *const odds = &table->cells[i].odds;
        for (const OddsRow *row = odds->rows; odds->count > 0 && row < odds->rows + odds->count; row++) {
            if (table_get(&known, row->result) == NULL)
                PUSH(arena, table->measures, ((Measure){row->result, row}));
            table_put(arena, &known, row->result, table);
        }
    }
    if (table->measures.count > leading)
        qsort(table->measures.items + leading, table->measures.count - leading, sizeof(Measure),
              compare_results);
    table->shown = leading > 0 ? leading : table->measures.count;
}

typedef struct {
    double value; /* NAN if there is none. */
    const char *exact;
    bool is_certain; /* Or impossible. */
} Figure;

static Figure figure_of(const OddsCell *cell, const Measure *measure)
{
    const OddsReport *const odds = &cell->odds;
    if (cell->unmet != NULL || (measure->result == NULL && !odds->has_mean))
        return (Figure){.value = (double)NAN};
    if (measure->result == NULL)
        return (Figure){odds->mean, odds->exact_mean, false};
    for (size_t i = 0; i < odds->count; i++)
        if (strcmp(odds->rows[i].result, measure->name) == 0)
            return (Figure){odds->rows[i].p, odds->rows[i].exact, odds->count == 1 && !odds->is_cut};
    return (Figure){.is_certain = true};
}

/* ---- Grids ---- */

static GridCell grid_cell(Arena *arena, const OddsCell *cell, const Measure *measure)
{
    enum { LONGEST_FRACTION = 24 };
    const Figure figure = figure_of(cell, measure);
    if (isnan(figure.value))
        return (GridCell){"–", figure.value};
    const char *const text =
        measure->result != NULL ? chance_text(arena, figure.value, figure.is_certain)
                                : arena_format(arena, "%.3f", fabs(figure.value) < 0.0005 ? 0 : figure.value);
    const bool has_fraction = figure.exact != NULL && strlen(figure.exact) <= LONGEST_FRACTION;
    return (GridCell){has_fraction ? arena_format(arena, "%s (%s)", text, figure.exact) : text, figure.value};
}

static void add_versions(Arena *arena, FigureGrid *grid, const OddsCell *cells, const Measure *measure)
{
    const GridCell before = grid_cell(arena, &cells[0], measure),
                   after = grid_cell(arena, &cells[1], measure);
    const bool is_chance = measure->result != NULL;
    const double change = (after.value - before.value) * (is_chance ? 100 : 1);
    const char *const text = isnan(change)         ? "–"
                             : fabs(change) < 1e-9 ? ""
                             : is_chance           ? arena_format(arena, "%+.2f%%", change)
                                                   : arena_format(arena, "%+.3f", change);
    PUSH(arena, grid->cells, before);
    PUSH(arena, grid->cells, after);
    PUSH(arena, grid->cells, ((GridCell){text, (double)NAN}));
}

static FigureGrid *new_grid(Arena *arena, GridChart *chart, const OddsTable *table, const Measure *measure)
{
    FigureGrid *const grid = NEW(arena, FigureGrid);
    grid->title = measure == NULL           ? "Chance of each result"
                  : measure->result != NULL ? arena_format(arena, "Chance of %s", measure->name)
                  : table->unit != NULL     ? arena_format(arena, "Mean (%s)", table->unit)
                                            : "Mean";
    if (table->versions.count > 1) {
        EACH (const char, version, table->versions)
            PUSH(arena, grid->columns, version);
        PUSH(arena, grid->columns, "change");
    }
    PUSH(arena, chart->grids, grid);
    return grid;
}

/* With nothing swept, there is room for the whole of both distributions. */
static void compare_versions(Arena *arena, GridChart *chart, const OddsTable *table)
{
    FigureGrid *const grid = new_grid(arena, chart, table, NULL);
    const size_t count = table->measures.count, first = table->measures.items[0].result == NULL;
    PUSH(arena, grid->row_names, "result");
    for (size_t i = 0; i < count; i++) {
        const Measure *const measure = &table->measures.items[(first + i) % count];
        PUSH(arena, grid->row_labels, measure->name);
        add_versions(arena, grid, table->cells, measure);
        for (size_t cell = grid->cells.count - 3; measure->result == NULL && cell < grid->cells.count; cell++)
            grid->cells.items[cell].value = (double)NAN;
    }
}

/* The first so many swept names label the rows. */
static void label_rows(Arena *arena, FigureGrid *grid, const Sweep *sweep, size_t names)
{
    const size_t stride = names < sweep->names.count ? sweep->values.items[names].count : 1;
    grid->row_names = (StringList){sweep->names.items, names, 0};
    for (size_t row = 0; row < sweep->combinations; row += stride) {
        const StringList values = sweep_combination(arena, sweep, row);
        for (size_t i = 0; i < names; i++)
            PUSH(arena, grid->row_labels, values.items[i]);
    }
}

static void list_results_across(Arena *arena, GridChart *chart, const OddsTable *table)
{
    FigureGrid *const grid = new_grid(arena, chart, table, table->shown == 1 ? table->measures.items : NULL);
    label_rows(arena, grid, &table->sweep, 1);
    for (size_t i = 0; i < table->shown; i++)
        PUSH(arena, grid->columns, table->measures.items[i].name);
    for (size_t place = 0; place < cell_count(table); place++)
        for (size_t i = 0; i < table->shown; i++)
            PUSH(arena, grid->cells, grid_cell(arena, &table->cells[place], &table->measures.items[i]));
}

/* Across it go the versions or, if there is only one, the values of the last name. */
static void add_grid(Arena *arena, GridChart *chart, const OddsTable *table, const Measure *measure)
{
    const Sweep *const sweep = &table->sweep;
    const size_t last = sweep->names.count - 1;
    const bool has_versions = table->versions.count > 1;
    FigureGrid *const grid = new_grid(arena, chart, table, measure);
    label_rows(arena, grid, sweep, has_versions ? last + 1 : last);
    if (!has_versions) {
        grid->column_name = sweep->names.items[last];
        grid->columns = sweep->values.items[last];
    }
    for (size_t place = 0; place < cell_count(table); place += table->versions.count) {
        if (has_versions)
            add_versions(arena, grid, &table->cells[place], measure);
        else
            PUSH(arena, grid->cells, grid_cell(arena, &table->cells[place], measure));
    }
}

static void add_note_once(Arena *arena, GridChart *chart, const char *text)
{
    EACH (const char, note, chart->notes) {
        if (strcmp(note, text) == 0)
            return;
    }
    PUSH(arena, chart->notes, text);
}

static void add_notes(Arena *arena, GridChart *chart, const OddsTable *table)
{
    double unresolved = 0;
    for (const OddsCell *cell = table->cells; cell < table->cells + cell_count(table); cell++) {
        if (cell->unmet != NULL)
            add_note_once(arena, chart, arena_format(arena, "Where there is a dash, %s.", cell->unmet));
        if (cell->odds.has_mean && !cell->odds.rows[0].is_number)
            add_note_once(arena, chart, "A mean leaves out none.");
        if (cell->odds.choice != NULL)
            add_note_once(arena, chart, choice_text(arena, &cell->odds));
        unresolved = fmax(unresolved, cell->odds.unresolved);
    }
    if (table->samples > 0)
        add_note_once(arena, chart,
                      arena_format(arena, "Sampled, not exact: %s trials for each.",
                                   count_text(arena, table->samples)));
    if (unresolved > 0)
        add_note_once(arena, chart,
                      arena_format(arena,
                                   "The results go on further; a chance of at most %.2g is left unresolved.",
                                   unresolved));
}

GridChart odds_grids(Arena *arena, const OddsTable *table)
{
    GridChart chart = {.title = table->title, .question = table->question};
    add_notes(arena, &chart, table);
    if (table->measures.count == 0)
        return chart;
    if (table->sweep.names.count == 0)
        compare_versions(arena, &chart, table);
    else if (table->sweep.names.count == 1 && table->versions.count == 1)
        list_results_across(arena, &chart, table);
    else
        for (size_t i = 0; i < table->shown; i++)
            add_grid(arena, &chart, table, &table->measures.items[i]);
    return chart;
}

/* ---- Text ---- */

/* Row 0 is the headings. */
static const char *text_at(const FigureGrid *grid, size_t row, size_t column)
{
    const size_t labels = grid->row_names.count;
    if (column < labels)
        return row == 0 ? grid->row_names.items[column] : grid->row_labels.items[(row - 1) * labels + column];
    return row == 0 ? grid->columns.items[column - labels]
                    : grid->cells.items[(row - 1) * grid->columns.count + column - labels].text;
}

static void add_grid_text(Text *out, const FigureGrid *grid)
{
    const size_t labels = grid->row_names.count, columns = labels + grid->columns.count;
    const size_t rows = 1 + grid->cells.count / grid->columns.count;
    int *const widths = NEW_ARRAY(out->arena, int, columns);
    for (size_t at = 0; at < rows * columns; at++)
        widths[at % columns] =
            (int)larger(widths[at % columns], display_width(text_at(grid, at / columns, at % columns)));
    text_format(out, "\n%s%s%s\n", grid->title, grid->column_name != NULL ? ", for each " : "",
                grid->column_name != NULL ? grid->column_name : "");
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const char *const text = text_at(grid, row, column);
            const int padding = widths[column] - display_width(text);
            if (column < labels)
                text_format(out, "  %s%*s", text, padding, "");
            else if (*text != '\0')
                text_format(out, "  %*s%s", padding, "", text);
        }
        text_add(out, "\n");
    }
}

const char *grids_text(Arena *arena, const GridChart *chart)
{
    Text *const out = &(Text){.arena = arena};
    text_format(out, "%s: %s\n", chart->title, chart->question);
    EACH (const FigureGrid, grid, chart->grids)
        add_grid_text(out, grid);
    for (size_t i = 0; i < chart->notes.count; i++)
        text_format(out, "%s%s\n", i == 0 ? "\n" : "", chart->notes.items[i]);
    return text_string(out);
}

/* ---- CSV and JSON ---- */

const char *odds_table_csv(Arena *arena, const OddsTable *table)
{
    Text *const out = &(Text){.arena = arena};
    const size_t versions = table->versions.count;
    EACH (const char, name, table->sweep.names)
        add_csv_cell(out, name);
    if (versions > 1)
        add_csv_cell(out, "version");
    for (size_t i = 0; i < table->measures.count; i++) {
        const Measure *const measure = &table->measures.items[i];
        add_csv_cell(out,
                     arena_format(arena, "%s%s", measure->result != NULL ? "chance of " : "", measure->name));
    }
    text_add(out, "unmet\n");
    for (size_t place = 0; place < cell_count(table); place++) {
        const OddsCell *const cell = &table->cells[place];
        const StringList values = sweep_combination(arena, &table->sweep, place / versions);
        EACH (const char, value, values)
            add_csv_cell(out, value);
        if (versions > 1)
            add_csv_cell(out, table->versions.items[place % versions]);
        for (size_t i = 0; i < table->measures.count; i++) {
            const double value = figure_of(cell, &table->measures.items[i]).value;
            text_add(out, isnan(value) ? "," : arena_format(arena, "%.12g,", value));
        }
        add_csv_cell(out, cell->unmet != NULL ? cell->unmet : "");
        text_shorten(out, out->length - 1);
        text_add(out, "\n");
    }
    return text_string(out);
}

static void fill_grid(Json *json, const FigureGrid *grid)
{
    const size_t labels = grid->row_names.count, columns = grid->columns.count;
    json_add_text(json, "title", grid->title);
    json_add_texts(json, "row_names", grid->row_names);
    json_add_text(json, "column_name", grid->column_name);
    json_add_texts(json, "columns", grid->columns);
    Json *const rows = json_add_list(json, "rows");
    for (size_t i = 0; i < grid->cells.count / columns; i++) {
        Json *const row = json_add_object(rows, NULL);
        json_add_texts(row, "labels", (StringList){grid->row_labels.items + i * labels, labels, 0});
        Json *const texts = json_add_list(row, "texts"), *const values = json_add_list(row, "values");
        for (const GridCell *cell = grid->cells.items + i * columns; texts->members.count < columns; cell++) {
            json_add_text(texts, NULL, cell->text);
            if (isnan(cell->value))
                json_add_null(values, NULL);
            else
                json_add_real(values, NULL, cell->value);
        }
    }
}

const Json *odds_table_json(Arena *arena, const OddsTable *table, const GridChart *chart)
{
    Json *const json = json_new(arena, JSON_KIND_OBJECT);
    json_add_texts(json, "swept", table->sweep.names);
    json_add_texts(json, "versions", table->versions);
    Json *const cells = json_add_list(json, "cells"), *const grids = json_add_list(json, "grids");
    for (size_t place = 0; place < cell_count(table); place++) {
        const OddsCell *const cell = &table->cells[place];
        Json *const entry = json_add_object(cells, NULL);
        json_add_texts(entry, "values",
                       sweep_combination(arena, &table->sweep, place / table->versions.count));
        json_add_whole(entry, "version", (int64_t)(place % table->versions.count));
        json_add_text(entry, "unmet", cell->unmet);
        if (cell->unmet == NULL)
            fill_odds_json(json_add_object(entry, "odds"), &cell->odds);
        else
            json_add_null(entry, "odds");
    }
    EACH (const FigureGrid, grid, chart->grids)
        fill_grid(json_add_object(grids, NULL), grid);
    json_add_texts(json, "notes", chart->notes);
    return json;
}
