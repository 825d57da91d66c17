/* A hash table from strings to pointers, with open addressing. */
#include "support/table.h"

#include "libraries/hash.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_TABLE_CAPACITY = 16 };

typedef struct TableEntry {
    const char *key;
    void *value;
} TableEntry;

static TableEntry *find_entry(const Table *table, const char *key)
{
    size_t mask = table->capacity - 1;
    for (size_t i = hash_bytes(key, strlen(key), 0) & mask;; i = (i + 1) & mask)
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

typedef struct {
    char text[2 * sizeof(uintptr_t) + 1];
} AddressKey;

/* Keys are text, so the address is spelt out, six bits to a character. */
static AddressKey key_for(const void *thing)
{
    AddressKey key = {""};
    size_t length = 0;
    for (uintptr_t address = (uintptr_t)thing; address != 0; address >>= 6)
        key.text[length++] = (char)('0' + (address & 63));
    return key;
}

void *table_get_for(const Table *table, const void *thing)
{
    const AddressKey key = key_for(thing);
    return table_get(table, key.text);
}

void table_put_for(Arena *arena, Table *table, const void *thing, const void *value)
{
    const AddressKey key = key_for(thing);
    table_put(arena, table, arena_copy(arena, key.text, strlen(key.text)), (void *)value);
}
