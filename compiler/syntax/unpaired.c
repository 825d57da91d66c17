/* Finds where a brace or a quote mark was left out. Those after it pair up with the wrong partners, so the
 * one that is left over may be far from the mistake. */
#include "parser.h"

#include <ctype.h>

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

static bool starts_line(const Token *token)
{
    return token->previous->kind == T_NEWLINE && token->kind != T_END;
}

/* That of its line or, if its line goes on from another, of that one. */
static size_t indentation_of_block(const Token *brace)
{
    while (brace->previous->kind != T_NEWLINE)
        brace = brace->previous;
    return indentation_of(brace);
}

/* The first block to hold a line that is no further in than the block itself. */
static const Token *find_unclosed(Arena *arena, const Token *outermost)
{
    typedef struct {
        const Token *brace;
        size_t indentation;
    } Block;
    LIST(Block) open = {0};
    size_t indentation = indentation_of_block(outermost);
    for (const Token *token = outermost; token->kind != T_END; token = token->next) {
        indentation = starts_line(token) ? indentation_of(token) : indentation;
        if (open.count > 0 && starts_line(token) &&
            indentation + (token->kind == '}') <= open.items[open.count - 1].indentation)
            return open.items[open.count - 1].brace;
        if (token->kind == '{')
            PUSH(arena, open, ((Block){token, indentation}));
        open.count -= token->kind == '}';
    }
    return outermost;
}

/* Whether the indentation says that the block goes on after this brace. */
static bool closes_too_soon(const Token *close)
{
    if (span_position(close->span).line == span_position(close->partner->span).line)
        return false;
    size_t opened = indentation_of_block(close->partner);
    const Token *next = close->next;
    while (!starts_line(next) && next->kind != T_END && next->kind != '{')
        next = next->next;
    return (starts_line(close) && indentation_of(close) > opened) ||
           (starts_line(next) && indentation_of(next) + (next->kind == '}') > opened);
}

/* The search goes back to the start of the declaration, which is not indented. */
static const Token *find_unopened(const Token *stray)
{
    enum { MOST_TRIED = 300 };
    const Token *found = stray;
    size_t tried = 0;
    for (const Token *token = stray->previous; token->previous != token && tried < MOST_TRIED;
         token = token->previous) {
        tried += token->kind == '}';
        if (token->kind == '}' && closes_too_soon(token))
            found = token;
        if (token->kind != '}' && starts_line(token) && indentation_of(token) == 0)
            break;
    }
    return found;
}

void report_odd_brace(Compilation *c, const Token *start, const Token *brace)
{
    static const Problem RUNAWAY = {
        "this quoted name is not closed where it should be",
        "it runs on to the next quote mark or inch mark; add the quote mark that is missing"};
    static const Problem UNCLOSED = {"this \"{\" is never closed", "add the \"}\" that ends it"};
    static const Problem UNOPENED = {"this \"}\" closes nothing",
                                     "take it out, or add the \"{\" that opens it"};
    const Token *quote = find_runaway_quote(start);
    if (quote != NULL)
        report_stray_quote(c, start, &(Token){.span = quote->span, .problem = &RUNAWAY});
    else if (brace->kind == '{')
        report_problem(c, &(Token){.span = find_unclosed(c->arena, brace)->span, .problem = &UNCLOSED});
    else
        report_problem(c, &(Token){.span = find_unopened(brace)->span, .problem = &UNOPENED});
}
