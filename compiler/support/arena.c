/* The arena: blocks of memory that are handed out in pieces and freed all at once. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024, ARENA_LIMIT_MEGABYTES = 900, FIRST_LIST_CAPACITY = 4 };
static const size_t ARENA_LIMIT = (size_t)ARENA_LIMIT_MEGABYTES << 20;

/* AddressSanitizer can only guard the ends of a piece that has a block to itself. */
#if defined(__SANITIZE_ADDRESS__) || defined(RAMROD_FUZZING)
static const size_t LEAST_ALONE = 0;
#else
static const size_t LEAST_ALONE = BLOCK_SIZE / 4;
#endif

struct ArenaBlock {
    ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

static _Noreturn void give_up(void)
{
    fprintf(stderr, "ramrod: error: out of memory; one set of rules may take up to %d MB\n",
            ARENA_LIMIT_MEGABYTES);
    exit(2);
}

static ArenaBlock *add_block(Arena *arena, size_t size, ArenaBlock **link)
{
    ArenaBlock *block =
        arena->total + size <= ARENA_LIMIT ? calloc(1, offsetof(ArenaBlock, bytes) + size) : NULL;
    if (block == NULL)
        give_up();
    arena->total += size;
    block->size = size;
    block->next = *link;
    return *link = block;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > ARENA_LIMIT)
        give_up();
    ArenaBlock *block = arena->blocks;
    /* A large piece has a block of its own, behind the one that is being filled. */
    if (size >= LEAST_ALONE) {
        block = add_block(arena, size, block != NULL ? &block->next : &arena->blocks);
        block->used = size;
        return block->bytes;
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (block == NULL || block->size - block->used < size)
        block = add_block(arena, BLOCK_SIZE, &arena->blocks);
    block->used += size;
    return block->bytes + block->used - size;
}

void arena_free(Arena *arena)
{
    /* The arena may itself lie in one of its blocks. */
    ArenaBlock *block = arena->blocks;
    *arena = (Arena){0};
    while (block != NULL) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}

char *arena_copy(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length > 0)
        memcpy(copy, text, length);
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count < FIRST_LIST_CAPACITY ? FIRST_LIST_CAPACITY : 2 * count;
    void *larger = arena_alloc(arena, *capacity * item_size);
    if (count > 0)
        memcpy(larger, items, count * item_size);
    return larger;
}
