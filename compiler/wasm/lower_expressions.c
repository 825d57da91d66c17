/* Lowers an expression for its value, its place, or the branch that it decides. */
#include "wasm/lowering.h"

/* ---- Variables ---- */

Place lower_place_for(Lowering *l, const Symbol *local)
{
    if (c_is_scalar(local->type) && !local->is_address_taken)
        return lower_new_place(l, local->type);
    return lower_new_slot(l, local->type, local->alignment);
}

void lower_declare(Lowering *l, const Symbol *local)
{
    Place *const home = &l->activation->locals[local->number];
    const Place place = *home = lower_place_for(l, local);
    const Initialiser *const initialiser = local->initialiser;
    if (initialiser == NULL)
        return;
    if (initialiser->leaves_gaps)
        lower_clear(l, place.operand, local->type);
    for (size_t i = 0; i < initialiser->parts.count; i++) {
        const Part part = initialiser->parts.items[i];
        const Place within = {ir_offset(place.operand, part.offset), place.is_in_memory};
        if (part.value == NULL) {
            lower_clear(l, within.operand, part.type);
            continue;
        }
        const Operand value = lower_value(l, part.value);
        if (!place.is_in_memory && local->assignments == 0 && value.kind != OPERAND_REGISTER)
            home->operand = value;
        else
            lower_write(l, within, part.type, value);
    }
}

static Place lower_place(Lowering *l, const Expr *expr)
{
    uint32_t offset = 0;
    for (; expr->kind == C_MEMBER; expr = expr->left)
        offset += (uint32_t)expr->bits;
    if (expr->kind == C_LITERAL)
        lower_declare(l, expr->symbol);
    Place place;
    if (expr->kind != C_VARIABLE && expr->kind != C_LITERAL)
        place = lower_at(lower_value(l, expr->kind == C_DEREFERENCE ? expr->left : expr));
    else if (expr->symbol->kind == SYMBOL_LOCAL)
        place = l->activation->locals[expr->symbol->number];
    else
        place = lower_at((Operand){.kind = OPERAND_SYMBOL, .type = VALUE_I32, .symbol = expr->symbol});
    place.operand = ir_offset(place.operand, offset);
    return place;
}

/* ---- Branches ---- */

/* The parser makes every condition 0 or 1, which a branch has no need of. */
static const Expr *bare_test(const Expr *test)
{
    test = c_without_casts(test);
    while (test->kind == C_OPERATION && test->op == OP_I32_NE && test->right->kind == C_CONSTANT &&
           test->right->bits == 0)
        test = c_without_casts(test->left);
    return test;
}

void lower_branch(Lowering *l, const Expr *test, Block *if_true, Block *if_false)
{
    if (!l->block->is_reached)
        return;
    l->depth++;
    test = bare_test(test);
    if (test->kind == C_OPERATION && test->op == OP_I32_EQZ) {
        lower_branch(l, test->left, if_false, if_true);
    } else if (test->kind == C_AND || test->kind == C_OR) {
        Block *const second = lower_new_block(l);
        lower_branch(l, test->left, test->kind == C_AND ? second : if_true,
                     test->kind == C_AND ? if_false : second);
        lower_enter(l, second);
        lower_branch(l, test->right, if_true, if_false);
    } else if (test->kind != C_CALL || !lower_tested_call(l, test, if_true, if_false)) {
        const Operand value = lower_value(l, test);
        if (value.kind == OPERAND_CONSTANT)
            lower_jump(l, value.bits != 0 ? if_true : if_false);
        else
            lower_leave(l, OP_BR_IF, value, (Block *[]){if_true, if_false}, 2);
    }
    l->depth--;
}

/* ---- Values ---- */

/* It costs next to nothing and does nothing, so it may be worked out even if it is not wanted. */
static bool is_at_hand(const Expr *expr)
{
    expr = c_without_casts(expr);
    return c_is_scalar(expr->type) &&
           (expr->kind == C_CONSTANT || (expr->kind == C_VARIABLE && expr->symbol->kind == SYMBOL_LOCAL &&
                                         !expr->symbol->is_address_taken));
}

static Operand lower_choice(Lowering *l, const Type *type, const Expr *test, const Expr *left,
                            const Expr *right)
{
    const Place result = lower_new_place(l, type);
    Block *const arms[] = {lower_new_block(l), lower_new_block(l)}, *const after = lower_new_block(l);
    lower_branch(l, test, arms[0], arms[1]);
    if (arms[0]->is_reached != arms[1]->is_reached) {
        lower_enter(l, arms[arms[1]->is_reached]);
        return lower_value(l, arms[0]->is_reached ? left : right);
    }
    for (size_t i = 0; i < COUNT_OF(arms) && arms[i]->is_reached; i++) {
        lower_enter(l, arms[i]);
        lower_write(l, result, type, lower_value(l, i == 0 ? left : right));
        lower_jump(l, after);
    }
    lower_enter(l, after);
    return result.operand;
}

static Operand lower_conditional(Lowering *l, const Expr *expr)
{
    if (!is_at_hand(expr->left) || !is_at_hand(expr->right))
        return lower_choice(l, expr->type, expr->test, expr->left, expr->right);
    const Operand test = lower_value(l, bare_test(expr->test));
    const Operand operands[] = {lower_value(l, expr->left), lower_value(l, expr->right), test};
    return lower_emit(l, OP_SELECT, c_value_type(expr->type), operands, 3);
}

static Operand lower_logical(Lowering *l, const Expr *expr)
{
    static const Expr ZERO = {.kind = C_CONSTANT, .type = &c_int},
                      ONE = {.kind = C_CONSTANT, .type = &c_int, .bits = 1};
    return lower_choice(l, &c_int, expr, &ONE, &ZERO);
}

static Operand lower_offset(Lowering *l, const Expr *expr)
{
    const Operand pointer = lower_value(l, expr->left);
    const Operand bytes = lower_value(l, expr->right);
    if (bytes.kind == OPERAND_CONSTANT)
        return ir_offset(pointer, bytes.bits);
    /* An index into an array is not negative, so the array's own offset can wait for the load. */
    const bool is_array = expr->left->kind == C_ADDRESS && expr->left->left->type->kind == C_ARRAY;
    const int64_t later = is_array && pointer.kind == OPERAND_REGISTER ? pointer.bits : 0;
    return ir_offset(lower_emit(l, OP_I32_ADD, VALUE_I32, (Operand[]){ir_offset(pointer, -later), bytes}, 2),
                     later);
}

static Operand lower_operation(Lowering *l, const Expr *expr)
{
    Operand operands[2] = {lower_value(l, expr->left)};
    if (expr->right != NULL)
        operands[1] = lower_value(l, expr->right);
    return lower_emit(l, expr->op, c_value_type(expr->type), operands, expr->right != NULL ? 2 : 1);
}

static Operand lower_assignment(Lowering *l, const Expr *expr)
{
    const Place place = lower_place(l, expr->left);
    const Operand value = lower_value(l, expr->right);
    lower_write(l, place, expr->type, value);
    return place.is_in_memory ? value : place.operand;
}

static Operand lower_update(Lowering *l, const Expr *expr)
{
    const Place place = lower_place(l, expr->left);
    const Operand given = lower_value(l, expr->right);
    const Place old = lower_new_place(l, expr->type);
    lower_write(l, old, expr->type, lower_read(l, place, expr->type));
    l->old = old.operand;
    l->given = given;
    const Operand value = lower_value(l, expr->updated);
    lower_write(l, place, expr->type, value);
    return expr->gives_old ? old.operand : place.is_in_memory ? value : place.operand;
}

static Operand lower_by_kind(Lowering *l, const Expr *expr)
{
    switch (expr->kind) {
    case C_CONSTANT:
        return ir_constant(c_value_type(expr->type), expr->bits);
    case C_VARIABLE:
    case C_LITERAL:
    case C_DEREFERENCE:
    case C_MEMBER:
        return lower_read(l, lower_place(l, expr), expr->type);
    case C_ADDRESS:
        return lower_place(l, expr->left).operand;
    case C_OFFSET:
        return lower_offset(l, expr);
    case C_CAST:
        return lower_value(l, expr->left);
    case C_OPERATION:
        return lower_operation(l, expr);
    case C_AND:
    case C_OR:
        return lower_logical(l, expr);
    case C_CONDITIONAL:
        return lower_conditional(l, expr);
    case C_COMMA:
        lower_value(l, expr->left);
        return lower_value(l, expr->right);
    case C_ASSIGN:
        return lower_assignment(l, expr);
    case C_UPDATE:
        return lower_update(l, expr);
    case C_OLD:
        return l->old;
    case C_GIVEN:
        return l->given;
    case C_CALL:
        return lower_call(l, expr);
    }
    return (Operand){0};
}

Operand lower_value(Lowering *l, const Expr *expr)
{
    l->depth++;
    const Operand value = lower_by_kind(l, expr);
    l->depth--;
    return value;
}
