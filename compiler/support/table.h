/* A hash table from strings, which it does not copy, to pointers. */
#ifndef RAMROD_SUPPORT_TABLE_H
#define RAMROD_SUPPORT_TABLE_H

#include "base/arena.h"

/* Zeroed, it is empty. */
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
