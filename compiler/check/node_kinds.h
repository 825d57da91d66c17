/* Runs of labels, as in `case STATEMENT_KINDS:`. With them a switch passes over the nodes that are not its
 * business and needs no default, so the C compiler points to it when a kind is added. */
#ifndef RAMROD_CHECK_NODE_KINDS_H
#define RAMROD_CHECK_NODE_KINDS_H

// clang-format off
#define OUTER_KINDS \
    NODE_RULES: case NODE_VARIANT: case NODE_SCENARIO: case NODE_USE: case NODE_PART: case NODE_FIELDS: \
    case NODE_KIND: case NODE_DECK: case NODE_WEAPON: case NODE_TROOP: case NODE_TERRAIN: case NODE_AREA: \
    case NODE_GRID: case NODE_SIDE: case NODE_GROUP: case NODE_UNIT: case NODE_FIELD: case NODE_MEMBER: \
    case NODE_HAS_ENTRY: case NODE_TOTAL: case NODE_UNITS_FROM: case NODE_DIE: case NODE_SETTING: \
    case NODE_BOARD: case NODE_TURNS: case NODE_PROCEDURE: case NODE_TABLE: case NODE_CHART: \
    case NODE_EACH_TURN: case NODE_RULE: case NODE_SPECIAL: case NODE_TACTICS: case NODE_VICTORY: \
    case NODE_EXAMPLE: case NODE_PARAMETER: case NODE_ROW: case NODE_CHART_ROW: case NODE_MODIFIER: \
    case NODE_MODIFY: case NODE_BEFORE: case NODE_AFTER: case NODE_ALLOW: case NODE_FORBID: \
    case NODE_IGNORE: case NODE_SCORE: case NODE_TRY: case NODE_WINS: case NODE_SCORES: case NODE_ADDRESS: \
    case NODE_CHANGE: case NODE_ADD: case NODE_REPLACE: case NODE_DELETE: case NODE_DELETE_FROM
#define STATEMENT_KINDS \
    NODE_BLOCK: case NODE_LET: case NODE_ROLL: case NODE_ASSIGN: case NODE_IF: case NODE_WHILE: \
    case NODE_FOR: case NODE_REPEAT: case NODE_ON: case NODE_BREAK: case NODE_STOP: case NODE_RESULT: \
    case NODE_NEED: case NODE_REMOVE: case NODE_GAINS: case NODE_CHOOSE: case NODE_OPTION: \
    case NODE_PHASE: case NODE_SAY: case NODE_EXPECT: case NODE_GIVE_DICE: case NODE_GIVE_CHOICES: \
    case NODE_ODDS: case NODE_CHANCE
#define EXPRESSION_KINDS \
    NODE_NUMBER: case NODE_HALVES: case NODE_LENGTH: case NODE_CELLS: case NODE_ANGLE: case NODE_FLAG: \
    case NODE_NONE: case NODE_BLANK: case NODE_NAME: case NODE_DOT: case NODE_CALL: case NODE_ARGUMENT: \
    case NODE_CAN: case NODE_POINT: case NODE_LIST: case NODE_DICE: case NODE_EACH: case NODE_UNARY: \
    case NODE_BINARY: case NODE_ROUNDED: case NODE_RANGE: case NODE_IS: case NODE_IS_IN: case NODE_HAS: \
    case NODE_CONDITIONAL: case NODE_QUERY
// clang-format on

#endif
