/* Passes a game's events on as some sides would learn of them. */
#ifndef RAMROD_REPORT_WITNESS_H
#define RAMROD_REPORT_WITNESS_H

#include "base/arena.h"
#include "game/secrets.h"

typedef struct RrWitness RrWitness;

/* The listener hears only what all the viewers know, or with no viewers everything. What happens inside
 * `together` comes late, when that ends. */
RrWitness *rr_witness_new(Arena *arena, RrSides viewers, RrListener *listener, void *context);
/* An RrListener, whose context is the witness. */
void rr_witness(void *context, const RrGame *game, const RrEvent *event);

#endif
