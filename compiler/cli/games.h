/* What the commands that play many games share: the right build of the module, a progress bar, Ctrl-C, and
 * the report of a game that fails. */
#ifndef RAMROD_CLI_GAMES_H
#define RAMROD_CLI_GAMES_H

#include "cli/command.h"
#include "cli/compile.h"
#include "sim/sim.h"

/* Loads the module of a match whose seats are filled, optimised if that will pay over the plan's games. False
 * after an error, which is left in the compilation. */
bool load_match(Compilation *c, const Ruleset *rules, const RrSimPlan *plan, RrMatch *match);

typedef struct {
    const char *label;
    uint64_t before, total; /* The games played under earlier plans, and expected in all. */
    double started;
    bool is_shown;
} Progress;

/* From now on, a first Ctrl-C only makes watch_progress stop the games. */
void catch_interrupt(void);
bool is_interrupted(void);
Progress start_progress(const char *label, uint64_t total);
/* An RrSimWatcher, whose context is a Progress. */
bool watch_progress(void *context, uint64_t games_played);
void end_progress(Progress *progress);
double seconds_now(void);

/* Prints why a run failed, with the command that shows the game. `players` may be NULL. */
ExitStatus print_failed_game(Compilation *c, const Ruleset *rules, const RrMatch *match,
                             const RulesRequest *request, const char *players, uint64_t seed,
                             const RrSimFailure *failure);

#endif
