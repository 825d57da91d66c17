/* The roles of the small words in a rule about dice: what joins the faces of `each 1, 3 or 5`, and the words
 * that end a modifier. The grammar has room for these only where no name could be meant. */
#include "parser.h"

#include <string.h>

/* clang-format off */
static const struct {
    const char *word;
    int role;
} ENDINGS[] = {
    {"failures", T_WHICH_DICE}, {"failure", T_WHICH_DICE}, {"misses", T_WHICH_DICE}, {"miss", T_WHICH_DICE},
    {"fails", T_WHICH_DICE}, {"successes", T_WHICH_DICE}, {"success", T_WHICH_DICE}, {"hits", T_WHICH_DICE},
    {"hit", T_WHICH_DICE}, {"dice", T_WHICH_DICE}, {"die", T_WHICH_DICE},
    {"succeeds", T_SUCCEEDS}, {"succeed", T_SUCCEEDS}, {"hits", T_SUCCEEDS}, {"hit", T_SUCCEEDS},
    {"passes", T_SUCCEEDS}, {"pass", T_SUCCEEDS},
    {"fails", T_FAILS}, {"fail", T_FAILS}, {"misses", T_FAILS}, {"miss", T_FAILS},
    {"always", T_ALWAYS}, {"once", T_ONCE}, {"twice", T_TWICE}, {"times", T_TIMES},
};
/* clang-format on */

static bool is_plural_ending(const Token *token)
{
    return is_word(token, "s") && token->previous->kind == T_NUMBER && touches(token->previous, token);
}

/* The token after a face such as 3, 3s, 3+ or 3-4, or NULL if none starts here. */
static const Token *past_face(const Token *token, bool may_be_word)
{
    if (may_be_word && token->kind == T_WORD && !is_reserved(token->key))
        return token->next;
    if (token->kind != T_NUMBER)
        return NULL;
    const Token *const next = token->next;
    if (next->kind == '-' && next->next->kind == T_NUMBER)
        return next->next->next;
    return next->kind == '+' || is_plural_ending(next) ? next->next : next;
}

static bool is_joint(const Token *token)
{
    return is_word(token, "or") || (is_word(token, "and") && token->next->kind == T_NUMBER &&
                                    (token->previous->kind == T_NUMBER || is_plural_ending(token->previous)));
}

/* If faces follow this comma or `or`, with an `or` among their joints: the token after them. */
static const Token *past_faces(const Token *joint, bool may_be_words)
{
    bool has_or = false;
    while ((joint->kind == ',' && !has_or) || is_joint(joint)) {
        has_or |= joint->kind != ',';
        joint = past_face(joint->next, may_be_words);
        if (joint == NULL)
            return NULL;
    }
    return has_or ? joint : NULL;
}

/* Not as the heading of the next row would, nor a calculation. */
static bool ends_as_a_pattern(const Token *after)
{
    return after != NULL &&
           (ends_statement(after) || (after->kind < T_WORD && strchr(",{)|", after->kind) != NULL) ||
            is_word(after, "if") || is_word(after, "and") || is_word(after, "then"));
}

/* Whether a comma here might part two of a call's values, of which `count` has just two. */
static bool is_among_arguments(const Token *comma)
{
    for (const Token *at = comma; !ends_statement(at) && at != at->next; at = at->next) {
        if (at->kind == ')')
            return at->partner == NULL ||
                   (at->partner->previous->role == T_NAME && !is_word(at->partner->previous, "count"));
        if ((at->kind == '(' || at->kind == '[') && at->partner != NULL)
            at = at->partner;
    }
    return false;
}

static int role_of_comma(Parser *p, const Token *comma)
{
    if (past_faces(comma, true) == NULL)
        return 0;
    const Token *const before = comma->previous;
    const bool follows_number =
        before->role == T_NUMBER || before->role == T_OR_MORE || before->role == T_PLURAL;
    const Token *const after = past_faces(comma, false);
    if (after != NULL && follows_number && !parser_accepts(p, ',') && !parser_accepts(p, T_ALTERNATIVE))
        return parser_accepts(p, T_OR) ? T_OR : 0;
    if (parser_accepts(p, ',') && !(follows_number && ends_as_a_pattern(after) && !is_among_arguments(comma)))
        return 0;
    return parser_accepts(p, T_ALTERNATIVE)            ? T_ALTERNATIVE
           : follows_number && parser_accepts(p, T_OR) ? T_OR
                                                       : 0;
}

/* In `hits > 3d6 each 5 or lucky`, the `or` joins two conditions. */
static bool joins_faces(Parser *p, const Token *joint)
{
    return parser_accepts(p, T_ALTERNATIVE) && (!parser_accepts(p, T_OR) || parser_accepts(p, '<') ||
                                                ends_as_a_pattern(past_faces(joint, false)));
}

int role_among_dice(Parser *p, const Token *token)
{
    if (token->kind == ',')
        return role_of_comma(p, token);
    if (token->kind != T_WORD || token->role == T_OR_MORE || token->role == T_OR_LESS)
        return 0;
    if (is_joint(token))
        return joins_faces(p, token) ? T_ALTERNATIVE : 0;
    if (is_plural_ending(token))
        return parser_accepts(p, T_PLURAL) ? T_PLURAL : 0;
    if (is_word(token, "full") && token->previous->role != '.' && token->next->kind == T_NUMBER)
        return parser_accepts(p, T_FULL) ? T_FULL : 0;
    /* In `reroll failed hits`, the first word is no number of dice. */
    if (is_word(token->previous, "failed") || is_word(token->previous, "missed") ||
        is_word(token->previous, "all"))
        return 0;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (same_string(token->key, ENDINGS[i].word) && parser_accepts(p, ENDINGS[i].role))
            return ENDINGS[i].role;
    }
    return 0;
}
