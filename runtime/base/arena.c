/* Hands out blocks of memory in pieces, and keeps a list of all else that is to be released with them. */
#include "base/arena.h"

#include "platform/escape.h"
#include "platform/machine.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 16 * 1024, LARGE_ARENA = 768 * 1024, FIRST_LIST_CAPACITY = 4 };
static const size_t ARENA_LIMIT = (size_t)ARENA_LIMIT_MEGABYTES << 20;

/* AddressSanitizer can only guard the ends of a piece that has a block to itself. */
#if defined(__SANITIZE_ADDRESS__) || defined(RAMROD_FUZZING)
static const bool GUARDS_PIECES = true;
#else
static const bool GUARDS_PIECES = false;
#endif

typedef struct Block {
    struct Block *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} Block;

static const size_t HEADER_SIZE = offsetof(Block, bytes);

typedef struct Owned {
    struct Owned *next, **link; /* The link is what points to this. */
    void *thing;
    void (*release)(void *thing);
} Owned;

struct Arena {
    Block *blocks;
    size_t total;
    Owned *owned;
    Owned in_parent;
    Arena *parent;
    void *catcher; /* Of a root. */
};

static void add_owned(Arena *arena, Owned *owned, void *thing, void (*release)(void *thing))
{
    *owned = (Owned){arena->owned, &arena->owned, thing, release};
    if (owned->next != NULL)
        owned->next->link = &owned->next;
    arena->owned = owned;
}

static void drop_owned(Owned *owned)
{
    if (owned->link != NULL)
        *owned->link = owned->next;
    if (owned->next != NULL)
        owned->next->link = owned->link;
    *owned = (Owned){0};
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

Arena *arena_new(Arena *parent)
{
    Arena *const arena = calloc(1, sizeof *arena);
    if (arena == NULL && parent != NULL)
        arena_abandon(parent, WORK_OUT_OF_MEMORY);
    if (parent != NULL) {
        arena->parent = parent;
        add_owned(parent, &arena->in_parent, arena, release_arena);
    }
    return arena;
}

void arena_detach(Arena *arena)
{
    drop_owned(&arena->in_parent);
    arena->parent = NULL;
}

void arena_adopt(Arena *parent, Arena *arena)
{
    arena_detach(arena);
    arena->parent = parent;
    add_owned(parent, &arena->in_parent, arena, release_arena);
}

void arena_free(Arena *arena)
{
    if (arena == NULL)
        return;
    arena_detach(arena);
    while (arena->owned != NULL) {
        const Owned latest = *arena->owned;
        drop_owned(arena->owned);
        latest.release(latest.thing);
    }
    for (Block *block = arena->blocks, *next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

static Arena *root_of(Arena *arena)
{
    return arena->parent != NULL ? root_of(arena->parent) : arena;
}

WorkEnding arena_run(Arena *arena, void (*work)(void *context), void *context)
{
    return (WorkEnding)rr_catch(&root_of(arena)->catcher, work, context);
}

void arena_abandon(Arena *arena, WorkEnding why)
{
    rr_unwind(root_of(arena)->catcher, (int32_t)why);
}

static Block *add_block(Arena *arena, Block *block, size_t size, Block **link)
{
    if (block == NULL)
        return NULL;
    arena->total += size;
    block->used = 0;
    block->size = size;
    block->next = *link;
    return *link = block;
}

static bool has_room_for(const Arena *arena, size_t size)
{
    return size <= ARENA_LIMIT - arena->total;
}

/* It lies behind the block that is being filled. */
static void *alloc_alone(Arena *arena, size_t size)
{
    Block *const block = add_block(arena, has_room_for(arena, size) ? calloc(1, HEADER_SIZE + size) : NULL,
                                   size, arena->blocks != NULL ? &arena->blocks->next : &arena->blocks);
    if (block == NULL)
        return NULL;
    block->used = size;
    return block->bytes;
}

/* Blocks double in size, until the arena is large enough to fill a large page. */
static Block *start_block(Arena *arena)
{
    const bool is_large = arena->total >= LARGE_ARENA;
    const size_t size = is_large ? PLATFORM_LARGE_PAGE - HEADER_SIZE : arena->total + FIRST_BLOCK_SIZE;
    if (!has_room_for(arena, size))
        return NULL;
    return add_block(arena, is_large ? platform_large_page() : malloc(HEADER_SIZE + size), size,
                     &arena->blocks);
}

static void *try_alloc(Arena *arena, size_t size)
{
    Block *block = arena->blocks;
    if (GUARDS_PIECES || size >= ARENA_LIMIT)
        return alloc_alone(arena, size);
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (block == NULL || block->size - block->used < size) {
        if (size >= FIRST_BLOCK_SIZE)
            return alloc_alone(arena, size);
        block = start_block(arena);
    }
    if (block == NULL)
        return NULL;
    /* Pieces are cleared one by one, so that a short run never touches the rest of the block. */
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

void *arena_alloc(Arena *arena, size_t size)
{
    void *const piece = try_alloc(arena, size);
    if (piece == NULL)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    return piece;
}

void *arena_own(Arena *arena, void *thing, void (*release)(void *thing))
{
    Owned *const owned = thing != NULL ? try_alloc(arena, sizeof *owned) : NULL;
    if (owned == NULL && thing != NULL)
        release(thing);
    if (owned == NULL)
        arena_abandon(arena, WORK_OUT_OF_MEMORY);
    add_owned(arena, owned, thing, release);
    return thing;
}

char *arena_copy(Arena *arena, const char *text, size_t length)
{
    char *const copy = arena_alloc(arena, length + 1);
    return length > 0 ? memcpy(copy, text, length) : copy;
}

void *arena_array(Arena *arena, size_t count, size_t item_size)
{
    return arena_alloc(arena, count <= ARENA_LIMIT / item_size ? count * item_size : SIZE_MAX);
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t more, size_t *capacity, size_t item_size)
{
    if (count + more <= *capacity)
        return items;
    const size_t least = count < FIRST_LIST_CAPACITY ? FIRST_LIST_CAPACITY : 2 * count;
    const size_t room = count + more > least ? count + more : least;
    void *const larger = arena_array(arena, room, item_size);
    *capacity = room;
    return count > 0 ? memcpy(larger, items, count * item_size) : larger;
}
