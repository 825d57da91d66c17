/* The order of battle: duplicate-name and wrong-total. */
#include "proofread/proofreader.h"

static void check_names_in(Proofreader *p, const Family *family)
{
    Table seen = {0};
    EACH (Member, member, family->members) {
        const Member *const place = member->parent;
        const char *const key =
            arena_format(p->arena, "%d %d %s", place->family->index, place->index, member->name.key);
        const Member *const namesake = table_get(&seen, key);
        if (namesake == NULL) {
            table_put(p->arena, &seen, key, member);
            continue;
        }
        Diagnostic *const warning = report_warning(p->c, "duplicate-name", member->node->name.span,
                                                   "\"%s\" has two %ss called \"%s\"", place->name.text,
                                                   family->name.text, member->node->name.text);
        add_note(p->c, warning, namesake->node->name.span, "the other is here");
        add_hint(p->c, warning, "both are in the game; rename one, or remove it if it was copied by mistake");
    }
}

void check_unit_names(Proofreader *p)
{
    check_names_in(p, family_of(p->rules, RR_FAMILY_GROUP));
    check_names_in(p, family_of(p->rules, RR_FAMILY_UNIT));
}

void check_stated_totals(Proofreader *p)
{
    if (p->rules->totals.count == 0)
        return;
    EACH (Member, unit, family_of(p->rules, RR_FAMILY_UNIT)->members) {
        for (const Member *owner = unit->parent; owner != NULL; owner = owner->parent) {
            Notes *const notes = notes_on(p, owner);
            PUSH(p->arena, notes->units, unit);
        }
    }
    EACH (Total, total, p->rules->totals) {
        int64_t sum = 0;
        const MemberList units = notes_on(p, total->owner)->units;
        EACH (Member, unit, units) {
            const Expr *const value = total->field == NULL ? NULL : unit->values[total->field->index];
            sum += value == NULL ? 1 : is_none(value) ? 0 : value->constant.whole;
        }
        if (is_none(total->value) || sum == total->value->constant.whole)
            continue;
        const Values found = values_between(sum, sum);
        add_hint(p->c,
                 report_warning(p->c, "wrong-total", total->node->span,
                                "the %s of \"%s\" add up to %s, not %s", total->node->name.text,
                                total->owner->name.text, values_text(p, total->value->type, found),
                                constant_text(p->arena, p->rules, total->value)),
                 "the game goes by the units as they are listed");
    }
}
