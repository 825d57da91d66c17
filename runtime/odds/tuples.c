/* A hash table with linear probing. A slot leads straight to the words, so a hit touches two cache lines. */
#include "odds/tuples.h"

#include <string.h>

enum { HEADER_WORDS = 2, FIRST_SLOT_COUNT = 64 };

static uint32_t hash_words(const int32_t *words, size_t length)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 23 | hash >> 41) ^ (uint32_t)words[i]) * golden_ratio;
    return (uint32_t)(((hash ^ hash >> 32) * golden_ratio) >> 32);
}

static void add_slots(Work *work, Tuples *tuples)
{
    size_t count = tuples->slot_count == 0 ? FIRST_SLOT_COUNT : tuples->slot_count * 2;
    TupleSlot *slots = work_alloc(work, count, sizeof *slots);
    for (size_t i = 0; i < tuples->slot_count; i++) {
        if (tuples->slots[i].start == 0)
            continue;
        size_t at = tuples->slots[i].hash & (count - 1);
        while (slots[at].start != 0)
            at = (at + 1) & (count - 1);
        slots[at] = tuples->slots[i];
    }
    work_free(work, tuples->slots);
    tuples->slots = slots;
    tuples->slot_count = count;
}

static uint32_t append(Work *work, Tuples *tuples, const int32_t *words, size_t length)
{
    size_t start = tuples->word_count + HEADER_WORDS;
    WORK_RESERVE(work, tuples->words, tuples->word_capacity, start + length);
    WORK_RESERVE(work, tuples->starts, tuples->start_capacity, tuples->count + 1);
    tuples->words[start - 2] = (int32_t)tuples->count;
    tuples->words[start - 1] = (int32_t)length;
    memcpy(tuples->words + start, words, length * sizeof *words);
    tuples->word_count = start + length;
    tuples->starts[tuples->count++] = (uint32_t)start;
    return (uint32_t)start;
}

uint32_t tuples_hash(const Tuples *tuples, const int32_t *words, size_t length)
{
    const uint32_t hash = hash_words(words, length);
    if (tuples->slot_count > 0)
        __builtin_prefetch(&tuples->slots[hash & (tuples->slot_count - 1)]);
    return hash;
}

void tuples_fetch(const Tuples *tuples, uint32_t hash)
{
    if (tuples->slot_count > 0)
        __builtin_prefetch(tuples->words + tuples->slots[hash & (tuples->slot_count - 1)].start);
}

uint32_t tuples_intern(Work *work, Tuples *tuples, const int32_t *words, size_t length)
{
    return tuples_intern_hashed(work, tuples, words, length, hash_words(words, length));
}

uint32_t tuples_intern_hashed(Work *work, Tuples *tuples, const int32_t *words, size_t length, uint32_t hash)
{
    if (tuples->count * 2 >= tuples->slot_count)
        add_slots(work, tuples);
    size_t mask = tuples->slot_count - 1;
    size_t at = hash & mask;
    for (; tuples->slots[at].start != 0; at = (at + 1) & mask) {
        if (tuples->slots[at].hash != hash)
            continue;
        const int32_t *known = tuples->words + tuples->slots[at].start;
        if ((size_t)known[-1] == length && same_words(known, words, length))
            return (uint32_t)known[-2];
    }
    tuples->slots[at] = (TupleSlot){.hash = hash, .start = append(work, tuples, words, length)};
    return (uint32_t)tuples->count - 1;
}

void tuples_free(Work *work, Tuples *tuples)
{
    work_free(work, tuples->words);
    work_free(work, tuples->starts);
    work_free(work, tuples->slots);
    *tuples = (Tuples){0};
}
