/* Asks the compiled module for the figures on a sheet, so that they are the ones that play uses. */
#ifndef RAMROD_PRINT_SHEET_READINGS_H
#define RAMROD_PRINT_SHEET_READINGS_H

#include "model/model.h"

typedef struct Readings Readings;

/* A field as the rules read it at the start of the first turn. */
typedef struct {
    const Expr *value;
    LIST(const Modifier *) applied;
    bool is_unmodified; /* Its modifiers can be worked out only in a game, so this is the stated value. */
} Reading;

Readings *readings_new(Arena *arena, const Ruleset *rules, const RrModule *module);
/* A troop is read in a fresh unit of it. A weapon's `bearer` is a unit or a troop, or NULL for any unit. */
const Reading *read_field(Readings *readings, const Member *member, const Field *field, const Member *bearer);
/* What a query gives for a unit or troop, in play and as it starts, but for one field; 0 if it fails. */
int32_t ask_of_unit(Readings *readings, const Procedure *query, const Member *unit, const Field *field,
                    int32_t value);
/* Empty if no rule modifies it. */
ModifierList modifiers_on(const Field *field);

#endif
