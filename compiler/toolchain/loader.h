/* Turns generated C into a module in this process, by way of a C compiler and the cache. */
#ifndef RAMROD_TOOLCHAIN_LOADER_H
#define RAMROD_TOOLCHAIN_LOADER_H

#include "ramrod.h"
#include "support/compilation.h"

#define MODULE_SYMBOL "ramrod_module"

/* What a module is wanted for decides how it is built. */
typedef enum {
    SHORT_JOB, /* Built quickly, unless an optimised one is at hand. */
    LONG_JOB,  /* Optimised. */
    /* The same, but unable to pause or log: for tactics and random players alone. */
    SHORT_STRAIGHT_JOB,
    LONG_STRAIGHT_JOB
} JobKind;

/* These give NULL after an error, which they add to the compilation. A module, with all the names in it,
 * stays loaded until the compilation is freed. */
const RrModule *load_module(Compilation *c, const char *source, JobKind job);
/* The bytes of an optimised shared library. */
const char *build_library(Compilation *c, const char *source, size_t *length);

/* NULL, with no error, if it would have to be compiled. */
const RrModule *load_cached_module(Compilation *c, const char *source, JobKind job);

#endif
