/* A part of a study's games, saved as text to be merged with the other parts. */
#ifndef RAMROD_STUDY_SHARD_H
#define RAMROD_STUDY_SHARD_H

#include "study/study.h"

enum { MOST_SHARDS = 1000000 };

/* Any stretch of the games of one run. */
typedef struct {
    int32_t combination, combinations;
    uint64_t first, count;
} Piece;

typedef struct {
    int32_t index, count;    /* The index is from 1. */
    uint64_t games;          /* Of each run, in all the shards together. */
    const char *fingerprint; /* Of the rules and of the program that played them. */
    Piece piece;             /* If it has a count, the shard is 1 of 1, and holds only these games. */
    Study study;
} Shard;

/* The number of its first game, and how many it has. */
uint64_t shard_first_game(const Shard *shard);
uint64_t shard_game_count(const Shard *shard);
/* Folds rules into a fingerprint, whatever their layout and wherever their files are. Start with "". */
const char *add_to_fingerprint(Arena *arena, const char *fingerprint, const ResolvedRules *rules);

/* One line, so that several can share a file. */
const char *shard_text(Arena *arena, const Shard *shard);
/* Gives what is wrong with the text, such as "is cut short", or NULL. */
const char *read_shard(Arena *arena, const char *text, size_t length, Shard *shard);
/* What shows that two shards are not of one run, such as "other rules", or NULL. */
const char *shard_mismatch(const Shard *first, const Shard *second);

#endif
