/* The headings of a chart as a book has them: `Blades, Spears or Pikes`, and `any other` or `else` for the
 * rest. Neither a comma nor a second word has any other meaning there. */
#include "parser.h"

static bool is_name(const Token *token)
{
    return token->kind == T_QUOTED || (token->kind == T_WORD && !is_reserved(token->key));
}

/* Whether it is in a row's first cell, or in a row whose first cell is empty. */
static bool is_in_heading(const Token *token)
{
    const Token *const first = start_of_statement(token);
    if (first->kind != '|')
        return false;
    const Token *bar = first->next;
    while (bar != token && bar->kind != '|')
        bar = bar->next;
    return bar == token || bar == first->next;
}

int role_in_heading(Parser *p, const Token *token)
{
    const Token *const before = token->previous;
    if (is_word(token, "else") && before->kind == '|' && token->next->kind == '|' && is_in_heading(token))
        return T_NAME;
    const bool parts_names = token->kind == ',' && before->role == T_NAME && is_name(token->next);
    return parts_names && parser_accepts(p, '|') && is_in_heading(token) ? T_OR : 0;
}

bool is_idle_in_heading(const Token *token)
{
    const Token *const word = token->previous;
    return word->previous->kind == '|' && token->next->kind == '|' &&
           (is_word(word, "any") || is_word(word, "all") || is_word(word, "anything")) &&
           (is_word(token, "other") || is_word(token, "others") || is_word(token, "else")) &&
           is_in_heading(word);
}
