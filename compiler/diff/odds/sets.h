/* A procedure that takes a set is surveyed through a query that takes two of its members instead. */
#ifndef RAMROD_DIFF_ODDS_SETS_H
#define RAMROD_DIFF_ODDS_SETS_H

#include "model/model.h"

/* The rules checked again with those queries, or the same rules if they need none. */
const Ruleset *with_set_queries(Compilation *c, const Ruleset *rules);
/* The procedure's query, or else itself. */
const Procedure *surveyed_procedure(const Ruleset *rules, const Procedure *procedure);
/* Turns `attackers1=A attackers2=B` into `attackers=A,B`, as `ramrod odds` takes them. */
void join_set_words(Arena *arena, const Procedure *surveyed, StringList *words);

#endif
