/* The orders of a plan as a general would give them. A word that means just what a step does is taken for it,
 * where no name could stand; one that says more or less than that gets a hint. */
#include "parser.h"
#include "syntax/rewordings.h"

static bool starts_step(Parser *p)
{
    return parser_accepts(p, T_ADVANCE) && !parser_accepts(p, T_NAME);
}

static bool is_going(const Token *token)
{
    return token->role == T_ADVANCE || token->role == T_WITHDRAW;
}

bool is_idle_in_plan(const Token *token)
{
    return is_word(token, "back") && is_going(token->previous);
}

int role_in_plan(Parser *p, const Token *token)
{
    if (token->kind != T_WORD)
        return 0;
    const Token *const verb = is_idle_in_plan(token->previous) ? token->previous->previous : token->previous;
    if (is_going(verb))
        return IS_ONE_OF(token, "via", "across", "over", "through") ? T_BY : 0;
    if (verb->kind != ':' && verb->role != T_THEN)
        return 0;
    const bool goes_back =
        IS_ONE_OF(token, "fall", "pull", "move", "march", "go") && is_word(token->next, "back");
    const int role = goes_back || IS_ONE_OF(token, "retreat", "retire") ? T_WITHDRAW
                     : IS_ONE_OF(token, "move", "march", "go")          ? T_ADVANCE
                     : IS_ONE_OF(token, "wait", "stand", "stay")        ? T_HOLD
                                                                        : 0;
    return role != 0 && starts_step(p) ? role : 0;
}

/* ---- Hints ---- */

static bool is_in_plan(const Token *token)
{
    const Token *const holder = enclosing_statement(token);
    return holder != NULL &&
           (holder->role == T_PLAN || (holder->role == T_AMEND && (is_word(holder->next, "plan") ||
                                                                   is_word(holder->next->next, "plan"))));
}

/* What a verb is done to, as the author has it, or else `otherwise`. */
static const char *object_of(Parser *p, const Token *verb, const char *otherwise)
{
    const Token *first = verb->next;
    while (IS_ONE_OF(first, "at", "on", "in", "the"))
        first = first->next;
    if (first->kind == '(' && first->partner != NULL)
        return text_between(p, first, first->partner);
    return could_be_name(first) && !is_word(first, "until") ? text_between(p, first, end_of_path(first))
                                                            : otherwise;
}

static Rewording at_word(const Token *word, const char *message, const char *hint)
{
    return (Rewording){{message, hint}, {word, word}};
}

static Rewording take_ground(Parser *p, const Token *verb)
{
    return at_word(verb, "to hold a place, a unit advances to it",
                   arena_format(p->c->arena,
                                "write: advance to %s; after its last step a unit holds its ground",
                                object_of(p, verb, "PLACE")));
}

static Rewording unknown_step(Parser *p, const Token *verb)
{
    const char *const message = "a step is hold, advance, withdraw, attack, screen or follow";
    if (IS_ONE_OF(verb, "defend", "guard", "occupy", "take", "seize", "capture", "garrison"))
        return take_ground(p, verb);
    const char *const step =
        IS_ONE_OF(verb, "charge", "assault", "engage", "fight", "fire", "shoot", "bombard", "pursue")
            ? "attack"
        : IS_ONE_OF(verb, "support", "escort", "join") ? "follow"
        : IS_ONE_OF(verb, "cover", "protect")          ? "screen"
                                                       : NULL;
    if (step != NULL)
        return at_word(verb, message,
                       arena_format(p->c->arena, "write: %s %s", step, object_of(p, verb, "TARGET")));
    if (IS_ONE_OF(verb, "cross", "ford"))
        return at_word(
            verb, "a crossing is on the way to somewhere",
            arena_format(p->c->arena, "write: advance by %s to PLACE", object_of(p, verb, "Ford")));
    return at_word(verb, message, "for example: hold until turn is 4 then advance by Ford to Knoll");
}

Rewording reword_plan(Parser *p, const Token *token)
{
    if (!is_in_plan(token))
        return (Rewording){0};
    const Token *const before = token->previous;
    if (starts_step(p) && token->kind == T_WORD)
        return unknown_step(p, token);
    if (is_word(token, "then") && before->kind == ',')
        return at_word(before, "no comma comes before \"then\"", "leave it out");
    if (is_word(token, "and") && before->role == T_HOLD)
        return at_word(
            token, "a unit that holds shoots without being told",
            "write: hold; to name its target, write: attack TARGET, which closes to where it can fight");
    if (before->role == T_HOLD && (could_be_name(token) || token->kind == '(' || is_word(token, "in")))
        return take_ground(p, before);
    if (is_going(before) && (could_be_name(token) || token->kind == '('))
        return at_word(
            before, "\"to\" comes before the place",
            arena_format(p->c->arena, "write: %s to %s", text_between(p, before, before),
                         object_of(p, IS_ONE_OF(token, "towards", "toward", "into", "onto") ? token : before,
                                   "PLACE")));
    if (token->kind == T_NUMBER && is_word(before, "turn"))
        return at_word(token, "\"is\" goes between \"turn\" and its number",
                       arena_format(p->c->arena, "write: turn is %s", text_between(p, token, token)));
    if (IS_ONE_OF(before, "across", "past", "beyond") && before->previous->role == T_IS) {
        const Token *const who = before->previous->previous;
        return at_word(before, "ask whether it is in the ground beyond",
                       arena_format(p->c->arena, "declare an area, and write: %s is in \"Far bank\"",
                                    text_between(p, start_of_path(who), who)));
    }
    return (Rewording){0};
}
