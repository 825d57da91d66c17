/* What `check` says of an army that breaks its list. */
#include "army/audit.h"

static bool is_allowed(Span span)
{
    return span_allows(span, "army-list");
}

static bool is_written_in(const Node *holder, const Node *node)
{
    EACH (const Node, entry, holder->items) {
        if (entry == node)
            return true;
    }
    return false;
}

void report_broken_limits(Compilation *c, StandingList standings)
{
    EACH (const Standing, standing, standings) {
        const Node *const limit = standing->limit->node, *const army = standing->owner->node;
        if (standing->complaint == NULL || limit == NULL || is_allowed(army->name.span) ||
            is_allowed(limit->span))
            continue;
        const bool is_own = is_written_in(army, limit);
        Diagnostic *const error = report_error(c, is_own ? limit->span : army->name.span, "\"%s\" %s",
                                               standing->owner->name.text, standing->complaint);
        if (!is_own)
            add_note(c, error, limit->span, "the limit is here");
        add_hint(c, error,
                 "change the army; or to field it as it is, end this line with: # allow: army-list");
    }
}

static bool is_same(Listed a, Listed b)
{
    return a.special == b.special && a.member == b.member && a.field == b.field;
}

static bool is_offered(OfferList offers, Listed listed)
{
    EACH (const Offer, offer, offers) {
        EACH (const Pick, pick, offer->picks) {
            if (is_same(pick->listed, listed))
                return true;
        }
    }
    return false;
}

static void report_unit(Compilation *c, const Member *unit, const Offer *offer, const char *complaint)
{
    Diagnostic *const error =
        report_error(c, unit->node->name.span, "\"%s\" %s", unit->node->name.text, complaint);
    add_note(c, error, offer->node->span, "the option is here");
}

/* How many of a thing a unit has before it gives any up. Where its troop has one for each figure, so has each
 * figure that it adds. */
static int64_t issued(const Ruleset *rules, const Member *unit, Listed listed)
{
    const Member *const troop = troop_of_unit(rules, unit);
    const int64_t usual = times_held(rules, troop, listed);
    const OfferList offers = offers_to(rules, unit);
    EACH (const Offer, offer, offers) {
        EACH (const Pick, pick, offer->picks) {
            if (usual > 1 && listed.member != NULL && pick->listed.field != NULL &&
                times_held(rules, troop, pick->listed) == usual)
                return usual + times_taken(rules, unit, pick);
        }
    }
    return usual;
}

static void check_own_offer(Compilation *c, const Ruleset *rules, const Member *unit, const Offer *offer)
{
    int32_t taken = 0, held = 0;
    EACH (const Pick, pick, offer->picks) {
        const int32_t times = times_taken(rules, unit, pick);
        taken += times > 0;
        held += times_held(rules, unit, pick->listed) > 0;
        if (times > pick->most)
            report_unit(c, unit, offer,
                        arena_format(c->arena, "takes %d more %s than its troop has, and may take %d", times,
                                     pick->node->name.text, pick->most));
    }
    if (taken > offer->most)
        report_unit(c, unit, offer,
                    arena_format(c->arena, "takes %d of these options, and may take %d", taken, offer->most));
    const Node *const replaced = offer->node->subject;
    if (replaced != NULL && taken > 0 &&
        times_held(rules, unit, offer->replaced) >= issued(rules, unit, offer->replaced))
        report_unit(c, unit, offer,
                    arena_format(c->arena, "takes something in place of %s, but has not given that up",
                                 replaced->name.text));
    const int32_t needed = offer->node->value != NULL ? offer->most : (int32_t)offer->picks.count;
    if (!has_flag(offer->node, FLAG_MAY) && held < needed)
        report_unit(c, unit, offer,
                    arena_format(c->arena, "has %d of these options, and must take %d", held, needed));
}

void report_wrong_options(Compilation *c, const Ruleset *rules)
{
    EACH (const Member, unit, family_of(rules, RR_FAMILY_UNIT)->members) {
        if (rules->lists->offers.count == 0 || is_allowed(unit->node->name.span))
            continue;
        const OfferList own = offers_to(rules, unit);
        EACH (const Offer, offer, own)
            check_own_offer(c, rules, unit, offer);
        EACH (const Offer, offer, rules->lists->offers) {
            EACH (const Pick, pick, offer->picks) {
                if (times_taken(rules, unit, pick) > 0 && !is_offered(own, pick->listed))
                    report_unit(c, unit, offer,
                                arena_format(c->arena, "takes %s, which only other troops may take",
                                             pick->node->name.text));
            }
        }
    }
}
