/* Sorts the kinds of node and the operators into the classes that the stages ask about. */
#include "syntax/kinds.h"
#include "syntax/tree.h"

NodeClass node_class(const Node *node)
{
    switch (node->kind) {
    case HEADER_KINDS:
        return CLASS_HEADER;
    case IMPORT_KINDS:
        return CLASS_IMPORT;
    case THING_KINDS:
        return CLASS_THING;
    case ENTRY_KINDS:
        return CLASS_ENTRY;
    case PARTICULAR_KINDS:
        return CLASS_PARTICULAR;
    case CALLABLE_KINDS:
        return CLASS_CALLABLE;
    case BEHAVIOUR_KINDS:
        return CLASS_BEHAVIOUR;
    case EXAMPLE_KINDS:
        return CLASS_EXAMPLE;
    case HOOK_KINDS:
        return CLASS_HOOK;
    case PIECE_KINDS:
        return CLASS_PIECE;
    case AMENDMENT_KINDS:
        return CLASS_AMENDMENT;
    case STATEMENT_KINDS:
        return CLASS_STATEMENT;
    case AMOUNT_KINDS:
        return CLASS_AMOUNT;
    case OTHER_EXPRESSION_KINDS:
        break;
    }
    return CLASS_EXPRESSION;
}

bool is_declaration(const Node *node)
{
    const NodeClass class = node_class(node);
    return class == CLASS_THING || class == CLASS_PARTICULAR || class == CLASS_CALLABLE ||
           class == CLASS_BEHAVIOUR || class == CLASS_EXAMPLE || node->kind == NODE_LET;
}

bool is_for_the_computer(const Node *node)
{
    return node->kind == NODE_TACTICS || node->kind == NODE_PLAN;
}

bool is_limit(const Node *entry)
{
    return entry->kind == NODE_LIMIT || entry->kind == NODE_TOTAL || entry->kind == NODE_NEED;
}

bool is_exact_total(const Node *entry)
{
    return entry->kind == NODE_TOTAL && entry->value->kind != NODE_RANGE;
}

bool is_list_line(const Node *node)
{
    return node->kind == NODE_LIMIT || node->kind == NODE_OFFER;
}

bool is_arithmetic(Operator op)
{
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_PERCENT_OF;
}

bool acts_on_dice(Operator op)
{
    return op == OP_REROLL || op == OP_SUCCEED || op == OP_FAIL || op == OP_EXPLODE || op == OP_STEP_UP ||
           op == OP_STEP_DOWN;
}

bool is_ordering(Operator op)
{
    return op == OP_LESS || op == OP_LESS_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL;
}

bool is_comparison(Operator op)
{
    return is_ordering(op) || op == OP_EQUAL || op == OP_NOT_EQUAL;
}
