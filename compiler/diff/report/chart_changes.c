/* A changed chart is told by the cells that differ, and a new one whole. */
#include "diff/report/sentences.h"

#include "diff/odds/shifts.h"

#include <string.h>

static const char *cell_words(const Phrasing *phrasing, const Change *change, VersionIndex which,
                              const Node *row, size_t column)
{
    const Node *const cell = row->items.items[column];
    return cell->kind == NODE_BLANK ? "" : part_words(phrasing, change, which, cell);
}

/* "score 10–11", where `parameter` is 0 for a row and 1 for a column. */
static const char *heading_words(const Phrasing *phrasing, const Node *chart, size_t parameter,
                                 const char *heading)
{
    return parameter < chart->items.count
               ? PHRASE(phrasing, "%s %s", name_words(phrasing, chart->items.items[parameter]), heading)
               : heading;
}

static const char *changed_cells(const Phrasing *phrasing, const Change *change, const Node *headings)
{
    const Node *const chart = change->declaration;
    const char *const row =
        heading_words(phrasing, chart, 0, cell_words(phrasing, change, NEWER, change->nodes[NEWER], 0));
    Text cells = {.arena = phrasing->arena};
    for (size_t i = 0; i < change->nodes[NEWER]->items.count && i < change->nodes[OLD]->items.count; i++) {
        const char *const was = cell_words(phrasing, change, OLD, change->nodes[OLD], i);
        const char *const now = cell_words(phrasing, change, NEWER, change->nodes[NEWER], i);
        if (strcmp(was, now) == 0)
            continue;
        text_add(&cells, cells.length > 0 ? "; " : "");
        if (i == 0 || change->nodes[NEWER] == headings)
            text_format(&cells, "the %s for %s is now for %s", i == 0 ? "row" : "column",
                        heading_words(phrasing, chart, i > 0, was), now);
        else if (headings == NULL)
            text_format(&cells, "%s now gives %s, not %s", row, now, was);
        else
            text_format(&cells, "%s with %s now gives %s, not %s", row,
                        heading_words(phrasing, chart, 1, cell_words(phrasing, change, NEWER, headings, i)),
                        now, was);
    }
    return text_string(&cells);
}

/* NULL for a chart of one column. */
static const Node *heading_row(const Node *chart)
{
    return chart->items.count > 1 && chart->body->items.count > 0 ? chart->body->items.items[0] : NULL;
}

const char *chart_row_words(const Phrasing *phrasing, const Change *change)
{
    const Node *const headings = heading_row(change->declaration);
    if (change->kind == CHANGE_CHANGED)
        return changed_cells(phrasing, change, headings);
    const VersionIndex which = change->kind == CHANGE_ADDED ? NEWER : OLD;
    const Node *const row = change->nodes[which];
    const char *const name =
        heading_words(phrasing, change->declaration, 0, cell_words(phrasing, change, which, row, 0));
    if (which == OLD)
        return PHRASE(phrasing, "the row for %s is gone", name);
    StringList cells = {0};
    for (size_t i = 1; i < row->items.count; i++) {
        const char *const cell = cell_words(phrasing, change, NEWER, row, i);
        PUSH(phrasing->arena, cells,
             headings == NULL
                 ? cell
                 : PHRASE(phrasing, "%s with %s", cell, cell_words(phrasing, change, NEWER, headings, i)));
    }
    return PHRASE(phrasing, "%s now gives %s", name, join_names(phrasing->arena, cells, "and", SIZE_MAX - 1));
}

Grid chart_grid(const Phrasing *phrasing, const Change *change, const char *caption)
{
    const Node *const chart = change->nodes[NEWER];
    Grid grid = {.caption = caption};
    if (heading_row(chart) == NULL) {
        StringList headings = {0};
        PUSH(phrasing->arena, headings, "");
        PUSH(phrasing->arena, headings, "Result");
        PUSH(phrasing->arena, grid.rows, headings);
    }
    EACH (const Node, row, chart->body->items) {
        StringList cells = {0};
        for (size_t i = 0; i < row->items.count; i++)
            PUSH(phrasing->arena, cells, cell_words(phrasing, change, NEWER, row, i));
        PUSH(phrasing->arena, grid.rows, cells);
    }
    if (chart->items.count > 0 && grid.rows.count > 0)
        grid.rows.items[0].items[0] =
            with_capital(phrasing->arena, name_words(phrasing, chart->items.items[0]));
    return grid;
}
