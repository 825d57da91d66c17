/* Sorts the kinds of node and the operators into the classes that the stages ask about. */
#include "syntax/tree.h"

/* NOLINTNEXTLINE(readability-function-size): a new kind must not compile until it has a line here. */
NodeClass node_class(const Node *node)
{
    switch (node->kind) {
    case NODE_RULES:
    case NODE_VARIANT:
    case NODE_SCENARIO:
        return CLASS_HEADER;
    case NODE_USE:
    case NODE_PART:
        return CLASS_IMPORT;
    case NODE_FIELDS:
    case NODE_KIND:
    case NODE_DECK:
    case NODE_WEAPON:
    case NODE_TROOP:
    case NODE_TERRAIN:
    case NODE_AREA:
    case NODE_GRID:
    case NODE_SIDE:
    case NODE_GROUP:
    case NODE_UNIT:
        return CLASS_THING;
    case NODE_FIELD:
    case NODE_MEMBER:
    case NODE_HAS_ENTRY:
    case NODE_TOTAL:
    case NODE_UNITS_FROM:
        return CLASS_ENTRY;
    case NODE_DIE:
    case NODE_SETTING:
    case NODE_BOARD:
    case NODE_TURNS:
        return CLASS_PARTICULAR;
    case NODE_PROCEDURE:
    case NODE_TABLE:
    case NODE_CHART:
        return CLASS_CALLABLE;
    case NODE_EACH_TURN:
    case NODE_RULE:
    case NODE_SPECIAL:
    case NODE_TACTICS:
    case NODE_VICTORY:
        return CLASS_BEHAVIOUR;
    case NODE_EXAMPLE:
        return CLASS_EXAMPLE;
    case NODE_MODIFY:
    case NODE_BEFORE:
    case NODE_AFTER:
    case NODE_ALLOW:
    case NODE_FORBID:
    case NODE_IGNORE:
        return CLASS_HOOK;
    case NODE_PARAMETER:
    case NODE_ROW:
    case NODE_CHART_ROW:
    case NODE_MODIFIER:
    case NODE_SCORE:
    case NODE_TRY:
    case NODE_WINS:
    case NODE_SCORES:
    case NODE_ADDRESS:
        return CLASS_PIECE;
    case NODE_CHANGE:
    case NODE_ADD:
    case NODE_REPLACE:
    case NODE_DELETE:
    case NODE_DELETE_FROM:
        return CLASS_AMENDMENT;
    case NODE_BLOCK:
    case NODE_LET:
    case NODE_ROLL:
    case NODE_ASSIGN:
    case NODE_IF:
    case NODE_WHILE:
    case NODE_FOR:
    case NODE_REPEAT:
    case NODE_ON:
    case NODE_BREAK:
    case NODE_STOP:
    case NODE_RESULT:
    case NODE_NEED:
    case NODE_REMOVE:
    case NODE_GAINS:
    case NODE_CHOOSE:
    case NODE_OPTION:
    case NODE_PHASE:
    case NODE_SAY:
    case NODE_EXPECT:
    case NODE_GIVE_DICE:
    case NODE_GIVE_CHOICES:
    case NODE_ODDS:
    case NODE_CHANCE:
        return CLASS_STATEMENT;
    case NODE_NUMBER:
    case NODE_HALVES:
    case NODE_LENGTH:
    case NODE_CELLS:
    case NODE_ANGLE:
        return CLASS_AMOUNT;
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
    case NODE_DICE:
    case NODE_EACH:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ROUNDED:
    case NODE_RANGE:
    case NODE_IS:
    case NODE_IS_IN:
    case NODE_HAS:
    case NODE_CONDITIONAL:
    case NODE_QUERY:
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

bool is_arithmetic(Operator op)
{
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_PERCENT_OF;
}

bool is_ordering(Operator op)
{
    return op == OP_LESS || op == OP_LESS_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL;
}

bool is_comparison(Operator op)
{
    return is_ordering(op) || op == OP_EQUAL || op == OP_NOT_EQUAL;
}
