/* Memory that is freed all at once, with whatever else was taken along the way. Arenas form a tree with one
 * operation at its root, so the operation can be abandoned at any point and still leave nothing behind. */
#ifndef RAMROD_BASE_ARENA_H
#define RAMROD_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

enum { ARENA_LIMIT_MEGABYTES = 900 };

typedef struct Arena Arena;

/* It is freed with its parent, if not before. With no parent it is a root, or NULL if memory is short. */
Arena *arena_new(Arena *parent);
void arena_free(Arena *arena);
/* Makes it a root, so that it outlasts its parent. */
void arena_detach(Arena *arena);
/* Moves it under another parent, once what was being made in it is whole. */
void arena_adopt(Arena *parent, Arena *arena);

typedef enum { WORK_FINISHED, WORK_OUT_OF_MEMORY, WORK_CANCELLED } WorkEnding;

/* Runs work that uses the arena's tree, on one thread. */
WorkEnding arena_run(Arena *arena, void (*work)(void *context), void *context);
/* Leaves the innermost arena_run of the tree. */
_Noreturn void arena_abandon(Arena *arena, WorkEnding why);

/* Zeroed memory. If there is none, or the arena passes its limit, the work is abandoned. */
void *arena_alloc(Arena *arena, size_t size);
/* Gives `thing` back, to be released with the arena, latest first. NULL is taken for a lack of memory. */
void *arena_own(Arena *arena, void *thing, void (*release)(void *thing));
/* With a zero after it. */
char *arena_copy(Arena *arena, const char *text, size_t length);
void *arena_array(Arena *arena, size_t count, size_t item_size);
/* Gives the `count` items, moved if there was no room for `more`. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t more, size_t *capacity, size_t item_size);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_array(arena, count, sizeof(Type)))

#define LIST(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

#define PUSH(arena, list, item) \
    ((list).items = \
         arena_grow(arena, (list).items, (list).count, 1, &(list).capacity, sizeof *(list).items), \
     (list).items[(list).count] = (item), (void)(list).count++)

/* Runs the next statement with `item` set to each element of a list of pointers, none of them NULL. The first
 * value of `item` is there only so that the compiler checks its type against the list's. */
#define EACH(Type, item, list) \
    for (Type *item = true ? NULL : *(list).items, **item##_at = (Type **)(list).items; \
         item##_at != NULL && item##_at < (Type **)(list).items + (list).count && \
         (item = *item##_at) != NULL; \
         item##_at++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
