/* The words and signs of a file, as the lexer finds them and before the parser gives them a meaning. */
#ifndef RAMROD_SYNTAX_TOKEN_H
#define RAMROD_SYNTAX_TOKEN_H

#include "support/compilation.h"

/* A mistake that the lexer has seen, to be reported if the parser gets that far. */
typedef struct {
    const char *message, *hint;
} Problem;

typedef struct Token Token;
struct Token {
    int kind; /* From the lexer: a sign's own character, or one of the parser's T_ constants. */
    int role; /* What the parser was given: a word may be a keyword here and a name there. */
    Span span;
    const char *key; /* Of a word. */
    const struct Keyword *keyword;
    const Problem *problem;
    const char *prose;
    Token *following;       /* The very next token, comments and all. */
    Token *previous, *next; /* Those that the parser sees. The first and the last link to themselves. */
    Token *partner;         /* Of a bracket. */
    bool near_odd_brace;    /* In a declaration whose braces don't pair, where other errors may be false. */
};

typedef struct {
    const Token *first, *last;
} Extent;

typedef LIST(Token *) TokenStack;

/* Gives an empty line end that stands before the first token, or NULL if there were too many. */
Token *scan_tokens(Compilation *c, const Source *source);
/* Pairs the round and square ones. */
void pair_brackets(Arena *arena, Token *start);
/* Links the tokens that the parser sees, leaving out comments and the line ends that end nothing. */
void link_statements(Arena *arena, Token *start);
/* Gives the parser a token that the text lacks. */
Token *insert_before(Arena *arena, Token *token, int kind);

extern const Problem INCH_MARK_IN_NAME;

void report_problem(Compilation *c, const Token *token);
bool is_word(const Token *token, const char *word);
bool ends_statement(const Token *token);
/* The token that ends the statement, passing over any braces within it. */
Token *end_of_statement(Token *token);
/* How many blanks begin the token's line. */
size_t indentation_of(const Token *token);

static inline bool touches(const Token *left, const Token *right)
{
    return left->span.end == right->span.start;
}

#endif
