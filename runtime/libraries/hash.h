/* Hashes that are the same on every machine. xxHash stands behind this. */
#ifndef RAMROD_LIBRARIES_HASH_H
#define RAMROD_LIBRARIES_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Wide enough to name a thing by. */
typedef struct {
    uint64_t high, low;
} LongHash;

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);
LongHash long_hash_bytes(const void *bytes, size_t length, uint64_t seed);

#endif
