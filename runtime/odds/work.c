/* Counts what a calculation takes against its limits. */
#include "odds/work.h"

#include "platform/machine.h"

#include <math.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

/* What stands before the items of a block. */
typedef struct {
    alignas(max_align_t) size_t bytes;
    size_t digit_bytes, integers;
} WorkBlock;

static const size_t MAX_BYTES = (size_t)RR_ODDS_MAX_MEGABYTES << 20;

WorkEnding work_run(Work *work, void (*calculate)(void *context), void *context)
{
    /* A busy machine must not change an answer, so only the thread's own time counts. */
    work->deadline =
        work->options->samples > 0 ? (double)INFINITY : platform_seconds_used() + RR_ODDS_MAX_SECONDS;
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

static RR_NORETURN void run_out_of_time(Work *work)
{
    work_too_large(work, "these odds would take more than %d seconds to work out", RR_ODDS_MAX_SECONDS);
}

void work_read_clock(Work *work)
{
    work->effort = 0;
    if (!rr_may_go_on(work->options->progress))
        work_fail(work, RR_ODDS_CANCELLED, &(RrError){.unit = RR_NONE});
    if (platform_seconds_used() > work->deadline)
        run_out_of_time(work);
}

void work_foresee(Work *work, double steps)
{
    if (steps > RR_ODDS_MAX_SECONDS * 1e9)
        run_out_of_time(work);
}

static void require_room(Work *work, size_t count, size_t size)
{
    if (size > 0 && count > (MAX_BYTES - work->bytes) / size)
        work_too_large(work, "these odds would take more than %d MB to work out", RR_ODDS_MAX_MEGABYTES);
}

static WorkBlock *block_of(void *items)
{
    return (WorkBlock *)items - 1;
}

void *work_alloc(Work *work, size_t count, size_t size)
{
    require_room(work, count, size);
    WorkBlock *block = heap_alloc(&work->heap, sizeof *block + count * size);
    block->bytes = count * size;
    work->bytes += block->bytes;
    return block + 1;
}

void *work_grow(Work *work, void *items, size_t *capacity, size_t needed, size_t size)
{
    WorkBlock *block = block_of(items != NULL ? items : work_alloc(work, 0, size));
    size_t wanted = needed + needed / 2 + 16;
    require_room(work, wanted - *capacity, size);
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

void work_weigh(Work *work, mpz_ptr integers, size_t limbs)
{
    WorkBlock *block = block_of(integers);
    work->bytes -= block->digit_bytes;
    block->digit_bytes = 0;
    require_room(work, limbs, sizeof(mp_limb_t));
    block->digit_bytes = limbs * sizeof(mp_limb_t);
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
