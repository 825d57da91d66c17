/* One calculation's memory and work, and the way out of it when either runs short or the rules fail. */
#ifndef RAMROD_ODDS_WORK_H
#define RAMROD_ODDS_WORK_H

#include "libraries/big_numbers.h"
#include "odds/odds.h"

typedef struct {
    RrOdds *odds;
    const RrOddsOptions *options;
    Heap heap; /* Its arena is the caller's, for the results. */
    size_t bytes, most_bytes;
    size_t most_states, most_steps;
    int64_t spent, most_spent, next_check;
} Work;

/* Runs the calculation, and then frees all that it took. One that fails counts as finished. */
WorkEnding work_run(Work *work, void (*calculate)(void *context), void *context);

/* These two record why, and end the calculation. */
RR_NORETURN void work_fail(Work *work, RrOddsStatus status, const RrError *error);
RR_NORETURN void work_too_large(Work *work, const char *format, ...) __attribute__((format(printf, 2, 3)));

void work_require_room(Work *work, size_t count, size_t size);
/* Zeroed memory. */
void *work_alloc(Work *work, size_t count, size_t size);
/* Makes room for `needed` items in a block, which may be NULL. The new ones are not zeroed. */
void *work_grow(Work *work, void *items, size_t *capacity, size_t needed, size_t size);
/* Whole numbers, all 0, that are cleared when their block is freed. */
mpz_ptr work_integers(Work *work, size_t count);
mpz_ptr work_grow_integers(Work *work, mpz_ptr integers, size_t *capacity, size_t needed);
/* Counts the words (see big_size) that GMP holds for a block of integers against the limit on memory. */
void work_weigh(Work *work, mpz_ptr integers, size_t words);
void work_free(Work *work, void *items);

#define WORK_RESERVE(work, items, capacity, needed) \
    ((needed) > (capacity) ? (void)((items) = work_grow(work, items, &(capacity), needed, sizeof *(items))) \
                           : (void)0)

/* Fails if the work allowed is used up, or the odds are no longer wanted. */
void work_check(Work *work);
/* Refuses at once what plainly could not be done within the limit. */
void work_foresee(Work *work, double units);

static inline void work_spend(Work *work, size_t units)
{
    work->spent += (int64_t)units;
    if (work->spent > work->next_check)
        work_check(work);
}

#endif
