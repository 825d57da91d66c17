/* `sim --plans` and `sim --skill` as sweeps, in which each side stands in the place of a setting. */
#ifndef RAMROD_OPS_PAIRINGS_H
#define RAMROD_OPS_PAIRINGS_H

#include "model/model.h"
#include "sim/sim.h"
#include "study/study.h"
#include "study/sweep.h"

/* The sweep is in the arena of `c`. `players` may be NULL. False after an error. */
bool list_pairings(Compilation *c, const Ruleset *rules, StudyKind kind, const char *players, Sweep *sweep);
/* Fills the seats for one combination, and rewrites `players` to name them. False after an error. */
bool seat_pairing(Compilation *c, const Ruleset *rules, StudyKind kind, StringList values,
                  const char **players, RrSeat seats[RR_MAX_SIDES]);

#endif
