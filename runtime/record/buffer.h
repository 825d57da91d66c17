/* Memory that grows, for a game that one person watches. If there is none, the program says so and exits. */
#ifndef RAMROD_RECORD_BUFFER_H
#define RAMROD_RECORD_BUFFER_H

#include "ramrod.h"

/* Gives the memory back, unless it is NULL. */
void *rr_or_exit(void *memory);
/* Zeroed. */
void *rr_allocate(size_t count, size_t item_size);
/* Gives the array with room for at least `count` items. */
void *rr_reserve(void *items, size_t count, size_t *capacity, size_t item_size);
RrGame *rr_new_game_or_exit(const RrModule *module);

/* Zeroed, it is empty. Once anything has been added, the bytes end with a zero. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} RrBuffer;

void rr_append(RrBuffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rr_append_bytes(RrBuffer *buffer, const char *bytes, size_t length);
void rr_shorten(RrBuffer *buffer, size_t length);

#endif
