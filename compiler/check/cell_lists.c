/* Areas that are given as cells, or as the sides between them. `cell(1, 4) to cell(12, 4)` is all from one
 * to the other. */
#include "check/checker.h"
#include "ramrod_battlefield.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1000 };

#define SIDES_USAGE \
    "give the two cells of each side, as in [cell(2, 2), cell(2, 3)], or two banks, as in " \
    "[cell(1, 4) to cell(12, 4), cell(1, 5) to cell(12, 5)]"

typedef LIST(RrPoint) PointList;

static bool is_cell_call(const Node *node)
{
    return node != NULL && node->kind == NODE_CALL && strcmp(node->name.key, "cell") == 0 &&
           node->items.count == 2;
}

static RrNumber coordinate(Checker *k, const Node *cell, size_t which)
{
    return check_constant(k, cell->items.items[which], NUMBER_TYPE, true)->constant.whole;
}

/* Empty after an error. */
static PointList cells_of_run(Checker *k, const Node *run)
{
    PointList cells = {0};
    if (!is_cell_call(run->subject) || !is_cell_call(run->value)) {
        reject(k, run, "write: cell(1, 4) to cell(12, 4)", "a run of cells has a cell at each end");
        return cells;
    }
    const size_t faults = k->faults;
    check_point(k, run->subject);
    check_point(k, run->value);
    if (k->faults != faults)
        return cells;
    const RrNumber column = coordinate(k, run->subject, 0), row = coordinate(k, run->subject, 1);
    const int64_t across = (int64_t)coordinate(k, run->value, 0) - column;
    const int64_t up = (int64_t)coordinate(k, run->value, 1) - row;
    if (llabs(across) >= MOST_CELLS || (llabs(across) + 1) * (llabs(up) + 1) > MOST_CELLS) {
        reject(k, run, "give a larger area \"from\" and \"to\"", "an area lists at most 1,000 cells");
        return cells;
    }
    for (RrNumber i = 0; i <= llabs(across); i++) {
        for (RrNumber j = 0; j <= llabs(up); j++)
            PUSH(k->arena, cells,
                 rr_cell(&k->rules->grid, column + (across < 0 ? -i : i), row + (up < 0 ? -j : j)));
    }
    return cells;
}

static PointList cells_of(Checker *k, const Node *item)
{
    if (item->kind == NODE_RANGE)
        return cells_of_run(k, item);
    PointList one = {0};
    const size_t faults = k->faults;
    const RrPoint point = check_point(k, item);
    if (k->faults == faults)
        PUSH(k->arena, one, rr_snap(&k->rules->grid, point));
    return one;
}

static bool share_a_side(const RrGrid *grid, RrPoint a, RrPoint b)
{
    const int64_t across = (int64_t)a.x - b.x, up = (int64_t)a.y - b.y, most = grid->cell + grid->cell / 8;
    return (across != 0 || up != 0) && across >= -most && across <= most && up >= -most && up <= most &&
           across * across + up * up <= most * most;
}

static void add_sides(Checker *k, const Node *near, const Node *far, PointList *points)
{
    const PointList nears = cells_of(k, near), fars = cells_of(k, far);
    if (nears.count == 0 || fars.count == 0)
        return;
    bool is_alongside = nears.count == fars.count;
    for (size_t i = 0; is_alongside && i < nears.count; i++) {
        is_alongside = share_a_side(&k->rules->grid, nears.items[i], fars.items[i]);
        PUSH(k->arena, *points, nears.items[i]);
        PUSH(k->arena, *points, fars.items[i]);
    }
    if (!is_alongside)
        reject(k, far, SIDES_USAGE,
               nears.count + fars.count > 2 ? "these cells do not lie one for one beside %s"
                                            : "this cell has no side in common with %s",
               span_text(k->arena, near->span));
}

/* Empty after an error. */
static NodeList listed_items(Checker *k, const Node *entry)
{
    NodeList items = {0};
    if (k->rules->grid.kind == RR_GRID_NONE)
        reject_without_grid(k, entry, "declare one, as in: grid { hexes: 1\" }",
                            "this lists cells, but there is no grid");
    else if (entry->value->kind == NODE_RANGE || is_cell_call(entry->value))
        PUSH(k->arena, items, entry->value);
    else if (entry->value->kind == NODE_LIST && entry->value->items.count > 0)
        items = entry->value->items;
    else
        reject(k, entry->value, "as in [cell(2, 3), cell(2, 4)], or [cell(1, 4) to cell(12, 4)]",
               "expected a list of cells");
    return items;
}

static void set_cells(Checker *k, const Node *entry, PointList points, RrAreaInfo *shape)
{
    if (points.count > MOST_CELLS)
        reject(k, entry->value, "make several areas of it", "an area lists at most 1,000 cells");
    shape->radius = k->rules->grid.cell / 2;
    shape->points = points.items;
    shape->point_count = (int32_t)points.count;
}

void check_listed_cells(Checker *k, const Node *entry, RrAreaInfo *shape)
{
    const NodeList items = listed_items(k, entry);
    PointList points = {0};
    for (size_t i = 0; i < items.count && points.count <= MOST_CELLS; i++) {
        const PointList cells = cells_of(k, items.items[i]);
        for (size_t j = 0; j < cells.count; j++)
            PUSH(k->arena, points, cells.items[j]);
    }
    shape->shape = RR_SHAPE_CELLS;
    set_cells(k, entry, points, shape);
}

void check_cell_sides(Checker *k, const Node *entry, RrAreaInfo *shape)
{
    const NodeList items = listed_items(k, entry);
    PointList points = {0};
    if (items.count % 2 != 0)
        reject(k, items.items[items.count - 1], SIDES_USAGE, "this cell has none to pair with");
    for (size_t i = 1; i < items.count && points.count <= MOST_CELLS; i += 2)
        add_sides(k, items.items[i - 1], items.items[i], &points);
    shape->shape = RR_SHAPE_SIDES;
    set_cells(k, entry, points, shape);
}
