/* Keeps a record's file up to date as its game is played, so that a kill loses nothing but the last step. */
#ifndef RAMROD_CLI_RECORD_FILE_H
#define RAMROD_CLI_RECORD_FILE_H

#include "base/text.h"
#include "record/record.h"

/* Start with (RecordFile){.arena = arena}, which keeps nothing. */
typedef struct {
    Arena *arena;
    const char *path; /* NULL until it is open. */
    int descriptor;
    size_t written;
    bool is_behind; /* The last write failed, and the user has been told. */
} RecordFile;

typedef enum {
    RECORD_MAY_REPLACE, /* The user has named it on the command line. */
    RECORD_MUST_BE_NEW
} RecordClaim;

/* Writes the record to `path`, and keeps it there from now on. False after a message. */
bool keep_record_in(RecordFile *file, const RrRecord *record, const char *path, RecordClaim claim);
/* The same for the first free name such as STEM.game or STEM-2.game. */
bool keep_record_as_new(RecordFile *file, const RrRecord *record, const char *stem);
/* An RrSaver, whose context is a RecordFile. */
bool save_record(void *context, const RrRecord *record, const char *path);
void close_record_file(RecordFile *file);

#endif
