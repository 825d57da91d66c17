/* Counts what a calculation takes against its limits. */
#include "odds/work.h"

#include "base/extremes.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

/* What stands before the items of a block. */
typedef struct {
    alignas(max_align_t) size_t bytes;
    size_t digit_bytes, integers;
} WorkBlock;

enum { WORK_BETWEEN_CHECKS = 200000, MILLION = 1000000 };
/* However great the effort, states and steps are numbered in 32 bits, and memory must fit any machine's. */
enum { MOST_NUMBERED = 1000000000, MOST_MEGABYTES = 4000 };

WorkEnding work_run(Work *work, void (*calculate)(void *context), void *context)
{
    const int64_t effort = larger(work->options->effort, 1);
    work->most_bytes = (size_t)smaller(effort * RR_ODDS_MAX_MEGABYTES, MOST_MEGABYTES) << 20;
    work->most_states = (size_t)smaller(effort * RR_ODDS_MAX_STATES, MOST_NUMBERED);
    work->most_steps = (size_t)smaller(effort * RR_ODDS_MAX_STEPS, MOST_NUMBERED);
    if (work->options->max_steps > 0)
        work->most_steps = (size_t)smaller(work->options->max_steps, (int64_t)work->most_steps);
    work->most_spent =
        work->options->samples > 0 ? INT64_MAX : effort * RR_ODDS_MAX_MILLIONS_OF_WORK * MILLION;
    if (work->options->max_work > 0)
        work->most_spent = work->options->max_work;
    work->next_check = smaller(WORK_BETWEEN_CHECKS, work->most_spent);
    const WorkEnding ending = run_with_big_numbers(&work->heap, calculate, context);
    return work->odds->status == RR_ODDS_DONE ? ending : WORK_FINISHED;
}

void work_fail(Work *work, RrOddsStatus status, const RrError *error)
{
    work->odds->status = status;
    work->odds->error = *error;
    arena_abandon(work->heap.arena, WORK_CANCELLED);
}

void work_too_large(Work *work, const char *format, ...)
{
    RrError error = {.kind = RR_ERROR_LIMIT, .unit = RR_NONE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    work_fail(work, RR_ODDS_TOO_LARGE, &error);
}

void work_check(Work *work)
{
    RrProgress *const progress = work->options->progress;
    work->next_check = work->spent + WORK_BETWEEN_CHECKS;
    if (work->options->tells_work && progress != NULL) {
        progress->done = (uint64_t)work->spent;
        progress->total = (uint64_t)work->most_spent;
    }
    if (!rr_may_go_on(progress))
        work_fail(work, RR_ODDS_CANCELLED, &(RrError){.unit = RR_NONE});
    work_foresee(work, 0);
}

void work_foresee(Work *work, double units)
{
    if ((double)work->spent + units > (double)work->most_spent)
        work_too_large(work, "these odds take more work than is allowed");
}

void work_require_room(Work *work, size_t count, size_t size)
{
    if (size > 0 && count > (work->most_bytes - work->bytes) / size)
        work_too_large(work, "these odds would take more than %zu MB to work out", work->most_bytes >> 20);
}

static WorkBlock *block_of(void *items)
{
    return (WorkBlock *)items - 1;
}

void *work_alloc(Work *work, size_t count, size_t size)
{
    work_require_room(work, count, size);
    WorkBlock *block = heap_alloc(&work->heap, sizeof *block + count * size);
    block->bytes = count * size;
    work->bytes += block->bytes;
    return block + 1;
}

void *work_grow(Work *work, void *items, size_t *capacity, size_t needed, size_t size)
{
    WorkBlock *block = block_of(items != NULL ? items : work_alloc(work, 0, size));
    size_t wanted = needed + needed / 2 + 16;
    work_require_room(work, wanted - *capacity, size);
    block = heap_resize(&work->heap, block, sizeof *block + wanted * size);
    work->bytes += wanted * size - block->bytes;
    block->bytes = wanted * size;
    *capacity = wanted;
    return block + 1;
}

static mpz_ptr start_integers(mpz_ptr integers, size_t count)
{
    WorkBlock *block = block_of(integers);
    while (block->integers < count)
        mpz_init(&integers[block->integers++]);
    return integers;
}

mpz_ptr work_integers(Work *work, size_t count)
{
    return start_integers(work_alloc(work, count, sizeof(mpz_t)), count);
}

mpz_ptr work_grow_integers(Work *work, mpz_ptr integers, size_t *capacity, size_t needed)
{
    if (needed <= *capacity)
        return integers;
    integers = work_grow(work, integers, capacity, needed, sizeof(mpz_t));
    return start_integers(integers, *capacity);
}

void work_weigh(Work *work, mpz_ptr integers, size_t words)
{
    WorkBlock *block = block_of(integers);
    work->bytes -= block->digit_bytes;
    block->digit_bytes = 0;
    work_require_room(work, words, sizeof(uint64_t));
    block->digit_bytes = words * sizeof(uint64_t);
    work->bytes += block->digit_bytes;
}

void work_free(Work *work, void *items)
{
    if (items == NULL)
        return;
    WorkBlock *block = block_of(items);
    for (size_t i = 0; i < block->integers; i++)
        mpz_clear((mpz_ptr)items + i);
    work->bytes -= block->bytes + block->digit_bytes;
    heap_free(block);
}
