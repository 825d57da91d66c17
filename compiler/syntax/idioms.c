/* What wargamers write in a short way, which plain arithmetic would take for something else. The parser
 * spells each out, so that the flat text in a game's record holds none, and can be read to the letter. */
#include "parser.h"

enum { MOST_POOLS = 16, D66 = 66, D666 = 666 };

static bool is_bare_sum(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OP_ADD || node->op == OP_SUBTRACT) &&
           !has_flag(node, FLAG_PARENTHESISED);
}

static bool is_loose_pool(const Node *node)
{
    return node->kind == NODE_DICE && !has_flag(node, FLAG_PARENTHESISED);
}

/* Whether it gives the same each time that it is worked out. */
static bool is_plain_end(const Node *end)
{
    while (end != NULL && end->kind == NODE_DOT)
        end = end->subject;
    return end == NULL || end->kind == NODE_NAME || node_class(end) == CLASS_AMOUNT;
}

static bool is_plain_pattern(const Node *pattern)
{
    return pattern->kind == NODE_RANGE ? is_plain_end(pattern->subject) && is_plain_end(pattern->value)
                                       : is_plain_end(pattern);
}

static void count_pool(Parser *p, Node **pool, Node *pattern)
{
    Node *const each = node_new(p->c->arena, NODE_EACH, (*pool)->span);
    each->subject = *pool;
    each->value = pattern;
    each->flags = FLAG_PARENTHESISED;
    *pool = each;
}

/* Gives the pattern to every pool that stands before the last term of the sum. False if there are none. */
static bool share_pattern(Parser *p, Node *sum, Node *pattern)
{
    Node **pools[MOST_POOLS];
    size_t count = 0, terms = 0;
    bool only_adds_pools = true, has_more = true;
    for (Node *at = sum; has_more && terms < MOST_POOLS; at = at->subject, terms++) {
        has_more = is_bare_sum(at->subject);
        Node **const term = has_more ? &at->subject->value : &at->subject;
        only_adds_pools = only_adds_pools && at->op == OP_ADD && is_loose_pool(*term);
        if (is_loose_pool(*term))
            pools[count++] = term;
    }
    if (count > 0 && (has_more || !only_adds_pools || !is_plain_pattern(pattern)))
        add_hint(p->c, report_error(p->c, sum->span, "it is not clear which of these dice \"each\" counts"),
                 "write (2d6 each 5+) + (2d8 each 5+) to count both, or 2d6 + (2d8 each 5+) to add a total");
    else
        for (size_t i = 0; i < count; i++)
            count_pool(p, pools[i], pattern);
    return count > 0;
}

void count_mixed_pool(Parser *p, Node *sum)
{
    const Node *const last = sum->value;
    if (!p->c->reads_to_the_letter && is_bare_sum(sum) && last->kind == NODE_EACH &&
        !has_flag(last, FLAG_PARENTHESISED))
        share_pattern(p, sum, last->value);
}

Node *make_each(Parser *p, Extent where, Node *pool, Node *pattern)
{
    if (pool->kind != NODE_BINARY || pool->op != OP_ADD || !is_loose_pool(pool->value) ||
        !share_pattern(p, pool, pattern))
        return make_node(p, where, (Node){.kind = NODE_EACH, .subject = pool, .value = pattern});
    count_pool(p, &pool->value, pattern);
    return stretch(pool, where);
}

static bool is_bare_count(const Node *node)
{
    return literal_parts(node) != 0 && !has_flag(node, FLAG_PARENTHESISED);
}

static bool is_bare_length(const Node *node)
{
    return (node->kind == NODE_LENGTH || node->kind == NODE_CELLS) && !has_flag(node, FLAG_PARENTHESISED);
}

const Node *lone_length(const Node *product)
{
    if (product->kind != NODE_BINARY || product->op != OP_MULTIPLY)
        return NULL;
    if (is_bare_count(product->subject) && is_bare_length(product->value))
        return product->value;
    return is_bare_length(product->subject) && is_bare_count(product->value) ? product->subject : NULL;
}

Node *make_product(Parser *p, Extent where, Node *left, Operator op, const Token *sign, Node *right)
{
    Node *const product = make_binary(p, where, left, op, right);
    const Node *const length = lone_length(product);
    if (length != NULL && sign->span.source->text[sign->span.start] != '*')
        product->number = size_of_unit(p, length == left ? sign->previous : where.last);
    return product;
}

bool is_read_by_digits(int64_t sides)
{
    return sides == D66 || sides == D666;
}

static Node *whole_number(Parser *p, Extent where, int64_t number)
{
    return make_node(p, where, (Node){.kind = NODE_NUMBER, .number = number});
}

Node *make_digit_dice(Parser *p, Extent where, const Node *count, int64_t sides)
{
    if (count != NULL && (count->kind != NODE_NUMBER || count->number != 1))
        add_hint(p->c, report_error(p->c, span_of(where), "a d%d is thrown on its own", (int)sides),
                 "it is a die for each digit; for one die with so many sides, write d(%d)", (int)sides);
    Node *sum = NULL;
    for (int64_t place = sides == D66 ? 10 : 100; place > 0; place /= 10) {
        Node *digit = make_node(p, where, (Node){.kind = NODE_DICE, .value = whole_number(p, where, 6)});
        if (place > 1)
            digit = make_binary(p, where, digit, OP_MULTIPLY, whole_number(p, where, place));
        sum = sum != NULL ? make_binary(p, where, sum, OP_ADD, digit) : digit;
    }
    sum->flags |= FLAG_PARENTHESISED;
    return sum;
}
