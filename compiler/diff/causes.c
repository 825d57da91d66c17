/* Ties the modules' sites to the changes in whose text they lie. */
#include "diff/causes.h"

#include "diff/affected.h"
#include "ramrod_inline.h"
#include "resolve/parts.h"

#include <string.h>

static const char *position_key(Arena *arena, const char *file, int32_t line, int32_t column)
{
    return arena_format(arena, "%d:%d:%s", line, column, file);
}

static void index_positions(Arena *arena, Table *positions, const Node *node, Causes bit)
{
    if (node == NULL)
        return;
    if (node->span.source != NULL && node->kind < NODE_NUMBER) {
        Position position = span_position(node->span);
        const char *key = position_key(arena, node->span.source->path, position.line, position.column);
        Causes *causes = table_get(positions, key);
        if (causes == NULL)
            table_put(arena, positions, key, causes = NEW(arena, Causes));
        *causes |= bit;
    }
    for (size_t i = 0; i < NODE_SLOTS; i++)
        index_positions(arena, positions, node->slots[i], bit);
    EACH (const Node, item, node->items)
        index_positions(arena, positions, item, bit);
}

/* For a `has`, it is the special that matters. */
static const Node *witness_of(const Suspect *suspect, Age age)
{
    const Change *change = suspect->change;
    const Node *node = change->nodes[change->nodes[OLD] != NULL ? OLD : NEWER];
    if (node->kind == NODE_HAS_ENTRY)
        return suspect->specials[age] != NULL ? suspect->specials[age]->node : NULL;
    return change->nodes[age];
}

typedef struct {
    bool is_loud, is_silent, permits;
} Manner;

static void note_manner(Manner *manner, const Change *change, const Node *node)
{
    NodeKind kind = node->kind;
    if (kind == NODE_RULE || kind == NODE_SPECIAL) {
        manner->is_silent |= node->items.count == 0;
        EACH (const Node, hook, node->items)
            note_manner(manner, change, hook);
    } else if (kind == NODE_NEED || kind == NODE_ALLOW || kind == NODE_FORBID) {
        manner->permits = true;
    } else if (kind == NODE_MODIFIER || kind == NODE_MODIFY || kind == NODE_BEFORE || kind == NODE_AFTER ||
               (kind == NODE_ROW && change->declaration->kind == NODE_TABLE)) {
        manner->is_loud = true;
    } else {
        manner->is_silent = true;
    }
}

/* Gathers the modifiers that use a setting, and says whether nothing else does. */
static bool gather_users(Arena *arena, const Node *node, const char *key, NodeList *users)
{
    if (node == NULL || node->kind == NODE_EXAMPLE || !mentions(node, key))
        return true;
    if (node->kind == NODE_MODIFIER || node->kind == NODE_MODIFY) {
        PUSH(arena, *users, (Node *)node);
        return (node->kind == NODE_MODIFY ? node->value : node)->op != OP_REROLL;
    }
    bool is_all = node->kind != NODE_NAME;
    for (size_t i = 0; i < NODE_SLOTS; i++)
        is_all = gather_users(arena, node->slots[i], key, users) && is_all;
    EACH (const Node, item, node->items)
        is_all = gather_users(arena, item, key, users) && is_all;
    return is_all;
}

static void find_witnesses(const Versions *versions, Age age, Suspect *suspect, Manner *manner)
{
    const Node *witness = witness_of(suspect, age);
    if (witness != NULL && witness->kind == NODE_SETTING) {
        manner->is_loud = true;
        EACH (const Node, declaration, versions->of[age].rules->resolved->declarations)
            manner->is_silent |=
                !gather_users(versions->arena, declaration, witness->name.key, &suspect->witnesses[age]);
    } else if (witness != NULL) {
        PUSH(versions->arena, suspect->witnesses[age], (Node *)witness);
        note_manner(manner, suspect->change, witness);
    }
}

/* A statement sends no event of its own, so all that its procedure does must speak for it. */
static void find_hosts(const Versions *versions, Suspect *suspect)
{
    EACH (const Procedure, procedure, versions->of[NEWER].rules->procedures) {
        const Procedure *old =
            procedure->node == suspect->change->declaration && procedure->kind <= PROCEDURE_CHART
                ? other_procedure(versions, NEWER, procedure)
                : NULL;
        if (old == NULL || old->effects == 0 || procedure->effects == 0)
            continue;
        suspect->hosts[OLD] = old;
        suspect->hosts[NEWER] = procedure;
        suspect->is_heard = true;
        for (Age age = OLD; age < VERSIONS; age++)
            PUSH(versions->arena, suspect->witnesses[age], (Node *)suspect->hosts[age]->node);
    }
}

static Suspect make_suspect(const Versions *versions, size_t number)
{
    const Change *change = versions->changes.rules.items[number];
    Suspect suspect = {.number = number, .change = change};
    Manner manner = {0};
    for (Age age = OLD; age < VERSIONS; age++) {
        suspect.members[age] = changed_member(versions, age, change);
        suspect.specials[age] = changed_special(versions, age, change);
        find_witnesses(versions, age, &suspect, &manner);
    }
    suspect.is_heard = manner.is_loud && !manner.is_silent;
    suspect.permits = manner.permits;
    suspect.only_permits = manner.permits && !manner.is_loud && !manner.is_silent;
    if (manner.is_silent && change->holder != NULL)
        find_hosts(versions, &suspect);
    return suspect;
}

Inquiry open_inquiry(const Versions *versions, const bool *reaching)
{
    Arena *arena = versions->arena;
    Inquiry inquiry = {0};
    for (size_t i = 0; i < versions->changes.rules.count && inquiry.suspects.count < MOST_SUSPECTS; i++)
        if (reaching[i])
            PUSH(arena, inquiry.suspects, make_suspect(versions, i));
    for (Age age = OLD; age < VERSIONS && inquiry.suspects.count > 1; age++) {
        const RrModule *module = versions->of[age].module;
        Table positions = {0};
        for (size_t i = 0; i < inquiry.suspects.count; i++)
            EACH (const Node, witness, inquiry.suspects.items[i].witnesses[age])
                index_positions(arena, &positions, witness, (Causes)1 << i);
        inquiry.by_site[age] = NEW_ARRAY(arena, Causes, (size_t)module->site_count);
        for (int32_t i = 1; i < module->site_count; i++) {
            const RrSite *site = &module->sites[i];
            const Causes *causes =
                site->file != NULL
                    ? table_get(&positions, position_key(arena, site->file, site->line, site->column))
                    : NULL;
            inquiry.by_site[age][i] = causes != NULL ? *causes : 0;
        }
    }
    return inquiry;
}

void forget_events(Inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->suspects.count; i++)
        for (Age age = OLD; age < VERSIONS; age++)
            inquiry->suspects.items[i].echoes[age] = inquiry->suspects.items[i].tallies[age] = 0;
}

void hear_event(Inquiry *inquiry, Age age, const RrEvent *event)
{
    Causes causes = inquiry->by_site[age][event->site];
    for (size_t i = 0; i < inquiry->suspects.count; i++) {
        Suspect *suspect = &inquiry->suspects.items[i];
        const Procedure *host = suspect->hosts[age];
        bool is_call = event->kind == RR_EVENT_CALL || event->kind == RR_EVENT_RESULT;
        if (is_call ? host == NULL || host->index != event->index : (causes >> i & 1) == 0)
            continue;
        RrRandom scrambler = {(uint64_t)event->kind << 32 | (uint32_t)event->value.whole};
        uint64_t digest = rr_random_bits(&scrambler);
        suspect->tallies[age] += digest;
        suspect->echoes[age] |= (uint64_t)1
                                << (event->kind == RR_EVENT_MODIFIER ? (uint32_t)event->value.whole % 61
                                    : host != NULL                   ? digest % 64
                                                                     : 63);
    }
}

/* Other dice may give the same results with other chances, which no event would show. */
static bool throws_dice(const Node *node)
{
    bool throws = node != NULL && (node->kind == NODE_DICE || node->kind == NODE_ROLL);
    for (size_t i = 0; node != NULL && i < NODE_SLOTS; i++)
        throws = throws || (node->slots[i] != node->body && throws_dice(node->slots[i]));
    return throws;
}

/* A modifier that gave the same amounts in both versions is not to blame, unless it now does something else
 * with them. */
static bool was_heard(const Suspect *suspect)
{
    const Node *const *nodes = suspect->change->nodes;
    if (suspect->hosts[NEWER] != NULL && !throws_dice(nodes[OLD]) && !throws_dice(nodes[NEWER]))
        return suspect->echoes[OLD] != suspect->echoes[NEWER] && suspect->echoes[OLD] != 0 &&
               suspect->echoes[NEWER] != 0;
    const Node *modifiers[VERSIONS];
    for (Age age = OLD; age < VERSIONS; age++) {
        const Node *node = suspect->change->nodes[age];
        modifiers[age] = node != NULL && node->kind == NODE_MODIFY ? node->value : node;
    }
    bool acts_alike =
        modifiers[OLD] != NULL && modifiers[NEWER] != NULL && modifiers[OLD]->kind == NODE_MODIFIER &&
        modifiers[OLD]->op == modifiers[NEWER]->op && modifiers[OLD]->op != OP_REROLL &&
        modifiers[OLD]->rounding == modifiers[NEWER]->rounding &&
        node_equal(suspect->change->nodes[OLD]->subject, suspect->change->nodes[NEWER]->subject);
    return acts_alike || suspect->change->declaration->kind == NODE_SETTING
               ? suspect->echoes[OLD] != suspect->echoes[NEWER]
               : (suspect->echoes[OLD] | suspect->echoes[NEWER]) != 0;
}

static bool involves(const Stage *stage, Age age, const Input *input, const Suspect *suspect)
{
    const RrGame *game = stage->games[age];
    const Member *member = suspect->members[age];
    RrMember value = input_value(stage, game, age, input).whole;
    if (value < 0 || input->types[age].kind != RR_TYPE_MEMBER)
        return false;
    const Ruleset *rules = stage->versions->of[age].rules;
    const MemberList *members = &input->types[age].family->members;
    if (member != NULL && (size_t)value < members->count && member_within(members->items[value], member))
        return true;
    if (!is_built_in_family(input->types[age], RR_FAMILY_UNIT))
        return false;
    RrMember troop = rr_get(game, RR_FAMILY_UNIT, value, RR_FIELD_TROOP).whole;
    const Member *kind = troop != RR_NONE ? family_of(rules, RR_FAMILY_TROOP)->members.items[troop] : NULL;
    if (member != NULL)
        return member_within(kind, member);
    return suspect->specials[age] != NULL && holds_special(game, value, suspect->specials[age]);
}

static bool is_involved(const Stage *stage, const Suspect *suspect)
{
    bool is_anyones = true;
    for (Age age = OLD; age < VERSIONS; age++) {
        const Member *member = suspect->members[age];
        if (member != NULL &&
            (member->family->index == RR_FAMILY_TERRAIN || member->family->kind == FAMILY_DECK))
            return true;
        is_anyones = is_anyones && member == NULL && suspect->specials[age] == NULL;
        EACH (const Input, input, stage->footprint->inputs)
            if (involves(stage, age, input, suspect))
                return true;
    }
    return is_anyones;
}

static bool fits(const Suspect *suspect, Age age, RrLength length)
{
    const Member *weapon = suspect->members[age];
    const Node *entry = suspect->change->nodes[age];
    const Field *band = weapon != NULL && entry != NULL ? find_field(weapon->family, entry->name.key) : NULL;
    if (band == NULL || !band->is_band || is_none(weapon->values[band->index]))
        return false;
    RrPattern pattern = weapon->values[band->index]->constant.pattern;
    return length >= pattern.low && length <= pattern.high;
}

/* Whether a changed field makes no odds here: the situation states another value for it, or it is a band and
 * the range lies on the same side of its old end and its new one. */
static bool is_beside_the_point(const Stage *stage, const Suspect *suspect)
{
    const Change *change = suspect->change;
    const Node *node = change->nodes[change->nodes[OLD] != NULL ? OLD : NEWER];
    if (node->kind != NODE_FIELD)
        return false;
    bool is_band = change->declaration->kind == NODE_WEAPON && node->value->kind == NODE_RANGE;
    const Member *member = suspect->members[NEWER];
    bool is_units_own = member != NULL &&
                        (member->family->index == RR_FAMILY_TROOP || member->family->index == RR_FAMILY_UNIT);
    bool is_seen = is_units_own && !stage->footprint->uses_table;
    EACH (const Input, input, stage->footprint->inputs) {
        int32_t old = input_value(stage, stage->games[OLD], OLD, input).whole;
        int32_t newer = input_value(stage, stage->games[NEWER], NEWER, input).whole;
        const Field *field = input->fields[age_of_input(input)];
        Type type = type_of_input(input);
        bool is_range =
            is_band && input->kind == INPUT_PARAMETER && type.kind == RR_TYPE_LENGTH && newer >= 0;
        bool is_field =
            !is_band && field != NULL && strcmp(field->name.key, node->name.key) == 0 &&
            (!is_units_own || (input->owner != NULL && involves(stage, NEWER, input->owner, suspect)));
        if (is_range ? fits(suspect, OLD, newer) != fits(suspect, NEWER, newer)
                     : is_field && input->is_read && (old != newer || type.kind > RR_TYPE_MEMBER))
            return false;
        is_seen |= is_range || (field != NULL && strcmp(field->name.key, node->name.key) == 0);
    }
    return is_seen;
}

static bool is_cause(const Suspect *suspect, bool is_refusal)
{
    if (is_refusal)
        return !suspect->is_heard || suspect->permits;
    return suspect->is_heard ? was_heard(suspect) : !suspect->only_permits;
}

Causes find_causes(const Inquiry *inquiry, const Stage *stage, const int32_t refusals[VERSIONS])
{
    if (inquiry->suspects.count <= 1)
        return inquiry->suspects.count;
    Age refuser = refusals[OLD] != 0 ? OLD : NEWER;
    Causes at_need = 0;
    Causes sure = 0;
    Causes likely = 0;
    Causes possible = 0;
    for (size_t i = 0; i < inquiry->suspects.count; i++) {
        const Suspect *suspect = &inquiry->suspects.items[i];
        Causes bit = (Causes)1 << i;
        if (suspect->hosts[NEWER] == NULL)
            at_need |= inquiry->by_site[refuser][refusals[refuser]] & bit;
        if (!is_involved(stage, suspect) || is_beside_the_point(stage, suspect))
            continue;
        possible |= bit;
        sure |= is_cause(suspect, refusals[refuser] != 0) ? bit : 0;
        likely |= suspect->hosts[NEWER] != NULL && suspect->tallies[OLD] != suspect->tallies[NEWER] &&
                          suspect->echoes[OLD] != 0 && suspect->echoes[NEWER] != 0
                      ? bit
                      : 0;
    }
    /* What is worked out in a condition is not reported, so a lone suspect needs no witness. */
    Causes lone = (possible & (possible - 1)) == 0 ? possible : 0;
    return at_need != 0 ? at_need : sure != 0 ? sure : likely != 0 ? likely : lone;
}
