/* Named values, their modifiers, and dice. */
#include "model/dice.h"
#include "specialise/specialiser.h"

#include <string.h>

/* ---- Modifiers ---- */

/* A throw's operands, of which a value's modifiers use those that stand for an RrAdjustment. */
typedef struct {
    Register at[THROW_REROLLS];
    Register rounds_down;
    bool adjusts;
} Modifying;

static Modifying unmodified(Specialiser *s)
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

static Modifying gather_modifiers(Specialiser *s, const ModifierList *modifiers, Term *value)
{
    Modifying m = unmodified(s);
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
static Register put_adjusted(Specialiser *s, const Modifying *m, Register value)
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

static Term modify(Specialiser *s, const ModifierList *modifiers, Type type, Term value, bool is_optional)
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

/* ---- What is known of a roll's faces: registers in the order of a throw's results, and then the tallies
 * again for the dice that succeeded ---- */

/* The total is no fact, so its place holds the number of dice, if that is fixed and none can explode. */
enum { MOST_FACES = THROWN_TOTAL };

static size_t fact_count(const Variable *roll)
{
    return THROWN_TALLIES + tally_count(roll) * (roll->wants_successes ? 2 : 1);
}

Register recast_fact(Specialiser *s, const Expr *fact)
{
    const Variable *const roll = fact->variable;
    const Register *const facts = table_get_for(&s->facts, roll);
    if (facts == NULL)
        return put_unknown(s, fact->type).parts[0];
    if (fact->kind == EXPR_NATURAL)
        return facts[THROWN_NATURAL];
    const Term pattern = recast_expr(s, fact->operand);
    const Register *const tallies = facts + THROWN_TALLIES + (fact->of_successes ? tally_count(roll) : 0);
    Register count = REGISTER_NO;
    for (size_t i = 0; i < tally_count(roll); i++) {
        const RrPattern tallied =
            roll->wants_every_face ? tallied_faces(roll, NULL, i) : roll->tallies.items[i];
        const Register counts = roll->wants_every_face
                                    ? put_fits(s, constant_register(s, tallied.low), pattern)
                                    : memcmp(&tallied, &fact->operand->constant.pattern, sizeof tallied) == 0;
        const bool adds_up = count != REGISTER_NO && counts == REGISTER_YES;
        count = put_two(s, CALC_ADD, count, put_three(s, CALC_SELECT, counts, tallies[i], REGISTER_NO));
        /* A diagram has a branch for each sum of tallies, even those that would take more dice than there
         * are. */
        if (adds_up && facts[MOST_FACES] != REGISTER_NO)
            count = put_two(s, CALC_MIN, count, facts[MOST_FACES]);
    }
    return count;
}

void recast_let(Specialiser *s, const Stmt *let)
{
    const Variable *const variable = let->variable;
    const Stmt *const outer = s->roll;
    const size_t held = s->held.count;
    s->roll = let;
    if (variable->is_roll) {
        Register *const facts = NEW_ARRAY(s->arena, Register, fact_count(variable));
        for (size_t i = THROWN_NATURAL; let->value->kind != EXPR_DICE && i < fact_count(variable); i++)
            put_copy(s, facts[i] = fresh_register(s, HOLDS_VARIABLE, 0), REGISTER_NO);
        table_put_for(s->arena, &s->facts, variable, facts);
    }
    Term value = recast_expr(s, let->value);
    s->roll = outer;
    if (let->modifiers.count > 0 && !variable->counts_each_die) {
        /* A modifier's condition may look at the value as it stands. */
        table_put_for(s->arena, &s->variables, variable, &value);
        const bool is_band = let->value->kind == EXPR_FIELD && let->value->field->is_band;
        value = is_band ? put_unknown(s, variable->type)
                        : modify(s, &let->modifiers, variable->type, value, variable->optional);
    }
    s->held.count = held;
    bind_variable(s, variable, value);
}

/* ---- Dice ---- */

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

static void recast_dice_modifiers(Specialiser *s, const Stmt *roll, Modifying *m, Registers *patterns)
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

static Register put_face_fits(Specialiser *s, Register face, const Register *pattern)
{
    return put_fits(s, face, (Term){.parts = {pattern[0], pattern[1]}});
}

/* As rr_face_succeeds. */
static Register put_face_succeeds(Specialiser *s, const Modifying *m, int32_t number)
{
    const Register face = constant_register(s, number);
    const Register makes_score = put_face_fits(s, put_adjusted(s, m, face), &m->at[THROW_NEEDS_LOW]);
    return put_two(s, CALC_AND, put_not(s, put_face_fits(s, face, &m->at[THROW_FAILING])),
                   put_two(s, CALC_OR, makes_score, put_face_fits(s, face, &m->at[THROW_SUCCEEDING])));
}

static void gather_facts(Specialiser *s, const Stmt *roll, const Instruction *throw, const Modifying *m)
{
    const size_t tallies = tally_count(roll->variable);
    Register *const facts = table_get_for(&s->facts, roll->variable);
    if (facts != NULL && roll->value->kind == EXPR_DICE && is_fixed(s, m->at[THROW_COUNT]) &&
        fixed_value(s, m->at[THROW_COUNT]) > 0 && m->at[THROW_MOST_EXPLOSIONS] == REGISTER_NO)
        facts[MOST_FACES] = m->at[THROW_COUNT];
    for (size_t i = THROWN_NATURAL; facts != NULL && i < fact_count(roll->variable); i++) {
        const bool is_of_successes = i >= THROWN_TALLIES + tallies;
        Register fact = throw->results.items[is_of_successes ? i - tallies : i];
        if (is_of_successes && throw->dice->counts)
            fact = put_three(s, CALC_SELECT,
                             put_face_succeeds(s, m, (int32_t)(i - THROWN_TALLIES - tallies) + 1), fact,
                             REGISTER_NO);
        if (roll->value->kind != EXPR_DICE)
            put_addition(s, facts[i], fact);
        else
            facts[i] = put_two(s, CALC_ADD, facts[i], fact);
    }
}

static Register put_throw(Specialiser *s, const Expr *dice, const Stmt *roll, Modifying *m)
{
    const Variable *const named = roll != NULL ? roll->variable : NULL;
    Registers rerolls = {0};
    if (roll != NULL)
        recast_dice_modifiers(s, roll, m, &rerolls);
    Instruction throw = {DO_THROW, .dice = NEW(s->arena, RrThrow)};
    *throw.dice = (RrThrow){.keep = dice->dice.kept != NULL ? dice->keep : RR_KEEP_ALL,
                            .counts = dice->dice.score != NULL,
                            .has_no_total = has_no_total(dice),
                            .tally_count = (int32_t)tally_count(named)};
    for (size_t i = 0; i < THROW_REROLLS + rerolls.count; i++)
        PUSH(s->arena, throw.operands, i < THROW_REROLLS ? m->at[i] : rerolls.items[i - THROW_REROLLS]);
    for (size_t i = 0; i < THROWN_TALLIES + tally_count(named); i++)
        PUSH(s->arena, throw.results, fresh_register(s, HOLDS_TEMPORARY, 0));
    for (size_t i = 0; i < tally_count(named); i++)
        throw.dice->tallies[i] = tallied_faces(named, dice->die, i);
    put_instruction(s, throw);
    if (roll != NULL)
        gather_facts(s, roll, &throw, m);
    return throw.results.items[THROWN_TOTAL];
}

Term recast_dice(Specialiser *s, const Expr *dice)
{
    const Stmt *const roll = dice->variable != NULL ? s->roll : NULL;
    const Expr *const score = dice->dice.score;
    const bool is_stored = dice->dice.count->type.kind == RR_TYPE_DICE;
    /* The facts of a roll whose dice lie inside other dice would be gathered in a branch. */
    if (roll != NULL && roll->value->kind == EXPR_DICE && roll->value != dice)
        return put_unknown(s, dice->type);
    const Term given = recast_present(s, dice->dice.count);
    Term count = whole_term(given.parts[0]), needs = {0};
    if (roll != NULL)
        count = modify(s, &roll->size_modifiers, (Type){.kind = RR_TYPE_NUMBER}, count, false);
    const Register die = is_stored           ? given.parts[1]
                         : dice->die != NULL ? constant_register(s, -dice->die->index - 1)
                                             : recast_present(s, dice->dice.sides).parts[0];
    if (!is_stored && dice->die == NULL)
        put_requirement(s, put_two(s, CALC_LESS, REGISTER_NO, die));
    const Register kept = dice->dice.kept != NULL ? recast_present(s, dice->dice.kept).parts[0] : REGISTER_NO;
    if (score != NULL)
        needs = recast_expr(s, score);
    if (score != NULL && roll != NULL)
        needs = modify(s, &roll->score_modifiers, score->type, needs, false);
    Modifying m = score != NULL && roll != NULL && roll->variable->counts_each_die
                      ? gather_modifiers(s, &roll->modifiers, &(Term){0})
                      : unmodified(s);
    if (is_stored && score != NULL) {
        put_requirement(s, put_is(s, given.parts[2], 1));
        m.at[THROW_SUM] = put_two(s, CALC_ADD, m.at[THROW_SUM], given.parts[3]);
    }
    m.at[THROW_COUNT] = count.parts[0];
    m.at[THROW_DIE] = die;
    m.at[THROW_KEPT] = kept;
    m.at[THROW_NEEDS_LOW] = needs.parts[0];
    m.at[THROW_NEEDS_HIGH] = needs.parts[1];
    const Register total = put_throw(s, dice, roll, &m);
    if (!is_stored || score != NULL)
        return whole_term(total);
    return whole_term(put_two(s, CALC_ADD, put_three(s, CALC_SCALE_DOWN, total, given.parts[2], REGISTER_YES),
                              given.parts[3]));
}
