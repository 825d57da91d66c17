/* A player for any rules, which tries ways of playing in copies of the game with dice of its own. */
#ifndef RAMROD_SEARCH_SEARCH_H
#define RAMROD_SEARCH_SEARCH_H

#include "base/progress.h"
#include "search/seat.h"

typedef struct RrSearch RrSearch;

/* The module must be able to pause. One serves all the seats that are search's, in one game at a time, on
 * `jobs` threads (0 for one a core), which never change its answers. It first learns to play each of those
 * sides, which takes up to a few seconds. NULL if memory is short, or if `progress` (which may be NULL) is
 * cancelled. */
RrSearch *rr_search_new(const RrModule *module, const RrSeat seats[RR_MAX_SIDES], int32_t jobs,
                        RrProgress *progress);
/* One for another game on another thread. It shares what `other` has learnt, and so must not be used once
 * that is freed. */
RrSearch *rr_search_like(const RrSearch *other);
/* From now on it uses only the thread that calls it. */
void rr_search_alone(RrSearch *search);
void rr_search_free(RrSearch *search);

/* The answer to the choice that `game` is waiting on, which must be `side`'s, for rr_answer. It depends on
 * nothing but the positions that it has been shown with this `seed`, and needs no memory. False, with no
 * answer, if `progress` (which may be NULL) is cancelled; asking again then gives what it would have. */
bool rr_search_choose(RrSearch *search, const RrGame *game, RrSide side, uint64_t seed, RrProgress *progress,
                      RrValue *answer);
/* The seed for every choice in game `number` of a run, so that play and sim see the same game. */
uint64_t rr_search_seed(uint64_t run_seed, uint64_t number);

#endif
