/* What the tests of the operations share. They run from the top of the tree. */
#ifndef RAMROD_TESTS_OPERATIONS_H
#define RAMROD_TESTS_OPERATIONS_H

#include "base/json.h"
#include "ops/ramrod_ops.h"

#include <criterion/criterion.h>
#include <string.h>

/* TestSuite(name, OPERATION_FIXTURE) */
#define OPERATION_FIXTURE .init = start_operation_test, .fini = end_operation_test
void start_operation_test(void);
void end_operation_test(void);

/* These last until the test ends. */
Arena *test_arena(void);
const RamrodResult *kept(const RamrodResult *result);
/* An empty folder on the disk, ending in a slash. */
const char *test_folder(void);
/* WITH_FILES("a.rules", text, "b.rules", text) is a host with those in its overlay. */
#define WITH_FILES(...) host_with((const char *const[]){__VA_ARGS__, NULL})
RamrodHost *host_with(const char *const *paths_and_texts);
#define WORDS(...) words_of((const char *const[]){__VA_ARGS__, NULL})
RamrodWords words_of(const char *const *words);

/* The JSON answer at a path such as "outcomes.0.p", which must be there. */
const Json *answer_at(const RamrodResult *result, const char *path);
#define expect_within(text, part) \
    cr_expect((text) != NULL && strstr(text, part) != NULL, "no \"%s\" in: %s", part, \
              (text) != NULL ? (text) : "")

typedef const RamrodResult *Attempt(const RamrodHost *host);

/* Makes allocations fail at up to `points` places through the attempt. Each time it must give its usual
 * answer, or say that memory ran out; and it must print nothing and leave nothing behind. */
void expect_to_survive_lack_of_memory(const RamrodHost *host, Attempt *attempt, int64_t points);
/* Cancels it once it has told of that activity so many times. It must stop, and leave nothing behind. Gives
 * a copy of its status, report and answers. */
const RamrodResult *expect_to_be_cancelled(const RamrodHost *host, Attempt *attempt, RrActivity during,
                                           int64_t after);

#endif
