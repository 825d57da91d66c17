/* Feeds the parser one statement of a file at a time, and keeps what it can of one with a mistake. */
#include "parser.h"

#include <string.h>

enum { MOST_SYNTAX_ERRORS = 100 };

static bool push(Parser *p, int role, Extent where)
{
    SYNTAX_STYPE value = {.T_NAME = where.first};
    return syntax_push_parse(p->state, role, &value, &where, p) == YYPUSH_MORE;
}

void count_mistake(Parser *p)
{
    if (p->c != p->silent && ++p->mistakes > MOST_SYNTAX_ERRORS)
        p->c = p->silent;
}

/* The later stages recurse freely, because no tree that leaves here is deep. */
static const Node *find_too_deep(const Node *node, int depth)
{
    const Node *found = depth > DEEPEST_NESTING ? node : NULL;
    for (Child child = {.parent = node}; found == NULL && next_child(&child);)
        found = find_too_deep(child.node, depth + 1);
    return found;
}

/* Parses as far as `end`. A mistake within braces costs its line, and any other gives NULL. */
static Node *feed(Parser *p, int opening, Token *first, const Token *end)
{
    p->results = (NodeList){0};
    /* This first token also sets the parser up, so that it can be asked about the second. */
    bool wants_more = push(p, opening, (Extent){first, first});
    for (p->token = first; wants_more; p->stumbled = false) {
        Token *last = assign_role(p);
        wants_more = push(p, p->token->role, (Extent){p->token, last});
        if (wants_more && (p->stumbled || p->token == end))
            wants_more = push(p, p->stumbled ? T_RESUME : T_END, (Extent){0});
        p->token = p->stumbled ? end_of_statement(p->token) : last->next;
    }
    Node *result = p->results.count > 0 ? p->results.items[0] : NULL;
    const Node *deep = find_too_deep(result, 1);
    if (deep != NULL)
        report_too_deep(p->c, deep->span);
    return deep == NULL ? result : NULL;
}

/* A line that is left unfinished, as after a comma, runs on into the next declaration. Gives its true end. */
static Token *end_before_declaration(Parser *p, Token *first, Token *end)
{
    size_t margin = indentation_of(first);
    for (Token *token = first; token != end; token = token->kind == '{' ? token->partner->next : token->next)
        if (token != first && starts_declaration(token, margin, true))
            return insert_before(p->c->arena, token, T_NEWLINE);
    return end;
}

/* Just the kind and name of a declaration or header, or NULL if they cannot be told. */
static Node *bare_declaration(Parser *p, const Token *first, const Token *end)
{
    if (first->keyword == NULL)
        return NULL;
    Node *node = make_node(p, (Extent){first, end->previous}, (Node){.kind = first->keyword->meaning});
    bool is_header = first->role == T_RULES || first->role == T_VARIANT || first->role == T_SCENARIO;
    if (!is_header && !is_declaration(node))
        return NULL;
    node->prose = first->prose;
    if (node->kind == NODE_TABLE || node->kind == NODE_CHART)
        node->body = node_new(p->c->arena, NODE_BLOCK, node->span);
    const Token *name = first->next, *after = name->next;
    if (node->kind == NODE_EACH_TURN) {
        node->name = (Name){"turn", "turn", first->span, false};
    } else if (is_header || first->keyword->cue == BEFORE_NAME || node->kind == NODE_LET) {
        if (name->role != T_NAME && !is_header)
            return NULL;
        node->name = name->role == T_NAME ? name_of(p, name) : (Name){"", "", first->span, true};
        /* In `troop Light Horse`, the name is not Light. */
        p->has_lost_names |= !ends_statement(after) && after->keyword == NULL &&
                             strchr(node_class(node) == CLASS_CALLABLE ? "{(=" : "{:=",
                                    after->span.source->text[after->span.start]) == NULL;
    } else if (node->kind == NODE_FIELDS) {
        node->name = name_of(p, first);
    }
    return node;
}

static void join(Token *left, Token *right)
{
    left->next = right;
    right->previous = left;
}

/* Tries a faulty statement without what follows its braces, and then with only its name before them. */
static Node *salvage(Parser *p, Token *first, Token *end)
{
    Node *bare = bare_declaration(p, first, end), *kept = NULL;
    Token *brace = first, *name = first->next;
    while (brace != end && brace->kind != '{')
        brace = brace->next;
    if (brace == end)
        return bare;
    if (brace->partner->next != end) {
        join(brace->partner, end);
        kept = feed(p, T_NEWLINE, first, end);
    }
    if (kept == NULL && bare != NULL && name->role == T_NAME) {
        join(name, brace);
        kept = feed(p, T_NEWLINE, first, end);
    }
    return kept != NULL ? kept : bare;
}

/* Gives what there is of the next statement, if anything, and moves on to the one after. */
static Node *parse_statement(Parser *p)
{
    Token *first = p->token, *end = end_of_statement(first);
    Compilation *const c = p->c;
    if (first->near_odd_brace)
        p->c = p->silent;
    const size_t errors = c->error_count + p->silent->error_count;
    Node *statement = first != end ? feed(p, T_NEWLINE, first, end) : NULL;
    const bool is_sound = !first->near_odd_brace && c->error_count + p->silent->error_count == errors;
    if (statement == NULL && first != end) {
        p->c = p->silent;
        end = end_before_declaration(p, first, end);
        statement = salvage(p, first, end);
        p->has_lost_names |= statement == NULL && !(first->kind == T_BAD && first->next == end);
    }
    if (statement != NULL && !is_sound)
        statement->flags |= FLAG_DAMAGED;
    p->c = p->mistakes > MOST_SYNTAX_ERRORS ? p->silent : c;
    p->token = end->next;
    return statement;
}

static void release_state(void *state)
{
    syntax_pstate_delete(state);
}

static const Token *end_of_file(const Token *token)
{
    while (token->kind != T_END)
        token = token->next;
    return token;
}

/* Gives the parser, at the first token, with its state in `scratch`. */
static Parser start_parser(Compilation *c, Arena *scratch, Token *start)
{
    pair_brackets(c->arena, start);
    link_statements(c->arena, start);
    Parser p = {.c = c,
                .silent = NEW(c->arena, Compilation),
                .state = arena_own(scratch, syntax_pstate_new(), release_state)};
    p.silent->arena = c->arena;
    p.token = start->next->kind == T_NEWLINE ? start->next->next : start->next;
    pair_braces(&p, p.token, end_of_file(start));
    return p;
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

static void add_statement(Compilation *c, SyntaxFile *file, Node *statement)
{
    if (node_class(statement) != CLASS_HEADER) {
        PUSH(c->arena, file->declarations, statement);
        return;
    }
    /* What is damaged may be no more than a note that lacks its #. */
    const Node *first = file->header != NULL           ? file->header
                        : file->declarations.count > 0 ? file->declarations.items[0]
                                                       : NULL;
    if (first != NULL && !has_flag(first, FLAG_DAMAGED) && !has_flag(statement, FLAG_DAMAGED))
        add_hint(c, report_error(c, statement->span, "only the first statement of a file says what it is"),
                 "for a house rule, write: rule \"Name\" { ... }");
    if (file->header == NULL || (has_flag(file->header, FLAG_DAMAGED) && !has_flag(statement, FLAG_DAMAGED)))
        file->header = statement;
    else
        file->has_lost_names = true;
}

SyntaxFile *parse_with_tokens(Compilation *c, const Source *source, Token **tokens)
{
    size_t errors_before = c->error_count;
    SyntaxFile *file = NEW(c->arena, SyntaxFile);
    file->source = source;
    *tokens = scan_tokens(c, source);
    if (*tokens == NULL)
        return file;
    Arena *scratch = arena_new(c->arena);
    Parser p = start_parser(c, scratch, *tokens);
    while (p.token->kind != T_END) {
        Node *statement = parse_statement(&p);
        if (statement != NULL)
            add_statement(p.c, file, statement);
    }
    arena_free(scratch);
    file->has_lost_names |= p.has_lost_names;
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
    Token *start = source != NULL ? scan_tokens(c, source) : NULL;
    if (start == NULL)
        return NULL;
    Arena *scratch = arena_new(c->arena);
    Parser p = start_parser(c, scratch, start);
    Node *value = p.mistakes == 0 ? feed(&p, T_LONE_VALUE, p.token, end_of_file(start)) : NULL;
    arena_free(scratch);
    return c->error_count == errors_before ? value : NULL;
}
