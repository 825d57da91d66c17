/* Named values, and the dice that they throw. */
#include "model/dice.h"
#include "specialise/modifiers.h"

#include <string.h>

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
                        : put_modified(s, &let->modifiers, variable->type, value, variable->optional);
    }
    s->held.count = held;
    bind_variable(s, variable, value);
}

/* ---- Dice ---- */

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
        count = put_modified(s, &roll->size_modifiers, (Type){.kind = RR_TYPE_NUMBER}, count, false);
    const Register die = is_stored           ? given.parts[1]
                         : dice->die != NULL ? constant_register(s, -dice->die->index - 1)
                                             : recast_present(s, dice->dice.sides).parts[0];
    const bool counts_faces = must_prove_countable(dice);
    if (counts_faces || (!is_stored && dice->die == NULL))
        put_requirement(s, put_two(s, CALC_LESS, REGISTER_NO, die));
    if (counts_faces)
        put_requirement(s, put_two(s, CALC_LESS, die, constant_register(s, RR_MAX_TALLIES + 1)));
    const Register kept = dice->dice.kept != NULL ? recast_present(s, dice->dice.kept).parts[0] : REGISTER_NO;
    if (score != NULL)
        needs = recast_expr(s, score);
    if (score != NULL && roll != NULL)
        needs = put_modified(s, &roll->score_modifiers, score->type, needs, false);
    Modifying m = score != NULL && roll != NULL && roll->variable->counts_each_die
                      ? gather_modifiers(s, &roll->modifiers, &(Term){0})
                      : no_modifiers(s);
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
