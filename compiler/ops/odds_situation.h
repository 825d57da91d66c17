/* Turns words such as `firer=Regulars target.in_cover=yes turn=5` into a game and a procedure's arguments. */
#ifndef RAMROD_OPS_ODDS_SITUATION_H
#define RAMROD_OPS_ODDS_SITUATION_H

#include "check/check.h"

typedef struct {
    RrGame *game;
    RrValue *arguments;
    RrUnit *units; /* By parameter: the unit that it names, or RR_NONE. */
    int32_t procedure;
} Situation;

/* Each word is NAME=VALUE. False, with errors reported to `c`, if any is wrong. It lasts as long as `c`. */
bool prepare_situation(Compilation *c, const Ruleset *rules, ArgumentChecker *checker, const RrModule *module,
                       int32_t procedure, StringList words, Situation *situation);
/* The type of what a word's name gives a value to; RR_TYPE_NOTHING if there is no such thing. */
RrType type_of_name(Compilation *c, const RrModule *module, int32_t procedure, const char *name);
/* What to add to the words to cure an error, such as a unit with no position; or else the error's own hint.
 */
const char *situation_hint(Arena *arena, const Situation *situation, const RrError *error);

#endif
