/* Counts what the code under test takes from the system, and makes its allocations fail. */
#ifndef RAMROD_TESTS_ALLOCATIONS_H
#define RAMROD_TESTS_ALLOCATIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t made;          /* Allocations, since the watch began. */
    int64_t blocks, bytes; /* Of those, what has not been freed. */
    int64_t files, libraries;
} Usage;

/* Allocation number `failing` fails, counting from 1, and so do all later ones if it `stays_short`. */
void watch_allocations(int64_t failing, bool stays_short);
Usage usage_now(void);

#endif
