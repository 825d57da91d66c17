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

/* Whether any dice stand before the last term of the sum. They must be all that does. */
static bool has_earlier_pools(Parser *p, const Node *sum)
{
    size_t terms = 0;
    bool has_pools = false, only_adds_pools = true, has_more = true;
    for (const Node *at = sum; has_more && terms < MOST_POOLS; at = at->subject, terms++) {
        has_more = is_bare_sum(at->subject);
        const Node *const term = has_more ? at->subject->value : at->subject;
        only_adds_pools = only_adds_pools && at->op == OP_ADD && is_loose_pool(term);
        has_pools = has_pools || is_loose_pool(term);
    }
    if (has_pools && (has_more || !only_adds_pools))
        add_hint(p->c, report_error(p->c, sum->span, "it is not clear which of these dice \"each\" counts"),
                 "write (2d6 + 2d8) each 5+ to count both, or 2d6 + (2d8 each 5+) to add a total");
    return has_pools && !has_more && only_adds_pools;
}

void count_mixed_pool(Parser *p, Node *sum)
{
    const Node *const last = sum->value;
    if (p->c->reads_to_the_letter || !is_bare_sum(sum) || last->kind != NODE_EACH ||
        has_flag(last, FLAG_PARENTHESISED) || !has_earlier_pools(p, sum))
        return;
    Node *const pool = NEW(p->c->arena, Node);
    *pool = *sum;
    pool->value = last->subject;
    pool->span.end = last->subject->span.end;
    pool->flags = FLAG_PARENTHESISED;
    *sum = (Node){.kind = NODE_EACH, .span = sum->span, .subject = pool, .value = last->value};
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
