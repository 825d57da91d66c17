/* The shape of a file: which brackets pair up, and which line ends finish a statement. */
#include "parser.h"
#include "syntax/token.h"

#include <string.h>

void report_problem(Compilation *c, const Token *token)
{
    add_hint(c, report_error(c, token->span, "%s", token->problem->message), "%s", token->problem->hint);
}

bool is_word(const Token *token, const char *word)
{
    return token->kind == T_WORD && same_string(token->key, word);
}

bool ends_statement(const Token *token)
{
    return token->kind == T_NEWLINE || token->kind == ';' || token->kind == '}' || token->kind == T_END;
}

Token *end_of_statement(Token *token)
{
    while (!ends_statement(token))
        token = token->kind == '{' ? token->partner->next : token->next;
    return token;
}

size_t indentation_of(const Token *token)
{
    const Source *source = token->span.source;
    return strspn(source->text + source->line_starts.items[span_position(token->span).line - 1], " \t");
}

static void mark_bad(Token *token, const Problem *problem)
{
    token->kind = token->role = T_BAD;
    token->problem = problem;
}

static void abandon_open_brackets(TokenStack *open)
{
    static const Problem ROUND = {"this \"(\" is never closed", "add the \")\" that ends it"};
    static const Problem SQUARE = {"this \"[\" is never closed", "add the \"]\" that ends it"};
    EACH (Token, bracket, *open)
        mark_bad(bracket, bracket->kind == '(' ? &ROUND : &SQUARE);
    open->count = 0;
}

static void close_bracket(TokenStack *open, Token *close)
{
    static const Problem STRAY = {"this bracket closes nothing",
                                  "take it out, or add the bracket that opens it"};
    int wanted = close->kind == ')' ? '(' : '[';
    if (open->count > 0 && open->items[open->count - 1]->kind == wanted) {
        close->partner = open->items[--open->count];
        close->partner->partner = close;
        return;
    }
    abandon_open_brackets(open);
    mark_bad(close, &STRAY);
}

void pair_brackets(Arena *arena, Token *start)
{
    TokenStack open = {0};
    for (Token *token = start; token != NULL; token = token->following) {
        /* Round and square brackets never hold braces. */
        if (token->kind == '{' || token->kind == '}' || token->kind == T_END)
            abandon_open_brackets(&open);
        else if (token->kind == '(' || token->kind == '[')
            PUSH(arena, open, token);
        else if (token->kind == ')' || token->kind == ']')
            close_bracket(&open, token);
    }
}

static bool is_joining_word(const Token *token)
{
    return is_word(token, "and") || is_word(token, "or");
}

static bool is_clause_word(const Token *token)
{
    return is_word(token, "else") || is_word(token, "then") || is_word(token, "where");
}

/* Whether the line that starts with `first` goes on with the one that ended with `last`. */
static bool continues(const Token *last, const Token *first)
{
    bool last_is_field = last->previous->kind == '.';
    if (last->kind == ',' || (is_joining_word(last) && !last_is_field) || first->kind == '{')
        return true;
    if (is_joining_word(first) || is_clause_word(first))
        return first->following->kind != ':';
    bool unfinished = last->kind == '=' || (is_clause_word(last) && !last_is_field);
    return unfinished && indentation_of(first) > indentation_of(last);
}

/* Three or more hashes are a heading or a ruled line, and not prose. */
static void gather_prose(Text *prose, Span comment)
{
    const char *text = comment.source->text + comment.start, *end = comment.source->text + comment.end;
    if (strspn(text, "#") != 2)
        return;
    text += 2 + strspn(text + 2, " \t");
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    text_add(prose, prose->length > 0 ? "\n" : "");
    text_add_bytes(prose, text, (size_t)(end - text));
}

static Token *link_after(Token *last, Token *token)
{
    token->previous = last;
    token->next = token;
    return last->next = token;
}

Token *insert_before(Arena *arena, Token *token, int kind)
{
    Token *added = NEW(arena, Token);
    Span span = token->previous->span;
    /* A block takes in the blank lines at its end, where an editor's cursor may be. */
    span.start = span.end += kind == '}' ? (uint32_t)strspn(span.source->text + span.end, " \t\n") : 0;
    *added = (Token){.kind = kind, .role = kind, .span = span, .following = token};
    link_after(token->previous, added);
    added->next = token;
    return token->previous = added;
}

void link_statements(Arena *arena, Token *start)
{
    Token *last = start->previous = start, *line_end = NULL;
    Text prose = {.arena = arena};
    int depth = 0;
    for (Token *token = start->following; token != NULL; token = token->following) {
        if (token->kind == T_COMMENT)
            gather_prose(&prose, token->span);
        if (token->kind == T_NEWLINE && line_end == NULL)
            line_end = token;
        if (token->kind == T_COMMENT || token->kind == T_NEWLINE || token->kind == T_RULING)
            continue;
        if (line_end != NULL && depth == 0 && !continues(last, token))
            last = link_after(last, line_end);
        last = link_after(last, token);
        line_end = NULL;
        token->prose = prose.length > 0 ? prose.bytes : NULL;
        prose = (Text){.arena = arena};
        depth += (token->kind == '(' || token->kind == '[') - (token->kind == ')' || token->kind == ']');
    }
}
