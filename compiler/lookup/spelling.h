/* Names and types as an author would type them. */
#ifndef RAMROD_LOOKUP_SPELLING_H
#define RAMROD_LOOKUP_SPELLING_H

#include "model/builtins.h"

const char *quoted_name(Arena *arena, const char *name);
/* In quotes only if it needs them. */
const char *written_name(Arena *arena, const char *name);
/* "length", "set of unit"; NULL if it is nothing, or is not known. */
const char *written_type(Arena *arena, Type type);
/* `volley(firer: unit, range: length = distance(firer, target))` */
const char *written_signature(Arena *arena, const Procedure *procedure);
/* `distance(spot, area)` */
const char *builtin_signature(Arena *arena, const Ruleset *rules, const Builtin *builtin);
/* Without its prose, and on one line. */
const char *written_node(Arena *arena, const Node *node);

#endif
