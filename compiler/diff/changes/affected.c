/* Works out which troops and units have, or are named by, the thing that changed. */
#include "diff/changes/affected.h"

#include "diff/changes/excerpts.h"
#include "resolve/parts.h"

#include <string.h>

typedef struct {
    const Versions *versions;
    VersionIndex which;
    const Ruleset *rules;
    const Change *change;
    const Member *member;
    const Rule *special;
} Concern;

static const Member *declared_by(const Ruleset *rules, const Node *node)
{
    EACH (const Family, family, rules->families)
        EACH (const Member, member, family->members)
            if (node != NULL && member->node == node)
                return member;
    return NULL;
}

const Member *changed_member(const Versions *versions, VersionIndex which, const Change *change)
{
    if (node_class(change->declaration) != CLASS_THING)
        return NULL;
    const Member *member = declared_by(versions->of[which].rules, change->nodes[which]);
    const Node *node = changed_node(change, OLD);
    if (!is_field_or_has(node))
        return member;
    member = declared_by(versions->of[NEWER].rules, change->holder);
    return member != NULL && which == OLD ? other_member(versions, NEWER, member) : member;
}

const Rule *changed_special(const Versions *versions, VersionIndex which, const Change *change)
{
    VersionIndex known = change->nodes[NEWER] != NULL ? NEWER : OLD;
    const Node *node = change->nodes[known];
    if (node->kind != NODE_HAS_ENTRY && node->kind != NODE_SPECIAL) {
        known = NEWER;
        node = change->declaration->kind == NODE_SPECIAL ? change->declaration : NULL;
    }
    EACH (const Rule, special, versions->of[known].rules->specials)
        if (node != NULL && strcmp(special->name.key, node->name.key) == 0)
            return which == known ? special : other_special(versions, known, special);
    return NULL;
}

static bool holds_member(const Member *holder, const Ruleset *rules, const Member *member)
{
    EACH (const Field, field, family_of(rules, RR_FAMILY_UNIT)->fields) {
        const Expr *value = holder->values[field->index];
        if (field->type.kind == RR_TYPE_MEMBER && field->type.family == member->family &&
            value->constant.whole == member->index)
            return true;
    }
    return false;
}

bool is_or_has(const Ruleset *rules, const Member *holder, const Member *member)
{
    return member_within(troop_of(rules, holder), member) || member_within(holder, member) ||
           holds_member(holder, rules, member);
}

/* A troop that states a value or a special of its own is untouched by a change in the one that it inherits.
 */
static bool feels_entry(const Concern *concern, const Member *holder, const Node *entry)
{
    const Versions *versions = concern->versions;
    const Member *other = other_member(versions, concern->which, holder);
    if (other == NULL)
        return false;
    if (entry->kind == NODE_HAS_ENTRY) {
        const Rule *special = concern->special;
        const Rule *counterpart = special != NULL ? other_special(versions, concern->which, special) : NULL;
        return special != NULL && holder->specials[special->special_index] &&
               (counterpart == NULL || !other->specials[counterpart->special_index]);
    }
    const Field *field = find_field(family_of(concern->rules, RR_FAMILY_UNIT), entry->name.key);
    const Field *counterpart = field != NULL ? other_field(versions, concern->which, field) : NULL;
    if (counterpart == NULL)
        return concern->member != NULL;
    const Ruleset *other_rules = versions->of[other_version(concern->which)].rules;
    return strcmp(constant_text(versions->arena, concern->rules, holder->values[field->index]),
                  constant_text(versions->arena, other_rules, other->values[counterpart->index])) != 0;
}

typedef enum { ANYONE, MATCHED, UNMATCHED } Match;

static Match match_name(const Concern *concern, const Member *holder, const Node *name)
{
    const RrBuiltInFamily lasting[] = {RR_FAMILY_TROOP, RR_FAMILY_WEAPON};
    for (size_t i = 0; i < 2 && name->kind == NODE_NAME; i++)
        EACH (const Member, member, family_of(concern->rules, lasting[i])->members)
            if (strcmp(member->name.key, name->name.key) == 0)
                return is_or_has(concern->rules, holder, member) ? MATCHED : UNMATCHED;
    return ANYONE;
}

static Match either(Match a, Match b)
{
    return a == ANYONE || b == ANYONE ? ANYONE : a == MATCHED ? a : b;
}

/* Whether a condition singles out some troops or weapons, as `firer is Cavalry and moved` does. */
static Match match_condition(const Concern *concern, const Member *holder, const Node *node)
{
    if (node == NULL || has_flag(node, FLAG_NEGATED))
        return ANYONE;
    if (node->kind == NODE_IS)
        return match_name(concern, holder, node->value);
    if (node->kind != NODE_BINARY || (node->op != OP_AND && node->op != OP_OR))
        return match_name(concern, holder, node);
    Match a = match_condition(concern, holder, node->subject);
    Match b = match_condition(concern, holder, node->value);
    return node->op == OP_AND && (a == ANYONE || b == ANYONE) ? (a == ANYONE ? b : a) : either(a, b);
}

static Match match_hooks(const Concern *concern, const Member *holder, const Node *node)
{
    if (node->kind == NODE_MODIFY) {
        Match aimed = match_name(concern, holder, node->subject->items.items[0]);
        return aimed != ANYONE ? aimed : match_hooks(concern, holder, node->value);
    }
    if (node->kind == NODE_MODIFIER || is_hook(node))
        return match_condition(concern, holder, node->condition);
    if (node->kind != NODE_RULE || node->items.count == 0)
        return ANYONE;
    Match match = UNMATCHED;
    EACH (const Node, hook, node->items)
        match = either(match, match_hooks(concern, holder, hook));
    return match;
}

static bool is_affected(const Concern *concern, const Member *holder)
{
    const Change *change = concern->change;
    const Node *own = change->nodes[concern->which];
    const Node *node = changed_node(change, concern->which);
    const Member *member = concern->member;
    if (member != NULL && !is_or_has(concern->rules, holder, member))
        return false;
    NodeKind top = change->declaration->kind;
    bool is_inherited = top == NODE_TROOP || top == NODE_SIDE ||
                        (top == NODE_FIELDS && strcmp(change->declaration->name.key, "unit") == 0);
    if (is_field_or_has(node) && is_inherited)
        return feels_entry(concern, holder, node);
    if (concern->special != NULL)
        return holder->specials[concern->special->special_index];
    return member != NULL || (own != NULL && match_hooks(concern, holder, own) == MATCHED);
}

static void list_affected(const Concern concerns[VERSIONS], RrBuiltInFamily family, StringList *names)
{
    const Versions *versions = concerns->versions;
    const Ruleset *newer = concerns[NEWER].rules;
    bool *is_listed = NEW_ARRAY(versions->arena, bool, family_of(newer, family)->members.count + 1);
    EACH (const Member, holder, family_of(concerns[OLD].rules, family)->members) {
        if (!is_affected(&concerns[OLD], holder))
            continue;
        const Member *other = other_member(versions, OLD, holder);
        if (other != NULL)
            is_listed[other->index] = true;
        else
            PUSH(versions->arena, *names, member_address(versions->arena, concerns[OLD].rules, holder));
    }
    EACH (const Member, holder, family_of(newer, family)->members)
        if (is_listed[holder->index] || is_affected(&concerns[NEWER], holder))
            PUSH(versions->arena, *names, member_address(versions->arena, newer, holder));
}

/* To a player, a troop that starts or stops stating a value has changed it from or to the one that it
 * inherits. */
static void note_inherited(const Concern *lacking, Change *change)
{
    const Node *entry = change->nodes[other_version(lacking->which)];
    const Member *member = lacking->member;
    if (member == NULL || entry->kind != NODE_FIELD)
        return;
    bool is_troop = member->family->index == RR_FAMILY_TROOP;
    const Field *field =
        find_field(is_troop ? family_of(lacking->rules, RR_FAMILY_UNIT) : member->family, entry->name.key);
    const Expr *value = field != NULL && !field->is_band ? member->values[field->index] : NULL;
    if (value == NULL)
        return;
    Arena *arena = lacking->versions->arena;
    const char *inherited = constant_text(arena, lacking->rules, value);
    if (strcmp(inherited, value_excerpt(arena, entry)) == 0)
        return;
    change->kind = CHANGE_CHANGED;
    change->texts[lacking->which] = inherited;
    change->texts[other_version(lacking->which)] = value_excerpt(arena, entry);
    change->spans[lacking->which] = (value->node != NULL ? value->node : member->node)->span;
}

void find_affected(const Versions *versions)
{
    EACH (Change, change, versions->changes.rules) {
        if (is_only_wording(change) || change->is_order)
            continue;
        stop_if_cancelled(versions->c);
        Concern concerns[VERSIONS];
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            concerns[which] = (Concern){.versions = versions,
                                        .which = which,
                                        .rules = versions->of[which].rules,
                                        .change = change,
                                        .member = changed_member(versions, which, change),
                                        .special = changed_special(versions, which, change)};
        list_affected(concerns, RR_FAMILY_TROOP, &change->troops);
        list_affected(concerns, RR_FAMILY_UNIT, &change->units);
        if (change->kind != CHANGE_CHANGED)
            note_inherited(&concerns[change->kind == CHANGE_ADDED ? OLD : NEWER], change);
    }
}
