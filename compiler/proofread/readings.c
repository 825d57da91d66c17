/* Text that is read by the usual order of operators, but that its author may well have meant another way. */
#include "proofread/proofreader.h"

enum { THOUSANDS_DIGITS = 3 };

static bool is_bare(const Node *node, NodeKind kind)
{
    return node->kind == kind && !has_flag(node, FLAG_PARENTHESISED);
}

static bool counts_dice(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_EACH;
}

static void warn(Proofreader *p, Span span, const char *message, const char *hint)
{
    add_hint(p->c, report_warning(p->c, "two-readings", span, "%s", message), "%s", hint);
}

static void check_operator(Proofreader *p, const Node *node)
{
    const Node *const left = node->subject, *const right = node->value;
    if (is_arithmetic(node->op) && is_bare(right, NODE_EACH) && find_node(left, counts_dice, NULL) == NULL)
        warn(p, node->span, "this changes the count of successes, and not how many dice are thrown",
             "write (attacks + 1) d6 each 4+ for more dice, or attacks + (1 d6 each 4+) for more successes");
    if (node->op == OP_OR && is_bare(left, NODE_UNARY) && left->op == OP_NOT &&
        is_bare(left->value, right->kind) && !has_flag(right, FLAG_PARENTHESISED) &&
        (right->kind == NODE_NAME || right->kind == NODE_DOT))
        warn(p, node->span, "this \"not\" covers only what comes before the \"or\"",
             "write not (a or b) for neither, or (not a) or b");
}

static uint32_t length_of(const Node *node)
{
    return node->span.end - node->span.start;
}

static void check_commas(Proofreader *p, NodeList items)
{
    for (size_t i = 1; i < items.count; i++) {
        const Node *const a = items.items[i - 1], *const b = items.items[i];
        if (is_bare(a, NODE_NUMBER) && is_bare(b, NODE_NUMBER) && a->number != 0 &&
            a->span.source == b->span.source && a->span.end + 1 == b->span.start &&
            length_of(a) <= THOUSANDS_DIGITS && length_of(b) == THOUSANDS_DIGITS)
            warn(p, (Span){a->span.source, a->span.start, b->span.end}, "this is read as two numbers",
                 "write 1200 for one number, or put a space after the comma");
    }
}

static void check_within(Proofreader *p, const Node *node)
{
    if (node->kind == NODE_BINARY)
        check_operator(p, node);
    check_commas(p, node->items);
    for (Child child = {.parent = node}; next_child(&child);)
        check_within(p, child.node);
}

void check_readings(Proofreader *p)
{
    EACH (const Node, declaration, p->rules->resolved->declarations)
        check_within(p, declaration);
}
