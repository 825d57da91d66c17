/* The small words of spoken English: the articles of `is a Tank` and `is on a hill`, the `each` of a loop,
 * `is within 6" of` and `unless`. Each is taken so only where a name would be followed by another, which is
 * never valid, so all of them are still free as names. */
#include "parser.h"

static bool is_plain_name(const Token *token)
{
    return token->kind == T_QUOTED ||
           (token->kind == T_WORD && find_keyword(token->key) == NULL && !is_multiplier(token));
}

static bool is_article(const Token *token)
{
    return (is_word(token, "a") || is_word(token, "an") || is_word(token, "the")) &&
           is_plain_name(token->next);
}

static bool follows_is(const Token *token)
{
    const Token *const before = token->previous;
    return before->role == T_IS || (before->role == T_NOT && before->previous->role == T_IS);
}

/* As `6"`, `reach` and `weapon.reach` do. */
static bool starts_amount(const Token *token)
{
    return token->kind == T_NUMBER || is_plain_name(token) ||
           (token->kind == T_WORD && token->next->kind == '.');
}

static bool starts_question(const Token *token)
{
    return starts_amount(token) || token->kind == '(' || is_word(token, "can") ||
           (token->kind == T_WORD && (is_word(token->next, "is") || is_word(token->next, "has")));
}

int role_of_small_word(Parser *p, const Token *token)
{
    if (is_word(token, "unless") && starts_question(token->next) && parser_accepts(p, T_UNLESS))
        return T_UNLESS;
    if (token->kind != T_WORD || !follows_is(token))
        return 0;
    if (is_word(token, "on") && is_plain_name(token->next))
        return T_IN;
    return is_word(token, "within") && starts_amount(token->next) ? T_WITHIN : 0;
}

static bool is_each_of_loop(const Token *token)
{
    const Token *const word = token->previous, *const name = token->next;
    return word->role == T_FOR && start_of_statement(word) == word &&
           (is_word(token, "each") || is_word(token, "every")) &&
           (name->kind == T_WORD || name->kind == T_QUOTED) && is_word(name->next, "in") &&
           !is_word(name, "in");
}

Token *with_idle_word(Token *token)
{
    const int role = token->role;
    const bool may_take_article = role == T_IS || role == T_NOT || role == T_IN || role == T_OR;
    Token *const next = token->next;
    if (!(may_take_article && is_article(next)) && !is_each_of_loop(next) && !is_idle_in_heading(next) &&
        !is_idle_in_plan(next))
        return token;
    next->role = T_WORD;
    next->keyword = token->keyword;
    return next;
}

Node *make_exception(Parser *p, Extent where, Node *condition)
{
    if (condition->kind == NODE_BINARY || condition->kind == NODE_CONDITIONAL)
        condition->flags |= FLAG_PARENTHESISED;
    return make_node(p, where, (Node){.kind = NODE_UNARY, .op = OP_NOT, .value = condition});
}

Node *make_within(Parser *p, Extent where, Node *spot, const Token *word, Node *length, Node *other)
{
    Node *const distance =
        make_node(p, where, (Node){.kind = NODE_CALL, .name = {"distance", "distance", word->span, false}});
    PUSH(p->c->arena, distance->items, spot);
    PUSH(p->c->arena, distance->items, other);
    return make_binary(p, where, distance, OP_LESS_EQUAL, length);
}
