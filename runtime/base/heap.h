/* Pieces of memory that grow and are freed one by one, which an arena's cannot, but are still freed all at
 * once if the work is abandoned. */
#ifndef RAMROD_BASE_HEAP_H
#define RAMROD_BASE_HEAP_H

#include "base/arena.h"

/* Start with the arena, whose work is abandoned if memory runs out. It must not move while it holds any. */
typedef struct {
    Arena *arena;
    struct HeapPiece *pieces;
} Heap;

/* Zeroed memory. */
void *heap_alloc(Heap *heap, size_t size);
/* `memory` may be NULL. What is added is not zeroed. */
void *heap_resize(Heap *heap, void *memory, size_t size);
void heap_free(void *memory);
void heap_free_all(Heap *heap);

#endif
