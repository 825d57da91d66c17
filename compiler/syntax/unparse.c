/* Writes a tree back as text in the house style. Most kinds of node have a template; see write_template. */
#include "syntax/writer.h"

#include "libraries/unicode.h"
#include "ramrod_module.h"

#include <string.h>

enum { LONGEST_INLINE = 72, WIDEST_COLUMN = 40 };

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
    [NODE_ARMY] = "army $n[ $L]",
    [NODE_LIMIT] = "$n",
    [NODE_OFFER] = "$n",
    [NODE_PICK] = "$n",
    [NODE_UNITS_FROM] = "units from $n[ $L]",
    [NODE_COLUMN] = "column $n is[ $v][ in $x]",
    [NODE_DIE] = "die $n: $I",
    [NODE_SETTING] = "setting $n: $v",
    [NODE_BOARD] = "board: $v",
    [NODE_TURNS] = "turns: $v",
    [NODE_PROCEDURE] = "procedure $n($I)[ $b][ = $v]",
    [NODE_EACH_TURN] = "each turn $b",
    [NODE_RULE] = "rule $n $L",
    [NODE_SPECIAL] = "special $n[ as $x] $L",
    [NODE_TACTICS] = "tactics $n[: $s] $L",
    [NODE_PLAN] = "plan $n[ for $s] $L",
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
    [NODE_SCORE] = "$s: $v[ if $c][ $L]",
    [NODE_TRY] = "try $s[: $v]",
    [NODE_WINS] = "$n: $W wins if $c",
    [NODE_SCORES] = "$n: $W scores $v[ if $c]",
    [NODE_CHANGE] = "change $s[ = $v][: $c][ $b][ $L]",
    [NODE_ADD] = "add to $s[ = $v][: $c][ $b][ $L]",
    [NODE_RESTATE] = "restate $s",
    [NODE_REPLACE] = "replace $s[ = $v][: $c][ $b][ $L]",
    [NODE_DELETE] = "remove $K",
    [NODE_DELETE_FROM] = "remove from $K $E",
    [NODE_BLOCK] = "$L",
    [NODE_LET] = "let $n[: $s] = $v[ $L]",
    [NODE_ROLL] = "roll $n = $v[ $L]",
    [NODE_IF] = "if $c $b[ else $o]",
    [NODE_WHILE] = "while $c $b",
    [NODE_REPEAT] = "repeat $v $b",
    [NODE_ON] = "on $v $L[ else $o]",
    [NODE_BREAK] = "break",
    [NODE_STOP] = "stop",
    [NODE_RESULT] = "result $v",
    [NODE_NEED] = "need [$n: ]$c",
    [NODE_REMOVE] = "remove $v",
    [NODE_OPTION] = "$n[ if $c]: $B",
    [NODE_PHASE] = "phase $n $b",
    [NODE_TOGETHER] = "together $b",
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
/* clang-format on */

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
    bool has_lines = !is_expression(item) && item->kind != NODE_ADDRESS && item->items.count > 0;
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
void write_template(Writer *w, const Node *node, const char *template)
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

static const char *cell_text(Writer *w, const Node *cell)
{
    return cell->kind == NODE_NONE && !has_flag(cell, FLAG_PARENTHESISED) ? "-"
                                                                          : node_text(w->text.arena, cell);
}

static void write_chart_row(Writer *w, const Node *row)
{
    put(w, "|");
    for (size_t i = 0; i < row->items.count; i++) {
        const char *text = cell_text(w, row->items.items[i]);
        size_t width = text_width(text, strlen(text)), room = i < w->columns.count ? w->columns.items[i] : 0;
        text_format(&w->text, " %s%*s |", text, (int)(room > width ? room - width : 0), "");
    }
}

static void write_chart(Writer *w, const Node *chart)
{
    EACH (Node, row, chart->body->items) {
        for (size_t i = 0; i < row->items.count; i++) {
            const char *text = cell_text(w, row->items.items[i]);
            size_t width = text_width(text, strlen(text));
            if (i == w->columns.count)
                PUSH(w->text.arena, w->columns, 0);
            if (width > w->columns.items[i] && width <= WIDEST_COLUMN)
                w->columns.items[i] = width;
        }
    }
    write_template(w, chart, "chart $n($I) $b");
    w->columns.count = 0;
}

static void write_choose(Writer *w, const Node *node)
{
    put(w, has_flag(node, FLAG_MAY) ? "may " : "");
    put(w, has_flag(node, FLAG_ASK) ? "ask" : "choose");
    write_template(w, node,
                   node->value != NULL ? " $n for $s from $v[ where $c][ $b][ else $o]"
                                       : " $n for $s $L[ else $o]");
}

static void write_step(Writer *w, const Node *step)
{
    static const char *const verbs[] = {RR_PLAN_STEP_NAMES};
    put(w, verbs[step->number]);
    if (step->items.count > 0)
        write_template(w, step, " by $I");
    const bool goes = step->number == RR_PLAN_ADVANCE || step->number == RR_PLAN_WITHDRAW;
    write_template(w, step, goes ? " to $v[ until $c]" : "[ $v][ until $c]");
}

static void write_bare(Writer *w, const Node *node)
{
    switch (node->kind) {
    case NODE_TABLE:
        write_table(w, node);
        break;
    case NODE_CHART:
        write_chart(w, node);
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
    case NODE_FOR:
        write_template(w, node, "for $n in $v[ where $c]");
        if (node->extra != NULL)
            write_template(w, node->extra, " sorted by $I");
        write_template(w, node, " $b");
        break;
    case NODE_SORT_KEY:
        write_template(w, node, has_flag(node, FLAG_NEGATED) ? "$v highest first" : "$v");
        break;
    case NODE_CHOOSE:
        write_choose(w, node);
        break;
    case NODE_PLAN_LINE:
        write_template(w, node, "$s: ");
        write_joined(w, node->items, " then ", false);
        write_template(w, node, "[ if $c]");
        break;
    case NODE_STEP:
        write_step(w, node);
        break;
    case NODE_CHANCE:
        write_template(w, node, "$v: $n");
        break;
    default:
        if (!write_value(w, node))
            write_template(w, node, TEMPLATES[node->kind]);
    }
}

void write_node(Writer *w, const Node *node, Level wanted)
{
    if (node == NULL)
        return;
    bool parentheses = has_flag(node, FLAG_PARENTHESISED) || level_of(node) < wanted;
    put(w, parentheses ? "(" : "");
    put(w, has_flag(node, FLAG_SECRET) ? "secret " : "");
    write_bare(w, node);
    put(w, parentheses ? ")" : "");
}

const char *node_text(Arena *arena, const Node *node)
{
    Writer w = {.text.arena = arena};
    if (node != NULL && !is_expression(node))
        write_prose(&w, node->prose);
    write_node(&w, node, ANY);
    return text_string(&w.text);
}
