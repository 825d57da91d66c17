/* Keeps a record's file up to date as its game is played, so that a kill loses nothing but the last step. */
#ifndef RAMROD_OPS_RECORD_FILE_H
#define RAMROD_OPS_RECORD_FILE_H

#include "ops/operation.h"
#include "platform/files.h"
#include "record/record.h"

typedef struct {
    Arena *arena;
    const RrRecord *record;
    const char *path; /* NULL until it is open. */
    OpenFile open;
    size_t written;
    bool is_behind; /* The last write failed, and the user has been told. */
} RecordFile;

/* It is closed with the arena. */
RecordFile *record_file_new(Arena *arena, const RrRecord *record);

typedef enum {
    RECORD_MAY_REPLACE, /* The user has named it at the start. */
    RECORD_MUST_BE_NEW
} RecordClaim;

/* Each of these gives false after a message. */

/* Writes the record to `path`, and keeps it there from now on. */
bool keep_record_in(Operation *op, RecordFile *file, const char *path, RecordClaim claim);
/* The same for the first free name such as STEM.game or STEM-2.game. */
bool keep_record_as_new(Operation *op, RecordFile *file, const char *stem);
/* It tells of a failure only once, until it has caught up. */
bool update_record_file(Operation *op, RecordFile *file);

#endif
