/* Gives GMP memory that can run out without ending the program. A number that was being written then is
 * unsound, and GMP's scratch space is lost; that is why the heap is emptied and no number is cleared. */
#include "libraries/big_numbers.h"

/* GMP's memory functions take no context. */
static _Thread_local Heap *current_heap;

static void *allocate(size_t size)
{
    return heap_resize(current_heap, NULL, size);
}

static void *resize(void *digits, size_t old_size, size_t size)
{
    (void)old_size;
    return heap_resize(current_heap, digits, size);
}

static void release(void *digits, size_t size)
{
    (void)size;
    heap_free(digits);
}

WorkEnding run_with_big_numbers(Heap *heap, void (*work)(void *context), void *context)
{
    mp_set_memory_functions(allocate, resize, release);
    Heap *const outer = current_heap;
    current_heap = heap;
    const WorkEnding ending = arena_run(heap->arena, work, context);
    current_heap = outer;
    heap_free_all(heap);
    return ending;
}
