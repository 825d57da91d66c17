/* Hosts, answers and hardships for the tests of the operations. */
#include "operations.h"

#include "allocations.h"
#include "libraries/json_text.h"
#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static Arena *arena;

void start_operation_test(void)
{
    arena = arena_new(NULL);
    setenv("XDG_CACHE_HOME", absolute_path(arena, "build/cache"), true);
    unsetenv("RAMROD_PATH");
    unsetenv("RAMROD_CC");
}

void end_operation_test(void)
{
    arena_free(arena);
}

Arena *test_arena(void)
{
    return arena;
}

static void release_result(void *result)
{
    ramrod_result_free(result);
}

const RamrodResult *kept(const RamrodResult *result)
{
    return arena_own(arena, (void *)result, release_result);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_tree(void *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(path);
}

const char *test_folder(void)
{
    return arena_format(
        arena, "%s/", (char *)arena_own(arena, platform_make_fresh_folder("/tmp/ramrod-test-"), remove_tree));
}

RamrodHost *host_with(const char *const *paths_and_texts)
{
    LIST(RamrodFile) files = {0};
    for (const char *const *at = paths_and_texts; *at != NULL; at += 2)
        PUSH(arena, files, ((RamrodFile){at[0], at[1], strlen(at[1])}));
    RamrodHost *const host = NEW(arena, RamrodHost);
    host->overlay = (RamrodFiles){files.items, files.count};
    return host;
}

RamrodWords words_of(const char *const *words)
{
    StringList list = {0};
    for (; *words != NULL; words++)
        PUSH(arena, list, *words);
    return (RamrodWords){list.items, list.count};
}

const Json *answer_at(const RamrodResult *result, const char *path)
{
    const char *const text = result->answers[RAMROD_JSON];
    cr_assert_not_null(text, "no JSON: %s", result->report);
    const Json *json = json_from_text(arena, text, strlen(text));
    char *rest = arena_text(arena, path);
    for (const char *step; json != NULL && (step = strsep(&rest, ".")) != NULL;) {
        const Json *const outer = json;
        json = NULL;
        for (size_t i = 0; i < outer->members.count; i++) {
            const Json *const member = outer->members.items[i];
            if (strcmp(member->key != NULL ? member->key : arena_format(arena, "%zu", i), step) == 0)
                json = member;
        }
    }
    cr_assert_not_null(json, "no %s in %s", path, text);
    return json;
}

static const RamrodResult *attempt_in_silence(const RamrodHost *host, Attempt *attempt)
{
    const int heard = memfd_create("heard", MFD_CLOEXEC), output = dup(STDOUT_FILENO),
              errors = dup(STDERR_FILENO);
    /* A sanitizer's report must still be seen. */
#ifndef __SANITIZE_ADDRESS__
    dup2(heard, STDERR_FILENO);
#endif
    dup2(heard, STDOUT_FILENO);
    const RamrodResult *const result = attempt(host);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    const off_t printed = lseek(heard, 0, SEEK_END);
    close(heard), close(output), close(errors);
    cr_assert_eq(printed, 0, "it printed");
    return result;
}

static void expect_nothing_left(Usage before, int64_t point)
{
    const Usage after = usage_now();
    cr_assert(after.blocks == before.blocks && after.files == before.files &&
                  after.libraries == before.libraries,
              "at point %jd it left %jd blocks, %jd files and %jd modules", (intmax_t)point,
              (intmax_t)(after.blocks - before.blocks), (intmax_t)(after.files - before.files),
              (intmax_t)(after.libraries - before.libraries));
}

static bool is_same_result(const RamrodResult *a, const RamrodResult *b)
{
    bool is_same =
        a->status == b->status && a->files.count == b->files.count && strcmp(a->report, b->report) == 0;
    for (size_t i = 0; i < RAMROD_FORMAT_COUNT; i++) {
        const char *const one = a->answers[i], *const other = b->answers[i];
        is_same &= one == NULL || other == NULL ? one == other : strcmp(one, other) == 0;
    }
    return is_same;
}

void expect_to_survive_lack_of_memory(const RamrodHost *host, Attempt *attempt, int64_t points)
{
    /* The first run fills the cache, so that the second shows what every later one would take. */
    const RamrodResult *const usual = kept(attempt(host));
    watch_allocations(0, false);
    const Usage before = usage_now();
    ramrod_result_free(attempt(host));
    const int64_t count = usage_now().made;
    expect_nothing_left(before, 0);
    int64_t shortages = 0;
    for (int64_t i = 0; i < points && i < count; i++) {
        const int64_t point = count > points ? count - i * count / points : i + 1;
        watch_allocations(point, i % 2 == 1);
        const RamrodResult *const result = attempt_in_silence(host, attempt);
        watch_allocations(0, false);
        const bool is_short = result->status == RAMROD_OUT_OF_MEMORY;
        cr_assert(is_short || is_same_result(result, usual), "at point %jd it said: %s", (intmax_t)point,
                  result->report);
        shortages += is_short;
        ramrod_result_free(result);
        expect_nothing_left(before, point);
    }
    cr_expect_gt(shortages, 0);
}

typedef struct {
    RrActivity activity;
    int64_t left;
} Countdown;

static bool count_down(void *context, const RrProgress *progress)
{
    Countdown *const countdown = context;
    return progress->activity != countdown->activity || --countdown->left > 0;
}

const RamrodResult *expect_to_be_cancelled(const RamrodHost *host, Attempt *attempt, RrActivity during,
                                           int64_t after)
{
    Countdown countdown = {during, after};
    const RamrodHost watching = {.overlay = host->overlay, .watch = count_down, .context = &countdown};
    watch_allocations(0, false);
    const Usage before = usage_now();
    const RamrodResult *const result = attempt_in_silence(&watching, attempt);
    cr_assert_eq(countdown.left, 0, "it did not tell of that activity so often: %s", result->report);
    cr_assert_eq(result->status, RAMROD_CANCELLED, "%s", result->report);

    /* What the copy takes is not held against the attempt. */
    const Usage holding = usage_now();
    RamrodResult *const copy = NEW(arena, RamrodResult);
    *copy = (RamrodResult){.status = result->status, .report = arena_text(arena, result->report)};
    for (size_t i = 0; i < RAMROD_FORMAT_COUNT; i++)
        copy->answers[i] = arena_text(arena, result->answers[i]);
    Usage expected = before;
    expected.blocks += usage_now().blocks - holding.blocks;
    ramrod_result_free(result);
    expect_nothing_left(expected, after);
    return copy;
}
