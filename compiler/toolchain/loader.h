/* Turns generated C into a module in this process, by way of a C compiler and the cache. */
#ifndef RAMROD_TOOLCHAIN_LOADER_H
#define RAMROD_TOOLCHAIN_LOADER_H

#include "emit/emit.h"

/* What a module is wanted for decides how it is built. */
typedef enum {
    SHORT_JOB, /* Built quickly, unless an optimised one is at hand. */
    LONG_JOB,  /* Optimised. */
    /* The same, but unable to pause or log: for tactics and random players alone. */
    SHORT_STRAIGHT_JOB,
    LONG_STRAIGHT_JOB
} JobKind;

/* These give NULL after an error, which they add to the compilation. A module stays loaded until the
 * program ends, and does not depend on the compilation. */
const RrModule *load_module(Compilation *c, const GeneratedModule *generated, JobKind job);
/* The bytes of an optimised shared library. */
const char *build_library(Compilation *c, const GeneratedModule *generated, size_t *length);

/* NULL, with no error, if it would have to be compiled. */
const RrModule *load_cached_module(Compilation *c, const GeneratedModule *generated, JobKind job);

#endif
