/* Keeps every piece on one list. */
#include "base/heap.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct HeapPiece {
    alignas(max_align_t) struct HeapPiece *next;
    struct HeapPiece **link; /* What points to this piece. */
} Piece;

/* Points its neighbours at a piece that is new or has moved. */
static void *linked(Piece *piece)
{
    *piece->link = piece;
    if (piece->next != NULL)
        piece->next->link = &piece->next;
    return piece + 1;
}

static void *added(Heap *heap, Piece *piece)
{
    if (piece == NULL)
        arena_abandon(heap->arena, WORK_OUT_OF_MEMORY);
    *piece = (Piece){heap->pieces, &heap->pieces};
    return linked(piece);
}

void *heap_alloc(Heap *heap, size_t size)
{
    return added(heap, calloc(1, sizeof(Piece) + size));
}

void *heap_resize(Heap *heap, void *memory, size_t size)
{
    if (memory == NULL)
        return added(heap, malloc(sizeof(Piece) + size));
    Piece *const moved = realloc((Piece *)memory - 1, sizeof(Piece) + size);
    if (moved == NULL)
        arena_abandon(heap->arena, WORK_OUT_OF_MEMORY);
    return linked(moved);
}

void heap_free(void *memory)
{
    Piece *const piece = (Piece *)memory - 1;
    *piece->link = piece->next;
    if (piece->next != NULL)
        piece->next->link = piece->link;
    free(piece);
}

void heap_free_all(Heap *heap)
{
    for (Piece *piece = heap->pieces, *next; piece != NULL; piece = next) {
        next = piece->next;
        free(piece);
    }
    heap->pieces = NULL;
}
