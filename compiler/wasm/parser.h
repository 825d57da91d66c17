/* The parser descends recursively, and gives each expression its type as it goes. */
#ifndef RAMROD_WASM_PARSER_H
#define RAMROD_WASM_PARSER_H

#include "wasm/tokens.h"
#include "wasm/tree.h"

typedef struct Label {
    const Symbol *function;
    const char *name;
    Position at;
    uint32_t number;
    bool is_defined;
} Label;

/* What a name meant before a declaration in an open scope hid it. */
typedef struct {
    Symbol **meaning, *before;
} Hidden;

/* An aggregate that an initialiser is filling, and the member or element that comes next. */
typedef struct {
    const Type *type;
    uint32_t offset, next;
} Cursor;

typedef struct {
    Unit *unit;
    Preprocessor *preprocessor; /* NULL in an #if, which reads `condition` instead. */
    Tokens condition;
    Token token, ahead;
    uint32_t scope;
    LIST(Hidden) hidden;
    LIST(Cursor) cursors;
    Symbols linked;
    uint32_t nodes_made, labels_passed;

    Symbol *function;
    LIST(Label *) labels;
    Stmt *open_switch;
    uint32_t open_loops;
} Parser;

/* ---- parser.c ---- */

/* Gives the functions and objects of file scope. */
Symbols c_parse(Preprocessor *preprocessor);

Token c_take(Parser *p);
bool c_accept(Parser *p, TokenKind kind);
void c_expect(Parser *p, char mark);
Name *c_expect_name(Parser *p);
_Noreturn void c_expected(Parser *p, const char *what);
#define C_REJECT(p, ...) c_fail((p)->unit, (p)->token.at, __VA_ARGS__)

/* Gives what c_close_scope takes. */
size_t c_open_scope(Parser *p);
void c_close_scope(Parser *p, size_t opened);
Symbol *c_new_symbol(Parser *p, SymbolKind kind, const Name *name, const Type *type);
/* `meaning` is a name's symbol or its tag. */
void c_bind(Parser *p, Symbol **meaning, Symbol *symbol);

/* ---- declarators.c ---- */

/* All that is said of one name in a declaration. */
typedef struct {
    Name *name; /* NULL if it is abstract. */
    const Type *type;
    TokenKind storage; /* KEYWORD_TYPEDEF, KEYWORD_STATIC, KEYWORD_EXTERN or 0. */
    uint32_t alignment;
    Inlining inlining;
    bool never_returns;
} Declared;

bool c_starts_type(const Token *token);
Declared c_specifiers(Parser *p);
Declared c_declarator(Parser *p, Declared specifiers);
const Type *c_type_name(Parser *p);

/* ---- declarations.c ---- */

/* Statements, linked as they are added. */
typedef struct {
    Stmt *first, *last;
} Sequence;

/* Locals add to the sequence. */
void c_declaration(Parser *p, Sequence *sequence);
bool c_accept_static_assertion(Parser *p);

/* ---- initialisers.c ---- */

/* Reads the symbol's initialiser, which may complete its type. */
void c_initialise(Parser *p, Symbol *symbol);

/* ---- statements.c ---- */

Stmt *c_add_statement(Parser *p, Sequence *sequence, StmtKind kind);
void c_function_body(Parser *p, Symbol *function);

/* ---- expressions.c ---- */

const Expr *c_expression(Parser *p);
/* One with no comma outside brackets. */
const Expr *c_assignment(Parser *p);
int64_t c_constant_integer(Parser *p);

/* ---- literals.c ---- */

const Expr *c_number_literal(Parser *p);
const Expr *c_character_literal(Parser *p);
const Expr *c_string_literal(Parser *p);

/* ---- conversions.c ---- */

/* Each of these builders folds what it can. */
const Expr *c_node(Parser *p, Expr expr);
const Expr *c_constant(Parser *p, const Type *type, int64_t bits);
const Expr *c_operation(Parser *p, Opcode op, const Type *type, const Expr *left, const Expr *right);
/* An array or a function becomes a pointer. */
const Expr *c_decayed(Parser *p, const Expr *expr);
const Expr *c_cast(Parser *p, const Expr *expr, const Type *type);
/* As by assignment. */
const Expr *c_converted(Parser *p, const Expr *expr, const Type *type);
const Expr *c_truth(Parser *p, const Expr *expr);
const Type *c_promoted(const Type *type);
const Type *c_common_type(const Type *a, const Type *b);

/* ---- operators.c ---- */

/* 0 if it is not a binary operator; otherwise higher binds tighter. */
int c_precedence(TokenKind mark);
const Expr *c_binary(Parser *p, TokenKind mark, const Expr *left, const Expr *right);
const Expr *c_unary(Parser *p, TokenKind mark, const Expr *operand);
const Expr *c_conditional(Parser *p, const Expr *test, const Expr *left, const Expr *right);
const Expr *c_assign(Parser *p, const Expr *target, const Expr *value);
const Expr *c_update(Parser *p, TokenKind mark, const Expr *target, const Expr *value, bool gives_old);
const Expr *c_member(Parser *p, const Expr *record, const Name *name);
const Member *c_find_member(Parser *p, const Type *type, const Name *name);

#endif
