/* The table: its size, its grid, the length of the game, and the shapes of its areas. */
#include "check/checker.h"
#include "ramrod_battlefield.h"

#include <string.h>

enum { MAX_CORNERS = 1000, LARGEST_BOARD = 1000 * 100 * RR_CENTIMETRE, MAX_CELLS = 250000 };

static const Node *entry_called(const Node *node, const char *key)
{
    EACH (Node, entry, node->items) {
        if (entry->kind == NODE_FIELD && strcmp(entry->name.key, key) == 0)
            return entry;
    }
    return NULL;
}

static int32_t positive(Checker *k, const Node *node, Type type)
{
    const Expr *const value = check_constant(k, node, type, true);
    if (!failed(value) && value->constant.whole <= 0)
        reject(k, node, NULL, "this must be more than nothing");
    return value->constant.whole > 0 ? value->constant.whole : 1;
}

/* In halves. A step that counts as 2 is never taken, so that is what `no` means. */
static int32_t diagonal_step(Checker *k, const Node *node)
{
    if (node->kind == NODE_NONE || (node->kind == NODE_FLAG && node->number == 0))
        return 4;
    if (node->kind != NODE_FLAG)
        return positive(k, node, HALVES_TYPE);
    reject(k, node, "write \"diagonals: 1\" or \"diagonals: 1½\"",
           "say how many squares a diagonal step counts as");
    return 2;
}

static void check_grid(Checker *k, const Node *node)
{
    const Node *const squares = entry_called(node, "squares");
    const Node *const hexes = entry_called(node, "hexes");
    const Node *const diagonals = entry_called(node, "diagonals");
    RrGrid *const grid = &k->rules->grid;
    const Node *const stacking = entry_called(node, "stacking");
    const size_t count = node->items.count - (stacking != NULL);
    *grid = (RrGrid){squares != NULL ? RR_GRID_SQUARES : RR_GRID_HEXES, RR_INCH, 2,
                     stacking == NULL ? 0 : positive(k, stacking->value, NUMBER_TYPE)};
    if (squares != NULL && count == 1) {
        reject(k, node, "add \"diagonals: 1\", \"diagonals: 1½\" or \"diagonals: 2\"",
               "say how many squares a diagonal step counts as");
    } else if (squares != NULL && diagonals != NULL && count == 2) {
        grid->cell = positive(k, squares->value, LENGTH_TYPE);
        grid->diagonal = diagonal_step(k, diagonals->value);
        if ((grid->diagonal < 2 || grid->diagonal > 4) && k->faults == 0)
            reject(k, diagonals->value, NULL, "a diagonal step counts as 1, 1½ or 2");
    } else if (hexes != NULL && count == 1) {
        grid->cell = positive(k, hexes->value, LENGTH_TYPE);
    } else {
        reject(
            k, node,
            "write grid { squares: 6\", diagonals: 1 } or grid { hexes: 4\" }; either may have stacking: 2",
            "this is not a grid");
    }
}

static bool is_counted_in_cells(const Node *size)
{
    const Node *const lone = lone_length(size);
    if (lone != NULL)
        return lone->kind == NODE_CELLS;
    return size->kind == NODE_BINARY && size->subject->kind == NODE_CELLS && size->value->kind == NODE_CELLS;
}

/* Columns of hexes interlock, so twelve of them are less than twelve hexes wide. The board ends short of the
 * centres of the next column and row. */
static RrSize size_in_hexes(const RrGrid *grid, RrSize written)
{
    const RrNumber columns = written.width / grid->cell;
    const RrNumber rows = written.depth / grid->cell;
    if (columns < 1 || rows < 1)
        return written;
    return (RrSize){rr_cell(grid, columns + 1, 1).x - 1 - grid->cell / 4, rr_cell(grid, 1, rows + 1).y - 1};
}

Expr *check_board(Checker *k, const Node *node)
{
    const bool has_one_unit = node->value != NULL && lone_length(node->value) != NULL &&
                              node->value->number != 0 && !has_flag(node->value, FLAG_PARENTHESISED);
    Expr *const board = check_constant(k, node->value, has_one_unit ? SIZE_TYPE : NO_TYPE, has_one_unit);
    if (k->rules->grid.kind == RR_GRID_HEXES && board->type.kind == RR_TYPE_SIZE &&
        is_counted_in_cells(node->value))
        board->constant.size = size_in_hexes(&k->rules->grid, board->constant.size);
    const RrSize size = board->constant.size;
    if (failed(board))
        return board;
    if (board->type.kind != RR_TYPE_SIZE || size.width <= 0 || size.depth <= 0)
        return reject(k, node->value, "each needs its unit, as in 6' x 4' or 90cm x 90cm",
                      "a board is a width by a depth");
    if (size.width > LARGEST_BOARD || size.depth > LARGEST_BOARD)
        return reject(k, node->value, NULL, "a board is at most a kilometre each way");
    const RrGrid *const grid = &k->rules->grid;
    if (grid->kind != RR_GRID_NONE &&
        (int64_t)(size.width / grid->cell) * (size.depth / grid->cell) > MAX_CELLS)
        return reject(k, node->value, "use larger cells", "a board has at most 250,000 cells");
    return board;
}

void check_table_and_grid(Checker *k)
{
    Ruleset *const rules = k->rules;
    EACH (Node, node, rules->resolved->declarations) {
        if (node->kind == NODE_GRID)
            check_grid(k, node);
    }
    EACH (Node, node, rules->resolved->declarations) {
        if (node->kind == NODE_TURNS) {
            rules->last_turn = positive(k, node->value, NUMBER_TYPE);
            if (rules->last_turn > 100 * RR_MAX_TURNS)
                reject(k, node->value, NULL, "a game has at most 100,000 turns");
        }
        const Expr *const board = node->kind == NODE_BOARD ? check_board(k, node) : NULL;
        if (board == NULL || failed(board))
            continue;
        rules->board = board->constant.size;
        if (!has_flag(node, FLAG_IN_SCENARIO))
            rules->bare_board = rules->board;
    }
}

/* ---- Areas ---- */

static const char *const shape_keys[] = {"at",    "radius", "from",  "to",     "corners",
                                         "along", "width",  "cells", "between"};

bool is_shape_entry(const Checker *k, const Node *entry)
{
    /* An author's own field of these names wins. No shape has a size, but shape_hint answers it. */
    const char *const key = entry->name.key;
    if (entry->kind == NODE_FIELD && (strcmp(key, "between") == 0 || strcmp(key, "size") == 0))
        return find_field(family_of(k->rules, RR_FAMILY_AREA), key) == NULL;
    for (size_t i = 0; entry->kind == NODE_FIELD && i < COUNT_OF(shape_keys); i++) {
        if (strcmp(entry->name.key, shape_keys[i]) == 0)
            return true;
    }
    return false;
}

RrPoint check_point(Checker *k, const Node *node)
{
    const Expr *const point = check_constant(k, node, POINT_TYPE, true);
    if (is_none(point))
        reject(k, node, NULL, "this cannot be none");
    return point->constant.point;
}

static void check_points(Checker *k, const Node *list, int32_t least, RrAreaInfo *shape)
{
    if (list->kind != NODE_LIST || list->items.count < (size_t)least || list->items.count > MAX_CORNERS) {
        reject(k, list, "as in [(0\", 0\"), (6\", 0\"), (3\", 4\")]", "expected a list of %d to 1,000 points",
               least);
        return;
    }
    RrPoint *const points = NEW_ARRAY(k->arena, RrPoint, list->items.count);
    EACH (Node, item, list->items)
        points[shape->point_count++] = check_point(k, item);
    shape->points = points;
}

static void check_rectangle(Checker *k, const Node *from, const Node *to, RrAreaInfo *shape)
{
    const RrPoint a = check_point(k, from->value);
    const RrPoint b = check_point(k, to->value);
    RrPoint *const corners = NEW_ARRAY(k->arena, RrPoint, 4);
    corners[0] = a;
    corners[1] = (RrPoint){b.x, a.y};
    corners[2] = b;
    corners[3] = (RrPoint){a.x, b.y};
    shape->points = corners;
    shape->point_count = 4;
}

static const char *point_text(Checker *k, RrPoint point, const Node *node)
{
    Expr *const constant = new_expr(k, EXPR_CONSTANT, POINT_TYPE, node);
    constant->constant.point = point;
    return constant_text(k->arena, k->rules, constant);
}

/* For a rectangle that is given by its middle and its size, the hint has its corners. */
static const char *shape_hint(Checker *k, const Node *area)
{
    if (k->rules->grid.kind != RR_GRID_NONE &&
        (entry_called(area, "rows") != NULL || entry_called(area, "columns") != NULL))
        return "for a block of cells, write: cells: cell(1, 1) to cell(12, 2)";
    const Node *const at = entry_called(area, "at"), *const size = entry_called(area, "size");
    const Expr *const sides =
        at != NULL && size != NULL ? check_constant(k, size->value, NO_TYPE, false) : NULL;
    if (sides == NULL || sides->type.kind != RR_TYPE_SIZE)
        return "give \"at\" and \"radius\", \"from\" and \"to\", \"corners\", \"along\" and \"width\", "
               "\"cells\" or \"between\"";
    const RrPoint middle = check_point(k, at->value);
    const int32_t across = sides->constant.size.width / 2, deep = sides->constant.size.depth / 2;
    return arena_format(k->arena, "a rectangle is given by two corners; write: from: %s, to: %s",
                        point_text(k, (RrPoint){middle.x - across, middle.y - deep}, area),
                        point_text(k, (RrPoint){middle.x + across, middle.y + deep}, area));
}

static void read_shape(Checker *k, Member *area)
{
    const Node *const node = area->node;
    const Member *const terrain =
        node->subject == NULL ? NULL
                              : require_member(k, family_of(k->rules, RR_FAMILY_TERRAIN), node->subject);
    RrAreaInfo *const shape = &area->shape;
    *shape = (RrAreaInfo){.terrain = terrain == NULL ? RR_NONE : terrain->index, .shape = RR_SHAPE_POLYGON};
    enum { AT, RADIUS, FROM, TO, CORNERS, ALONG, WIDTH, CELLS, BETWEEN, KEYS };
    const Node *entries[KEYS];
    size_t count = 0;
    for (size_t i = 0; i < KEYS; i++)
        entries[i] = entry_called(node, shape_keys[i]);
    EACH (Node, entry, node->items)
        count += is_shape_entry(k, entry);

    if (count == 2 && entries[AT] != NULL && entries[RADIUS] != NULL) {
        RrPoint *const centre = NEW(k->arena, RrPoint);
        *centre = check_point(k, entries[AT]->value);
        *shape = (RrAreaInfo){shape->terrain, RR_SHAPE_CIRCLE,
                              positive(k, entries[RADIUS]->value, LENGTH_TYPE), 1, centre};
    } else if (count == 2 && entries[FROM] != NULL && entries[TO] != NULL) {
        check_rectangle(k, entries[FROM], entries[TO], shape);
    } else if (count == 1 && entries[CORNERS] != NULL) {
        check_points(k, entries[CORNERS]->value, 3, shape);
    } else if (count == 2 && entries[ALONG] != NULL && entries[WIDTH] != NULL) {
        shape->shape = RR_SHAPE_PATH;
        shape->radius = positive(k, entries[WIDTH]->value, LENGTH_TYPE) / 2;
        check_points(k, entries[ALONG]->value, 2, shape);
    } else if (count == 1 && entries[CELLS] != NULL) {
        check_listed_cells(k, entries[CELLS], shape);
    } else if (count == 1 && entries[BETWEEN] != NULL && is_shape_entry(k, entries[BETWEEN])) {
        check_cell_sides(k, entries[BETWEEN], shape);
    } else {
        reject(k, node, shape_hint(k, node), "this area needs one shape");
    }
}

static bool may_reach_board(const RrAreaInfo *shape, RrSize board)
{
    bool west = false, east = false, south = false, north = false;
    for (const RrPoint *point = shape->points; point < shape->points + shape->point_count; point++) {
        west |= (int64_t)point->x - shape->radius <= board.width;
        east |= (int64_t)point->x + shape->radius >= 0;
        south |= (int64_t)point->y - shape->radius <= board.depth;
        north |= (int64_t)point->y + shape->radius >= 0;
    }
    return west && east && south && north;
}

/* A hedge that is given by its two ends is a rectangle with nothing in it. On a grid it may hold cells. */
static void warn_of_no_width(Checker *k, const Member *area)
{
    const Node *const from = entry_called(area->node, "from"), *const to = entry_called(area->node, "to");
    if (from == NULL || to == NULL || area->shape.terrain == RR_NONE || k->rules->grid.kind != RR_GRID_NONE)
        return;
    const RrPoint a = area->shape.points[0], b = area->shape.points[2];
    if (a.x == b.x || a.y == b.y)
        add_hint(k->c,
                 report_warning(k->c, "no-width", area->name.span,
                                "\"%s\" has no width, so no move or line of sight crosses it",
                                area->name.text),
                 "\"from\" and \"to\" are corners; for a line, write: along: [%s, %s], width: 1\"",
                 node_text(k->arena, from->value), node_text(k->arena, to->value));
}

void check_area_shape(Checker *k, Member *area)
{
    const size_t faults = k->faults;
    read_shape(k, area);
    check_area_heights(k, area);
    if (k->faults == faults && !k->damage.to_data && !area->is_spare)
        warn_of_no_width(k, area);
    if (k->faults == faults && !k->damage.to_data && !area->is_spare && k->rules->board.width != RR_NONE &&
        !may_reach_board(&area->shape, k->rules->board))
        add_hint(k->c,
                 report_warning(k->c, "off-board", area->name.span, "all of \"%s\" lies off the table",
                                area->name.text),
                 "points are measured from its south-west corner; check their units too");
}
