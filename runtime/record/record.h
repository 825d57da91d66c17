/* A game record: the rules in force and each step of the game, as text. docs/playing.md gives the format. */
#ifndef RAMROD_RECORD_RECORD_H
#define RAMROD_RECORD_RECORD_H

#include "base/text.h"

enum { RR_RECORD_VERSION = 1, RR_RECORD_LIMIT_MEGABYTES = 64 };

typedef struct {
    size_t start, length; /* Of its words in the record's text, after its check. */
    uint32_t check;       /* Of all the record up to its end. */
} RrStep;

typedef struct {
    Text text; /* The whole file. */
    Text rules;
    uint64_t seed, number;
    int32_t heading_lines;
    uint32_t heading_check;
    size_t heading_length;
    LIST(RrStep) steps;
    bool was_torn; /* Its last line had been cut off, and was dropped. */
} RrRecord;

typedef struct {
    int32_t line; /* In the record, or 0. */
    char message[256];
    const char *hint;
} RrRecordFault;

RrRecord *rr_record_new(Arena *arena, const char *rules, uint64_t seed, uint64_t number);
/* If memory runs out, the record is as it was. */
void rr_record_add(RrRecord *record, const char *step);
/* Keeps only the first steps. */
void rr_record_cut(RrRecord *record, size_t count);

/* Whether the text starts as a record of any version does. */
bool rr_is_record(const char *text, size_t length);
/* NULL, with a fault, if it is damaged. */
RrRecord *rr_record_read(Arena *arena, const char *text, size_t length, RrRecordFault *fault);
/* Copies a step's words into the buffer, and gives them. */
const char *rr_record_step(const RrRecord *record, size_t step, Text *buffer);

#endif
