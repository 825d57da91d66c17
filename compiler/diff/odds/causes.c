/* Ties the modules' sites to the changes in whose text they lie. */
#include "diff/odds/causes.h"

#include "diff/changes/affected.h"
#include "ramrod_inline.h"
#include "resolve/parts.h"

#include <string.h>

static const char *position_key(Arena *arena, const char *file, int32_t line, int32_t column)
{
    return arena_format(arena, "%d:%d:%s", line, column, file);
}

static void index_positions(Arena *arena, Table *positions, const Node *node, Causes bit)
{
    if (node->span.source != NULL && !is_expression(node)) {
        Position position = span_position(node->span);
        const char *key = position_key(arena, node->span.source->path, position.line, position.column);
        Causes *causes = table_get(positions, key);
        if (causes == NULL)
            table_put(arena, positions, key, causes = NEW(arena, Causes));
        *causes |= bit;
    }
    for (Child child = {.parent = node}; next_child(&child);)
        index_positions(arena, positions, child.node, bit);
}

/* For a `has`, it is the special that matters. */
static const Node *text_of(const CandidateCause *candidate, VersionIndex which)
{
    const Change *change = candidate->change;
    const Node *node = changed_node(change, OLD);
    if (node->kind == NODE_HAS_ENTRY)
        return candidate->specials[which] != NULL ? candidate->specials[which]->node : NULL;
    return change->nodes[which];
}

typedef struct {
    bool has_events, has_hidden_effects, permits;
} Behaviour;

static void note_behaviour(Behaviour *behaviour, const Change *change, const Node *node)
{
    NodeKind kind = node->kind;
    if (kind == NODE_RULE || kind == NODE_SPECIAL) {
        behaviour->has_hidden_effects |= node->items.count == 0;
        EACH (const Node, hook, node->items)
            note_behaviour(behaviour, change, hook);
    } else if (kind == NODE_NEED || kind == NODE_ALLOW || kind == NODE_FORBID) {
        behaviour->permits = true;
    } else if (kind == NODE_MODIFIER || kind == NODE_MODIFY || kind == NODE_BEFORE || kind == NODE_AFTER ||
               (kind == NODE_ROW && change->declaration->kind == NODE_TABLE)) {
        behaviour->has_events = true;
    } else {
        behaviour->has_hidden_effects = true;
    }
}

/* Gathers the modifiers that use a setting, and says whether nothing else does. */
static bool gather_users(Arena *arena, const Node *node, const char *key, NodeList *users)
{
    if (node->kind == NODE_EXAMPLE || !mentions(node, key))
        return true;
    if (node->kind == NODE_MODIFIER || node->kind == NODE_MODIFY) {
        PUSH(arena, *users, (Node *)node);
        return !acts_on_dice((node->kind == NODE_MODIFY ? node->value : node)->op);
    }
    bool is_all = node->kind != NODE_NAME;
    for (Child child = {.parent = node}; next_child(&child);)
        is_all = gather_users(arena, child.node, key, users) && is_all;
    return is_all;
}

static void find_texts(const Versions *versions, VersionIndex which, CandidateCause *candidate,
                       Behaviour *behaviour)
{
    const Node *text = text_of(candidate, which);
    if (text != NULL && text->kind == NODE_SETTING) {
        behaviour->has_events = true;
        EACH (const Node, declaration, versions->of[which].rules->resolved->declarations)
            behaviour->has_hidden_effects |=
                !gather_users(versions->arena, declaration, text->name.key, &candidate->texts[which]);
    } else if (text != NULL) {
        PUSH(versions->arena, candidate->texts[which], (Node *)text);
        note_behaviour(behaviour, candidate->change, text);
    }
}

/* A statement sends no event of its own, so all that its procedure does is put down to it. */
static void find_procedures(const Versions *versions, CandidateCause *candidate)
{
    EACH (const Procedure, procedure, versions->of[NEWER].rules->procedures) {
        const Procedure *old = procedure->node == candidate->change->declaration && is_callable(procedure)
                                   ? other_procedure(versions, NEWER, procedure)
                                   : NULL;
        if (old == NULL || old->effects == 0 || procedure->effects == 0)
            continue;
        candidate->procedures[OLD] = old;
        candidate->procedures[NEWER] = procedure;
        candidate->sends_events = true;
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            PUSH(versions->arena, candidate->texts[which], (Node *)candidate->procedures[which]->node);
    }
}

static CandidateCause make_candidate(const Versions *versions, size_t number)
{
    const Change *change = versions->changes.rules.items[number];
    CandidateCause candidate = {.number = number, .change = change};
    Behaviour behaviour = {0};
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        candidate.members[which] = changed_member(versions, which, change);
        candidate.specials[which] = changed_special(versions, which, change);
        find_texts(versions, which, &candidate, &behaviour);
    }
    candidate.sends_events = behaviour.has_events && !behaviour.has_hidden_effects;
    candidate.permits = behaviour.permits;
    candidate.only_permits = behaviour.permits && !behaviour.has_events && !behaviour.has_hidden_effects;
    if (behaviour.has_hidden_effects && change->holder != NULL)
        find_procedures(versions, &candidate);
    return candidate;
}

CauseSearch start_cause_search(const Versions *versions, const bool *reaching)
{
    Arena *arena = versions->arena;
    CauseSearch search = {0};
    for (size_t i = 0; i < versions->changes.rules.count && search.candidates.count < MOST_CANDIDATE_CAUSES;
         i++)
        if (reaching[i])
            PUSH(arena, search.candidates, make_candidate(versions, i));
    for (VersionIndex which = OLD; which < VERSIONS && search.candidates.count > 1; which++) {
        const RrModule *module = versions->of[which].module;
        Table positions = {0};
        for (size_t i = 0; i < search.candidates.count; i++)
            EACH (const Node, text, search.candidates.items[i].texts[which])
                index_positions(arena, &positions, text, (Causes)1 << i);
        search.by_site[which] = NEW_ARRAY(arena, Causes, (size_t)module->site_count);
        for (int32_t i = 1; i < module->site_count; i++) {
            const RrSite *site = &module->sites[i];
            const Causes *causes =
                site->file != NULL
                    ? table_get(&positions, position_key(arena, site->file, site->line, site->column))
                    : NULL;
            search.by_site[which][i] = causes != NULL ? *causes : 0;
        }
    }
    return search;
}

void forget_events(CauseSearch *search)
{
    for (size_t i = 0; i < search->candidates.count; i++)
        for (VersionIndex which = OLD; which < VERSIONS; which++)
            search->candidates.items[i].event_digests[which] =
                search->candidates.items[i].count_digests[which] = 0;
}

void note_event(CauseSearch *search, VersionIndex which, const RrEvent *event)
{
    Causes causes = search->by_site[which][event->site];
    for (size_t i = 0; i < search->candidates.count; i++) {
        CandidateCause *candidate = &search->candidates.items[i];
        const Procedure *procedure = candidate->procedures[which];
        bool is_call = event->kind == RR_EVENT_CALL || event->kind == RR_EVENT_RESULT;
        if (is_call ? procedure == NULL || procedure->index != event->index : (causes >> i & 1) == 0)
            continue;
        RrRandom scrambler = {(uint64_t)event->kind << 32 | (uint32_t)event->value.whole};
        uint64_t digest = rr_random_bits(&scrambler);
        candidate->count_digests[which] += digest;
        candidate->event_digests[which] |=
            (uint64_t)1 << (event->kind == RR_EVENT_MODIFIER ? (uint32_t)event->value.whole % 61
                            : procedure != NULL              ? digest % 64
                                                             : 63);
    }
}

/* Other dice may give the same results with other chances, which no event would show. */
static bool throws_dice(const Node *node)
{
    bool throws = node != NULL && (node->kind == NODE_DICE || node->kind == NODE_ROLL);
    for (Child child = {.parent = node}; !throws && next_child(&child) && child.next <= NODE_SLOTS;)
        throws = child.node != node->body && throws_dice(child.node);
    return throws;
}

/* A modifier that gave the same amounts in both versions is not to blame, unless it now does something else
 * with them. */
static bool has_other_events(const CandidateCause *candidate)
{
    const Node *const *nodes = candidate->change->nodes;
    if (candidate->procedures[NEWER] != NULL && !throws_dice(nodes[OLD]) && !throws_dice(nodes[NEWER]))
        return candidate->event_digests[OLD] != candidate->event_digests[NEWER] &&
               candidate->event_digests[OLD] != 0 && candidate->event_digests[NEWER] != 0;
    const Node *modifiers[VERSIONS];
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Node *node = candidate->change->nodes[which];
        modifiers[which] = node != NULL && node->kind == NODE_MODIFY ? node->value : node;
    }
    bool acts_alike =
        modifiers[OLD] != NULL && modifiers[NEWER] != NULL && modifiers[OLD]->kind == NODE_MODIFIER &&
        modifiers[OLD]->op == modifiers[NEWER]->op && !acts_on_dice(modifiers[OLD]->op) &&
        modifiers[OLD]->rounding == modifiers[NEWER]->rounding &&
        node_equal(candidate->change->nodes[OLD]->subject, candidate->change->nodes[NEWER]->subject);
    return acts_alike || candidate->change->declaration->kind == NODE_SETTING
               ? candidate->event_digests[OLD] != candidate->event_digests[NEWER]
               : (candidate->event_digests[OLD] | candidate->event_digests[NEWER]) != 0;
}

static bool involves(const SituationSetup *setup, VersionIndex which, const Input *input,
                     const CandidateCause *candidate)
{
    const RrGame *game = setup->games[which];
    const Member *member = candidate->members[which];
    RrMember value = input_value(setup, game, which, input).whole;
    if (value < 0 || input->types[which].kind != RR_TYPE_MEMBER)
        return false;
    const Ruleset *rules = setup->versions->of[which].rules;
    const MemberList *members = &input->types[which].family->members;
    if (member != NULL && (size_t)value < members->count && member_within(members->items[value], member))
        return true;
    if (!is_built_in_family(input->types[which], RR_FAMILY_UNIT))
        return false;
    RrMember troop = rr_get(game, RR_FAMILY_UNIT, value, RR_FIELD_TROOP).whole;
    const Member *kind = troop != RR_NONE ? family_of(rules, RR_FAMILY_TROOP)->members.items[troop] : NULL;
    if (member != NULL)
        return member_within(kind, member);
    return candidate->specials[which] != NULL && holds_special(game, value, candidate->specials[which]);
}

static bool is_involved(const SituationSetup *setup, const CandidateCause *candidate)
{
    bool is_anyones = true;
    for (VersionIndex which = OLD; which < VERSIONS; which++) {
        const Member *member = candidate->members[which];
        if (member != NULL &&
            (member->family->index == RR_FAMILY_TERRAIN || member->family->kind == FAMILY_DECK))
            return true;
        is_anyones = is_anyones && member == NULL && candidate->specials[which] == NULL;
        EACH (const Input, input, setup->usage->inputs)
            if (involves(setup, which, input, candidate))
                return true;
    }
    return is_anyones;
}

static bool fits(const CandidateCause *candidate, VersionIndex which, RrLength length)
{
    const Member *weapon = candidate->members[which];
    const Node *entry = candidate->change->nodes[which];
    const Field *band = weapon != NULL && entry != NULL ? find_field(weapon->family, entry->name.key) : NULL;
    if (band == NULL || !band->is_band || is_none(weapon->values[band->index]))
        return false;
    RrPattern pattern = weapon->values[band->index]->constant.pattern;
    return length >= pattern.low && length <= pattern.high;
}

/* Whether a changed field makes no odds here: the situation states another value for it, or it is a band and
 * the range lies on the same side of its old end and its new one. */
static bool is_beside_the_point(const SituationSetup *setup, const CandidateCause *candidate)
{
    const Change *change = candidate->change;
    const Node *node = changed_node(change, OLD);
    if (node->kind != NODE_FIELD)
        return false;
    bool is_band = change->declaration->kind == NODE_WEAPON && node->value->kind == NODE_RANGE;
    const Member *member = candidate->members[NEWER];
    bool is_units_own = member != NULL &&
                        (member->family->index == RR_FAMILY_TROOP || member->family->index == RR_FAMILY_UNIT);
    bool is_seen = is_units_own && !setup->usage->uses_table;
    EACH (const Input, input, setup->usage->inputs) {
        int32_t old = input_value(setup, setup->games[OLD], OLD, input).whole;
        int32_t newer = input_value(setup, setup->games[NEWER], NEWER, input).whole;
        const Field *field = input->fields[version_of_input(input)];
        Type type = type_of_input(input);
        bool is_range =
            is_band && input->kind == INPUT_PARAMETER && type.kind == RR_TYPE_LENGTH && newer >= 0;
        bool is_field =
            !is_band && field != NULL && strcmp(field->name.key, node->name.key) == 0 &&
            (!is_units_own || (input->owner != NULL && involves(setup, NEWER, input->owner, candidate)));
        if (is_range ? fits(candidate, OLD, newer) != fits(candidate, NEWER, newer)
                     : is_field && input->is_read && (old != newer || !is_single_number(type)))
            return false;
        is_seen |= is_range || (field != NULL && strcmp(field->name.key, node->name.key) == 0);
    }
    return is_seen;
}

static bool is_cause(const CandidateCause *candidate, bool is_refusal)
{
    if (is_refusal)
        return !candidate->sends_events || candidate->permits;
    return candidate->sends_events ? has_other_events(candidate) : !candidate->only_permits;
}

Causes find_causes(const CauseSearch *search, const SituationSetup *setup, const int32_t refusals[VERSIONS])
{
    if (search->candidates.count <= 1)
        return search->candidates.count;
    VersionIndex refuser = refusals[OLD] != 0 ? OLD : NEWER;
    Causes at_need = 0;
    Causes sure = 0;
    Causes likely = 0;
    Causes possible = 0;
    for (size_t i = 0; i < search->candidates.count; i++) {
        const CandidateCause *candidate = &search->candidates.items[i];
        Causes bit = (Causes)1 << i;
        if (candidate->procedures[NEWER] == NULL)
            at_need |= search->by_site[refuser][refusals[refuser]] & bit;
        if (!is_involved(setup, candidate) || is_beside_the_point(setup, candidate))
            continue;
        possible |= bit;
        sure |= is_cause(candidate, refusals[refuser] != 0) ? bit : 0;
        likely |= candidate->procedures[NEWER] != NULL &&
                          candidate->count_digests[OLD] != candidate->count_digests[NEWER] &&
                          candidate->event_digests[OLD] != 0 && candidate->event_digests[NEWER] != 0
                      ? bit
                      : 0;
    }
    /* What is worked out in a condition is not reported, so a lone candidate needs no event. */
    Causes lone = (possible & (possible - 1)) == 0 ? possible : 0;
    return at_need != 0 ? at_need : sure != 0 ? sure : likely != 0 ? likely : lone;
}
