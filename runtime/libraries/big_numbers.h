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

/* In words of 64 bits, whatever the size of a limb, so that work is counted alike on every machine. */
static inline size_t big_size(mpz_srcptr number)
{
    return (mpz_size(number) * sizeof(mp_limb_t) + 7) / 8;
}

/* As arena_run, on the heap's arena. Big numbers may be used only inside it. Their digits lie in the heap,
 * which is emptied at the end, so they need not be cleared. */
WorkEnding run_with_big_numbers(Heap *heap, void (*work)(void *context), void *context);

#endif
