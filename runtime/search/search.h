/* A player for any rules, which tries each option in copies of the game with dice of its own. */
#ifndef RAMROD_SEARCH_SEARCH_H
#define RAMROD_SEARCH_SEARCH_H

#include "base/progress.h"
#include "ramrod.h"

typedef struct RrSearch RrSearch;

enum { RR_DEFAULT_BUDGET = 0, RR_LARGEST_BUDGET = 1000000 };

/* The module must be able to pause. One serves all sides, on one thread. It first watches some games, which
 * takes up to a few seconds. NULL if memory is short, or if `progress` (which may be NULL) is cancelled. */
RrSearch *rr_search_new(const RrModule *module, RrProgress *progress);
/* One for another thread, which shares what `other` has learnt, and so must not be used once that is freed.
 */
RrSearch *rr_search_like(const RrSearch *other);
void rr_search_free(RrSearch *search);

/* The answer to the choice that `game` is waiting on, for rr_answer, from about `budget` trial games. It
 * depends on nothing but the position, the budget and `seed`, and takes no memory. False, with no answer, if
 * `progress` (which may be NULL) is cancelled; the search can still be used again. */
bool rr_search_choose(RrSearch *search, const RrGame *game, int32_t budget, uint64_t seed,
                      RrProgress *progress, RrValue *answer);
/* The seed for every choice in game `number` of a run, so that play and sim see the same game. */
uint64_t rr_search_seed(uint64_t run_seed, uint64_t number);

#endif
