/* Values. Operands are worked out from left to right, as the module does. */
#include "core/patterns.h"
#include "specialise/specialiser.h"

/* Calls that double at each level can take very long and still write nothing. */
enum { MOST_VISITS = 400000 };

void bind_variable(Specialiser *s, const Variable *variable, Term value)
{
    Term *const term = NEW(s->arena, Term);
    *term = variable->is_assigned ? variable_term(s, variable->type, value) : value;
    table_put_for(s->arena, &s->variables, variable, term);
    hold_units(s, variable->type, *term);
}

Term recast_present(Specialiser *s, const Expr *expr)
{
    const Term term = recast_expr(s, expr);
    if (may_be_none(expr) && expr->type.kind != RR_TYPE_FLAG && expr->type.kind != RR_TYPE_SET)
        put_requirement(s, put_not(s, put_is(s, term.parts[0], RR_NONE)));
    return term;
}

Term recast_where(Specialiser *s, Register condition, const Expr *expr, bool must_be_present, Term otherwise)
{
    if (condition == REGISTER_NO)
        return otherwise;
    Aside aside;
    begin_aside(s, &aside);
    const Term terms[2] = {must_be_present ? recast_present(s, expr) : recast_expr(s, expr), otherwise};
    Code codes[2] = {end_aside(s, &aside), {0}};
    if (condition != REGISTER_YES)
        return put_either(s, condition, expr->type, codes, terms);
    put_code(s, codes[0]);
    return terms[0];
}

Register recast_and(Specialiser *s, Register first, const Expr *second)
{
    return second == NULL ? first : recast_where(s, first, second, false, whole_term(REGISTER_NO)).parts[0];
}

static Term recast_conditional(Specialiser *s, const Expr *expr)
{
    const Register condition = recast_expr(s, expr->conditional.condition).parts[0];
    if (is_fixed(s, condition))
        return recast_expr(s,
                           condition == REGISTER_YES ? expr->conditional.then : expr->conditional.otherwise);
    Code codes[2];
    Term terms[2];
    for (size_t i = 0; i < 2; i++) {
        Aside aside;
        begin_aside(s, &aside);
        terms[i] = recast_expr(s, expr->operands[1 + i]);
        codes[i] = end_aside(s, &aside);
    }
    return put_either(s, condition, expr->type, codes, terms);
}

/* An operand that may be left out. */
static Register recast_or_else(Specialiser *s, const Expr *expr, int32_t otherwise)
{
    return expr != NULL ? recast_present(s, expr).parts[0] : constant_register(s, otherwise);
}

/* ---- Comparisons and sums ---- */

static Register put_comparison(Specialiser *s, Operator op, Register a, Register b)
{
    const Register holds = op == OP_EQUAL || op == OP_NOT_EQUAL      ? put_two(s, CALC_EQUAL, a, b)
                           : op == OP_LESS || op == OP_GREATER_EQUAL ? put_two(s, CALC_LESS, a, b)
                                                                     : put_two(s, CALC_LESS, b, a);
    return op == OP_EQUAL || op == OP_LESS || op == OP_GREATER ? holds : put_not(s, holds);
}

static Term recast_comparison(Specialiser *s, const Expr *expr)
{
    const Expr *const left = expr->binary.left, *const right = expr->binary.right;
    if (!is_whole(left->type))
        return put_unknown(s, expr->type);
    const Register a = (expr->op == OP_EQUAL ? recast_expr(s, left) : recast_present(s, left)).parts[0];
    const Register b = (expr->op == OP_EQUAL ? recast_expr(s, right) : recast_present(s, right)).parts[0];
    /* Like cards become one card, whereas like units stay two. */
    if (!is_fixed(s, a) && !is_fixed(s, b) && !is_of_units(left->type))
        set_all_apart(s, left->type);
    if (is_ordering(expr->op))
        set_all_apart(s, left->type);
    return whole_term(put_comparison(s, expr->op, a, b));
}

static Term recast_sum(Specialiser *s, const Expr *expr)
{
    const Term a = recast_present(s, expr->binary.left);
    const Term b = recast_present(s, expr->binary.right);
    if (expr->type.kind != RR_TYPE_SET)
        return whole_term(put_two(s, expr->op == OP_ADD ? CALC_ADD : CALC_SUBTRACT, a.parts[0], b.parts[0]));
    const Term set = absent_term(s, expr->type);
    for (size_t i = 0; i < width_of(expr->type); i++)
        set.members[i] = expr->op == OP_ADD ? put_two(s, CALC_OR, a.members[i], b.members[i])
                                            : put_two(s, CALC_AND, a.members[i], put_not(s, b.members[i]));
    return set;
}

static Term recast_binary(Specialiser *s, const Expr *expr)
{
    if (expr->op == OP_ADD || expr->op == OP_SUBTRACT)
        return recast_sum(s, expr);
    if (!is_logic(expr))
        return recast_comparison(s, expr);
    const Register first = recast_expr(s, expr->binary.left).parts[0];
    if (expr->op == OP_AND)
        return whole_term(recast_and(s, first, expr->binary.right));
    return recast_where(s, put_not(s, first), expr->binary.right, false, whole_term(REGISTER_YES));
}

static Register recast_scale(Specialiser *s, const Expr *expr)
{
    const Register value = recast_or_else(s, expr->scale.value, 0);
    const Register factor = recast_or_else(s, expr->scale.factor, 1);
    const Register divisor = recast_or_else(s, expr->scale.divisor, 1);
    put_requirement(s, put_not(s, put_is(s, divisor, 0)));
    return put_three(s, expr->rounding == ROUND_UP ? CALC_SCALE_UP : CALC_SCALE_DOWN, value, factor, divisor);
}

static Register recast_share(Specialiser *s, const Expr *expr)
{
    const Register part = recast_or_else(s, expr->share.part, 0);
    const Register percent = recast_or_else(s, expr->share.percent, 0);
    const Register product =
        put_three(s, CALC_SCALE_DOWN, recast_or_else(s, expr->share.whole, 0), percent, REGISTER_YES);
    return put_comparison(
        s, expr->op, put_three(s, CALC_SCALE_DOWN, part, constant_register(s, 100), REGISTER_YES), product);
}

/* ---- Patterns, sets and troops ---- */

static Term recast_pair(Specialiser *s, const Expr *expr)
{
    const bool is_range = expr->kind == EXPR_RANGE;
    Term pair = whole_term(recast_or_else(s, expr->operands[0], -RR_LARGEST));
    pair.parts[1] = recast_or_else(s, expr->operands[1], is_range ? RR_LARGEST : 0);
    if (is_range && expr->exclusive && expr->range.low != NULL)
        pair.parts[0] = put_two(s, CALC_ADD, pair.parts[0], REGISTER_YES);
    for (size_t i = 0; expr->type.kind == RR_TYPE_SIZE && i < 2; i++)
        pair.parts[i] = put_two(s, CALC_MAX, pair.parts[i], REGISTER_NO);
    return pair;
}

static Term recast_part(Specialiser *s, const Expr *expr)
{
    const Term whole = recast_present(s, expr->operand);
    const bool is_pattern = expr->operand->type.kind == RR_TYPE_PATTERN;
    return whole_term((is_pattern ? require_range(s, whole) : whole).parts[expr->constant.whole]);
}

static Term recast_set(Specialiser *s, const Expr *expr)
{
    const Term set = absent_term(s, expr->type);
    EACH (const Expr, item, expr->items) {
        const Term member = recast_expr(s, item);
        if (!is_fixed(s, member.parts[0]) && !is_of_units(item->type))
            set_all_apart(s, item->type);
        for (size_t i = 0; i < width_of(expr->type); i++)
            set.members[i] = put_two(s, CALC_OR, set.members[i], put_is_member(s, member, i));
    }
    return set;
}

static Term recast_constant(Specialiser *s, const Expr *expr)
{
    if (expr->type.kind == RR_TYPE_SET)
        return recast_set(s, expr);
    if (expr->type.kind == RR_TYPE_MEMBER)
        set_apart(s, expr->type.family, expr->constant.whole);
    return constant_term(s, expr->type, expr->constant);
}

static Register put_is_troop(Specialiser *s, Term troop, Register ancestor)
{
    const MemberList *const troops = &family_of(s->rules, RR_FAMILY_TROOP)->members;
    const int32_t wanted = fixed_value(s, ancestor);
    put_requirement(s, is_fixed(s, ancestor));
    if (!is_fixed(s, ancestor) || wanted == RR_NONE)
        return put_is(s, troop.parts[0], RR_NONE);
    Register *const is_derived = NEW_ARRAY(s->arena, Register, troops->count);
    for (size_t i = 0; i < troops->count; i++)
        is_derived[i] = member_within(troops->items[i], troops->items[wanted]);
    return put_lookup(s, troop, is_derived, troops->count, REGISTER_NO);
}

static Register recast_relation(Specialiser *s, const Expr *expr)
{
    const Term a = recast_expr(s, expr->operands[0]);
    const Term b = recast_expr(s, expr->operands[1]);
    if (expr->kind == EXPR_CONTAINS)
        return put_lookup(s, a, b.members, width_of(expr->contains.set->type), REGISTER_NO);
    if (expr->kind == EXPR_IS_TROOP)
        return put_is_troop(s, a, b.parts[0]);
    set_all_apart(s, expr->matches.value->type);
    return put_fits(s, a.parts[0], b);
}

/* ---- Calls ---- */

static Term recast_calling(Specialiser *s, const Expr *call)
{
    Term *const arguments = NEW_ARRAY(s->arena, Term, call->items.count + 1);
    for (size_t i = 0; i < call->items.count; i++)
        arguments[i] = recast_expr(s, call->items.items[i]);
    return recast_call(s, call->procedure, arguments, call->kind == EXPR_CAN);
}

static Term recast_random(Specialiser *s, const Expr *call)
{
    const Expr *const source = call->items.items[0];
    const Term set = recast_expr(s, source);
    Candidates members = {0};
    for (size_t i = 0; i < width_of(source->type); i++)
        if (set.members[i] != REGISTER_NO)
            PUSH(s->arena, members, ((Candidate){(int32_t)i, set.members[i], REGISTER_NO}));
    return put_pick(s, call->type, members, 0);
}

static Term recast_arithmetic(Specialiser *s, const Expr *call)
{
    const Register a = recast_present(s, call->items.items[0]).parts[0];
    if (is_builtin(call, "abs"))
        return whole_term(put_two(s, CALC_MAX, a, put_two(s, CALC_SUBTRACT, REGISTER_NO, a)));
    const Register b = recast_present(s, call->items.items[1]).parts[0];
    if (!is_builtin(call, "percent"))
        return whole_term(put_two(s, is_builtin(call, "min") ? CALC_MIN : CALC_MAX, a, b));
    put_requirement(s, put_not(s, put_is(s, b, 0)));
    return whole_term(put_three(s, CALC_SCALE_DOWN, a, constant_register(s, 100), b));
}

/* Alternatives that change in play are left to the module. */
static Term recast_either_pattern(Specialiser *s, const Expr *call)
{
    RrPattern patterns[2];
    bool is_known = true;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const Term term = recast_expr(s, call->items.items[i]);
        is_known = is_known && is_fixed(s, term.parts[0]) && is_fixed(s, term.parts[1]);
        patterns[i] = (RrPattern){fixed_value(s, term.parts[0]), fixed_value(s, term.parts[1])};
    }
    RrValue joined = {0};
    return is_known && rr_join_patterns(patterns[0], patterns[1], &joined.pattern)
               ? constant_term(s, call->type, joined)
               : put_unknown(s, call->type);
}

static Term recast_builtin(Specialiser *s, const Expr *call)
{
    Term term = {0};
    if (is_builtin(call, "min") || is_builtin(call, "max") || is_builtin(call, "abs") ||
        is_builtin(call, "percent"))
        return recast_arithmetic(s, call);
    if (is_builtin(call, "draw") || is_builtin(call, "shuffle") || is_builtin(call, "cards_left"))
        return recast_cards(s, call);
    if (is_builtin(call, "random"))
        return recast_random(s, call);
    if (is_builtin(call, "turn"))
        return whole_term(constant_register(s, s->game->core->turn));
    if (is_builtin(call, "either_pattern"))
        return recast_either_pattern(s, call);
    if (is_builtin(call, "stepped")) {
        term = recast_present(s, call->items.items[0]);
        term.parts[1] =
            put_two(s, CALC_STEP, term.parts[1], recast_present(s, call->items.items[1]).parts[0]);
        return term;
    }
    if (is_builtin(call, "die_size")) {
        const Register die = recast_present(s, call->items.items[0]).parts[1];
        put_requirement(s, put_two(s, CALC_LESS, REGISTER_NO, die));
        return whole_term(die);
    }
    if (is_builtin(call, "joint")) {
        for (size_t i = 0; i < call->items.count; i++) {
            term.parts[i] = recast_expr(s, call->items.items[i]).parts[0];
            set_all_apart(s, call->items.items[i]->type);
        }
        return term;
    }
    /* Victory is tested only in a whole game. */
    if (is_builtin(call, "test_victory") || is_builtin(call, "end_game") ||
        recast_unit_builtin(s, call, &term))
        return term;
    return put_unknown(s, call->type);
}

static Term recast_any_kind(Specialiser *s, const Expr *expr)
{
    const Term *known = NULL;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return recast_constant(s, expr);
    case EXPR_DEFAULT:
        return constant_term(s, expr->type, (RrValue){.dice = {RR_DEFAULT, 0, 0, 0}});
    case EXPR_VARIABLE:
        known = table_get_for(&s->variables, expr->variable);
        return known != NULL ? read_term(s, expr->type, *known) : put_unknown(s, expr->type);
    case EXPR_FIELD:
    case EXPR_STARTING:
        return recast_field(s, expr);
    case EXPR_NEGATE:
        return whole_term(put_two(s, CALC_SUBTRACT, REGISTER_NO, recast_present(s, expr->operand).parts[0]));
    case EXPR_NOT:
        return whole_term(put_not(s, recast_expr(s, expr->operand).parts[0]));
    case EXPR_BINARY:
        return recast_binary(s, expr);
    case EXPR_SCALE:
        return whole_term(recast_scale(s, expr));
    case EXPR_COMPARE_SHARE:
        return whole_term(recast_share(s, expr));
    case EXPR_CONDITIONAL:
        return recast_conditional(s, expr);
    case EXPR_WITH:
        bind_variable(s, expr->variable, recast_expr(s, expr->with.value));
        return recast_expr(s, expr->with.body);
    case EXPR_PAIR:
    case EXPR_RANGE:
        return recast_pair(s, expr);
    case EXPR_PART:
        return recast_part(s, expr);
    case EXPR_MATCHES:
    case EXPR_IS_TROOP:
    case EXPR_CONTAINS:
        return whole_term(recast_relation(s, expr));
    case EXPR_IS_NONE:
        return whole_term(put_is(s, recast_expr(s, expr->operand).parts[0], RR_NONE));
    case EXPR_HAS:
        return whole_term(recast_has(s, expr));
    case EXPR_EFFECT:
        return recast_expr(s, expr->operand);
    case EXPR_SET:
        return recast_set(s, expr);
    case EXPR_QUERY:
        return recast_query(s, expr);
    case EXPR_DICE:
        return recast_dice(s, expr);
    case EXPR_NATURAL:
    case EXPR_TALLY:
        return whole_term(recast_fact(s, expr));
    case EXPR_CALL:
    case EXPR_CAN:
        return recast_calling(s, expr);
    case EXPR_BUILTIN:
        return recast_builtin(s, expr);
    case EXPR_ERROR:
        break;
    }
    return put_unknown(s, expr->type);
}

Term recast_expr(Specialiser *s, const Expr *expr)
{
    s->is_too_large |= ++s->visits > MOST_VISITS;
    if (s->is_too_large)
        return absent_term(s, expr->type);
    const size_t held = s->held.count;
    const Term term = recast_any_kind(s, expr);
    s->held.count = held;
    if (expr->kind != EXPR_VARIABLE || !is_fixed(s, term.parts[0]) || term.members != NULL)
        hold_units(s, expr->type, term);
    return term;
}
