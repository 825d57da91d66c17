/* Compiled modules, kept under the hash of all that went into them. Nothing depends on the cache: whatever
 * is missing or damaged is compiled again. */
#ifndef RAMROD_TOOLCHAIN_CACHE_H
#define RAMROD_TOOLCHAIN_CACHE_H

#include "base/text.h"

enum { LARGEST_MODULE = 256 << 20 };

/* Whether the file is there, and is just as it was stored. */
bool cache_holds(const char *path);
/* Stores what it can, and now and then clears out what has not been used for a month. */
void cache_store(Arena *arena, const char *folder, const char *path, const char *bytes, size_t length);

#endif
