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
} Contest;

static Values score_in(Proofreader *p, Situation *situation, const Contest *contest, Lean lean)
{
    Values score = contest->score->type.kind == RR_TYPE_PATTERN
                       ? pattern_end_in(p, situation, contest->score, contest->end, lean)
                       : outcome_in(p, situation, contest->score, lean);
    score = modified_in(p, situation, score, &contest->let->score_modifiers, lean);
    const int64_t margin = contest->end == END_LOW ? contest->margin : -contest->margin;
    return is_impossible(score) ? score : values_added(score, values_between(margin, margin));
}

static Values roll_in(Proofreader *p, Situation *situation, const Contest *contest, Lean lean)
{
    if (contest->roll != NULL)
        return outcome_in(p, situation, contest->roll, lean);
    const Values faces = faces_of(p, situation->facts, contest->let->value);
    return modified_in(p, situation, faces, &contest->let->modifiers, lean);
}

static void report(Proofreader *p, const Contest *contest, const Situation *situation, Lean lean, Values roll,
                   Values score)
{
    const bool passes = (lean == LEAN_HIGH) == (contest->end == END_LOW);
    const Type type = {.kind = contest->roll != NULL ? contest->roll->type.kind : RR_TYPE_NUMBER};
    const Variable *const named = contest->let->variable;
    const Span place = named != NULL ? contest->let->node->name.span : contest->let->value->node->span;
    const int64_t needed = lean == LEAN_LOW ? score.low : score.high;
    Diagnostic *const warning =
        report_warning(p->c, passes ? "certain-roll" : "impossible-roll", place, "%s %s %s%s",
                       named != NULL ? arena_format(p->arena, "\"%s\"", named->name.text) : "a die here",
                       passes ? "is always" : "can never be",
                       contest->end == END_LOW ? range_text(p, type, needed, RR_LARGEST)
                                               : range_text(p, type, -RR_LARGEST, needed),
                       situation_text(p, situation));
    add_hint(p->c, warning, "%s gives %s%s", contest->roll == NULL ? "each die" : "the roll",
             values_text(p, type, roll), situation->reasons.count > 0 ? " then" : "");
}

static void check_contest(Proofreader *p, const Facts *facts, const Contest *contest)
{
    for (Lean lean = LEAN_LOW; lean <= LEAN_HIGH; lean += 2) {
        Situation situation = {0};
        for (int32_t tries = 0; next_situation(p, &situation, &tries, facts);) {
            const Values roll = roll_in(p, &situation, contest, lean);
            const Values score = score_in(p, &situation, contest, lean == LEAN_LOW ? LEAN_HIGH : LEAN_LOW);
            if (is_impossible(roll) || is_impossible(score))
                break;
            const bool is_settled = lean == LEAN_LOW ? roll.high < score.low + (contest->end == END_HIGH)
                                                     : roll.low > score.high - (contest->end == END_LOW);
            /* A roll that is set to one value was meant to be settled. */
            if (is_settled && !is_single(roll))
                report(p, contest, &situation, lean, roll, score);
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
    return notes->readings == 1 && notes->let != NULL && notes->let->value->d == NULL ? notes->let : NULL;
}

void check_roll_test(Proofreader *p, const Facts *facts, const Expr *test)
{
    const bool is_order = test->kind == EXPR_BINARY && test->op >= OP_LESS && test->op <= OP_GREATER_EQUAL;
    if (!is_order && test->kind != EXPR_MATCHES)
        return;
    const bool is_reversed = is_order && roll_tested_once(p, test->a) == NULL;
    Contest contest = {.roll = is_reversed ? test->b : test->a, .score = is_reversed ? test->a : test->b};
    contest.let = roll_tested_once(p, contest.roll);
    if (is_order) {
        contest.end = (test->op >= OP_GREATER) != is_reversed ? END_LOW : END_HIGH;
        contest.margin = test->op == OP_LESS || test->op == OP_GREATER;
    }
    /* What can hold in no situation at all is left to never-true. */
    if (contest.let != NULL && assume(p, facts, test, true) != NULL &&
        (is_order || find_score_end(p, facts, contest.score, &contest.end)))
        check_contest(p, facts, &contest);
}

void check_pool(Proofreader *p, const Facts *facts, const Stmt *let)
{
    const Variable *const roll = let->variable;
    const Expr *const dice = let->value;
    if (dice->kind != EXPR_DICE || dice->d == NULL || dice->variable != roll ||
        (dice->die != NULL && dice->die->type.kind != RR_TYPE_NUMBER) ||
        (roll != NULL && (roll->wants_natural || roll->tallies.count > 0)))
        return;
    Contest contest = {.let = let, .score = dice->d};
    if (find_score_end(p, facts, contest.score, &contest.end))
        check_contest(p, facts, &contest);
}
