/* Like units and like cards. If nothing that the rules look at tells two of them apart, then picking one
 * leads to the same odds as picking the other, so the first is picked for both. */
#include "base/extremes.h"
#include "specialise/specialiser.h"

bool is_of_units(Type type)
{
    return (type.kind == RR_TYPE_MEMBER || type.kind == RR_TYPE_SET) && type.family->index == RR_FAMILY_UNIT;
}

void set_apart(Specialiser *s, const Family *family, int32_t member)
{
    if ((family->index != RR_FAMILY_UNIT && family->kind != FAMILY_DECK) || member < 0 ||
        (size_t)member >= family_size(family))
        return;
    s->has_learnt |= !s->stands_apart[family->index][member];
    s->stands_apart[family->index][member] = true;
}

void set_all_apart(Specialiser *s, Type type)
{
    for (size_t member = 0; type.kind == RR_TYPE_MEMBER && member < family_size(type.family); member++)
        set_apart(s, type.family, (int32_t)member);
}

void set_members_apart(Specialiser *s, Type type, Term set)
{
    for (size_t member = 0; member < width_of(type); member++)
        if (set.members[member] != REGISTER_NO)
            set_apart(s, type.family, (int32_t)member);
}

void hold_units(Specialiser *s, Type type, Term term)
{
    if (is_of_units(type))
        PUSH(s->arena, s->held, term);
}

/* ---- Whether the order of a loop matters ---- */

enum { SEVERAL = -1 };

/* Each is the round that does so, from 1, or else 0 or SEVERAL. */
typedef struct {
    int32_t reads, writes, adds;
} Access;

static void note_access(int32_t *by, int32_t round)
{
    *by = *by == 0 || *by == round ? round : SEVERAL;
}

static void note_accesses(const Code *code, int32_t round, Access *accesses)
{
    EACH (const Instruction, it, *code) {
        const Register read[] = {it->a, it->b, it->c};
        for (size_t i = 0; i < COUNT_OF(read) + it->operands.count; i++)
            note_access(
                &accesses[i < COUNT_OF(read) ? read[i] : it->operands.items[i - COUNT_OF(read)]].reads,
                round);
        note_access(it->kind == DO_ADD_TO ? &accesses[it->to].adds : &accesses[it->to].writes, round);
        note_accesses(&it->body, round, accesses);
        note_accesses(&it->otherwise, round, accesses);
    }
}

static bool are_different_rounds(int32_t a, int32_t b)
{
    return a != 0 && b != 0 && (a != b || a == SEVERAL);
}

bool rounds_commute(const Specialiser *s, const Code *rounds, size_t count)
{
    Access *const accesses = NEW_ARRAY(s->arena, Access, s->program->registers.count);
    for (size_t i = 0; i < count; i++)
        note_accesses(&rounds[i], (int32_t)i + 1, accesses);
    for (size_t at = REGISTER_UNWANTED + 1; at < s->program->registers.count; at++) {
        const Access access = accesses[at];
        if (access.writes == SEVERAL || are_different_rounds(access.writes, access.reads) ||
            are_different_rounds(access.writes, access.adds) ||
            are_different_rounds(access.adds, access.reads))
            return false;
    }
    return true;
}

/* ---- Picks ---- */

typedef LIST(Register *) Marks;

/* A mark that all the candidates share is left out. */
static void add_mark(Specialiser *s, Marks *marks, Register *mark, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (mark[i] != mark[0]) {
            PUSH(s->arena, *marks, mark);
            return;
        }
    }
}

/* All that could tell the units apart, each as a register for every candidate. Empty if none can be alike. */
static Marks marks_of_units(Specialiser *s, Candidates units)
{
    Marks marks = {0};
    Register *mark = NEW_ARRAY(s->arena, Register, units.count + 1);
    size_t ordinary = 0;
    for (size_t i = 0; i < units.count; i++) {
        const int32_t unit = units.items[i].value;
        const bool stands_apart = unit == RR_NONE || s->stands_apart[RR_FAMILY_UNIT][unit];
        mark[i] = constant_register(s, stands_apart ? (int32_t)i + 1 : 0);
        ordinary += !stands_apart;
    }
    if (ordinary < 2)
        return marks;
    PUSH(s->arena, marks, mark);
    for (size_t place = 0; place < s->traits.count + s->held.count; place++) {
        Trait *const trait = place < s->traits.count ? s->traits.items[place] : NULL;
        if (trait != NULL && (!trait->is_read || trait->family->index != RR_FAMILY_UNIT))
            continue;
        const Term held = trait == NULL ? s->held.items[place - s->traits.count] : (Term){0};
        mark = NEW_ARRAY(s->arena, Register, units.count);
        for (size_t i = 0; i < units.count; i++) {
            const size_t unit = (size_t)units.items[i].value;
            mark[i] = units.items[i].value == RR_NONE ? REGISTER_NO
                      : trait != NULL                 ? trait_register(s, trait, unit)
                      : held.members != NULL          ? held.members[unit]
                                                      : put_is_member(s, held, unit);
        }
        add_mark(s, &marks, mark, units.count);
    }
    return marks;
}

Term put_pick(Specialiser *s, Type type, Candidates candidates, int32_t choice_site)
{
    if (candidates.count == 0)
        return absent_term(s, type);
    const Marks marks = is_of_units(type) ? marks_of_units(s, candidates) : (Marks){0};
    s->unit_picks += is_of_units(type);
    bool *const possible =
        type.kind == RR_TYPE_MEMBER ? NEW_ARRAY(s->arena, bool, family_size(type.family)) : NULL;
    Instruction pick = {DO_PICK, .to = fresh_register(s, HOLDS_TEMPORARY, 0), .choice_site = choice_site,
                        .candidate_size = CANDIDATE_MARKS + marks.count};
    for (size_t i = 0; i < candidates.count; i++) {
        const Candidate *const candidate = &candidates.items[i];
        PUSH(s->arena, pick.operands, constant_register(s, candidate->value));
        PUSH(s->arena, pick.operands, candidate->weight);
        PUSH(s->arena, pick.operands, candidate->score);
        for (size_t mark = 0; mark < marks.count; mark++)
            PUSH(s->arena, pick.operands, marks.items[mark][i]);
        if (possible != NULL && candidate->value != RR_NONE)
            possible[candidate->value] = true;
    }
    put_instruction(s, pick);
    return (Term){.parts = {pick.to}, .candidates = possible};
}

/* ---- Sorting ---- */

static bool is_unit_trait(const Trait *trait)
{
    return trait->is_read && trait->family->index == RR_FAMILY_UNIT;
}

/* Whether the two differ only in what play can change. Nothing may hold either on its own. */
static bool can_swap(const Specialiser *s, size_t a, size_t b)
{
    bool can_differ = false;
    EACH (const Trait, trait, s->traits) {
        if (!is_unit_trait(trait))
            continue;
        if (trait->can_change[a] != trait->can_change[b] ||
            (!trait->can_change[a] && trait->starts[a] != trait->starts[b]))
            return false;
        can_differ |= trait->can_change[a] && trait->is_a_field;
    }
    for (const Term *held = s->held.items; s->held.count > 0 && held < s->held.items + s->held.count;
         held++) {
        const bool may_be_one =
            held->members == NULL && (may_be_member(s, *held, a) || may_be_member(s, *held, b));
        if (may_be_one || (held->members != NULL && held->members[a] != held->members[b]))
            return false;
    }
    return can_differ && !s->stands_apart[RR_FAMILY_UNIT][a] && !s->stands_apart[RR_FAMILY_UNIT][b];
}

static void put_in_order(Specialiser *s, size_t a, size_t b)
{
    Register is_wrong = REGISTER_NO;
    EACH (Trait, trait, s->traits) {
        if (!is_unit_trait(trait) || !trait->can_change[a])
            continue;
        const Register first = trait_register(s, trait, a), second = trait_register(s, trait, b);
        const Register is_less = put_two(s, CALC_LESS, second, first);
        is_wrong = is_wrong == REGISTER_NO
                       ? is_less
                       : put_three(s, CALC_SELECT, put_two(s, CALC_EQUAL, first, second), is_wrong, is_less);
    }
    Aside swap;
    begin_aside(s, &swap);
    EACH (Trait, trait, s->traits) {
        if (!is_unit_trait(trait) || !trait->can_change[a])
            continue;
        const Register first = put_reading(s, trait_register(s, trait, a));
        put_copy(s, trait_register(s, trait, a), trait_register(s, trait, b));
        put_copy(s, trait_register(s, trait, b), first);
    }
    put_if(s, is_wrong, end_aside(s, &swap), (Code){0});
}

/* A pass each way along the neighbours puts one changed unit in its place. */
void put_sorting(Specialiser *s)
{
    const size_t count = family_size(family_of(s->rules, RR_FAMILY_UNIT));
    for (size_t step = 0; step + 2 < 2 * count; step++) {
        const size_t unit = step + 1 < count ? step : 2 * count - 3 - step;
        if (can_swap(s, unit, unit + 1))
            put_in_order(s, unit, unit + 1);
    }
}

/* ---- Cards ---- */

static bool are_like_cards(const Specialiser *s, const Family *deck, size_t a, size_t b)
{
    EACH (const Trait, trait, s->traits) {
        if (trait->family == deck && trait->is_read && trait->starts[a] != trait->starts[b])
            return false;
    }
    return a == b || !(s->stands_apart[deck->index][a] || s->stands_apart[deck->index][b]);
}

/* The first of like cards has all their copies. */
static Trait *pile_of(Specialiser *s, const Family *deck, int32_t holder)
{
    bool is_new = false;
    Trait *const pile = find_trait(s, deck, holder, deck, &is_new);
    for (size_t card = 0; !pile->is_dealt && card < deck->members.count; card++) {
        size_t first = 0;
        while (!are_like_cards(s, deck, first, card))
            first++;
        pile->starts[card] = 0;
        pile->starts[first] =
            (int32_t)smaller((int64_t)pile->starts[first] + deck->members.items[card]->copies, RR_LARGEST);
        pile->can_change[card] = first == card;
    }
    pile->is_dealt = true;
    return pile;
}

static void put_shuffle(Specialiser *s, Trait *pile)
{
    for (size_t card = 0; card < family_size(pile->family); card++)
        if (pile->can_change[card])
            put_copy(s, trait_register(s, pile, card), constant_register(s, pile->starts[card]));
}

static Register put_cards_left(Specialiser *s, Trait *pile)
{
    Register left = REGISTER_NO;
    for (size_t card = 0; card < family_size(pile->family); card++)
        left = put_two(s, CALC_ADD, left, put_reading(s, trait_register(s, pile, card)));
    return left;
}

static Term put_draw(Specialiser *s, Type type, Trait *pile)
{
    const Register is_empty = put_is(s, put_cards_left(s, pile), 0);
    Aside shuffle;
    begin_aside(s, &shuffle);
    put_shuffle(s, pile);
    put_if(s, is_empty, end_aside(s, &shuffle), (Code){0});
    Candidates cards = {0};
    for (size_t card = 0; card < family_size(pile->family); card++)
        if (pile->starts[card] > 0)
            PUSH(s->arena, cards, ((Candidate){(int32_t)card, trait_register(s, pile, card), REGISTER_NO}));
    put_requirement(s, cards.count > 0);
    const Term drawn = put_pick(s, type, cards, 0);
    for (size_t i = 0; i < cards.count; i++)
        put_addition(s, cards.items[i].weight,
                     put_two(s, CALC_SUBTRACT, REGISTER_NO, put_is(s, drawn.parts[0], cards.items[i].value)));
    return drawn;
}

Term recast_cards(Specialiser *s, const Expr *call)
{
    const Family *const deck = call->items.items[0]->type.family;
    const Register side = call->items.count > 1 ? recast_present(s, call->items.items[1]).parts[0]
                                                : constant_register(s, RR_NONE);
    if (!is_fixed(s, side))
        return put_unknown(s, call->type);
    Trait *const pile = pile_of(s, deck, fixed_value(s, side));
    if (is_builtin(call, "draw"))
        return put_draw(s, call->type, pile);
    if (is_builtin(call, "cards_left"))
        return whole_term(put_cards_left(s, pile));
    put_shuffle(s, pile);
    return (Term){0};
}
