/* The grammar. Most keywords are also good names: roles.c asks the parser which would fit, and chooses. */
%require "3.8"
%define api.prefix {syntax_}
%define api.token.prefix {T_}
%define api.pure full
%define api.push-pull push
%define api.value.type union
%define api.location.type {Extent}
%define lr.type ielr
%define parse.lac full
%define parse.lac.es-capacity-initial {YYMAXDEPTH}
%define parse.error custom
%locations
%parse-param {Parser *p}
%expect 0

%code requires {
#include "syntax/reader.h"

/* The stacks start at their full size, so that the parser's state is all that bison ever allocates. */
#define YYMAXDEPTH 10000
#define YYINITDEPTH YYMAXDEPTH
}

%code {
#include "ramrod_module.h"

#define YYLLOC_DEFAULT(whole, parts, count) \
    do { \
        (whole) = (Extent){NULL, NULL}; \
        for (int part = 1; part <= (count); part++) { \
            (whole).first = (whole).first != NULL ? (whole).first : YYRHSLOC(parts, part).first; \
            (whole).last = YYRHSLOC(parts, part).last != NULL ? YYRHSLOC(parts, part).last : (whole).last; \
        } \
    } while (0)

#define NODE(where, ...) make_node(p, where, (Node){.kind = __VA_ARGS__})
#define KIND(token) ((token)->keyword->meaning)
#define NO_ITEMS ((NodeList){0})
#define ONE(where, item) append(p, NO_ITEMS, where, item)

static void syntax_error(const Extent *where, Parser *p, const char *message);
}

%token END 0
/* The lexer's own, which never reach the grammar or fit nowhere in it. */
%token WORD QUOTED COMMENT RULING BAD
/* The driver's: one asks for a lone value, and one follows a mistake, at the end of its statement. */
%token LONE_VALUE RESUME
%token NEWLINE ADD_ASSIGN SUBTRACT_ASSIGN EQUAL NOT_EQUAL LESS_EQUAL GREATER_EQUAL
/* The signs of 5+ and 9-11, and the words of `4 or less`. */
%token OR_MORE DASH OR_LESS
%token <const Token *> NAME IMPLICIT_NAME NUMBER DIE UNIT_OF_MEASURE
%token AND CHOOSE EACH ELSE FOR FROM HAS IF IN IS LET NEED NO NONE NOT OR OVER REMOVE RESULT ROLL THEN TO
%token WHERE WHILE YES
%token RULES VARIANT SCENARIO USE PART OF USING
%token KIND DECK WEAPON TROOP TERRAIN AREA GRID SIDE GROUP UNIT TOTAL UNITS_FROM COLUMN EACH_TURN SET_OF
%token CUSTOM_DIE SETTING BOARD TURNS PROCEDURE TABLE CHART RULE SPECIAL TACTICS VICTORY EXAMPLE
%token MODIFY AS OVERRIDES REROLL AT_LEAST AT_MOST TRY EACH_SIDE WINS SCORES REMOVE_FROM
%token REPEAT ON BREAK STOP GAINS LOSES MAY ASK PHASE SAY EXPECT ODDS
%token PLAN HOLD ADVANCE WITHDRAW ATTACK SCREEN FOLLOW BY UNTIL
%token ARMY
/* A whole limit or option of an army list; see list_lines.c. */
%token LIST_LINE
%token SORTED_BY IN_ORDER HIGHEST_FIRST LOWEST_FIRST MORE_THAN LESS_THAN
%token SECRET TOGETHER
%token ALTERNATIVE PLURAL FOR_EACH FULL NATURAL ALWAYS SUCCEEDS FAILS EXPLODE ONCE TWICE TIMES STEP_UP STEP_DOWN
%token <const Token *> WHICH_DICE
%token <const Token *> WITHIN
%token UNLESS
%token CAN D UP_TO ROUNDED_UP ROUNDED_DOWN
/* Each of these stands for several words, and the keyword says which. */
%token <const Token *> FIELDS TRIGGER PERMISSION GIVE AMEND KIND_WORD ADDRESSED

%type <Name> name label
%type <Operator> comparator assigner scaler
%type <Rounding> rounding optional_rounding
%type <uint32_t> choose chooser lapse
%type <const Token *> measure
%type <Node *> gap top title declaration amendment amendable target key patch_line
%type <Node *> entry member has_entry unit group area board parent copies type parameter
%type <Node *> table_entry table_line row row_body chart_line cell hook_line hook as tactic victory_line victor
%type <Node *> modifier_line modifier operation overrides condition filter address long_address
%type <Node *> block block_line statement staging let need if else on_line option_line option chance_line
%type <Node *> name_node valued query argument value either both negation comparison range pattern
%type <Node *> sum product factor unary counted operand pool die postfix primary bracketed call literal
%type <Node *> plural alternatives amount counting on_dice explosions
%type <Operator> verdict stepping
%type <NodeList> tops keys patch entries optional_entries entry_lines members parameters parameter_list
%type <NodeList> optional_parameters table_lines patterns chart_lines cells hooks hook_lines tactics
%type <NodeList> victory_lines modifiers modifier_lines path block_lines on_lines option_lines chance_lines
%type <NodeList> values arguments plan_lines steps by waypoints
%type <NodeList> column_lines
%type <Node *> army column_line plan_side plan_line step until
%type <Node *> sorting sort_key
%type <NodeList> sort_keys
%type <uint32_t> direction
%type <Operator> ordering
%type <Node *> deck field
%type <int64_t> going aiming

/* In `n d6 each 4+` and `n d6 each 2 to 5`, the pattern takes all that it can. */
%precedence PLAIN_PATTERN
%precedence OR_MORE OR_LESS TO

%%

input
    : tops                                   { p->results = $1; }
    | LONE_VALUE valued line_end             { p->results = ONE(@2, $2); }
    ;
line_end: %empty | NEWLINE ;
stop: NEWLINE | ';' ;
separator: stop | ',' ;
/* Any line of a list may be empty, or may be a mistake that has been reported. */
gap
    : %empty                                 { $$ = NULL; }
    | error RESUME                           { $$ = NULL; yyerrok; }
    ;
name: NAME                                   { $$ = name_of(p, $1); } ;
name_node: name                              { $$ = NODE(@$, NODE_NAME, .name = $1); } ;
label: name ':'                              { $$ = $1; } ;

/* Files and variants. */

tops: top                                    { $$ = ONE(@1, $1); }
    | tops stop top                          { $$ = append(p, $1, @3, $3); }
    ;
top : gap | title | amendment
    | VARIANT name OF name_node              { $$ = NODE(@$, NODE_VARIANT, .name = $2, .value = $4); }
    | SCENARIO name USING name_node          { $$ = NODE(@$, NODE_SCENARIO, .name = $2, .value = $4); }
    | USE name                               { $$ = NODE(@$, NODE_USE, .name = $2); }
    | PART title                             { $$ = NODE(@$, NODE_PART, .subject = $2); }
    | PART VARIANT name                      { $$ = NODE(@$, NODE_PART, .subject = NODE(@3, NODE_VARIANT, .name = $3)); }
    | declaration                            { $$ = whole_declaration(p, $1); }
    ;
title
    : RULES name                             { $$ = NODE(@$, NODE_RULES, .name = $2); }
    | SCENARIO name                          { $$ = NODE(@$, NODE_SCENARIO, .name = $2); }
    ;
amendment
    : AMEND amendable                        { $$ = make_amendment(p, @$, $1, (Node){.subject = $2}); }
    | AMEND address '{' patch '}'            { $$ = make_amendment(p, @$, $1, (Node){.subject = $2, .items = $4}); }
    | AMEND address '=' valued               { $$ = make_amendment(p, @$, $1, (Node){.subject = $2, .value = $4}); }
    | AMEND address ':' value                { $$ = make_amendment(p, @$, $1, (Node){.subject = $2, .condition = $4}); }
    | REMOVE target                          { $$ = NODE(@$, NODE_DELETE, .subject = $2); }
    | REMOVE_FROM target '{' keys '}'        { $$ = NODE(@$, NODE_DELETE_FROM, .subject = $2, .items = $4); }
    ;
amendable
    : declaration
    | UNIT long_address parent copies optional_entries
        { $$ = named_by_path(NODE(@$, NODE_UNIT, .extra = $2, .subject = $3, .value = $4, .items = $5)); }
    | GROUP long_address optional_entries    { $$ = named_by_path(NODE(@$, NODE_GROUP, .extra = $2, .items = $3)); }
    ;
long_address: path '.' name_node             { $$ = NODE(@$, NODE_ADDRESS, .items = append(p, $1, @3, $3)); } ;
patch
    : patch_line                             { $$ = ONE(@1, $1); }
    | patch separator patch_line             { $$ = append(p, $1, @3, $3); }
    ;
patch_line
    : table_line | statement
    | name IF value ':' row_body             { $$ = NODE(@$, NODE_OPTION, .name = $1, .condition = $3, .body = $5); }
    ;
target
    : address
    | KIND_WORD                              { $$ = make_target(p, @$, $1, NULL); }
    | KIND_WORD address                      { $$ = make_target(p, @$, $1, $2); }
    ;
keys: key                                    { $$ = ONE(@1, $1); }
    | keys separator key                     { $$ = append(p, $1, @3, $3); }
    ;
key : gap | has_entry
    | LIST_LINE                              { $$ = read_list_line(p, @$); }
    | value                                  { $$ = make_key(p, @$, $1); }
    | ADDRESSED address                      { $$ = NODE(@$, KIND($1), .subject = $2); }
    ;

/* Declarations. */

declaration
    : FIELDS entries                         { $$ = NODE(@$, NODE_FIELDS, .name = name_of(p, $1), .items = $2); }
    | KIND name members                      { $$ = NODE(@$, NODE_KIND, .name = $2, .items = $3); }
    | KIND name entries                      { $$ = NODE(@$, NODE_KIND, .name = $2, .items = $3); }
    | deck
    | SECRET deck                            { $$ = made_secret($2, @$); }
    | SECRET group                           { $$ = made_secret($2, @$); }
    | SECRET unit                            { $$ = made_secret($2, @$); }
    | WEAPON name optional_entries           { $$ = NODE(@$, NODE_WEAPON, .name = $2, .items = $3); }
    | TROOP name parent optional_entries     { $$ = NODE(@$, NODE_TROOP, .name = $2, .subject = $3, .items = $4); }
    | TERRAIN name optional_entries          { $$ = NODE(@$, NODE_TERRAIN, .name = $2, .items = $3); }
    | GRID entries                           { $$ = NODE(@$, NODE_GRID, .items = $2); }
    | SIDE name optional_entries             { $$ = NODE(@$, NODE_SIDE, .name = $2, .items = $3); }
    | area | army | group | unit | board | let
    | CUSTOM_DIE label values                { $$ = NODE(@$, NODE_DIE, .name = $2, .items = $3); }
    | SETTING label value                    { $$ = NODE(@$, NODE_SETTING, .name = $2, .value = $3); }
    | TURNS ':' value                        { $$ = NODE(@$, NODE_TURNS, .value = $3); }
    | PROCEDURE name optional_parameters block
        { $$ = NODE(@$, NODE_PROCEDURE, .name = $2, .items = $3, .body = $4); }
    | PROCEDURE name optional_parameters '=' valued
        { $$ = NODE(@$, NODE_PROCEDURE, .name = $2, .items = $3, .value = $5); }
    | TABLE name optional_parameters ON value '{' table_lines '}'
        { $$ = make_table(p, @$, (Node){.name = $2, .items = $3}, $5, $7); }
    | TABLE name optional_parameters '{' table_lines '}'
        { $$ = make_table(p, @$, (Node){.name = $2, .items = $3}, NULL, $5); }
    | CHART name optional_parameters '{' chart_lines '}'
        { $$ = NODE(@$, NODE_CHART, .name = $2, .items = $3,
                    .body = NODE(((Extent){@4.first, @6.last}), NODE_BLOCK, .items = $5)); }
    | EACH_TURN block
        { $$ = NODE(@$, NODE_EACH_TURN, .name = {"turn", "turn", span_of(@1), false}, .body = $2); }
    | RULE name hooks                        { $$ = NODE(@$, NODE_RULE, .name = $2, .items = $3); }
    | SPECIAL name                           { $$ = NODE(@$, NODE_SPECIAL, .name = $2); }
    | SPECIAL name as hooks                  { $$ = NODE(@$, NODE_SPECIAL, .name = $2, .extra = $3, .items = $4); }
    | TACTICS name parent '{' tactics '}'    { $$ = NODE(@$, NODE_TACTICS, .name = $2, .subject = $3, .items = $5); }
    | PLAN name plan_side '{' plan_lines '}' { $$ = NODE(@$, NODE_PLAN, .name = $2, .subject = $3, .items = $5); }
    | VICTORY '{' victory_lines '}'          { $$ = NODE(@$, NODE_VICTORY, .items = $3); }
    | EXAMPLE name block                     { $$ = NODE(@$, NODE_EXAMPLE, .name = $2, .body = $3); }
    ;
deck: DECK name members                      { $$ = NODE(@$, NODE_DECK, .name = $2, .items = $3); }
    | DECK name entries                      { $$ = NODE(@$, NODE_DECK, .name = $2, .items = $3); }
    ;
area: AREA name parent entries               { $$ = NODE(@$, NODE_AREA, .name = $2, .subject = $3, .items = $4); } ;
army: ARMY name optional_entries             { $$ = NODE(@$, NODE_ARMY, .name = $2, .items = $3); } ;
group: GROUP name optional_entries           { $$ = NODE(@$, NODE_GROUP, .name = $2, .items = $3); } ;
unit: UNIT name parent copies optional_entries
        { $$ = NODE(@$, NODE_UNIT, .name = $2, .subject = $3, .value = $4, .items = $5); } ;
board: BOARD ':' value                       { $$ = NODE(@$, NODE_BOARD, .value = $3); } ;
parent: %empty { $$ = NULL; } | ':' name_node { $$ = $2; } ;
copies: %empty { $$ = NULL; } | '*' sum { $$ = $2; } ;

optional_entries: %empty { $$ = NO_ITEMS; } | entries ;
entries: '{' entry_lines '}'                 { $$ = checked_entries(p, $2); } ;
entry_lines
    : entry                                  { $$ = ONE(@1, $1); }
    | entry_lines separator entry            { $$ = append(p, $1, @3, $3); }
    ;
entry
    : gap | member | has_entry | group | unit | army | need
    | LIST_LINE                              { $$ = read_list_line(p, @$); }
    | field
    | SECRET field                           { $$ = made_secret($2, @$); }
    | SECRET group                           { $$ = made_secret($2, @$); }
    | SECRET unit                            { $$ = made_secret($2, @$); }
    | TOTAL label value                      { $$ = NODE(@$, NODE_TOTAL, .name = $2, .value = $3); }
    | TOTAL label AT_MOST sum                { $$ = NODE(@$, NODE_TOTAL, .name = $2, .value = NODE(@4, NODE_RANGE, .value = $4)); }
    | TOTAL label AT_LEAST sum               { $$ = NODE(@$, NODE_TOTAL, .name = $2, .value = NODE(@4, NODE_RANGE, .subject = $4)); }
    | UNITS_FROM name                        { $$ = NODE(@$, NODE_UNITS_FROM, .name = $2); }
    | UNITS_FROM name '{' column_lines '}'   { $$ = NODE(@$, NODE_UNITS_FROM, .name = $2, .items = $4); }
    ;
field
    : label value lapse                      { $$ = make_field(p, @$, $1, $2, NULL, $3); }
    | label type '=' value lapse             { $$ = make_field(p, @$, $1, $2, $4, $5); }
    | label SET_OF name lapse
        { $$ = make_field(p, @$, $1, NODE(@3, NODE_NAME, .name = $3, .flags = FLAG_SET_OF), NULL, $4); }
    ;
column_lines
    : column_line                            { $$ = ONE(@1, $1); }
    | column_lines separator column_line     { $$ = append(p, $1, @3, $3); }
    ;
column_line
    : gap
    | COLUMN name IS name_node               { $$ = NODE(@$, NODE_COLUMN, .name = $2, .value = $4); }
    | COLUMN name IS IN name_node            { $$ = NODE(@$, NODE_COLUMN, .name = $2, .extra = $5); }
    | COLUMN name IS name_node IN name_node  { $$ = NODE(@$, NODE_COLUMN, .name = $2, .value = $4, .extra = $6); }
    ;
lapse: %empty { $$ = 0; } | EACH_TURN { $$ = FLAG_EACH_TURN; } ;
has_entry
    : HAS name                               { $$ = NODE(@$, NODE_HAS_ENTRY, .name = $2); }
    | HAS NO name                            { $$ = NODE(@$, NODE_HAS_ENTRY, .name = $3, .flags = FLAG_NEGATED); }
    ;
members
    : ':' member                             { $$ = ONE(@2, $2); }
    | members ',' member                     { $$ = append(p, $1, @3, $3); }
    ;
member: name copies optional_entries         { $$ = NODE(@$, NODE_MEMBER, .name = $1, .value = $2, .items = $3); } ;

optional_parameters: %empty { $$ = NO_ITEMS; } | parameters ;
parameters
    : '(' ')'                                { $$ = NO_ITEMS; }
    | '(' parameter_list last_comma ')'      { $$ = $2; }
    ;
last_comma: %empty | ',' ;
parameter_list
    : parameter                              { $$ = ONE(@1, $1); }
    | parameter_list ',' parameter           { $$ = append(p, $1, @3, $3); }
    ;
parameter
    : name ':' type                          { $$ = NODE(@$, NODE_PARAMETER, .name = $1, .subject = $3); }
    | name ':' type '=' value                { $$ = NODE(@$, NODE_PARAMETER, .name = $1, .subject = $3, .value = $5); }
    ;
type: name_node
    | SET_OF name                            { $$ = NODE(@$, NODE_NAME, .name = $2, .flags = FLAG_SET_OF); }
    ;

table_lines
    : table_entry                            { $$ = ONE(@1, $1); }
    | table_lines separator table_entry      { $$ = append(p, $1, @3, $3); }
    ;
table_entry: table_line | need ;
table_line
    : gap | row | modifier
    | patterns ':' modifier                  { $$ = make_labelled(p, @$, $1, $3); }
    ;
row : patterns ':' row_body                  { $$ = NODE(@$, NODE_ROW, .items = $1, .body = $3); } ;
row_body
    : block
    | statement                              { $$ = NODE(@$, NODE_BLOCK, .items = ONE(@1, $1)); }
    ;
patterns
    : pattern                                { $$ = append(p, NO_ITEMS, (Extent){0}, $1); }
    | patterns OR pattern                    { $$ = append(p, $1, @3, $3); }
    ;
chart_lines
    : chart_line                             { $$ = ONE(@1, $1); }
    | chart_lines stop chart_line            { $$ = append(p, $1, @3, $3); }
    ;
chart_line
    : gap
    | cells                                  { $$ = make_chart_row(p, @$, $1); }
    ;
cells
    : '|'                                    { $$ = NO_ITEMS; }
    | cells '|'                              { $$ = append(p, $1, @2, NODE(@2, NODE_BLANK)); }
    | cells cell '|'                         { $$ = append(p, $1, @2, $2); }
    ;
cell: value                                  { $$ = unless_a_range(p, $1); }
    | '-'                                    { $$ = NODE(@$, NODE_NONE); }
    ;

hooks: '{' hook_lines '}'                    { $$ = $2; } ;
hook_lines
    : hook_line                              { $$ = ONE(@1, $1); }
    | hook_lines separator hook_line         { $$ = append(p, $1, @3, $3); }
    ;
hook_line
    : gap | hook
    | label hook                             { $$ = stretch($2, @$); $$->name = $1; }
    ;
hook: MODIFY address as modifier             { $$ = NODE(@$, NODE_MODIFY, .subject = $2, .extra = $3, .value = $4); }
    | TRIGGER address as condition block     { $$ = NODE(@$, KIND($1), .subject = $2, .extra = $3, .condition = $4, .body = $5); }
    | PERMISSION address as condition        { $$ = NODE(@$, KIND($1), .subject = $2, .extra = $3, .condition = $4); }
    ;
as  : %empty { $$ = NULL; } | AS name_node { $$ = $2; } ;
address: path                                { $$ = NODE(@$, NODE_ADDRESS, .items = $1); } ;
path: name_node                              { $$ = append(p, NO_ITEMS, (Extent){0}, $1); }
    | path '.' name_node                     { $$ = append(p, $1, @3, $3); }
    ;

tactics
    : tactic                                 { $$ = ONE(@1, $1); }
    | tactics separator tactic               { $$ = append(p, $1, @3, $3); }
    ;
tactic
    : gap
    | address ':' value condition modifiers  { $$ = NODE(@$, NODE_SCORE, .subject = $1, .value = $3, .condition = $4, .items = $5); }
    | TRY address ':' valued                 { $$ = NODE(@$, NODE_TRY, .subject = $2, .value = $4); }
    ;
victory_lines
    : victory_line                           { $$ = ONE(@1, $1); }
    | victory_lines separator victory_line   { $$ = append(p, $1, @3, $3); }
    ;
victory_line
    : gap
    | label victor WINS IF value             { $$ = NODE(@$, NODE_WINS, .name = $1, .subject = $2, .condition = $5); }
    | label victor SCORES value condition    { $$ = NODE(@$, NODE_SCORES, .name = $1, .subject = $2, .value = $4, .condition = $5); }
    | label victor SCORES value FOR_EACH counting condition
        { $6->subject = $4;
          $$ = NODE(@$, NODE_SCORES, .name = $1, .subject = $2, .value = stretch($6, (Extent){@4.first, @6.last}), .condition = $7); }
    ;
victor: postfix | EACH_SIDE                  { $$ = NULL; } ;

/* Plans. */

plan_side: %empty { $$ = NULL; } | FOR name_node { $$ = $2; } ;
plan_lines
    : plan_line                              { $$ = ONE(@1, $1); }
    | plan_lines separator plan_line         { $$ = append(p, $1, @3, $3); }
    ;
plan_line
    : gap
    | address ':' steps condition            { $$ = NODE(@$, NODE_PLAN_LINE, .subject = $1, .items = $3, .condition = $4); }
    ;
steps
    : step                                   { $$ = append(p, NO_ITEMS, (Extent){0}, $1); }
    | steps THEN step                        { $$ = append(p, $1, @3, $3); }
    ;
step: HOLD until                             { $$ = NODE(@$, NODE_STEP, .number = RR_PLAN_HOLD, .condition = $2); }
    | going by TO postfix until              { $$ = NODE(@$, NODE_STEP, .number = $1, .items = $2, .value = $4, .condition = $5); }
    | aiming postfix until                   { $$ = NODE(@$, NODE_STEP, .number = $1, .value = $2, .condition = $3); }
    ;
going: ADVANCE { $$ = RR_PLAN_ADVANCE; } | WITHDRAW { $$ = RR_PLAN_WITHDRAW; } ;
aiming: ATTACK { $$ = RR_PLAN_ATTACK; } | SCREEN { $$ = RR_PLAN_SCREEN; } | FOLLOW { $$ = RR_PLAN_FOLLOW; } ;
by  : %empty { $$ = NO_ITEMS; } | BY waypoints { $$ = $2; } ;
waypoints
    : postfix                                { $$ = ONE(@1, $1); }
    | waypoints ',' postfix                  { $$ = append(p, $1, @3, $3); }
    | waypoints AND postfix                  { $$ = append(p, $1, @3, $3); }
    ;
until: %empty { $$ = NULL; } | UNTIL value { $$ = $2; } ;

/* Modifiers. */

modifiers: %empty { $$ = NO_ITEMS; } | '{' modifier_lines '}' { $$ = $2; } ;
modifier_lines
    : modifier_line                          { $$ = ONE(@1, $1); }
    | modifier_lines separator modifier_line { $$ = append(p, $1, @3, $3); }
    ;
modifier_line
    : gap | modifier
    | label modifier                         { $$ = stretch($2, @$); $$->name = $1; }
    ;
modifier: operation overrides condition      { $$ = stretch($1, @$); $$->extra = $2; $$->condition = $3; } ;
operation
    : '+' amount                             { $$ = NODE(@$, NODE_MODIFIER, .op = OP_ADD, .value = $2); }
    | '-' amount                             { $$ = NODE(@$, NODE_MODIFIER, .op = OP_SUBTRACT, .value = $2); }
    | scaler operand optional_rounding       { $$ = NODE(@$, NODE_MODIFIER, .op = $1, .value = $2, .rounding = $3); }
    | AT_LEAST operand                       { $$ = NODE(@$, NODE_MODIFIER, .op = OP_AT_LEAST, .value = $2); }
    | AT_MOST operand                        { $$ = NODE(@$, NODE_MODIFIER, .op = OP_AT_MOST, .value = $2); }
    | '=' alternatives                       { $$ = NODE(@$, NODE_MODIFIER, .op = OP_SET, .value = $2); }
    | on_dice
    ;
on_dice
    : REROLL alternatives                    { $$ = NODE(@$, NODE_MODIFIER, .op = OP_REROLL, .value = $2); }
    | REROLL operand WHICH_DICE
        { $$ = NODE(@$, NODE_MODIFIER, .op = OP_REROLL, .subject = $2, .value = NODE(@3, NODE_NAME, .name = name_of(p, $3))); }
    | REROLL UP_TO operand WHICH_DICE
        { $$ = NODE(@$, NODE_MODIFIER, .op = OP_REROLL, .subject = $3, .value = NODE(@4, NODE_NAME, .name = name_of(p, $4))); }
    | REROLL AT_MOST operand WHICH_DICE
        { $$ = NODE(@$, NODE_MODIFIER, .op = OP_REROLL, .subject = $3, .value = NODE(@4, NODE_NAME, .name = name_of(p, $4))); }
    | NATURAL alternatives always verdict    { $$ = NODE(@$, NODE_MODIFIER, .op = $4, .value = $2); }
    | EXPLODE explosions                     { $$ = NODE(@$, NODE_MODIFIER, .op = OP_EXPLODE, .subject = $2, .value = NODE(@1, NODE_BLANK)); }
    | EXPLODE operand TIMES                  { $$ = NODE(@$, NODE_MODIFIER, .op = OP_EXPLODE, .subject = $2, .value = NODE(@1, NODE_BLANK)); }
    | EXPLODE alternatives explosions        { $$ = NODE(@$, NODE_MODIFIER, .op = OP_EXPLODE, .subject = $3, .value = $2); }
    | EXPLODE ON alternatives explosions     { $$ = NODE(@$, NODE_MODIFIER, .op = OP_EXPLODE, .subject = $4, .value = $3); }
    | stepping                               { $$ = NODE(@$, NODE_MODIFIER, .op = $1, .value = NODE(@1, NODE_NUMBER, .number = 1)); }
    | stepping amount                        { $$ = NODE(@$, NODE_MODIFIER, .op = $1, .value = $2); }
    ;
always: %empty | ALWAYS ;
verdict: SUCCEEDS { $$ = OP_SUCCEED; } | FAILS { $$ = OP_FAIL; } ;
stepping: STEP_UP { $$ = OP_STEP_UP; } | STEP_DOWN { $$ = OP_STEP_DOWN; } ;
explosions
    : %empty                                 { $$ = NULL; }
    | ONCE                                   { $$ = NODE(@$, NODE_NUMBER, .number = 1); }
    | TWICE                                  { $$ = NODE(@$, NODE_NUMBER, .number = 2); }
    | AT_MOST operand TIMES                  { $$ = $2; }
    | UP_TO operand TIMES                    { $$ = $2; }
    ;
amount
    : operand
    | operand FOR_EACH counting              { $$ = stretch($3, @$); $$->subject = $1; }
    ;
/* What follows `for each`, in a node that still lacks its subject. */
counting
    : postfix                                { $$ = NODE(@$, NODE_BINARY, .op = OP_FOR_EACH, .value = $1); }
    | OF postfix                             { $$ = NODE(@$, NODE_BINARY, .op = OP_FOR_EACH, .value = $2); }
    | literal of postfix                     { $$ = NODE(@$, NODE_BINARY, .op = OP_FOR_EACH, .extra = $1, .value = $3); }
    | FULL literal of postfix                { $$ = NODE(@$, NODE_BINARY, .op = OP_FOR_EACH, .extra = $2, .value = $4); }
    | name IN value filter
        { $$ = NODE(@$, NODE_BINARY, .op = OP_FOR_EACH, .value = NODE(@$, NODE_QUERY, .name = $1, .value = $3, .condition = $4)); }
    ;
of  : %empty | OF ;
overrides: %empty { $$ = NULL; } | OVERRIDES name_node { $$ = $2; } ;
condition
    : %empty                                 { $$ = NULL; }
    | IF value                               { $$ = $2; }
    | UNLESS value                           { $$ = make_exception(p, @$, $2); }
    ;

/* Statements. */

block: '{' block_lines '}'                   { $$ = NODE(@$, NODE_BLOCK, .items = $2); } ;
block_lines
    : block_line                             { $$ = ONE(@1, $1); }
    | block_lines stop block_line            { $$ = append(p, $1, @3, $3); }
    ;
block_line: gap | statement | staging ;
statement
    : postfix | let | need | if
    | ROLL name '=' value modifiers          { $$ = NODE(@$, NODE_ROLL, .name = $2, .value = $4, .items = $5); }
    | postfix assigner valued                { $$ = NODE(@$, NODE_ASSIGN, .subject = $1, .op = $2, .value = $3); }
    | WHILE value block                      { $$ = NODE(@$, NODE_WHILE, .condition = $2, .body = $3); }
    | FOR name IN value filter block         { $$ = NODE(@$, NODE_FOR, .name = $2, .value = $4, .condition = $5, .body = $6); }
    | FOR name IN value filter sorting block
        { $$ = NODE(@$, NODE_FOR, .name = $2, .value = $4, .condition = $5, .extra = $6, .body = $7); }
    | FOR name IN value filter sorting WHERE value block
        { $$ = make_filtered_loop(p, NODE(@$, NODE_FOR, .name = $2, .value = $4, .condition = $5, .extra = $6, .body = $9), $8); }
    | REPEAT value block                     { $$ = NODE(@$, NODE_REPEAT, .value = $2, .body = $3); }
    | ON value '{' on_lines '}' else         { $$ = NODE(@$, NODE_ON, .value = $2, .items = $4, .otherwise = $6); }
    | BREAK                                  { $$ = NODE(@$, NODE_BREAK); }
    | STOP                                   { $$ = NODE(@$, NODE_STOP); }
    | RESULT valued                          { $$ = NODE(@$, NODE_RESULT, .value = $2); }
    | REMOVE value                           { $$ = NODE(@$, NODE_REMOVE, .value = $2); }
    | postfix GAINS name                     { $$ = NODE(@$, NODE_GAINS, .subject = $1, .name = $3); }
    | postfix LOSES name                     { $$ = NODE(@$, NODE_GAINS, .subject = $1, .name = $3, .flags = FLAG_NEGATED); }
    | choose name FOR value FROM value filter else
        { $$ = NODE(@$, NODE_CHOOSE, .flags = $1, .name = $2, .subject = $4, .value = $6, .condition = $7, .otherwise = $8); }
    | choose name FOR value FROM value filter block else
        { $$ = NODE(@$, NODE_CHOOSE, .flags = $1, .name = $2, .subject = $4, .value = $6, .condition = $7, .body = $8,
                    .otherwise = $9); }
    | choose name FOR value '{' option_lines '}' else
        { $$ = NODE(@$, NODE_CHOOSE, .flags = $1, .name = $2, .subject = $4, .items = $6, .otherwise = $8); }
    | PHASE name block                       { $$ = NODE(@$, NODE_PHASE, .name = $2, .body = $3); }
    | TOGETHER block                         { $$ = NODE(@$, NODE_TOGETHER, .body = $2); }
    | SAY name                               { $$ = NODE(@$, NODE_SAY, .name = $2); }
    ;
let : LET name '=' valued modifiers          { $$ = NODE(@$, NODE_LET, .name = $2, .value = $4, .items = $5); }
    | LET name ':' type '=' valued modifiers { $$ = NODE(@$, NODE_LET, .name = $2, .subject = $4, .value = $6, .items = $7); }
    ;
need: NEED value                             { $$ = NODE(@$, NODE_NEED, .condition = $2); }
    | NEED label value                       { $$ = NODE(@$, NODE_NEED, .name = $2, .condition = $3); }
    ;
if  : IF value block else                    { $$ = NODE(@$, NODE_IF, .condition = $2, .body = $3, .otherwise = $4); } ;
else: %empty { $$ = NULL; } | ELSE block { $$ = $2; } | ELSE if { $$ = $2; } ;
filter: %empty { $$ = NULL; } | WHERE value { $$ = $2; } ;
sorting: sorted_by sort_keys                 { $$ = NODE(@$, NODE_LIST, .items = $2); } ;
sorted_by: SORTED_BY | IN_ORDER OF ;
sort_keys
    : sort_key                               { $$ = append(p, NO_ITEMS, (Extent){0}, $1); }
    | sort_keys then_by sort_key             { $$ = append(p, $1, (Extent){0}, $3); }
    | sort_keys ',' direction                { $$ = $1; $$.items[$$.count - 1]->flags = $3; }
    ;
then_by: ',' | THEN | THEN BY | ',' THEN | ',' THEN BY ;
sort_key
    : value                                  { $$ = NODE(@$, NODE_SORT_KEY, .value = $1); }
    | value direction                        { $$ = NODE(@$, NODE_SORT_KEY, .value = $1, .flags = $2); }
    ;
direction: HIGHEST_FIRST { $$ = FLAG_NEGATED; } | LOWEST_FIRST { $$ = 0; } ;
assigner: '=' { $$ = OP_SET; } | ADD_ASSIGN { $$ = OP_ADD; } | SUBTRACT_ASSIGN { $$ = OP_SUBTRACT; } ;
choose: chooser | MAY chooser { $$ = $2 | FLAG_MAY; } ;
chooser: CHOOSE { $$ = 0; } | ASK { $$ = FLAG_ASK; } ;
on_lines
    : on_line                                { $$ = ONE(@1, $1); }
    | on_lines separator on_line             { $$ = append(p, $1, @3, $3); }
    ;
on_line: gap | row ;
option_lines
    : option_line                            { $$ = ONE(@1, $1); }
    | option_lines separator option_line     { $$ = append(p, $1, @3, $3); }
    ;
option_line: gap | option ;
option: name condition ':' row_body          { $$ = NODE(@$, NODE_OPTION, .name = $1, .condition = $2, .body = $4); } ;

/* What only an example may say. */
staging
    : unit | group | area | board
    | EXPECT value                           { $$ = NODE(@$, NODE_EXPECT, .condition = $2); }
    | GIVE values                            { $$ = NODE(@$, KIND($1), .items = $2); }
    | ODDS value '{' chance_lines '}'        { $$ = NODE(@$, NODE_ODDS, .value = $2, .items = $4); }
    | ODDS value OF value '{' chance_lines '}' { $$ = NODE(@$, NODE_ODDS, .value = $2, .extra = $4, .items = $6); }
    ;
chance_lines
    : chance_line                            { $$ = ONE(@1, $1); }
    | chance_lines separator chance_line     { $$ = append(p, $1, @3, $3); }
    ;
chance_line
    : gap
    | value ':' NUMBER                       { $$ = make_chance(p, $1, @$, $3, NULL); }
    | value ':' '-' NUMBER                   { $$ = make_chance(p, $1, @$, $4, NULL); }
    | value ':' '-' NUMBER '/' NUMBER        { $$ = make_chance(p, $1, @$, $4, $6); }
    | value ':' NUMBER '/' NUMBER            { $$ = make_chance(p, $1, @$, $3, $5); }
    ;

/* Values, from the loosest to the tightest. */

valued: value | query ;
query
    : name IN value filter                   { $$ = NODE(@$, NODE_QUERY, .name = $1, .value = $3, .condition = $4); }
    | value FOR name IN value filter         { $$ = NODE(@$, NODE_QUERY, .extra = $1, .name = $3, .value = $5, .condition = $6); }
    ;
value
    : either
    | IF value THEN value ELSE value         { $$ = NODE(@$, NODE_CONDITIONAL, .condition = $2, .value = $4, .otherwise = $6); }
    ;
either: both | either OR both                { $$ = make_binary(p, @$, $1, OP_OR, $3); } ;
both: negation | both AND negation           { $$ = make_binary(p, @$, $1, OP_AND, $3); } ;
negation: comparison | NOT negation          { $$ = NODE(@$, NODE_UNARY, .op = OP_NOT, .value = $2); } ;
comparison
    : sum | range
    | sum comparator sum                     { $$ = make_binary(p, @$, $1, $2, $3); }
    | sum IS pattern                         { $$ = NODE(@$, NODE_IS, .subject = $1, .value = $3); }
    | sum IS NOT pattern                     { $$ = NODE(@$, NODE_IS, .subject = $1, .value = $4, .flags = FLAG_NEGATED); }
    | sum ordering sum                       { $$ = make_binary(p, @$, $1, $2, $3); }
    | sum IS ordering sum                    { $$ = make_binary(p, @$, $1, $3, $4); }
    | sum IS NOT ordering sum                { $$ = NODE(@$, NODE_UNARY, .op = OP_NOT, .value = make_binary(p, @$, $1, $4, $5)); }
    | sum IS IN sum                          { $$ = NODE(@$, NODE_IS_IN, .subject = $1, .value = $4); }
    | sum IS NOT IN sum                      { $$ = NODE(@$, NODE_IS_IN, .subject = $1, .value = $5, .flags = FLAG_NEGATED); }
    | sum IS WITHIN sum OF sum               { $$ = make_within(p, @$, $1, $3, $4, $6); }
    | sum IS NOT WITHIN sum OF sum           { $$ = make_within(p, @$, $1, $4, $5, $7); $$->op = OP_GREATER; }
    | sum HAS name                           { $$ = NODE(@$, NODE_HAS, .subject = $1, .name = $3); }
    | sum HAS NO name                        { $$ = NODE(@$, NODE_HAS, .subject = $1, .name = $4, .flags = FLAG_NEGATED); }
    ;
ordering
    : AT_LEAST { $$ = OP_GREATER_EQUAL; } | AT_MOST { $$ = OP_LESS_EQUAL; }
    | MORE_THAN { $$ = OP_GREATER; } | LESS_THAN { $$ = OP_LESS; }
    ;
comparator
    : EQUAL { $$ = OP_EQUAL; } | NOT_EQUAL { $$ = OP_NOT_EQUAL; }
    | '<' { $$ = OP_LESS; } | LESS_EQUAL { $$ = OP_LESS_EQUAL; }
    | '>' { $$ = OP_GREATER; } | GREATER_EQUAL { $$ = OP_GREATER_EQUAL; }
    ;
/* A range that stands as a value may have sums for ends, as in `1 to n - 1`; a pattern may not. */
range
    : sum OR_MORE                            { $$ = NODE(@$, NODE_RANGE, .subject = $1); }
    | sum OR_LESS                            { $$ = NODE(@$, NODE_RANGE, .value = $1); }
    | sum TO sum                             { $$ = make_range(p, @1, $1, @3, $3); }
    | literal DASH literal                   { $$ = make_range(p, @1, $1, @3, $3); }
    | UP_TO sum                              { $$ = NODE(@$, NODE_RANGE, .value = $2); }
    | OVER sum                               { $$ = NODE(@$, NODE_RANGE, .subject = $2, .flags = FLAG_EXCLUSIVE); }
    ;
pattern
    : operand %prec PLAIN_PATTERN
    | operand OR_MORE                        { $$ = NODE(@$, NODE_RANGE, .subject = $1); }
    | operand OR_LESS                        { $$ = NODE(@$, NODE_RANGE, .value = $1); }
    | operand TO operand                     { $$ = make_range(p, @1, $1, @3, $3); }
    | literal DASH literal                   { $$ = make_range(p, @1, $1, @3, $3); }
    | UP_TO operand                          { $$ = NODE(@$, NODE_RANGE, .value = $2); }
    | OVER operand                           { $$ = NODE(@$, NODE_RANGE, .subject = $2, .flags = FLAG_EXCLUSIVE); }
    | plural
    ;
plural: NUMBER PLURAL                        { $$ = stretch(make_literal(p, $1, NULL), @$); $$->flags |= FLAG_PLURAL; } ;
alternatives
    : pattern
    | alternatives ALTERNATIVE pattern       { $$ = make_binary(p, @$, $1, OP_OR, $3); }
    ;
operand
    : pool
    | '-' operand                            { $$ = NODE(@$, NODE_UNARY, .op = OP_SUBTRACT, .value = $2); }
    | '+' operand                            { $$ = NODE(@$, NODE_UNARY, .op = OP_ADD, .value = $2); }
    ;
sum : product
    | sum '+' product                        { $$ = make_binary(p, @$, $1, OP_ADD, $3); }
    | sum '-' product                        { $$ = make_binary(p, @$, $1, OP_SUBTRACT, $3); }
    ;
product
    : factor
    | product scaler factor                  { $$ = make_product(p, @$, $1, $2, @2.first, $3); }
    | product rounding                       { $$ = make_rounded(p, @$, $1, $2); }
    ;
scaler: '*' { $$ = OP_MULTIPLY; } | '/' { $$ = OP_DIVIDE; } ;
rounding: ROUNDED_UP { $$ = ROUND_UP; } | ROUNDED_DOWN { $$ = ROUND_DOWN; } ;
optional_rounding: %empty { $$ = ROUND_UNSTATED; } | rounding ;
factor: unary | unary '%' OF factor          { $$ = make_binary(p, @$, $1, OP_PERCENT_OF, $4); } ;
unary
    : counted
    | '-' unary                              { $$ = NODE(@$, NODE_UNARY, .op = OP_SUBTRACT, .value = $2); }
    | '+' unary                              { $$ = NODE(@$, NODE_UNARY, .op = OP_ADD, .value = $2); }
    ;
counted: pool | pool EACH alternatives       { $$ = NODE(@$, NODE_EACH, .subject = $1, .value = $3); } ;
pool: postfix
    | die measure                            { $$ = make_dice(p, @$, NULL, $1, $2); }
    | postfix die measure                    { $$ = make_dice(p, @$, $1, $2, $3); }
    | bracketed UNIT_OF_MEASURE              { $$ = make_measured(p, @$, $1, $2); }
    | NUMBER name_node                       { $$ = make_dice(p, @$, make_literal(p, $1, NULL), $2, NULL); }
    ;
die : DIE                                    { $$ = make_sides(p, $1); }
    | D '(' value ')'                        { $$ = $3; }
    ;
measure: %empty { $$ = NULL; } | UNIT_OF_MEASURE ;
postfix
    : primary
    | postfix '.' name                       { $$ = NODE(@$, NODE_DOT, .subject = $1, .name = $3); }
    ;
primary
    : literal | name_node
    | IMPLICIT_NAME                          { $$ = NODE(@$, NODE_NAME, .name = name_of(p, $1)); }
    | YES                                    { $$ = NODE(@$, NODE_FLAG, .number = 1); }
    | NO                                     { $$ = NODE(@$, NODE_FLAG); }
    | NONE                                   { $$ = NODE(@$, NODE_NONE); }
    | call
    | CAN call                               { $$ = NODE(@$, NODE_CAN, .value = $2); }
    | bracketed
    | '(' value ',' value ')'                { $$ = NODE(@$, NODE_POINT, .subject = $2, .value = $4); }
    | '[' ']'                                { $$ = NODE(@$, NODE_LIST); }
    | '[' values last_comma ']'              { $$ = NODE(@$, NODE_LIST, .items = $2); }
    | '[' query ']'                          { $$ = stretch($2, @$); $$->flags |= FLAG_PARENTHESISED; }
    ;
bracketed: '(' valued ')'                    { $$ = stretch($2, @$); $$->flags |= FLAG_PARENTHESISED; } ;
call: name '(' ')'                           { $$ = NODE(@$, NODE_CALL, .name = $1); }
    | name '(' arguments last_comma ')'      { $$ = NODE(@$, NODE_CALL, .name = $1, .items = $3); }
    ;
literal: NUMBER measure                      { $$ = make_literal(p, $1, $2); } ;
values
    : value                                  { $$ = ONE(@1, $1); }
    | values ',' value                       { $$ = append(p, $1, @3, $3); }
    ;
arguments
    : argument                               { $$ = ONE(@1, $1); }
    | arguments ',' argument                 { $$ = append(p, $1, @3, $3); }
    ;
argument: valued | plural | label valued     { $$ = NODE(@$, NODE_ARGUMENT, .name = $1, .value = $2); } ;

%%

/* Bison's lookahead correction tries a token without disturbing the parser. */
bool parser_accepts(Parser *p, int role)
{
    syntax_pstate *state = p->state;
    return yy_lac(state->yyesa, &state->yyes, &state->yyes_capacity, state->yyssp, YYTRANSLATE(role)) == 0;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *p)
{
    (void)context, (void)yypcontext_expected_tokens;
    explain_syntax_error(p);
    return 0;
}

/* Bison calls this only when its stack is full. */
static void syntax_error(const Extent *where, Parser *p, const char *message)
{
    (void)where, (void)message;
    report_too_deep(p->c, p->token->span);
}
