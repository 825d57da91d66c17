/* A long table or chart in which every heading and answer is a constant becomes data, which costs a C
 * compiler next to nothing and is searched by halves. */
#include "emit/emitter.h"

#include <stdlib.h>

enum { FEWEST_ROWS = 24 };

/* One of the patterns that head a row. */
typedef struct {
    RrPattern pattern;
    size_t row;
} Heading;

typedef LIST(Heading) HeadingList;

static bool is_whole_constant(const Expr *expr)
{
    return expr != NULL && expr->kind == EXPR_CONSTANT && is_whole(expr->type) && !is_none(expr);
}

/* False unless the test only holds the subject against constants. */
static bool add_headings(Emitter *e, const Expr *subject, const Expr *test, size_t row, HeadingList *headings)
{
    if (test->kind == EXPR_BINARY && test->op == OP_OR)
        return add_headings(e, subject, test->binary.left, row, headings) &&
               add_headings(e, subject, test->binary.right, row, headings);
    const bool is_equality = test->kind == EXPR_BINARY && test->op == OP_EQUAL;
    if ((!is_equality && test->kind != EXPR_MATCHES) || test->operands[0]->kind != EXPR_VARIABLE ||
        test->operands[0]->variable != subject->variable || test->operands[1]->kind != EXPR_CONSTANT ||
        is_none(test->operands[1]))
        return false;
    const RrValue value = test->operands[1]->constant;
    const RrPattern pattern = is_equality ? (RrPattern){value.whole, value.whole} : value.pattern;
    PUSH(e->arena, *headings, ((Heading){pattern, row}));
    return pattern.low <= pattern.high;
}

static int lowest_first(const void *left, const void *right)
{
    const Heading *const a = left;
    const Heading *const b = right;
    return (a->pattern.low > b->pattern.low) - (a->pattern.low < b->pattern.low);
}

/* In rising order. False if they are not all constants, or if any overlap, so that their order matters. */
static bool find_headings(Emitter *e, const Stmt *stmt, HeadingList *headings)
{
    for (size_t row = 0; row < stmt->rows.count; row++) {
        if (!add_headings(e, stmt->value, stmt->rows.items[row]->test, row, headings))
            return false;
    }
    qsort(headings->items, headings->count, sizeof *headings->items, lowest_first);
    for (size_t i = 1; i < headings->count; i++) {
        if (headings->items[i].pattern.low <= headings->items[i - 1].pattern.high)
            return false;
    }
    return true;
}

/* The columns that a row of a chart is divided into, which are the same in every row; NULL if it has none. */
static const Stmt *columns_of(const Stmt *stmt, const Row *row)
{
    const bool has_columns =
        stmt->node->kind == NODE_CHART && row->body.count == 1 && row->body.items[0]->kind == STMT_ROWS;
    return has_columns ? row->body.items[0] : NULL;
}

static size_t width_of(const Stmt *stmt)
{
    const Stmt *const columns = columns_of(stmt, stmt->rows.items[0]);
    return columns != NULL ? columns->rows.count : 1;
}

/* NULL unless all that the cell does is to give a result. */
static const Expr *cell_at(const Stmt *stmt, size_t row, size_t column)
{
    const Stmt *const columns = columns_of(stmt, stmt->rows.items[row]);
    const StmtList body = (columns != NULL ? columns->rows.items[column] : stmt->rows.items[row])->body;
    return body.count == 1 && body.items[0]->kind == STMT_RESULT ? body.items[0]->value : NULL;
}

static bool has_constant_cells(const Stmt *stmt)
{
    for (size_t row = 0; row < stmt->rows.count; row++) {
        for (size_t column = 0; column < width_of(stmt); column++) {
            if (!is_whole_constant(cell_at(stmt, row, column)))
                return false;
        }
    }
    return true;
}

static void write_headings(Emitter *e, int32_t number, const HeadingList *headings)
{
    size_t place = 0;
    text_format(&e->constants, "RR_CONSTANT RrHeading Headings%d[] = {", number);
    for (size_t i = 0; i < headings->count; i++) {
        const Heading heading = headings->items[i];
        add_item(&e->constants, &place,
                 code(e, "{{%d, %d}, %zu}", heading.pattern.low, heading.pattern.high, heading.row));
    }
    text_add(&e->constants, "};\n");
}

/* After its cells, the row of a table has the numbers of its effect and its site. */
static void write_rows(Emitter *e, int32_t number, const Stmt *stmt)
{
    const bool is_table = stmt->node->kind == NODE_TABLE;
    Text rows = {.arena = e->arena};
    for (size_t row = 0; row < stmt->rows.count; row++) {
        size_t place = 0;
        text_add(&rows, "    {");
        for (size_t column = 0; column < width_of(stmt); column++)
            add_item(&rows, &place, constant_initialiser(e, cell_at(stmt, row, column)));
        if (is_table) {
            const RowNumbers numbers = number_row(e, stmt, stmt->rows.items[row]);
            text_format(&rows, ", %d, %d", numbers.effect, numbers.site);
        }
        text_add(&rows, "},\n");
    }
    text_format(&e->constants, "RR_CONSTANT int32_t Rows%d[][%zu] = {\n%s};\n\n", number,
                width_of(stmt) + (is_table ? 2 : 0), text_string(&rows));
}

/* The cell's statement, with its constant replaced by the C that reads it. */
static StmtList reading_cell(Emitter *e, StmtList cell, const char *place)
{
    Stmt *const result = NEW(e->arena, Stmt);
    *result = *cell.items[0];
    result->value = standing_for(e, result->value, place);
    StmtList body = {0};
    PUSH(e->arena, body, result);
    return body;
}

/* The first row, made to stand for whichever `cells` is. */
static StmtList any_row(Emitter *e, const Stmt *stmt, const char *cells)
{
    const Stmt *const first = columns_of(stmt, stmt->rows.items[0]);
    if (first == NULL)
        return reading_cell(e, stmt->rows.items[0]->body, code(e, "%s[0]", cells));
    Stmt *const columns = NEW(e->arena, Stmt);
    *columns = *first;
    columns->rows.items = NEW_ARRAY(e->arena, Row *, first->rows.count);
    for (size_t i = 0; i < first->rows.count; i++) {
        Row *const column = columns->rows.items[i] = NEW(e->arena, Row);
        *column = *first->rows.items[i];
        column->body = reading_cell(e, column->body, code(e, "%s[%zu]", cells, i));
    }
    StmtList body = {0};
    PUSH(e->arena, body, columns);
    return body;
}

bool open_lookup(Emitter *e, const Stmt *stmt)
{
    HeadingList headings = {0};
    if (stmt->rows.count < FEWEST_ROWS || stmt->value->kind != EXPR_VARIABLE ||
        !is_whole(stmt->value->type) || !has_constant_cells(stmt) || !find_headings(e, stmt, &headings))
        return false;
    const int32_t number = ++e->constant_count;
    write_headings(e, number, &headings);
    write_rows(e, number, stmt);
    const char *const row = declare(
        e, PLAIN_NUMBER, "row",
        code(e, "rr_find_row(Headings%d, %zu, %s)", number, headings.count, emit_expr(e, stmt->value)));
    const char *const cells = code(e, "Rows%d[%s]", number, row);
    open_if(e, code(e, "%s != RR_NONE", row));
    if (stmt->node->kind == NODE_TABLE) {
        line(e, "RR_TOOK_EFFECT(%s[1]);", cells);
        line(e, "rr_note(g, RR_EVENT_SITE, %s[2], 0);", cells);
    }
    const StmtList body = any_row(e, stmt, cells);
    emit_statements(e, &body);
    return true;
}
