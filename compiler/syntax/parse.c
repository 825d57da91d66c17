/* Feeds the parser, and after a mistake takes it on to the end of the statement. */
#include "parser.h"

#include <string.h>

enum { MOST_SYNTAX_ERRORS = 100 };

static bool push(Parser *p, int role, Extent where)
{
    SYNTAX_STYPE value = {.T_NAME = where.first};
    return syntax_push_parse(p->state, role, &value, &where, p) == YYPUSH_MORE;
}

static Token *end_of_statement(Token *token)
{
    while (!ends_statement(token))
        token = token->kind == '{' ? token->partner->next : token->next;
    return token;
}

/* Gives whether the parser reached the end. */
static bool feed(Parser *p)
{
    size_t most_errors = p->c->error_count + MOST_SYNTAX_ERRORS;
    while (p->c->error_count < most_errors) {
        Token *last = assign_role(p);
        if (!push(p, p->token->role, (Extent){p->token, last}))
            return p->token->kind == T_END;
        p->token = p->stumbled ? end_of_statement(p->token) : last->next;
        if (p->stumbled && !push(p, T_RESUME, (Extent){0}))
            return false;
        p->stumbled = false;
    }
    return false;
}

/* The later stages recurse freely, because no tree that leaves here is deep. */
static const Node *find_too_deep(const Node *node, int depth)
{
    if (node == NULL || depth > DEEPEST_NESTING)
        return node;
    const Node *found = NULL;
    for (size_t i = 0; i < NODE_SLOTS && found == NULL; i++)
        found = find_too_deep(node->slots[i], depth + 1);
    for (size_t i = 0; i < node->items.count && found == NULL; i++)
        found = find_too_deep(node->items.items[i], depth + 1);
    return found;
}

static void release_state(void *state)
{
    syntax_pstate_delete(state);
}

static NodeList parse_tokens(Compilation *c, Token *start, bool lone_value)
{
    if (start == NULL)
        return (NodeList){0};
    const Token *odd_brace = pair_brackets(c->arena, start);
    link_statements(c->arena, start);
    if (odd_brace != NULL) {
        report_odd_brace(c, start, odd_brace);
        return (NodeList){0};
    }
    Arena *scratch = arena_new(c->arena);
    Parser p = {.c = c, .state = arena_own(scratch, syntax_pstate_new(), release_state), .token = start};
    /* This first token also sets the parser up, so that it can be asked about the second. */
    push(&p, lone_value ? T_LONE_VALUE : T_NEWLINE, (Extent){start, start});
    p.token = start->next->kind == T_NEWLINE ? start->next->next : start->next;
    bool finished = feed(&p);
    arena_free(scratch);
    EACH (Node, result, p.results) {
        const Node *deep = find_too_deep(result, 1);
        if (deep != NULL)
            report_too_deep(c, deep->span);
        finished = finished && deep == NULL;
    }
    return finished ? p.results : (NodeList){0};
}

static bool is_header(const Node *node)
{
    return node->kind == NODE_RULES || node->kind == NODE_VARIANT || node->kind == NODE_SCENARIO;
}

static void report_missing_header(Compilation *c, const SyntaxFile *file)
{
    Span span =
        file->declarations.count > 0 ? file->declarations.items[0]->span : (Span){.source = file->source};
    span.end = span.start;
    Diagnostic *error = report_error(c, span, "%s",
                                     file->declarations.count > 0 ? "a file starts by saying what it is"
                                                                  : "this file is empty");
    add_hint(
        c, error,
        "begin with rules \"Title\", variant \"Title\" of \"file\" or scenario \"Title\" using \"file\"");
}

SyntaxFile *parse_with_tokens(Compilation *c, const Source *source, Token **tokens)
{
    size_t errors_before = c->error_count;
    SyntaxFile *file = NEW(c->arena, SyntaxFile);
    file->source = source;
    *tokens = scan_tokens(c, source);
    NodeList statements = parse_tokens(c, *tokens, false);
    EACH (Node, statement, statements) {
        if (!is_header(statement))
            PUSH(c->arena, file->declarations, statement);
        else if (file->header == NULL)
            file->header = statement;
        if (is_header(statement) && statement != statements.items[0])
            add_hint(c,
                     report_error(c, statement->span, "only the first statement of a file says what it is"),
                     "for a house rule, write: rule \"Name\" { ... }");
    }
    if (file->header == NULL && c->error_count == errors_before)
        report_missing_header(c, file);
    for (const Token *token = *tokens; token != NULL; token = token->following)
        if (token->kind == T_COMMENT)
            PUSH(c->arena, file->comments, token->span);
    return file;
}

SyntaxFile *parse_file(Compilation *c, const Source *source)
{
    Token *tokens;
    return parse_with_tokens(c, source, &tokens);
}

Node *parse_value(Compilation *c, const char *origin, const char *text)
{
    size_t errors_before = c->error_count;
    const Source *source = source_from_bytes(c, origin, text, strlen(text));
    NodeList values = source != NULL ? parse_tokens(c, scan_tokens(c, source), true) : (NodeList){0};
    return values.count > 0 && c->error_count == errors_before ? values.items[0] : NULL;
}
