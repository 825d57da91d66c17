/* Changes rules a word or a line at a time. Changed bytes alone would seldom get past the parser. */
#include "files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed);

typedef struct {
    size_t start, end;
} Piece;

static const char *const VALUES[] = {"0",
                                     "-1",
                                     "2000000000",
                                     "1½",
                                     "4\"",
                                     "45°",
                                     "none",
                                     "yes",
                                     "5+",
                                     "up to 2",
                                     "2d6",
                                     "d6\"",
                                     "0d6",
                                     "[]",
                                     "units",
                                     "sides",
                                     "turn",
                                     "(1\", 2\")",
                                     "first(units)",
                                     "random(units)",
                                     "result",
                                     "roll",
                                     "unit",
                                     "side",
                                     "number",
                                     "halves",
                                     "length",
                                     "flag",
                                     "dice",
                                     "point",
                                     "pattern",
                                     "set of unit",
                                     "(2d6 each 4+)",
                                     "board",
                                     "(if turn is 1 then none else 2)",
                                     "(u in units where u.in_play)",
                                     "first(sides).units",
                                     "2 squares"};

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte >= 0x80;
}

static bool is_in_term(uint8_t byte)
{
    return is_in_word(byte) || byte == '.' || byte == '"';
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

static Piece random_piece(const uint8_t *data, size_t size, bool (*belongs)(uint8_t), unsigned int *seed)
{
    size_t start = (size_t)rand_r(seed) % size;
    while (start < size && !belongs(data[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(data[start - 1]))
        start--;
    while (end < size && belongs(data[end]))
        end++;
    return (Piece){start, end};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed)
{
    enum { BYTES, WORD, TERM, VALUE, COPIED_LINE, LOST_LINE, WAYS };
    int way = rand_r(&seed) % WAYS;
    if (way == BYTES || size == 0)
        return LLVMFuzzerMutate(data, size, room);
    bool (*belongs)(uint8_t) = way == WORD ? is_in_word : way >= COPIED_LINE ? is_in_line : is_in_term;
    Piece old = random_piece(data, size, belongs, &seed), other = random_piece(data, size, belongs, &seed);

    Arena *arena = arena_new(NULL);
    Text text = {.arena = arena};
    text_add_bytes(&text, (const char *)data, way == COPIED_LINE ? old.end : old.start);
    text_add(&text, way == COPIED_LINE ? "\n" : "");
    if (way == VALUE)
        text_add(&text, VALUES[(size_t)rand_r(&seed) % (sizeof VALUES / sizeof *VALUES)]);
    else if (way != LOST_LINE)
        text_add_bytes(&text, (const char *)data + other.start, other.end - other.start);
    text_add_bytes(&text, (const char *)data + old.end, size - old.end);
    if (text.length <= room)
        memcpy(data, text.bytes, size = text.length);
    arena_free(arena);
    return size;
}
