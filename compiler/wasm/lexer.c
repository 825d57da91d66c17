/* Cuts text into the preprocessor's tokens. */
#include "wasm/tokens.h"

#include <string.h>

static const struct {
    const char *text;
    TokenKind kind;
} KEYWORDS[] = {
    {"_Alignas", KEYWORD_ALIGNAS},
    {"_Alignof", KEYWORD_ALIGNOF},
    {"_Atomic", KEYWORD_UNSUPPORTED},
    {"_Bool", KEYWORD_BOOL},
    {"_Complex", KEYWORD_UNSUPPORTED},
    {"_Generic", KEYWORD_UNSUPPORTED},
    {"_Noreturn", KEYWORD_NORETURN},
    {"_Static_assert", KEYWORD_STATIC_ASSERT},
    {"_Thread_local", KEYWORD_UNSUPPORTED},
    {"__asm__", KEYWORD_UNSUPPORTED},
    {"__attribute__", KEYWORD_ATTRIBUTE},
    {"__int128", KEYWORD_UNSUPPORTED},
    {"__typeof__", KEYWORD_UNSUPPORTED},
    {"auto", KEYWORD_QUALIFIER},
    {"break", KEYWORD_BREAK},
    {"case", KEYWORD_CASE},
    {"char", KEYWORD_CHAR},
    {"const", KEYWORD_QUALIFIER},
    {"continue", KEYWORD_CONTINUE},
    {"default", KEYWORD_DEFAULT},
    {"do", KEYWORD_DO},
    {"double", KEYWORD_DOUBLE},
    {"else", KEYWORD_ELSE},
    {"enum", KEYWORD_ENUM},
    {"extern", KEYWORD_EXTERN},
    {"float", KEYWORD_UNSUPPORTED},
    {"for", KEYWORD_FOR},
    {"goto", KEYWORD_GOTO},
    {"if", KEYWORD_IF},
    {"inline", KEYWORD_QUALIFIER},
    {"int", KEYWORD_INT},
    {"long", KEYWORD_LONG},
    {"register", KEYWORD_QUALIFIER},
    {"restrict", KEYWORD_QUALIFIER},
    {"return", KEYWORD_RETURN},
    {"short", KEYWORD_SHORT},
    {"signed", KEYWORD_SIGNED},
    {"sizeof", KEYWORD_SIZEOF},
    {"static", KEYWORD_STATIC},
    {"struct", KEYWORD_STRUCT},
    {"switch", KEYWORD_SWITCH},
    {"typedef", KEYWORD_TYPEDEF},
    {"union", KEYWORD_UNION},
    {"unsigned", KEYWORD_UNSIGNED},
    {"void", KEYWORD_VOID},
    {"volatile", KEYWORD_UNSUPPORTED},
    {"while", KEYWORD_WHILE},
};

/* The longer come first. */
static const struct {
    char text[4];
    TokenKind kind, operation;
} LONG_MARKS[] = {
    {"<<=", TOKEN_UPDATE, TOKEN_SHIFT_LEFT},
    {">>=", TOKEN_UPDATE, TOKEN_SHIFT_RIGHT},
    {"...", TOKEN_ELLIPSIS, 0},
    {"->", TOKEN_ARROW, 0},
    {"==", TOKEN_EQUAL, 0},
    {"!=", TOKEN_UNEQUAL, 0},
    {"&&", TOKEN_AND, 0},
    {"||", TOKEN_OR, 0},
    {"<=", TOKEN_AT_MOST, 0},
    {">=", TOKEN_AT_LEAST, 0},
    {"++", TOKEN_INCREMENT, 0},
    {"--", TOKEN_DECREMENT, 0},
    {"<<", TOKEN_SHIFT_LEFT, 0},
    {">>", TOKEN_SHIFT_RIGHT, 0},
    {"##", TOKEN_PASTE, 0},
    {"+=", TOKEN_UPDATE, '+'},
    {"-=", TOKEN_UPDATE, '-'},
    {"*=", TOKEN_UPDATE, '*'},
    {"/=", TOKEN_UPDATE, '/'},
    {"%=", TOKEN_UPDATE, '%'},
    {"&=", TOKEN_UPDATE, '&'},
    {"|=", TOKEN_UPDATE, '|'},
    {"^=", TOKEN_UPDATE, '^'},
};

Name *c_name(Unit *unit, const char *text, size_t length)
{
    text_shorten(&unit->scratch, 0);
    text_add_bytes(&unit->scratch, text, length);
    Name *name = table_get(&unit->names, text_string(&unit->scratch));
    if (name == NULL) {
        name = NEW(unit->arena, Name);
        name->text = arena_copy(unit->arena, text, length);
        name->kind = TOKEN_NAME;
        table_put(unit->arena, &unit->names, name->text, name);
    }
    return name;
}

void c_add_keywords(Unit *unit)
{
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        c_name(unit, KEYWORDS[i].text, strlen(KEYWORDS[i].text))->kind = KEYWORDS[i].kind;
}

static char peek(const Lexer *lexer, size_t ahead)
{
    return ahead < (size_t)(lexer->end - lexer->next) ? lexer->next[ahead] : '\0';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c)
{
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_one_of(char c, const char *characters)
{
    return c != '\0' && strchr(characters, c) != NULL;
}

/* A backslash joins its line to the next. */
static bool skip_splice(Lexer *lexer)
{
    const size_t newline = peek(lexer, 1) == '\r' ? 2 : 1;
    if (peek(lexer, 0) != '\\' || peek(lexer, newline) != '\n')
        return false;
    lexer->next += newline + 1;
    lexer->at.line++;
    return true;
}

static void skip_block_comment(Lexer *lexer)
{
    const Position start = lexer->at;
    for (lexer->next += 2; peek(lexer, 0) != '*' || peek(lexer, 1) != '/'; lexer->next++) {
        if (lexer->next == lexer->end)
            c_fail(lexer->unit, start, "this comment never ends");
        lexer->at.line += *lexer->next == '\n';
    }
    lexer->next += 2;
}

static void skip_line_comment(Lexer *lexer)
{
    while (lexer->next < lexer->end && *lexer->next != '\n') {
        if (!skip_splice(lexer))
            lexer->next++;
    }
}

static void skip_space(Lexer *lexer, Token *token)
{
    for (;; token->follows_space = true) {
        const char c = peek(lexer, 0);
        if (c == ' ' || (c >= '\t' && c <= '\r')) {
            token->starts_line |= c == '\n';
            lexer->at.line += c == '\n';
            lexer->next++;
        } else if (c == '/' && peek(lexer, 1) == '*') {
            skip_block_comment(lexer);
        } else if (c == '/' && peek(lexer, 1) == '/') {
            skip_line_comment(lexer);
        } else if (!skip_splice(lexer)) {
            return;
        } else if (!token->follows_space && peek(lexer, 0) > ' ') {
            c_fail(lexer->unit, lexer->at, "a line that is continued needs a space at the join");
        }
    }
}

static size_t number_length(const Lexer *lexer)
{
    for (size_t length = 1;; length++) {
        const char c = peek(lexer, length);
        const bool is_sign = (c == '+' || c == '-') && is_one_of(lexer->next[length - 1], "eEpP");
        if (!is_in_word(c) && c != '.' && !is_sign)
            return length;
    }
}

static size_t scan_quoted(const Lexer *lexer, Token *token)
{
    const char quote = *lexer->next;
    bool is_escaped = false;
    for (size_t length = 1;; length++) {
        const char c = peek(lexer, length);
        if (c == '\n' || c == '\0')
            return length;
        if (c == quote && !is_escaped) {
            token->kind = quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
            return length + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
}

static size_t scan_mark(const Lexer *lexer, Token *token)
{
    const char first = peek(lexer, 0), second = peek(lexer, 1);
    for (size_t i = 0; second > ' ' && i < COUNT_OF(LONG_MARKS); i++) {
        const char *const text = LONG_MARKS[i].text;
        if (text[0] == first && text[1] == second && (text[2] == '\0' || text[2] == peek(lexer, 2))) {
            token->kind = LONG_MARKS[i].kind;
            token->operation = LONG_MARKS[i].operation;
            return strlen(text);
        }
    }
    if (is_one_of(first, ",(){};=.[]&*+-~!/%<>^|?:#"))
        token->kind = (unsigned char)first;
    return 1;
}

static Token scan(Lexer *lexer)
{
    Token token = {.kind = TOKEN_STRAY};
    skip_space(lexer, &token);
    token.at = lexer->at;
    token.text = lexer->next;
    const char c = peek(lexer, 0);
    size_t length = 0;
    if (lexer->next == lexer->end) {
        token.kind = TOKEN_END;
        token.starts_line = true;
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        token.kind = TOKEN_NUMBER;
        length = number_length(lexer);
    } else if (is_in_word(c)) {
        while (is_in_word(peek(lexer, length)))
            length++;
        token.kind = TOKEN_NAME;
        token.name = c_name(lexer->unit, token.text, length);
    } else {
        length = c == '"' || c == '\'' ? scan_quoted(lexer, &token) : scan_mark(lexer, &token);
    }
    token.length = (uint32_t)length;
    lexer->next += length;
    return token;
}

Lexer c_lexer(Unit *unit, Position start, const char *text, size_t length)
{
    Lexer lexer = {.unit = unit, .next = text, .end = text + length, .at = start};
    lexer.ahead = scan(&lexer);
    lexer.ahead.starts_line = true;
    return lexer;
}

Token c_lex(Lexer *lexer)
{
    const Token token = lexer->ahead;
    lexer->ahead = scan(lexer);
    return token;
}
