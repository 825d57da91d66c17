/* Cells as things. They are a family only in rules that ask for one, and its members are made last, when the
 * boards of all the examples are known. */
#include "check/checker.h"
#include "core/english.h"
#include "ramrod_battlefield.h"

#include <string.h>

/* Rules that leave the board to their scenarios have this many columns and rows for their examples. */
enum { CELLS_WITHOUT_BOARD = 32 };

static bool declares_cell_fields(const Node *node)
{
    return node->kind == NODE_FIELDS && strcmp(node->name.key, "cell") == 0;
}

void declare_cells(Checker *k)
{
    EACH (Node, node, k->rules->resolved->declarations) {
        if (declares_cell_fields(node))
            require_cells(k, node);
    }
}

bool require_cells(Checker *k, const Node *use)
{
    Family *const cells = k->rules->cells;
    if (k->rules->grid.kind == RR_GRID_NONE) {
        reject_without_grid(k, use, "declare one, as in: grid { hexes: 1\" }",
                            "this is about cells, but there is no grid");
        return false;
    }
    if (cells->index == RR_NONE) {
        cells->index = (int32_t)k->rules->families.count;
        PUSH(k->arena, k->rules->families, cells);
        k->first_use_of_cells = use;
    }
    return true;
}

bool is_cell(Type type)
{
    return type.kind == RR_TYPE_MEMBER && type.family->kind == FAMILY_CELLS;
}

/* `spot.column`, `spot.row` and a field of the cell there; NULL if the name is none of these. */
Expr *check_cell_part(Checker *k, const Node *node, Expr *spot, Field **field)
{
    const char *const key = node->name.key;
    if (k->rules->grid.kind == RR_GRID_NONE)
        return NULL;
    *field = find_field(k->rules->cells, key);
    if (*field != NULL)
        return convert(k, spot, member_type(k->rules->cells));
    if (strcmp(key, "column") == 0 || strcmp(key, "row") == 0)
        return internal(k, key, convert(k, spot, POINT_TYPE), NULL, node);
    return NULL;
}

typedef struct {
    const RrGrid *grid;
    int32_t columns, rows;
} Extent;

static void take_in(Extent *extent, RrSize board)
{
    while (rr_cell(extent->grid, extent->columns + 1, 1).x < board.width)
        extent->columns++;
    while (rr_cell(extent->grid, 1, extent->rows + 1).y < board.depth)
        extent->rows++;
}

static void take_in_example(void *extent, Stmt *stmt)
{
    if (stmt->kind == STMT_BOARD && !failed(stmt->value))
        take_in(extent, stmt->value->constant.size);
}

static Extent extent_of_boards(const Ruleset *rules)
{
    Extent extent = {&rules->grid, 1, 1};
    bool needs_default = rules->board.width == RR_NONE;
    take_in(&extent, rules->board);
    take_in(&extent, rules->bare_board);
    EACH (Procedure, example, rules->examples) {
        needs_default |= rules->bare_board.width == RR_NONE && !has_flag(example->node, FLAG_IN_SCENARIO);
        visit_procedure(&(Visitor){take_in_example, NULL, &extent, false}, example);
    }
    const Extent wider = {extent.grid, rr_max(extent.columns, CELLS_WITHOUT_BOARD),
                          rr_max(extent.rows, CELLS_WITHOUT_BOARD)};
    return needs_default && (int64_t)wider.columns * wider.rows <= MAX_MEMBERS ? wider : extent;
}

void list_cells(Checker *k)
{
    Family *const cells = k->rules->cells;
    if (cells->index == RR_NONE)
        return;
    const Extent extent = extent_of_boards(k->rules);
    if ((int64_t)extent.columns * extent.rows > MAX_MEMBERS) {
        reject(k, k->first_use_of_cells, "use a smaller board, or ask about points and areas instead",
               "rules that take cells as things can have at most 5,000, and the board is %d by %d",
               extent.columns, extent.rows);
        return;
    }
    k->rules->cell_rows = extent.rows;
    for (int32_t index = 0; index < extent.columns * extent.rows; index++) {
        const char *const name = arena_format(k->arena, "%s (%d, %d)", rr_cell_noun(extent.grid->kind, true),
                                              index / extent.rows + 1, index % extent.rows + 1);
        Member *const cell = NEW(k->arena, Member);
        *cell = (Member){.name = plain_name(k, name), .family = cells, .index = index};
        give_member_values(k, cell);
        PUSH(k->arena, cells->members, cell);
    }
}

/* ---- Steps that are not as long as they look ---- */

static bool counts_whole_cells(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_CELLS && node->number % 2 == 0;
}

static bool may_be_diagonal(const Expr *direction)
{
    return is_builtin(direction, "bearing") || (is_known(direction) && direction->constant.whole % 90 != 0);
}

/* Where a diagonal costs more, "one square back" runs out before it is taken, and goes sideways instead. */
void warn_of_sidestep(Checker *k, const Expr *call)
{
    const RrGrid *const grid = &k->rules->grid;
    const bool is_along = is_builtin(call, "along");
    if (grid->kind != RR_GRID_SQUARES || grid->diagonal == 2 ||
        !(is_along ? may_be_diagonal(call->items.items[1])
                   : is_builtin(call, "retreat") || is_builtin(call, "away")))
        return;
    Node *const *const given = call->node->items.items;
    if (find_node(given[2], counts_whole_cells, NULL) == NULL)
        return;
    const char *const from = node_text(k->arena, given[0]), *const way = node_text(k->arena, given[1]);
    add_hint(k->c,
             report_warning(k->c, "sidestep", call->node->span,
                            "on a diagonal this falls short or goes sideways, since %s",
                            grid->diagonal == 3 ? "a diagonal step counts as 1½ squares"
                                                : "there are no diagonal steps"),
             "to count each square as one, write: %s(%s, %s, %s)",
             is_builtin(call, "retreat") ? "straight_back" : "straight_on", from,
             is_builtin(call, "away") ? arena_format(k->arena, "bearing(%s, %s)", way, from) : way,
             node_text(k->arena, given[2]));
}
