/* Compares the values that members end up with, after all inheritance. */
#include "diff/changes/restated.h"

#include "diff/changes/affected.h"

#include <string.h>

static bool is_same_value(const Versions *versions, const Expr *old, const Expr *newer)
{
    if (old == NULL || newer == NULL || is_none(old) || is_none(newer))
        return (old == NULL || is_none(old)) && (newer == NULL || is_none(newer));
    if (old->kind != newer->kind || old->items.count != newer->items.count ||
        !types_correspond(versions, OLD, old->type, newer->type))
        return false;
    for (size_t i = 0; i < old->items.count; i++)
        if (!is_same_value(versions, old->items.items[i], newer->items.items[i]))
            return false;
    if (old->kind != EXPR_CONSTANT)
        return old->kind == EXPR_SET;
    if (old->type.kind == RR_TYPE_MEMBER) {
        const Member *const other =
            other_member(versions, OLD, old->type.family->members.items[old->constant.whole]);
        return other != NULL && other->index == newer->constant.whole;
    }
    return strcmp(constant_text(versions->arena, versions->of[OLD].rules, old),
                  constant_text(versions->arena, versions->of[NEWER].rules, newer)) == 0 &&
           old->constant.whole == newer->constant.whole;
}

typedef enum { NOT_CONCERNED, AS_BEFORE, ALTERED } Holding;

/* `member` is of the new version. */
static Holding holding_of(const Versions *versions, const Change *change, const Member *member)
{
    const Member *const old = other_member(versions, NEWER, member);
    const Node *const entry = changed_node(change, NEWER);
    if (old == NULL)
        return NOT_CONCERNED;
    if (entry->kind == NODE_HAS_ENTRY) {
        const Rule *const specials[] = {changed_special(versions, OLD, change),
                                        changed_special(versions, NEWER, change)};
        if (member->specials == NULL || old->specials == NULL)
            return NOT_CONCERNED;
        return specials[OLD] != NULL && specials[NEWER] != NULL &&
                       old->specials[specials[OLD]->special_index] ==
                           member->specials[specials[NEWER]->special_index]
                   ? AS_BEFORE
                   : ALTERED;
    }
    const Family *const family = member->family->index == RR_FAMILY_TROOP
                                     ? family_of(versions->of[NEWER].rules, RR_FAMILY_UNIT)
                                     : member->family;
    const Field *const field = find_field(family, entry->name.key);
    if (field == NULL || member->values == NULL)
        return NOT_CONCERNED;
    const Field *const old_field = other_field(versions, NEWER, field);
    return old_field != NULL &&
                   is_same_value(versions, old->values[old_field->index], member->values[field->index])
               ? AS_BEFORE
               : ALTERED;
}

static bool is_restatement(const Versions *versions, const Change *change)
{
    const Ruleset *const old = versions->of[OLD].rules, *const newer = versions->of[NEWER].rules;
    const Node *const node = changed_node(change, NEWER);
    if (is_only_wording(change) || change->is_order)
        return false;
    if (node->kind == NODE_BOARD)
        return is_added_or_removed(change) && old->board.width == newer->board.width &&
               old->board.depth == newer->board.depth;
    const Member *const holder = is_field_or_has(node) ? changed_member(versions, NEWER, change) : NULL;
    if (holder == NULL)
        return false;
    const Holding own = holding_of(versions, change, holder);
    bool is_kept = own == AS_BEFORE;
    /* What a side or a group states is for all that lies in it, and beats what their troops say. */
    const RrBuiltInFamily within[] = {RR_FAMILY_GROUP, RR_FAMILY_UNIT};
    for (size_t i = 0; i < COUNT_OF(within) && own != ALTERED && holder->family->index != RR_FAMILY_UNIT;
         i++) {
        EACH (const Member, member, family_of(newer, within[i])->members) {
            const Holding holding =
                member_within(member, holder) ? holding_of(versions, change, member) : NOT_CONCERNED;
            if (holding == ALTERED)
                return false;
            is_kept |= holding == AS_BEFORE;
        }
    }
    return is_kept;
}

void drop_restatements(Versions *versions)
{
    ChangeList kept = {0};
    EACH (Change, change, versions->changes.rules) {
        stop_if_cancelled(versions->c);
        if (!is_restatement(versions, change))
            PUSH(versions->arena, kept, change);
    }
    versions->changes.rules = kept;
}
