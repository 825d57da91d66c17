/* Writes a tree back as text in the house style. Most kinds of node have a template; see write_template. */
#include "syntax/reader.h"

#include <inttypes.h>
#include <string.h>

/* From the loosest to the tightest, as in the grammar. */
typedef enum {
    ANY,
    CONDITIONAL,
    EITHER,
    BOTH,
    NEGATION,
    COMPARISON,
    SUM,
    PRODUCT,
    FACTOR,
    UNARY,
    COUNTED,
    POOL,
    POSTFIX
} Level;

typedef struct {
    Text text;
    int depth;
} Writer;

enum {
    LONGEST_INLINE = 72,
    INCH = 25400,
    FOOT = 304800,
    MILLIMETRE = 1000,
    CENTIMETRE = 10000,
    METRE = 1000000
};

/* clang-format off */
static const char *const TEMPLATES[] = {
    [NODE_RULES] = "rules $n",
    [NODE_VARIANT] = "variant $n[ of $v]",
    [NODE_SCENARIO] = "scenario $n[ using $v]",
    [NODE_USE] = "use $n",
    [NODE_PART] = "part $s",
    [NODE_FIELDS] = "$n $E",
    [NODE_KIND] = "kind $n $E",
    [NODE_DECK] = "deck $n $E",
    [NODE_WEAPON] = "weapon $n $E",
    [NODE_TROOP] = "troop $n[: $s] $E",
    [NODE_TERRAIN] = "terrain $n[ $E]",
    [NODE_AREA] = "area $n[: $s] $E",
    [NODE_GRID] = "grid $E",
    [NODE_SIDE] = "side $n[ $E]",
    [NODE_GROUP] = "group $N[ $E]",
    [NODE_UNIT] = "unit $N[: $s][ x $v][ $E]",
    [NODE_FIELD] = "$n: $v[ = $x][$T]",
    [NODE_MEMBER] = "$n[ x $v][ $E]",
    [NODE_HAS_ENTRY] = "has [no$!]$n",
    [NODE_TOTAL] = "total $n: $v",
    [NODE_UNITS_FROM] = "units from $n",
    [NODE_DIE] = "die $n: $I",
    [NODE_SETTING] = "setting $n: $v",
    [NODE_BOARD] = "board: $v",
    [NODE_TURNS] = "turns: $v",
    [NODE_PROCEDURE] = "procedure $n($I)[ $b][ = $v]",
    [NODE_CHART] = "chart $n($I) $b",
    [NODE_EACH_TURN] = "each turn $b",
    [NODE_RULE] = "rule $n $L",
    [NODE_SPECIAL] = "special $n[ as $x] $L",
    [NODE_TACTICS] = "tactics $n[: $s] $L",
    [NODE_VICTORY] = "victory $L",
    [NODE_EXAMPLE] = "example $n $b",
    [NODE_PARAMETER] = "$n: $s[ = $v]",
    [NODE_ROW] = "$O: $B",
    [NODE_MODIFIER] = "[$n: ]$M[$R][ overrides $x][ if $c]",
    [NODE_MODIFY] = "[$n: ]modify $s[ as $x][ $v]",
    [NODE_BEFORE] = "[$n: ]before $s[ as $x][ if $c][ $b]",
    [NODE_AFTER] = "[$n: ]after $s[ as $x][ if $c][ $b]",
    [NODE_ALLOW] = "[$n: ]allow $s[ as $x][ if $c]",
    [NODE_FORBID] = "[$n: ]forbid $s[ as $x][ if $c]",
    [NODE_IGNORE] = "[$n: ]ignore $s[ as $x][ if $c]",
    [NODE_SCORE] = "$s: $v[ $L]",
    [NODE_TRY] = "try $s[: $v]",
    [NODE_WINS] = "$n: $W wins if $c",
    [NODE_SCORES] = "$n: $W scores $v[ if $c]",
    [NODE_CHANGE] = "change $s[ = $v][: $c][ $b][ $L]",
    [NODE_ADD] = "add to $s[ = $v][: $c][ $b][ $L]",
    [NODE_REPLACE] = "replace $s[ = $v][: $c][ $b][ $L]",
    [NODE_DELETE] = "remove $K",
    [NODE_DELETE_FROM] = "remove from $K $E",
    [NODE_BLOCK] = "$L",
    [NODE_LET] = "let $n[: $s] = $v[ $L]",
    [NODE_ROLL] = "roll $n = $v[ $L]",
    [NODE_IF] = "if $c $b[ else $o]",
    [NODE_WHILE] = "while $c $b",
    [NODE_FOR] = "for $n in $v[ where $c] $b",
    [NODE_REPEAT] = "repeat $v $b",
    [NODE_ON] = "on $v $L[ else $o]",
    [NODE_BREAK] = "break",
    [NODE_STOP] = "stop",
    [NODE_RESULT] = "result $v",
    [NODE_NEED] = "need [$n: ]$c",
    [NODE_REMOVE] = "remove $v",
    [NODE_OPTION] = "$n[ if $c]: $B",
    [NODE_PHASE] = "phase $n $b",
    [NODE_SAY] = "say $n",
    [NODE_EXPECT] = "expect $c",
    [NODE_GIVE_DICE] = "dice $I",
    [NODE_GIVE_CHOICES] = "choices $I",
    [NODE_ODDS] = "odds $v[ of $x] $E",
    [NODE_NONE] = "none",
    [NODE_BLANK] = "",
    [NODE_CALL] = "$n($I)",
    [NODE_ARGUMENT] = "$n: $v",
    [NODE_CAN] = "can $v",
    [NODE_POINT] = "($s, $v)",
    [NODE_CONDITIONAL] = "if $c then $v else $o",
    [NODE_QUERY] = "[$x for ]$n in $v[ where $c]",
};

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
};
/* clang-format on */

static void write_node(Writer *w, const Node *node, Level wanted);
static void write_template(Writer *w, const Node *node, const char *template);

static void put(Writer *w, const char *text)
{
    text_add(&w->text, text);
}

static bool has_flag(const Node *node, NodeFlag flag)
{
    return (node->flags & flag) != 0;
}

static void write_name(Writer *w, Name name)
{
    if (!name.quoted) {
        put(w, name.text != NULL ? name.text : "");
        return;
    }
    put(w, "\"");
    for (const char *at = name.text; *at != '\0'; at++) {
        text_add_bytes(&w->text, at, quote_size(at));
        text_add_bytes(&w->text, at, 1);
    }
    put(w, "\"");
}

static bool written_with(const Node *node, const char *ending)
{
    size_t length = strlen(ending);
    return node->span.source != NULL && node->span.end >= length &&
           memcmp(node->span.source->text + node->span.end - length, ending, length) == 0;
}

/* In the author's own unit, if four decimals of it are exact. */
static void write_length(Writer *w, const Node *node)
{
    enum { DECIMALS = 10000 };
    bool metric = has_flag(node, FLAG_METRIC) || node->number * DECIMALS % INCH != 0;
    int64_t unit = metric ? (written_with(node, "mm") ? MILLIMETRE : CENTIMETRE)
                          : (written_with(node, "'") && node->number % FOOT == 0 ? FOOT : INCH);
    int64_t decimals = node->number % unit * DECIMALS / unit;
    text_format(&w->text, "%" PRId64, node->number / unit);
    for (int64_t place = DECIMALS / 10; decimals > 0; decimals %= place, place /= 10)
        text_format(&w->text, "%s%" PRId64, place == DECIMALS / 10 ? "." : "", decimals / place);

    put(w, unit == INCH ? "\"" : unit == FOOT ? "'" : unit == CENTIMETRE ? "cm" : "mm");
}

static void write_dice(Writer *w, const Node *node)
{
    const Node *count = node->subject, *die = node->value;
    bool plain_count = count != NULL && count->kind == NODE_NUMBER && !has_flag(count, FLAG_PARENTHESISED);
    if (count != NULL)
        write_node(w, count, POSTFIX);
    if (plain_count && die->kind == NODE_NAME && node->number == 0 && !written_with(node, ")")) {
        write_template(w, node, " $v");
        return;
    }
    put(w, count == NULL || plain_count ? "d" : " d");
    write_template(w, node, die->kind == NODE_NUMBER && !has_flag(die, FLAG_PARENTHESISED) ? "$v" : "($v)");
    int64_t pip = node->number;
    if (pip != 0 && die->kind == NODE_NUMBER)
        put(w, pip == INCH         ? "\""
               : pip == FOOT       ? "'"
               : pip == METRE      ? " m"
               : pip == CENTIMETRE ? "cm"
                                   : "mm");
    else if (pip != 0)
        put(w, pip == INCH         ? " in"
               : pip == FOOT       ? " ft"
               : pip == METRE      ? " m"
               : pip == CENTIMETRE ? " cm"
                                   : " mm");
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

static void write_pattern(Writer *w, const Node *node)
{
    if (node->kind == NODE_RANGE && !has_flag(node, FLAG_PARENTHESISED))
        write_range(w, node, true);
    else
        write_operand(w, node);
}

static void write_binary(Writer *w, const Node *node)
{
    Level level = OPERATORS[node->op].level;
    bool percent = node->op == OP_PERCENT_OF;
    bool size =
        node->op == OP_MULTIPLY && node->subject->kind == NODE_LENGTH && node->value->kind == NODE_LENGTH;
    write_node(w, node->subject, percent || level == COMPARISON ? level + 1 : level);
    text_format(&w->text, "%s%s ", percent ? "" : " ", size ? "x" : OPERATORS[node->op].text);
    write_node(w, node->value, percent ? level : level + 1);
    write_template(w, node, "[$R]");
}

static Level level_of(const Node *node)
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
    default:
        return POSTFIX;
    }
}

static void write_joined(Writer *w, NodeList items, const char *separator, bool patterns)
{
    for (size_t i = 0; i < items.count; i++) {
        put(w, i > 0 ? separator : "");
        if (patterns)
            write_pattern(w, items.items[i]);
        else
            write_node(w, items.items[i], ANY);
    }
}

static void new_line(Writer *w)
{
    text_format(&w->text, "\n%*s", 2 * w->depth, "");
}

static void write_prose(Writer *w, const char *prose)
{
    while (prose != NULL) {
        size_t length = strcspn(prose, "\n");
        put(w, length > 0 ? "## " : "##");
        text_add_bytes(&w->text, prose, length);
        new_line(w);
        prose = prose[length] != '\0' ? prose + length + 1 : NULL;
    }
}

static void write_lines(Writer *w, NodeList items)
{
    put(w, "{");
    w->depth++;
    EACH (Node, item, items) {
        new_line(w);
        write_prose(w, item->prose);
        write_node(w, item, ANY);
    }
    w->depth--;
    if (items.count > 0)
        new_line(w);
    put(w, "}");
}

static bool is_simple(const Node *item)
{
    bool has_lines = item->kind < NODE_NUMBER && item->kind != NODE_ADDRESS && item->items.count > 0;
    return item->prose == NULL && item->body == NULL && !has_lines && item->kind != NODE_UNIT &&
           item->kind != NODE_GROUP;
}

/* A few simple entries share a line. */
static void write_entries(Writer *w, NodeList items)
{
    size_t start = w->text.length;
    bool fits = items.count > 0;
    for (size_t i = 0; fits && i < items.count; i++) {
        put(w, i > 0 ? ", " : "{ ");
        fits = is_simple(items.items[i]);
        if (fits)
            write_node(w, items.items[i], ANY);
        fits = fits && w->text.length - start <= LONGEST_INLINE;
    }
    if (fits) {
        put(w, " }");
        return;
    }
    w->text.length = start;
    write_lines(w, items);
}

static void write_row_body(Writer *w, const Node *block)
{
    const Node *only = block->items.count == 1 ? block->items.items[0] : NULL;
    bool bare = only != NULL && is_simple(only) &&
                (only->kind == NODE_RESULT || only->kind == NODE_CALL || only->kind == NODE_SAY);
    write_node(w, bare ? only : block, ANY);
}

/* The lines of a table are the modifiers of its roll, between its needs and its rows. */
static void write_table(Writer *w, const Node *table)
{
    NodeList lines = {0};
    EACH (Node, line, table->body->items)
        if (line->kind == NODE_NEED)
            PUSH(w->text.arena, lines, line);
    for (size_t i = 0; table->value != NULL && i < table->value->items.count; i++)
        PUSH(w->text.arena, lines, table->value->items.items[i]);
    EACH (Node, line, table->body->items)
        if (line->kind != NODE_NEED)
            PUSH(w->text.arena, lines, line);
    write_template(w, table, "table $n($I) ");
    if (table->value != NULL)
        write_template(w, table->value, "[on $v ]");
    write_lines(w, lines);
}

static void write_modifier_operation(Writer *w, const Node *node)
{
    bool sign = node->op == OP_ADD || node->op == OP_SUBTRACT;
    bool literal = node->value->kind >= NODE_NUMBER && node->value->kind <= NODE_ANGLE;
    text_format(&w->text, "%s%s", OPERATORS[node->op].text, sign && literal ? "" : " ");
    if (node->op == OP_SET || node->op == OP_REROLL)
        write_pattern(w, node->value);
    else
        write_operand(w, node->value);
}

/* What a variant removes is written as the start of its declaration. */
static void write_target(Writer *w, const Node *target)
{
    const Keyword *keyword = KEYWORDS;
    while (keyword->word != NULL && keyword->meaning != target->kind)
        keyword++;
    if (keyword->word == NULL)
        write_node(w, target, ANY);
    else if (target->kind == NODE_FIELDS || target->kind == NODE_EACH_TURN)
        write_template(w, target, target->kind == NODE_FIELDS ? "$n" : "each turn");
    else
        write_template(w, target, arena_format(w->text.arena, "%s[ $N]", keyword->word));
}

static const Node *slot_named(const Node *node, char letter)
{
    static const char LETTERS[] = "svxcbo";
    const char *found = strchr(LETTERS, letter);
    return found != NULL ? node->slots[found - LETTERS] : NULL;
}

static bool has_part(const Node *node, char letter)
{
    switch (letter) {
    case 'n':
    case 'N':
        return node->name.text != NULL;
    case 'E':
    case 'L':
        return node->items.count > 0;
    case 'R':
        return node->rounding != ROUND_UNSTATED;
    case 'T':
        return has_flag(node, FLAG_EACH_TURN);
    case '!':
        return has_flag(node, FLAG_NEGATED);
    default:
        return slot_named(node, letter) != NULL;
    }
}

static void write_part(Writer *w, const Node *node, char letter)
{
    switch (letter) {
    case 'n':
        write_name(w, node->name);
        break;
    case 'N':
        write_template(w, node, node->extra != NULL ? "$x" : "$n");
        break;
    case 'I':
        write_joined(w, node->items, ", ", false);
        break;
    case 'O':
        write_joined(w, node->items, " or ", true);
        break;
    case 'E':
        write_entries(w, node->items);
        break;
    case 'L':
        write_lines(w, node->items);
        break;
    case 'B':
        write_row_body(w, node->body);
        break;
    case 'M':
        write_modifier_operation(w, node);
        break;
    case 'K':
        write_target(w, node->subject);
        break;
    case 'W':
        write_template(w, node, node->subject != NULL ? "$s" : "each side");
        break;
    case 'P':
        write_pattern(w, node->value);
        break;
    case 'S':
        write_node(w, node->subject, SUM);
        break;
    case 'V':
        write_node(w, node->value, SUM);
        break;
    case 'R':
        put(w, node->rounding == ROUND_UP ? " rounded up" : " rounded down");
        break;
    case 'T':
        put(w, " each turn");
        break;
    case '!':
        put(w, " ");
        break;
    default:
        write_node(w, slot_named(node, letter), ANY);
    }
}

/* A $ and a small letter stand for the name or a slot, and a $ and a capital for a part that write_part
 * knows. What is in square brackets is left out if the node lacks the part that they hold. */
static void write_template(Writer *w, const Node *node, const char *template)
{
    for (const char *at = template; *at != '\0'; at++) {
        if (*at == '[' && !has_part(node, strchr(at, '$')[1]))
            at = strchr(at, ']');
        else if (*at == '$')
            write_part(w, node, *++at);
        else if (*at != '[' && *at != ']')
            text_add_bytes(&w->text, at, 1);
    }
}

static void write_chart_row(Writer *w, const Node *row)
{
    put(w, "|");
    EACH (Node, cell, row->items) {
        put(w, cell->kind == NODE_NONE ? " -" : " ");
        if (cell->kind != NODE_NONE)
            write_node(w, cell, ANY);
        put(w, " |");
    }
}

static void write_choose(Writer *w, const Node *node)
{
    put(w, has_flag(node, FLAG_MAY) ? "may " : "");
    put(w, has_flag(node, FLAG_ASK) ? "ask" : "choose");
    write_template(w, node,
                   node->value != NULL ? " $n for $s from $v[ where $c][ $b][ else $o]"
                                       : " $n for $s $L[ else $o]");
}

static void write_bare(Writer *w, const Node *node)
{
    Text *out = &w->text;
    int64_t number = node->number;
    switch (node->kind) {
    case NODE_TABLE:
        write_table(w, node);
        break;
    case NODE_CHART_ROW:
        write_chart_row(w, node);
        break;
    case NODE_ADDRESS:
        write_joined(w, node->items, ".", false);
        break;
    case NODE_ASSIGN:
        write_template(w, node,
                       node->op == OP_ADD        ? "$s += $v"
                       : node->op == OP_SUBTRACT ? "$s -= $v"
                                                 : "$s = $v");
        break;
    case NODE_GAINS:
        write_template(w, node, has_flag(node, FLAG_NEGATED) ? "$s loses $n" : "$s gains $n");
        break;
    case NODE_CHOOSE:
        write_choose(w, node);
        break;
    case NODE_CHANCE:
        write_template(w, node, "$v: $n");
        break;
    case NODE_NUMBER:
        text_format(out, "%" PRId64, number);
        break;
    case NODE_HALVES:
        text_format(out, "%" PRId64 "%s", number / 2, number % 2 != 0 ? ".5" : "");
        break;
    case NODE_LENGTH:
        write_length(w, node);
        break;
    case NODE_CELLS:
        text_format(out, "%" PRId64 " %s", number,
                    written_with(node, "hex") || written_with(node, "hexes")
                        ? (number == 1 ? "hex" : "hexes")
                        : (number == 1 ? "square" : "squares"));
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
        write_part(w, node, 'I');
        put(w, "]");
        break;
    case NODE_DICE:
        write_dice(w, node);
        break;
    case NODE_EACH:
        write_node(w, node->subject, POOL);
        write_template(w, node, " each $P");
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
        write_part(w, node, 'R');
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
    default:
        write_template(w, node, TEMPLATES[node->kind]);
    }
}

static void write_node(Writer *w, const Node *node, Level wanted)
{
    if (node == NULL)
        return;
    bool parentheses = has_flag(node, FLAG_PARENTHESISED) || level_of(node) < wanted;
    put(w, parentheses ? "(" : "");
    write_bare(w, node);
    put(w, parentheses ? ")" : "");
}

const char *node_text(Arena *arena, const Node *node)
{
    Writer w = {.text.arena = arena};
    if (node != NULL && node->kind < NODE_NUMBER)
        write_prose(&w, node->prose);
    write_node(&w, node, ANY);
    return text_string(&w.text);
}
