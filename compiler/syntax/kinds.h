/* The kinds of node in each class, as runs of labels: `case STATEMENT_KINDS:`. With them a switch passes over
 * the nodes that are not its business and needs no default, so the C compiler points to it when a kind is
 * added. */
#ifndef RAMROD_SYNTAX_KINDS_H
#define RAMROD_SYNTAX_KINDS_H

// clang-format off
#define HEADER_KINDS NODE_RULES: case NODE_VARIANT: case NODE_SCENARIO
#define IMPORT_KINDS NODE_USE: case NODE_PART
#define THING_KINDS NODE_FIELDS: case NODE_KIND: case NODE_DECK: case NODE_WEAPON: case NODE_TROOP: \
    case NODE_TERRAIN: case NODE_AREA: case NODE_GRID: case NODE_SIDE: case NODE_GROUP: case NODE_UNIT: \
    case NODE_ARMY
#define ENTRY_KINDS NODE_FIELD: case NODE_MEMBER: case NODE_HAS_ENTRY: case NODE_TOTAL: \
    case NODE_UNITS_FROM: case NODE_LIMIT: case NODE_OFFER
#define PARTICULAR_KINDS NODE_DIE: case NODE_SETTING: case NODE_BOARD: case NODE_TURNS
#define CALLABLE_KINDS NODE_PROCEDURE: case NODE_TABLE: case NODE_CHART
#define BEHAVIOUR_KINDS NODE_EACH_TURN: case NODE_RULE: case NODE_SPECIAL: case NODE_TACTICS: \
    case NODE_PLAN: case NODE_VICTORY
#define EXAMPLE_KINDS NODE_EXAMPLE
#define HOOK_KINDS NODE_MODIFY: case NODE_BEFORE: case NODE_AFTER: case NODE_ALLOW: case NODE_FORBID: \
    case NODE_IGNORE
#define PIECE_KINDS NODE_PARAMETER: case NODE_ROW: case NODE_CHART_ROW: case NODE_MODIFIER: \
    case NODE_SCORE: case NODE_TRY: case NODE_PLAN_LINE: case NODE_STEP: case NODE_WINS: \
    case NODE_SCORES: case NODE_COLUMN: case NODE_PICK: case NODE_ADDRESS: \
    case NODE_SORT_KEY
#define AMENDMENT_KINDS NODE_CHANGE: case NODE_ADD: case NODE_REPLACE: case NODE_RESTATE: case NODE_DELETE: \
    case NODE_DELETE_FROM
#define STATEMENT_KINDS NODE_BLOCK: case NODE_LET: case NODE_ROLL: case NODE_ASSIGN: case NODE_IF: \
    case NODE_WHILE: case NODE_FOR: case NODE_REPEAT: case NODE_ON: case NODE_BREAK: case NODE_STOP: \
    case NODE_RESULT: case NODE_NEED: case NODE_REMOVE: case NODE_GAINS: case NODE_CHOOSE: \
    case NODE_OPTION: case NODE_PHASE: case NODE_SAY: case NODE_EXPECT: case NODE_GIVE_DICE: \
    case NODE_GIVE_CHOICES: case NODE_ODDS: case NODE_CHANCE: case NODE_TOGETHER
#define AMOUNT_KINDS NODE_NUMBER: case NODE_HALVES: case NODE_DECIMAL: \
    case NODE_LENGTH: case NODE_CELLS: case NODE_ANGLE
#define OTHER_EXPRESSION_KINDS NODE_FLAG: case NODE_NONE: case NODE_BLANK: case NODE_NAME: case NODE_DOT: \
    case NODE_CALL: case NODE_ARGUMENT: case NODE_CAN: case NODE_POINT: case NODE_LIST: case NODE_DICE: \
    case NODE_EACH: case NODE_UNARY: case NODE_BINARY: case NODE_ROUNDED: case NODE_RANGE: case NODE_IS: \
    case NODE_IS_IN: case NODE_HAS: case NODE_CONDITIONAL: case NODE_QUERY

#define EXPRESSION_KINDS AMOUNT_KINDS: case OTHER_EXPRESSION_KINDS
/* All that is neither a statement nor an expression. */
#define OUTER_KINDS HEADER_KINDS: case IMPORT_KINDS: case THING_KINDS: case ENTRY_KINDS: \
    case PARTICULAR_KINDS: case CALLABLE_KINDS: case BEHAVIOUR_KINDS: case EXAMPLE_KINDS: case HOOK_KINDS: \
    case PIECE_KINDS: case AMENDMENT_KINDS
// clang-format on

#endif
