/* The browser's C compiler: from generated C to a WebAssembly module that works beside the engine as a shared
 * library would, with clang's wasm32 ABI. docs/architecture.md states the subset of C that it takes.
 *
 * The module does not depend on where it is put, so the same bytes serve every worker. To load it, take
 * `data_size` bytes of the engine's memory, aligned to WASM_DATA_ALIGNMENT and not necessarily zeroed, and
 * `table_size` slots of its table, and instantiate it with these imports from "env":
 *
 *     memory, __indirect_function_table   the engine's own; the memory is not a shared one
 *     __stack_pointer                     the engine's mutable i32 global
 *     __memory_base, __table_base         immutable i32 globals: where the bytes and the slots begin
 *     any other name                      a function that is used and not defined, such as rr_fail
 *
 * Instantiating fills in the data and the slots, and nothing more need be called. memcpy, memmove and memset
 * are never imported. What is not static is exported by its name: a function as itself, and an object as an
 * immutable i32 global that holds its offset from __memory_base. So, for rules that were compiled
 * with RR_LOADABLE, the pointer to the RrModule is at `__memory_base + exports.ramrod_module.value`.
 *
 * Both sizes are also in the module's "dylink.0" section, for a loader that has only the bytes. */
#ifndef RAMROD_WASM_WASM_H
#define RAMROD_WASM_WASM_H

#include "base/arena.h"

#include <stdint.h>

enum { WASM_DATA_ALIGNMENT = 16 };

typedef struct {
    const char *name; /* For errors. */
    /* It may include the runtime's headers, which are built in, and stdbool.h, stddef.h and stdint.h. */
    const char *text;
    size_t length;
    const char *const *macros; /* Each is defined as 1, as by -D. It ends with NULL, or is NULL. */
} WasmSource;

typedef struct {
    const char *error; /* The first, as "duel.c:12: ...". If it is NULL, the rest is filled in. */
    const uint8_t *bytes;
    size_t length;
    uint32_t data_size, table_size;
} WasmModule;

/* Only the result stays in the arena. A lack of memory abandons the work, as anywhere else. */
WasmModule wasm_compile(Arena *arena, const WasmSource *source);

#endif
