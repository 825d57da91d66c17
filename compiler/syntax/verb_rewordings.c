/* Sentences with a verb that the language has as a call or an assignment. */
#include "parser.h"
#include "syntax/rewordings.h"

/* firer sees target, firer can see target, attacker touches defender */
static Rewording question_of_two(Parser *p, const Token *token)
{
    const Token *const verb = is_word(token, "can") ? token->next : token, *const last = token->previous;
    const char *const call = is_word(verb, "sees") || is_word(verb, "see") ? "sees"
                             : is_word(verb, "touches")                    ? "touching"
                                                                           : NULL;
    if (call == NULL || last->role != T_NAME || !could_be_name(verb->next))
        return (Rewording){0};
    return (Rewording){
        {"this is asked with a call",
         arena_format(p->c->arena, "write: %s(%s, %s)", call, text_between(p, start_of_path(last), last),
                      text_between(p, verb->next, end_of_path(verb->next)))},
        {token, verb}};
}

/* step down wizard.might, step wizard.might down */
static Rewording lasting_step(Parser *p, const Token *token)
{
    const Token *const verb = token->previous;
    const bool says_way_first = is_word(token, "up") || is_word(token, "down");
    const Token *const first = says_way_first ? token->next : token, *const last = end_of_path(first);
    const Token *const way = says_way_first ? token : last->next;
    if (!is_word(verb, "step") || verb->role != T_NAME || start_of_statement(verb) != verb ||
        !could_be_name(first) || !(is_word(way, "up") || is_word(way, "down")))
        return (Rewording){0};
    const char *const dice = text_between(p, first, last);
    return (Rewording){{"a lasting change of die is an assignment",
                        arena_format(p->c->arena, "write: %s = stepped(%s, %s)", dice, dice,
                                     is_word(way, "up") ? "1" : "-1")},
                       {verb, token}};
}

/* discard card, deal 3 fate to player, shuffle fate */
static Rewording card_in_words(Parser *p, const Token *token)
{
    const Token *const verb = token->previous, *const named = token->kind == T_NUMBER ? token->next : token;
    const bool has_side = is_word(verb, "deal") || is_word(verb, "discard");
    if (!(has_side || is_word(verb, "shuffle") || is_word(verb, "reveal")) || verb->role != T_NAME ||
        !could_be_name(named))
        return (Rewording){0};
    const Token *const last = end_of_path(named);
    const Token *const joint =
        is_word(last->next, "cards") || is_word(last->next, "card") ? last->next->next : last->next;
    const char *const side = is_word(joint, "to") && could_be_name(joint->next)
                                 ? text_between(p, joint->next, end_of_path(joint->next))
                                 : "SIDE";
    const char *const call = arena_format(p->c->arena, "%s(%s%s%s)", verb->key, text_between(p, named, last),
                                          has_side ? ", " : "", has_side ? side : "");
    return (Rewording){{"this is done with a call", named == token
                                                        ? arena_format(p->c->arena, "write: %s", call)
                                                        : arena_format(p->c->arena, "write: repeat %s { %s }",
                                                                       text_between(p, token, token), call)},
                       {verb, last}};
}

/* has Shield and Poison */
static Rewording several_specials(Parser *p, const Token *token)
{
    const Token *const first = token->previous, *const second = token->next;
    if (!is_word(token, "and") || first->previous->role != T_HAS || !could_be_name(second))
        return (Rewording){0};
    return (Rewording){{"each special has its own \"has\"",
                        arena_format(p->c->arena, "write: has %s, has %s; if this is one name, write: \"%s\"",
                                     text_between(p, first, first), text_between(p, second, second),
                                     text_between(p, first, second))},
                       {token, token}};
}

/* "Wiped out": each side loses if ... */
static Rewording losing_line(Parser *p, const Token *token)
{
    if (!is_word(token, "loses") || !parser_accepts(p, T_WINS))
        return (Rewording){0};
    const Token *const loser = token->previous;
    return (Rewording){{"a line of victory says who wins",
                        is_word(loser, "side")
                            ? "write: each side wins if ..., with side.opponent in place of side"
                            : arena_format(p->c->arena, "write: %s.opponent wins if ..., or name the winner",
                                           text_between(p, loser, loser))},
                       {token, token}};
}

Rewording reword_verb(Parser *p, const Token *token)
{
    static Rewording (*const finders[])(Parser *, const Token *) = {
        question_of_two, lasting_step, card_in_words, several_specials, losing_line};
    Rewording found = {0};
    for (size_t i = 0; found.problem.message == NULL && i < COUNT_OF(finders); i++)
        found = finders[i](p, token);
    return found;
}
