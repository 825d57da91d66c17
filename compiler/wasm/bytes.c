/* Numbers and names in WebAssembly's binary format. */
#include "wasm/module.h"

#include <string.h>

enum { LOW_SEVEN = 0x7f, MORE_FOLLOWS = 0x80, RESERVED_LENGTH = 5 };

void wasm_byte(Text *out, unsigned byte)
{
    text_add_bytes(out, &(char){(char)byte}, 1);
}

void wasm_unsigned(Text *out, uint64_t number)
{
    for (; number > LOW_SEVEN; number >>= 7)
        wasm_byte(out, (number & LOW_SEVEN) | MORE_FOLLOWS);
    wasm_byte(out, (unsigned)number);
}

void wasm_signed(Text *out, int64_t number)
{
    for (; number < -64 || number > 63; number >>= 7)
        wasm_byte(out, (unsigned)(number & LOW_SEVEN) | MORE_FOLLOWS);
    wasm_byte(out, (unsigned)(number & LOW_SEVEN));
}

void wasm_op(Text *out, Opcode op)
{
    if ((unsigned)op > UINT8_MAX)
        wasm_byte(out, (unsigned)op >> 8);
    wasm_byte(out, op & UINT8_MAX);
}

void wasm_op_with(Text *out, Opcode op, uint32_t immediate)
{
    wasm_op(out, op);
    wasm_unsigned(out, immediate);
}

void wasm_little_endian(char *bytes, int64_t bits, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (char)((uint64_t)bits >> 8 * i);
}

void wasm_constant(Text *out, ValueType type, int64_t bits)
{
    if (type == VALUE_F64) {
        char bytes[sizeof bits];
        wasm_little_endian(bytes, bits, sizeof bytes);
        wasm_op(out, OP_F64_CONST);
        text_add_bytes(out, bytes, sizeof bytes);
    } else {
        wasm_op(out, type == VALUE_I64 ? OP_I64_CONST : OP_I32_CONST);
        wasm_signed(out, type == VALUE_I64 ? bits : (int32_t)bits);
    }
}

void wasm_name(Text *out, const char *name)
{
    wasm_unsigned(out, strlen(name));
    text_add(out, name);
}

size_t wasm_reserve(Text *out)
{
    text_add_bytes(out, (char[RESERVED_LENGTH]){0}, RESERVED_LENGTH);
    return out->length - RESERVED_LENGTH;
}

void wasm_fill_in(Text *out, size_t place, size_t number)
{
    for (size_t i = 0; i < RESERVED_LENGTH; i++, number >>= 7)
        out->bytes[place + i] = (char)((number & LOW_SEVEN) | (i + 1 < RESERVED_LENGTH ? MORE_FOLLOWS : 0));
}

void wasm_fill_in_length(Text *out, size_t place)
{
    wasm_fill_in(out, place, out->length - place - RESERVED_LENGTH);
}
