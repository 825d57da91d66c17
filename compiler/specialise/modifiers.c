/* Folds modifiers into the operands of a throw, as a module folds them into an RrAdjustment and an RrThrow.
 */
#include "specialise/modifiers.h"

/* ---- On values ---- */

Modifying no_modifiers(Specialiser *s)
{
    return (Modifying){.at = {[THROW_NUMERATOR] = REGISTER_YES,
                              [THROW_DENOMINATOR] = REGISTER_YES,
                              [THROW_LEAST] = constant_register(s, RR_NONE),
                              [THROW_MOST] = constant_register(s, INT32_MAX),
                              [THROW_EXPLODING] = constant_register(s, RR_NONE),
                              [THROW_SUCCEEDING] = constant_register(s, RR_NONE),
                              [THROW_FAILING] = constant_register(s, RR_NONE)}};
}

static Register amount_or(Specialiser *s, const Modifier *modifier, Register applies, int32_t otherwise)
{
    return recast_where(s, applies, modifier->amount, true, whole_term(constant_register(s, otherwise)))
        .parts[0];
}

static void multiply(Specialiser *s, Register *product, Register factor)
{
    *product = put_three(s, CALC_SCALE_DOWN, *product, factor, REGISTER_YES);
}

static void fold_factor(Specialiser *s, Modifying *m, const Modifier *modifier, Register applies)
{
    const bool divides = modifier->operation == RR_DIVIDE;
    const Register amount = amount_or(s, modifier, applies, 1);
    const Register parts = constant_register(s, parts_of(modifier->amount->type));
    if (divides)
        put_requirement(s, put_not(s, put_is(s, amount, 0)));
    multiply(s, &m->at[divides ? THROW_DENOMINATOR : THROW_NUMERATOR], amount);
    multiply(s, &m->at[divides ? THROW_NUMERATOR : THROW_DENOMINATOR],
             put_three(s, CALC_SELECT, applies, parts, REGISTER_YES));
}

static void fold_setting(Specialiser *s, Modifying *m, const Modifier *modifier, Register applies)
{
    const Register amount =
        recast_where(s, applies, modifier->amount, true, whole_term(m->at[THROW_SET])).parts[0];
    const Register agrees = put_two(s, CALC_EQUAL, amount, m->at[THROW_SET]);
    put_requirement(s, put_two(s, CALC_OR, agrees, put_not(s, m->at[THROW_IS_SET])));
    m->at[THROW_SET] = amount;
    m->at[THROW_IS_SET] = put_two(s, CALC_OR, m->at[THROW_IS_SET], applies);
}

static void fold_in(Specialiser *s, Modifying *m, const Modifier *modifier, Register applies)
{
    Register *const at = m->at;
    const RrOperation operation = modifier->operation;
    if (operation == RR_SET_TO)
        fold_setting(s, m, modifier, applies);
    else if (operation == RR_ADD || operation == RR_SUBTRACT)
        at[THROW_SUM] = put_two(s, operation == RR_ADD ? CALC_ADD : CALC_SUBTRACT, at[THROW_SUM],
                                amount_or(s, modifier, applies, 0));
    else if (operation == RR_AT_LEAST)
        at[THROW_LEAST] = put_two(s, CALC_MAX, at[THROW_LEAST], amount_or(s, modifier, applies, RR_NONE));
    else if (operation == RR_AT_MOST)
        at[THROW_MOST] = put_two(s, CALC_MIN, at[THROW_MOST], amount_or(s, modifier, applies, INT32_MAX));
    else
        fold_factor(s, m, modifier, applies);
    Register *const rounds = modifier->rounding == ROUND_UP ? &at[THROW_ROUNDS_UP] : &m->rounds_down;
    if (modifier->rounding != ROUND_UNSTATED)
        *rounds = put_two(s, CALC_OR, *rounds, applies);
    m->adjusts = true;
}

/* An `=` on a pattern or dice. Two that apply at once are left for the module to judge. */
static void replace(Specialiser *s, const Modifier *modifier, Register applies, Term *value,
                    Register *is_replaced)
{
    put_requirement(s, put_not(s, put_two(s, CALC_AND, applies, *is_replaced)));
    *value = recast_where(s, applies, modifier->amount, false, *value);
    *is_replaced = put_two(s, CALC_OR, *is_replaced, applies);
}

Modifying gather_modifiers(Specialiser *s, const ModifierList *modifiers, Term *value)
{
    Modifying m = no_modifiers(s);
    Register is_replaced = REGISTER_NO;
    EACH (const Modifier, modifier, *modifiers) {
        const Register applies =
            is_reroll(modifier) ? REGISTER_NO : recast_and(s, REGISTER_YES, modifier->condition);
        if (applies != REGISTER_NO && modifier->operation == RR_SET_TO && !is_whole(modifier->amount->type))
            replace(s, modifier, applies, value, &is_replaced);
        else if (applies != REGISTER_NO)
            fold_in(s, &m, modifier, applies);
    }
    m.at[THROW_ROUNDS_UP] = put_two(s, CALC_AND, m.at[THROW_ROUNDS_UP], put_not(s, m.rounds_down));
    return m;
}

/* As rr_apply. */
Register put_adjusted(Specialiser *s, const Modifying *m, Register value)
{
    const Register *const at = m->at, rounds_up = at[THROW_ROUNDS_UP];
    value = put_two(s, CALC_ADD, put_three(s, CALC_SELECT, at[THROW_IS_SET], at[THROW_SET], value),
                    at[THROW_SUM]);
    const Register up = put_three(s, CALC_SCALE_UP, value, at[THROW_NUMERATOR], at[THROW_DENOMINATOR]);
    value = put_three(s, CALC_SELECT, rounds_up, up,
                      put_three(s, CALC_SCALE_DOWN, value, at[THROW_NUMERATOR], at[THROW_DENOMINATOR]));
    if (at[THROW_LEAST] != constant_register(s, RR_NONE))
        value = put_two(s, CALC_MAX, value, at[THROW_LEAST]);
    return at[THROW_MOST] == constant_register(s, INT32_MAX) ? value
                                                             : put_two(s, CALC_MIN, value, at[THROW_MOST]);
}

/* As rr_adjusted_pattern. */
static Term put_adjusted_pattern(Specialiser *s, const Modifying *m, Term pattern)
{
    const Register low = pattern.parts[0], high = pattern.parts[1];
    const Register is_open = put_is(s, high, RR_LARGEST), is_none = put_is(s, low, RR_NONE);
    const Register end =
        put_three(s, CALC_SELECT, is_none, REGISTER_NO, put_three(s, CALC_SELECT, is_open, low, high));
    const Register moved = put_adjusted(s, m, end);
    const Register low_moves = put_two(s, CALC_OR, is_open, put_two(s, CALC_EQUAL, low, high));
    pattern.parts[0] =
        put_three(s, CALC_SELECT, is_none, low, put_three(s, CALC_SELECT, low_moves, moved, low));
    pattern.parts[1] = put_three(s, CALC_SELECT, is_open, high, moved);
    return pattern;
}

static Register put_stepped(Specialiser *s, const ModifierList *modifiers, Register die)
{
    Register steps = REGISTER_NO;
    EACH (const Modifier, modifier, *modifiers) {
        if (modifier->operation == RR_STEP_DIE)
            steps = put_two(s, CALC_ADD, steps,
                            amount_or(s, modifier, recast_and(s, REGISTER_YES, modifier->condition), 0));
    }
    return steps == REGISTER_NO ? die : put_two(s, CALC_STEP, die, steps);
}

Term put_modified(Specialiser *s, const ModifierList *modifiers, Type type, Term value, bool is_optional)
{
    const Modifying m = gather_modifiers(s, modifiers, &value);
    if (type.kind == RR_TYPE_DICE)
        value.parts[1] = put_stepped(s, modifiers, value.parts[1]);
    if (!m.adjusts)
        return value;
    if (type.kind == RR_TYPE_PATTERN)
        return put_adjusted_pattern(s, &m, require_range(s, value));
    if (type.kind == RR_TYPE_MEMBER && m.at[THROW_IS_SET] != REGISTER_NO)
        value.candidates = NULL;
    if (type.kind != RR_TYPE_DICE && !is_whole(type))
        return put_unknown(s, type);
    if (is_optional)
        put_requirement(s, put_not(s, put_is(s, value.parts[0], RR_NONE)));
    Register *const part = &value.parts[type.kind == RR_TYPE_DICE ? 3 : 0];
    *part = put_adjusted(s, &m, *part);
    return value;
}

/* ---- On dice ---- */

/* Two that apply at once are left for the module to join. */
static void take_faces(Specialiser *s, const Modifier *modifier, Register applies, Register *pattern)
{
    const Term before = {.parts = {pattern[0], pattern[1]}};
    put_requirement(s, put_two(s, CALC_OR, put_not(s, applies), put_is(s, pattern[0], RR_NONE)));
    const Term faces = recast_where(s, applies, modifier->amount, false, before);
    pattern[0] = faces.parts[0];
    pattern[1] = faces.parts[1];
}

static void take_explosion(Specialiser *s, const Modifier *modifier, Register applies, Register *at)
{
    at[THROW_MOST_EXPLOSIONS] =
        put_two(s, CALC_MAX, at[THROW_MOST_EXPLOSIONS],
                put_three(s, CALC_SELECT, applies, constant_register(s, modifier->times), REGISTER_NO));
    if (modifier->amount == NULL)
        at[THROW_EXPLODES_HIGHEST] = put_two(s, CALC_OR, at[THROW_EXPLODES_HIGHEST], applies);
    else
        take_faces(s, modifier, applies, &at[THROW_EXPLODING]);
}

/* As rr_reroll_some. */
static void take_some(Specialiser *s, const Modifier *modifier, Register applies, Register *some)
{
    const Register more = put_two(s, CALC_MAX, amount_or(s, modifier, applies, 0), REGISTER_NO);
    *some = put_two(s, CALC_MIN, put_two(s, CALC_ADD, *some, more), constant_register(s, RR_MAX_DICE));
}

static void take_dice_modifier(Specialiser *s, const Modifier *modifier, Register applies, Register *at,
                               Registers *rerolls)
{
    switch (modifier->operation) {
    case RR_REROLL: {
        const Term faces =
            recast_where(s, applies, modifier->amount, false, absent_term(s, modifier->amount->type));
        PUSH(s->arena, *rerolls, faces.parts[0]);
        PUSH(s->arena, *rerolls, faces.parts[1]);
        break;
    }
    case RR_REROLL_FAILURES:
        at[THROW_REROLLS_FAILURES] = put_two(s, CALC_OR, at[THROW_REROLLS_FAILURES], applies);
        break;
    case RR_REROLL_SUCCESSES:
        at[THROW_REROLLS_SUCCESSES] = put_two(s, CALC_OR, at[THROW_REROLLS_SUCCESSES], applies);
        break;
    case RR_REROLL_SOME_FAILURES:
        take_some(s, modifier, applies, &at[THROW_SOME_FAILURES]);
        break;
    case RR_REROLL_SOME_SUCCESSES:
        take_some(s, modifier, applies, &at[THROW_SOME_SUCCESSES]);
        break;
    case RR_NATURAL_SUCCEEDS:
        take_faces(s, modifier, applies, &at[THROW_SUCCEEDING]);
        break;
    case RR_NATURAL_FAILS:
        take_faces(s, modifier, applies, &at[THROW_FAILING]);
        break;
    case RR_EXPLODE:
        take_explosion(s, modifier, applies, at);
        break;
    case RR_STEP_DIE:
        at[THROW_STEPS] = put_two(s, CALC_ADD, at[THROW_STEPS], amount_or(s, modifier, applies, 0));
        break;
    case RR_SET_TO:
    case RR_ADD:
    case RR_SUBTRACT:
    case RR_MULTIPLY:
    case RR_DIVIDE:
    case RR_AT_LEAST:
    case RR_AT_MOST:
        break;
    }
}

void recast_dice_modifiers(Specialiser *s, const Stmt *roll, Modifying *m, Registers *patterns)
{
    EACH (const Modifier, modifier, roll->modifiers) {
        const Register applies =
            is_reroll(modifier) ? recast_and(s, REGISTER_YES, modifier->condition) : REGISTER_NO;
        if (applies != REGISTER_NO)
            take_dice_modifier(s, modifier, applies, m->at, patterns);
    }
    if (patterns->count > (size_t)2 * RR_MAX_REROLLS) {
        put_requirement(s, REGISTER_NO);
        patterns->count = 0;
    }
}
