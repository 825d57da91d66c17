/* Finds where a brace or a quote mark was left out, and makes the braces pair so that parsing can go on.
 * Those after the mistake pair up with the wrong partners, so the one that is left over may be far from it.
 */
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
static const Token *find_runaway_quote(const Token *token, const Token *end)
{
    for (; token != end; token = token->next) {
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

/* The first block to hold a line that is no further in than the block itself. Gives that line too, if any. */
static const Token *find_unclosed(Arena *arena, Token *outermost, const Token *end, Token **line)
{
    typedef struct {
        const Token *brace;
        size_t indentation;
    } Block;
    LIST(Block) open = {0};
    size_t indentation = indentation_of_block(outermost);
    for (Token *token = outermost; token != end; token = token->next) {
        indentation = starts_line(token) ? indentation_of(token) : indentation;
        if (open.count > 0 && starts_line(token) &&
            indentation + (token->kind == '}') <= open.items[open.count - 1].indentation) {
            *line = token;
            return open.items[open.count - 1].brace;
        }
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
static Token *find_unopened(const Token *first, Token *stray)
{
    enum { MOST_TRIED = 300 };
    Token *found = stray;
    size_t tried = 0;
    for (Token *token = stray->previous; token != first->previous && tried < MOST_TRIED;
         token = token->previous) {
        tried += token->kind == '}';
        if (token->kind == '}' && closes_too_soon(token))
            found = token;
        if (token->kind != '}' && starts_line(token) && indentation_of(token) == 0)
            break;
    }
    return found;
}

typedef struct {
    TokenStack unclosed, stray;
} OddBraces;

static OddBraces match_braces(Arena *arena, Token *token, const Token *end)
{
    OddBraces odd = {0};
    for (; token != end; token = token->next) {
        if (token->kind == '{') {
            PUSH(arena, odd.unclosed, token);
        } else if (token->kind == '}' && odd.unclosed.count == 0) {
            PUSH(arena, odd.stray, token);
        } else if (token->kind == '}') {
            token->partner = odd.unclosed.items[--odd.unclosed.count];
            token->partner->partner = token;
        }
    }
    return odd;
}

static bool is_even(OddBraces odd)
{
    return odd.unclosed.count + odd.stray.count == 0;
}

/* Closes an inner block where the indentation says that it ends. Gives the brace to blame. */
static const Token *mend_unclosed(Arena *arena, TokenStack unclosed, const Token *end)
{
    Token *line = NULL;
    const Token *brace = find_unclosed(arena, unclosed.items[unclosed.count - 1], end, &line);
    if (line != NULL && brace != unclosed.items[0])
        insert_before(arena, line->previous, '}');
    return brace;
}

/* Opens the declaration's block if its first line fails to, or else disowns the brace. Gives the brace. */
static const Token *mend_unopened(Arena *arena, Token *first, Token *stray)
{
    Token *brace = find_unopened(first, stray), *after_heading = first;
    while (!ends_statement(after_heading) && after_heading->kind != '{')
        after_heading = after_heading->next;
    if (after_heading->kind == T_NEWLINE && after_heading->next != brace)
        insert_before(arena, after_heading, '{');
    else
        brace->kind = T_BAD;
    return brace;
}

/* One declaration gets one message, however many of its braces are odd. */
static void mend_declaration(Parser *p, Token *first, Token *end)
{
    static const Problem RUNAWAY = {
        "this quoted name is not closed where it should be",
        "it runs on to the next quote mark or inch mark; add the quote mark that is missing"};
    static const Problem UNCLOSED = {"this \"{\" is never closed", "add the \"}\" that ends it"};
    static const Problem UNOPENED = {"this \"}\" closes nothing",
                                     "take it out, or add the \"{\" that opens it"};
    Arena *arena = p->c->arena;
    OddBraces odd = match_braces(arena, first, end);
    if (is_even(odd))
        return;
    const Token *quote = find_runaway_quote(first, end);
    const Token *brace = odd.stray.count > 0 ? mend_unopened(arena, first, odd.stray.items[0])
                                             : mend_unclosed(arena, odd.unclosed, end);
    count_mistake(p);
    if (quote != NULL)
        report_stray_quote(p->c, first, &(Token){.span = quote->span, .problem = &RUNAWAY});
    else
        report_problem(p->c,
                       &(Token){.span = brace->span, .problem = odd.stray.count > 0 ? &UNOPENED : &UNCLOSED});
    p->has_lost_names |= quote != NULL;

    odd = match_braces(arena, first, end);
    EACH (Token, stray, odd.stray)
        stray->kind = T_BAD;
    Token *line_end = end->previous->kind == T_NEWLINE ? end->previous : insert_before(arena, end, T_NEWLINE);
    for (size_t i = 0; i < odd.unclosed.count; i++)
        insert_before(arena, line_end, '}');
    match_braces(arena, first, end);
    for (Token *token = first; token != end; token = token->next)
        token->near_odd_brace = true;
}

static bool has_indentation(const Token *first, const Token *end)
{
    const size_t margin = indentation_of(first);
    for (const Token *token = first; token != end; token = token->next)
        if (starts_line(token) && indentation_of(token) > margin)
            return true;
    return false;
}

/* Whether a block seems to have lines of its own that are not indented. In a file that indents, a `let` under
 * an open brace is more likely to be the next declaration. */
static bool has_unindented_block(const Token *first, const Token *end, bool file_indents)
{
    const size_t margin = indentation_of(first);
    for (const Token *token = first->next; token != end; token = token->next)
        if (starts_line(token) && (!starts_declaration(token, margin, true) ||
                                   (!file_indents && token->previous->previous->kind == '{')))
            return !has_indentation(first, end);
    return false;
}

typedef enum {
    CUT_AT_KEYWORDS,    /* Only those that no block holds. */
    CUT_OUTSIDE_BRACES, /* Also at any line that is in no block and is not indented. */
    CUT_BY_INDENTATION  /* Also within a block, at a `let` or the like that is not indented. */
} Cut;

static Token *next_declaration(Token *first, const Token *end, Cut cut)
{
    const size_t margin = indentation_of(first);
    const bool is_one_line = is_word(first, "rules") || is_word(first, "variant") ||
                             is_word(first, "scenario") || is_word(first, "use");
    Token *token = first->next;
    for (int depth = first->kind == '{'; token != end; token = token->next) {
        bool is_outside =
            depth <= 0 && starts_line(token) && token->kind != '}' && indentation_of(token) <= margin;
        if ((is_outside && (is_one_line || cut != CUT_AT_KEYWORDS)) ||
            starts_declaration(token, margin, cut == CUT_BY_INDENTATION))
            break;
        depth += (token->kind == '{') - (token->kind == '}');
    }
    return token;
}

static bool line_opens_block(const Token *token)
{
    while (token->previous->kind != T_NEWLINE)
        token = token->previous;
    while (token->kind != '{' && token->kind != T_NEWLINE && token->kind != T_END)
        token = token->next;
    return token->kind == '{';
}

static bool may_end_a_block(const Token *stray)
{
    return !line_opens_block(stray) &&
           (stray->next->kind == T_NEWLINE || stray->next->kind == T_END || stray->next->kind == '}');
}

/* With no indentation and a "{" missing, the lines of a block look just like declarations. */
static Cut finer_cut(Arena *arena, Token *first, const Token *end, bool file_indents)
{
    const OddBraces odd = match_braces(arena, first, end);
    if (is_even(odd))
        return CUT_AT_KEYWORDS;
    if (!has_unindented_block(odd.stray.count > 0 ? first : odd.unclosed.items[0], end, file_indents))
        return CUT_BY_INDENTATION;
    return odd.stray.count == 0 || !may_end_a_block(odd.stray.items[0]) ? CUT_OUTSIDE_BRACES
                                                                        : CUT_AT_KEYWORDS;
}

void pair_braces(Parser *p, Token *first, const Token *end)
{
    if (is_even(match_braces(p->c->arena, first, end)))
        return;
    const bool file_indents = has_indentation(first, end);
    /* The text is cut where a declaration surely starts, and a faulty piece again where one seems to. */
    while (first != end) {
        Token *piece_end = next_declaration(first, end, CUT_AT_KEYWORDS);
        const Cut cut = finer_cut(p->c->arena, first, piece_end, file_indents);
        while (first != piece_end) {
            Token *next = next_declaration(first, piece_end, cut);
            mend_declaration(p, first, next);
            first = next;
        }
    }
}
