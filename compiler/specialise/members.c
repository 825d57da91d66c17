/* The game's state: fields, specials, and which units are where. */
#include "core/state.h"
#include "specialise/specialiser.h"

#include <string.h>

/* Added to the part of a field. */
enum { AS_STARTED = 4, OF_A_TROOP = 8 };

Trait *find_trait(Specialiser *s, const void *thing, int32_t part, const Family *family, bool *is_new)
{
    *is_new = false;
    EACH (Trait, trait, s->traits) {
        if (trait->thing == thing && trait->part == part)
            return trait;
    }
    const size_t count = family_size(family) + 1;
    Trait *const trait = NEW(s->lasting, Trait);
    *trait = (Trait){thing,
                     part,
                     family,
                     NEW_ARRAY(s->lasting, int32_t, count),
                     NEW_ARRAY(s->lasting, bool, count),
                     .registers = NEW_ARRAY(s->lasting, Register, count)};
    PUSH(s->lasting, s->traits, trait);
    *is_new = true;
    return trait;
}

Register trait_register(Specialiser *s, Trait *trait, size_t member)
{
    if (!trait->can_change[member])
        return constant_register(s, trait->starts[member]);
    if (trait->registers[member] == 0)
        trait->registers[member] = fresh_register(s, HOLDS_STATE, trait->starts[member]);
    return trait->registers[member];
}

static Register read_trait(Specialiser *s, Trait *trait, size_t member)
{
    s->has_learnt |= !trait->is_read;
    trait->is_read = true;
    return put_reading(s, trait_register(s, trait, member));
}

static Register changing_register(Specialiser *s, Trait *trait, size_t member)
{
    s->has_learnt |= !trait->can_change[member];
    trait->can_change[member] = true;
    return trait_register(s, trait, member);
}

static void write_trait(Specialiser *s, Trait *trait, size_t member, Register condition, Register value)
{
    if (condition == REGISTER_NO || value == trait_register(s, trait, member))
        return;
    const Register to = changing_register(s, trait, member);
    put_copy(s, to, put_three(s, CALC_SELECT, condition, value, to));
}

Register put_is_member(Specialiser *s, Term term, size_t member)
{
    if (is_fixed(s, term.parts[0]))
        return fixed_value(s, term.parts[0]) == (int32_t)member;
    return term.candidates != NULL && !term.candidates[member] ? REGISTER_NO
                                                               : put_is(s, term.parts[0], (int32_t)member);
}

bool may_be_member(const Specialiser *s, Term term, size_t member)
{
    if (is_fixed(s, term.parts[0]))
        return fixed_value(s, term.parts[0]) == (int32_t)member;
    return term.candidates == NULL || term.candidates[member];
}

Register put_lookup(Specialiser *s, Term term, const Register *by_member, size_t count, Register otherwise)
{
    Register found = otherwise;
    for (size_t member = 0; member < count; member++)
        if (may_be_member(s, term, member) && by_member[member] != otherwise)
            found = put_three(s, CALC_SELECT, put_is_member(s, term, member), by_member[member], found);
    return found;
}

/* The owner is not none. */
static Register look_up_trait(Specialiser *s, Trait *trait, Term owner)
{
    const size_t count = family_size(trait->family);
    Register *const values = NEW_ARRAY(s->arena, Register, count + 1), any = REGISTER_NO;
    for (size_t member = count; member-- > 0;)
        if (may_be_member(s, owner, member))
            any = values[member] = read_trait(s, trait, member);
    return put_lookup(s, owner, values, count, any);
}

/* One of an array of sets, by the offset of the first. */
static Trait *set_trait(Specialiser *s, RrBuiltInFamily family, size_t offset, size_t place)
{
    const RrWord *const words =
        (const RrWord *)rr_state_view(s->game, offset) + place * (size_t)s->game->module->set_words;
    bool is_new = false;
    Trait *const trait = find_trait(s, words, 0, family_of(s->rules, family), &is_new);
    for (size_t member = 0; is_new && member < family_size(trait->family); member++)
        trait->starts[member] = rr_words_have(words, (RrMember)member);
    return trait;
}

static Trait *unit_set(Specialiser *s, size_t offset)
{
    return set_trait(s, RR_FAMILY_UNIT, offset, 0);
}

/* ---- Fields ---- */

static int32_t starting_part(const Specialiser *s, const Field *field, const Family *owners, size_t member,
                             int32_t part)
{
    const RrFamilyInfo *const stored = &s->game->module->families[owners->index];
    const size_t skipped = (size_t)(part % AS_STARTED) * sizeof(int32_t);
    int32_t value = RR_NONE;
    if (stored->field_count > 0) {
        const RrFieldInfo *const info = &stored->fields[field->index];
        const size_t array = part >= AS_STARTED ? info->starting : info->offset;
        memcpy(&value, rr_state_view(s->game, array + member * info->size + skipped), sizeof value);
    } else if (member < owners->members.count) {
        memcpy(&value, (const char *)&owners->members.items[member]->values[field->index]->constant + skipped,
               sizeof value);
    }
    return value;
}

static Trait *field_trait(Specialiser *s, const Expr *expr, size_t place)
{
    const Field *const field = expr->field;
    const Family *const owners = expr->owner != NULL ? expr->owner->type.family : field->family;
    const int32_t part = (int32_t)place + (owners != field->family       ? OF_A_TROOP
                                           : expr->kind == EXPR_STARTING ? AS_STARTED
                                                                         : 0);
    bool is_new = false;
    Trait *const trait = find_trait(s, field, part, owners, &is_new);
    trait->is_a_field = true;
    for (size_t member = 0; is_new && member < family_size(owners); member++) {
        trait->starts[member] = starting_part(s, field, owners, member, part);
        if (field->type.kind == RR_TYPE_MEMBER)
            set_apart(s, field->type.family, trait->starts[member]);
    }
    return trait;
}

static Term recast_owner(Specialiser *s, const Expr *field)
{
    return field->owner != NULL ? recast_present(s, field->owner) : whole_term(REGISTER_NO);
}

static bool is_built_in_field(const Field *field)
{
    return field->family->index == RR_FAMILY_UNIT && field->index < RR_BUILT_IN_FIELDS;
}

static void require_unforgotten(Specialiser *s, const Trait *field, Term unit)
{
    bool may_be_forgotten = false;
    for (size_t member = 0; member < family_size(field->family); member++)
        may_be_forgotten |= field->can_change[member] && may_be_member(s, unit, member);
    if (may_be_forgotten && s->removed_units == FORGET_THE_REMOVED && field->family->index == RR_FAMILY_UNIT)
        put_requirement(s, put_not(s, look_up_trait(s, unit_set(s, s->game->module->layout.removed), unit)));
}

Term recast_field(Specialiser *s, const Expr *expr)
{
    if (expr->type.kind == RR_TYPE_SET)
        return put_unknown(s, expr->type);
    const Term owner = recast_owner(s, expr);
    Term term = {0};
    for (size_t i = 0; i < width_of(expr->type); i++) {
        require_unforgotten(s, field_trait(s, expr, i), owner);
        term.parts[i] = look_up_trait(s, field_trait(s, expr, i), owner);
    }
    if (is_built_in_field(expr->field) &&
        (expr->field->index == RR_FIELD_AT || expr->field->index == RR_FIELD_SIDE))
        put_requirement(s, put_not(s, put_is(s, term.parts[0], RR_NONE)));
    return term;
}

/* With `addition`, the value is that sum of the field itself and something else. */
void recast_field_assignment(Specialiser *s, const Stmt *stmt, const Expr *addition)
{
    const Expr *const target = stmt->target;
    const Family *const family = target->field->family;
    if (target->field->node == NULL || target->type.kind == RR_TYPE_SET) {
        put_requirement(s, REGISTER_NO);
        return;
    }
    const Term owner = recast_owner(s, target);
    Term value = addition != NULL ? recast_present(s, addition->binary.right) : recast_expr(s, stmt->value);
    if (addition != NULL && addition->op == OP_SUBTRACT)
        value.parts[0] = put_two(s, CALC_SUBTRACT, REGISTER_NO, value.parts[0]);
    if (is_of_units(target->type))
        set_all_apart(s, target->type);
    for (size_t member = 0; member < family_size(family); member++) {
        const Register is_it = put_is_member(s, owner, member);
        if (is_it != REGISTER_NO && addition != NULL)
            put_addition(s, changing_register(s, field_trait(s, target, 0), member),
                         put_three(s, CALC_SELECT, is_it, value.parts[0], REGISTER_NO));
        for (size_t i = 0; addition == NULL && i < width_of(target->type); i++)
            write_trait(s, field_trait(s, target, i), member, is_it, value.parts[i]);
    }
}

/* ---- Sets in the state ---- */

static Trait *special_set(Specialiser *s, const Rule *special)
{
    return set_trait(s, RR_FAMILY_UNIT, s->game->module->layout.specials, (size_t)special->special_index);
}

Register recast_has(Specialiser *s, const Expr *expr)
{
    Trait *const bearers = special_set(s, expr->rule);
    const Term unit = recast_expr(s, expr->operand);
    const Register is_somebody = put_not(s, put_is(s, unit.parts[0], RR_NONE));
    /* Only a weapon's modifiers may ask this of nobody. */
    if (s->reading == 0)
        put_requirement(s, is_somebody);
    return put_two(s, CALC_AND, is_somebody, look_up_trait(s, bearers, unit));
}

void recast_gain(Specialiser *s, const Stmt *stmt)
{
    Trait *const bearers = special_set(s, stmt->rule);
    const Term unit = recast_present(s, stmt->value);
    for (size_t member = 0; member < family_size(bearers->family); member++)
        write_trait(s, bearers, member, put_is_member(s, unit, member), stmt->has);
}

Register put_has_gone(Specialiser *s, size_t unit)
{
    const RrLayout *const layout = &s->game->module->layout;
    const Register is_removed = read_trait(s, unit_set(s, layout->removed), unit);
    return put_two(s, CALC_OR, is_removed, read_trait(s, unit_set(s, layout->departed), unit));
}

static void forget_fields(Specialiser *s, size_t unit, Register condition)
{
    EACH (Trait, trait, s->traits) {
        if (trait->is_a_field && trait->family->index == RR_FAMILY_UNIT && trait->can_change[unit]) {
            write_trait(s, trait, unit, condition, REGISTER_NO);
            s->program->forgets = true;
        }
    }
}

static void take_off(Specialiser *s, Term unit, bool is_destroyed)
{
    const RrLayout *const layout = &s->game->module->layout;
    Trait *const removed = unit_set(s, layout->removed), *const departed = unit_set(s, layout->departed);
    for (size_t member = 0; member < family_size(removed->family); member++) {
        const Register is_it = put_is_member(s, unit, member);
        write_trait(s, unit_set(s, layout->in_play), member, is_it, REGISTER_NO);
        write_trait(s, unit_set(s, layout->reserve), member, is_it, REGISTER_NO);
        if (is_destroyed && s->removed_units == FORGET_THE_REMOVED)
            forget_fields(s, member, is_it);
        if (is_destroyed)
            write_trait(s, removed, member, is_it, REGISTER_YES);
        if (is_it != REGISTER_NO)
            write_trait(s, departed, member, is_it,
                        is_destroyed ? REGISTER_NO : put_not(s, read_trait(s, removed, member)));
    }
}

/* Whether a unit is in the side or group, or else in any other. */
static Register put_belongs(Specialiser *s, const Family *places, Term place, size_t unit, bool wants_others)
{
    const RrLayout *const layout = &s->game->module->layout;
    const size_t offset = places->index == RR_FAMILY_SIDE ? layout->of_side : layout->of_group;
    Register belongs = REGISTER_NO;
    for (size_t i = 0; i < family_size(places); i++) {
        if (read_trait(s, set_trait(s, RR_FAMILY_UNIT, offset, i), unit) == REGISTER_NO)
            continue;
        const Register is_it = put_is_member(s, place, i);
        belongs = put_two(s, CALC_OR, belongs, wants_others ? put_not(s, is_it) : is_it);
    }
    return belongs;
}

static Term side_of(Specialiser *s, Term unit)
{
    const Family *const units = family_of(s->rules, RR_FAMILY_UNIT);
    const Expr field = {EXPR_FIELD, .field = units->fields.items[RR_FIELD_SIDE]};
    const Register side = look_up_trait(s, field_trait(s, &field, 0), unit);
    put_requirement(s, put_not(s, put_is(s, side, RR_NONE)));
    return whole_term(side);
}

/* The set in the state that a built-in starts from, or NULL. */
static Trait *set_named(Specialiser *s, const Expr *call)
{
    const RrLayout *const layout = &s->game->module->layout;
    const struct {
        const char *name;
        size_t offset;
    } sets[] = {{"units", layout->in_play},   {"in_play", layout->in_play},  {"friends", layout->in_play},
                {"enemies", layout->in_play}, {"reserves", layout->reserve}, {"in_reserve", layout->reserve},
                {"lost", layout->removed},    {"removed", layout->removed},  {"departed", layout->departed}};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (is_builtin(call, sets[i].name))
            return unit_set(s, sets[i].offset);
    if (is_builtin(call, "sides") || is_builtin(call, "opponent"))
        return set_trait(s, RR_FAMILY_SIDE, layout->sides, 0);
    return is_builtin(call, "groups") && call->items.count == 0
               ? set_trait(s, RR_FAMILY_GROUP, layout->groups, 0)
               : NULL;
}

static Term recast_set_of(Specialiser *s, const Expr *call, Trait *among, Term subject)
{
    const Family *places = call->items.count > 0 ? call->items.items[0]->type.family : NULL;
    const bool is_of_a_unit = places != NULL && places->index == RR_FAMILY_UNIT;
    const Term place = is_of_a_unit ? side_of(s, subject) : subject;
    places = is_of_a_unit ? family_of(s->rules, RR_FAMILY_SIDE) : places;
    Term set = absent_term(s, call->type);
    for (size_t member = 0; member < width_of(call->type); member++) {
        Register flag = places == NULL ? REGISTER_YES
                                       : put_belongs(s, places, place, member, is_builtin(call, "enemies"));
        if (flag != REGISTER_NO && is_builtin(call, "friends"))
            flag = put_two(s, CALC_AND, flag, put_not(s, put_is_member(s, subject, member)));
        set.members[member] = flag == REGISTER_NO || among == NULL
                                  ? flag
                                  : put_two(s, CALC_AND, flag, read_trait(s, among, member));
    }
    return set;
}

static Term opponent_of(Specialiser *s, Trait *sides, Term side)
{
    Register found = constant_register(s, RR_NONE);
    for (size_t other = family_size(sides->family); other-- > 0;)
        if (sides->starts[other])
            found = put_three(s, CALC_SELECT, put_is_member(s, side, other), found,
                              constant_register(s, (int32_t)other));
    return whole_term(found);
}

/* Then to take one unit off may move others, or take them off too. */
static bool has_passengers(const RrGame *game)
{
    for (RrUnit unit = 0; game->carrier != NULL && unit < game->module->families[RR_FAMILY_UNIT].count;
         unit++) {
        if (game->carrier[unit] != RR_NONE)
            return true;
    }
    return false;
}

bool recast_unit_builtin(Specialiser *s, const Expr *call, Term *term)
{
    Trait *const among = set_named(s, call);
    const bool takes_off = is_builtin(call, "destroy") || is_builtin(call, "leave");
    if ((among == NULL && !takes_off && !is_builtin(call, "roster")) ||
        (takes_off && has_passengers(s->game)))
        return false;
    const Term subject = call->items.count > 0 ? recast_present(s, call->items.items[0]) : (Term){0};
    if (takes_off)
        take_off(s, subject, is_builtin(call, "destroy"));
    else if (among == NULL || call->type.kind == RR_TYPE_SET)
        *term = recast_set_of(s, call, among, subject);
    else
        *term = is_builtin(call, "opponent") ? opponent_of(s, among, subject)
                                             : whole_term(look_up_trait(s, among, subject));
    return true;
}
