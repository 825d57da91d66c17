/* The rows of tables, `on` statements and charts. */
#include "check/dice.h"

#include <string.h>

static Row *add_row(Checker *k, Stmt *rows, const Node *node)
{
    Row *const row = NEW(k->arena, Row);
    row->node = node;
    PUSH(k->arena, rows->rows, row);
    return row;
}

static void add_pattern(Checker *k, Row *row, Expr *subject, const Node *pattern)
{
    Expr *const test =
        require_pure(k, check_match(k, subject, pattern, &row->patterns), "the heading of a row");
    row->test = either(k, row->test, test);
}

void check_rows(Checker *k, Expr *subject, const Node *node, const NodeList *rows, StmtList *out)
{
    Stmt *const stmt = add_statement(k, out, STMT_ROWS, node);
    stmt->value = subject;
    stmt->label = node->kind == NODE_TABLE ? node->name.text : NULL;
    EACH (Node, written, *rows) {
        if (written->kind != NODE_ROW)
            continue;
        Row *const row = add_row(k, stmt, written);
        const NodeList patterns = with_open_ends(k, written->items, subject->type);
        EACH (Node, pattern, patterns)
            add_pattern(k, row, subject, pattern);
        check_block(k, written->body, &row->body);
    }
    stmt->has_else = node->otherwise != NULL;
    check_block(k, node->otherwise, &stmt->otherwise);
}

/* A cell such as 4+, which shows that the bare numbers in the others are scores too; or NULL. */
static const Node *score_in_chart(const Node *chart)
{
    const NodeList *const lines = &chart->body->items;
    for (size_t row = chart->items.count == 2; row < lines->count; row++) {
        for (size_t column = 1; column < lines->items[row]->items.count; column++) {
            const Node *const cell = lines->items[row]->items.items[column];
            if (cell->kind == NODE_RANGE &&
                (cell->subject != NULL ? cell->subject : cell->value)->kind == NODE_NUMBER)
                return cell;
        }
    }
    return NULL;
}

static void check_cell(Checker *k, const Node *written, const Node *score, StmtList *out)
{
    const Node *const cell = as_score(k, written, score);
    const Type so_far = k->frame.draft->procedure.result;
    const bool is_outcome =
        cell->kind == NODE_NAME && find_variable(k, cell->name.key) == NULL &&
        (is_a(k, so_far, RR_FAMILY_OUTCOME) || (so_far.kind == RR_TYPE_NOTHING && !names_a_value(k, cell)));
    add_result(k,
               is_outcome ? member_constant(k, outcome_called(k, cell), cell) : check_value(k, cell, so_far),
               cell, out);
}

static Stmt *add_look_up(Checker *k, const Node *chart, size_t parameter, StmtList *out)
{
    Stmt *const stmt = add_statement(k, out, STMT_ROWS, chart);
    Variable *const variable = k->frame.draft->procedure.parameters.items[parameter];
    stmt->value = variable_expr(k, variable, variable->node);
    stmt->label = chart->name.text;
    return stmt;
}

/* A heading such as `others`, unless the rules have something of that name. */
static bool takes_the_rest(Checker *k, const Node *heading)
{
    static const char *const words[] = {"others", "other", "otherwise", "else", "any", "any other"};
    for (size_t i = 0; heading->kind == NODE_NAME && i < COUNT_OF(words); i++) {
        if (strcmp(heading->name.key, words[i]) == 0)
            return !names_a_non_member(k, words[i]) && table_get(&k->members, words[i]) == NULL;
    }
    return false;
}

static void add_heading(Checker *k, Row *row, Expr *subject, const Node *heading)
{
    if (!takes_the_rest(k, heading)) {
        add_pattern(k, row, subject, heading);
        return;
    }
    row->test = new_constant(k, FLAG_TYPE, true, heading);
    PUSH(k->arena, row->patterns, subject);
}

/* What takes the rest is tried last wherever it stands, so that a variant can add rows to the chart. */
static void put_the_rest_last(Checker *k, Stmt *look_up)
{
    LIST(Row *) rest = {0};
    size_t kept = 0;
    for (size_t i = 0; i < look_up->rows.count; i++) {
        Row *const row = look_up->rows.items[i];
        if (row->patterns.count == 1 && row->patterns.items[0] == look_up->value)
            PUSH(k->arena, rest, row);
        else
            look_up->rows.items[kept++] = row;
    }
    EACH (Row, row, rest)
        look_up->rows.items[kept++] = row;
}

static void check_columns(Checker *k, const Node *chart, const Node *heading, const Node *written,
                          const Node *score, StmtList *out)
{
    Stmt *const columns = add_look_up(k, chart, 1, out);
    for (size_t i = 1; i < heading->items.count; i++) {
        Row *const column = add_row(k, columns, heading->items.items[i]);
        add_heading(k, column, columns->value, heading->items.items[i]);
        check_cell(k, written->items.items[i], score, &column->body);
    }
    put_the_rest_last(k, columns);
}

void check_chart(Checker *k, const Node *chart, StmtList *out)
{
    const size_t parameters = chart->items.count;
    const NodeList *const lines = &chart->body->items;
    if (parameters < 1 || parameters > 2 || lines->count < parameters) {
        reject(k, chart, "the first picks the row, and the second the column under a row of headings",
               "a chart needs one or two parameters, and some rows");
        return;
    }
    const Node *const first = lines->items[0];
    const bool has_heading =
        parameters == 2 || (first->items.count > 0 && first->items.items[0]->kind == NODE_BLANK);
    const size_t width = parameters == 2 && first->items.count > 1 ? first->items.count : 2;
    const Node *const score = score_in_chart(chart);
    Stmt *const rows = add_look_up(k, chart, 0, out);
    for (size_t i = has_heading; i < lines->count; i++) {
        const Node *const written = lines->items[i];
        if (written->items.count != width) {
            reject(k, written,
                   parameters == 2 ? "each row has a cell under each heading"
                                   : "each row is | pattern | value |",
                   "this row has %zu cells, but should have %zu", written->items.count, width);
            continue;
        }
        Row *const row = add_row(k, rows, written);
        add_heading(k, row, rows->value, written->items.items[0]);
        if (parameters == 2)
            check_columns(k, chart, first, written, score, &row->body);
        else
            check_cell(k, written->items.items[1], score, &row->body);
    }
    put_the_rest_last(k, rows);
}
