/* What follows from a condition's being true or false. A fact narrows the values of one subject, which is any
 * expression that rolls no dice; two subjects are the same if they are written alike. */
#include "proofread/proofreader.h"

#include <string.h>

/* Forgetting is always safe, and keeps the work in proportion to the rules. */
enum { FACTS_RECALLED = 64, VALUES_LOOKED_INTO = 2, LARGEST_LOOKED_INTO = 200 };

struct Facts {
    const Expr *subject; /* NULL marks a change, past which only lasting facts hold. */
    Values values;
    const Facts *older;
};

const Facts *empty_facts(Arena *arena)
{
    return NEW(arena, Facts);
}

static const Facts *add_fact(Proofreader *p, const Facts *facts, const Expr *subject, Values values)
{
    Facts *const fact = NEW(p->arena, Facts);
    *fact = (Facts){subject, values, facts};
    return fact;
}

const Facts *after_change(Proofreader *p, const Facts *facts)
{
    return facts == NULL || facts->subject == NULL ? facts : add_fact(p, facts, NULL, NO_VALUES);
}

const Expr *meaning_of(Proofreader *p, const Expr *expr)
{
    const Expr *const meaning = expr->kind == EXPR_VARIABLE ? notes_on(p, expr->variable)->meaning : NULL;
    return meaning != NULL && expr_effects(meaning) == 0 ? meaning : expr;
}

static bool same_constant(const Expr *a, const Expr *b)
{
    return a->kind == EXPR_CONSTANT && !is_whole(a->type)
               ? memcmp(&a->constant.dice, &b->constant.dice, sizeof(RrDice)) == 0
               : a->constant.whole == b->constant.whole;
}

bool same_expr(const Expr *a, const Expr *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    if (a->kind != b->kind || a->variable != b->variable || a->field != b->field || a->rule != b->rule ||
        a->procedure != b->procedure || a->builtin != b->builtin || a->op != b->op || a->die != b->die ||
        a->rounding != b->rounding || a->query != b->query || a->exclusive != b->exclusive ||
        a->items.count != b->items.count || !same_type(a->type, b->type) || !same_constant(a, b))
        return false;
    for (size_t i = EXPR_OPERANDS; i-- > 0;) {
        if (!same_expr(a->operands[i], b->operands[i]))
            return false;
    }
    for (size_t i = 0; i < a->items.count; i++) {
        if (!same_expr(a->items.items[i], b->items.items[i]))
            return false;
    }
    return true;
}

static bool is_lasting(const Expr *subject)
{
    return (subject->kind == EXPR_VARIABLE || subject->kind == EXPR_NATURAL) &&
           !subject->variable->is_assigned;
}

bool recall(const Facts *facts, const Expr *subject, Values *values)
{
    for (int32_t age = 0; facts != NULL && age < FACTS_RECALLED; facts = facts->older, age++) {
        if (facts->subject == NULL && !is_lasting(subject))
            return false;
        if (same_expr(facts->subject, subject)) {
            *values = facts->values;
            return true;
        }
    }
    return false;
}

/* The values are those that are left to the subject. */
const Facts *assume_values(Proofreader *p, const Facts *facts, const Expr *subject, Values values)
{
    if (facts == NULL || is_impossible(values))
        return NULL;
    subject = meaning_of(p, subject);
    if (subject->kind == EXPR_CONSTANT || expr_effects(subject) != 0)
        return facts;
    return add_fact(p, facts, subject, values);
}

static const Facts *assume_among(Proofreader *p, const Facts *facts, const Expr *subject, Values among)
{
    return assume_values(p, facts, subject, values_in_both(values_of(p, facts, subject), among));
}

static const Facts *assume_outside(Proofreader *p, const Facts *facts, const Expr *subject, int64_t low,
                                   int64_t high)
{
    return assume_values(p, facts, subject, values_outside(values_of(p, facts, subject), low, high));
}

/* What is known if one of two things happened, each of which added to `before`. */
static const Facts *in_either_case(Proofreader *p, const Facts *before, const Facts *one, const Facts *other)
{
    if (one == NULL || other == NULL)
        return one == NULL ? other : one;
    const Facts *shared = before;
    for (int32_t age = 0; one != before && age < FACTS_RECALLED; one = one->older, age++) {
        Values there;
        if (one->subject != NULL && recall(other, one->subject, &there))
            shared = add_fact(p, shared, one->subject, values_in_either(one->values, there));
    }
    return shared;
}

static const Facts *assume_logic(Proofreader *p, const Facts *facts, const Expr *logic, bool truth)
{
    if (truth == (logic->op == OP_AND))
        return assume(p, assume(p, facts, logic->binary.left, truth), logic->binary.right, truth);
    const Facts *const either = in_either_case(p, facts, assume(p, facts, logic->binary.left, truth),
                                               assume(p, facts, logic->binary.right, truth));
    return either == NULL ? NULL : add_fact(p, either, logic, values_between(truth, truth));
}

/* That `a` is below `b` by at least `margin`. */
static const Facts *assume_below(Proofreader *p, const Facts *facts, const Expr *a, const Expr *b,
                                 int64_t margin)
{
    const Values left = values_of(p, facts, a), right = values_of(p, facts, b);
    const int64_t highest = right.high == RR_LARGEST ? RR_LARGEST : right.high - margin;
    const int64_t lowest = left.low == -RR_LARGEST ? -RR_LARGEST : left.low + margin;
    facts = assume_values(p, facts, a, values_in_both(left, values_between(-RR_LARGEST, highest)));
    return assume_values(p, facts, b, values_in_both(right, values_between(lowest, RR_LARGEST)));
}

static const Facts *assume_equality(Proofreader *p, const Facts *facts, const Expr *test, bool truth)
{
    const Values other = values_of(p, facts, test->binary.right);
    if (truth)
        return assume_among(p, facts, test->binary.left, other);
    return is_single(other) && !other.may_be_none
               ? assume_outside(p, facts, test->binary.left, other.low, other.low)
               : facts;
}

static const Facts *assume_comparison(Proofreader *p, const Facts *facts, const Expr *test, bool truth)
{
    if (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL)
        return assume_equality(p, facts, test, truth == (test->op == OP_EQUAL));
    const bool a_is_lower = (test->op == OP_LESS || test->op == OP_LESS_EQUAL) == truth;
    const bool is_strict = (test->op == OP_LESS || test->op == OP_GREATER) == truth;
    return assume_below(p, facts, a_is_lower ? test->binary.left : test->binary.right,
                        a_is_lower ? test->binary.right : test->binary.left, is_strict);
}

static const Facts *assume_match(Proofreader *p, const Facts *facts, const Expr *test, bool truth)
{
    const Values low = end_of_pattern(p, facts, test->matches.pattern, END_LOW),
                 high = end_of_pattern(p, facts, test->matches.pattern, END_HIGH);
    if (truth)
        return assume_among(p, facts, test->matches.value, values_between(low.low, high.high));
    return assume_outside(p, facts, test->matches.value, low.high, high.low);
}

static const Facts *assume_none(Proofreader *p, const Facts *facts, const Expr *subject, bool truth)
{
    /* The rules may guard against none where there is none to be had, and do no harm. */
    Values values = values_of(p, facts, subject);
    if (truth)
        return assume_values(p, facts, subject, ONLY_NONE);
    values.may_be_none = false;
    return assume_values(p, facts, subject, values);
}

static const Facts *assume_troop(Proofreader *p, const Facts *facts, const Expr *test, bool truth)
{
    const MemberList *const troops = &family_of(p->rules, RR_FAMILY_TROOP)->members;
    const Values named = values_of(p, facts, test->is_troop.ancestor);
    if (!is_single(named) || troops->count > HOLES_KEPT)
        return facts;
    Values fitting = NO_VALUES, rest = values_of(p, facts, test->is_troop.troop);
    EACH (Member, troop, *troops) {
        if (member_within(troop, troops->items[named.low])) {
            fitting = values_in_either(fitting, values_between(troop->index, troop->index));
            rest = values_outside(rest, troop->index, troop->index);
        }
    }
    return truth ? assume_among(p, facts, test->is_troop.troop, fitting)
                 : assume_values(p, facts, test->is_troop.troop, rest);
}

static void count_expression(void *count, Expr *expr)
{
    (void)expr;
    ++*(int32_t *)count;
}

/* The condition that a value such as `let dark = turn > 10` names, if it is short and nothing modifies it. */
static const Expr *named_condition(const Expr *call)
{
    const StmtList *const body = &call->procedure->body;
    if (call->items.count > 0 || body->count != 1 || body->items[0]->kind != STMT_RESULT ||
        body->items[0]->value->kind == EXPR_CONSTANT)
        return NULL;
    int32_t size = 0;
    visit_expression(&(Visitor){NULL, count_expression, &size, false}, body->items[0]->value);
    return size <= LARGEST_LOOKED_INTO ? body->items[0]->value : NULL;
}

/* What a test says of its operands. */
static const Facts *assume_of_operands(Proofreader *p, const Facts *facts, const Expr *test, bool truth)
{
    if (test->kind == EXPR_BINARY && is_whole(test->binary.left->type))
        return assume_comparison(p, facts, test, truth);
    if (test->kind == EXPR_MATCHES)
        return assume_match(p, facts, test, truth);
    if (test->kind == EXPR_IS_NONE)
        return assume_none(p, facts, test->operand, truth);
    if (test->kind == EXPR_IS_TROOP)
        return assume_troop(p, facts, test, truth);
    if (test->kind == EXPR_CALL && p->depth < VALUES_LOOKED_INTO && named_condition(test) != NULL) {
        p->depth++;
        facts = assume(p, facts, named_condition(test), truth);
        p->depth--;
    }
    return facts;
}

const Facts *assume(Proofreader *p, const Facts *facts, const Expr *condition, bool truth)
{
    if (facts == NULL || condition == NULL)
        return truth ? facts : NULL;
    if (condition->kind == EXPR_NOT || condition->kind == EXPR_EFFECT)
        return assume(p, facts, condition->operand, truth != (condition->kind == EXPR_NOT));
    if (condition->kind == EXPR_WITH) {
        Notes *const notes = notes_on(p, condition->variable);
        notes->meaning = condition->with.value;
        notes->values = values_of(p, facts, condition->with.value);
        notes->has_values = true;
        return assume(p, facts, condition->with.body, truth);
    }
    if (!includes(values_of(p, facts, condition), truth))
        return NULL;
    if (is_logic(condition))
        return assume_logic(p, facts, condition, truth);
    return assume_values(p, assume_of_operands(p, facts, condition, truth), condition,
                         values_between(truth, truth));
}
