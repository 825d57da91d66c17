/* Phrases from rule books that the language says in another way. Each hint gives the line in the author's own
 * words, which the fixed hints of slips.c cannot. */
#include "syntax/rewordings.h"

#include "parser.h"

#include <string.h>

const char *text_between(Parser *p, const Token *first, const Token *last)
{
    return span_text(p->c->arena, span_of((Extent){first, last}));
}

bool could_be_name(const Token *token)
{
    return token->kind == T_QUOTED || (token->kind == T_WORD && !is_reserved(token->key));
}

const Token *end_of_path(const Token *token)
{
    if (token->next->kind == '(' && token->next->partner != NULL && touches(token, token->next))
        token = token->next->partner;
    while (token->next->kind == '.' && token->next->next->kind == T_WORD)
        token = token->next->next;
    return token;
}

const Token *start_of_path(const Token *token)
{
    while (token->previous->kind == '.') {
        token = token->previous->previous;
        if (token->kind == ')' && token->partner != NULL)
            token = token->partner->previous->role == T_NAME ? token->partner->previous : token->partner;
    }
    return token;
}

/* half gun.range, half of the figures, twice troops.pace */
static Rewording fraction_in_words(Parser *p, const Token *token)
{
    const Token *const word = token->previous;
    const bool halves = is_word(word, "half");
    if (word->role != T_NAME || !(halves || is_word(word, "twice") || is_word(word, "double")))
        return (Rewording){0};
    const Token *first = is_word(token, "of") ? token->next : token;
    first = is_word(first, "the") && could_be_name(first->next) ? first->next : first;
    if (!could_be_name(first) || !parser_accepts(p, '*'))
        return (Rewording){0};
    const Token *const last = end_of_path(first);
    const char *const amount = text_between(p, first, last);
    return (Rewording){
        {"this calculation is written with a sign",
         halves ? arena_format(p->c->arena, "write: %s / 2, or for a whole number: %s / 2 rounded up", amount,
                               amount)
                : arena_format(p->c->arena, "write 2 x %s", amount)},
        {word, last}};
}

/* a third of count(army.roster), three quarters of the figures */
static Rewording share_in_words(Parser *p, const Token *token)
{
    const Token *const count = token->previous;
    const int parts = is_word(token, "third") || is_word(token, "thirds")       ? 3
                      : is_word(token, "quarter") || is_word(token, "quarters") ? 4
                                                                                : 0;
    const char *const times = is_word(count, "two") ? " x 2" : is_word(count, "three") ? " x 3" : "";
    if (parts == 0 || !is_word(token->next, "of") ||
        (*times == '\0' && !is_word(count, "a") && !is_word(count, "one")))
        return (Rewording){0};
    const Token *first = token->next->next;
    first = is_word(first, "the") && could_be_name(first->next) ? first->next : first;
    if (!could_be_name(first))
        return (Rewording){0};
    const Token *const last = end_of_path(first);
    return (Rewording){{"this calculation is written with a sign",
                        arena_format(p->c->arena, "write: %s%s / %d rounded up, or rounded down",
                                     text_between(p, first, last), times, parts)},
                       {count, last}};
}

/* "General lost": halved, rounding up */
static Rewording modifier_in_words(Parser *p, const Token *token)
{
    const bool halves = is_word(token, "halved") || is_word(token, "halve") || is_word(token, "half");
    if (!(halves || is_word(token, "doubled") || is_word(token, "double")) || !parser_accepts(p, T_REROLL))
        return (Rewording){0};
    return (Rewording){{"a modifier is written with a sign",
                        halves ? "write: / 2 rounded up, or / 2 rounded down" : "write: x 2"},
                       {token, token}};
}

/* steps squares */
static Rewording measured_name(Parser *p, const Token *token)
{
    const Token *const first = start_of_path(token->previous);
    if (token->kind != T_WORD || !is_unit_of_measure(token->key) || is_reserved(token->key) ||
        token->previous->role != T_NAME || !parser_accepts(p, '*'))
        return (Rewording){0};
    return (Rewording){{"a unit of measure follows only a number, dice or parentheses",
                        arena_format(p->c->arena, "write: (%s) %s", text_between(p, first, token->previous),
                                     text_between(p, token, token))},
                       {first, token}};
}

/* troops is at cell(3, 5) */
static Rewording is_at_place(Parser *p, const Token *token)
{
    const Token *const at = token->previous, *const is = at->previous;
    if (!is_word(at, "at") || is->role != T_IS || is->previous->role != T_NAME || !could_be_name(token))
        return (Rewording){0};
    const char *const unit = text_between(p, start_of_path(is->previous), is->previous);
    const char *const place = text_between(p, token, end_of_path(token));
    const char *const as_area = token->next->kind == '('
                                    ? ""
                                    : arena_format(p->c->arena, "; or for an area: %s is in %s", unit, place);
    return (Rewording){{"a unit's place is its field \"at\"",
                        arena_format(p->c->arena, "write: %s.at is %s%s", unit, place, as_area)},
                       {is, at}};
}

/* unit Hastati: 4 x Blades */
static Rewording count_before_troop(Parser *p, const Token *token)
{
    const Token *const colon = token->previous, *const unit = colon->previous->previous;
    const Token *const troop = is_word(token->next, "x") ? token->next->next : token->next;
    if (token->kind != T_NUMBER || colon->kind != ':' || unit->role != T_UNIT || !could_be_name(troop) ||
        (troop->kind == T_WORD && touches(token, troop)))
        return (Rewording){0};
    return (Rewording){{"the number of units comes last",
                        arena_format(p->c->arena, "write: %s %s x %s", text_between(p, unit, colon),
                                     text_between(p, troop, troop), text_between(p, token, token))},
                       {token, troop}};
}

/* deck fate { 4 x Luck } */
static Rewording count_before_card(Parser *p, const Token *token)
{
    const Token *const card = is_word(token->next, "x") ? token->next->next : token->next;
    const Token *holder = enclosing_statement(token);
    holder = holder != NULL && holder->role == T_SECRET ? holder->next : holder;
    if (token->kind != T_NUMBER || !could_be_name(card) || holder == NULL || !is_word(holder, "deck") ||
        !parser_accepts(p, T_NAME) || parser_accepts(p, T_DIE))
        return (Rewording){0};
    return (Rewording){{"the number of cards comes last",
                        arena_format(p->c->arena, "write: %s x %s", text_between(p, card, card),
                                     text_between(p, token, token))},
                       {token, card}};
}

/* 1 General */
static Rewording unbounded_limit(Parser *p, const Token *token)
{
    const Token *const counted = token->next, *const holder = enclosing_statement(token);
    if (token->kind != T_NUMBER || start_of_statement(token) != token || !could_be_name(counted) ||
        !ends_statement(counted->next) || holder == NULL || holder->role != T_ARMY)
        return (Rewording){0};
    const char *const line = text_between(p, token, counted);
    return (Rewording){
        {"say whether this is the most or the least",
         arena_format(p->c->arena, "write: up to %s, at least %s, or exactly %s", line, line, line)},
        {token, counted}};
}

/* test is double 6 */
static Rewording double_face(Parser *p, const Token *token)
{
    const Token *const word = token->previous;
    const Token *const is = is_word(word->previous, "a") ? word->previous->previous : word->previous;
    if (token->kind != T_NUMBER || !is_word(word, "double") || is->role != T_IS)
        return (Rewording){0};
    const char *const roll =
        is->previous->role == T_NAME ? text_between(p, is->previous, is->previous) : "test";
    return (Rewording){{"a double is asked of a named roll's faces",
                        arena_format(p->c->arena, "write count(%s, %s) is 2; any double is: alike(%s) is 2",
                                     roll, text_between(p, token, token), roll)},
                       {word, token}};
}

/* repeat kills times */
static Rewording repeat_times(Parser *p, const Token *token)
{
    const Token *const first = start_of_statement(token);
    if (!is_word(token, "times") || first->role != T_REPEAT || token->previous == first)
        return (Rewording){0};
    return (Rewording){
        {"\"repeat\" takes just the number",
         arena_format(p->c->arena, "write: %s { ... }", text_between(p, first, token->previous))},
        {token, token}};
}

/* if hits > 2 then remove target */
static Rewording statement_after_then(Parser *p, const Token *token)
{
    const Token *const first = start_of_statement(token), *last = token;
    if (!is_word(token, "then") || first->role != T_IF)
        return (Rewording){0};
    while (!ends_statement(last->next) && last->next->kind != '{' && !is_word(last->next, "else"))
        last = last->next;
    if (last == token || !ends_statement(last->next))
        return (Rewording){0};
    return (Rewording){{"an \"if\" statement has braces, and no \"then\"",
                        arena_format(p->c->arena, "write: %s { %s }", text_between(p, first, token->previous),
                                     text_between(p, token->next, last))},
                       {token, token}};
}

/* troops.pins -= d6, minimum 0 */
static Rewording bounded_change(Parser *p, const Token *token)
{
    const Token *word = token->kind == ',' || token->kind == '(' ? token->next : token;
    word = is_word(word, "to") && is_word(word->next, "a") ? word->next->next : word;
    const bool is_floor = is_word(word, "minimum") || is_word(word, "min");
    const Token *const bound = is_word(word->next, "of") ? word->next->next : word->next;
    const Token *const first = start_of_statement(token), *const sign = end_of_path(first)->next;
    if (!(is_floor || is_word(word, "maximum") || is_word(word, "max")) ||
        (bound->kind != T_NUMBER && !could_be_name(bound)) || sign->span.end > token->previous->span.start ||
        (sign->kind != T_ADD_ASSIGN && sign->kind != T_SUBTRACT_ASSIGN))
        return (Rewording){0};
    const Token *const last = bound->next->kind == T_UNIT_OF_MEASURE ? bound->next : end_of_path(bound);
    const char *const changed = text_between(p, first, sign->previous);
    const bool is_one_term = end_of_path(sign->next) == token->previous;
    return (Rewording){{"a limit on a change is written with \"max\" or \"min\"",
                        arena_format(p->c->arena, "write: %s = %s(%s, %s %c %s%s%s)", changed,
                                     is_floor ? "max" : "min", text_between(p, bound, last), changed,
                                     sign->kind == T_ADD_ASSIGN ? '+' : '-', is_one_term ? "" : "(",
                                     text_between(p, sign->next, token->previous), is_one_term ? "" : ")")},
                       {word, last}};
}

/* unit Guards: Veteran "Rifle Squad" */
static Rewording graded_troop(Parser *p, const Token *token)
{
    const Token *const grade = token->previous, *const first = start_of_statement(token);
    if (!could_be_name(token) || grade->role != T_NAME || grade->previous->kind != ':' ||
        grade->previous->previous->previous->role != T_UNIT ||
        (token->kind == T_WORD && token->next->kind == T_WORD && !is_multiplier(token->next)))
        return (Rewording){0};
    const char *const word = text_between(p, grade, grade);
    const char *const as_one_name =
        token->kind == T_QUOTED ? ""
                                : arena_format(p->c->arena, "if this is one name, write: \"%s\"; otherwise ",
                                               text_between(p, grade, token));
    return (Rewording){
        {token->kind == T_QUOTED ? "a unit has one troop, and the rest goes in its braces"
                                 : "a name of several words goes in quotes",
         arena_format(p->c->arena,
                      "%swrite: %s %s { grade: %s }, with your own field for grade; a special is: has %s",
                      as_one_name, text_between(p, first, grade->previous), text_between(p, token, token),
                      word, word)},
        {grade, token}};
}

/* change quality Veteran { */
static Rewording changed_member(Parser *p, const Token *token)
{
    const Token *const kind = token->previous;
    if (!is_word(kind->previous, "change") || kind->previous->role != T_AMEND || kind->role != T_NAME ||
        !could_be_name(token) || token->next->kind != '{')
        return (Rewording){0};
    return (Rewording){
        {"say what kind of thing is being changed",
         arena_format(p->c->arena,
                      "for a member of a kind, write: change kind %s { %s { ... } }; a name of several words "
                      "goes in quotes, as in: change troop \"%s\" { ... }",
                      text_between(p, kind, kind), text_between(p, token, token),
                      text_between(p, kind, token))},
        {kind, token}};
}

const Problem *find_rewording(Parser *p, Span *span)
{
    static Rewording (*const finders[])(Parser *, const Token *) = {
        reword_plan,          reword_verb,       count_before_card, fraction_in_words,
        share_in_words,       modifier_in_words, measured_name,     is_at_place,
        count_before_troop,   unbounded_limit,   double_face,       repeat_times,
        statement_after_then, bounded_change,    graded_troop,      changed_member};
    for (size_t i = 0; i < COUNT_OF(finders); i++) {
        const Rewording found = finders[i](p, p->token);
        if (found.problem.message == NULL)
            continue;
        Problem *const problem = NEW(p->c->arena, Problem);
        *problem = found.problem;
        *span = span_of(found.where);
        return problem;
    }
    return NULL;
}
