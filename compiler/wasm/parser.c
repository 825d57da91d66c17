/* The parser's tokens and scopes. */
#include "wasm/parser.h"

enum { MOST_QUOTED = 40 };

static Token fetch(Parser *p)
{
    if (p->preprocessor != NULL) {
        Token token = c_next_token(p->preprocessor);
        token.kind = token.kind == TOKEN_NAME ? token.name->kind : token.kind;
        return token;
    }
    if (p->condition.count == 0)
        return (Token){.kind = TOKEN_END, .at = p->token.at};
    p->condition.count--;
    return *p->condition.items++;
}

Token c_take(Parser *p)
{
    const Token taken = p->token;
    p->token = p->ahead;
    if (p->token.kind == KEYWORD_UNSUPPORTED)
        C_REJECT(p, "%s is not supported", p->token.name->text);
    p->ahead = fetch(p);
    return taken;
}

bool c_accept(Parser *p, TokenKind kind)
{
    if (p->token.kind != kind)
        return false;
    c_take(p);
    return true;
}

void c_expected(Parser *p, const char *what)
{
    if (p->token.kind == TOKEN_END)
        C_REJECT(p, "expected %s before the end", what);
    const int length = p->token.length < MOST_QUOTED ? (int)p->token.length : MOST_QUOTED;
    C_REJECT(p, "expected %s before '%.*s'", what, length, p->token.text);
}

void c_expect(Parser *p, char mark)
{
    if (!c_accept(p, mark))
        c_expected(p, (char[]){'\'', mark, '\'', '\0'});
}

Name *c_expect_name(Parser *p)
{
    if (p->token.kind != TOKEN_NAME)
        c_expected(p, "a name");
    return c_take(p).name;
}

size_t c_open_scope(Parser *p)
{
    p->scope++;
    return p->hidden.count;
}

void c_close_scope(Parser *p, size_t opened)
{
    p->scope--;
    while (p->hidden.count > opened) {
        const Hidden hidden = p->hidden.items[--p->hidden.count];
        *hidden.meaning = hidden.before;
    }
}

Symbol *c_new_symbol(Parser *p, SymbolKind kind, const Name *name, const Type *type)
{
    Symbol *const symbol = NEW(p->unit->arena, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .name = name != NULL ? name->text : NULL,
                       .at = p->token.at,
                       .type = type,
                       .scope = p->scope};
    return symbol;
}

void c_bind(Parser *p, Symbol **meaning, Symbol *symbol)
{
    if (*meaning != NULL && *meaning != symbol && (*meaning)->scope == p->scope)
        C_REJECT(p, "%s is declared twice", symbol->name);
    if (p->scope > 0)
        PUSH(p->unit->arena, p->hidden, ((Hidden){meaning, *meaning}));
    *meaning = symbol;
}

static void begin_parsing(Parser *p)
{
    p->ahead = fetch(p);
    c_take(p);
}

bool c_condition_holds(Unit *unit, Position at, Tokens tokens)
{
    Parser parser = {.unit = unit, .condition = tokens, .token.at = at};
    begin_parsing(&parser);
    const bool holds = c_constant_integer(&parser) != 0;
    if (parser.token.kind != TOKEN_END)
        c_expected(&parser, "the end of the line");
    return holds;
}

Symbols c_parse(Preprocessor *preprocessor)
{
    Parser parser = {.unit = preprocessor->unit, .preprocessor = preprocessor};
    begin_parsing(&parser);
    while (parser.token.kind != TOKEN_END) {
        if (!c_accept(&parser, ';'))
            c_declaration(&parser, NULL);
    }
    return parser.linked;
}
