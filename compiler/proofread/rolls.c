/* impossible-roll and certain-roll: a roll against a score that in some situation leaves nothing to chance.
 */
#include "proofread/proofreader.h"

/* A roll passes if it is at least the score, or at most the score. */
typedef struct {
    const Stmt *let;   /* It has no variable if the dice have no name. */
    const Expr *roll;  /* NULL for each die of the let's pool. */
    const Expr *score; /* A number, or a pattern with one end. */
    End end;           /* END_LOW if the score is the lowest that passes. */
    int64_t margin;    /* 1 if the score must be beaten. */
} RollTest;

static Values score_in(Proofreader *p, Situation *situation, const RollTest *roll_test, Lean lean)
{
    Values score = roll_test->score->type.kind == RR_TYPE_PATTERN
                       ? pattern_end_in(p, situation, roll_test->score, roll_test->end, lean)
                       : outcome_in(p, situation, roll_test->score, lean);
    score = modified_in(p, situation, score, &roll_test->let->score_modifiers, lean);
    const int64_t margin = roll_test->end == END_LOW ? roll_test->margin : -roll_test->margin;
    return is_impossible(score) ? score : values_added(score, values_between(margin, margin));
}

static Values roll_in(Proofreader *p, Situation *situation, const RollTest *roll_test, Lean lean)
{
    if (roll_test->roll != NULL)
        return outcome_in(p, situation, roll_test->roll, lean);
    const Values faces = faces_of(p, situation->facts, roll_test->let->value);
    return modified_in(p, situation, faces, &roll_test->let->modifiers, lean);
}

static void report(Proofreader *p, const RollTest *roll_test, const Situation *situation, Lean lean,
                   Values roll, Values score)
{
    const bool passes = (lean == LEAN_HIGH) == (roll_test->end == END_LOW);
    const Type type = {.kind = roll_test->roll != NULL ? roll_test->roll->type.kind : RR_TYPE_NUMBER};
    const Variable *const named = roll_test->let->variable;
    const Span place = named != NULL ? roll_test->let->node->name.span : roll_test->let->value->node->span;
    const int64_t needed = lean == LEAN_LOW ? score.low : score.high;
    Diagnostic *const warning =
        report_warning(p->c, passes ? "certain-roll" : "impossible-roll", place, "%s %s %s%s",
                       named != NULL ? arena_format(p->arena, "\"%s\"", named->name.text) : "a die here",
                       passes ? "is always" : "can never be",
                       roll_test->end == END_LOW ? range_text(p, type, needed, RR_LARGEST)
                                                 : range_text(p, type, -RR_LARGEST, needed),
                       situation_text(p, situation));
    add_hint(p->c, warning, "%s gives %s%s", roll_test->roll == NULL ? "each die" : "the roll",
             values_text(p, type, roll), situation->reasons.count > 0 ? " then" : "");
}

static void check_against_score(Proofreader *p, const Facts *facts, const RollTest *roll_test)
{
    for (Lean lean = LEAN_LOW; lean <= LEAN_HIGH; lean += 2) {
        Situation situation = {0};
        for (int32_t tries = 0; next_situation(p, &situation, &tries, facts);) {
            const Values roll = roll_in(p, &situation, roll_test, lean);
            const Values score = score_in(p, &situation, roll_test, lean == LEAN_LOW ? LEAN_HIGH : LEAN_LOW);
            if (is_impossible(roll) || is_impossible(score))
                break;
            const bool is_settled = lean == LEAN_LOW ? roll.high < score.low + (roll_test->end == END_HIGH)
                                                     : roll.low > score.high - (roll_test->end == END_LOW);
            /* A roll that is set to one value was meant to be settled. */
            if (is_settled && !is_single(roll))
                report(p, roll_test, &situation, lean, roll, score);
            if (is_settled)
                break;
        }
    }
}

/* Which end of a pattern is the score, if it has just one. */
static bool find_score_end(Proofreader *p, const Facts *facts, const Expr *pattern, End *end)
{
    Situation situation = first_situation(p, facts);
    const Values low = pattern_end_in(p, &situation, pattern, END_LOW, LEAN_LOW);
    const Values high = pattern_end_in(p, &situation, pattern, END_HIGH, LEAN_HIGH);
    *end = high.low == RR_LARGEST ? END_LOW : END_HIGH;
    return (low.low == -RR_LARGEST) != (high.low == RR_LARGEST);
}

/* Rules that look at the faces, or test the roll again, have thought of more than passing and failing. */
static const Stmt *roll_tested_once(Proofreader *p, const Expr *expr)
{
    if (expr->kind != EXPR_VARIABLE || !expr->variable->is_roll)
        return NULL;
    const Notes *const notes = notes_on(p, expr->variable);
    return notes->readings == 1 && notes->let != NULL && !expr->variable->counts_each_die ? notes->let : NULL;
}

void check_roll_test(Proofreader *p, const Facts *facts, const Expr *test)
{
    const bool is_order = test->kind == EXPR_BINARY && is_ordering(test->op);
    if (!is_order && test->kind != EXPR_MATCHES)
        return;
    const bool is_reversed = is_order && roll_tested_once(p, test->binary.left) == NULL;
    RollTest roll_test = {.roll = test->operands[is_reversed], .score = test->operands[!is_reversed]};
    roll_test.let = roll_tested_once(p, roll_test.roll);
    if (is_order) {
        roll_test.end =
            (test->op == OP_GREATER || test->op == OP_GREATER_EQUAL) != is_reversed ? END_LOW : END_HIGH;
        roll_test.margin = test->op == OP_LESS || test->op == OP_GREATER;
    }
    /* What can hold in no situation at all is left to never-true. */
    if (roll_test.let != NULL && assume(p, facts, test, true) != NULL &&
        (is_order || find_score_end(p, facts, roll_test.score, &roll_test.end)))
        check_against_score(p, facts, &roll_test);
}

void check_pool(Proofreader *p, const Facts *facts, const Stmt *let)
{
    const Variable *const roll = let->variable;
    const Expr *const dice = let->value;
    if (dice->kind != EXPR_DICE || dice->dice.score == NULL || dice->variable != roll ||
        (dice->die != NULL && dice->die->type.kind != RR_TYPE_NUMBER) ||
        (roll != NULL && (roll->wants_natural || roll->tallies.count > 0 || roll->alters_its_dice)))
        return;
    RollTest roll_test = {.let = let, .score = dice->dice.score};
    if (find_score_end(p, facts, roll_test.score, &roll_test.end))
        check_against_score(p, facts, &roll_test);
}
