/* The functions, properties and values that every rule set has, with the C that each becomes. */
#ifndef RAMROD_MODEL_BUILTINS_H
#define RAMROD_MODEL_BUILTINS_H

#include "model/model.h"

typedef enum {
    BUILTIN_FUNCTION, /* name(a, b) */
    BUILTIN_PROPERTY, /* a.name */
    BUILTIN_VALUE,    /* name */
    BUILTIN_INTERNAL  /* Only the checker writes it. */
} BuiltinForm;

typedef enum {
    TRAIT_OPTIONAL = 1 << 0, /* It may give none. */
    TRAIT_CHANGES = 1 << 1,
    TRAIT_ROLLS = 1 << 2,
    TRAIT_MOVEMENT = 1 << 3, /* It consults all the built-in procedures about movement. */
    TRAIT_BANDS = 1 << 4,
    TRAIT_VICTORY = 1 << 5,
    TRAIT_ROOM = 1 << 6, /* It consults sharing and stacking. */
    TRAIT_CELLS = 1 << 7,
    TRAIT_SECRETS = 1 << 8 /* It needs the state that keeps track of them. */
} BuiltinTrait;

/* A type is one letter:
 *   n number   l length   a angle   f flag   p point   z size   - nothing   * any, as it comes
 *   u unit   U unit with a position   s side   g group   A area   T terrain   t troop   w weapon
 *   b band   x aspect   S spot: a unit, a point or the centre of an area
 *   c cell   1 set of units   2 set of sides   3 set of groups   4 set of areas   C set of cells
 *   B set of units, passed as its words   h a height, of whichever type the rules give heights
 * Parameters after a ? may be left out. In the C, $1 is the first argument, $@ the site, and $> the words of
 * the set that a statement fills. The emitter writes those with no C itself. */
struct Builtin {
    BuiltinForm form;
    const char *name;
    const char *parameters;
    char result;
    uint32_t traits;
    const char *code;
};

/* The next one of that form and name after `previous`, which is NULL to start; a NULL name fits any. */
const Builtin *next_builtin(BuiltinForm form, const char *name, const Builtin *previous);
Type type_of_letter(const Ruleset *rules, char letter);
/* The letter of a parameter, counting from 0, or '\0' past the last. */
char parameter_letter(const Builtin *builtin, size_t place);
bool is_builtin(const Expr *expr, const char *name);
/* For a built-in that finds a place for a unit, the statement that puts the unit there; otherwise NULL. */
const char *move_written_out(Arena *arena, const Expr *expr);

#endif
