/* Names that lead nowhere: unused-special and unread-field. */
#include "model/armies.h"
#include "proofread/proofreader.h"

#include <string.h>

/* A variant that takes a rule out is not expected to tidy up after it, in files that it leans on. */
static void mark_amended_files(Proofreader *p)
{
    EACH (Amendment, amendment, p->rules->resolved->amendments) {
        if (amendment->by != NULL && !starts_with(amendment->verb, "add"))
            notes_on(p, amendment->by->span.source)->amends = true;
    }
    bool is_amended = false;
    for (size_t i = p->rules->resolved->files.count; i-- > 0;) {
        Notes *const notes = notes_on(p, p->rules->resolved->files.items[i]->source);
        notes->is_amended = is_amended;
        is_amended |= notes->amends;
    }
}

bool may_be_left_over(Proofreader *p, Name name)
{
    return notes_on(p, name.span.source)->is_amended;
}

static void check_specials_held(Proofreader *p)
{
    static const RrBuiltInFamily givers[] = {RR_FAMILY_TROOP, RR_FAMILY_SIDE, RR_FAMILY_GROUP,
                                             RR_FAMILY_UNIT};
    bool *const is_given = NEW_ARRAY(p->arena, bool, p->rules->specials.count + 1);
    for (size_t i = 0; i < COUNT_OF(givers); i++) {
        EACH (Member, member, family_of(p->rules, givers[i])->members) {
            EACH (Grant, grant, member->grants)
                is_given[grant->special->special_index] |= grant->has;
        }
    }
    EACH (const Offer, offer, p->rules->lists->offers) {
        EACH (const Pick, pick, offer->picks) {
            if (pick->listed.special != NULL)
                is_given[pick->listed.special->special_index] = true;
        }
    }
    EACH (Rule, special, p->rules->specials) {
        if (is_given[special->special_index] || special->is_gained || may_be_left_over(p, special->name) ||
            p->rules->plain_troop->specials[special->special_index])
            continue;
        add_hint(p->c,
                 report_warning(p->c, "unused-special", special->name.span, "no troop or unit has \"%s\"",
                                special->name.text),
                 "give it with: has \"%s\"; or make it a rule, if it is for everyone", special->name.text);
    }
}

static void check_fields_read(Proofreader *p)
{
    EACH (const Offer, offer, p->rules->lists->offers) {
        EACH (const Pick, pick, offer->picks) {
            if (pick->paid_in != NULL)
                notes_on(p, pick->paid_in)->readings++;
        }
    }
    for (size_t i = 0; i < p->rules->lists->added_up.count; i++)
        notes_on(p, p->rules->lists->added_up.items[i])->readings++;
    EACH (Total, total, p->rules->totals) {
        if (total->field != NULL)
            notes_on(p, total->field)->readings++;
    }
    EACH (Family, family, p->rules->families) {
        EACH (Field, field, family->fields) {
            /* A side's colour is for the map. */
            const bool is_drawn = family->index == RR_FAMILY_SIDE && strcmp(field->name.key, "colour") == 0;
            if (field->node == NULL || field->is_read || is_drawn || may_be_left_over(p, field->name) ||
                notes_on(p, field)->readings > 0)
                continue;
            Diagnostic *const warning =
                report_warning(p->c, "unread-field", field->name.span, "no rule reads \"%s\"%s",
                               field->name.text, field->is_written ? ", although it is changed" : "");
            add_hint(p->c, warning, "%s",
                     field->is_band ? "band(weapon, range) and reach(weapon) read a weapon's bands"
                                    : "it has no effect on the game; is a rule missing?");
        }
    }
}

void check_unused_names(Proofreader *p)
{
    mark_amended_files(p);
    check_specials_held(p);
    check_fields_read(p);
    check_unused_lets(p);
}
