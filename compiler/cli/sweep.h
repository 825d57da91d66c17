/* Reads each --sweep NAME=VALUES, and goes through the combinations of their values. */
#ifndef RAMROD_CLI_SWEEP_H
#define RAMROD_CLI_SWEEP_H

#include "cli/command.h"

typedef struct {
    StringList names;
    LIST(StringList) values; /* For each name. */
    size_t combinations;     /* One if nothing is swept. */
} Sweep;

/* False after a message. */
bool read_sweep(const Invocation *call, const ResolvedRules *rules, Sweep *sweep);
/* A value for each name; the last name's changes fastest. */
StringList sweep_combination(Arena *arena, const Sweep *sweep, size_t index);

#endif
