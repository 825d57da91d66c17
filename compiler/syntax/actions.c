/* What the grammar's actions call to build the tree, with the checks that the grammar leaves to them. */
#include "parser.h"

#include <string.h>

Span span_of(Extent where)
{
    return (Span){where.first->span.source, where.first->span.start, where.last->span.end};
}

Node *make_node(Parser *p, Extent where, Node contents)
{
    Node *node = NEW(p->c->arena, Node);
    *node = contents;
    return stretch(node, where);
}

Node *stretch(Node *node, Extent where)
{
    node->span = span_of(where);
    return node;
}

NodeList append(Parser *p, NodeList list, Extent where, Node *item)
{
    if (item == NULL)
        return list;
    if (where.first != NULL)
        item->prose = where.first->prose;
    PUSH(p->c->arena, list, item);
    return list;
}

static bool is_bare(const Node *node, NodeKind kind)
{
    return node->kind == kind && (node->flags & FLAG_PARENTHESISED) == 0;
}

/* Whether a sum would read as part of a pattern: `n d6 each limit - 1`. */
static bool ends_in_open_pattern(const Node *node)
{
    while (is_bare(node, NODE_BINARY) && node->rounding == ROUND_UNSTATED)
        node = node->value;
    if (!is_bare(node, NODE_EACH))
        return false;
    const Node *pattern = node->value;
    if (!is_bare(pattern, NODE_RANGE))
        return true;
    return pattern->value != NULL || (pattern->flags & FLAG_EXCLUSIVE) != 0;
}

static bool is_amount(const Node *node)
{
    if (is_bare(node, NODE_UNARY))
        return node->op != OP_NOT && is_amount(node->value);
    return is_bare(node, NODE_NUMBER) || is_bare(node, NODE_LENGTH) || is_bare(node, NODE_CELLS);
}

Node *unless_a_range(Parser *p, Node *value)
{
    if (is_bare(value, NODE_BINARY) && value->op == OP_SUBTRACT && is_amount(value->subject) &&
        is_amount(value->value))
        add_hint(p->c, report_error(p->c, value->span, "this could be a range or a subtraction"),
                 "write a range as 4-6 or -2 to 0, and put a subtraction in parentheses");
    return value;
}

Node *make_binary(Parser *p, Extent where, Node *left, Operator op, Node *right)
{
    Node *node = make_node(p, where, (Node){.kind = NODE_BINARY, .subject = left, .op = op, .value = right});
    if ((op == OP_ADD || op == OP_SUBTRACT) && !is_bare(right, NODE_EACH) && ends_in_open_pattern(left))
        add_hint(
            p->c, report_error(p->c, node->span, "this sum needs parentheses, to show what it applies to"),
            "write n d6 each (limit - 1) to change the score, or (n d6 each limit) - 1 to change the count");
    count_mixed_pool(p, node);
    return node;
}

Node *make_filtered_loop(Parser *p, Node *loop, Node *condition)
{
    if (loop->condition != NULL)
        add_hint(p->c, report_error(p->c, condition->span, "this loop has a \"where\" already"),
                 "join the two with \"and\"");
    loop->condition = condition;
    return loop;
}

Node *make_rounded(Parser *p, Extent where, Node *value, Rounding rounding)
{
    bool scales = value->op == OP_MULTIPLY || value->op == OP_DIVIDE || value->op == OP_PERCENT_OF;
    if (value->kind != NODE_BINARY || !scales || value->rounding != ROUND_UNSTATED)
        return make_node(p, where, (Node){.kind = NODE_ROUNDED, .value = value, .rounding = rounding});
    value->rounding = rounding;
    value->flags &= ~(uint32_t)FLAG_PARENTHESISED;
    return stretch(value, where);
}

Node *make_field(Parser *p, Extent where, Name name, Node *value, Node *initial, uint32_t flags)
{
    unless_a_range(p, value);
    return make_node(
        p, where, (Node){.kind = NODE_FIELD, .name = name, .value = value, .extra = initial, .flags = flags});
}

Node *made_secret(Node *node, Extent where)
{
    node->flags |= FLAG_SECRET;
    return stretch(node, where);
}

NodeList checked_entries(Parser *p, NodeList entries)
{
    for (size_t i = 1; i < entries.count; i++) {
        const Node *before = entries.items[i - 1], *entry = entries.items[i];
        if (before->kind == NODE_HAS_ENTRY && entry->kind == NODE_MEMBER && entry->name.quoted &&
            span_position(before->span).line == span_position(entry->span).line)
            add_hint(p->c, report_error(p->c, entry->span, "each special needs a \"has\" of its own"),
                     "write: has %s", span_text(p->c->arena, entry->name.span));
    }
    return entries;
}

Node *make_table(Parser *p, Extent where, Node table, Node *roll, NodeList lines)
{
    Arena *arena = p->c->arena;
    table.kind = NODE_TABLE;
    table.body = make_node(p, (Extent){where.last->partner, where.last}, (Node){.kind = NODE_BLOCK});
    EACH (Node, line, lines)
        if (line->kind == NODE_NEED)
            PUSH(arena, table.body->items, line);
    NodeList modifiers = {0};
    EACH (Node, line, lines) {
        if (line->kind == NODE_MODIFIER)
            PUSH(arena, modifiers, line);
        else if (line->kind == NODE_ROW)
            PUSH(arena, table.body->items, line);
    }
    if (roll != NULL || modifiers.count > 0) {
        table.value = node_new(arena, NODE_ROLL, roll != NULL ? roll->span : table.name.span);
        table.value->name = (Name){"roll", "roll", table.value->span, false};
        table.value->value = roll;
        table.value->items = modifiers;
    }
    return make_node(p, where, table);
}

Node *make_chart_row(Parser *p, Extent where, NodeList cells)
{
    if (cells.count > 0)
        return make_node(p, where, (Node){.kind = NODE_CHART_ROW, .items = cells});
    add_hint(p->c, report_error(p->c, span_of(where), "this row has no cells"), "write: | 5-7 | 1 |");
    return NULL;
}

static bool is_one_name(NodeList patterns)
{
    return patterns.count == 1 && is_bare(patterns.items[0], NODE_NAME);
}

Node *make_labelled(Parser *p, Extent where, NodeList patterns, Node *modifier)
{
    if (is_one_name(patterns))
        modifier->name = patterns.items[0]->name;
    else
        add_hint(
            p->c,
            report_error(p->c, modifier->span, "a row of a table says what happens, but this is a modifier"),
            "to give a number, write: result %s", span_text(p->c->arena, modifier->span));
    return stretch(modifier, where);
}

static bool is_patch_entry(const Node *line)
{
    return line->kind == NODE_MODIFIER || line->kind == NODE_OPTION || line->kind == NODE_ROW;
}

/* What follows an address is a list of entries or else a block. An entry headed by one name is an option. */
static void sort_patch(Parser *p, Node *amendment, Extent braces)
{
    NodeList lines = amendment->items;
    EACH (Node, line, lines) {
        if (line->kind == NODE_ROW && is_one_name(line->items)) {
            line->kind = NODE_OPTION;
            line->name = line->items.items[0]->name;
            line->items = (NodeList){0};
        }
        if (is_patch_entry(line) != is_patch_entry(lines.items[0]))
            report_error(p->c, line->span,
                         "these braces hold modifiers or options, or else statements, but not both");
    }
    if (lines.count == 0 || !is_patch_entry(lines.items[0])) {
        amendment->body = make_node(p, braces, (Node){.kind = NODE_BLOCK, .items = lines});
        amendment->items = (NodeList){0};
    }
}

Node *make_amendment(Parser *p, Extent where, const Token *verb, Node contents)
{
    contents.kind = verb->keyword->meaning;
    Node *amendment = make_node(p, where, contents), *subject = amendment->subject;
    if (subject->kind == NODE_ADDRESS && where.last->kind == '}')
        sort_patch(p, amendment, (Extent){where.last->partner, where.last});
    if (subject->kind != NODE_ADDRESS)
        subject->prose = verb->prose;
    if (amendment->kind == NODE_REPLACE)
        whole_declaration(p, subject);
    return amendment;
}

Node *named_by_path(Node *declaration)
{
    NodeList path = declaration->extra->items;
    declaration->name = path.items[path.count - 1]->name;
    return declaration;
}

Node *make_target(Parser *p, Extent where, const Token *kind_word, Node *address)
{
    const Keyword *keyword = kind_word->keyword;
    if (address != NULL && keyword->meaning == NODE_FIELDS && next_sense(keyword) != NULL)
        keyword = next_sense(keyword);
    Node *target = make_node(p, where, (Node){.kind = keyword->meaning, .extra = address});
    bool has_name = keyword->cue == BEFORE_NAME || target->kind == NODE_LET;
    bool has_path = target->kind == NODE_UNIT || target->kind == NODE_GROUP;
    /* Even a target whose name is missing has one, for the messages that follow. */
    if (target->kind == NODE_FIELDS || (has_name && address == NULL))
        target->name = name_of(p, kind_word);
    if (target->kind == NODE_EACH_TURN)
        target->name = (Name){"turn", "turn", target->span, false};
    if (has_name && address == NULL)
        report_error(p->c, target->span, "say which %s is meant", keyword->word);
    else if (address != NULL && !has_name)
        report_error(p->c, address->span, "no name follows \"%s\" here", keyword->word);
    else if (address != NULL && address->items.count > 1 && !has_path)
        add_hint(p->c, report_error(p->c, address->span, "the name of a %s has no dots", keyword->word),
                 "to remove a part of it, write: remove from %s NAME { ... }", keyword->word);
    else if (address != NULL)
        named_by_path(target);
    if (address != NULL && address->items.count == 1)
        target->extra = NULL;
    return target;
}

Node *make_key(Parser *p, Extent where, Node *value)
{
    size_t count = 1;
    const Node *part = value;
    for (; part->kind == NODE_DOT; part = part->subject)
        count++;
    if (count == 1 || part->kind != NODE_NAME)
        return value;
    NodeList path = {NEW_ARRAY(p->c->arena, Node *, count), count, count};
    for (part = value; count > 0; part = part->subject) {
        path.items[--count] = node_new(p->c->arena, NODE_NAME, part->name.span);
        path.items[count]->name = part->name;
    }
    return make_node(p, where, (Node){.kind = NODE_ADDRESS, .items = path});
}

Node *whole_declaration(Parser *p, Node *declaration)
{
    if (declaration->kind == NODE_TABLE && (declaration->value == NULL || declaration->value->value == NULL))
        add_hint(p->c, report_error(p->c, declaration->name.span, "say what dice this table is rolled on"),
                 "write: table %s() on 2d6 { ... }", span_text(p->c->arena, declaration->name.span));
    if (node_class(declaration) == CLASS_CALLABLE && declaration->items.count > 0 &&
        !declaration->name.quoted && strcmp(declaration->name.key, "d") == 0)
        add_hint(p->c, report_error(p->c, declaration->name.span, "d(n) is a die with n sides"),
                 "choose another name");
    return declaration;
}
