/* What the operations that play many games share: the right build of the module, and the report of a game
 * that fails. */
#ifndef RAMROD_OPS_GAMES_H
#define RAMROD_OPS_GAMES_H

#include "ops/compile.h"
#include "sim/sim.h"

/* Loads the module of a match whose seats are filled, optimised if that will pay over the plan's games. False
 * after an error, which is left in the compilation. */
bool load_match(Compilation *c, const Ruleset *rules, const RrSimPlan *plan, RrMatch *match);

/* Reports why a run failed, with the command that shows the game. `players` may be NULL. */
void report_failed_game(Compilation *c, const Ruleset *rules, const RrMatch *match,
                        const RulesRequest *request, const char *players, uint64_t seed,
                        const RrSimFailure *failure);

#endif
