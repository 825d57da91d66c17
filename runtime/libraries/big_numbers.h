/* Whole numbers of any size. GMP stands behind this, and mini-gmp can take its place if it is built with
 * RAMROD_MINI_GMP. So use only the mpz functions that both have. */
#ifndef RAMROD_LIBRARIES_BIG_NUMBERS_H
#define RAMROD_LIBRARIES_BIG_NUMBERS_H

#include "base/heap.h"

#ifdef RAMROD_MINI_GMP
#include <mini-gmp.h>
#else
#include <gmp.h>
#endif

/* As arena_run, on the heap's arena. Big numbers may be used only inside it. Their digits lie in the heap,
 * which is emptied at the end, so they need not be cleared. */
WorkEnding run_with_big_numbers(Heap *heap, void (*work)(void *context), void *context);

#endif
