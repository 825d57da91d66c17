/* What every pass over one translation unit shares: its memory, the way out at an error, and the limits that
 * keep recursion shallow and time linear. */
#ifndef RAMROD_WASM_UNIT_H
#define RAMROD_WASM_UNIT_H

#include "base/text.h"
#include "support/table.h"

enum { C_MOST_DEPTH = 1000, C_MOST_BYTES = 1 << 28 };

/* In the C itself, whatever #line says. */
typedef struct {
    const char *file;
    uint32_t line;
} Position;

typedef struct {
    Arena *arena;
    void *catcher;
    const char *error;
    uint32_t depth;
    uint64_t effort_left;
    Table names;
    Text scratch;
} Unit;

/* Generated C has no mistakes to list, so the first ends the compilation. */
_Noreturn void c_fail(Unit *unit, Position at, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* For work that the length of the text does not bound by itself, such as expanding macros. */
void c_spend(Unit *unit, Position at, size_t effort);
/* These go round each step of a recursion that the text controls. */
void c_descend(Unit *unit, Position at);
void c_ascend(Unit *unit);

#endif
