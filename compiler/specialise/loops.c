/* Loops. One over a set is written out for each member; the others stay loops. */
#include "specialise/specialiser.h"

static void begin_loop(Specialiser *s, Exit *exit)
{
    *exit = (Exit){.outer = s->exit, .is_taken = fresh_register(s, HOLDS_VARIABLE, 0)};
    put_copy(s, exit->is_taken, REGISTER_NO);
    s->exit = exit;
}

static Register put_may_go_on(Specialiser *s, const Exit *exit)
{
    return exit->uses > 0 ? put_not(s, exit->is_taken) : REGISTER_YES;
}

void recast_while(Specialiser *s, const Stmt *stmt)
{
    const Register goes_on = fresh_register(s, HOLDS_VARIABLE, 0);
    put_copy(s, goes_on, REGISTER_YES);
    Exit exit;
    Aside whole, round, ending;
    begin_loop(s, &exit);
    begin_aside(s, &whole);
    const Register holds = recast_expr(s, stmt->value).parts[0];
    begin_aside(s, &round);
    const int32_t picks = s->unit_picks;
    if (holds != REGISTER_NO)
        recast_statements(s, &stmt->body);
    if (s->unit_picks > picks)
        put_sorting(s);
    if (exit.uses > 0)
        put_copy(s, goes_on, put_may_go_on(s, &exit));
    const Code body = end_aside(s, &round);
    begin_aside(s, &ending);
    put_copy(s, goes_on, REGISTER_NO);
    /* The engine looks for the round in this `if`, so it stands even when the condition is fixed. */
    put_instruction(s, (Instruction){DO_IF, .a = holds, .body = body, .otherwise = end_aside(s, &ending)});
    put_instruction(s, (Instruction){DO_WHILE, .a = goes_on, .body = end_aside(s, &whole)});
    s->exit = exit.outer;
}

/* It counts down what is left, so loops of different lengths come to the same states. */
void recast_counting(Specialiser *s, const Expr *range, const Variable *variable, RoundWriter *write,
                     const void *context)
{
    const Term ends = recast_present(s, range);
    const Register number = fresh_register(s, HOLDS_VARIABLE, 0), left = fresh_register(s, HOLDS_VARIABLE, 0);
    const Register goes_on = fresh_register(s, HOLDS_VARIABLE, 0);
    const Register before = put_two(s, CALC_SUBTRACT, ends.parts[0], REGISTER_YES);
    const Register rounds = put_two(s, CALC_SUBTRACT, ends.parts[1], before);
    put_copy(s, number, ends.parts[0]);
    put_copy(s, left, rounds);
    put_copy(s, goes_on, put_two(s, CALC_LESS, REGISTER_NO, rounds));
    Exit exit;
    Aside whole, round;
    begin_loop(s, &exit);
    begin_aside(s, &whole);
    begin_aside(s, &round);
    bind_variable(s, variable, whole_term(put_reading(s, number)));
    const int32_t picks = s->unit_picks;
    write(s, context);
    if (s->unit_picks > picks)
        put_sorting(s);
    put_block(s, end_aside(s, &round));
    put_addition(s, number, REGISTER_YES);
    put_addition(s, left, constant_register(s, -1));
    put_copy(s, goes_on,
             put_two(s, CALC_AND, put_two(s, CALC_LESS, REGISTER_NO, left), put_may_go_on(s, &exit)));
    put_instruction(s, (Instruction){DO_WHILE, .a = goes_on, .body = end_aside(s, &whole), .b = left,
                                     .is_counted = true});
    s->exit = exit.outer;
}

static void write_counted_round(Specialiser *s, const void *context)
{
    const Stmt *const stmt = context;
    recast_statements_if(s, recast_and(s, REGISTER_YES, stmt->condition), &stmt->body);
}

bool order_of_members(Specialiser *s, const Expr *source, Term set, Order *order)
{
    const size_t count = width_of(source->type);
    if (source->kind != EXPR_SET || source->node->kind != NODE_LIST || source->items.count < 2) {
        for (size_t member = 0; member < count; member++)
            if (set.members[member] != REGISTER_NO)
                PUSH(s->arena, *order, member);
        return true;
    }
    bool *const is_listed = NEW_ARRAY(s->arena, bool, count + 1);
    EACH (const Expr, item, source->items) {
        const Register at = expr_effects(item) == 0 ? recast_expr(s, item).parts[0] : REGISTER_UNWANTED;
        if (!is_fixed(s, at))
            return false;
        const int32_t member = fixed_value(s, at);
        if (member != RR_NONE && !is_listed[member])
            PUSH(s->arena, *order, (size_t)member);
        if (member != RR_NONE)
            is_listed[member] = true;
    }
    set_members_apart(s, source->type, set);
    return true;
}

/* A unit that leaves the game after the loop has begun is skipped. */
static Code write_round_for(Specialiser *s, const Stmt *stmt, Term set, size_t member,
                            const Register *gone_before)
{
    Aside aside;
    begin_aside(s, &aside);
    Register is_due = put_two(s, CALC_AND, set.members[member], put_may_go_on(s, s->exit));
    if (gone_before != NULL)
        is_due = put_two(s, CALC_AND, is_due,
                         put_two(s, CALC_OR, gone_before[member], put_not(s, put_has_gone(s, member))));
    bind_variable(s, stmt->variable, whole_term(constant_register(s, (int32_t)member)));
    Aside body;
    const Register qualifies = recast_and(s, is_due, stmt->condition);
    begin_aside(s, &body);
    if (qualifies != REGISTER_NO)
        recast_statements(s, &stmt->body);
    const Code statements = end_aside(s, &body);
    begin_aside(s, &body);
    put_block(s, statements);
    put_if(s, qualifies, end_aside(s, &body), (Code){0});
    return end_aside(s, &aside);
}

static void recast_for_members(Specialiser *s, const Stmt *stmt)
{
    const Type type = stmt->value->type;
    const Term set = recast_expr(s, stmt->value), done = absent_term(s, type);
    Order order = {0};
    put_requirement(s, order_of_members(s, stmt->value, set, &order));
    const bool may_skip =
        is_of_units(type) &&
        ((statement_effects(&stmt->body) | expr_effects(stmt->condition)) & EFFECT_CHANGES) != 0;
    Register *const gone_before = may_skip ? absent_term(s, type).members : NULL;
    Aside whole;
    Exit exit;
    begin_aside(s, &whole);
    for (size_t i = 0; may_skip && i < order.count; i++)
        gone_before[order.items[i]] = put_has_gone(s, order.items[i]);
    begin_loop(s, &exit);
    hold_units(s, type, done);
    if (may_skip)
        hold_units(s, type, (Term){.members = gone_before});
    Code *const rounds = NEW_ARRAY(s->arena, Code, order.count + 1);
    for (size_t i = 0; i < order.count; i++) {
        rounds[i] = write_round_for(s, stmt, set, order.items[i], gone_before);
        put_code(s, rounds[i]);
        done.members[order.items[i]] = REGISTER_YES;
    }
    s->exit = exit.outer;
    put_block(s, end_aside(s, &whole));
    if (is_of_units(type) && !s->is_too_large && !rounds_commute(s, rounds, order.count))
        set_members_apart(s, type, set);
}

void recast_for(Specialiser *s, const Stmt *stmt)
{
    if (stmt->values.count > 0)
        put_unknown(s, stmt->variable->type); /* The order of a sorted loop is known only as it runs. */
    else if (stmt->value->type.kind == RR_TYPE_SET)
        recast_for_members(s, stmt);
    else
        recast_counting(s, stmt->value, stmt->variable, write_counted_round, stmt);
}
