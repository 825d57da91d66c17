/* Reads a value from the command line, written as it would be in a rules file. */
#ifndef RAMROD_CLI_GIVEN_VALUE_H
#define RAMROD_CLI_GIVEN_VALUE_H

#include "ramrod_module.h"
#include "support/compilation.h"

/* False, with an error that mentions `name`, if the text is no value of that type. A troop's name, where a
 * unit is wanted, adds a fresh one to the game. */
bool read_given_value(Compilation *c, RrGame *game, const char *name, const char *text, RrType type,
                      RrValue *value);

/* The member with that name, or RR_NONE; the others are considered for the suggestion. */
RrMember find_given_member(Compilation *c, const RrModule *module, int32_t family, const char *text,
                           Suggestion *suggestion);
/* Whether a name from the command line, which may be in quotes, is this one. */
bool is_given_name(Compilation *c, const char *text, const char *name);
/* A value of the type, as it would be given, for a hint. */
const char *sample_value(Arena *arena, const RrModule *module, RrType type);

#endif
