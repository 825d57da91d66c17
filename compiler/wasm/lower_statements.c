/* Lowers statements, skipping those that cannot be reached. */
#include "wasm/lowering.h"

enum { MOST_UNROLLED = 4, MOST_UNROLLED_SIZE = 120 };

static Block *block_of_label(Lowering *l, uint32_t label)
{
    Block **const block = &l->activation->labels[label];
    if (*block == NULL)
        *block = lower_new_block(l);
    return *block;
}

static void lower_if(Lowering *l, const Stmt *stmt)
{
    Block *const after = lower_new_block(l);
    for (; stmt != NULL && stmt->kind == C_IF; stmt = stmt->otherwise) {
        Block *const then = lower_new_block(l), *const otherwise = lower_new_block(l);
        lower_branch(l, stmt->value, then, otherwise);
        lower_enter(l, then);
        lower_statements(l, stmt->body);
        lower_jump(l, after);
        lower_enter(l, otherwise);
    }
    lower_statements(l, stmt);
    lower_enter(l, after);
}

static void lower_body(Lowering *l, const Stmt *body, Block *after_break, Block *after_continue)
{
    Activation *const activation = l->activation;
    Block *const outer_break = activation->after_break, *const outer_continue = activation->after_continue;
    activation->after_break = after_break;
    activation->after_continue = after_continue;
    lower_statements(l, body);
    activation->after_break = outer_break;
    activation->after_continue = outer_continue;
}

static bool is_variable(const Expr *expr, const Symbol *variable)
{
    expr = c_without_casts(expr);
    return expr->kind == C_VARIABLE && expr->symbol == variable;
}

static bool is_constant(const Expr *expr, int64_t least, int64_t most)
{
    return expr != NULL && expr->kind == C_CONSTANT && expr->bits >= least && expr->bits <= most;
}

/* The N of a short `for (int i = 0; i < N; i++)` that leaves i alone, or 0. */
static uint32_t rounds_to_unroll(const Stmt *loop)
{
    const Symbol *const counter = loop->symbol;
    const Expr *const test = c_without_casts(loop->value), *const step = loop->step;
    if (counter == NULL || step == NULL || loop->has_label || loop->size > MOST_UNROLLED_SIZE ||
        !c_is_integer(counter->type) || counter->type->size != 4 || counter->is_address_taken ||
        counter->assignments != 1 || counter->initialiser == NULL)
        return 0;
    const bool starts_at_zero = is_constant(counter->initialiser->parts.items[0].value, 0, 0);
    const bool counts_up = step->kind == C_UPDATE && is_variable(step->left, counter) &&
                           step->updated->kind == C_OPERATION && step->updated->op == OP_I32_ADD &&
                           is_constant(step->right, 1, 1);
    const bool has_bound = test->kind == C_OPERATION &&
                           (test->op == OP_I32_LT_S || test->op == OP_I32_LT_U) &&
                           is_variable(test->left, counter) && is_constant(test->right, 1, MOST_UNROLLED);
    return starts_at_zero && counts_up && has_bound ? (uint32_t)test->right->bits : 0;
}

/* With a constant index, the words of a set can stay in registers. */
static bool lower_unrolled(Lowering *l, const Stmt *loop)
{
    const uint32_t rounds = rounds_to_unroll(loop);
    if (rounds == 0 || (rounds - 1) * loop->size > l->room)
        return false;
    l->room -= (rounds - 1) * loop->size;
    Block *const after = lower_new_block(l);
    for (uint32_t round = 0; round < rounds; round++) {
        Block *const next = lower_new_block(l);
        l->activation->locals[loop->symbol->number].operand = ir_constant(VALUE_I32, round);
        lower_body(l, loop->body, after, next);
        lower_enter(l, next);
    }
    lower_enter(l, after);
    return true;
}

/* The test is made once before the loop and then at its foot, so a loop that never starts can be dropped. */
static void lower_loop(Lowering *l, const Stmt *loop)
{
    Block *const top = lower_new_block(l), *const foot = lower_new_block(l),
                 *const after = lower_new_block(l);
    if (loop->kind == C_WHILE)
        lower_branch(l, loop->value, top, after);
    top->is_reached |= loop->has_label;
    lower_enter(l, top);
    lower_body(l, loop->body, after, foot);
    lower_enter(l, foot);
    if (loop->step != NULL)
        lower_value(l, loop->step);
    lower_branch(l, loop->value, top, after);
    lower_enter(l, after);
}

static void lower_switch(Lowering *l, const Stmt *stmt)
{
    const Cases *const cases = stmt->cases;
    const size_t count = cases->list.count;
    Block *const after = lower_new_block(l);
    Block **const targets = NEW_ARRAY(l->flow->arena, Block *, count + 1);
    for (size_t i = 0; i < count; i++)
        targets[i] = block_of_label(l, cases->list.items[i].label);
    targets[count] = cases->has_default ? block_of_label(l, cases->default_label) : after;
    const Operand subject = lower_value(l, stmt->value);
    lower_leave(l, OP_BR_TABLE, subject, targets, count + 1)->cases = cases->list.items;
    lower_body(l, stmt->body, after, l->activation->after_continue);
    lower_enter(l, after);
}

static void lower_statement(Lowering *l, const Stmt *stmt)
{
    switch (stmt->kind) {
    case C_BLOCK:
        lower_statements(l, stmt->body);
        break;
    case C_EXPRESSION:
        lower_value(l, stmt->value);
        break;
    case C_DECLARE:
        lower_declare(l, stmt->symbol);
        break;
    case C_IF:
        lower_if(l, stmt);
        break;
    case C_WHILE:
    case C_DO:
        if (!lower_unrolled(l, stmt))
            lower_loop(l, stmt);
        break;
    case C_SWITCH:
        lower_switch(l, stmt);
        break;
    case C_LABEL:
        block_of_label(l, stmt->label)->is_reached = true;
        lower_enter(l, block_of_label(l, stmt->label));
        break;
    case C_GOTO:
        lower_jump(l, block_of_label(l, stmt->label));
        break;
    case C_BREAK:
        lower_jump(l, l->activation->after_break);
        break;
    case C_CONTINUE:
        lower_jump(l, l->activation->after_continue);
        break;
    case C_RETURN:
        lower_return(l, stmt->value);
        break;
    }
}

void lower_statements(Lowering *l, const Stmt *first)
{
    l->depth++;
    for (const Stmt *stmt = first; stmt != NULL; stmt = stmt->next) {
        /* A variable needs its place even if a jump passes over its declaration. */
        if (l->block->is_reached || stmt->has_label || stmt->kind == C_DECLARE)
            lower_statement(l, stmt);
    }
    l->depth--;
}
