/* Reads each --sweep NAME=VALUES, and goes through the combinations of their values. */
#ifndef RAMROD_STUDY_SWEEP_H
#define RAMROD_STUDY_SWEEP_H

#include "resolve/resolve.h"

typedef struct {
    StringList names;
    LIST(StringList) values; /* For each name. */
    size_t combinations;     /* One if nothing is swept. */
} Sweep;

/* `settings` are those that are fixed, each NAME=VALUE. False after an error. The sweep is in the arena of
 * `c`. */
bool read_sweep(Compilation *c, const ResolvedRules *rules, StringList sweeps, StringList settings,
                Sweep *sweep);
/* A value for each name; the last name's changes fastest. */
StringList sweep_combination(Arena *arena, const Sweep *sweep, size_t index);

#endif
