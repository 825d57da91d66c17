/* Decks and hands. The first item of each built-in is a card, if only to say which deck is meant. */
#include "check/checker.h"

#include <string.h>

static Family *deck_named(const Checker *k, const Node *name)
{
    Family *const deck = name->kind == NODE_NAME ? table_get(&k->types, name->name.key) : NULL;
    return deck != NULL && deck->kind == FAMILY_DECK ? deck : NULL;
}

static Expr *check_deck(Checker *k, const Node *name)
{
    Family *const deck = deck_named(k, name);
    if (deck == NULL)
        return reject(k, name, "declare one, as in: deck fortune { calm x 4, panic }",
                      "this is not the name of a deck");
    return new_constant(k, member_type(deck), 0, name);
}

static Expr *check_card(Checker *k, const Node *node)
{
    Expr *const card = check_value(k, node, NO_TYPE);
    if (failed(card) || (card->type.kind == RR_TYPE_MEMBER && card->type.family->kind == FAMILY_DECK))
        return card;
    return reject(k, node, "name one of a deck's cards", "expected a card, but this is %s",
                  describe_type(k->arena, card->type));
}

/* draw, shuffle and cards_left */
Expr *check_cards(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 1, 2, "name the deck and, if each side has its own, the side"))
        return error_expr(k, call);
    Expr *const deck = check_deck(k, call->items.items[0]);
    Expr *const side =
        call->items.count == 2 ? check_as(k, call->items.items[1], built_in_type(k, RR_FAMILY_SIDE)) : NULL;
    if (!failed(deck))
        deck->type.family->drawn_by_side |= side != NULL;
    return internal(k, call->name.key, deck, side, call);
}

/* deal, hand, held and discard */
Expr *check_hand(Checker *k, const Node *call)
{
    if (!has_arguments(k, call, 2, 2, "as in: deal(fortune, Blue), and later discard(card, Blue)"))
        return error_expr(k, call);
    const Node *const first = call->items.items[0];
    const bool is_held = strcmp(call->name.key, "held") == 0;
    const bool of_card = is_held ? deck_named(k, first) == NULL || find_variable(k, first->name.key) != NULL
                                 : strcmp(call->name.key, "discard") == 0;
    Expr *const card = of_card ? check_card(k, first) : check_deck(k, first);
    Expr *const side = check_as(k, call->items.items[1], built_in_type(k, RR_FAMILY_SIDE));
    Expr *const expr = internal(k, is_held && !of_card ? "held_in_all" : call->name.key, card, side, call);
    if (failed(expr))
        return expr;
    card->type.family->has_hands = true;
    if (is_builtin(expr, "hand"))
        expr->type = set_type(card->type.family);
    return expr;
}
