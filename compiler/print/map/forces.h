/* A scenario's units as sheets and maps list them. */
#ifndef RAMROD_PRINT_MAP_FORCES_H
#define RAMROD_PRINT_MAP_FORCES_H

#include "model/model.h"
#include "model/table.h"

/* The units that one declaration makes: `unit Lancer x 12` is one line of twelve. */
typedef struct {
    Member *const *units;
    size_t count;
    const Member *first, *side;
    const Member *troop; /* NULL if it has none. */
    int32_t turn;        /* When a unit with no position arrives; RR_NONE if the rules will say. */
    const Member *zone;  /* Where it does so, or NULL. */
} UnitLine;

typedef LIST(const UnitLine *) UnitLineList;

UnitLineList unit_lines(Arena *arena, const Ruleset *rules);
/* Whether a field belongs in a unit's profile, unlike where and when it comes on, and how it is drawn. */
bool is_profile_field(const Field *field);
/* It starts on the table, and not aboard another unit. */
bool stands_on_table(const Ruleset *rules, const Member *unit);
bool has_position(const Member *unit);
/* "Lancer × 12" */
const char *line_name(Arena *arena, const UnitLine *line);

#endif
