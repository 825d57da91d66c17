/* Errors and limits. */
#include "wasm/unit.h"

#include "platform/escape.h"

void c_fail(Unit *unit, Position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const message = arena_vformat(unit->arena, format, arguments);
    va_end(arguments);
    unit->error = arena_format(unit->arena, "%s:%u: %s", at.file, (unsigned)at.line, message);
    rr_unwind(unit->catcher, 1);
}

void c_spend(Unit *unit, Position at, size_t effort)
{
    if (effort > unit->effort_left)
        c_fail(unit, at, "this takes too much work for the length of the text");
    unit->effort_left -= effort;
}

void c_descend(Unit *unit, Position at)
{
    if (++unit->depth > C_MOST_DEPTH)
        c_fail(unit, at, "this is nested too deeply");
}

void c_ascend(Unit *unit)
{
    unit->depth--;
}
