/* Turns a call in one situation into a program for the odds engine. Procedures are written out where they are
 * called, whatever play cannot change becomes a constant, and each set becomes a flag for each member. */
#ifndef RAMROD_SPECIALISE_SPECIALISE_H
#define RAMROD_SPECIALISE_SPECIALISE_H

#include "model/model.h"
#include "odds/program.h"

/* Rules seldom look at the fields of a unit that has been removed, and to forget them merges many states. A
 * program that does so fails if they are looked at after all. */
typedef enum { FORGET_THE_REMOVED, REMEMBER_THE_REMOVED } RemovedUnits;

/* The game is one of these rules' module, in which nothing has been played. NULL if the program would be too
 * long.
 */
const Program *specialise_call(Arena *arena, const Ruleset *rules, const Procedure *procedure,
                               const RrGame *game, const RrValue *arguments, RemovedUnits removed_units);

#endif
