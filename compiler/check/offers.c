/* The options that troops may take. Their prices go into the starting values of a scenario's units. */
#include "check/armies.h"

#include <string.h>

static int32_t check_most(Checker *k, const Node *node, int32_t otherwise)
{
    const Expr *const most = node == NULL ? NULL : check_constant(k, node, NUMBER_TYPE, true);
    return most != NULL && is_known(most) ? most->constant.whole : otherwise;
}

static Field *check_amount_field(Checker *k, const Node *name)
{
    const size_t faults = k->faults;
    Field *const field = check_listed(k, name->name).field;
    if (k->faults == faults && (field == NULL || !is_count(field->type)))
        reject(k, name, "as in: may take Grenades for 2 points per figure",
               "expected a field of units that holds a number");
    return k->faults == faults ? field : NULL;
}

static void check_price(Checker *k, Pick *pick)
{
    const Node *const node = pick->node;
    pick->paid_in = node->subject != NULL ? check_amount_field(k, node->subject) : price_field(k);
    pick->per = node->extra != NULL ? check_amount_field(k, node->extra) : NULL;
    if (pick->per != NULL && pick->per->type.kind != RR_TYPE_NUMBER)
        reject(k, node->extra, NULL, "a price is for each of a whole number");
    if (pick->paid_in != NULL)
        pick->price = check_constant(k, node->value, pick->paid_in->type, true);
    else if (node->subject == NULL)
        reject(k, node->value, "give them one: unit { cost: 0 }", "units have no cost for this to add to");
}

static Pick *check_pick(Checker *k, const Node *node)
{
    Pick *const pick = NEW(k->arena, Pick);
    *pick = (Pick){.node = node, .listed = check_listed(k, node->name)};
    const Field *const field = pick->listed.field;
    const bool is_number = field != NULL && field->type.kind == RR_TYPE_NUMBER;
    pick->most = check_most(k, node->condition, is_number ? RR_LARGEST : 1);
    if (pick->listed.member != NULL && pick->listed.member->family->index == RR_FAMILY_TROOP)
        reject(k, node, arena_format(k->arena, "in a side, write: at most 1 \"%s\"", node->name.text),
               "a troop is not something that a unit can take");
    else if (field != NULL && !is_number && field->type.kind != RR_TYPE_FLAG)
        reject(k, node, NULL, "only whole numbers of a thing can be taken");
    if (node->value != NULL)
        check_price(k, pick);
    return pick;
}

static void add_offers(Checker *k, const Node *holder, OfferList *offers)
{
    EACH (const Node, node, holder->items) {
        if (node->kind != NODE_OFFER)
            continue;
        Offer *const offer = NEW(k->arena, Offer);
        *offer = (Offer){.node = node, .most = check_most(k, node->value, RR_LARGEST)};
        if (node->subject != NULL)
            offer->replaced = check_listed(k, node->subject->name);
        EACH (const Node, pick, node->extra->items)
            PUSH(k->arena, offer->picks, check_pick(k, pick));
        PUSH(k->arena, *offers, offer);
        PUSH(k->arena, k->rules->lists->offers, offer);
    }
}

/* A troop's own line about a thing takes the place of one that it would inherit. */
static void inherit_offers(Checker *k, OfferList *offers, OfferList inherited)
{
    const OfferList nearer = *offers;
    EACH (Offer, offer, inherited) {
        bool is_restated = false;
        EACH (const Offer, own, nearer)
            is_restated |= strcmp(own->node->name.key, offer->node->name.key) == 0;
        if (!is_restated)
            PUSH(k->arena, *offers, offer);
    }
}

static bool states(const Member *unit, const Field *field)
{
    EACH (const Entry, entry, unit->entries) {
        if (entry->field == field)
            return true;
    }
    return false;
}

/* A unit that states its own cost has counted its options in. */
static void pay_for(Checker *k, Member *unit, const Pick *pick)
{
    const int32_t taken = times_taken(k->rules, unit, pick);
    if (taken == 0 || pick->price == NULL || is_none(pick->price) || states(unit, pick->paid_in))
        return;
    const Type type = pick->paid_in->type;
    const int32_t each = pick->per == NULL ? 1 : times_held(k->rules, unit, (Listed){.field = pick->per});
    Expr *price = scale(k, type, pick->price, new_constant(k, NUMBER_TYPE, taken, pick->node), NULL,
                        ROUND_DOWN, pick->node);
    price =
        scale(k, type, price, new_constant(k, NUMBER_TYPE, each, pick->node), NULL, ROUND_DOWN, pick->node);
    Expr **const cost = &unit->values[pick->paid_in->index];
    *cost = is_none(*cost) ? price : binary(k, OP_ADD, type, *cost, price, pick->node);
}

void check_offers(Checker *k)
{
    const MemberList troops = family_of(k->rules, RR_FAMILY_TROOP)->members;
    ArmyLists *const lists = k->rules->lists = NEW(k->arena, ArmyLists);
    OfferList *const own = NEW_ARRAY(k->arena, OfferList, troops.count + 1);
    lists->by_troop = NEW_ARRAY(k->arena, OfferList, troops.count + 1);
    OfferList *const common = &lists->by_troop[troops.count];
    EACH (const Node, node, k->rules->resolved->declarations) {
        if (node->kind == NODE_FIELDS && strcmp(node->name.key, "unit") == 0)
            add_offers(k, node, common);
    }
    EACH (const Member, troop, troops)
        add_offers(k, troop->node, &own[troop->index]);
    if (lists->offers.count == 0 || k->faults > 0 || k->damage.to_data)
        return;
    EACH (const Member, troop, troops) {
        for (const Member *base = troop; base != NULL; base = base->parent)
            inherit_offers(k, &lists->by_troop[troop->index], own[base->index]);
        inherit_offers(k, &lists->by_troop[troop->index], *common);
    }
    EACH (Member, unit, family_of(k->rules, RR_FAMILY_UNIT)->members) {
        const OfferList offers = offers_to(k->rules, unit);
        EACH (const Offer, offer, offers)
            EACH (const Pick, pick, offer->picks)
                pay_for(k, unit, pick);
    }
}
