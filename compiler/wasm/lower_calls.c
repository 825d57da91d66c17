/* Both sides of a call, and inlining. An aggregate that c_passed_as gives no scalar for is passed as the
 * address of a copy, and returned through an address that comes before the arguments. */
#include "wasm/lowering.h"

/* Sizes are in nodes of the tree. The room that a function has keeps the output linear in the input. */
enum { SMALL_FUNCTION = 40, ROOM_TO_START = 2000, ROOM_FOR_EACH_NODE = 30, MOST_ROOM = 150000 };
enum { MOST_CALLERS = 16, DEEPEST_INLINING = 200 };

static bool returns_through_memory(const Type *function)
{
    return function->target->kind != C_VOID && c_passed_as(function->target) == NULL;
}

static Symbol *callee_of(const Expr *call)
{
    const Expr *const named = call->left->kind == C_ADDRESS ? call->left->left : call;
    return named->kind == C_VARIABLE && named->symbol->kind == SYMBOL_FUNCTION ? named->symbol : NULL;
}

static Activation activation_of(Lowering *l, const Symbol *function)
{
    return (Activation){.function = function,
                        .caller = l->activation,
                        .callers = l->activation != NULL ? l->activation->callers + 1 : 0,
                        .locals = NEW_ARRAY(l->flow->arena, Place, function->local_count + 1),
                        .labels = NEW_ARRAY(l->flow->arena, Block *, function->label_count + 1)};
}

/* An aggregate's value, in a copy that nothing else can see. */
static Operand lower_private_copy(Lowering *l, const Expr *expr)
{
    const Operand value = lower_value(l, expr);
    if (expr->kind == C_CALL || expr->kind == C_LITERAL)
        return value;
    const Place copy = lower_new_place(l, expr->type);
    lower_write(l, copy, expr->type, value);
    return copy.operand;
}

static Operand lower_as_passed(Lowering *l, const Expr *expr)
{
    const Operand value = lower_value(l, expr);
    return c_is_record(expr->type) ? lower_read(l, lower_at(value), c_passed_as(expr->type)) : value;
}

/* ---- Inlining ---- */

static bool takes_room_to_inline(Lowering *l, const Symbol *callee)
{
    if (callee == NULL || callee->body == NULL || callee->inlining == INLINE_NEVER || callee->never_returns ||
        !l->block->is_reached || l->activation->callers == MOST_CALLERS || l->depth > DEEPEST_INLINING)
        return false;
    const uint32_t size = callee->body->size + callee->local_count;
    if (size > l->room || (callee->inlining != INLINE_ALWAYS && size > SMALL_FUNCTION))
        return false;
    for (const Activation *active = l->activation; active != NULL; active = active->caller) {
        if (active->function == callee)
            return false;
    }
    l->room -= size;
    return true;
}

static Place place_of_scalar_parameter(Lowering *l, const Symbol *parameter, Operand value)
{
    if (parameter->assignments == 0 && !parameter->is_address_taken)
        return (Place){value, false};
    const Place place = lower_place_for(l, parameter);
    lower_write(l, place, parameter->type, value);
    return place;
}

static void lower_inlined(Lowering *l, const Expr *call, Activation *activation)
{
    const Type *const type = activation->function->type;
    for (uint32_t i = 0; i < type->length; i++) {
        const Expr *const argument = call->arguments[i];
        activation->locals[i] =
            c_is_record(argument->type)
                ? lower_at(lower_private_copy(l, argument))
                : place_of_scalar_parameter(l, type->parameters[i], lower_value(l, argument));
    }
    l->activation = activation;
    lower_statements(l, activation->function->body);
    lower_jump(l, activation->after_return);
    l->activation = activation->caller;
}

bool lower_tested_call(Lowering *l, const Expr *call, Block *if_true, Block *if_false)
{
    if (!takes_room_to_inline(l, callee_of(call)))
        return false;
    Activation activation = activation_of(l, callee_of(call));
    activation.after_return = if_true;
    activation.if_false = if_false;
    lower_inlined(l, call, &activation);
    return true;
}

/* ---- Calling ---- */

static Operand lower_real_call(Lowering *l, const Expr *call, Symbol *callee)
{
    const Type *const type = call->left->type->target;
    const Operand pointer = lower_value(l, call->left);
    const Place aggregate = c_is_record(call->type) ? lower_new_place(l, call->type) : (Place){0};
    Operand *const operands = NEW_ARRAY(l->flow->arena, Operand, type->length + 2);
    uint32_t count = 0;
    if (returns_through_memory(type))
        operands[count++] = aggregate.operand;
    for (uint32_t i = 0; i < type->length; i++) {
        const Expr *const argument = call->arguments[i];
        operands[count++] = c_passed_as(argument->type) != NULL ? lower_as_passed(l, argument)
                                                                : lower_private_copy(l, argument);
    }
    if (callee == NULL)
        operands[count++] = pointer;

    const Type *const scalar = c_passed_as(call->type);
    Register *const result = scalar != NULL ? ir_new_register(l->flow, c_value_type(scalar)) : NULL;
    Instruction *const instruction =
        ir_new_instruction(l->flow, callee != NULL ? OP_CALL : OP_CALL_INDIRECT, result, operands, count);
    if (callee != NULL)
        instruction->callee = callee;
    else
        instruction->signature = type;
    lower_add(l, instruction);
    if (callee != NULL && callee->never_returns)
        lower_leave(l, OP_UNREACHABLE, (Operand){0}, NULL, 0);
    if (result != NULL && aggregate.is_in_memory)
        lower_write(l, aggregate, scalar, ir_in_register(result));
    return result == NULL || aggregate.is_in_memory ? aggregate.operand : ir_in_register(result);
}

Operand lower_call(Lowering *l, const Expr *call)
{
    Symbol *const callee = callee_of(call);
    Operand result;
    if (callee != NULL && lower_memory_call(l, callee, call, &result))
        return result;
    if (!takes_room_to_inline(l, callee))
        return lower_real_call(l, call, callee);
    Activation activation = activation_of(l, callee);
    activation.result = lower_new_place(l, call->type);
    activation.after_return = lower_new_block(l);
    lower_inlined(l, call, &activation);
    lower_enter(l, activation.after_return);
    return activation.result.operand;
}

/* ---- Being called ---- */

void lower_return(Lowering *l, const Expr *value)
{
    const Activation *const activation = l->activation;
    Operand passed = {0};
    if (activation->if_false != NULL) {
        lower_branch(l, value, activation->after_return, activation->if_false);
        return;
    }
    if (value != NULL && activation->caller == NULL && c_passed_as(value->type) != NULL)
        passed = lower_as_passed(l, value);
    else if (value != NULL)
        lower_write(l, activation->result, value->type, lower_value(l, value));
    if (activation->caller != NULL)
        lower_jump(l, activation->after_return);
    else
        lower_leave(l, OP_RETURN, passed, NULL, 0);
}

static Place place_of_parameter(Lowering *l, const Symbol *parameter, Operand passed)
{
    if (c_is_scalar(parameter->type))
        return place_of_scalar_parameter(l, parameter, passed);
    const Type *const scalar = c_passed_as(parameter->type);
    const Place place = lower_place_for(l, parameter);
    lower_write(l, place, scalar != NULL ? scalar : parameter->type, passed);
    return place;
}

void ir_lower(Flow *flow)
{
    const Symbol *const function = flow->function;
    const Type *const type = function->type;
    const uint64_t room = ROOM_TO_START + (uint64_t)function->body->size * ROOM_FOR_EACH_NODE;
    Lowering l = {.flow = flow, .room = room < MOST_ROOM ? (uint32_t)room : MOST_ROOM};
    Activation activation = activation_of(&l, function);
    l.activation = &activation;
    l.block = lower_new_block(&l);
    Block *const entry = lower_new_block(&l);
    entry->is_reached = true;
    lower_enter(&l, entry);

    if (returns_through_memory(type))
        activation.result = lower_at(lower_new_register(&l, VALUE_I32).operand);
    for (uint32_t i = 0; i < type->length; i++) {
        const Type *const scalar = c_passed_as(type->parameters[i]->type);
        activation.locals[i] = lower_new_register(&l, scalar != NULL ? c_value_type(scalar) : VALUE_I32);
    }
    flow->parameter_count = (uint32_t)flow->registers.count;
    for (uint32_t i = 0; i < type->length; i++)
        activation.locals[i] = place_of_parameter(&l, type->parameters[i], activation.locals[i].operand);

    lower_statements(&l, function->body);
    const Type *const result = c_passed_as(type->target);
    lower_leave(&l, OP_RETURN, result != NULL ? ir_constant(c_value_type(result), 0) : (Operand){0}, NULL, 0);
}
