/* Reads, writes and copies. A small aggregate is copied scalar by scalar, which is quicker than memory.copy
 * and lets ir_promote keep it in registers. */
#include "wasm/lowering.h"

#include <string.h>

enum { MOST_PIECES = 32 };

Place lower_at(Operand address)
{
    return (Place){address, true};
}

static Opcode load_for(const Type *type)
{
    if (type->size == 1)
        return type->is_unsigned ? OP_I32_LOAD8_U : OP_I32_LOAD8_S;
    if (type->size == 2)
        return type->is_unsigned ? OP_I32_LOAD16_U : OP_I32_LOAD16_S;
    return type->size == 4 ? OP_I32_LOAD : type->kind == C_DOUBLE ? OP_F64_LOAD : OP_I64_LOAD;
}

static Opcode store_for(const Type *type)
{
    if (type->size < 4)
        return type->size == 1 ? OP_I32_STORE8 : OP_I32_STORE16;
    return type->size == 4 ? OP_I32_STORE : type->kind == C_DOUBLE ? OP_F64_STORE : OP_I64_STORE;
}

Operand lower_read(Lowering *l, Place place, const Type *type)
{
    if (!place.is_in_memory || !c_is_scalar(type))
        return place.operand;
    return lower_emit(l, load_for(type), c_value_type(type), &place.operand, 1);
}

/* In these, a source of OPERAND_NONE is all zeros. */

static void copy_scalar(Lowering *l, Operand to, Operand from, const Type *type, uint32_t offset)
{
    const Operand value = from.kind == OPERAND_NONE ? ir_constant(c_value_type(type), 0)
                                                    : lower_read(l, lower_at(ir_offset(from, offset)), type);
    lower_write(l, lower_at(ir_offset(to, offset)), type, value);
}

static void copy_bytes(Lowering *l, Operand to, Operand from, uint32_t size, uint32_t offset)
{
    for (uint32_t done = 0; done < size;) {
        const Type *const piece = size - done >= 4 ? &c_int : &c_char;
        copy_scalar(l, to, from, piece, offset + done);
        done += piece->size;
    }
}

static void copy_pieces(Lowering *l, Operand to, Operand from, const Type *type, uint32_t offset)
{
    if (type->kind == C_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++)
            copy_pieces(l, to, from, type->target, offset + i * type->target->size);
    } else if (type->kind == C_STRUCT) {
        EACH (const Member, member, type->record->members)
            copy_pieces(l, to, from, member->type, offset + member->offset);
    } else if (type->kind == C_UNION) {
        copy_bytes(l, to, from, type->size, offset);
    } else {
        copy_scalar(l, to, from, type, offset);
    }
}

static void copy(Lowering *l, Operand to, Operand from, const Type *type)
{
    const Operand size = ir_constant(VALUE_I32, type->size);
    if (type->pieces <= MOST_PIECES)
        copy_pieces(l, to, from, type, 0);
    else if (from.kind == OPERAND_NONE)
        lower_emit(l, OP_MEMORY_FILL, VALUE_NONE, (Operand[]){to, ir_constant(VALUE_I32, 0), size}, 3);
    else
        lower_emit(l, OP_MEMORY_COPY, VALUE_NONE, (Operand[]){to, from, size}, 3);
}

void lower_write(Lowering *l, Place place, const Type *type, Operand value)
{
    if (type->kind == C_VOID)
        return;
    if (!c_is_scalar(type))
        copy(l, place.operand, value, type);
    else if (place.is_in_memory)
        lower_emit(l, store_for(type), VALUE_NONE, (Operand[]){place.operand, value}, 2);
    else
        lower_add(l, ir_new_instruction(l->flow, OP_MOVE, place.operand.reg, &value, 1));
}

void lower_clear(Lowering *l, Operand address, const Type *type)
{
    copy(l, address, (Operand){0}, type);
}

/* What the argument points to, if copying that is just copying so many bytes. */
static const Type *whole_target(const Expr *argument, int64_t size)
{
    const Type *const type = c_without_casts(argument)->type;
    const bool is_whole = type->kind == C_POINTER && type->target->size == size && !type->target->has_padding;
    return is_whole && size > 0 ? type->target : NULL;
}

static bool has_three_words(const Type *function)
{
    bool has = function->length == 3 && function->target->kind == C_POINTER;
    for (uint32_t i = 0; has && i < 3; i++)
        has = c_value_type(function->parameters[i]->type) == VALUE_I32;
    return has;
}

bool lower_memory_call(Lowering *l, const Symbol *callee, const Expr *call, Operand *result)
{
    const bool is_copy = strcmp(callee->name, "memcpy") == 0, is_fill = strcmp(callee->name, "memset") == 0;
    if (callee->is_defined || !(is_copy || is_fill || strcmp(callee->name, "memmove") == 0) ||
        !has_three_words(callee->type))
        return false;
    Operand operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = lower_value(l, call->arguments[i]);
    *result = operands[0];
    const int64_t size = operands[2].bits;
    if (!is_copy || operands[2].kind != OPERAND_CONSTANT || size < 0 || size > 4 * MOST_PIECES) {
        lower_emit(l, is_fill ? OP_MEMORY_FILL : OP_MEMORY_COPY, VALUE_NONE, operands, 3);
        return true;
    }
    const Type *type = whole_target(call->arguments[0], size);
    type = type != NULL ? type : whole_target(call->arguments[1], size);
    if (type != NULL)
        copy(l, operands[0], operands[1], type);
    else
        copy_bytes(l, operands[0], operands[1], (uint32_t)size, 0);
    return true;
}
