/* Writes values and patterns back as text, with the parentheses that they need. */
#include "syntax/kinds.h"
#include "syntax/writer.h"

#include "core/english.h"
#include "core/values.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
static const struct {
    const char *text;
    Level level;
} OPERATORS[] = {
    [OP_ADD] = {"+", SUM},                 [OP_SUBTRACT] = {"-", SUM},
    [OP_MULTIPLY] = {"*", PRODUCT},        [OP_DIVIDE] = {"/", PRODUCT},
    [OP_PERCENT_OF] = {"% of", FACTOR},    [OP_EQUAL] = {"==", COMPARISON},
    [OP_NOT_EQUAL] = {"!=", COMPARISON},   [OP_LESS] = {"<", COMPARISON},
    [OP_LESS_EQUAL] = {"<=", COMPARISON},  [OP_GREATER] = {">", COMPARISON},
    [OP_GREATER_EQUAL] = {">=", COMPARISON}, [OP_AND] = {"and", BOTH},
    [OP_OR] = {"or", EITHER},              [OP_NOT] = {"not ", NEGATION},
    [OP_SET] = {"=", ANY},                 [OP_AT_LEAST] = {"at least", ANY},
    [OP_AT_MOST] = {"at most", ANY},       [OP_REROLL] = {"reroll", ANY},
    [OP_SUCCEED] = {"natural", ANY},       [OP_FAIL] = {"natural", ANY},
    [OP_EXPLODE] = {"explode", ANY},       [OP_STEP_UP] = {"step up", ANY},
    [OP_STEP_DOWN] = {"step down", ANY},   [OP_FOR_EACH] = {"for each", ANY},
};
/* clang-format on */

static bool written_with(const Node *node, const char *ending)
{
    size_t length = strlen(ending);
    return node->span.source != NULL && node->span.end >= length &&
           memcmp(node->span.source->text + node->span.end - length, ending, length) == 0;
}

static bool written_in_feet(const Node *node)
{
    static const char *const MARKS[] = {"'", "’", "′", "ft", "foot", "feet"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        found = found || written_with(node, MARKS[i]);
    return found && !written_with(node, "''") && !written_with(node, "’’") && node->number % RR_FOOT == 0;
}

/* A mark can only follow a digit. */
static const char *unit_text(int64_t unit, bool after_digit)
{
    if (unit == RR_INCH)
        return after_digit ? "\"" : " in";
    if (unit == RR_FOOT)
        return after_digit ? "'" : " ft";
    if (unit == RR_CENTIMETRE)
        return after_digit ? "cm" : " cm";
    return unit != RR_MILLIMETRE ? " m" : after_digit ? "mm" : " mm";
}

/* In the author's own unit, if four decimals of it are exact. */
static void write_length(Writer *w, const Node *node)
{
    enum { DECIMALS = 10000 };
    bool metric = has_flag(node, FLAG_METRIC) || node->number * DECIMALS % RR_INCH != 0;
    int64_t unit = metric ? (written_with(node, "mm") ? RR_MILLIMETRE : RR_CENTIMETRE)
                          : (written_in_feet(node) ? RR_FOOT : RR_INCH);
    put(w, rr_write_decimal(RR_VALUE_LINE, node->number, unit, 4));
    put(w, unit_text(unit, true));
}

static void write_dice(Writer *w, const Node *node)
{
    const Node *count = node->subject, *die = node->value;
    bool plain_count = count != NULL && count->kind == NODE_NUMBER && !has_flag(count, FLAG_PARENTHESISED);
    bool plain_sides =
        die->kind == NODE_NUMBER && !has_flag(die, FLAG_PARENTHESISED) && !is_read_by_digits(die->number);
    if (count != NULL)
        write_node(w, count, POSTFIX);
    if (plain_count && die->kind == NODE_NAME && node->number == 0 && !written_with(node, ")")) {
        write_template(w, node, " $v");
        return;
    }
    put(w, count == NULL || plain_count ? "d" : " d");
    write_template(w, node, plain_sides ? "$v" : "($v)");
    if (node->number != 0)
        put(w, unit_text(node->number, plain_sides));
}

static bool is_sign(const Node *node)
{
    return node->kind == NODE_UNARY && node->op != OP_NOT && !has_flag(node, FLAG_PARENTHESISED);
}

/* An end of a pattern, or the amount of a modifier. */
static void write_operand(Writer *w, const Node *node)
{
    for (; is_sign(node); node = node->value)
        put(w, OPERATORS[node->op].text);
    write_node(w, node, POOL);
}

static void write_end(Writer *w, const Node *end, bool in_pattern)
{
    if (in_pattern)
        write_operand(w, end);
    else
        write_node(w, end, SUM);
}

static void write_range(Writer *w, const Node *range, bool in_pattern)
{
    const Node *low = range->subject, *high = range->value;
    bool exclusive = has_flag(range, FLAG_EXCLUSIVE);
    put(w, low == NULL ? "up to " : exclusive ? "over " : "");
    write_end(w, low != NULL ? low : high, in_pattern);
    if (low != NULL && high == NULL && !exclusive)
        put(w, "+");
    if (low == NULL || high == NULL)
        return;
    bool dashed = low->kind == NODE_NUMBER && high->kind == NODE_NUMBER && low->number <= high->number &&
                  !has_flag(low, FLAG_PARENTHESISED) && !has_flag(high, FLAG_PARENTHESISED) &&
                  (low->span.source == NULL || high->span.start < low->span.end + strlen(" to "));
    put(w, dashed ? "-" : " to ");
    write_end(w, high, in_pattern);
}

void write_pattern(Writer *w, const Node *node)
{
    if (node->kind == NODE_RANGE && !has_flag(node, FLAG_PARENTHESISED))
        write_range(w, node, true);
    else
        write_operand(w, node);
    put(w, has_flag(node, FLAG_PLURAL) ? "s" : "");
}

static void write_alternatives(Writer *w, const Node *node)
{
    const bool has_several =
        node->kind == NODE_BINARY && node->op == OP_OR && !has_flag(node, FLAG_PARENTHESISED);
    if (has_several) {
        write_alternatives(w, node->subject);
        put(w, " or ");
    }
    write_pattern(w, has_several ? node->value : node);
}

static void write_for_each(Writer *w, const Node *node)
{
    write_operand(w, node->subject);
    write_template(w, node, " for each [$x of ]");
    write_node(w, node->value, node->value->kind == NODE_QUERY ? ANY : POSTFIX);
}

/* The unit is kept as it was written, since the bare number may share it. */
static void write_dimension(Writer *w, const Node *node, int64_t unit)
{
    if (node->kind != NODE_LENGTH) {
        write_node(w, node, POSTFIX);
        return;
    }
    put(w, rr_write_decimal(RR_VALUE_LINE, node->number, unit, 6));
    put(w, unit_text(unit, true));
}

static void write_binary(Writer *w, const Node *node)
{
    if (node->op == OP_FOR_EACH) {
        write_for_each(w, node);
        return;
    }
    if (node->number != 0) {
        write_dimension(w, node->subject, node->number);
        put(w, " x ");
        write_dimension(w, node->value, node->number);
        write_template(w, node, "[$R]");
        return;
    }
    Level level = OPERATORS[node->op].level;
    bool percent = node->op == OP_PERCENT_OF;
    bool size =
        node->op == OP_MULTIPLY && node->subject->kind == NODE_LENGTH && node->value->kind == NODE_LENGTH;
    write_node(w, node->subject, percent || level == COMPARISON ? level + 1 : level);
    text_format(&w->text, "%s%s ", percent ? "" : " ", size ? "x" : OPERATORS[node->op].text);
    write_node(w, node->value, percent ? level : level + 1);
    write_template(w, node, "[$R]");
}

/* A product in a list is a count, as in [2 x MG]. */
static void write_list_items(Writer *w, NodeList items)
{
    for (size_t i = 0; i < items.count; i++) {
        const Node *const item = items.items[i];
        const bool is_counted = item->kind == NODE_BINARY && item->op == OP_MULTIPLY &&
                                item->rounding == ROUND_UNSTATED && item->subject->kind == NODE_NUMBER &&
                                item->value->kind == NODE_NAME;
        put(w, i > 0 ? ", " : "");
        if (is_counted)
            write_template(w, item, "$s x $v");
        else
            write_node(w, item, ANY);
    }
}

Level level_of(const Node *node)
{
    switch (node->kind) {
    case NODE_QUERY:
        return ANY;
    case NODE_CONDITIONAL:
        return CONDITIONAL;
    case NODE_RANGE:
    case NODE_IS:
    case NODE_IS_IN:
    case NODE_HAS:
        return COMPARISON;
    case NODE_BINARY:
        return node->rounding != ROUND_UNSTATED ? PRODUCT : OPERATORS[node->op].level;
    case NODE_ROUNDED:
        return PRODUCT;
    case NODE_UNARY:
        return node->op == OP_NOT ? NEGATION : UNARY;
    case NODE_EACH:
        return COUNTED;
    case NODE_DICE:
        return POOL;
    case NODE_FLAG:
    case NODE_NONE:
    case NODE_BLANK:
    case NODE_NAME:
    case NODE_DOT:
    case NODE_CALL:
    case NODE_ARGUMENT:
    case NODE_CAN:
    case NODE_POINT:
    case NODE_LIST:
    case AMOUNT_KINDS:
    case STATEMENT_KINDS:
    case OUTER_KINDS:
        break;
    }
    return POSTFIX;
}

static void write_on_dice(Writer *w, const Node *node)
{
    put(w, OPERATORS[node->op].text);
    if (node->op == OP_REROLL && node->subject != NULL) {
        put(w, " up to ");
        write_operand(w, node->subject);
    }
    if (node->value->kind != NODE_BLANK) {
        put(w, node->op == OP_EXPLODE ? " on " : " ");
        write_alternatives(w, node->value);
    }
    put(w, node->op == OP_SUCCEED ? " succeeds" : node->op == OP_FAIL ? " fails" : "");
    if (node->op == OP_EXPLODE && node->subject != NULL) {
        put(w, " at most ");
        write_operand(w, node->subject);
        put(w, " times");
    }
}

void write_modifier_operation(Writer *w, const Node *node)
{
    if (acts_on_dice(node->op) && node->op != OP_STEP_UP && node->op != OP_STEP_DOWN) {
        write_on_dice(w, node);
        return;
    }
    bool sign = node->op == OP_ADD || node->op == OP_SUBTRACT, is_counted = node->value->op == OP_FOR_EACH;
    bool literal = node_class(is_counted ? node->value->subject : node->value) == CLASS_AMOUNT;
    text_format(&w->text, "%s%s", OPERATORS[node->op].text, sign && literal ? "" : " ");
    if (node->op == OP_SET)
        write_alternatives(w, node->value);
    else if (is_counted)
        write_for_each(w, node->value);
    else
        write_operand(w, node->value);
}

bool write_value(Writer *w, const Node *node)
{
    Text *out = &w->text;
    int64_t number = node->number;
    switch (node->kind) {
    case NODE_NUMBER:
        text_format(out, "%" PRId64, number);
        break;
    case NODE_HALVES:
    case NODE_DECIMAL:
        put(w, rr_write_decimal(RR_VALUE_LINE, number, literal_parts(node), RR_DECIMAL_PLACES));
        break;
    case NODE_LENGTH:
        write_length(w, node);
        break;
    case NODE_CELLS:
        text_format(out, "%" PRId64 "%s %s", number / 2, number % 2 != 0 ? ".5" : "",
                    rr_cell_noun(written_with(node, "hex") || written_with(node, "hexes") ? RR_GRID_HEXES
                                                                                          : RR_GRID_SQUARES,
                                 number == 2));
        break;
    case NODE_ANGLE:
        text_format(out, "%" PRId64 "°", number);
        break;
    case NODE_FLAG:
        put(w, number != 0 ? "yes" : "no");
        break;
    case NODE_NAME:
        write_template(w, node, has_flag(node, FLAG_SET_OF) ? "set of $n" : "$n");
        break;
    case NODE_DOT:
        write_node(w, node->subject, POSTFIX);
        write_template(w, node, ".$n");
        break;
    case NODE_LIST:
        put(w, "[");
        write_list_items(w, node->items);
        put(w, "]");
        break;
    case NODE_DICE:
        write_dice(w, node);
        break;
    case NODE_EACH:
        write_node(w, node->subject, POOL);
        put(w, " each ");
        write_alternatives(w, node->value);
        break;
    case NODE_UNARY:
        put(w, OPERATORS[node->op].text);
        write_node(w, node->value, level_of(node));
        break;
    case NODE_BINARY:
        write_binary(w, node);
        break;
    case NODE_ROUNDED:
        write_node(w, node->value, PRODUCT);
        write_template(w, node, "$R");
        break;
    case NODE_RANGE:
        write_range(w, node, false);
        break;
    case NODE_IS:
        write_template(w, node, "$S is [not$!]$P");
        break;
    case NODE_IS_IN:
        write_template(w, node, "$S is [not$!]in $V");
        break;
    case NODE_HAS:
        write_template(w, node, "$S has [no$!]$n");
        break;
    case NODE_NONE:
    case NODE_BLANK:
    case NODE_CALL:
    case NODE_ARGUMENT:
    case NODE_CAN:
    case NODE_POINT:
    case NODE_CONDITIONAL:
    case NODE_QUERY:
    case STATEMENT_KINDS:
    case OUTER_KINDS:
        return false;
    }
    return true;
}
