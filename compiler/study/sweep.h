/* Reads each --sweep NAME=VALUES, and goes through the combinations of their values. */
#ifndef RAMROD_STUDY_SWEEP_H
#define RAMROD_STUDY_SWEEP_H

#include "resolve/resolve.h"

enum { MOST_COMBINATIONS = 1000 };

typedef struct {
    StringList names;
    LIST(StringList) values; /* For each name. */
    size_t combinations;     /* One if nothing is swept. */
} Sweep;

/* `settings` are those that are fixed, each NAME=VALUE. False after an error. The sweep is in the arena of
 * `c`. */
bool read_sweep(Compilation *c, const ResolvedRules *rules, StringList sweeps, StringList settings,
                Sweep *sweep);
/* The parts of read_sweep, for what is not a setting. Where a pattern is wanted, 9-11 is one value. */
bool read_swept_values(Compilation *c, const char *name, bool is_pattern, const char *text,
                       StringList *values);
bool add_to_sweep(Compilation *c, Sweep *sweep, const char *name, StringList values);
/* The key of the name in NAME=VALUE. */
const char *assigned_key(Arena *arena, const char *assignment);
/* Parts the text at each comma that is outside brackets and quotes. */
StringList split_entries(Arena *arena, const char *text);
/* A value for each name; the last name's changes fastest. */
StringList sweep_combination(Arena *arena, const Sweep *sweep, size_t index);

#endif
