#include "resolve/restate.h"

#include <string.h>

/* `hits`, in `hits is 3`, `hits > 3` and `not hits`. */
static const Node *subject_of(const Node *condition)
{
    if (condition->kind == NODE_UNARY && condition->op == OP_NOT)
        return subject_of(condition->value);
    const bool compares =
        condition->kind == NODE_IS || condition->kind == NODE_IS_IN || condition->kind == NODE_HAS ||
        (condition->kind == NODE_BINARY &&
         (is_comparison(condition->op) || condition->op == OP_AND || condition->op == OP_OR));
    return compares ? subject_of(condition->subject) : condition;
}

static bool ask_the_same(const Node *a, const Node *b)
{
    if (a->kind == NODE_EXPECT && b->kind == NODE_EXPECT)
        return node_equal(subject_of(a->condition), subject_of(b->condition));
    return a->kind == NODE_ODDS && b->kind == NODE_ODDS && node_equal(a->value, b->value) &&
           node_equal(a->extra, b->extra);
}

static void gather_alike(Arena *arena, const Node *within, const Node *line, NodeList *found)
{
    for (Child child = {.parent = within}; next_child(&child);) {
        if (ask_the_same(child.node, line))
            PUSH(arena, *found, child.node);
        else if (!is_expression(child.node))
            gather_alike(arena, child.node, line, found);
    }
}

const char *lines_to_restate(Arena *arena, const Node *example, const Node *line)
{
    NodeList alike = {0};
    gather_alike(arena, example, line, &alike);
    Text text = {.arena = arena};
    EACH (Node, each, alike) {
        Node bare = *each;
        bare.items = (NodeList){0};
        bare.prose = NULL;
        const char *const written = node_text(arena, &bare);
        text_add(&text, text.length > 0 ? "; " : "");
        if (each->kind == NODE_ODDS)
            text_format(&text, "%.*s{ ... }", (int)strcspn(written, "{"), written);
        else
            text_add(&text, written);
    }
    return text_string(&text);
}

static void report_mismatch(Compilation *c, const Node *example, const Node *line, NodeList old)
{
    if (old.count == 0) {
        Diagnostic *const error = report_error(c, line->span, "the example asks nothing like this");
        add_note(c, error, example->name.span, "it is here");
        add_hint(c, error,
                 "copy one of its \"expect\" or \"odds\" lines and alter the answer, or write it all after "
                 "\"replace\"");
        return;
    }
    Diagnostic *const error =
        report_error(c, line->span, "the example asks this %zu time%s", old.count, old.count == 1 ? "" : "s");
    add_note(c, error, old.items[0]->span, "first here");
    add_hint(c, error, "give a line for each, in order");
}

const Node *restated(Compilation *c, const Node *example, const Node *given)
{
    Node *const copy = node_clone(c->arena, example);
    EACH (const Node, line, given->body->items) {
        NodeList old = {0}, newer = {0};
        gather_alike(c->arena, copy, line, &old);
        gather_alike(c->arena, given, line, &newer);
        if (old.count == 0 || old.count != newer.count) {
            report_mismatch(c, example, line, old);
            return NULL;
        }
        for (size_t i = 0; i < old.count; i++)
            *old.items[i] = *newer.items[i];
    }
    return copy;
}
