/* Writes static data, and the function that completes its pointers once the module has been put somewhere. */
#include "wasm/module.h"

#include <string.h>

enum { WORD = 4, WORD_ALIGNMENT = 2 };

static void extend_data(Assembly *assembly, size_t length)
{
    static const char ZEROS[256] = {0};
    for (size_t lacking; (lacking = length - assembly->data.length) > 0;)
        text_add_bytes(&assembly->data, ZEROS, lacking < sizeof ZEROS ? lacking : sizeof ZEROS);
}

/* `pointers` has, for each word of the object, the list that it belongs on. */
static void write_part(Assembly *assembly, char *object, Offsets **pointers, Part part)
{
    for (uint32_t word = part.offset / WORD; word * WORD < part.offset + part.type->size; word++)
        pointers[word] = NULL;
    StaticValue value;
    if (part.value == NULL) {
        memset(object + part.offset, 0, part.type->size);
    } else if (part.type->kind == C_ARRAY) {
        memcpy(object + part.offset, part.value->symbol->bytes, part.type->size);
    } else if (c_static_value(part.value, &value)) {
        if (value.symbol != NULL) {
            value.bits += wasm_address(assembly, value.symbol);
            pointers[part.offset / WORD] = value.symbol->kind == SYMBOL_FUNCTION
                                               ? &assembly->function_pointers
                                               : &assembly->object_pointers;
        }
        wasm_little_endian(object + part.offset, value.bits, part.type->size);
    }
}

void wasm_write_object(Assembly *assembly, const Symbol *object)
{
    const uint32_t start = object->placement->place, size = object->type->size;
    extend_data(assembly, start + size);
    char *const bytes = assembly->data.bytes + start;
    if (object->bytes != NULL)
        memcpy(bytes, object->bytes, size);
    if (object->initialiser == NULL)
        return;
    Offsets **const pointers = NEW_ARRAY(assembly->unit->arena, Offsets *, size / WORD + 1);
    for (size_t i = 0; i < object->initialiser->parts.count; i++)
        write_part(assembly, bytes, pointers, object->initialiser->parts.items[i]);
    for (uint32_t word = 0; word < size / WORD; word++) {
        if (pointers[word] != NULL)
            PUSH(assembly->unit->arena, *pointers[word], start + word * WORD);
    }
}

static void write_word_access(Text *out, Opcode op, uint32_t offset)
{
    wasm_op_with(out, op, WORD_ALIGNMENT);
    wasm_unsigned(out, offset);
}

/* Puts the list in the data, and writes: do { left -= 4; *(data + list[left]) += base; } while (left != 0).
 */
static void write_relocation(Assembly *assembly, Offsets list, Global base)
{
    enum { LEFT, POINTER };
    if (list.count == 0)
        return;
    const uint32_t start = c_align(assembly->data_size, WORD), size = (uint32_t)list.count * WORD;
    assembly->data_size = start + size;
    extend_data(assembly, assembly->data_size);
    for (size_t i = 0; i < list.count; i++)
        wasm_little_endian(assembly->data.bytes + start + i * WORD, list.items[i], WORD);

    Text *const out = &assembly->code;
    wasm_constant(out, VALUE_I32, size);
    wasm_op_with(out, OP_LOCAL_SET, LEFT);
    wasm_op_with(out, OP_LOOP, VALUE_NONE);
    wasm_op_with(out, OP_LOCAL_GET, LEFT);
    wasm_constant(out, VALUE_I32, WORD);
    wasm_op(out, OP_I32_SUB);
    wasm_op_with(out, OP_LOCAL_TEE, LEFT);
    wasm_op_with(out, OP_GLOBAL_GET, GLOBAL_MEMORY_BASE);
    wasm_op(out, OP_I32_ADD);
    write_word_access(out, OP_I32_LOAD, start);
    wasm_op_with(out, OP_GLOBAL_GET, GLOBAL_MEMORY_BASE);
    wasm_op(out, OP_I32_ADD);
    wasm_op_with(out, OP_LOCAL_TEE, POINTER);
    wasm_op_with(out, OP_LOCAL_GET, POINTER);
    write_word_access(out, OP_I32_LOAD, 0);
    wasm_op_with(out, OP_GLOBAL_GET, base);
    wasm_op(out, OP_I32_ADD);
    write_word_access(out, OP_I32_STORE, 0);
    wasm_op_with(out, OP_LOCAL_GET, LEFT);
    wasm_op_with(out, OP_BR_IF, 0);
    wasm_op(out, OP_END);
}

void wasm_write_relocator(Assembly *assembly)
{
    static const char TWO_LOCALS[] = {1, 2, VALUE_I32};
    const size_t start = wasm_reserve(&assembly->code);
    text_add_bytes(&assembly->code, TWO_LOCALS, sizeof TWO_LOCALS);
    write_relocation(assembly, assembly->object_pointers, GLOBAL_MEMORY_BASE);
    write_relocation(assembly, assembly->function_pointers, GLOBAL_TABLE_BASE);
    wasm_op(&assembly->code, OP_END);
    wasm_fill_in_length(&assembly->code, start);
}
