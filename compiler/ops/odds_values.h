/* Reads the value of an argument of `odds`, written as it would be in a rules file. */
#ifndef RAMROD_OPS_ODDS_VALUES_H
#define RAMROD_OPS_ODDS_VALUES_H

#include "check/check.h"

typedef struct {
    Compilation *c;
    const Ruleset *rules;
    ArgumentChecker *checker;
    RrGame *game;
    bool can_use_lets; /* They may depend on the game, so they wait until the rest of it is set. */
} ValueReader;

typedef enum { VALUE_READ, VALUE_WRONG, VALUE_NEEDS_LETS } ValueReading;

/* It is wrong, with an error that mentions `name`, if the text is no value of that type. A troop's name,
 * where a unit is wanted, adds a fresh one to the game. */
ValueReading read_given_value(const ValueReader *reader, const char *name, const char *text, RrType type,
                              RrValue *value);

/* The member with that name, or RR_NONE; the others are considered for the suggestion. */
RrMember find_given_member(Compilation *c, const RrModule *module, int32_t family, const char *text,
                           Suggestion *suggestion);
/* Whether a name that was given, which may be in quotes, is this one. */
bool is_given_name(Compilation *c, const char *text, const char *name);
/* Every value of a flag or a type with members, as it would be given; for a unit, the troops if there are
 * any. Empty for other types. */
StringList every_value(Arena *arena, const RrModule *module, RrType type);
/* A value of the type, as it would be given, for a hint. */
const char *sample_value(Arena *arena, const RrModule *module, RrType type);

#endif
