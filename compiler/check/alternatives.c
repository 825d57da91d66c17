/* Patterns as rule books word them: `1, 3 or 5`, `skill or less`, and a bare 6 among scores such as 4+. */
#include "check/dice.h"
#include "core/patterns.h"

#include <string.h>

static void gather_operands(Checker *k, const Node *node, Operator op, NodeList *operands)
{
    if (node->kind != NODE_BINARY || node->op != op) {
        PUSH(k->arena, *operands, (Node *)node);
        return;
    }
    gather_operands(k, node->subject, op, operands);
    gather_operands(k, node->value, op, operands);
}

NodeList operands_of(Checker *k, const Node *node, Operator op)
{
    NodeList operands = {0};
    gather_operands(k, node, op, &operands);
    return operands;
}

/* ---- Open ends ---- */

typedef enum { CLOSED, OPEN_BELOW, OPEN_ABOVE } Opening;

/* A member of that name can be meant only where a member is wanted. */
static Opening opening_of(Checker *k, const Node *word, Type of)
{
    static const struct {
        const char *word;
        Opening opening;
    } openings[] = {{"less", OPEN_BELOW},  {"fewer", OPEN_BELOW},  {"lower", OPEN_BELOW},
                    {"under", OPEN_BELOW}, {"below", OPEN_BELOW},  {"worse", OPEN_BELOW},
                    {"more", OPEN_ABOVE},  {"higher", OPEN_ABOVE}, {"greater", OPEN_ABOVE},
                    {"above", OPEN_ABOVE}, {"better", OPEN_ABOVE}};
    const char *const key = word->name.key;
    for (size_t i = 0; word->kind == NODE_NAME && i < COUNT_OF(openings); i++) {
        if (strcmp(key, openings[i].word) != 0)
            continue;
        const bool is_claimed =
            names_a_non_member(k, key) || (of.kind == RR_TYPE_MEMBER && table_get(&k->members, key) != NULL);
        return is_claimed ? CLOSED : openings[i].opening;
    }
    return CLOSED;
}

bool is_open_end(Checker *k, const Node *word, Type of)
{
    return opening_of(k, word, of) != CLOSED;
}

static Node *open_range(Checker *k, const Node *end, Opening opening, Span span)
{
    Node *const range = node_new(k->arena, NODE_RANGE, span);
    *(opening == OPEN_BELOW ? &range->value : &range->subject) = (Node *)end;
    return range;
}

NodeList with_open_ends(Checker *k, NodeList patterns, Type of)
{
    NodeList joined = {0};
    EACH (Node, pattern, patterns) {
        Node **const last = joined.count > 0 ? &joined.items[joined.count - 1] : NULL;
        if (last == NULL || (*last)->kind == NODE_RANGE || !is_open_end(k, pattern, of)) {
            PUSH(k->arena, joined, pattern);
            continue;
        }
        const char *const end = node_text(k->arena, *last);
        if (of.kind != RR_TYPE_MEMBER &&
            (strcmp(pattern->name.key, "better") == 0 || strcmp(pattern->name.key, "worse") == 0))
            reject(k, pattern, arena_format(k->arena, "write: %s or more, or %s or less", end, end),
                   "in some games high is good, and in others low");
        const Span span = {pattern->span.source, (*last)->span.start, pattern->span.end};
        *last = open_range(k, *last, opening_of(k, pattern, of), span);
    }
    return joined;
}

/* ---- Alternatives ---- */

bool joins_values(Checker *k, const Node *either, Type expected)
{
    const Node *first = either;
    while (first->subject->kind == NODE_BINARY && first->subject->op == OP_OR)
        first = first->subject;
    const Node *const value = first->subject;
    if (expected.kind == RR_TYPE_PATTERN || node_class(value) == CLASS_AMOUNT || value->kind == NODE_RANGE)
        return true;
    const bool is_operand = value->kind == NODE_NAME || value->kind == NODE_DOT || value->kind == NODE_CALL ||
                            (value->kind == NODE_BINARY && is_arithmetic(value->op));
    return is_operand && is_open_end(k, first->value, NO_TYPE);
}

static Expr *join(Checker *k, Expr *a, Expr *b, const Node *node)
{
    if (failed(a) || failed(b))
        return error_expr(k, node);
    Expr *joined = new_expr(k, EXPR_CONSTANT, a->type, node);
    const bool is_fixed = a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT;
    const bool is_sound =
        !is_fixed || rr_join_patterns(a->constant.pattern, b->constant.pattern, &joined->constant.pattern);
    const bool may_have_gaps = !is_fixed || !is_sound || rr_is_listed(joined->constant.pattern);
    if (!is_sound || (may_have_gaps && a->type.of != RR_TYPE_NUMBER))
        return reject(k, node, "ask with \"is\", as in: score is 11 or 33; or add up a count(...) for each",
                      "alternatives with a gap can be one pattern only if they are numbers from 0 to %d",
                      RR_MOST_LISTED);
    k->rules->has_listed_patterns |= may_have_gaps;
    return is_fixed ? joined : internal(k, "either_pattern", a, b, node);
}

Expr *check_alternatives(Checker *k, NodeList patterns, Type of, const Node *node)
{
    Expr *joined = NULL;
    const NodeList alternatives = with_open_ends(k, patterns, of);
    EACH (Node, alternative, alternatives) {
        if (of.kind == RR_TYPE_NOTHING) {
            const Expr *const first = check_value(k, alternative, NO_TYPE);
            of = first->type.kind == RR_TYPE_PATTERN ? (Type){.kind = first->type.of} : first->type;
            if (!is_amount(of))
                return failed(first) ? error_expr(k, node)
                                     : reject(k, alternative, NULL, "%s has no order, so it has no ranges",
                                              describe_type(k->arena, of));
        }
        Expr *const pattern = check_pattern(k, alternative, of);
        joined = joined == NULL ? pattern : join(k, joined, pattern, node);
    }
    return joined;
}

/* ---- Bare scores ---- */

/* With these there is nothing further on the usual dice, so both readings are one. */
static bool is_last_face(int64_t score, Opening opening)
{
    return opening == OPEN_BELOW ? score == 1 : score == 6 || score == 10 || score == 12 || score == 20;
}

static const Node *score_opened(Checker *k, const Node *number, Opening opening)
{
    Node *const range = open_range(k, number, opening == CLOSED ? OPEN_ABOVE : opening, number->span);
    if (opening == CLOSED)
        range->value = range->subject;
    else if (!is_last_face(number->number, opening))
        add_hint(k->c,
                 report_warning(k->c, "two-readings", number->span,
                                "this is read as %s, like the other scores", node_text(k->arena, range)),
                 "write %s to say so, or %d-%d for that face alone", node_text(k->arena, range),
                 (int)number->number, (int)number->number);
    return range;
}

const Node *as_score(Checker *k, const Node *node, const Node *model)
{
    if (node->kind != NODE_NUMBER || model == NULL)
        return node;
    return score_opened(k, node,
                        model->subject == NULL ? OPEN_BELOW
                        : model->value == NULL ? OPEN_ABOVE
                                               : CLOSED);
}

const Node *as_score_in_field(Checker *k, const Node *node, const Field *field)
{
    if (node == NULL || node->kind != NODE_NUMBER || field == NULL || field->type.kind != RR_TYPE_PATTERN ||
        field->type.of != RR_TYPE_NUMBER)
        return node;
    if (!is_known(field->initial))
        return field->node->value->kind == NODE_RANGE ? as_score(k, node, field->node->value)
                                                      : score_opened(k, node, OPEN_ABOVE);
    const RrPattern usual = field->initial->constant.pattern;
    return score_opened(k, node,
                        usual.low == -RR_LARGEST   ? OPEN_BELOW
                        : usual.high == RR_LARGEST ? OPEN_ABOVE
                                                   : CLOSED);
}
