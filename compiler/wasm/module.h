/* The module as it is put together. Only what the exports lead to is ever placed in it. */
#ifndef RAMROD_WASM_MODULE_H
#define RAMROD_WASM_MODULE_H

#include "wasm/flow.h"

/* The imported globals. */
typedef enum { GLOBAL_STACK_POINTER, GLOBAL_MEMORY_BASE, GLOBAL_TABLE_BASE, IMPORTED_GLOBALS } Global;

typedef struct Placement {
    uint32_t place; /* Among the imports, among the functions defined, or in bytes from the memory base. */
    uint32_t slot;  /* From the table base. */
    bool has_slot;
} Placement;

/* Imports are numbered first, so a function's number is known only at the end. */
typedef struct {
    size_t place; /* In the code. */
    const Symbol *callee;
} CallSite;

typedef LIST(uint32_t) Offsets;

typedef struct {
    Unit *unit;
    Symbols imports, functions, objects, table;
    Text signatures;
    Table signature_numbers;
    Text code;
    LIST(CallSite) calls;
    Text data;
    uint32_t data_size;
    Offsets object_pointers, function_pointers; /* Words of the data that need a base added. */
} Assembly;

/* ---- bytes.c ---- */

void wasm_byte(Text *out, unsigned byte);
void wasm_unsigned(Text *out, uint64_t number);
void wasm_signed(Text *out, int64_t number);
void wasm_op(Text *out, Opcode op);
void wasm_op_with(Text *out, Opcode op, uint32_t immediate);
void wasm_constant(Text *out, ValueType type, int64_t bits);
void wasm_name(Text *out, const char *name);
/* Leaves room for a number, and gives the place to fill in. */
size_t wasm_reserve(Text *out);
void wasm_fill_in(Text *out, size_t place, size_t number);
/* Fills in the length of all that has followed. */
void wasm_fill_in_length(Text *out, size_t place);
void wasm_little_endian(char *bytes, int64_t bits, uint32_t size);

/* ---- module.c ---- */

/* Makes sure that it is in the module. */
Placement *wasm_place(Assembly *assembly, Symbol *symbol);
/* From the table base for a function, and otherwise from the memory base. */
uint32_t wasm_address(Assembly *assembly, Symbol *symbol);
uint32_t wasm_signature(Assembly *assembly, const Type *function);
Text wasm_write_module(Assembly *assembly, Symbols exports);

/* ---- data.c ---- */

/* Objects are written in the order that they were placed. */
void wasm_write_object(Assembly *assembly, const Symbol *object);
/* Adds the last function, which runs as the module starts and completes the pointers in its data. */
void wasm_write_relocator(Assembly *assembly);

/* ---- code.c ---- */

void wasm_write_function(Assembly *assembly, Flow *flow);

#endif
