/* What rules offer to a scenario or a variant. docs/show.md describes the JSON. */
#ifndef RAMROD_LOOKUP_OFFER_H
#define RAMROD_LOOKUP_OFFER_H

#include "base/json.h"
#include "check/check.h"

/* The rules are sound, and `checked` is what the checker made of their expressions. */
Json *describe_offer(Arena *arena, const Ruleset *rules, const CheckedNodes *checked);
/* Leaves only the list of that name, or else the entries. If there are none, it gives false and has
 * considered every name. */
bool narrow_offer(Arena *arena, Json *offer, Suggestion *wanted);
/* In full, each entry has all of its prose, and its place. */
const char *offer_text(Arena *arena, const Json *offer, bool in_full);

#endif
