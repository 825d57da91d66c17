/* The shape of a file: which brackets pair up, and which line ends finish a statement. */
#include "parser.h"
#include "syntax/token.h"

#include <ctype.h>
#include <string.h>

typedef LIST(Token *) TokenStack;

const Problem INCH_MARK_IN_NAME = {
    "the inch mark inside this name is taken for a quote mark",
    "inside quotes, write the mark twice, as in \"6\"\" Howitzer\", or write \"6in Howitzer\""};

/* A quoted name on the token's line, and not after it, that seems to have an inch mark in it. */
static const Token *find_name_with_inches(const Token *start, const Token *token)
{
    const char *text = token->span.source->text;
    uint32_t line_start = token->span.source->line_starts.items[span_position(token->span).line - 1];
    for (const Token *at = start; at != NULL && at->span.start <= token->span.start; at = at->following) {
        if (at->kind != T_QUOTED || at->span.start < line_start)
            continue;
        for (uint32_t i = at->span.start + 1; i < at->span.end; i++) {
            size_t mark = quote_size(text + i);
            bool doubled = mark > 0 && i + mark < at->span.end;
            bool is_token = at->span.start == token->span.start;
            bool cut_short = mark > 0 && !doubled && !is_token && at->following->kind == T_WORD;
            if (isdigit((unsigned char)text[i - 1]) && (cut_short || (doubled && is_token)))
                return at;
        }
    }
    return NULL;
}

void report_stray_quote(Compilation *c, const Token *start, const Token *quote)
{
    const Token *name = find_name_with_inches(start, quote);
    if (name != NULL)
        report_problem(c, &(Token){.span = name->span, .problem = &INCH_MARK_IN_NAME});
    else
        report_problem(c, quote);
}

void report_problem(Compilation *c, const Token *token)
{
    add_hint(c, report_error(c, token->span, "%s", token->problem->message), "%s", token->problem->hint);
}

bool is_word(const Token *token, const char *word)
{
    return token->kind == T_WORD && strcmp(token->key, word) == 0;
}

bool ends_statement(const Token *token)
{
    return token->kind == T_NEWLINE || token->kind == ';' || token->kind == '}' || token->kind == T_END;
}

size_t indentation_of(const Token *token)
{
    const Source *source = token->span.source;
    return strspn(source->text + source->line_starts.items[span_position(token->span).line - 1], " \t");
}

static void spoil(Token *token, const Problem *problem)
{
    token->kind = token->role = T_BAD;
    token->problem = problem;
}

static void pair(Token *open, Token *close)
{
    open->partner = close;
    close->partner = open;
}

static void abandon_open_brackets(TokenStack *open)
{
    static const Problem ROUND = {"this \"(\" is never closed", "add the \")\" that ends it"};
    static const Problem SQUARE = {"this \"[\" is never closed", "add the \"]\" that ends it"};
    EACH (Token, bracket, *open)
        spoil(bracket, bracket->kind == '(' ? &ROUND : &SQUARE);
    open->count = 0;
}

static void close_bracket(TokenStack *open, Token *close)
{
    static const Problem STRAY = {"this bracket closes nothing",
                                  "take it out, or add the bracket that opens it"};
    int wanted = close->kind == ')' ? '(' : '[';
    if (open->count > 0 && open->items[open->count - 1]->kind == wanted) {
        pair(open->items[--open->count], close);
        return;
    }
    abandon_open_brackets(open);
    spoil(close, &STRAY);
}

static bool starts_its_line(const Token *token)
{
    return (size_t)span_position(token->span).column == indentation_of(token) + 1;
}

/* A quoted name with half a pair of braces in it has most likely run on from a missing quote mark. */
static const Token *find_runaway_quote(const Token *token)
{
    for (; token != NULL; token = token->following) {
        int depth = 0;
        for (uint32_t i = token->span.start; token->kind == T_QUOTED && i < token->span.end; i++)
            depth += (token->span.source->text[i] == '{') - (token->span.source->text[i] == '}');
        if (depth != 0)
            return token;
    }
    return NULL;
}

/* Braces pair up with the wrong partners after one is lost, and the indentation shows where that starts. */
static const Token *find_misaligned_close(const Token *token, const Token *until, bool outdented)
{
    for (; token != until; token = token->following) {
        if (token->kind != '}' || token->partner == NULL || !starts_its_line(token))
            continue;
        size_t opened = indentation_of(token->partner), closed = indentation_of(token);
        if (outdented ? closed < opened : closed > opened)
            return token;
    }
    return NULL;
}

static void report_odd_brace(Compilation *c, const Token *start, const Token *brace)
{
    static const Problem RUNAWAY = {
        "this quoted name is not closed where it should be",
        "it runs on to the next quote mark or inch mark; add the quote mark that is missing"};
    const Token *quote = find_runaway_quote(start);
    if (quote != NULL) {
        report_stray_quote(c, start, &(Token){.span = quote->span, .problem = &RUNAWAY});
    } else if (brace->kind == '{') {
        const Token *close = find_misaligned_close(brace, NULL, true);
        Diagnostic *error =
            report_error(c, (close != NULL ? close->partner : brace)->span, "this \"{\" is never closed");
        add_hint(c, error, "add the \"}\" that ends it");
    } else {
        const Token *close = find_misaligned_close(start, brace, false);
        Diagnostic *error =
            report_error(c, (close != NULL ? close : brace)->span, "this \"}\" closes nothing");
        add_hint(c, error, "take it out, or add the \"{\" that opens it");
    }
}

bool pair_brackets(Compilation *c, Token *start)
{
    TokenStack braces = {0}, brackets = {0};
    for (Token *token = start; token != NULL; token = token->following) {
        /* Round and square brackets never hold braces. */
        if (token->kind == '{' || token->kind == '}' || token->kind == T_END)
            abandon_open_brackets(&brackets);
        if (token->kind == '(' || token->kind == '[') {
            PUSH(c->arena, brackets, token);
        } else if (token->kind == ')' || token->kind == ']') {
            close_bracket(&brackets, token);
        } else if (token->kind == '{') {
            PUSH(c->arena, braces, token);
        } else if (token->kind == '}' && braces.count > 0) {
            pair(braces.items[--braces.count], token);
        } else if (token->kind == '}') {
            report_odd_brace(c, start, token);
            return false;
        }
    }
    if (braces.count > 0)
        report_odd_brace(c, start, braces.items[braces.count - 1]);
    return braces.count == 0;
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
