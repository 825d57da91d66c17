/* The arena, and the text and tables that grow in it. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 256 * 1024,
    ARENA_LIMIT_MEGABYTES = 900,
    FIRST_LIST_CAPACITY = 4,
    FIRST_TABLE_CAPACITY = 16
};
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

static void text_reserve(Text *text, size_t more)
{
    if (text->length + more < text->capacity)
        return;
    size_t needed = text->length + more + 1;
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    char *bytes = arena_alloc(text->arena, text->capacity);
    if (text->length > 0)
        memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    text_reserve(text, length);
    if (length > 0)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

__attribute__((format(printf, 2, 0))) static void text_vformat(Text *text, const char *format,
                                                               va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    size_t length = written > 0 ? (size_t)written : 0;
    if (length < sizeof brief) {
        text_add_bytes(text, brief, length);
        return;
    }
    text_reserve(text, length);
    vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->bytes != NULL ? text->bytes : "";
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    Text text = {.arena = arena};
    text_vformat(&text, format, arguments);
    return text.bytes;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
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

typedef struct TableEntry {
    const char *key;
    void *value;
} TableEntry;

/* FNV-1a, folded so that the low bits depend on every byte. */
static size_t hash_of(const char *key)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; *key != '\0'; key++)
        hash = (hash ^ (unsigned char)*key) * UINT64_C(1099511628211);
    return (size_t)(hash ^ hash >> 32);
}

static TableEntry *find_entry(const Table *table, const char *key)
{
    size_t mask = table->capacity - 1;
    for (size_t i = hash_of(key) & mask;; i = (i + 1) & mask)
        if (table->entries[i].key == NULL || strcmp(table->entries[i].key, key) == 0)
            return &table->entries[i];
}

void *table_get(const Table *table, const char *key)
{
    return table->count > 0 ? find_entry(table, key)->value : NULL;
}

static void grow_table(Arena *arena, Table *table)
{
    Table old = *table;
    table->capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_TABLE_CAPACITY;
    table->entries = NEW_ARRAY(arena, TableEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key != NULL)
            *find_entry(table, old.entries[i].key) = old.entries[i];
}

void table_put(Arena *arena, Table *table, const char *key, void *value)
{
    if (2 * table->count >= table->capacity)
        grow_table(arena, table);
    TableEntry *entry = find_entry(table, key);
    if (entry->key == NULL)
        table->count++;
    *entry = (TableEntry){key, value};
}
