/* Decks and hands. Each is a count of the copies of every card, so a deck has no order for a player to see.
 */
#include "emit/emitter.h"

/* A pile of cards, as C. */
typedef struct {
    const Family *deck;
    const char *name, *cards;
    const char *face_down; /* Those that have left it unseen; NULL in rules with no secrets. */
    bool is_shared;
} Pile;

static const char *size_of(Emitter *e, const Pile *pile)
{
    return code(e, "rr_cards_left(%s, %zu)", pile->cards, pile->deck->members.count);
}

/* Cards that are in a hand stay there. */
static void emit_shuffle(Emitter *e, const Pile *pile)
{
    line(e, "memcpy(%s, start.decks.%s[0], sizeof %s);", pile->cards, pile->name, pile->cards);
    if (pile->face_down != NULL)
        line(e, "memcpy(%s, start.face_down.%s[0], sizeof %s);", pile->face_down, pile->name,
             pile->face_down);
    const int32_t sides = member_count(family_of(e->rules, RR_FAMILY_SIDE));
    for (int32_t side = 0; pile->is_shared && pile->deck->has_hands && side < sides; side++)
        line(e, "rr_set_aside(%s, S->hands.%s[%d], %zu);", pile->cards, pile->name, side,
             pile->deck->members.count);
}

static void note_if_unseen(Emitter *e, const Pile *pile, const char *card)
{
    if (pile->face_down != NULL)
        line(e, "%s[%s] += S->secrecy.unaware != 0;", pile->face_down, card);
}

/* With `hand`, the card goes there, and is none if all are held already. */
static const char *emit_draw(Emitter *e, const Expr *call, const Pile *pile, const char *hand)
{
    open_if(e, code(e, "%s == 0", size_of(e, pile)));
    emit_shuffle(e, pile);
    close_block(e);
    const char *const drawn = declare(e, call->type, "card", "RR_NONE");
    if (hand != NULL)
        open_if(e, code(e, "%s > 0", size_of(e, pile)));
    line(e, "rr_draw(g, %s, %d);", pile->cards,
         add_site(e, (Site){.kind = RR_SITE_DICE, .node = call->node, .type = call->type}));
    add_pause(e, PAUSE_FOR_ANSWER, next_point(e), drawn, NULL);
    line(e, "%s = g->answer.whole;", drawn);
    line(e, "%s[%s]--;", pile->cards, drawn);
    if (hand != NULL) {
        line(e, "%s[%s]++;", hand, drawn);
        if (has_flag(pile->deck->node, FLAG_SECRET))
            line(e, "rr_conceal(g, %s);", hand);
        close_block(e);
    } else {
        note_if_unseen(e, pile, drawn);
    }
    return drawn;
}

static const char *emit_hand(Emitter *e, const Expr *call, Pile pile)
{
    const Expr *const holder = call->items.items[1];
    const char *const card =
        before_effects(e, call->items.items[0], emit_present(e, call->items.items[0]), expr_effects(holder));
    const char *const side = hold(e, holder->type, "holder", emit_present(e, holder));
    const char *const hand = code(e, "S->hands.%s[%s]", pile.name, side);
    if (is_builtin(call, "deal")) {
        const char *const outer =
            begin_unheard(e, has_flag(pile.deck->node, FLAG_SECRET) ? code(e, "rr_all_but(%s)", side) : NULL);
        const char *const dealt = emit_draw(e, call, &pile, hand);
        end_unheard(e, outer);
        return dealt;
    }
    pile.cards = hand;
    if (is_builtin(call, "held_in_all"))
        return size_of(e, &pile);
    if (is_builtin(call, "hand"))
        return code(e, "rr_kinds_of_card(%s, %zu)", hand, pile.deck->members.count);
    if (is_builtin(call, "held"))
        return code(e, "%s[%s]", hand, card);
    line(e, "rr_discard(g, &%s[%s], %d);", hand, card, site_at(e, call->node));
    note_if_unseen(e, &pile, card);
    return NULL;
}

const char *emit_cards(Emitter *e, const Expr *call)
{
    const Family *const deck = call->items.items[0]->type.family;
    const char *const name = e->families[deck->index].name;
    Pile pile = {deck, name, code(e, "S->decks.%s[0]", name),
                 e->secrets != NULL ? code(e, "S->face_down.%s[0]", name) : NULL, true};
    if (!is_builtin(call, "draw") && !is_builtin(call, "shuffle") && !is_builtin(call, "cards_left"))
        return emit_hand(e, call, pile);
    if (call->items.count > 1) {
        const Expr *const side = call->items.items[1];
        const char *const holder = hold(e, side->type, "holder", emit_present(e, side));
        pile.cards = code(e, "S->decks.%s[1 + %s]", name, holder);
        pile.face_down = e->secrets != NULL ? code(e, "S->face_down.%s[1 + %s]", name, holder) : NULL;
        pile.is_shared = false;
    }
    if (is_builtin(call, "shuffle")) {
        emit_shuffle(e, &pile);
        return NULL;
    }
    return is_builtin(call, "draw") ? emit_draw(e, call, &pile, NULL) : size_of(e, &pile);
}
