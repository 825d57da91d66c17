/* Memory that lives as long as one compilation, and the lists and text that grow in it. */
#ifndef RAMROD_SUPPORT_ARENA_H
#define RAMROD_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    size_t total;
} Arena;

/* Zeroed memory. If there is none, or the arena passes its limit, the program says so and exits with 2. */
void *arena_alloc(Arena *arena, size_t size);
void arena_free(Arena *arena);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

#define LIST(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

#define PUSH(arena, list, item) \
    ((list).items = arena_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     (list).items[(list).count] = (item), (void)(list).count++)

/* Runs the next statement with `item` set to each element of a list of pointers, none of them NULL. */
#define EACH(Type, item, list) \
    for (Type *item = NULL, **item##_at = (Type **)(list).items; \
         item##_at != NULL && item##_at < (Type **)(list).items + (list).count && \
         (item = *item##_at) != NULL; \
         item##_at++)

/* Text under construction: start with (Text){.arena = arena}. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Never NULL. */
const char *text_string(const Text *text);

/* A hash table from strings, which it does not copy, to pointers. Zeroed, it is empty. */
typedef struct {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

void *table_get(const Table *table, const char *key);
void table_put(Arena *arena, Table *table, const char *key, void *value);
/* The same, with the address of a thing as the key. */
void *table_get_for(const Table *table, const void *thing);
void table_put_for(Arena *arena, Table *table, const void *thing, const void *value);

#endif
