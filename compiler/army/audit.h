/* Holds a scenario's armies against their lists. */
#ifndef RAMROD_ARMY_AUDIT_H
#define RAMROD_ARMY_AUDIT_H

#include "model/armies.h"

/* How one army stands against one limit, as the game starts. */
typedef struct {
    const Member *owner;
    const Limit *limit;
    const char *figure;    /* "70 points", "2 Guns"; empty for a need. */
    const char *complaint; /* What follows the army's name; NULL if it keeps to the limit. */
} Standing;

typedef LIST(Standing *) StandingList;

/* The rules were checked `with_armies`. */
StandingList audit_armies(Arena *arena, const Ruleset *rules, const RrModule *module);
/* The line as its author wrote it, or a need's label. */
const char *limit_text(Arena *arena, const Node *limit);

/* These report errors, unless `# allow: army-list` silences them. */
void report_broken_limits(Compilation *c, StandingList standings);
void report_wrong_options(Compilation *c, const Ruleset *rules);

#endif
