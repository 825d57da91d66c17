/* double-bonus: one advantage that a unit gets twice. */
#include "proofread/proofreader.h"

#include <strings.h>

enum { MODIFIERS_COMPARED = 64 };

/* ---- A special given twice ---- */

/* The grant that would settle the matter for a member if it said nothing itself, or NULL. */
static const Grant *grant_above(const Member *giver, const Rule *special, const Member **found)
{
    for (; giver != NULL; giver = giver->parent) {
        EACH (Grant, grant, giver->grants) {
            if (grant->special == special) {
                *found = giver;
                return grant;
            }
        }
    }
    return NULL;
}

static void check_grant(Proofreader *p, const Member *member, const Grant *grant)
{
    const Member *giver = NULL;
    const Grant *other = grant_above(member->parent, grant->special, &giver);
    const Expr *const troop = member->family->index == RR_FAMILY_UNIT ? member->values[RR_FIELD_TROOP] : NULL;
    if (other == NULL && troop != NULL && !is_none(troop))
        other = grant_above(troop->type.family->members.items[troop->constant.whole], grant->special, &giver);
    if (!grant->has || other == NULL || !other->has)
        return;
    Diagnostic *const warning =
        report_warning(p->c, "double-bonus", grant->node->span, "\"%s\" already has \"%s\" from \"%s\"",
                       member->node->name.text, grant->special->name.text, giver->name.text);
    add_note(p->c, warning, other->node->span, "it is given here");
    add_hint(p->c, warning, "a special counts once, however often it is given");
}

void check_grants(Proofreader *p)
{
    static const RrBuiltInFamily takers[] = {RR_FAMILY_TROOP, RR_FAMILY_GROUP, RR_FAMILY_UNIT};
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        EACH (Member, member, family_of(p->rules, takers[i])->members) {
            EACH (Grant, grant, member->grants)
                check_grant(p, member, grant);
        }
    }
}

/* ---- Two modifiers that say the same ---- */

static bool any_holds_both(const Family *family, const Rule *one, const Rule *other)
{
    EACH (Member, member, family->members) {
        if (member->specials[one->special_index] && member->specials[other->special_index])
            return true;
    }
    return false;
}

static bool is_special(const Modifier *modifier)
{
    return modifier->rule != NULL && modifier->rule->is_special;
}

static bool can_meet(Proofreader *p, const Modifier *a, const Modifier *b)
{
    if (assume(p, assume(p, p->no_facts, a->condition, true), b->condition, true) == NULL)
        return false;
    if (!is_special(a) || !is_special(b))
        return true;
    return any_holds_both(family_of(p->rules, RR_FAMILY_TROOP), a->rule, b->rule) ||
           any_holds_both(family_of(p->rules, RR_FAMILY_UNIT), a->rule, b->rule);
}

/* A special's bonus "if in line" on top of everyone's may well be meant, so those must share a name. */
static bool look_alike(const Modifier *a, const Modifier *b)
{
    const ModifierStage stage = modifier_stage(a->operation);
    if (a->operation != b->operation || (stage != MODIFIER_ADDS && stage != MODIFIER_SCALES) ||
        !same_expr(a->amount, b->amount))
        return false;
    const bool is_one_source = a->rule == b->rule && a->node->name.key == NULL;
    if (!is_one_source && strcasecmp(a->label, b->label) == 0)
        return true;
    return a->own_condition != NULL && is_special(a) == is_special(b) &&
           same_expr(a->own_condition, b->own_condition);
}

void check_bonuses(Proofreader *p, const ModifierList *modifiers)
{
    for (size_t i = 1; i < modifiers->count; i++) {
        const Modifier *const later = modifiers->items[i];
        for (size_t j = i > MODIFIERS_COMPARED ? i - MODIFIERS_COMPARED : 0; j < i; j++) {
            const Modifier *const earlier = modifiers->items[j];
            if (!look_alike(earlier, later) || !can_meet(p, earlier, later))
                continue;
            Diagnostic *const warning =
                report_warning(p->c, "double-bonus", later->node->span,
                               "this repeats \"%s\", and both will apply", earlier->label);
            add_note(p->c, warning, earlier->node->span, "the other is here");
            add_hint(p->c, warning, "if they are one bonus, remove one or say: overrides \"%s\"",
                     earlier->label);
            break;
        }
    }
}
