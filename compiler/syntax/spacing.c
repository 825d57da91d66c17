/* The house style: plain signs, small keywords, and one space wherever a rule book would have one. */
#include "syntax/spacing.h"

#include "parser.h"

#include <string.h>

static void mark_signs(SignRole *signs, const Node *node)
{
    bool has_sign = node->op == OP_ADD || node->op == OP_SUBTRACT;
    if (has_sign && (node->kind == NODE_UNARY || node->kind == NODE_MODIFIER))
        signs[node->value->span.start] = node->kind == NODE_UNARY ? AFTER_UNARY_SIGN : AFTER_MODIFIER_SIGN;
    for (Child child = {.parent = node}; next_child(&child);)
        mark_signs(signs, child.node);
}

const SignRole *find_signs(Arena *arena, const SyntaxFile *file)
{
    SignRole *signs = NEW_ARRAY(arena, SignRole, file->source->length + 1);
    EACH (Node, declaration, file->declarations)
        mark_signs(signs, declaration);
    return signs;
}

/* Straight quotes replace curly ones, unless there are more inside, whose reading depends on the outer pair.
 */
static const char *with_straight_quotes(Arena *arena, const char *text)
{
    size_t opening = quote_size(text), length = opening;
    while (text[length] != '\0' && quote_size(text + length) == 0)
        length++;
    if (opening == 0 || text[length + quote_size(text + length)] != '\0')
        return text;
    return arena_format(arena, "\"%.*s\"", (int)(length - opening), text + opening);
}

static const char *plain_mark(Arena *arena, const char *mark)
{
    const char *plain = name_key(arena, mark);
    return strcmp(plain, "''") == 0 ? "\"" : strcmp(mark, "º") == 0 ? "°" : plain;
}

static const char *without_trailing_blanks(Arena *arena, const char *comment)
{
    size_t length = strlen(comment);
    while (comment[length - 1] == ' ' || comment[length - 1] == '\t')
        length--;
    return arena_copy(arena, comment, length);
}

const char *house_spelling(Arena *arena, const Token *token)
{
    const char *text = span_text(arena, token->span);
    switch (token->kind) {
    case T_COMMENT:
        return without_trailing_blanks(arena, text);
    case T_QUOTED:
        return with_straight_quotes(arena, text);
    case T_UNIT_OF_MEASURE:
        return touches(token->previous, token) ? plain_mark(arena, text) : text;
    case T_WORD:
    case T_DIE:
        return token->role == T_NAME ? text : name_key(arena, text);
    case '-':
        return "-";
    case T_SUBTRACT_ASSIGN:
        return "-=";
    default:
        return text;
    }
}

static bool is_closed_up(const SignRole *signs, const Token *left, const Token *right)
{
    int before = left->role, after = right->role;
    if (before == '(' || before == '[' || before == '.' || before == T_DASH ||
        (before == '{' && after == '}'))
        return true;
    if (after == T_DASH || after == T_PLURAL || right->kind == ',' ||
        (after == T_OR_MORE && right->kind == '+') || (after < T_WORD && strchr(",;:.%)]", after) != NULL))
        return true;
    if (after == '(' && (before == T_NAME || before == T_D))
        return true;
    if (after == T_UNIT_OF_MEASURE)
        return right->kind != T_WORD || touches(left, right);
    if ((after == T_DIE || after == T_D) && before == T_NUMBER)
        return true;
    SignRole sign = signs[right->span.start];
    return sign == AFTER_UNARY_SIGN || (sign == AFTER_MODIFIER_SIGN && (after == T_NUMBER || after == T_DIE));
}

/* A chance, as in `1: 5/12`, stays closed up. */
static bool is_tight_fraction(const Token *slash)
{
    return slash->role == '/' && slash->previous->role == T_NUMBER && slash->next->role == T_NUMBER &&
           slash->previous->previous->role == ':' && touches(slash->previous, slash);
}

size_t house_gap(const SignRole *signs, const Token *left, const Token *right)
{
    return is_closed_up(signs, left, right) || is_tight_fraction(left) || is_tight_fraction(right) ? 0 : 1;
}
