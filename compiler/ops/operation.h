/* What every operation is made of: the memory that it works in, and the result that it fills. */
#ifndef RAMROD_OPS_OPERATION_H
#define RAMROD_OPS_OPERATION_H

#include "base/json.h"
#include "ops/ramrod_ops.h"
#include "resolve/resolve.h"

typedef struct Outbox Outbox;

typedef struct {
    const RamrodHost *host;
    Arena *arena;   /* All that it owns is released when the operation ends, however it does. */
    Compilation *c; /* In that arena, with the host's overlay and watcher. compilation_within makes others. */
    RrProgress progress;
    Outbox *outbox;
} Operation;

typedef RamrodStatus OperationWork(Operation *op, const void *request);

const RamrodResult *run_operation(const RamrodHost *host, OperationWork *work, const void *request);
/* The same for one step of something that lasts, whose own memory is `home`. */
const RamrodResult *run_operation_in(Arena *home, const RamrodHost *host, OperationWork *work,
                                     const void *request);

/* These copy what they are given into the result. */
void give_answer(Operation *op, RamrodFormat format, const char *text);
void give_json(Operation *op, const Json *json);
void give_file(Operation *op, RamrodFile file);
void give_failed_game(Operation *op, uint64_t number);

typedef enum {
    GIVE_ERRORS,
    GIVE_ALL,
    GIVE_UNREPORTED /* All, but not in the report, since an answer tells them. */
} Giving;

/* Moves a compilation's messages into the result. */
void give_messages(Operation *op, Compilation *c, Giving giving);
/* Of sound rules, gives the warnings that their text means something other than it seems to. */
void give_misreadings(Operation *op, Compilation *c);
/* Gives its errors, and RAMROD_FAILED. */
RamrodStatus fail(Operation *op, Compilation *c);
/* The same for a mistake that is in no file. The hint may be NULL. */
RamrodStatus refuse(Operation *op, const char *hint, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void give_warning(Operation *op, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For a line, or with 0 the whole, of a file that is not rules. The hint may be NULL. */
void give_file_message(Operation *op, Severity severity, const char *path, int32_t line, const char *text,
                       const char *hint);

StringList word_list(RamrodWords words);
RulesRequest rules_request(RamrodRules rules);

#endif
