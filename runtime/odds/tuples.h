/* Numbers each different row of integers from 0, in the order met. This is how equal states are merged. */
#ifndef RAMROD_ODDS_TUPLES_H
#define RAMROD_ODDS_TUPLES_H

#include "odds/work.h"

typedef struct {
    uint32_t hash;
    uint32_t start; /* Of its words, or 0 if the slot is free. */
} TupleSlot;

/* Zeroed, it is empty. */
typedef struct {
    int32_t *words; /* Each tuple follows its number and its length. */
    uint32_t *starts;
    TupleSlot *slots;
    size_t count, word_count;
    size_t word_capacity, start_capacity, slot_count;
} Tuples;

uint32_t tuples_intern(Work *work, Tuples *tuples, const int32_t *words, size_t length);
/* The same in three steps. A caller with several tuples takes each step for all of them, so that their waits
 * for memory overlap. */
uint32_t tuples_hash(const Tuples *tuples, const int32_t *words, size_t length);
void tuples_fetch(const Tuples *tuples, uint32_t hash);
uint32_t tuples_intern_hashed(Work *work, Tuples *tuples, const int32_t *words, size_t length, uint32_t hash);
void tuples_free(Work *work, Tuples *tuples);

/* The pointer holds until the next tuple is added. */
static inline const int32_t *tuple_words(const Tuples *tuples, uint32_t number)
{
    return tuples->words + tuples->starts[number];
}

static inline size_t tuple_length(const Tuples *tuples, uint32_t number)
{
    return (size_t)tuple_words(tuples, number)[-1];
}

/* Most tuples are a few words long, for which this beats a call to memcmp. */
static inline bool same_words(const int32_t *a, const int32_t *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

#endif
