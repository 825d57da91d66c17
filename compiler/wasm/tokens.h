/* Tokens, and the lexer and preprocessor that supply them on demand. */
#ifndef RAMROD_WASM_TOKENS_H
#define RAMROD_WASM_TOKENS_H

#include "wasm/unit.h"

/* A mark of one character is its own kind, so that the parser can ask for '('. */
typedef int32_t TokenKind;

enum {
    TOKEN_END,
    TOKEN_NAME = 128,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_STRAY,     /* No token of C; it is an error only if it reaches the parser. */
    TOKEN_PARAMETER, /* In the body of a macro. */
    TOKEN_UPDATE,    /* Such as +=. */
    TOKEN_ARROW,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_AT_MOST,
    TOKEN_AT_LEAST,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_ELLIPSIS,
    TOKEN_PASTE,

    KEYWORD_ALIGNAS,
    KEYWORD_ALIGNOF,
    KEYWORD_ATTRIBUTE,
    KEYWORD_BOOL,
    KEYWORD_BREAK,
    KEYWORD_CASE,
    KEYWORD_CHAR,
    KEYWORD_CONTINUE,
    KEYWORD_DEFAULT,
    KEYWORD_DO,
    KEYWORD_DOUBLE,
    KEYWORD_ELSE,
    KEYWORD_ENUM,
    KEYWORD_EXTERN,
    KEYWORD_FOR,
    KEYWORD_GOTO,
    KEYWORD_IF,
    KEYWORD_INT,
    KEYWORD_LONG,
    KEYWORD_NORETURN,
    KEYWORD_QUALIFIER, /* const, inline and the other words that change nothing in a correct program. */
    KEYWORD_RETURN,
    KEYWORD_SHORT,
    KEYWORD_SIGNED,
    KEYWORD_SIZEOF,
    KEYWORD_STATIC,
    KEYWORD_STATIC_ASSERT,
    KEYWORD_STRUCT,
    KEYWORD_SWITCH,
    KEYWORD_TYPEDEF,
    KEYWORD_UNION,
    KEYWORD_UNSIGNED,
    KEYWORD_UNSUPPORTED,
    KEYWORD_VOID,
    KEYWORD_WHILE
};

/* There is one for each spelling, and it holds all that the spelling means at this point of the text. */
typedef struct {
    const char *text;
    TokenKind kind; /* TOKEN_NAME or a keyword. */
    struct Macro *macro;
    struct Symbol *symbol, *tag;
    struct Symbol *linked; /* What it names at file scope, even if that is hidden. */
    struct Label *label;
} Name;

typedef struct {
    TokenKind kind;
    uint32_t length;
    const char *text;
    union {
        Name *name;
        TokenKind operation; /* Of a TOKEN_UPDATE: '+' for +=. */
        uint32_t parameter;
    };
    Position at;
    bool starts_line, follows_space;
    bool never_expands; /* It named a macro within that macro's own expansion. */
} Token;

typedef LIST(Token) Tokens;

/* ---- lexer.c ---- */

typedef struct {
    Unit *unit;
    const char *next, *end;
    Position at;
    Token ahead;
} Lexer;

Name *c_name(Unit *unit, const char *text, size_t length);
void c_add_keywords(Unit *unit);
Lexer c_lexer(Unit *unit, Position start, const char *text, size_t length);
Token c_lex(Lexer *lexer);

/* ---- directives.c and macros.c ---- */

typedef struct Macro {
    Tokens body;
    size_t parameter_count; /* With __VA_ARGS__, if it has that. */
    bool takes_arguments, is_variadic, is_expanding;
} Macro;

typedef struct {
    const Token *next;
    size_t left;
    Macro *macro;
    bool is_isolated; /* Reading stops at its end. */
} Expansion;

typedef struct {
    Position at;
    bool is_taking, is_decided, has_had_else;
} Conditional;

typedef struct {
    Unit *unit;
    LIST(Lexer) files;
    LIST(Conditional) conditionals;
    LIST(Expansion) expansions;
} Preprocessor;

/* The text is read before the rest of whatever was being read. */
void c_include(Preprocessor *pp, const char *file, const char *text, size_t length);
/* The next token of the files that is not skipped or part of a directive. */
Token c_next_in_file(Preprocessor *pp);
/* The same, with macros expanded. */
Token c_next_token(Preprocessor *pp);
/* `line` is what follows #define. */
void c_define(Preprocessor *pp, Position at, const Token *line, size_t count);
Tokens c_expand(Preprocessor *pp, Position at, const Token *tokens, size_t count);

/* The parser works out an #if, once only numbers and operators are left of it. */
bool c_condition_holds(Unit *unit, Position at, Tokens tokens);

#endif
