/* A procedure that takes a set is surveyed through a query that takes two of its members instead. */
#ifndef RAMROD_DIFF_ODDS_SETS_H
#define RAMROD_DIFF_ODDS_SETS_H

#include "model/model.h"

/* The words that ask the checker for that query; none if the procedure cannot have one. */
StringList set_query_words(Arena *arena, const Procedure *procedure);
/* The procedure's query, or else itself. */
const Procedure *surveyed_procedure(const Ruleset *rules, const Procedure *procedure);
/* Turns `attackers1=A attackers2=B` into `attackers=A,B`, as `ramrod odds` takes them. */
void join_set_words(Arena *arena, const Procedure *surveyed, StringList *words);

#endif
